/* Which header families are hidden. */
#ifndef CT_SETTINGS_FAMILIES_H
#define CT_SETTINGS_FAMILIES_H

#include "base/list.h"

/* LLVM's and those in `hide`, but for those in `allow`. Sorted.
 * Fails for an entry of `allow` that misses a hidden family by its case, or names only a part of it. */
ct_list ct_families_hidden(ct_context *cx, ct_list hide, ct_list allow);

#endif
