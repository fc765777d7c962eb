/* "Did you mean", for keys, options and commands. */
#ifndef CT_SETTINGS_NEAREST_H
#define CT_SETTINGS_NEAREST_H

#include "base/list.h"

/* The candidate that is the fewest typing mistakes away. */
const char *ct_nearest(ct_context *cx, const char *word, ct_list candidates);
/* Whether the word may well be meant for the candidate. */
bool ct_is_near(ct_context *cx, const char *word, const char *candidate);

#endif
