/* The digest of a program. That of a script covers the programs and files that it plainly runs, too. */
#ifndef CT_INPUTS_PROGRAM_DIGEST_H
#define CT_INPUTS_PROGRAM_DIGEST_H

#include "inputs/which.h"

const char *ct_program_digest(ct_context *cx, ct_lookup lookup, const char *path);

#endif
