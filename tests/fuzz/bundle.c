/* A bundle's manifest, and all that a fetch reads of Bazel's and of the project's. */
#include "bazel/url.h"
#include "bazel/workspace_log.h"
#include "bundle/lockfile.h"
#include "bundle/manifest.h"
#include "bundle/source_list.h"
#include "fetch/credentials.h"
#include "fuzz.h"
#include "generate/trust_store.h"
#include "starlark/lexer.h"

static void fuzz_manifest(ct_context *cx, ct_buffer input) {
    ct_bundle_manifest manifest = ct_bundle_manifest_parse(cx, "manifest.yaml", input);
    ct_map checksums = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest.files) {
        ct_map_set(cx, &checksums, file->name, "1");
        require(!strchr(file->name, '/'));
        CT_EACH(url, file->registry_urls) {
            require(!strstr(ct_url_registry_path(cx, url), "/../"));
        }
    }
    CT_EACH_ITEM(ct_bundle_snapshot, snapshot, manifest.snapshots) {
        require(!strchr(snapshot->name, '/') && *snapshot->name != '.');
    }
    require(!strstr(ct_source_list(cx, "conda", &manifest, &checksums), "${{"));
    ct_source_list(cx, "easybuild", &manifest, &checksums);
    ct_bundle_manifest_text(cx, &manifest);
}

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_lockfile lockfile = ct_lockfile_parse(cx, input.data);
    require(lockfile.registry_urls.count == lockfile.hashes.count);
    ct_marker_parse(cx, input.data, &lockfile.inputs);
    ct_trust_store_of(cx, input.data);
    ct_netrc_passwords(cx, input.data);
    ct_url_clean(cx, input.data, NULL);
    ct_tokens tokens = ct_tokens_of(cx, input.data);
    CT_EACH_ITEM(ct_token, token, tokens) {
        require(token->end <= tokens.count);
    }
    if (ct_has_prefix(input.data, "format")) {
        fuzz_manifest(cx, input);
    } else {
        ct_workspace_log_parse(cx, input, &(ct_rule_events){0});
    }
}
