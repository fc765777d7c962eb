#include "repos/site_sample.h"

#include "repos/inquiry/inquiry_id.h"

static ct_list env;

static const char *id_of(const ct_repo_graph *graph) {
    put("ws/WORKSPACE", "x = 'READ'");
    return ct_inquiry_id(cx, &(ct_bazel_client){CT_LIST("/bazel"), .env = env}, sample_planner("absent: auto"), graph,
                         "/tc");
}

TEST(the_id_has_only_the_variables_that_the_project_or_a_marker_names) {
    ct_repo_graph *graph = empty_graph(false);
    graph->variables = words("MARKED");
    const char *id = id_of(graph);
    env = words("OTHER=1");
    ASSERT_TEXT(id_of(graph), id);
    env = words("READ=1");
    ASSERT(!ct_equal(id_of(graph), id));
    env = words("MARKED=1");
    ASSERT(!ct_equal(id_of(graph), id));
}

TEST(the_id_has_all_that_the_rules_have_read) {
    ct_repo_graph *graph = empty_graph(false);
    graph->folders = words(expanded("~/xla"));
    graph->files = words(expanded("~/deps.json ~/patches"));
    graph->trees = words(expanded("~/tree"));
    ct_list files = words("xla/deps.bzl deps.json patches/new.patch tree/a/b");
    CT_EACH(file, files) {
        const char *id = id_of(graph);
        put(file, "new");
        ASSERT(!ct_equal(id_of(graph), id));
    }
}
