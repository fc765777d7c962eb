#include "repos/site_sample.h"

#include "repos/inquiry/inquiry.h"

/* It reads WORKSPACE only once @hidden is served. */
#define BAZEL                                                                                                          \
    "case $* in\n"                                                                                                     \
    "info*) echo \"install_base: $PWD/base\"; echo 'output_base: /o'; echo ' --noenable_bzlmod' >&2 ;;\n"              \
    "*--override_repository=hidden=*) echo \"get(name = 'hidden')\" ;;\n"                                              \
    "*) echo \"ERROR: during the fetch of repository 'hidden': download is disabled\" >&2; exit 1 ;;\n"                \
    "esac"

static const ct_repo_graph *inquire(const char *yaml) {
    put_script("bazel", BAZEL);
    ct_inquiry inquiry = {{.command = ct_list_copy(cx, CT_LIST(in_scratch("bazel")))},
                          ct_own_server_make(cx, CT_LIST(CT_CONCAT(cx, "TMPDIR=", scratch))),
                          .package_dir = "/tc"};
    return ct_inquire(cx, &inquiry, sample_planner(yaml))->graph;
}

TEST(an_inquiry_asks_again_until_nothing_is_new) {
    const ct_repo_graph *graph = inquire("absent: auto");
    ASSERT(graph->has_workspace && !graph->has_modules && ct_graph_find(graph, "hidden")->is_unavailable);
    ASSERT_FAILS(inquire("absent: other"), CT_FAILED, "supply @hidden");
}
