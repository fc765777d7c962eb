/* Keeping what a rule has made in the inquiry's output base, which goes away. */
#ifndef CT_REPOS_INQUIRY_SUPPLIED_H
#define CT_REPOS_INQUIRY_SUPPLIED_H

#include "repos/inquiry/session.h"
#include "starlark/calls.h"

/* Keeps how the repository differs from `dir`, which its rule has unpacked into the subfolder `place`.
 * `reads` are the paths in the repository that may have shaped the result: "" if the rule ran a program. */
void ct_supplied_read(ct_session *session, ct_repo *repo, const char *dir, const char *place, ct_list reads);
/* For one that the site may serve: keeps the BUILD file and the .bzl files that a declaration gives it, and only those
 * of its patches that change code. `rule_file` may be NULL. */
void ct_supplied_read_for_site(ct_session *session, ct_repo *repo, const ct_starlark_call *call, const char *rule_file);
/* Keeps its real rules, if Bazel has fetched it: all of `folders`, which may name files too, and each .bzl file, with
 * the patches and BUILD files that those may give other repositories. */
void ct_supplied_keep_rules(ct_session *session, ct_repo *repo, ct_list folders);
/* Adds a copy of a file to `tree`, if there is one. */
void ct_supplied_add_file(ct_context *cx, ct_tree *tree, const char *path, const char *from);

#endif
