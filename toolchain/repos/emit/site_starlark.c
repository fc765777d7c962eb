#include "repos/emit/site_starlark.h"

#include "base/path.h"
#include "starlark/file_search.h"

struct maker {
    ct_context *cx;
    const ct_library *library;
    const ct_site_request *request;
    ct_draft *draft;
};

static void link_starlark(struct maker *maker, const char *root, const char *inside) {
    ct_context *cx = maker->cx;
    ct_list names = ct_inputs_list(cx, maker->library->search->inputs, CT_CONCAT(cx, root, "/", inside));
    CT_EACH(name, names) {
        const char *path = CT_CONCAT(cx, inside, name), *source = ct_path_join(cx, root, path);
        if (ct_has_suffix(name, ".bzl")) {
            ct_draft_add_file(cx, maker->draft, path, CT_SYMLINK, source);
        } else if (!ct_inputs_is_link(cx, maker->library->search->inputs, source) &&
                   ct_inputs_is_dir(cx, maker->library->search->inputs, source)) {
            link_starlark(maker, root, CT_CONCAT(cx, path, "/"));
        }
    }
}

/* A flag in an rc file would not reach the configuration of the build's tools, and its label differs between versions.
 */
static const char *with_defaults(ct_context *cx, const char *text, ct_list flags, const char *value) {
    static const char keyword[] = "build_setting_default = ";
    CT_EACH(flag, flags) {
        const char *name = strstr(text, CT_CONCAT(cx, "name = \"", flag, "\",")),
                   *old = name ? strstr(name, keyword) : NULL;
        if (old && old < strstr(name, "\n)")) {
            old += strlen(keyword);
            text = CT_CONCAT(cx, ct_copy(cx, text, (size_t)(old - text)), value, old + strcspn(old, ",\n"));
        }
    }
    return text;
}

static bool is_in_real_package(const struct maker *maker, const char *path) {
    CT_EACH(folder, maker->library->recipe->rules) {
        if (maker->request->has_own_rules && ct_path_within(ct_path_parent(maker->cx, path), folder)) {
            return true;
        }
    }
    return false;
}

/* This only decides whether the real rules are worth fetching. */
static bool defines_all_symbols(const struct maker *maker) {
    ct_context *cx = maker->cx;
    ct_map texts = {0};
    CT_EACH_ITEM(ct_item, item, maker->draft->tree) {
        if (ct_has_suffix(item->path, ".bzl")) {
            ct_map_set(cx, &texts, item->path,
                       item->kind == CT_SYMLINK
                           ? ct_starlark_file_text(cx, maker->library->search->inputs, item->content)
                           : item->content);
        }
    }
    CT_EACH_ITEM(ct_symbol, symbol, maker->request->references.symbols) {
        const char *text = ct_map_get(&texts, ct_label_path(cx, symbol->file));
        if (!text || !(strstr(text, CT_CONCAT(cx, "\ndef ", symbol->name, "(")) ||
                       strstr(text, CT_CONCAT(cx, "\n", symbol->name, " =")))) {
            return false;
        }
    }
    return true;
}

/* The first file of a name stands: the project's or the real one, the site's, the recipe's, and last one that only
 * loads. */
bool ct_site_starlark_add(ct_context *cx, ct_draft *draft, const ct_library *library, const ct_site_request *request) {
    struct maker *maker = &(struct maker){cx, library, request, draft};
    const ct_recipe *recipe = maker->library->recipe;
    size_t own_start = maker->draft->tree.count;
    CT_EACH_ITEM(ct_item, item, maker->request->starlark) {
        bool is_build_file = item->kind == CT_TEXT_FILE && ct_has_prefix(ct_path_name(item->path), "BUILD");
        const char *text = is_build_file ? with_defaults(cx, with_defaults(cx, item->content, recipe->flags_on, "True"),
                                                         recipe->flags_off, "False")
                                         : item->content;
        ct_draft_add_file(cx, maker->draft, item->path, item->kind, text);
    }

    size_t own_count = maker->draft->tree.count;
    const char *prefix = maker->library->units[CT_TARGET].installation.prefix;
    if (prefix) {
        link_starlark(maker, CT_CONCAT(cx, prefix, "/share/bazel/", recipe->name), "");
    }
    ct_list paths = ct_list_copy(cx, recipe->more_paths);
    ct_list_add_optional(cx, &paths, recipe->path);
    CT_EACH(path, paths) {
        link_starlark(maker, ct_path_with_suffix(cx, path, ""), "");
    }
    /* Such a file is named by a label, which needs a package. */
    for (size_t i = 0; i < maker->draft->tree.count; i++) {
        const char *path = maker->draft->tree.items[i].path;
        bool is_own = i >= own_start && i < own_count;
        if (strchr(path, '/') && (is_own ? !is_in_real_package(maker, path) : ct_has_suffix(path, ".bzl"))) {
            ct_draft_add_package(cx, maker->draft, ct_path_parent(cx, path));
        }
    }
    const char *why = ct_format(
        cx,
        "the site's %s has no Starlark for this rule of @%s\n  a library is installed without it\n"
        "  fetch a bundle, put its .bzl file beside a library recipe, or put the repository under repositories.sources",
        recipe->name, maker->request->name);
    bool is_whole = defines_all_symbols(maker);
    ct_absent_add_symbols(cx, maker->draft, &maker->request->references, (ct_absence){.why = why});
    return is_whole;
}
