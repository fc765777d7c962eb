/* The names that a project's Starlark asks other repositories for: labels, loads, extensions and toolchains.
 *
 * This is read from text, since Bazel names only one missing name at a time. It decides no value: it only says which
 * names a stand-in or a site's library must have. A name that it misses is an error of Bazel's. */
#ifndef CT_REPOS_PROJECT_REFERENCES_H
#define CT_REPOS_PROJECT_REFERENCES_H

#include "inputs/inputs.h"
#include "starlark/calls.h"
#include "starlark/label.h"
#include "starlark/uses.h"

/* A text with load statements. */
typedef struct {
    const char *path; /* NULL for one that is kept as `text` */
    const char *text;
    const char *package; /* of a BUILD file, or NULL */
    bool is_bazels_own;  /* what it loads has to exist */
} ct_loader;

/* One name in one load statement. */
typedef struct {
    ct_label file;
    const char *name, *local;
    const ct_loader *loader;
    ct_occurrences occurrences; /* set by ct_references_to */
} ct_symbol;

/* One use_extension or use_repo_rule in a MODULE.bazel. */
typedef struct {
    ct_label file;
    const char *name;
    bool is_rule;
    ct_starlark_calls tags; /* each with the tag's name as its function; of a rule, its calls */
    ct_list repositories;   /* from use_repo */
} ct_extension;

/* Of one repository. */
typedef struct {
    ct_list labels;     /* these two as "//package:name" */
    ct_list toolchains; /* that are registered */
    struct {
        ct_symbol *items;
        size_t count, capacity;
    } symbols;
    struct {
        ct_extension *items;
        size_t count, capacity;
    } extensions;
} ct_references;

typedef struct {
    ct_list names;                /* of the repositories, as the labels spell them */
    ct_map by_name;               /* to a ct_references */
    ct_map aliases;               /* from a repository's name to a ct_list of others that stand for it */
    ct_map scanned;               /* folders and texts */
    ct_map occurrences;           /* of each loader's names, once they are asked for */
    ct_list toolchain_types;      /* the paths of the BUILD files that declare one */
    bool registers_own_toolchain; /* some file does, by a label with no repository */
} ct_reference_index;

/* Each reads a text or a folder only once. `name` is that of the file, or "" for a text that has none. */
void ct_reference_index_add_text(ct_context *cx, ct_reference_index *mentions, const char *name, const char *text);
void ct_reference_index_add_dir(ct_context *cx, ct_reference_index *mentions, ct_inputs *inputs, const char *dir);
/* For load statements that Bazel carries out by itself. */
void ct_reference_index_add_autoloads(ct_context *cx, ct_reference_index *mentions, const char *text);
void ct_reference_index_add_alias(ct_context *cx, ct_reference_index *mentions, const char *name, const char *alias);
/* All that is asked of a repository, under any of `names`. The labels are sorted, and each is there once. */
ct_references ct_references_to(ct_context *cx, ct_reference_index *mentions, ct_list names);
/* It differs when they do: mentions only grow, so their counts tell. */
const char *ct_references_key(ct_context *cx, const ct_references *references);

#endif
