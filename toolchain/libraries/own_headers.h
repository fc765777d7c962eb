/* Which entries of an include folder belong to one library, where no recipe says so. The folder may be a whole
 * prefix's, and then holds an LLVM too. */
#ifndef CT_LIBRARIES_OWN_HEADERS_H
#define CT_LIBRARIES_OWN_HEADERS_H

#include "inputs/inputs.h"

/* The entries of `dir` that are called as one of `names` is, or start so. */
ct_list ct_headers_named(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list names);
/* `entries`, and the others of `dir` that their files include, directly or not. */
ct_list ct_headers_with_included(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list entries);
/* Whether one of `entries`, or a file under one, is the header that a label's name stands for. */
bool ct_headers_have(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list entries, const char *name);

#endif
