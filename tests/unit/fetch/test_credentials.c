#include "unit.h"

#include "base/secret.h"
#include "fetch/credentials.h"

TEST(netrc_gives_its_passwords) {
    ASSERT_LIST(ct_netrc_passwords(cx, "machine a login me password one\r\ndefault\n\tpassword two"), "one|two");
}

TEST(logins_are_learned_from_the_files_of_bazel_git_npm_pip_and_conda) {
    put("home/.netrc", "machine a login me password \"word-1\"\nmachine b login ghp_a1b2c3d4e5f6g7h8i9j0k1 password x");
    put("home/.git-credentials", "https://me:word%402@h.invalid\n");
    put("home/.npmrc", "//h.invalid/:_authToken=word-3\n");
    put("home/.pypirc", "[pypi]\nusername = someone\npassword = word-4\n[other]\npassword: word-5\n");
    put("home/.condarc", "channels:\n  - https://h.invalid/t/ma-1a2b3c4d-5e6f-7a8b-9c0d/channel\n");
    ct_credentials_learn(cx, CT_LIST(expanded("HOME=~/home")));
    ct_list secrets =
        words("word-1 ghp_a1b2c3d4e5f6g7h8i9j0k1 word%402 word@2 word-3 word-4 word-5 ma-1a2b3c4d-5e6f-7a8b-9c0d");
    CT_EACH(secret, secrets) {
        ASSERT_TEXT(ct_hide_secrets(cx, secret), "<hidden>");
    }
    ASSERT(!ct_has_known_secret(cx, "someone h.invalid channel"));
}

TEST(a_secret_is_recognised_in_base64_wherever_it_starts) {
    ct_secret_add(cx, "A", "open-sesame");
    ct_list spellings = ct_credential_spellings(cx);
    /* Of open-sesame, u:open-sesame and me::open-sesame! */
    ct_list encoded = words("b3Blbi1zZXNhbWU= dTpvcGVuLXNlc2FtZQ== bWU6Om9wZW4tc2VzYW1lIQ==");
    CT_EACH(text, encoded) {
        bool is_found = false;
        CT_EACH(spelling, spellings) {
            is_found |= strstr(text, spelling + strlen("A=")) != NULL;
        }
        ASSERT(is_found);
    }
}
