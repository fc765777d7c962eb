/* Writing a package so that every reader, at every moment, sees one whole generation. */
#ifndef CT_PACKAGE_PUBLISH_H
#define CT_PACKAGE_PUBLISH_H

#include "package/layout.h"

/* For the holder of the lock: see locks.h. Returns whether anything had to be written. The files are watched from then
 * on. Fails, and changes nothing, if a file of the user's has one of the package's own names. */
bool ct_package_publish(ct_context *cx, ct_inputs *inputs, const char *package_dir, const ct_package *package);
/* Whether only its owner can read it, as when it holds a secret. */
bool ct_package_is_private(const char *package_dir);

/* A directory for this process's own files, removed with the context, or later if the process is killed. */
const char *ct_package_make_scratch(ct_context *cx, const char *package_dir);

#endif
