#include "cmd/say.h"

#include <unistd.h>

#include "base/env.h"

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

bool ct_can_show_progress(ct_list env) { return isatty(STDERR_FILENO) && !ct_equal(ct_env_get(env, "TERM"), "dumb"); }
