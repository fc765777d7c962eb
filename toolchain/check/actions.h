/* What a build's actions would run and link, from aquery's answer. Only what differs between actions is kept. */
#ifndef CT_CHECK_ACTIONS_H
#define CT_CHECK_ACTIONS_H

#include <stdio.h>

#include "check/duplicate_protos.h"
#include "check/stub.h"
#include "probe/site.h"

enum ct_usage_kind { CT_USES_COMPILER, CT_USES_INTERPRETER, CT_USES_LIBRARY };

/* Something that any number of actions use. */
typedef struct {
    enum ct_usage_kind kind;
    const char *what;      /* a program's path, or a flag like -lz */
    const char *target_id; /* of the first that uses it */
    size_t count;
    const ct_toolset *toolset; /* of a compiler that is ours, or of a library's link */
    ct_list search_flags;      /* with which the first link looks for that library */
    bool may_be_own;           /* that link has shared libraries of the project */
} ct_usage;

/* Actions of our toolchain whose flags are the same. */
typedef struct ct_action_group {
    ct_usage usage; /* only its target, count and toolset */
    ct_stub stub;   /* of the first */
    ct_list env;
    const struct ct_action_group *compile; /* of a link: the group of an object in it, or NULL */
    size_t number;                         /* its index in the actions */
} ct_action_group;

/* Bytecode needs more of a linker than machine code does. False for NULL. */
bool ct_group_makes_bytecode(const ct_action_group *compile);

typedef struct {
    struct {
        ct_usage **items;
        size_t count, capacity;
    } usages;
    struct {
        ct_action_group **items;
        size_t count, capacity;
    } groups;
    size_t ungrouped_count; /* of our toolchain's actions: they cannot be tried, or there are too many groups */
    ct_map labels;          /* by the target's id */
    ct_map library_files;   /* the names of those that the project itself has, if the answer lists files */
    ct_proto_links proto_links;
    size_t action_count;
    bool is_cut_short; /* the answer ends inside a record */
    bool needs_python;
} ct_actions;

ct_actions ct_actions_read(ct_context *cx, FILE *answer, const ct_site *site);
/* Like "//a:b and 3 more". */
const char *ct_actions_users(ct_context *cx, const ct_actions *actions, const ct_usage *usage);
/* Whether a flag like -lz names a library that the project itself has. */
bool ct_actions_has_library(ct_context *cx, const ct_actions *actions, const char *flag);

#endif
