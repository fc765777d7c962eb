/* The repository that an unpacked folder makes: symlinks to its files, under what the project adds to them. */
#ifndef CT_REPOS_SOURCES_H
#define CT_REPOS_SOURCES_H

#include "inputs/inputs.h"
#include "repos/patch.h"

/* `added` are the project's files, which win over those of the patches, and these over the folder's own. */
ct_tree ct_sources_repository(ct_context *cx, ct_inputs *inputs, const char *name, const char *dir,
                              const ct_tree *added, const ct_patched *patched);

#endif
