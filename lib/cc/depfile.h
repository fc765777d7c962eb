/* The Make rules in which a compiler lists the files that it read. */
#ifndef CT_CC_DEPFILE_H
#define CT_CC_DEPFILE_H

#include "base/list.h"

/* The prerequisites of every rule, in order. */
ct_list ct_depfile_parse(ct_context *cx, const char *text);
/* A depfile's text with each path replaced by what `change` returns for it. NULL leaves a path out. */
const char *ct_depfile_rewrite(ct_context *cx, const char *text,
                               const char *(*change)(ct_context *, const void *data, const char *path),
                               const void *data);
const char *ct_depfile_rule(ct_context *cx, const char *target, ct_list prerequisites);
/* Whether the value of -MF names something that may be read and removed: not NULL, standard output or a device. */
bool ct_depfile_is_a_file(const char *path);

#endif
