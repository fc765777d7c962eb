/* The digest of a program. That of a script covers the programs and files that it plainly runs, too. */
#ifndef CT_INPUTS_PROGRAM_DIGEST_H
#define CT_INPUTS_PROGRAM_DIGEST_H

#include "inputs/which.h"

const char *ct_program_digest(ct_context *cx, ct_lookup lookup, const char *path);
/* The files that a script plainly runs or sources. With no `lookup`, only those that it names by an absolute path. */
ct_list ct_script_files(ct_context *cx, const ct_lookup *lookup, const char *path);

#endif
