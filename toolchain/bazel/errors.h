/* What Bazel's errors say. */
#ifndef CT_BAZEL_ERRORS_H
#define CT_BAZEL_ERRORS_H

#include "base/list.h"

/* How the error of an absent repository starts, before its name. */
#define CT_NEEDED_ERROR "the build needs @"

/* Of the proxy that keeps programs off the network. None knows it, so each fails at once and shows it. */
#define CT_NO_PROXY_SCHEME "downloads-are-off"

/* A repository that Bazel could not make. */
typedef struct {
    const char *canonical;
    const char *cause;     /* as in a message */
    const char *own_error; /* the three lines that crosstie's Starlark gave, or NULL */
    const char *rule_file; /* the path of the .bzl file that defines its rule, or NULL */
    bool needs_network;
    bool lacks_folder; /* a local one, whose folder is missing or is no repository */
} ct_failed_fetch;

typedef struct {
    const char *summary;   /* the lines that say most, indented as the cause in a message */
    const char *own_error; /* in the same form, the first that crosstie's Starlark gave; or NULL */
    const char *cure;      /* for an error that is plainly no absent repository's doing; or NULL */

    struct {
        ct_failed_fetch *items;
        size_t count, capacity;
    } failed_fetches;
    ct_list undeclared;          /* the names that WORKSPACE uses, and nothing declares */
    const char *missing_module;  /* NAME@VERSION that no registry has, or NULL */
    const char *silent_registry; /* the URL of one that could not be reached, or NULL */
    ct_list needed;              /* the absent repositories that said they are needed */
    ct_list foreign_modules;     /* the names in --override_module that are not in the graph */
} ct_bazel_errors;

ct_bazel_errors ct_bazel_errors_read(ct_context *cx, const char *log);

#endif
