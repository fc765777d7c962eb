/* All that the site's Pythons can import, and all that an action can run by name. */
#ifndef CT_WATCH_PYTHON_ROOTS_H
#define CT_WATCH_PYTHON_ROOTS_H

#include "probe/python.h"
#include "watch/root.h"

ct_roots ct_python_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons);
/* The programs on PATH, and the modules of the other Pythons that they are or start. */
ct_roots ct_program_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons);

#endif
