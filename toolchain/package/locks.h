/* Sharing one package between processes. The system ends each of these locks with its process, however that ends.
 *
 * Bazel reads our rc file when it starts, but the package's BUILD file only once it has the server, which may be hours
 * later. So a command *uses* the current generation from before Bazel starts until it ends, and no other generation is
 * published meanwhile. */
#ifndef CT_PACKAGE_LOCKS_H
#define CT_PACKAGE_LOCKS_H

#include "base/list.h"

/* Waits until this process alone may write, and until nobody uses a generation other than `generation`. The lock lasts
 * until the context's clean-ups run. If `why_not_wait` is not NULL, a package that is in use is an error with that
 * cause. Returns whether it had to wait for long. */
bool ct_package_lock(ct_context *cx, const char *package_dir, const char *generation, const char *why_not_wait);

/* Keeps the current generation current until ct_package_end_use, the end of this process, or its exec. */
void ct_package_use(ct_context *cx, const char *package_dir);
void ct_package_end_use(void);

/* Keeps the current generation from being removed for as long as this process, or what it execs, lives. Returns its
 * folder. */
const char *ct_package_hold(ct_context *cx, const char *package_dir);
bool ct_generation_is_held(ct_context *cx, const char *generation_dir);

#endif
