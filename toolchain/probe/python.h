/* Which Python the site has. */
#ifndef CT_PROBE_PYTHON_H
#define CT_PROBE_PYTHON_H

#include "probe/prober.h"

typedef struct {
    ct_python python; /* its interpreter and id are NULL if there is none, or the user wants none */
    ct_list sys_path;
    const char *library_dir; /* lib/ under its prefix, where its extensions find what they load */
    const char *user_site;   /* that `pip install --user` would make */
} ct_found_python;

ct_found_python ct_python_probe(ct_context *cx, const ct_prober *prober);

#endif
