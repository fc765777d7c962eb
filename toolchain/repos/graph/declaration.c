#include "repos/graph/declaration.h"

#include "bazel/json_input.h"
#include "libraries/library_version.h"

ct_starlark_call ct_declaration_of_report(ct_context *cx, json_t *attributes) {
    ct_starlark_call call = {.function = ""};
    const char *keyword, *key;
    json_t *value, *item;
    size_t index;
    json_object_foreach(attributes, keyword, value) {
        ct_argument argument = {CT_CONCAT(cx, keyword), .kind = json_is_object(value) ? CT_DICTIONARY : CT_STRING_LIST};
        if (json_is_string(value)) {
            argument.kind = CT_STRING;
            ct_list_add(cx, &argument.texts, ct_json_string(cx, value));
        }
        json_array_foreach(value, index, item) { ct_list_add(cx, &argument.texts, ct_json_string(cx, item)); }
        json_object_foreach(value, key, item) {
            CT_ADD(cx, &argument.texts, CT_CONCAT(cx, key), ct_json_string(cx, item));
        }
        CT_PUSH(cx, &call, argument);
    }
    return call;
}

static bool is_url(const char *text) {
    return ct_list_matches(CT_LIST("https://*", "http://*", "ftp://*", "file://*", "git://*", "ssh://*", "git@*"),
                           text);
}

bool ct_declaration_has_url(const ct_starlark_call *call) {
    CT_EACH_ITEM(ct_argument, argument, *call) {
        CT_EACH(text, argument->texts) {
            if (is_url(text)) {
                return true;
            }
        }
    }
    return ct_call_find(call, "urls") || ct_call_find(call, "url") || ct_call_find(call, "remote");
}

/* Whatever the rule calls its attributes, but for those with a registry's files. */
static ct_list urls_of(ct_context *cx, const ct_starlark_call *call) {
    ct_list urls = {0};
    CT_EACH_ITEM(ct_argument, argument, *call) {
        CT_EACH(text, argument->texts) {
            bool is_of_registry = argument->keyword && ct_has_prefix(argument->keyword, "remote_");
            ct_list_add_optional(cx, &urls, is_url(text) && !is_of_registry ? text : NULL);
        }
    }
    return urls;
}

static void read_version(ct_context *cx, ct_repo *repo, const char *text) {
    if (!repo->version && text) {
        repo->version = ct_version_in(cx, text);
    }
}

void ct_declaration_read_download(ct_context *cx, ct_repo *repo, ct_list urls, const char *strip_prefix) {
    if (repo->url || !urls.count) {
        return;
    }
    repo->url = urls.items[urls.count - 1]; /* mirrors usually come first */
    repo->strip_prefix = strip_prefix;
    read_version(cx, repo, strip_prefix);
    read_version(cx, repo, strrchr(urls.items[0], '/'));
}

void ct_declaration_read(ct_context *cx, ct_repo *repo, const ct_starlark_call *call) {
    ct_list urls = urls_of(cx, call), keywords = CT_LIST("patches", "patch_file", "patch_files");
    if (repo->kind != CT_MODULE) {
        repo->version = NULL;
    }
    repo->url = NULL;
    read_version(cx, repo, ct_call_string(call, "version"));
    read_version(cx, repo, ct_call_string(call, "tag"));
    if (ct_call_find(call, "remote")) {
        repo->url = ct_call_string(call, "remote"); /* its name is no version */
    }
    ct_declaration_read_download(cx, repo, urls, ct_call_string(call, "strip_prefix"));
    repo->patches = (ct_list){0};
    CT_EACH(keyword, keywords) {
        ct_list_extend(cx, &repo->patches, ct_list_without(cx, ct_call_texts(call, keyword), ""));
    }
    if (ct_call_texts(call, "patch_cmds").count) {
        ct_list_add(cx, &repo->patches, CT_CONCAT(cx, "the patch_cmds of @", repo->name));
    }
}

ct_list ct_declaration_starlark(ct_context *cx, const ct_starlark_call *call) {
    ct_list links = {0}, keywords = CT_LIST("system_link_files", "link_files", "files");
    CT_EACH(keyword, keywords) {
        ct_list pairs = ct_call_texts(call, keyword);
        bool path_is_first = ct_equal(keyword, "files");
        for (size_t i = 0; i + 1 < pairs.count; i += 2) {
            const char *path = pairs.items[i + !path_is_first], *label = pairs.items[i + path_is_first];
            ct_list_add_optional(cx, &links, ct_has_suffix(path, ".bzl") ? CT_CONCAT(cx, path, "=", label) : NULL);
        }
    }
    return links;
}
