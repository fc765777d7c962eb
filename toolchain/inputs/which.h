/* Finding the site's programs as the shell would, but never one of crosstie's own. */
#ifndef CT_INPUTS_WHICH_H
#define CT_INPUTS_WHICH_H

#include "inputs/inputs.h"

typedef struct {
    ct_inputs *inputs;
    const char *path;        /* the value of PATH, or NULL */
    const char *package_dir; /* passed over; may be NULL */
} ct_lookup;

/* The absolute path of the program that a name or path stands for. NULL if there is none. */
const char *ct_which(ct_context *cx, ct_lookup lookup, const char *name);
const char *ct_which_first(ct_context *cx, ct_lookup lookup, ct_list names);
/* `command` with its program made a path. If there is none, the error calls it `what`, and sends the user to
 * `setting`. */
ct_list ct_which_require(ct_context *cx, ct_lookup lookup, ct_list command, const char *what, const char *setting);

/* PATH without the directories of a toolchain, and without relative ones, which mean something else in an action. */
ct_list ct_lookup_usable_dirs(ct_context *cx, ct_lookup lookup);
/* The usable directories that hold something. An empty one would make one terminal's toolchain differ from another's.
 */
ct_list ct_lookup_filled_dirs(ct_context *cx, ct_lookup lookup);

#endif
