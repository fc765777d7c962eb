/* Writing a package so that every reader, at every moment, sees one whole generation. */
#ifndef CT_PACKAGE_PUBLISH_H
#define CT_PACKAGE_PUBLISH_H

#include "package/layout.h"

/* Waits for any other writer. The lock lasts until the context's clean-ups run. */
void ct_package_lock(ct_context *cx, const char *package_dir);
/* For the holder of the lock. Returns whether anything had to be written. The files are watched from then on. */
bool ct_package_publish(ct_context *cx, ct_inputs *inputs, const char *package_dir, const ct_package *package);
/* Keeps the current generation from being removed for as long as this process, or what it execs, lives. */
void ct_package_hold(ct_context *cx, const char *package_dir);
/* A directory for this process's own files, removed with the context, or later if the process is killed. */
const char *ct_package_make_scratch(ct_context *cx, const char *package_dir);

#endif
