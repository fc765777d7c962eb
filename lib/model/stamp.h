/* How an action notices that a compiler is not the one that the toolchain was generated for.
 *
 * A stamp is a file's size, and for a small file such as a script its CRC too. That is cheap enough for every
 * action, and the same on every machine. It is only a guard: a toolchain's id comes from real digests. */
#ifndef CT_MODEL_STAMP_H
#define CT_MODEL_STAMP_H

#include "base/context.h"

typedef struct {
    const char *path;
    const char *stamp;
} ct_stamp;

typedef struct {
    ct_stamp *items;
    size_t count, capacity;
} ct_stamps;

/* Fails if the file cannot be read. */
ct_stamp ct_stamp_file(ct_context *cx, const char *path);
/* Fails if a file is gone or has changed. `what` names the tool that they belong to. */
void ct_stamps_verify(ct_context *cx, ct_stamps stamps, const char *what);
/* Whether one of them is the file at `path`, by any name. */
bool ct_stamps_have(ct_context *cx, ct_stamps stamps, const char *path);

#endif
