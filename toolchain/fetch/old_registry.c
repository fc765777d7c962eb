#include "fetch/old_registry.h"

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bundle/serve.h"
#include "inputs/digest.h"

/* Bazel reads a registry over plain HTTP, but takes no other file that way without a hash. It looks at a URL before
 * it rewrites it, so such a URL goes in under this name. */
#define PLAIN_HTTP "plain-http.invalid/"

static ct_list disguise_plain_http(ct_context *cx, ct_list urls) {
    ct_list disguised = {0};
    CT_EACH(url, urls) {
        const char *rest = ct_skip_prefix(url, "http://");
        ct_list_add(cx, &disguised, rest ? CT_CONCAT(cx, "https://" PLAIN_HTTP, rest) : url);
    }
    return disguised;
}

static void make_workspace(ct_context *cx, const char *dir, const char *project_root, ct_list urls) {
    ct_dir_make(cx, dir);
    ct_list names = ct_dir_list(cx, project_root);
    CT_EACH(name, names) {
        if (!ct_has_prefix(name, "WORKSPACE") && !ct_has_prefix(name, "MODULE.bazel")) {
            ct_file_symlink(cx, ct_path_join(cx, project_root, name), ct_path_join(cx, dir, name));
        }
    }
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "load(\"@bazel_tools//tools/build_defs/repo:http.bzl\", \"http_file\")\n");
    for (size_t i = 0; i < urls.count; i++) {
        ct_buffer_print(cx, &text, "http_file(name = \"file%zu\", urls = [%s])\n", i,
                        ct_quote_string(cx, urls.items[i]));
    }
    ct_file_put(cx, ct_path_join(cx, dir, "WORKSPACE"), text.data);
}

void ct_fetch_registry_files(ct_context *cx, ct_bazel_client bazel, const char *scratch, ct_harvest *harvest,
                             ct_list urls) {
    const char *dir = ct_path_join(cx, scratch, "registry");
    const char *output_base = ct_path_join(cx, scratch, "registry-output");
    ct_list disguised = disguise_plain_http(cx, urls);
    make_workspace(cx, dir, harvest->project->root, disguised);
    bazel.command = ct_list_copy(cx, bazel.command);
    CT_ADD(cx, &bazel.command, "--batch", CT_CONCAT(cx, "--output_base=", output_base));
    ct_list args = {0};
    if (!ct_list_equal(disguised, urls)) {
        const char *config = ct_path_join(cx, scratch, "downloader.cfg");
        ct_file_put(cx, config, "rewrite " PLAIN_HTTP "(.*) http://$1\n");
        ct_list_add(cx, &args, CT_CONCAT(cx, "--experimental_downloader_config=", config));
    }
    /* A registry need not have each file that Bazel asked for. The proof shows whether one is really missing. */
    CT_ADD(cx, &args, "--noenable_bzlmod", "--nobuild", "--noanalyze", "--keep_going",
           CT_CONCAT(cx, "--repository_cache=", harvest->store->cache));
    for (size_t i = 0; i < urls.count; i++) {
        ct_list_add(cx, &args, ct_format(cx, "@file%zu//file", i));
    }
    ct_bazel_answer answer = ct_bazel_ask(cx, &bazel, (ct_bazel_question){"build", args, .dir = dir});
    if (!answer.succeeded && !ct_path_exists(ct_path_join(cx, output_base, "external/file0/file"))) {
        fputs(ct_quote_terminal(cx, answer.log), stderr);
    }

    ct_map names = {0};
    ct_list cached = ct_bundle_writer_cached_names(cx, harvest->store);
    CT_EACH(name, cached) {
        const char *digest =
            ct_digest_file_text(cx, CT_CONCAT(cx, harvest->store->cache, "/", ct_cache_entry(cx, name), "/file"));
        if (digest) {
            ct_map_set(cx, &names, digest, name);
        }
    }
    for (size_t i = 0; i < urls.count; i++) {
        const char *digest =
            ct_digest_file_text(cx, ct_format(cx, "%s/external/file%zu/file/downloaded", output_base, i));
        const char *name = digest ? ct_map_get(&names, digest) : NULL;
        if (name) {
            ct_harvest_registry_file(cx, harvest, urls.items[i], name);
        }
    }
}
