/* A repository that is being put together from files and targets.
 *
 * Its paths come from a project's text, so nothing here fails: what would collide with an earlier file, or lie
 * behind a symlink, is left out. */
#ifndef CT_REPOS_EMIT_DRAFT_H
#define CT_REPOS_EMIT_DRAFT_H

#include "base/map.h"
#include "package/tree.h"
#include "starlark/label.h"

/* The fixed Starlark that generated files call, from recipes/support/. What is absent loads no rule set, since the rule
 * sets load it. */
typedef struct {
    const char *library_bzl, *rules_bzl;  /* the struct `crosstie`, and the rules under it */
    const char *absent_bzl, *natives_bzl; /* the struct `absent`, and what this Bazel offers with no load */
    ct_list natives;                      /* the names of those */
} ct_support;

typedef struct {
    ct_tree tree;
    ct_map files, dirs;
    ct_list package_names;
    ct_map packages;
    const ct_support *support; /* these two are NULL until it has that Starlark */
    const char *support_package;
    ct_map labels; /* of the targets */
} ct_draft;

/* `name` is also its name as a module. */
ct_draft ct_draft_start(const char *name);
void ct_draft_add_support(ct_context *cx, ct_draft *draft, const char *package, const ct_support *support);
/* The load statement that gives the struct `name` of that Starlark the name `local`. */
const char *ct_draft_load_support(ct_context *cx, const ct_draft *draft, const char *name, const char *local);
/* Returns whether there was room for it. */
bool ct_draft_add_file(ct_context *cx, ct_draft *draft, const char *path, enum ct_item_kind kind, const char *content);
void ct_draft_add_package(ct_context *cx, ct_draft *draft, const char *package);
/* `function` is like "crosstie.alias" or "absent.missing", or is "LABEL%SYMBOL". `arguments` follow the name, each with
 * a comma before it. The first target of a name stands. */
void ct_draft_declare(ct_context *cx, ct_draft *draft, ct_label label, const char *function, const char *arguments);
/* False if its package has a BUILD file that is not ours. */
bool ct_draft_can_declare(ct_context *cx, const ct_draft *draft, ct_label label);
bool ct_draft_has(ct_context *cx, const ct_draft *draft, ct_label label);
/* After the last target. */
void ct_draft_add_build_files(ct_context *cx, ct_draft *draft);
/* Does that, and adds the files that mark a repository's root where it has none. */
ct_tree ct_draft_finish(ct_context *cx, ct_draft *draft);

/* ", KEYWORD = VALUE", for ct_draft_declare. An empty list gives nothing. */
const char *ct_text_argument(ct_context *cx, const char *keyword, const char *text);
const char *ct_list_argument(ct_context *cx, const char *keyword, ct_list items);

#endif
