/* Which Python the site has. */
#ifndef CT_PROBE_PYTHON_H
#define CT_PROBE_PYTHON_H

#include "probe/prober.h"

/* Its interpreter and id are NULL if there is none, or the user wants none. */
ct_python ct_python_probe(ct_context *cx, const ct_prober *prober);

#endif
