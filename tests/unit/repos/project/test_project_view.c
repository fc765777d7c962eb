#include "repos/site_sample.h"

TEST(a_project_has_the_names_that_it_declares_and_mentions) {
    put("ws/WORKSPACE", "workspace(name = 'me')\nget(name = 'a', repo_mapping = {'@old': '@new'})");
    put("ws/BUILD", "f(['@me//:x', '@bazel_tools//:x', '@old//:label'])");
    ct_project_view project = ct_project_view_read(cx, CT_NEW(cx, ct_inputs), in_scratch("ws"), (ct_list){0});
    ct_project_view_update(cx, &project, workspace_answers("get(name = 'a')"));
    ASSERT_LIST(ct_project_names(cx, &project), "a|new|old");
    ASSERT_HAS(shown(ct_references_to(cx, &project.mentions, "new").labels), "//:label");

    const ct_declaration *a = ct_declaration_of(&project.declarations, "a");
    ASSERT_TEXT(ct_project_file(cx, &project, a, "@me//:BUILD"), in_scratch("ws/BUILD"));
    ASSERT_FAILS(ct_project_file(cx, &project, a, "@other//:BUILD"), CT_BAD_INPUT, "which the project declares for @a");
}
