#include "bazel/downloads_off.h"

#include "base/env.h"
#include "bazel/errors.h"
#include "bazel/url.h"

ct_list ct_downloads_off_env(ct_context *cx) {
    ct_list env = {0}, proxies = CT_LIST("http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "HTTP_PROXY",
                                         "HTTPS_PROXY", "FTP_PROXY", "ALL_PROXY");
    /* A program that does not look at the scheme finds no such port. */
    CT_EACH(name, proxies) {
        ct_list_add(cx, &env, CT_CONCAT(cx, name, "=" CT_NO_PROXY_SCHEME "://127.0.0.1:0"));
    }
    CT_ADD(cx, &env, "no_proxy=", "NO_PROXY=", "GIT_ALLOW_PROTOCOL=file");
    return env;
}

ct_list ct_downloads_off_flags(ct_context *cx, ct_bazel_version bazel) {
    ct_list flags = {0}, env = ct_downloads_off_env(cx);
    ct_list_add(cx, &flags,
                ct_bazel_has(bazel, CT_BAZEL_LOCKS_REGISTRY_FILES) ? "--repository_disable_download"
                                                                   : "--experimental_repository_disable_download");
    CT_EACH(entry, env) {
        ct_list_add(cx, &flags, CT_CONCAT(cx, "--repo_env=", entry));
    }
    return flags;
}

static const char *host_of(ct_context *cx, const char *url) {
    const char *start = strstr(ct_url_clean(cx, url, NULL), "://") + strlen("://");
    return ct_copy(cx, start, *start == '[' ? strcspn(start, "]") + 1 : strcspn(start, ":/"));
}

ct_list ct_downloads_off_but_registries(ct_context *cx, ct_bazel_version bazel, ct_list registries, ct_list env) {
    ct_list flags = ct_downloads_off_flags(cx, bazel), hosts = {0};
    CT_EACH(url, registries) {
        ct_list_add_optional(cx, &hosts, ct_has_prefix(url, "http") && strstr(url, "://") ? host_of(cx, url) : NULL);
    }
    if (!hosts.count) {
        return flags;
    }
    bool has_proxy = false;
    ct_list proxies = CT_LIST("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), kept = {0};
    CT_EACH(name, proxies) {
        has_proxy |= ct_env_get(env, name) != NULL;
    }
    /* The user's own proxy may be the only way to a registry. */
    CT_EACH(flag, flags) {
        if (!ct_list_matches(CT_LIST("*_proxy=*", "*_PROXY=*"), flag)) {
            ct_list_add(cx, &kept, flag);
        } else if (!has_proxy) {
            ct_list_add(cx, &kept, ct_has_suffix(flag, "=") ? CT_CONCAT(cx, flag, ct_list_join(cx, hosts, ",")) : flag);
        }
    }
    return kept;
}
