/* Removing only what we wrote, and only while it is as we wrote it.
 *
 * People do write into a package: its bin and bazelrc are symlinks into a generation. So each folder that we write has
 * a record of its files, and whatever differs from that is moved to the package's kept/ folder, never removed. */
#ifndef CT_PACKAGE_OWNED_H
#define CT_PACKAGE_OWNED_H

#include "package/tree.h"

/* Call this before the tree is put in its place. */
void ct_owned_record(ct_context *cx, const char *package_dir, const ct_tree *tree);
/* Takes the folder `name` out of the package. */
void ct_owned_remove(ct_context *cx, const char *package_dir, const char *name);

/* Moves a file or folder of the user's to kept/, and says so in a note. */
void ct_owned_set_aside(ct_context *cx, const char *package_dir, const char *path);

#endif
