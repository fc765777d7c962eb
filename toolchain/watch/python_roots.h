/* All that the site's Pythons can import. */
#ifndef CT_WATCH_PYTHON_ROOTS_H
#define CT_WATCH_PYTHON_ROOTS_H

#include "probe/python.h"
#include "watch/root.h"

ct_roots ct_python_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons);

#endif
