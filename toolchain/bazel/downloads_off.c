#include "bazel/downloads_off.h"

#include "bazel/errors.h"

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
