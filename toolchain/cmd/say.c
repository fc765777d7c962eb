#include "cmd/say.h"

extern char **environ;

void ct_say(FILE *stream, enum ct_colour colour, const char *text) {
    const char *colon = strchr(text, ':');
    const char *code = ct_terminal_code(ct_list_from_array((const char **)environ), stream, colour);
    if (code && colon) {
        fprintf(stream, "\033[%sm%.*s\033[0m%s", code, (int)(colon + 1 - text), text, colon + 1);
    } else {
        fputs(text, stream);
    }
}
