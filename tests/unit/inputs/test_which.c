#include "unit.h"

#include "base/file.h"
#include "inputs/freshness.h"
#include "inputs/which.h"
#include "model/names.h"

/* In `path`, ~ is the scratch directory. */
static ct_lookup lookup(const char *path) {
    static ct_inputs inputs;
    inputs.start_dir = scratch;
    return (ct_lookup){&inputs, expanded(path), in_scratch("package")};
}

TEST(the_first_program_on_path_is_found_by_its_absolute_path) {
    put("a/cc", "not executable");
    put("b/cc/file", "");
    put_script("c/cc", "");
    put_script("d/cc", "");
    ASSERT_TEXT(ct_which(cx, lookup("absent:a:b:c:d"), "cc"), in_scratch("c/cc"));
    ASSERT_TEXT(ct_which(cx, lookup("c"), "d/cc"), in_scratch("d/cc"));
    ASSERT_TEXT(ct_which(cx, lookup("a:b"), "cc"), NULL);
    ASSERT_TEXT(ct_which_first(cx, lookup("d"), CT_LIST("gcc", "cc")), in_scratch("d/cc"));
}

TEST(crossties_own_programs_are_passed_over) {
    put_script("package/bin/tool", "");
    put_script("component/bin/tool", "");
    put("component/" CT_COMPONENT_FILE, "");
    ct_dir_make(cx, "links");
    ct_file_symlink(cx, "../component/bin/tool", "links/tool");
    put_script("script/tool", ct_skip_prefix(CT_BAZEL_SCRIPT_START, "#!/bin/sh\n"));
    put_script("site/tool", "");
    ASSERT_TEXT(ct_which(cx, lookup("~/package/bin:component/bin:links:script:site"), "tool"), in_scratch("site/tool"));
}

TEST(a_dangling_symlink_on_path_that_comes_alive_is_a_change) {
    ct_dir_make(cx, "first");
    ct_file_symlink(cx, "../later/cc", "first/cc");
    put_script("second/cc", "");
    ct_lookup path = lookup("~/first:~/second");
    ASSERT_TEXT(ct_which(cx, path, "cc"), in_scratch("second/cc"));
    ct_freshness_record(cx, scratch, "request", path.inputs);
    ASSERT(ct_freshness_check(cx, scratch, "request").holds);
    put_script("later/cc", "");
    ASSERT(!ct_freshness_check(cx, scratch, "request").holds);
}

static void require(const char *name) { ct_which_require(cx, lookup("bin"), CT_LIST(name), "C compiler", "CC"); }

TEST(a_required_program_is_found_or_the_reason_given) {
    put_script("bin/cc", "");
    put("bin/plain", "");
    put_script("ours/bin/cc", "");
    put("ours/" CT_COMPONENT_FILE, "");
    ASSERT_TEXT(shown(ct_which_require(cx, lookup("bin"), CT_LIST("cc", "-m64"), "", "")), "~/bin/cc|-m64");
    ASSERT_FAILS(require("gcc-99"), CT_FAILED,
                 "cannot use gcc-99 as the C compiler\n  there is no such program on PATH\n"
                 "  install it, or name another in CC");
    ASSERT_FAILS(require("no/cc"), CT_FAILED, "there is no such file");
    ASSERT_FAILS(require("bin/plain"), CT_FAILED, "it is not an executable file");
    ASSERT_FAILS(require("ours/bin/cc"), CT_FAILED, "it is crosstie's own wrapper");
    ASSERT_FAILS(require(""), CT_FAILED, "cannot use nothing");
}

TEST(an_actions_path_has_no_relative_empty_or_generated_directory) {
    put("full/tool", "");
    ct_dir_make(cx, "empty");
    put("generation/bin/cc", "");
    put("generation/" CT_GENERATION_MARKER, "");
    put("generation/" CT_TOOLCHAIN_FILE, "");
    put(CT_GENERATION_MARKER, ""); /* beside the others, and alone no sign of a toolchain */
    ct_lookup path = lookup("~/empty:full:~/package/bin:~/generation/bin:~/full:~/absent:~/full");
    ASSERT_TEXT(shown(ct_lookup_usable_dirs(cx, path)), "~/empty|~/full|~/absent");
    ASSERT_TEXT(shown(ct_lookup_filled_dirs(cx, path)), "~/full");
}
