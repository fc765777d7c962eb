/* The other files that a link or the loader reads because of a library, and those that a program needs, wherever they
 * lie. */
#ifndef CT_WATCH_LIBRARY_PARTS_H
#define CT_WATCH_LIBRARY_PARTS_H

#include <sys/types.h>

#include "base/list.h"

/* As absolute paths: those that a linker script such as libc.so names, the members of a thin archive, and the
 * libraries that a shared one finds by its own rpath. The directories of that rpath are among them, since a new file
 * there can change what is found. None for a file that is not named as a library is. */
ct_list ct_library_parts(ct_context *cx, const char *path, off_t size);
/* The libraries that a program finds by its rpath. For a script: what it runs or sources by an absolute path. */
ct_list ct_program_parts(ct_context *cx, const char *path);

#endif
