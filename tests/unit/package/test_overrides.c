#include "unit.h"

#include "package/overrides.h"

static const char *added(ct_overrides *served, const char *text) {
    ct_tree tree = {.name = "a"};
    ct_tree_add(cx, &tree, "BUILD", CT_TEXT_FILE, text);
    return ct_overrides_add_tree(cx, served, "/tc", tree);
}

TEST(a_folder_is_named_by_what_it_holds) {
    ct_overrides served = {0};
    ASSERT_TEXT(added(&served, "one"), added(&served, "one"));
    ASSERT(!ct_equal(added(&served, "one"), added(&served, "two")));
    ASSERT_INT(served.trees.count, 2);
}

TEST(a_served_flag_stays_one_word_of_the_rc_file) {
    ASSERT_HAS(ct_overrides_rc_text(cx, &(ct_overrides){.flags = CT_LIST("--a=b #c")}), "--a=b #c");
    ASSERT_LACKS(ct_overrides_rc_text(cx, &(ct_overrides){.flags = CT_LIST("--a=b #c")}), "common --a=b #c");
    ASSERT_FAILS(ct_overrides_rc_text(cx, &(ct_overrides){.flags = CT_LIST("--a=\nbuild")}), CT_BAD_INPUT,
                 "line break");
}
