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
    return (ct_inquiry){ct_list_copy(cx, CT_LIST(in_scratch("bazel"))), .scratch = scratch, .package_dir = "/tc"};
}

TEST(an_inquiry_asks_again_until_nothing_is_new) {
    ct_inquiry inquiry = sample_inquiry();
    ct_answers answers = ct_inquire(cx, &inquiry, sample_planner("absent: auto", false));
    ASSERT(answers.has_workspace && !answers.has_modules);
    ASSERT_LIST(answers.unavailable, "hidden");
    ASSERT_FAILS(ct_inquire(cx, &inquiry, sample_planner("absent: other", false)), CT_FAILED, "supply @hidden");
}
