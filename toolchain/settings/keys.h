/* The table of settings. Its rows are in keys.def. */
#ifndef CT_SETTINGS_KEYS_H
#define CT_SETTINGS_KEYS_H

#include "model/toolchain.h"
#include "settings/value.h"

typedef struct {
    const char *name; /* in crosstie.yaml; NULL for a variable that has no key */
    enum ct_value_type type;
    bool per_role; /* the key is under both target. and exec., and exec's variable ends in _FOR_BUILD */
    const char *variable, *second_variable;
    const char *option, *option_value, *help; /* of a per-role key, the option is the target's */
} ct_key;

enum ct_key_id {
#define CT_KEY(id, ...) CT_KEY_##id,
#include "settings/keys.def"
#undef CT_KEY
    CT_KEY_COUNT
};

extern const ct_key ct_keys[CT_KEY_COUNT];

ct_key ct_key_of_tool(ct_context *cx, enum ct_tool tool);

/* As a role spells them: "exec.cc" and "CC_FOR_BUILD". NULL where the key has none. */
const char *ct_key_name(ct_context *cx, const ct_key *key, enum ct_role role);
const char *ct_key_variable(ct_context *cx, const ct_key *key, enum ct_role role);
const char *ct_role_variable_suffix(enum ct_role role);

typedef struct {
    ct_key *items;
    size_t count, capacity;
} ct_key_list;

/* The table, with a row for each tool. */
ct_key_list ct_keys_expanded(ct_context *cx);
/* The names of all variables that are settings. */
ct_list ct_keys_variables(ct_context *cx);

#endif
