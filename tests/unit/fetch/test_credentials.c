#include "unit.h"

#include "base/secret.h"
#include "fetch/credentials.h"

TEST(netrc_gives_its_passwords) {
    ASSERT_LIST(ct_netrc_passwords(cx, "machine a login me password one\r\ndefault\n\tpassword two"), "one|two");
}

TEST(logins_are_learned_from_the_files_of_bazel_git_npm_and_pip) {
    put("home/.netrc", "machine a login me password word-1");
    put("home/.git-credentials", "https://me:word-2@h.invalid\n");
    put("home/.npmrc", "//h.invalid/:_authToken=word-3\n");
    put("home/.pypirc", "[pypi]\nusername = someone\npassword = word-4\n");
    ct_credentials_learn(cx, CT_LIST(expanded("HOME=~/home")));
    ASSERT_LIST(
        ct_known_secrets(cx),
        ".netrc=word-1|.git-credentials=https://me:word-2@h.invalid|.git-credentials=word-2|.npmrc=word-3|.pypirc=word-4");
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
