#include "watch/key_flags.h"

#include "inputs/id.h"

#define VARIABLE "CROSSTIE_SITE="
#define EXECUTION_INFO "--modify_execution_info"
/* The mnemonics of all but the C and C++ rules' actions, which have keys of their own. */
#define OTHER_ACTIONS "(?!Cpp|Cc|Objc).*"

ct_list ct_key_flags(ct_context *cx, const ct_groups_file *watched, ct_flag_sources flags, bool may_have_cache,
                     ct_list earlier) {
    ct_list keys = {0}, made = {0};
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        ct_list_add_optional(cx, &keys, watched->keys[group]);
    }
    if (!keys.count) {
        return made;
    }
    const char *key = ct_id_of(cx, ct_list_join(cx, keys, " "));
    /* Most versions of Bazel take only the last value of that flag, and the project needs its own. */
    bool is_taken = ct_flags_find(cx, flags, CT_LIST(EXECUTION_INFO)).count > 0;
    const char *kept = earlier.count ? ct_skip_prefix(earlier.items[0], "--action_env=" VARIABLE) : NULL;
    const char *value = kept && !may_have_cache && !is_taken ? kept : key;
    CT_ADD(cx, &made, CT_CONCAT(cx, "--action_env=" VARIABLE, value),
           CT_CONCAT(cx, "--host_action_env=" VARIABLE, value), CT_CONCAT(cx, "--test_env=" VARIABLE, key));
    if (!is_taken) {
        ct_list_add(cx, &made, CT_CONCAT(cx, EXECUTION_INFO "=" OTHER_ACTIONS "=+crosstie-site-", key));
    }
    return made;
}
