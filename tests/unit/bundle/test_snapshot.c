#include "base/file.h"
#include "base/path.h"
#include "bundle/snapshot.h"
#include "unit.h"

static const char *take(const char *output_base, const char *dir) {
    ct_snapshot_source source = {
        .repository = "lib",
        .from = CT_CONCAT(cx, in_scratch(output_base), "/lib"),
        .places = CT_LIST(in_scratch(output_base)),
        .credentials = CT_LIST("a URL=open-sesame"),
    };
    return ct_snapshot_take(cx, &source, in_scratch(dir));
}

static void fetch_into(const char *base) {
    put(CT_CONCAT(cx, base, "/lib/sub/a b"), "short");
    put_script(CT_CONCAT(cx, base, "/lib/run"), "true");
    put(CT_CONCAT(cx, base, "/lib/.git/index"), base);
    put(CT_CONCAT(cx, base, "/lib/sub/__pycache__/a.pyc"), base);
    put(CT_CONCAT(cx, base, "/lib-tmp/dir/c"), "c");
    ct_file_symlink(cx, CT_CONCAT(cx, in_scratch(base), "/lib/run"), CT_CONCAT(cx, base, "/lib/sub/absolute"));
    ct_file_symlink(cx, "../lib-tmp/dir", CT_CONCAT(cx, base, "/lib/beside"));
}

TEST(a_snapshot_does_not_depend_on_its_place) {
    fetch_into("one");
    fetch_into("two");
    ASSERT_TEXT(take("one", "first"), take("two", "second"));
    ASSERT_TEXT(ct_path_link(cx, "first/.../sub/absolute"), "../run");
    ASSERT_TEXT(ct_path_link(cx, "first/.../beside"), NULL);
    ASSERT_TEXT(text_of("first/.../beside/c"), "c");
    ASSERT(ct_path_is_program("first/.../run") && ct_path_exists("first/.../WORKSPACE"));
    ASSERT_HAS(text_of("first/listing"), "\nsub/a%20b file ");
    ASSERT_INT(notes_so_far().count, 0);
}

TEST(a_snapshot_takes_nothing_from_outside_the_fetch) {
    put("private", "mine");
    put("base/lib/where", in_scratch("base/lib"));
    ct_file_symlink(cx, in_scratch("private"), "base/lib/out");
    ct_file_symlink(cx, "..", "base/lib/circle");
    take("base", "taken");
    ASSERT(!ct_path_exists("taken/.../out"));
    ASSERT_HAS(ct_list_join(cx, notes_so_far(), "\n"), "lacks out\n");
    ASSERT_HAS(ct_list_join(cx, notes_so_far(), "\n"), "depends on where it was fetched");
}

TEST(a_snapshot_with_a_credential_is_refused) {
    put("base/lib/sub/config", "url = https://me:open-sesame");
    ASSERT_FAILS(take("base", "taken"), CT_FAILED, "sub/config holds a credential");
    ASSERT_LACKS(cx->error, "sesame");
}
