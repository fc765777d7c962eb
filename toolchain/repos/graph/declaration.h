/* What the evaluated attributes of a repository's rule say of it. */
#ifndef CT_REPOS_GRAPH_DECLARATION_H
#define CT_REPOS_GRAPH_DECLARATION_H

#include <jansson.h>

#include "repos/graph/graph.h"
#include "starlark/calls.h"

/* The attributes that recipes/support/hook.bzl reports, in the form of those that `bazel query` prints. */
ct_starlark_call ct_declaration_of_report(ct_context *cx, json_t *attributes);
/* Sets the repository's URL, version, strip_prefix and patches. */
void ct_declaration_read(ct_context *cx, ct_repo *repo, const ct_starlark_call *call);
/* The same from a download that Bazel has logged, for what is not known yet. */
void ct_declaration_read_download(ct_context *cx, ct_repo *repo, ct_list urls, const char *strip_prefix);
/* Whether its rule may download. Only running the rule shows whether it does. */
bool ct_declaration_has_url(const ct_starlark_call *call);
/* PATH=LABEL of the .bzl files that the project links into it, with those for a system's library first. */
ct_list ct_declaration_starlark(ct_context *cx, const ct_starlark_call *call);

#endif
