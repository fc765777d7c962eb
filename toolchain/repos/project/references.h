/* What a project's Starlark asks of other repositories, as far as it is written out: labels, loads and extensions. */
#ifndef CT_REPOS_PROJECT_REFERENCES_H
#define CT_REPOS_PROJECT_REFERENCES_H

#include "inputs/inputs.h"
#include "starlark/calls.h"
#include "starlark/label.h"

typedef struct {
    ct_label file;
    const char *name;
    ct_list fields; /* that are read from it, as in paths.join */
} ct_symbol;

/* One use_extension in a MODULE.bazel. */
typedef struct {
    ct_label file;
    const char *name;
    ct_starlark_calls tags; /* each with the tag's name as its function */
    ct_list repositories;   /* from use_repo */
} ct_extension;

/* Of one repository. */
typedef struct {
    ct_list labels; /* as "//package:name" */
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
    ct_list names;  /* of the repositories, as the labels spell them */
    ct_map by_name; /* to a ct_references */
    ct_map aliases; /* from a repository's name to a ct_list of others that stand for it */
    ct_map scanned; /* folders */
} ct_reference_index;

void ct_reference_index_add_text(ct_context *cx, ct_reference_index *mentions, const char *text, bool is_module_file);
/* Only what the strings in a text say. */
void ct_reference_index_add_inner_texts(ct_context *cx, ct_reference_index *mentions, const char *text);
/* Reads each folder once. */
void ct_reference_index_add_dir(ct_context *cx, ct_reference_index *mentions, ct_inputs *inputs, const char *dir);
void ct_reference_index_add_alias(ct_context *cx, ct_reference_index *mentions, const char *name, const char *alias);
/* All that is asked of a repository, under any of its names. The labels are sorted, and each is there once. */
ct_references ct_references_to(ct_context *cx, const ct_reference_index *mentions, const char *name);
/* It differs when they do: mentions only grow, so their counts tell. */
const char *ct_references_key(ct_context *cx, const ct_references *references);

#endif
