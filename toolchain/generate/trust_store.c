#include "generate/trust_store.h"

#include "base/env.h"
#include "base/file.h"
#include "bazel/base64.h"

#define BEGIN "-----BEGIN CERTIFICATE-----"
#define PROPERTY "-Djavax.net.ssl.trustStore="

enum { JKS_VERSION = 2, TRUSTED_CERTIFICATE = 2, DATE_SIZE = 8, SHA1_SIZE = 20 };

static void put_number(ct_context *cx, ct_buffer *store, size_t number, size_t size) {
    while (size--) {
        ct_buffer_add(cx, store, &(char){(char)(size < sizeof number ? number >> 8 * size : 0)}, 1);
    }
}

static void put_text(ct_context *cx, ct_buffer *store, const char *text) {
    put_number(cx, store, strlen(text), 2);
    ct_buffer_put(cx, store, text);
}

ct_buffer ct_trust_store_of(ct_context *cx, const char *pem) {
    ct_buffer entries = {0}, store = {0};
    size_t count = 0;
    for (const char *at = pem; (at = strstr(at, BEGIN));) {
        at += strlen(BEGIN);
        ct_buffer certificate = ct_base64_decode(cx, ct_copy(cx, at, strcspn(at, "-")));
        put_number(cx, &entries, TRUSTED_CERTIFICATE, 4);
        put_text(cx, &entries, ct_format(cx, "%zu", ++count));
        put_number(cx, &entries, 0, DATE_SIZE);
        put_text(cx, &entries, "X.509");
        put_number(cx, &entries, certificate.length, 4);
        ct_buffer_add(cx, &entries, ct_buffer_text(certificate), certificate.length);
    }
    if (count) {
        put_number(cx, &store, 0xfeedfeed, 4);
        put_number(cx, &store, JKS_VERSION, 4);
        put_number(cx, &store, count, 4);
        ct_buffer_add(cx, &store, entries.data, entries.length);
        put_number(cx, &store, 0, SHA1_SIZE); /* Java checks this only when it is given a password */
    }
    return store;
}

bool ct_trust_store_is_given(ct_context *cx, const ct_run *run) {
    ct_rc rc = ct_run_rc(cx, run);
    ct_list words = ct_list_copy(cx, run->bazel_args);
    CT_EACH_ITEM(ct_rc_line, line, rc) {
        ct_list_extend(cx, &words, line->args);
    }
    return strstr(ct_list_join(cx, words, " "), "-Djavax.net.ssl.trustStore");
}

void ct_trust_store_add(ct_context *cx, const ct_run *run, ct_overrides *overrides) {
    const char *path = NULL;
    ct_list names = CT_LIST("SSL_CERT_FILE", "CURL_CA_BUNDLE", "NIX_SSL_CERT_FILE");
    CT_EACH(name, names) {
        path = path ? path : ct_env_get(run->request->invocation.env, name);
    }
    ct_inputs *inputs = run->request->inputs;
    ct_buffer pem;
    if (!path || run->request->options.is_repository || ct_trust_store_is_given(cx, run) ||
        !ct_inputs_read(cx, inputs, ct_inputs_absolute(cx, inputs, path), 16 * CT_MIB, &pem)) {
        return;
    }
    ct_buffer store = ct_trust_store_of(cx, ct_buffer_text(pem));
    if (store.length) {
        ct_tree tree = {.name = "certificates"};
        ct_tree_add_bytes(cx, &tree, "cacerts", store, false);
        const char *dir = ct_overrides_add_tree(cx, overrides, run->workspace.package_dir, tree);
        ct_list_add(cx, &overrides->startup_options, CT_CONCAT(cx, "--host_jvm_args=" PROPERTY, dir, "/cacerts"));
    }
}
