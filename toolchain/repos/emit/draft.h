/* A repository that is being put together from files and targets.
 *
 * Its paths come from a project's text, so nothing here fails: what would collide with an earlier file, or lie
 * behind a symlink, is left out. */
#ifndef CT_REPOS_EMIT_DRAFT_H
#define CT_REPOS_EMIT_DRAFT_H

#include "base/map.h"
#include "package/tree.h"
#include "starlark/label.h"

/* The fixed Starlark that generated BUILD files call, through the struct `crosstie`. */
typedef struct {
    const char *support_bzl, *rules_bzl;
} ct_support;

typedef struct {
    ct_tree tree;
    ct_map files, dirs;
    ct_list package_names;
    ct_map packages;
    const char *support_package; /* NULL until it has that Starlark */
    ct_map labels;               /* of the targets */
} ct_draft;

/* `name` is also its name as a module. */
ct_draft ct_draft_start(const char *name);
void ct_draft_add_support(ct_context *cx, ct_draft *draft, const char *package, const ct_support *support);
/* The load statement that gives its struct the name `local`. */
const char *ct_draft_load_support(ct_context *cx, const ct_draft *draft, const char *local);
/* Returns whether there was room for it. */
bool ct_draft_add_file(ct_context *cx, ct_draft *draft, const char *path, enum ct_item_kind kind, const char *content);
void ct_draft_add_package(ct_context *cx, ct_draft *draft, const char *package);
/* `function` is a member of `crosstie`, or "LABEL%SYMBOL". `arguments` follow the name, each with a comma before it.
 * The first target of a name stands. */
void ct_draft_declare(ct_context *cx, ct_draft *draft, ct_label label, const char *function, const char *arguments);
bool ct_draft_has(ct_context *cx, const ct_draft *draft, ct_label label);
/* Adds the BUILD files, and those that mark a repository's root, where it has none. */
ct_tree ct_draft_finish(ct_context *cx, ct_draft *draft);

/* ", KEYWORD = VALUE", for ct_draft_declare. An empty list gives nothing. */
const char *ct_text_argument(ct_context *cx, const char *keyword, const char *text);
const char *ct_list_argument(ct_context *cx, const char *keyword, ct_list items);

#endif
