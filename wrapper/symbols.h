/* cc_static_library merges many targets' objects. If two define one symbol, a link would take either. */
#ifndef CT_WRAPPER_SYMBOLS_H
#define CT_WRAPPER_SYMBOLS_H

#include "action.h"

/* `validate-static-library ARCHIVE OUTPUT`, as cc_static_library calls it. */
void ct_validate_static_library(ct_context *cx, const ct_action *action, ct_entry entry);

#endif
