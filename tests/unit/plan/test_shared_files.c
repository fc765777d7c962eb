#include "unit.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "plan/shared_files.h"

static ct_plan *new_plan(void) {
    ct_plan *plan = CT_NEW(cx, ct_plan);
    ct_dir_make(cx, "tmp");
    ct_list_add(cx, &plan->env, CT_CONCAT(cx, "TMPDIR=", in_scratch("tmp")));
    return plan;
}

static ct_view view_of(const char *dir) {
    return ct_shared_files_view(cx, new_plan(), in_scratch(dir), CT_LIST("llvm", "google/protobuf"));
}

TEST(a_view_lacks_only_the_hidden_families) {
    ct_list files = CT_LIST("include/llvm/a.h", "include/google/protobuf/a.h", "include/google/b.h", "lib/c.h");
    CT_EACH(file, files) {
        put(ct_path_join(cx, "sw", file), file);
    }
    ct_view view = view_of("sw/include");
    ASSERT_TEXT(view.path, CT_CONCAT(cx, view.root, in_scratch("sw/include")));
    ASSERT_LIST(ct_dir_list(cx, view.path), "google");
    ASSERT_LIST(ct_dir_list(cx, ct_path_join(cx, view.path, "google")), "b.h");
    ASSERT_TEXT(text_of(ct_path_join(cx, view.path, "../lib/c.h")), "lib/c.h");
}

TEST(each_call_brings_its_view_up_to_date) {
    put("sw/include/old.h", "");
    const char *path = view_of("sw/include").path;
    ct_file_move(cx, "sw/include/old.h", "sw/include/new.h");
    ASSERT_TEXT(view_of("sw/include").path, path);
    ASSERT_LIST(ct_dir_list(cx, path), "new.h");
}

TEST(a_stored_file_is_named_by_its_text) {
    const char *path = ct_shared_files_file(cx, new_plan(), "map", "one");
    ASSERT_TEXT(ct_shared_files_file(cx, new_plan(), "map", "one"), path);
    ASSERT_TEXT(text_of(ct_shared_files_file(cx, new_plan(), "map", "two")), "two");
    ASSERT_TEXT(text_of(path), "one");
}

TEST(a_store_that_others_can_enter_is_not_used) {
    ct_plan *plan = new_plan();
    ASSERT_INT(chmod(ct_plan_user_dir(cx, plan->env), 0755), 0);
    ASSERT_HAS(ct_shared_files_file(cx, plan, "map", "one"), "/crosstie-call-");
}
