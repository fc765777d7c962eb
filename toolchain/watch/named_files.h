/* The other files that a header or a linker script names. */
#ifndef CT_WATCH_NAMED_FILES_H
#define CT_WATCH_NAMED_FILES_H

#include "base/list.h"

/* The names in its #include "..." lines, whatever conditions are around them. */
ct_list ct_quoted_includes(ct_context *cx, const char *text);
/* The words of a linker script, outside its comments, that may be paths. */
ct_list ct_linker_script_paths(ct_context *cx, const char *text);

#endif
