/* Which header families are hidden. */
#ifndef CT_SETTINGS_FAMILIES_H
#define CT_SETTINGS_FAMILIES_H

#include "base/list.h"

/* LLVM's and those in `hide`, but for those in `allow`. Sorted. Fails for an exception that would have no effect. */
ct_list ct_families_hidden(ct_context *cx, ct_list hide, ct_list allow);

#endif
