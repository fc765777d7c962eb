#include "repos/site_sample.h"

#include "repos/emit/sources.h"

static ct_tree served(ct_sources_request request) {
    put("src/a/x.h", "");
    put("src/b/y.h", "");
    request.name = "x", request.mirror.dir = in_scratch("src"), request.support = sample_support();
    return ct_sources_repository(cx, CT_NEW(cx, ct_inputs), &request);
}

TEST(a_folder_is_linked_under_the_projects_build_file) {
    put("src/BUILD.bazel", "");
    ct_sources_request request = {0};
    ct_tree_add(cx, &request.mirror.changed, "BUILD.bazel", CT_SYMLINK, "/ws/x.BUILD");
    ct_tree tree = served(request);
    ASSERT_TEXT(item_at(tree, "BUILD.bazel"), "/ws/x.BUILD");
    ASSERT_TEXT(item_at(tree, "a"), "~/src/a");
}

TEST(no_path_reaches_a_file_as_it_was_before_a_patch) {
    ct_sources_request request = {0};
    request.mirror.is_deep = true;
    ct_tree_add(cx, &request.mirror.changed, "a/x.h", CT_TEXT_FILE, "new");
    ct_tree tree = served(request);
    ASSERT_TEXT(item_at(tree, "a/x.h"), "new");
    ASSERT_TEXT(item_at(tree, "b"), NULL);
    ASSERT_TEXT(item_at(tree, "b/y.h"), "~/src/b/y.h");
}

TEST(a_missing_licence_or_rule_does_not_stop_loading) {
    put("src/BUILD", "package(default_applicable_licenses = ['//far/away:license'])");
    ct_tree tree = served((ct_sources_request){.references = sample_asked("x", "load('@x//:new.bzl', 'rule')")});
    ASSERT_HAS(item_at(tree, "far/away/BUILD"), "filegroup(name = \"license\"");
    ASSERT_HAS(item_at(tree, "new.bzl"), "this version lacks");
}
