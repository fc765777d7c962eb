#include "console/progress.h"

#include "base/quote.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_shown;

const char *ct_shortened(ct_context *cx, const char *text, size_t room) {
    if (strlen(text) <= room) {
        return text;
    }
    size_t length = room - strlen("...");
    while (length > 0 && (text[length] & 0xc0) == 0x80) {
        length--;
    }
    return ct_format(cx, "%.*s...", (int)length, text);
}

bool ct_progress_is_visible(void) { return isatty(STDERR_FILENO) && !ct_equal(getenv("TERM"), "dumb"); }

static void overwrite_line(const char *text) { fprintf(stderr, "\r%-*s\r", CT_SCREEN_WIDTH, text); }

void ct_progress_show(ct_context *cx, const char *format, ...) {
    if (!ct_progress_is_visible()) {
        return;
    }
    va_list values;
    va_start(values, format);
    const char *text = ct_vformat(cx, format, values);
    va_end(values);
    overwrite_line(ct_shortened(cx, ct_quote_terminal(cx, text), CT_SCREEN_WIDTH));
    is_shown = true;
}

void ct_progress_clear(void) {
    if (is_shown) {
        overwrite_line("");
    }
    is_shown = false;
}
