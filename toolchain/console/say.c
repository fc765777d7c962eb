#include "console/say.h"

#include "base/notes.h"
#include "base/quote.h"
#include "console/progress.h"

extern char **environ;

void ct_say(FILE *stream, enum ct_colour colour, const char *text) {
    ct_progress_clear();
    const char *colon = strchr(text, ':');
    const char *code = ct_terminal_code(ct_list_from_array((const char **)environ), stream, colour);
    if (code && colon) {
        fprintf(stream, "\033[%sm%.*s\033[0m%s", code, (int)(colon + 1 - text), text, colon + 1);
    } else {
        fputs(text, stream);
    }
}

void ct_say_notes(ct_context *cx, ct_list notes) {
    CT_EACH(note, notes) {
        ct_say(stderr, CT_YELLOW, CT_CONCAT(cx, "crosstie: ", ct_quote_terminal(cx, note), "\n"));
    }
}

void ct_flush_notes(ct_context *cx) { ct_say_notes(cx, ct_notes_take(cx)); }
