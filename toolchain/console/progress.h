/* The one line of progress. It is on standard error, and shows only on a terminal. */
#ifndef CT_CONSOLE_PROGRESS_H
#define CT_CONSOLE_PROGRESS_H

#include "base/context.h"

#include <stdbool.h>

bool ct_progress_is_visible(void);
/* Takes the place of the line before. A text that is wider than the screen is cut. */
void ct_progress_show(ct_context *cx, const char *format, ...) CT_PRINTF(2, 3);
void ct_progress_clear(void);

enum { CT_SCREEN_WIDTH = 79 };
/* `text` in at most `room` bytes, with no character cut in two. */
const char *ct_shortened(ct_context *cx, const char *text, size_t room);

#endif
