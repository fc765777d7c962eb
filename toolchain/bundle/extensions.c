#include "bundle/extensions.h"

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "package/hooked.h"

static const char *hashes_by_url(ct_context *cx, const ct_bundle_manifest *manifest) {
    ct_list entries = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        const char *sha256 = ct_skip_prefix(file->name, "sha256-");
        CT_EACH(url, file->unpinned_urls) {
            ct_list_add_optional(cx, &entries,
                                 sha256 ? ct_format(cx, "%s: \"%s\"", ct_quote_string(cx, url), sha256) : NULL);
        }
    }
    return CT_CONCAT(cx, "{", ct_list_join(cx, entries, ", "), "}");
}

void ct_bundle_serve_extensions(ct_context *cx, const ct_bundle_use *use, const char *package_dir,
                                ct_overrides *served) {
    ct_list snapshots = ct_bazel_flag_values(cx, served->flags, "--override_repository");
    CT_EACH_ITEM(ct_bundle_extension, extension, use->manifest->extensions) {
        const char *root = use->project.root,
                   *dir = extension->repository ? ct_env_get(snapshots, extension->repository) : root;
        dir = extension->folder ? ct_path_anchor(cx, root, extension->folder) : dir;
        if (!dir || !ct_inputs_is_dir(cx, use->project.inputs, dir)) {
            continue; /* its download then fails */
        }
        ct_hook hook = {"module_extension", use->hook, hashes_by_url(cx, use->manifest)};
        const char *mirror = ct_overrides_add_tree(
            cx, served, package_dir, ct_hooked_mirror(cx, use->project.inputs, dir, extension->files, &hook));
        ct_list_add(cx, &served->flags,
                    extension->repository ? CT_CONCAT(cx, "--override_repository=", extension->repository, "=", mirror)
                                          : CT_CONCAT(cx, "--package_path=", mirror, ":", use->package_path));
    }
}
