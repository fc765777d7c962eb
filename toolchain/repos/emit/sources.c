#include "repos/emit/sources.h"

#include "base/path.h"
#include "repos/emit/draft.h"
#include "starlark/calls.h"
#include "starlark/file_search.h"

struct mirror {
    ct_inputs *inputs;
    const char *dir;
    ct_draft draft;
    ct_map removed;
    bool is_deep;
};

static void mirror_dir(ct_context *cx, struct mirror *mirror, const char *inside) {
    ct_list names = ct_inputs_list(cx, mirror->inputs, CT_CONCAT(cx, mirror->dir, "/", inside));
    ct_inputs unwatched = {0}; /* the listing shows any change of an entry's type */
    CT_EACH(name, names) {
        const char *path = CT_CONCAT(cx, inside, name), *source = ct_path_join(cx, mirror->dir, path);
        bool is_link = ct_inputs_is_link(cx, &unwatched, source);
        if (ct_equal(name, ".git") || ct_map_get(&mirror->removed, path) ||
            (is_link && ct_has_prefix(path, "bazel-"))) {
            continue;
        }
        bool enters = ct_map_get(&mirror->draft.dirs, path) || (mirror->is_deep && !is_link);
        if (enters && ct_inputs_is_dir(cx, &unwatched, source)) {
            mirror_dir(cx, mirror, CT_CONCAT(cx, path, "/"));
        } else {
            ct_draft_add_file(cx, &mirror->draft, path, CT_SYMLINK, source);
        }
    }
}

static bool has_package(ct_context *cx, const struct mirror *mirror, const char *package) {
    ct_list names = CT_LIST("BUILD", "BUILD.bazel");
    CT_EACH(name, names) {
        const char *path = ct_label_path(cx, (ct_label){.package = package, .name = name});
        if (ct_map_get(&mirror->draft.files, path) ||
            ct_inputs_exists(cx, mirror->inputs, ct_path_join(cx, mirror->dir, path))) {
            return true;
        }
    }
    return false;
}

static ct_list licence_labels(ct_context *cx, const struct mirror *mirror) {
    ct_list paths = ct_starlark_files(cx, mirror->inputs, mirror->dir), labels = {0};
    CT_EACH(path, paths) {
        const char *text =
            ct_has_prefix(ct_path_name(path), "BUILD") ? ct_starlark_file_text(cx, mirror->inputs, path) : NULL;
        ct_starlark_calls calls = text ? ct_starlark_read(cx, text, CT_LIST("package")).calls : (ct_starlark_calls){0};
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            ct_list_extend(cx, &labels, ct_call_texts(call, "default_applicable_licenses"));
        }
    }
    return ct_list_unique(cx, labels);
}

/* Code that is exported from a larger tree may still name its licence there. No action reads that. */
static void add_missing_licences(ct_context *cx, struct mirror *mirror) {
    ct_list labels = licence_labels(cx, mirror);
    ct_map packages = {0};
    ct_list names = {0};
    CT_EACH(text, labels) {
        ct_label label;
        if (!ct_label_parse(cx, text, &label) || label.repository || !label.package ||
            has_package(cx, mirror, label.package)) {
            continue;
        }
        const char *earlier = ct_map_get(&packages, label.package);
        ct_list_add_optional(cx, &names, earlier ? NULL : label.package);
        ct_map_set(cx, &packages, label.package,
                   ct_format(cx, "%sfilegroup(name = \"%s\", visibility = [\"//visibility:public\"])\n",
                             earlier ? earlier : "", label.name));
    }
    CT_EACH(package, names) {
        ct_draft_add_file(cx, &mirror->draft, ct_label_path(cx, (ct_label){.package = package, .name = "BUILD"}),
                          CT_TEXT_FILE, ct_map_get(&packages, package));
    }
}

/* A distribution's copy of a rule set may be older than the project's. One rule that it lacks should fail only
 * what uses that rule. */
static void add_missing_starlark(ct_context *cx, struct mirror *mirror, const ct_sources_request *request) {
    ct_references missing = {0};
    CT_EACH_ITEM(ct_symbol, symbol, request->references.symbols) {
        const char *path = ct_label_path(cx, symbol->file);
        if (has_package(cx, mirror, symbol->file.package) && !ct_map_get(&mirror->draft.files, path) &&
            !ct_inputs_exists(cx, mirror->inputs, ct_path_join(cx, mirror->dir, path))) {
            CT_PUSH(cx, &missing.symbols, *symbol);
        }
    }
    if (missing.symbols.count) {
        const char *why = ct_format(cx,
                                    "the build needs a rule of @%s that is not in %s\n  the project loads a file that "
                                    "this version lacks\n  unpack the version that the project pins",
                                    request->name, request->dir);
        ct_draft_add_support(cx, &mirror->draft, "crosstie_support", request->support);
        ct_absent_add_symbols(cx, &mirror->draft, &missing, (ct_absence){.why = why});
    }
}

ct_tree ct_sources_repository(ct_context *cx, ct_inputs *inputs, const ct_sources_request *request) {
    const char *dir = request->dir;
    const ct_patched *patched = &request->patched;
    struct mirror mirror = {inputs, dir, .draft = ct_draft_start(request->name)};
    /* Through a symlink to a whole folder, #include "../a.h" would reach the file as it was. */
    mirror.is_deep = patched->files.count || patched->removed.count;
    CT_EACH_ITEM(ct_item, item, request->added) {
        ct_draft_add_file(cx, &mirror.draft, item->path, item->kind, item->content);
        bool is_for_bazel = ct_has_prefix(ct_path_name(item->path), "BUILD") || ct_has_suffix(item->path, ".bzl");
        mirror.is_deep |= !is_for_bazel && ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, item->path));
    }
    CT_EACH_ITEM(ct_item, item, patched->files) {
        ct_draft_add_file(cx, &mirror.draft, item->path, item->kind, item->content);
    }
    CT_EACH(path, patched->removed) {
        ct_map_add_key(cx, &mirror.removed, path);
    }
    add_missing_licences(cx, &mirror);
    add_missing_starlark(cx, &mirror, request);
    mirror_dir(cx, &mirror, "");
    return ct_draft_finish(cx, &mirror.draft);
}
