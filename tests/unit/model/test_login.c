#include "unit.h"

#include "model/login.h"

TEST(a_saved_login_fills_in_what_an_action_lacks) {
    put("cc-1/resolved.yaml", "");
    put("cc-1/bin/cc", "");
    ASSERT_LIST(ct_login_restore(cx, "cc-1/bin", CT_LIST("A=1")), "A=1");
    ct_login_save(cx, scratch, CT_LIST("HOME=/home/it's me", "USER=me", "OTHER=1"));
    ct_list env = ct_login_restore(cx, "cc-1/bin", CT_LIST("USER=test"));
    ct_list_sort(env);
    ASSERT_LIST(env, "HOME=/home/it's me|USER=test");
}
