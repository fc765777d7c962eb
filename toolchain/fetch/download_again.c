#include "fetch/download_again.h"

#include "base/file.h"
#include "base/path.h"
#include "package/mirror.h"
#include "package/overrides.h"
#include "starlark/calls.h"
#include "starlark/file_search.h"

/* Bazel reads a registry over plain HTTP, but takes no other file that way without a hash. It looks at a URL before
 * it rewrites it, so such a URL goes in under this name. */
#define PLAIN_HTTP "plain-http.invalid/"
#define ANSWER "crosstie has the hashes "

static ct_list disguise_plain_http(ct_context *cx, ct_list urls) {
    ct_list disguised = {0};
    CT_EACH(url, urls) {
        const char *rest = ct_skip_prefix(url, "http://");
        ct_list_add(cx, &disguised, rest ? CT_CONCAT(cx, "https://" PLAIN_HTTP, rest) : url);
    }
    return disguised;
}

/* @bazel_tools is the one module that every project has, and that is no project's own. */
static const char *write_mirror(ct_context *cx, const ct_own_server *server, const char *bzl, ct_list urls) {
    ct_inputs unwatched = {0};
    ct_mirror mirror = {ct_path_real(cx, ct_path_join(cx, server->output_base, "install/embedded_tools")),
                        .changed.name = "bazel_tools"};
    const char *module =
        mirror.dir ? ct_starlark_file_text(cx, &unwatched, ct_path_join(cx, mirror.dir, "MODULE.bazel")) : NULL;
    if (!module) {
        ct_file_fail(cx, "find Bazel's own module under", server->output_base);
    }
    ct_tree_add(
        cx, &mirror.changed, "MODULE.bazel", CT_TEXT_FILE,
        CT_CONCAT(cx, module,
                  "\nuse_repo(use_extension(\"//crosstie:again.bzl\", \"download_again\"), \"crosstie_again\")\n"));
    ct_tree_add(cx, &mirror.changed, "crosstie/again.bzl", CT_TEXT_FILE,
                ct_replace(cx, bzl, "\"CROSSTIE_DATA\"", ct_starlark_list(cx, urls)));
    ct_tree_add(cx, &mirror.changed, "crosstie/BUILD", CT_TEXT_FILE,
                "load(\"@crosstie_again//:none.bzl\", \"none\")\n");
    ct_overrides written = {0};
    const char *dir = ct_overrides_add_tree(cx, &written, server->scratch, ct_mirror_tree(cx, &unwatched, &mirror));
    ct_overrides_write(cx, &written, server->scratch);
    return dir;
}

ct_list ct_download_again(ct_context *cx, const ct_bazel_client *bazel, const ct_own_server *server, const char *bzl,
                          ct_list urls) {
    ct_list disguised = disguise_plain_http(cx, urls), args = {0}, names = {0};
    if (!ct_list_equal(disguised, urls)) {
        const char *config = ct_path_join(cx, server->scratch, "downloader.cfg");
        ct_file_put(cx, config, "rewrite " PLAIN_HTTP "(.*) http://$1\n");
        ct_list_add(cx, &args, CT_CONCAT(cx, "--experimental_downloader_config=", config));
    }
    CT_ADD(cx, &args, CT_CONCAT(cx, "--override_repository=bazel_tools=", write_mirror(cx, server, bzl, disguised)),
           "--lockfile_mode=off", "@bazel_tools//crosstie:all");
    ct_bazel_answer answer =
        ct_bazel_ask(cx, bazel, (ct_bazel_question){"query", args, .doing = "finding the hashes of what has none"});
    const char *line = strstr(answer.log, "Error in fail: " ANSWER);
    line = line ? line + strlen("Error in fail: " ANSWER) : "";
    ct_list hashes = ct_list_split(cx, ct_copy(cx, line, strcspn(line, "\r\n")), " ");
    if (hashes.count != urls.count) {
        ct_fail(cx, CT_FAILED, "cannot download %s again, to learn its hash\n  %s\n  run the same command again",
                urls.items[0], answer.errors.summary);
    }
    CT_EACH(hash, hashes) {
        ct_list_add(cx, &names, ct_equal(hash, "none") ? "" : CT_CONCAT(cx, "sha256-", hash));
    }
    return names;
}
