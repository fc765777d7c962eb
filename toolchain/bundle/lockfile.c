#include "bundle/lockfile.h"

#include "bazel/json_input.h"
#include "bazel/url.h"
#include "bundle/manifest.h"

/* An extension's inputs lie at a depth, and under names, that differ between Bazel's versions. */
static void add_extension_inputs(ct_context *cx, json_t *object, ct_rule_inputs *inputs) {
    const char *section, *name;
    json_t *members, *value;
    size_t index;
    json_object_foreach(object, section, members) {
        if (ct_equal(section, "envVariables")) {
            json_object_foreach(members, name, value) { ct_list_add(cx, &inputs->variables, CT_CONCAT(cx, name)); }
        } else if (ct_list_has(CT_LIST("recordedFileInputs", "accumulatedFileDigests", "recordedDirentsInputs"),
                               section)) {
            const char *kind = strstr(section, "Dirents") ? "DIRENTS:" : "FILE:";
            json_object_foreach(members, name, value) {
                ct_marker_parse(cx, CT_CONCAT(cx, kind, ct_replace(cx, name, " ", "\\s")), inputs);
            }
        } else if (ct_equal(section, "recordedInputs")) {
            json_array_foreach(members, index, value) { ct_marker_parse(cx, ct_json_string(cx, value), inputs); }
        } else {
            add_extension_inputs(cx, members, inputs);
        }
    }
}

ct_lockfile ct_lockfile_parse(ct_context *cx, const char *text) {
    ct_lockfile lockfile = {0};
    json_t *root = ct_json_parse(cx, text), *version = json_object_get(root, "lockFileVersion"), *hash;
    if (json_is_integer(version)) {
        lockfile.version = ct_format(cx, "%" JSON_INTEGER_FORMAT, json_integer_value(version));
    }
    const char *url;
    json_object_foreach(json_object_get(root, "registryFileHashes"), url, hash) {
        const char *digits = ct_json_string(cx, hash);
        if (ct_is_bundle_file_name(CT_CONCAT(cx, "sha256-", digits)) && ct_url_registry_path(cx, url)) {
            ct_list_add(cx, &lockfile.registry_urls, CT_CONCAT(cx, url));
            ct_list_add(cx, &lockfile.hashes, digits);
        }
    }
    add_extension_inputs(cx, root, &lockfile.inputs);
    return lockfile;
}
