#include "base/secret.h"
#include "bazel/url.h"
#include "unit.h"

static const char *clean(const char *url, const char *credentials) {
    ct_list found = {0};
    const char *result = ct_url_clean(cx, url, &found);
    ASSERT_LIST(found, credentials);
    return result;
}

TEST(a_login_leaves_a_url) {
    ASSERT_TEXT(clean("https://me:secret@host/a.tgz", "secret"), "https://host/a.tgz");
    ASSERT_TEXT(clean("https://token@host:8/a.tgz", "token"), "https://host:8/a.tgz");
    ASSERT_TEXT(clean("https://me:a/b@host/a.tgz", "a/b"), "https://host/a.tgz");
    ASSERT_TEXT(clean("https://me@work:secret@host/a", "secret"), "https://host/a");
}

TEST(an_at_sign_in_a_path_is_no_login) {
    ASSERT_TEXT(clean("https://host/@scope/a.tgz", ""), "https://host/@scope/a.tgz");
    ASSERT_TEXT(clean("https://host:8080/go/@v/a.zip", ""), "https://host:8080/go/@v/a.zip");
    ASSERT_TEXT(clean("http://[::1]:80/@v", ""), "http://[::1]:80/@v");
}

TEST(a_query_keeps_only_what_is_no_credential) {
    ASSERT_TEXT(clean("https://h/a?format=TEXT&private_token=abc&sig=x", "abc|x"),
                "https://h/a?format=TEXT&private_token=<hidden>&sig=<hidden>");
    ASSERT_TEXT(clean("https://h/a?a1b2c3d4e5f6a7b8c9d0e1f2", "a1b2c3d4e5f6a7b8c9d0e1f2"), "https://h/a?<hidden>");
}

TEST(a_registry_path_stays_in_its_registry) {
    ASSERT_TEXT(ct_url_registry_path(cx, "https://r/x/modules/a/1.0/source.json"), "modules/a/1.0/source.json");
    ASSERT_TEXT(ct_url_registry_path(cx, "https://r/bazel_registry.json"), "bazel_registry.json");
    ASSERT_TEXT(ct_url_registry_path(cx, "https://r/modules/../../MODULE.bazel"), NULL);
    ASSERT_TEXT(ct_url_registry_path(cx, "https://r/modules/a/metadata.json"), NULL);
}

TEST(a_path_becomes_a_file_url) { ASSERT_TEXT(ct_url_of_path(cx, "/a b/%\xc3\xa9"), "file:///a%20b/%25%C3%A9"); }

TEST(a_manifest_gets_no_known_secret_in_any_part_of_a_url) {
    ct_secrets_learn(cx, words("CONDA_TOKEN=xy-12/34"));
    ct_list found = {0};
    ASSERT_TEXT(ct_url_for_manifest(cx, "https://h/t/xy-12/34/a?b=xy-12%2F34", &found),
                "https://h/t/<hidden>/a?b=<hidden>");
    ASSERT_LIST(found, "xy-12/34");
}
