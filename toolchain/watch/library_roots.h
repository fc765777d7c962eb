/* All that a link can read of the site, and that the programs which it makes load. */
#ifndef CT_WATCH_LIBRARY_ROOTS_H
#define CT_WATCH_LIBRARY_ROOTS_H

#include "probe/prober.h"
#include "probe/toolset.h"
#include "watch/root.h"

/* The folders in which -l looks, in that order. Some may not exist. */
ct_list ct_linker_search_dirs(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset);
/* `served_dirs` are those that only a served repository leads to. */
ct_roots ct_library_roots(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, ct_list served_dirs);

#endif
