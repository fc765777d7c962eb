/* Printing a message whose label, such as "crosstie:", is in colour on a terminal. */
#ifndef CT_CMD_SAY_H
#define CT_CMD_SAY_H

#include "diagnose/terminal.h"

/* The label ends at the first colon. `text` must be safe for a terminal. This cannot fail. */
void ct_say(FILE *stream, enum ct_colour colour, const char *text);
/* Whether standard error is a terminal on which a line of progress can be written over. */
bool ct_can_show_progress(ct_list env);

#endif
