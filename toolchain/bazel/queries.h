/* The questions that Bazel answers in a few lines: `info`, `mod`, `query` and `cquery`. */
#ifndef CT_BAZEL_QUERIES_H
#define CT_BAZEL_QUERIES_H

#include "bazel/client.h"
#include "bazel/version.h"
#include "starlark/calls.h"

/* Some target patterns as one expression of the query language. */
const char *ct_query_set(ct_context *cx, ct_list targets);

/* The value of `key` in the answer of a `bazel info` with several keys, or NULL. */
const char *ct_info_value(ct_context *cx, const char *answer, const char *key);

/* A question that has Bazel fetch each of some repositories, and read nothing in them. It always ends in an error, so
 * only its failed fetches tell. `file` is for the expression, which may be long. */
ct_bazel_question ct_query_fetch(ct_context *cx, ct_bazel_version bazel, ct_list canonicals, const char *file);

/* One line of the answer to `mod dump_repo_mapping`, as APPARENT=CANONICAL, sorted. The main repository's is empty. */
ct_list ct_query_mapping(ct_context *cx, const char *line);

/* The labels in an answer to --output=label, of `query` or `cquery`. */
ct_list ct_query_labels(ct_context *cx, const char *answer);

/* A rule or a source file, from --output=xml. */
typedef struct {
    const char *label;
    const char *kind;   /* a rule's class, or NULL */
    ct_list attributes; /* NAME=VALUE, of those with a single value */
} ct_query_target;

typedef struct {
    ct_query_target *items;
    size_t count, capacity;
} ct_query_targets;

ct_query_targets ct_query_xml_targets(ct_context *cx, const char *answer);

/* A rule as the call that would declare it, from --output=build. */
typedef struct {
    const char *location;
    const char *rule_file; /* the path of the .bzl file that defines its rule, or NULL */
    ct_starlark_call call;
} ct_query_rule;

typedef struct {
    ct_query_rule *items;
    size_t count, capacity;
} ct_query_rules;

ct_query_rules ct_query_build_rules(ct_context *cx, const char *answer);

#endif
