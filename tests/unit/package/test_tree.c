#include "unit.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "package/tree.h"

static ct_tree tree;

static bool is_sound(void) { return ct_tree_is_at(cx, &tree, "out"); }

static void write_anew(void) {
    put_script("wrapper", "one");
    tree = (ct_tree){0};
    ct_tree_add(cx, &tree, "a/b/text", CT_TEXT_FILE, "text");
    ct_tree_add(cx, &tree, "script", CT_SCRIPT, "script");
    ct_tree_add(cx, &tree, "link", CT_SYMLINK, "absent");
    ct_tree_add(cx, &tree, "bin/cc", CT_PROGRAM, "wrapper");
    ct_tree_add(cx, &tree, "bin/c++", CT_PROGRAM, "wrapper");
    ct_tree_remove("out");
    ct_tree_write(cx, &tree, "out");
    ASSERT(is_sound());
}

TEST(a_programs_names_are_hard_links_to_one_copy) {
    write_anew();
    ASSERT_TEXT(text_of("out/bin/c++"), text_of("wrapper"));
    ASSERT(ct_path_same(cx, "out/bin/cc", "out/bin/c++") && !ct_path_link(cx, "out/bin/c++"));
    ASSERT(!ct_path_same(cx, "out/bin/cc", "wrapper"));
    ASSERT(ct_path_is_program("out/script") && !ct_path_is_program("out/a/b/text"));
}

TEST(damage_to_any_kind_of_item_is_seen) {
    write_anew();
    put("out/a/b/text", "text and more");
    ASSERT(!is_sound());
    write_anew();
    ASSERT(chmod("out/script", 0600) == 0 && !is_sound());
    write_anew();
    ct_tree_remove("out/link");
    ct_file_symlink(cx, "elsewhere", "out/link");
    ASSERT(!is_sound());
    write_anew();
    ct_tree_remove("out/bin/c++");
    put_script("out/bin/c++", "two");
    ASSERT(!is_sound());
    put_script("out/bin/c++", "one");
    ASSERT(is_sound());
}
