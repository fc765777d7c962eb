/* What terminals, web pages and CI systems add to the text of a log. */
#ifndef CT_DIAGNOSE_MARKUP_H
#define CT_DIAGNOSE_MARKUP_H

#include <stdbool.h>

enum { CT_ESCAPE = 033 };

/* Whether a byte may be a control character or the start of markup. Any other stands for itself. */
bool ct_markup_may_start(unsigned char byte);
/* Moves `*cursor` past one character, escape sequence, HTML tag or entity. Returns the plain character that it
 * stands for, or 0 for none. Of the control characters, only tab, line feed and carriage return are returned. */
char ct_markup_decode(const char **cursor);
/* Skips indentation, and what CI systems, Docker, Nix, Spack and quoted mail put before each line. */
const char *ct_markup_skip_line_prefix(const char *line);

#endif
