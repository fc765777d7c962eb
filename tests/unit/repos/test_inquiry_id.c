#include "site_sample.h"

#include "repos/inquiry_id.h"

static ct_inquiry sample_inquiry(void) {
    put("ws/WORKSPACE", "x = 'READ'");
    return (ct_inquiry){{.command = ct_list_copy(cx, CT_LIST("/bazel"))}, .scratch = scratch, .package_dir = "/tc"};
}

TEST(the_key_has_only_the_variables_that_the_project_names) {
    ct_inquiry inquiry = sample_inquiry();
    const ct_planner *planner = sample_planner("absent: auto");
    const ct_repo_facts *facts = workspace_answers("");
    const char *key = ct_inquiry_id(cx, &inquiry, planner, facts);
    inquiry.bazel.env = CT_LIST("OTHER=1");
    ASSERT_TEXT(ct_inquiry_id(cx, &inquiry, planner, facts), key);
    inquiry.bazel.env = CT_LIST("READ=1");
    ASSERT(!ct_equal(ct_inquiry_id(cx, &inquiry, planner, facts), key));
}

TEST(the_key_has_the_starlark_of_local_repositories) {
    ct_inquiry inquiry = sample_inquiry();
    const ct_planner *planner = sample_planner("absent: auto");
    ct_repo_facts *facts = workspace_answers("vendored(name = 'xla', path = 'xla')");
    facts->overridden = CT_LIST("other=%workspace%/other");
    ct_list files = CT_LIST("ws/xla/deps.bzl", "ws/other/deps.bzl");
    CT_EACH(file, files) {
        put(file, "get(name = 'a', patches = ['//:old.patch'])");
        const char *key = ct_inquiry_id(cx, &inquiry, planner, facts);
        put(file, "get(name = 'a', patches = ['//:new.patch'])");
        ASSERT(!ct_equal(ct_inquiry_id(cx, &inquiry, planner, facts), key));
    }
}

TEST(the_key_has_what_bazels_markers_say_that_rules_have_read) {
    ct_inquiry inquiry = sample_inquiry();
    const ct_planner *planner = sample_planner("absent: auto");
    ct_repo_facts *facts = workspace_answers("");
    facts->output_base = in_scratch("base");
    facts->install_base = in_scratch("install");
    inquiry.scratch = in_scratch("probe");
    put("base/external/@deps.marker",
        CT_CONCAT(cx, "hash\nENV:FLAVOUR \\0\nFILE:@@//a\\sb.json 1\nFILE://old:deps.json 1\n", "FILE:", scratch,
                  "/abs.json 1\nDIRENTS:@@//patches 1\nDIRTREE:@@//tree 1\n"));
    ct_list files = CT_LIST("ws/a b.json", "ws/old/deps.json", "abs.json", "ws/patches/new.patch", "ws/tree/a/b");
    CT_EACH(file, files) {
        const char *key = ct_inquiry_id(cx, &inquiry, planner, facts);
        put(file, "new");
        ASSERT(!ct_equal(ct_inquiry_id(cx, &inquiry, planner, facts), key));
    }
    const char *key = ct_inquiry_id(cx, &inquiry, planner, facts);
    inquiry.bazel.env = CT_LIST("FLAVOUR=1");
    ASSERT(!ct_equal(ct_inquiry_id(cx, &inquiry, planner, facts), key));
}
