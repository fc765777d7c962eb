/* Bazel's labels. */
#ifndef CT_STARLARK_LABEL_H
#define CT_STARLARK_LABEL_H

#include "base/list.h"

typedef struct {
    const char *repository; /* without any @; NULL if the label has none, and "" for the main one */
    const char *package;    /* NULL for one like ":name" */
    const char *name;
} ct_label;

/* False for text that is no label. The package and the name of a label are safe as paths. */
bool ct_label_parse(ct_context *cx, const char *text, ct_label *label);
/* "//package:name", of a label that has a package. */
const char *ct_label_text(ct_context *cx, ct_label label);
/* "package/name". */
const char *ct_label_path(ct_context *cx, ct_label label);

/* Whether it is a plain or a canonical name, and so safe as a folder's. False for NULL. */
bool ct_is_repository_name(const char *name);
/* Whether a repository's canonical name is of one that a module extension makes. */
bool ct_canonical_is_of_extension(const char *canonical);
/* The name that people know a repository by: "zlib" for "zlib+", "zlib~override" or "grpc++deps+zlib". */
const char *ct_canonical_plain_name(ct_context *cx, const char *canonical);

#endif
