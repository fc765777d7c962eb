#include "unit.h"

#include "base/secret.h"

TEST(secrets_are_known_by_name_or_by_url) {
    ASSERT(ct_is_secret(cx, "SPACK_OIDC_TOKEN=a"));
    ASSERT(ct_is_secret(cx, "api_key=a"));
    ASSERT(ct_is_secret(cx, "CCACHE_REMOTE_STORAGE=file:/a http://me:word@cache/"));
    ASSERT(ct_is_secret(cx, "MIRROR=https://cache/a?token=b"));
    ASSERT(!ct_is_secret(cx, "LM_LICENSE_FILE=27000@server"));
    ASSERT(!ct_is_secret(cx, "CCACHE_REMOTE_STORAGE=http://cache/me@home"));
}

TEST(a_credential_is_found_anywhere_in_a_value) {
    ct_list secrets = CT_LIST("A=https://h/p?a=1&sig=x", "A=redis://u:x/y@h", "A=http://h|header=X-Id=x", "A=me:x@host",
                              "A=file:/a|bearer-token=x", "A=-O2 -DAPI_KEY=x", "A=--password x", "A=Bearer x",
                              "A=Server=a;AccountKey=x", "GITHUB_PAT=x", "MYSQL_PWD=x", "EBROOTA=https://me@h");
    CT_EACH(entry, secrets) {
        ASSERT_TEXT(ct_is_secret(cx, entry) && !ct_is_harmless(cx, entry) ? entry : "missed", entry);
    }
}

TEST(a_value_that_cannot_be_accounted_for_is_not_harmless) {
    ASSERT(!ct_is_harmless(cx, "SPACK_DEPLOY=x1"));
    ASSERT(!ct_is_harmless(cx, "INTEL_ID=ghp_0123456789abcdefghijABCDEFGHIJ"));
    ASSERT(!ct_is_harmless(cx, "SCCACHE_ENDPOINT=https://h/hooks/0123456789abcdefghij"));
    ASSERT(!ct_is_secret(cx, "COMMIT=0123456789abcdef0123456789abcdef"));
}

TEST(what_compilers_need_is_harmless) {
    ct_list needed = CT_LIST(
        "EBROOTTOKENIZERS=/absent", "EBVERSIONKEYRING=24.3-rc", "CRAY_KEYUTILS_VERSION=1.6.3", "CRAY_AUTH_PREFIX=/",
        "PE_ENV=GNU", "PWD=/absent", "LM_LICENSE_FILE=27000@a:27000@b", "LM_LICENSE_FILE=/a.lic:27000@b",
        "SPACK_SHORT_SPEC=zlib@1.3%gcc@12 arch=linux-zen2 /abcdefg", "SPACK_ENV_PATH=/a:/b", "CCACHE_MAXSIZE=10G",
        "CCACHE_SLOPPINESS=locale,time_macros", "CCACHE_REMOTE_STORAGE=http://h:80/a|layout=bazel|read-only",
        "NIX_CFLAGS_COMPILE=-DKEY_BITS=256 -isystem /nix/store/0123456789abcdefghijklmnopqrstuv-a/include",
        "NIX_CFLAGS_COMPILE=-fmacro-prefix-map=/a/libkeys=/b -frandom-seed=0123456789abcdefghij", "A_KEY=");
    CT_EACH(entry, needed) {
        ASSERT_TEXT(ct_is_harmless(cx, entry) ? entry : "withheld", entry);
    }
}

TEST(only_the_secret_is_taken_out_of_a_text) {
    static const char *const cases[][2] = {
        {"env API_TOKEN=x A=b gcc", "env API_TOKEN=<hidden> A=b gcc"},
        {"env 'A_SECRET=x y'\\''z' gcc", "env 'A_SECRET=<hidden>' gcc"},
        {"env A=0123456789abcdefghij gcc", "env A=<hidden> gcc"},
        {"gcc '-DPASSWORD=\"x y\"' -DKEY_BITS=256", "gcc '-DPASSWORD=<hidden>' -DKEY_BITS=256"},
        {"launch --token x --jobs 4", "launch --token <hidden> --jobs 4"},
        {"at https://me:x@h/a and s3://b/c?sig=x", "at https://<hidden>@h/a and s3://b/c?<hidden>"},
        {"-H 'Authorization: Basic x' y", "-H 'Authorization: <hidden>' y"},
        {"the key target.cc: no such key", "the key target.cc: no such key"},
    };
    for (size_t i = 0; i < CT_COUNT(cases); i++) {
        ASSERT_TEXT(ct_hide_secrets(cx, cases[i][0]), cases[i][1]);
    }
    for (int i = 0; i < 2000; i++) {
        ASSERT_LACKS(ct_hide_secrets(cx, CT_CONCAT(cx, random_text(""), "\nTOKEN=hunter2 ", random_text(""))),
                     "hunter2");
    }
}

TEST(a_value_that_came_from_a_secret_variable_is_hidden_in_any_shape) {
    ct_secrets_learn(
        cx,
        items_of(
            "CONDA_TOKEN=xy-0b2e|INDEX=https://me:pass-word1@h.invalid/a?sig=sig-word2|CHANNEL=a1b2c3d4e5f6g7h8i9j0k1|"
            "--remote_header=Authorization=Bearer head-word3|ARGS=-DDB_PASSWORD:STRING=cmake-word4"));
    ASSERT_TEXT(ct_hide_secrets(cx, "/t/xy-0b2e/ pass-word1 sig-word2 xa1b2c3d4e5f6g7h8i9j0k1 head-word3 cmake-word4"),
                "/t/<hidden>/ <hidden> <hidden> x<hidden> <hidden> <hidden>");
    ASSERT(!ct_is_harmless(cx, "SOME_DIR=/t/xy-0b2e"));
}

TEST(common_words_versions_and_commits_are_not_learned) {
    ct_secrets_learn(
        cx,
        items_of(
            "AUTH_MODE=password|KEY_SIZE=1048576|TOKEN_VERSION=10.20.30|API_KEY=abc|"
            "LLVM_COMMIT=0123456789abcdef0123456789abcdef01234567|PATH=/nix/store/a1b2c3d4e5f6g7h8i9j0k1l2-gcc/bin"));
    ASSERT_LIST(ct_known_secrets(cx), "");
}

TEST(a_name_may_have_dots_and_any_word_of_it_counts) {
    ASSERT(ct_is_secret(cx, "A=-Dapi.token.value=word") && ct_is_secret(cx, "A=-Ddb.pwd=word") &&
           ct_is_secret(cx, "A=-DDB_PWD_PROD=word"));
    ASSERT(!ct_is_secret(cx, "PWD=/gone"));
}
