#include "fetch/credentials.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/secret.h"
#include "bazel/base64.h"
#include "bazel/url.h"

ct_list ct_netrc_passwords(ct_context *cx, const char *text) {
    ct_list words = ct_list_split(cx, text, " \t\r\n\""), passwords = {0};
    for (size_t i = 1; i < words.count; i++) {
        if (ct_equal(words.items[i - 1], "password")) {
            ct_list_add(cx, &passwords, words.items[i]);
        }
    }
    return passwords;
}

static const char *text_of(ct_context *cx, const char *path) {
    ct_buffer text;
    return ct_can_be_read_again(path) && ct_file_read(cx, path, 16 * CT_MIB, &text) ? ct_buffer_text(text) : "";
}

void ct_credentials_learn(ct_context *cx, ct_list env) {
    ct_secrets_learn(cx, env);
    const char *named = ct_env_get(env, "NETRC"), *home = ct_env_get(env, "HOME");
    const char *netrc = named ? named : ct_path_join(cx, home ? home : "/", ".netrc");
    ct_list passwords = ct_netrc_passwords(cx, text_of(cx, netrc));
    CT_EACH(password, passwords) {
        ct_secret_add(cx, ".netrc", password);
    }
    ct_secrets_learn(cx, CT_LIST(CT_CONCAT(cx, ".netrc=", text_of(cx, netrc)))); /* a token may stand as the login */
    /* Each line of these files is a URL, NAME = VALUE or NAME: VALUE. */
    ct_list names =
        CT_LIST(".git-credentials", ".npmrc", ".pypirc", ".condarc", ".config/pip/pip.conf", ".pip/pip.conf");
    CT_EACH(name, names) {
        ct_list lines = ct_list_split(cx, home ? text_of(cx, ct_path_join(cx, home, name)) : NULL, "\r\n");
        CT_EACH(line, lines) {
            const char *key = strstr(line, ":_"); /* npm's //HOST/:_authToken=VALUE */
            const char *pair = ct_replace(cx, ct_replace(cx, key ? key + 1 : line, " = ", "="), ": ", "=");
            ct_secrets_learn(cx, CT_LIST(CT_CONCAT(cx, name, "=", pair)));
        }
    }
    /* A URL holds its password encoded, and a program that uses it does not. */
    ct_list known = ct_known_secrets(cx);
    CT_EACH(entry, known) {
        ct_secret_add(cx, ct_pair_name(cx, entry), ct_url_decode(cx, ct_pair_value(entry)));
    }
}

ct_list ct_credential_spellings(ct_context *cx) {
    ct_list known = ct_known_secrets(cx), spellings = {0};
    CT_EACH(entry, known) {
        const char *start = CT_CONCAT(cx, ct_pair_name(cx, entry), "="), *secret = ct_pair_value(entry);
        CT_ADD(cx, &spellings, entry, CT_CONCAT(cx, start, ct_url_encode(cx, secret, "-._~")));
        for (unsigned before = 0; before < 3; before++) {
            ct_list_add(cx, &spellings, CT_CONCAT(cx, start, ct_base64_digits(cx, secret, before)));
        }
    }
    return ct_list_unique(cx, spellings);
}
