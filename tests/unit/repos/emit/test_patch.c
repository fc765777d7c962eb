#include "repos/site_sample.h"

#include <stdlib.h>

#include "repos/emit/patch.h"

static ct_patched applied(const char *text) {
    put("x.patch", text);
    ct_lookup lookup = {.inputs = CT_NEW(cx, ct_inputs), .path = getenv("PATH")};
    return ct_patch_apply(cx, lookup, scratch, "x", in_scratch("src"), CT_LIST(in_scratch("x.patch")), 1);
}

TEST(a_patch_changes_adds_and_removes_copies) {
    put("src/d/a", "old\n");
    put("src/b", "b\n");
    ct_patched patched = applied("--- a/d/a\t2020\n+++ b/d/a\n@@ -1 +1 @@\n-old\n+new\n"
                                 "--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-b\n"
                                 "--- /dev/null\n+++ b/c\n@@ -0,0 +1 @@\n+c\n");
    ASSERT_TEXT(item_at(patched.files, "d/a"), "new\n");
    ASSERT_TEXT(item_at(patched.files, "c"), "c\n");
    ASSERT_LIST(patched.removed, "b");
    ASSERT_TEXT(text_of("src/d/a"), "old\n");
}

TEST(a_patch_that_does_not_fit_or_leads_outside_is_refused) {
    put("src/a", "new\n");
    ASSERT_FAILS(applied("--- a/a\n+++ b/a\n@@ -1 +1 @@\n-old\n+new\n"), CT_BAD_INPUT, "x.patch does not fit ");
    ASSERT_FAILS(applied("--- a/../a\n+++ b/../a\n@@ -1 +1 @@\n-a\n+b\n"), CT_BAD_INPUT, "outside the repository");
}
