#include "bazel/downloads_off.h"
#include "unit.h"

static const char *flags(ct_list registries, ct_list env) {
    return ct_list_join(cx, ct_downloads_off_but_registries(cx, ct_bazel_version_of_text("8.7.0"), registries, env),
                        " ");
}

TEST(only_a_registrys_host_is_reached_past_the_blocking_proxy) {
    const char *text =
        flags(CT_LIST("https://u:secret@bcr.example:8443/a", "file:///r", "http://[::1]/"), (ct_list){0});
    ASSERT_HAS(text, " --repo_env=no_proxy=bcr.example,[::1] ");
    ASSERT_HAS(text, " --repo_env=https_proxy=downloads-are-off");
    ASSERT_HAS(flags(CT_LIST("file:///r"), CT_LIST("https_proxy=http://p")), "=downloads-are-off");
}

TEST(the_users_proxy_stays_for_a_registry) {
    ASSERT_TEXT(flags(CT_LIST("https://bcr.example"), CT_LIST("https_proxy=http://p")),
                "--repository_disable_download --repo_env=GIT_ALLOW_PROTOCOL=file");
}
