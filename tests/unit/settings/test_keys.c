#include "unit.h"

#include "settings/keys.h"

TEST(no_two_rows_share_a_key_a_variable_or_an_option) {
    ct_key_list keys = ct_keys_expanded(cx);
    ct_list names = ct_keys_variables(cx);
    CT_EACH_ITEM(ct_key, key, keys) {
        ct_list_add_optional(cx, &names, ct_key_name(cx, key, CT_TARGET));
        ct_list_add_optional(cx, &names, key->option);
    }
    ct_map seen = {0};
    CT_EACH(name, names) {
        if (!ct_map_add_key(cx, &seen, name)) {
            FAIL("keys.def has %s twice", name);
        }
    }
}

TEST(each_row_has_what_the_parsers_and_the_help_need) {
    for (const ct_key *key = ct_keys; key < ct_keys + CT_KEY_COUNT; key++) {
        ASSERT(key->name || key->variable);
        ASSERT(!key->option || (key->name && key->option_value && key->help));
        ASSERT(!key->second_variable || (key->variable && !key->per_role));
    }
}

TEST(a_role_spells_only_its_own_keys_and_variables) {
    ct_key ar = ct_key_of_tool(cx, CT_AR);
    ASSERT_TEXT(ct_key_name(cx, &ar, CT_EXEC), "exec.tools.ar");
    ASSERT_TEXT(ct_key_variable(cx, &ar, CT_EXEC), "AR_FOR_BUILD");
    ASSERT_TEXT(ct_key_variable(cx, &ar, CT_TARGET), "AR");
    ASSERT_TEXT(ct_key_name(cx, &ct_keys[CT_KEY_CUDA_PATH], CT_EXEC), "cuda.path");
    ASSERT_TEXT(ct_key_variable(cx, &ct_keys[CT_KEY_CUDA_PATH], CT_EXEC), "CUDA_HOME");
    ASSERT_TEXT(ct_key_name(cx, &ct_keys[CT_KEY_CPATH], CT_TARGET), NULL);
    ASSERT(ct_list_has(ct_keys_variables(cx), "AR_FOR_BUILD") && ct_list_has(ct_keys_variables(cx), "CUDA_PATH"));
}
