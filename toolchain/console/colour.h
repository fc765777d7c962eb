/* Colour, for a terminal only. */
#ifndef CT_CONSOLE_COLOUR_H
#define CT_CONSOLE_COLOUR_H

#include <stdio.h>

#include "base/list.h"

enum ct_colour { CT_BOLD, CT_GREEN, CT_YELLOW, CT_RED };

/* A colour's number. NULL if `stream` is not a terminal, NO_COLOR is set, or TERM is "dumb". */
const char *ct_terminal_code(ct_list env, FILE *stream, enum ct_colour colour);
/* `text` in that colour, or else plain. */
const char *ct_terminal_paint(ct_context *cx, ct_list env, FILE *stream, enum ct_colour colour, const char *text);

#endif
