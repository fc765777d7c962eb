#include "unit.h"

#include "settings/value.h"

static ct_list parsed(enum ct_value_type type, const char *text) {
    ct_inputs inputs = {0};
    return ct_value_parse(cx, &inputs, type, text, (ct_value_place){"NAME", scratch});
}

TEST(flags_are_split_as_their_type_says) {
    ASSERT_LIST(parsed(CT_FLAGS, " -O2 '-DA=a b' "), "-O2|-DA=a b");
    ASSERT_LIST(parsed(CT_BAZEL_FLAGS, "-DA=a b::-l%:libz.a:-DB=5%%:-DC=%d"), "-DA=a b|-l:libz.a|-DB=5%|-DC=%d");
    ASSERT_LIST(parsed(CT_TEXT, "a 'b"), "a 'b");
    ASSERT_FAILS(parsed(CT_FLAGS, "-DA='b"), CT_BAD_INPUT, "NAME has an unbalanced quote");
}

TEST(a_command_with_a_space_is_one_argument_if_that_program_exists) {
    ASSERT_LIST(parsed(CT_COMMAND, "my tools/gcc"), "my|tools/gcc");
    put_script("my tools/gcc", "");
    ASSERT_LIST(parsed(CT_COMMAND, "my tools/gcc"), "my tools/gcc");
}

TEST(a_path_starts_from_where_it_was_written) {
    ASSERT_LIST(parsed(CT_PATH, "./a b/"), in_scratch("a b"));
    ASSERT_INT(parsed(CT_PATHS, "").count, 0);
    ASSERT_FAILS(parsed(CT_PATH, "$HOME/sw"), CT_BAD_INPUT, "NAME is $HOME/sw\n  ~ and variables are not expanded");
}

TEST(a_boolean_has_yamls_spellings) {
    ct_list on = CT_LIST("True", "yes", "ON", "1"), off = CT_LIST("FALSE", "No", "off", "0");
    for (size_t i = 0; i < on.count; i++) {
        ASSERT_LIST(parsed(CT_BOOLEAN, on.items[i]), "true");
        ASSERT_LIST(parsed(CT_BOOLEAN, off.items[i]), "false");
    }
}

TEST(a_family_is_a_subfolder_and_no_pattern) {
    ASSERT_LIST(parsed(CT_FAMILIES, "absl/*,google/protobuf/ re2"), "absl|google/protobuf|re2");
    ASSERT_FAILS(parsed(CT_FAMILIES, "llvm*"), CT_BAD_INPUT, "llvm* is not a header family");
    ASSERT_FAILS(parsed(CT_FAMILIES, "a/../../b"), CT_BAD_INPUT, "is not a header family");
}
