#include "bundle/lockfile.h"

#include "bazel/json_input.h"
#include "bundle/manifest.h"
#include "bundle/url.h"

static const char *up_to(ct_context *cx, const char *text, const char *ends) {
    return ct_copy(cx, text, strcspn(text, ends));
}

/* `label` is //dir:name or @@//dir/name for a file of the workspace. */
static void add_file(ct_context *cx, const char *label, ct_rule_inputs *inputs) {
    const char *rest = ct_skip_prefix(label + strspn(label, "@"), "//");
    ct_list parts = ct_list_split(cx, rest ? ct_replace(cx, rest, "\\s", " ") : NULL, ":/");
    if (parts.count && !ct_list_has(parts, "..")) {
        ct_list_add(cx, &inputs->files, ct_list_join(cx, parts, "/"));
    }
}

static void add_input(ct_context *cx, const char *line, ct_rule_inputs *inputs) {
    const char *rest;
    if ((rest = ct_skip_prefix(line, "ENV:"))) {
        ct_list_add(cx, &inputs->variables, up_to(cx, rest, " "));
    } else if ((rest = ct_skip_prefix(line, "FILE:"))) {
        add_file(cx, up_to(cx, rest, " "), inputs);
    }
}

void ct_marker_parse(ct_context *cx, const char *text, ct_rule_inputs *inputs) {
    ct_list lines = ct_list_split(cx, text, "\n");
    CT_EACH(line, lines) {
        add_input(cx, line, inputs);
    }
}

/* An extension's inputs lie at a depth, and under names, that differ between Bazel's versions. */
static void add_extension_inputs(ct_context *cx, json_t *object, ct_rule_inputs *inputs) {
    const char *section, *name;
    json_t *members, *value;
    size_t index;
    json_object_foreach(object, section, members) {
        if (ct_equal(section, "envVariables")) {
            json_object_foreach(members, name, value) { ct_list_add(cx, &inputs->variables, CT_CONCAT(cx, name)); }
        } else if (ct_equal(section, "recordedFileInputs") || ct_equal(section, "accumulatedFileDigests")) {
            json_object_foreach(members, name, value) { add_file(cx, name, inputs); }
        } else if (ct_equal(section, "recordedInputs")) {
            json_array_foreach(members, index, value) { add_input(cx, ct_json_string(cx, value), inputs); }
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

ct_list ct_profile_registry_urls(ct_context *cx, const char *text) {
    ct_list urls = {0};
    json_t *events = json_object_get(ct_json_parse(cx, text), "traceEvents"), *event;
    size_t index;
    json_array_foreach(events, index, event) {
        const char *url = ct_skip_prefix(ct_json_string(cx, json_object_get(event, "name")), "download file: ");
        if (url && ct_url_is_remote(url) && ct_url_registry_path(cx, url)) {
            ct_list_add(cx, &urls, url);
        }
    }
    return ct_list_unique(cx, urls);
}
