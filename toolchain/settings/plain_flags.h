/* Whether a variable such as CMAKE_ARGS or CURL_OPTS is safe to pass on unasked. No list of the ways to write a login
 * can be whole, so each word has to be of a kind that leaves no room for one. */
#ifndef CT_SETTINGS_PLAIN_FLAGS_H
#define CT_SETTINGS_PLAIN_FLAGS_H

#include "base/list.h"

bool ct_flags_are_plain(ct_context *cx, const char *name, const char *value);

#endif
