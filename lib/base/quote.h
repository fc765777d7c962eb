/* One quoting function for each language we write, and the readers for those we also read. */
#ifndef CT_BASE_QUOTE_H
#define CT_BASE_QUOTE_H

#include "base/list.h"

/* Whether it needs no quotes in a shell or an rc file. */
bool ct_is_plain_arg(const char *arg);
const char *ct_quote_shell(ct_context *cx, const char *arg);
const char *ct_quote_command(ct_context *cx, ct_list args);
/* For bash only, and all in printable ASCII. */
const char *ct_quote_bash(ct_context *cx, const char *arg);
const char *ct_quote_response(ct_context *cx, const char *arg);
const char *ct_quote_depfile(ct_context *cx, const char *path);
/* A string literal of Starlark, which the text form of protocol buffers and clang's module maps and
 * overlays share. */
const char *ct_quote_string(ct_context *cx, const char *text);

/* NULL for an argument with a line break, which an rc file cannot hold. */
const char *ct_quote_bazelrc(ct_context *cx, const char *arg);
/* Safe on a terminal and in a log: secrets are hidden, and control characters but line breaks and tabs replaced. */
const char *ct_quote_terminal(ct_context *cx, const char *text);

/* The context's error in that form. */
const char *ct_printable_error(ct_context *cx);

/* Splits by the shell's quoting rules and expands nothing. `source` names the text in an error. */
ct_list ct_split_shell(ct_context *cx, const char *text, const char *source);
/* Splits a response file as gcc and clang do, in place. */
ct_list ct_split_response(ct_context *cx, char *text);

#endif
