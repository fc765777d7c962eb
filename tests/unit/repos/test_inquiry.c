#include "site_sample.h"

#include "repos/inquiry.h"

/* It reads WORKSPACE only once @hidden is served. */
#define BAZEL                                                                                                          \
    "case $* in\n"                                                                                                     \
    "info*) echo \"install_base: $PWD/base\"; echo 'output_base: /o'; echo ' --noenable_bzlmod' >&2 ;;\n"              \
    "*--override_repository=hidden=*) echo \"get(name = 'hidden')\" ;;\n"                                              \
    "*) echo \"ERROR: during the fetch of repository 'hidden': download is disabled\" >&2; exit 1 ;;\n"                \
    "esac"

static ct_inquiry sample_inquiry(void) {
    put_script("bazel", BAZEL);
    put("ws/WORKSPACE", "x = 'READ'");
    return (ct_inquiry){
        {.command = ct_list_copy(cx, CT_LIST(in_scratch("bazel")))}, .scratch = scratch, .package_dir = "/tc"};
}

TEST(an_inquiry_asks_again_until_nothing_is_new) {
    ct_inquiry inquiry = sample_inquiry();
    ct_repo_facts facts = ct_inquire(cx, &inquiry, sample_planner("absent: auto"));
    ASSERT(facts.has_workspace && !facts.has_modules);
    ASSERT_LIST(facts.unavailable, "hidden");
    ASSERT_FAILS(ct_inquire(cx, &inquiry, sample_planner("absent: other")), CT_FAILED, "supply @hidden");
}
