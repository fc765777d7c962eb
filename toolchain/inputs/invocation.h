/* How this program was started, and where it is installed. */
#ifndef CT_INPUTS_INVOCATION_H
#define CT_INPUTS_INVOCATION_H

#include "inputs/inputs.h"

typedef struct {
    const char *self; /* this program */
    const char *home; /* the tree that it is installed in */
    const char *start_dir;
    ct_list env;
} ct_invocation;

/* The installed tree is found from this program's own place, so it can be moved. */
ct_invocation ct_invocation_find(ct_context *cx, const char *argv0, ct_list env);
/* The path of a file in that tree. Fails if it is missing. */
const char *ct_installed_file(ct_context *cx, ct_inputs *inputs, const char *home, const char *name);
const char *ct_installed_text(ct_context *cx, ct_inputs *inputs, const char *home, const char *name);

#endif
