/* A recipe's patterns, such as "//absl/{package}:{name}". What they capture is a list of NAME=VALUE. */
#ifndef CT_LIBRARIES_PATTERN_H
#define CT_LIBRARIES_PATTERN_H

#include "base/list.h"

enum { CT_MOST_PLACEHOLDERS = 3 };

ct_list ct_pattern_placeholders(ct_context *cx, const char *pattern);
/* A placeholder stands for any text that is not empty and has no colon, and for the same one each time. On a match,
 * this adds to `captures`. */
bool ct_pattern_match(ct_context *cx, const char *pattern, const char *text, ct_list *captures);
/* A placeholder that is not among `captures` stays. */
const char *ct_pattern_fill(ct_context *cx, const char *pattern, ct_list captures);
ct_list ct_pattern_fill_all(ct_context *cx, ct_list patterns, ct_list captures);

#endif
