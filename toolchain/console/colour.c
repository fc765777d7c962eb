#include "console/colour.h"

#include <unistd.h>

#include "base/env.h"

const char *ct_terminal_code(ct_list env, FILE *stream, enum ct_colour colour) {
    static const char *const codes[] = {[CT_BOLD] = "1", [CT_GREEN] = "32", [CT_YELLOW] = "33", [CT_RED] = "31"};
    if (ct_env_get(env, "NO_COLOR") || ct_equal(ct_env_get(env, "TERM"), "dumb") || !isatty(fileno(stream))) {
        return NULL;
    }
    return codes[colour];
}

const char *ct_terminal_paint(ct_context *cx, ct_list env, FILE *stream, enum ct_colour colour, const char *text) {
    const char *code = ct_terminal_code(env, stream, colour);
    return code ? ct_format(cx, "\033[%sm%s\033[0m", code, text) : text;
}
