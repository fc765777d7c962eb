/* What a project asks of a repository that an installed library serves, and what is known of the real one. */
#ifndef CT_REPOS_EMIT_SITE_REQUEST_H
#define CT_REPOS_EMIT_SITE_REQUEST_H

#include "libraries/outline.h"
#include "repos/emit/absent.h"

typedef struct {
    const char *name;
    bool is_module;
    ct_list captures; /* from that name */
    ct_references references;
    const char *pinned;           /* the version that the project asks for, or NULL */
    ct_tree starlark;             /* the .bzl files that the project links into it, or its real ones */
    bool has_own_rules;           /* the latter */
    ct_outline outline;           /* empty if it has not been had */
    bool has_projects_build_file; /* which that outline is then of */
    ct_tree source_files;
    ct_list needed_headers; /* of the libraries that its own headers include */
    const char *toolchain;  /* the label of our package, up to its colon */
    const ct_support *support;
} ct_site_request;

#endif
