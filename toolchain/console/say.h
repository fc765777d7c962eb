/* Printing a message whose label, such as "crosstie:", is in colour on a terminal. */
#ifndef CT_CONSOLE_SAY_H
#define CT_CONSOLE_SAY_H

#include "console/colour.h"

/* The label ends at the first colon. `text` must be safe for a terminal. This cannot fail. */
void ct_say(FILE *stream, enum ct_colour colour, const char *text);
/* Prints each note on standard error. */
void ct_say_notes(ct_context *cx, ct_list notes);
/* Takes the notes that the context has collected, and prints them. */
void ct_flush_notes(ct_context *cx);

#endif
