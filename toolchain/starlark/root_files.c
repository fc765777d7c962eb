#include "starlark/root_files.h"

#include "base/path.h"
#include "starlark/calls.h"
#include "starlark/file_search.h"
#include "starlark/label.h"

struct reader {
    ct_inputs *inputs;
    const char *root;

    ct_map seen;
    ct_root_files root_files;
};

static void read_file(ct_context *cx, struct reader *reader, ct_label file) {
    const char *path = ct_path_join(cx, reader->root, ct_label_path(cx, file));
    const char *text = ct_map_add_key(cx, &reader->seen, path) ? ct_starlark_file_text(cx, reader->inputs, path) : NULL;
    if (!text) {
        return;
    }
    ct_list_add(cx, &reader->root_files.paths, path);
    ct_list_add(cx, &reader->root_files.texts, text);
    if (ct_has_suffix(path, "MODULE.bazel")) {
        reader->root_files.module_text = CT_CONCAT(cx, reader->root_files.module_text, text, "\n");
    }
    ct_list functions = CT_LIST("workspace", "module", "load", "include", "use_extension", "use_repo_rule");
    ct_starlark_calls calls = ct_starlark_read(cx, text, functions).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        const char *first = ct_call_positional(call, 0);
        ct_label label;
        if (!first) {
            ct_list_add_optional(cx, &reader->root_files.own_names, ct_call_string(call, "name"));
            ct_list_add_optional(cx, &reader->root_files.own_names, ct_call_string(call, "repo_name"));
        } else if (!ct_label_parse(cx, first, &label)) {
            continue;
        } else if (label.repository && *label.repository &&
                   !ct_list_has(reader->root_files.own_names, label.repository)) {
            ct_list_add(cx, &reader->root_files.loaded, label.repository);
        } else {
            label.package = label.package ? label.package : file.package;
            read_file(cx, reader, label);
        }
    }
}

ct_root_files ct_root_files_read(ct_context *cx, ct_inputs *inputs, const char *workspace_root) {
    struct reader reader = {.inputs = inputs, .root = workspace_root, .root_files.module_text = ""};
    ct_list names = CT_LIST("MODULE.bazel", "WORKSPACE.bzlmod", "WORKSPACE.bazel", "WORKSPACE");
    CT_EACH(name, names) {
        read_file(cx, &reader, (ct_label){.package = "", .name = name});
    }
    reader.root_files.loaded = ct_list_unique(cx, reader.root_files.loaded);
    return reader.root_files;
}

ct_root_files ct_files_loaded_by(ct_context *cx, ct_inputs *inputs, const char *root, ct_label file) {
    struct reader reader = {.inputs = inputs, .root = root, .root_files.module_text = ""};
    read_file(cx, &reader, file);
    return reader.root_files;
}
