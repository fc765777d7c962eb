#include "site_sample.h"

static ct_repository_plan plan_for(const char *yaml, const char *pin, const char *more) {
    install_zip("p", "1.2");
    return sample_plan(yaml,
                       workspace_answers(ct_format(cx, "get(name = 'zip', url = 'https://x/%s.zip', %s)", pin, more)));
}

TEST(an_older_library_is_a_fault_that_can_be_waived) {
    ASSERT_HAS(plan_for("site: zip", "1.10", "").repositories.items[0].fault,
               "the site's zip is 1.2, and the project pins @zip at 1.10");
    ASSERT_TEXT(plan_for("site: zip, waive: zip", "1.10", "").repositories.items[0].fault, NULL);
}

TEST(a_newer_library_and_dropped_patches_are_notes) {
    ASSERT_HAS(shown(plan_for("site: zip", "1.1", "").notes), "it has zip 1.2, not 1.1");
    ASSERT_HAS(shown(plan_for("site: zip", "1.2", "patches = ['//:a.patch']").notes), "zip: //:a.patch");
    ASSERT_HAS(shown(plan_for("site: zip", "1.2", "patch_cmds = ['rm a'], add_prefix = 'b'").notes),
               "the patch_cmds of");
    ASSERT_HAS(shown(plan_for("site: zip", "1.2", "remote_patches = {'https://x/p': ''}").notes),
               "the remote_patches of");
    ASSERT_TEXT(shown(plan_for("site: zip", "0123456789abcdef0123", "").notes), "");
}

TEST(a_stack_is_served_whole) {
    put("own/rpc.yaml", "repositories: rpc\nneeds: zip\ntargets: {'//:rpc': empty}");
    put("ws/BUILD", "f(['@rpc'])");
    put("src/a", "");
    ASSERT_HAS(plan_for("recipes: own, site: rpc", "1.2", "").repositories.items[0].fault,
               "rpc is the site's, but @zip is not");
    ASSERT_HAS(plan_for("recipes: own, site: all, sources: {zip: src}", "1.2", "").repositories.items[1].fault,
               "two copies");
    ASSERT_TEXT(plan_for("recipes: own, site: [rpc, zip]", "1.2", "").repositories.items[0].fault, NULL);
}

TEST(a_second_copy_that_only_another_module_brings_fails_where_it_is_used) {
    put("own/rpc.yaml", "repositories: rpc\nneeds: zip\ntargets: {'//:rpc': empty}");
    ct_repository_plan plan = sample_plan("recipes: own, site: rpc", &(ct_repo_facts){.has_modules = true});
    ASSERT_TEXT(ct_repository_plan_find(&plan, "rpc")->fault, NULL);
    ASSERT_HAS(ct_repository_plan_find(&plan, "zip")->fault, "rpc is the site's, but @zip is not");
}

TEST(a_project_is_not_served_in_place_of_itself) {
    put("ws/WORKSPACE", "workspace(name = 'net_zip')");
    put("ws/BUILD", "f(['@net_zip//:a'])");
    ASSERT_LIST(plan_for("site: zip", "1.2", "").served.names, "zip");
}

TEST(a_rule_set_is_its_installed_folder) {
    put("own/rules.yaml", "repositories: rules_x\nfolder: share/x");
    put("ws/BUILD", "load('@rules_x//:d.bzl', 'd')");
    ASSERT_FAILS(plan_for("recipes: own, site: rules", "1.2", ""), CT_BAD_INPUT, "there is no share/x in ");
    put("q/share/x/d.bzl", "");
    ASSERT_TEXT(item_at(plan_for("recipes: own, site: rules", "1.2", "").served.trees.items[0], "d.bzl"),
                "~/q/share/x/d.bzl");
}
