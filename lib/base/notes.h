/* Notes for the user: messages that end nothing. They collect in the context until a command takes and prints them. */
#ifndef CT_BASE_NOTES_H
#define CT_BASE_NOTES_H

#include "base/list.h"

void ct_note(ct_context *cx, const char *format, ...) CT_PRINTF(2, 3);
void ct_notes_add(ct_context *cx, ct_list notes);

/* Removes the notes so far, and returns each once. */
ct_list ct_notes_take(ct_context *cx);
/* For work that may be done twice or thrown away: marks a point, and removes and returns the notes since then. */
size_t ct_notes_mark(const ct_context *cx);
ct_list ct_notes_take_since(ct_context *cx, size_t mark);

#endif
