#include "bundle/records.h"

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

ct_lockfile ct_lockfile_parse(ct_context *cx, const char *text) {
    ct_lockfile lockfile = {0};
    ct_list lines = ct_list_split(cx, text, "\r\n");
    const char *section = "";
    CT_EACH(line, lines) {
        const char *quoted = ct_skip_prefix(line + strspn(line, " \t"), "\"");
        const char *key = quoted ? up_to(cx, quoted, "\"") : NULL;
        const char *rest = key ? quoted + strlen(key) : "";
        const char *value = up_to(cx, rest + strspn(rest, "\": "), "\",");
        if (!key || ct_equal(value, "{") || ct_equal(value, "[")) {
            section = key ? key : "";
        } else if (ct_equal(key, "lockFileVersion")) {
            lockfile.version = value;
        } else if (ct_equal(section, "registryFileHashes")) {
            if (ct_is_bundle_file_name(CT_CONCAT(cx, "sha256-", value)) && ct_url_registry_path(cx, key)) {
                ct_list_add(cx, &lockfile.registry_urls, key);
                ct_list_add(cx, &lockfile.hashes, value);
            }
        } else if (ct_equal(section, "envVariables")) {
            ct_list_add(cx, &lockfile.inputs.variables, key);
        } else if (ct_equal(section, "recordedFileInputs") || ct_equal(section, "accumulatedFileDigests")) {
            add_file(cx, key, &lockfile.inputs);
        } else if (ct_equal(section, "recordedInputs")) {
            add_input(cx, key, &lockfile.inputs);
        }
    }
    return lockfile;
}

/* What follows each `start`, up to one of `ends`. */
static ct_list texts_after(ct_context *cx, const char *text, const char *start, const char *ends) {
    ct_list found = {0};
    while ((text = strstr(text, start))) {
        text += strlen(start);
        const char *item = up_to(cx, text, ends);
        ct_list_add(cx, &found, item);
        text += strlen(item);
    }
    return ct_list_unique(cx, found);
}

ct_list ct_profile_registry_urls(ct_context *cx, const char *text) {
    ct_list all = texts_after(cx, text, "\"download file: ", "\"\n"), urls = {0};
    CT_EACH(url, all) {
        if (ct_url_is_remote(url) && ct_url_registry_path(cx, url)) {
            ct_list_add(cx, &urls, url);
        }
    }
    return urls;
}

ct_list ct_failed_repositories(ct_context *cx, const char *output) {
    ct_list quoted = texts_after(cx, output, "during the fetch of repository '", "'\n"), names = {0};
    CT_EACH(name, quoted) {
        ct_list_add(cx, &names, name + strspn(name, "@"));
    }
    return names;
}
