#include "repos/emit/sources.h"

#include "base/path.h"
#include "starlark/calls.h"
#include "starlark/file_search.h"

struct folder {
    ct_inputs *inputs;
    const char *dir;
    ct_draft draft; /* what it gets beside its own files */
};

static bool has_package(ct_context *cx, const struct folder *folder, const char *package) {
    ct_list names = CT_LIST("BUILD", "BUILD.bazel");
    CT_EACH(name, names) {
        const char *path = ct_label_path(cx, (ct_label){.package = package, .name = name});
        if (ct_map_get(&folder->draft.files, path) ||
            ct_inputs_exists(cx, folder->inputs, ct_path_join(cx, folder->dir, path))) {
            return true;
        }
    }
    return false;
}

static ct_list licence_labels(ct_context *cx, const struct folder *folder) {
    ct_list paths = ct_starlark_files(cx, folder->inputs, folder->dir), labels = {0};
    CT_EACH(path, paths) {
        const char *text =
            ct_has_prefix(ct_path_name(path), "BUILD") ? ct_starlark_file_text(cx, folder->inputs, path) : NULL;
        ct_starlark_calls calls = text ? ct_starlark_read(cx, text, CT_LIST("package")).calls : (ct_starlark_calls){0};
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            ct_list_extend(cx, &labels, ct_call_texts(call, "default_applicable_licenses"));
        }
    }
    return ct_list_unique(cx, labels);
}

/* Code that is exported from a larger tree may still name its licence there. No action reads that. */
static void add_missing_licences(ct_context *cx, struct folder *folder) {
    ct_list labels = licence_labels(cx, folder);
    ct_map packages = {0};
    ct_list names = {0};
    CT_EACH(text, labels) {
        ct_label label;
        if (!ct_label_parse(cx, text, &label) || label.repository || !label.package ||
            has_package(cx, folder, label.package)) {
            continue;
        }
        const char *earlier = ct_map_get(&packages, label.package);
        ct_list_add_optional(cx, &names, earlier ? NULL : label.package);
        ct_map_set(cx, &packages, label.package,
                   ct_format(cx, "%sfilegroup(name = \"%s\", visibility = [\"//visibility:public\"])\n",
                             earlier ? earlier : "", label.name));
    }
    CT_EACH(package, names) {
        ct_draft_add_file(cx, &folder->draft, ct_label_path(cx, (ct_label){.package = package, .name = "BUILD"}),
                          CT_TEXT_FILE, ct_map_get(&packages, package));
    }
}

/* A distribution's copy of a rule set may be older than the project's. One rule that it lacks should fail only
 * what uses that rule. */
static void add_missing_starlark(ct_context *cx, struct folder *folder, const ct_sources_request *request) {
    ct_references missing = {0};
    CT_EACH_ITEM(ct_symbol, symbol, request->references.symbols) {
        const char *path = ct_label_path(cx, symbol->file);
        if (has_package(cx, folder, symbol->file.package) && !ct_map_get(&folder->draft.files, path) &&
            !ct_inputs_exists(cx, folder->inputs, ct_path_join(cx, folder->dir, path))) {
            CT_PUSH(cx, &missing.symbols, *symbol);
        }
    }
    if (missing.symbols.count) {
        const char *why = ct_format(cx,
                                    "the build needs a rule of @%s that is not in %s\n  the project loads a file that "
                                    "this version lacks\n  unpack the version that the project pins",
                                    request->name, folder->dir);
        ct_draft_add_support(cx, &folder->draft, "crosstie_support", request->support);
        ct_absent_add_symbols(cx, &folder->draft, &missing, (ct_absence){.why = why});
    }
}

static void add_unless_there(ct_context *cx, struct folder *folder, const char *name, const char *text) {
    if (!ct_inputs_exists(cx, folder->inputs, ct_path_join(cx, folder->dir, name))) {
        ct_draft_add_file(cx, &folder->draft, name, CT_TEXT_FILE, text);
    }
}

ct_tree ct_sources_repository(ct_context *cx, ct_inputs *inputs, const ct_sources_request *request) {
    ct_mirror mirror = request->mirror;
    struct folder folder = {inputs, mirror.dir, ct_draft_start(request->name)};
    CT_EACH_ITEM(ct_item, item, mirror.changed) {
        ct_draft_add_file(cx, &folder.draft, item->path, item->kind, item->content);
    }
    if (!mirror.place) {
        add_missing_licences(cx, &folder);
        add_missing_starlark(cx, &folder, request);
    }
    if (request->module_text) {
        add_unless_there(cx, &folder, "MODULE.bazel", request->module_text);
    }
    if (!request->is_finished) {
        add_unless_there(cx, &folder, "WORKSPACE", "");
    }
    if (!request->is_finished && !has_package(cx, &folder, "")) {
        ct_draft_add_file(cx, &folder.draft, "BUILD.bazel", CT_TEXT_FILE, "");
    }
    ct_draft_add_build_files(cx, &folder.draft);
    mirror.changed = folder.draft.tree;
    return ct_mirror_tree(cx, inputs, &mirror);
}
