#include "bazel/url.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/env.h"
#include "base/secret.h"

/* Signed URLs use short names, and a token may come with no name at all. */
static bool may_be_credential(ct_context *cx, const char *parameter) {
    const char *name = ct_pair_name(cx, parameter);
    return ct_list_has(CT_LIST("sig", "code"), name) ||
           !ct_is_harmless(cx, strchr(parameter, '=') ? parameter : CT_CONCAT(cx, "value=", parameter));
}

static const char *clean_query(ct_context *cx, const char *query, ct_list *found) {
    ct_list parameters = ct_list_split(cx, query, "&"), kept = {0};
    CT_EACH(parameter, parameters) {
        if (!may_be_credential(cx, parameter)) {
            ct_list_add(cx, &kept, parameter);
        } else if (strchr(parameter, '=')) {
            ct_list_add(cx, found, ct_pair_value(parameter));
            ct_list_add(cx, &kept, CT_CONCAT(cx, ct_pair_name(cx, parameter), "=<hidden>"));
        } else {
            ct_list_add(cx, found, parameter);
            ct_list_add(cx, &kept, "<hidden>");
        }
    }
    return ct_list_join(cx, kept, "&");
}

/* What follows the user and password. A password may hold a slash, but a path's @ has at most a port before it. */
static const char *skip_login(const char *authority) {
    size_t length = strcspn(authority, "/?");
    const char *colon = memchr(authority, ':', length);
    if (colon && *authority != '[' && !memchr(authority, '@', length) &&
        colon + 1 + strspn(colon + 1, "0123456789") != authority + length) {
        length = strcspn(authority, "@") + 1;
    }
    const char *host = authority;
    for (size_t i = 0; i < length && authority[i]; i++) {
        host = authority[i] == '@' ? authority + i + 1 : host;
    }
    return host;
}

const char *ct_url_clean(ct_context *cx, const char *url, ct_list *credentials) {
    const char *separator = strstr(url, "://");
    if (!separator) {
        return url;
    }
    ct_list found = {0};
    const char *authority = separator + 3, *host = skip_login(authority), *query = strchr(host, '?');
    if (host != authority) {
        const char *login = ct_copy(cx, authority, (size_t)(host - 1 - authority)), *colon = strchr(login, ':');
        ct_list_add(cx, &found, colon && colon[1] ? colon + 1 : login);
    }
    ct_buffer clean = {0};
    ct_buffer_add(cx, &clean, url, (size_t)(authority - url));
    ct_buffer_add(cx, &clean, host, strcspn(host, "?"));
    if (query) {
        ct_buffer_print(cx, &clean, "?%s", clean_query(cx, query + 1, &found));
    }
    if (credentials) {
        ct_list_extend(cx, credentials, found);
    }
    return clean.data;
}

const char *ct_url_for_manifest(ct_context *cx, const char *url, ct_list *credentials) {
    url = ct_url_clean(cx, url, credentials);
    ct_list known = ct_known_secrets(cx);
    CT_EACH(entry, known) {
        const char *secret = ct_pair_value(entry), *before = url;
        url = ct_replace(cx, ct_replace(cx, url, secret, "<hidden>"), ct_url_encode(cx, secret, "-._~"), "<hidden>");
        if (credentials && !ct_equal(url, before)) {
            ct_list_add(cx, credentials, secret);
        }
    }
    return url;
}

bool ct_url_is_remote(const char *text) {
    size_t scheme = strspn(text, "abcdefghijklmnopqrstuvwxyz+");
    return scheme && ct_has_prefix(text + scheme, "://") && !ct_has_prefix(text, "file:") && !strpbrk(text, " \n");
}

const char *ct_url_encode(ct_context *cx, const char *text, const char *kept) {
    ct_buffer encoded = {0};
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_plain = *at < 0x80 && (isalnum(*at) || strchr(kept, *at));
        ct_buffer_print(cx, &encoded, is_plain ? "%c" : "%%%02X", *at);
    }
    return ct_buffer_text(encoded);
}

const char *ct_url_decode(ct_context *cx, const char *text) {
    char *decoded = CT_CONCAT(cx, text), *end = decoded;
    for (const char *at = text; *at; at++) {
        bool is_code = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *end++ = (char)(is_code ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_code ? 2 : 0;
    }
    *end = '\0';
    return decoded;
}

const char *ct_url_of_path(ct_context *cx, const char *path) {
    return CT_CONCAT(cx, "file://", ct_url_encode(cx, path, "/._-"));
}

const char *ct_url_registry_path(ct_context *cx, const char *url) {
    if (ct_has_suffix(url, "/bazel_registry.json")) {
        return "bazel_registry.json";
    }
    ct_list parts = ct_list_split(cx, url, "/");
    if (parts.count < 5) {
        return NULL;
    }
    parts = ct_list_tail(cx, parts, parts.count - 4);
    const char *path = ct_list_join(cx, parts, "/");
    bool fits = ct_equal(parts.items[0], "modules") && *parts.items[1] != '.' && *parts.items[2] != '.' &&
                ct_list_has(CT_LIST("MODULE.bazel", "source.json"), parts.items[3]) && ct_has_suffix(url, path);
    return fits ? path : NULL;
}

const char *ct_url_file_path(ct_context *cx, const char *url) {
    const char *path = ct_skip_prefix(url, "file:");
    return path && *path == '/' ? ct_url_decode(cx, path + strspn(path, "/") - 1) : NULL;
}
