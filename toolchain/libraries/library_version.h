/* The versions of libraries. */
#ifndef CT_LIBRARIES_LIBRARY_VERSION_H
#define CT_LIBRARIES_LIBRARY_VERSION_H

#include "base/list.h"

enum ct_order { CT_INCOMPARABLE, CT_OLDER, CT_SAME, CT_NEWER };

/* The version in a name like "zlib-1.2.13.tar.gz" or "v2023-03-01". NULL if it has none, or names a commit. */
const char *ct_version_in(ct_context *cx, const char *text);
/* How `a` stands to `b`: 1.3 is 1.3.0, 1.1.1w is newer than 1.1.1, and 2.0-rc1 is older than 2.0. A date and a count
 * are incomparable, and so is NULL. If `parts` is not 0, only that many count, from the end: protobuf 3.21.12 is its
 * release 21.12. */
enum ct_order ct_version_compare(const char *a, const char *b, size_t parts);
/* "3.21.12" from 3021012, where each number but the first has `digits` digits. */
const char *ct_version_unpack(ct_context *cx, const char *packed, size_t digits);
/* The first word, without quotes or brackets, that the lines of a header define `macro` as. NULL if they do not. */
const char *ct_macro_value(ct_context *cx, ct_list lines, const char *macro);

#endif
