#include "settings/keys.h"

const ct_key ct_keys[CT_KEY_COUNT] = {
#define CT_KEY(id, ...) {__VA_ARGS__},
#include "settings/keys.def"
#undef CT_KEY
};

ct_key ct_key_of_tool(ct_context *cx, enum ct_tool tool) {
    ct_key key = ct_keys[CT_KEY_TOOLS];
    key.name = ct_replace(cx, key.name, "*", ct_tools[tool].name);
    key.variable = ct_tools[tool].variable;
    return key;
}

const char *ct_role_variable_suffix(enum ct_role role) { return role == CT_EXEC ? "_FOR_BUILD" : ""; }

const char *ct_key_name(ct_context *cx, const ct_key *key, enum ct_role role) {
    if (!key->name || !key->per_role) {
        return key->name;
    }
    return CT_CONCAT(cx, ct_role_names[role], ".", key->name);
}

const char *ct_key_variable(ct_context *cx, const ct_key *key, enum ct_role role) {
    if (!key->variable || !key->per_role) {
        return key->variable;
    }
    return CT_CONCAT(cx, key->variable, ct_role_variable_suffix(role));
}

ct_key_list ct_keys_expanded(ct_context *cx) {
    ct_key_list keys = {0};
    for (size_t id = 0; id < CT_KEY_COUNT; id++) {
        if (id != CT_KEY_TOOLS) {
            CT_PUSH(cx, &keys, ct_keys[id]);
            continue;
        }
        for (enum ct_tool tool = 0; tool < CT_TOOL_COUNT; tool++) {
            CT_PUSH(cx, &keys, ct_key_of_tool(cx, tool));
        }
    }
    return keys;
}

ct_list ct_keys_variables(ct_context *cx) {
    ct_key_list keys = ct_keys_expanded(cx);
    ct_list names = {0};
    CT_EACH_ITEM(ct_key, key, keys) {
        ct_list_add_optional(cx, &names, key->variable);
        ct_list_add_optional(cx, &names, key->per_role ? ct_key_variable(cx, key, CT_EXEC) : key->second_variable);
    }
    return names;
}
