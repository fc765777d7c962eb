#include "libraries/rule_sets.h"

#include "base/path.h"
#include "starlark/file_search.h"
#include "starlark/lexer.h"
#include "starlark/module_file.h"

enum { DEEPEST_FOLDER = 2 };

ct_list ct_rule_set_prefixes(ct_context *cx, const ct_search_paths *paths) {
    ct_list prefixes = ct_list_copy(cx, paths->toolset->prefixes);
    CT_EACH(dir, paths->program_dirs) {
        ct_list_add(cx, &prefixes, ct_path_parent(cx, dir));
    }
    return ct_list_unique(cx, prefixes);
}

static ct_module_mention module_in(ct_context *cx, ct_inputs *inputs, const char *dir) {
    return ct_module_file_read(cx, ct_starlark_file_text(cx, inputs, ct_path_join(cx, dir, "MODULE.bazel"))).self;
}

static void add_module(ct_context *cx, ct_recipe_book *book, const char *name, const char *dir, const char *folder) {
    for (size_t i = 0; i < book->count; i++) {
        ct_recipe *recipe = &book->items[i];
        if (ct_equal(recipe->name, name) || ct_list_has(recipe->repositories, name)) {
            if (recipe->folders.count && !ct_list_has(recipe->folders, folder)) {
                ct_list_add(cx, &recipe->folders, folder);
            }
            return;
        }
    }
    CT_PUSH(cx, book,
            (ct_recipe){name, dir, .repositories = ct_list_copy(cx, CT_LIST(name)),
                        .folders = ct_list_copy(cx, CT_LIST(folder))});
}

static void add_modules(ct_context *cx, ct_inputs *inputs, ct_recipe_book *book, const char *prefix, const char *folder,
                        int depth) {
    const char *dir = ct_path_join(cx, prefix, folder);
    ct_list names = ct_inputs_list(cx, inputs, dir);
    const char *module = ct_list_has(names, "MODULE.bazel") ? module_in(cx, inputs, dir).name : NULL;
    if (module) {
        add_module(cx, book, module, dir, folder);
        return;
    }
    CT_EACH(name, names) {
        /* conda keeps Bazel's own install base there. */
        if (depth < DEEPEST_FOLDER && !ct_equal(name, "install") &&
            ct_inputs_is_dir(cx, inputs, ct_path_join(cx, dir, name))) {
            add_modules(cx, inputs, book, prefix, ct_path_join(cx, folder, name), depth + 1);
        }
    }
}

void ct_rule_sets_add(ct_context *cx, const ct_search_paths *paths, ct_recipe_book *book) {
    ct_list prefixes = ct_rule_set_prefixes(cx, paths);
    CT_EACH(prefix, prefixes) {
        add_modules(cx, paths->inputs, book, prefix, "share/bazel", 0);
    }
}

const char *ct_rule_set_version(ct_context *cx, ct_inputs *inputs, const char *dir) {
    const char *version = module_in(cx, inputs, dir).version;
    const char *text = version ? NULL : ct_starlark_file_text(cx, inputs, ct_path_join(cx, dir, "version.bzl"));
    ct_tokens tokens = ct_tokens_of(cx, text ? text : "");
    for (size_t i = 0; i + 2 < tokens.count; i++) {
        if (ct_equal(tokens.items[i].text, "version") && ct_equal(tokens.items[i + 1].text, "=")) {
            version = tokens.items[i + 2].text;
        }
    }
    return version && *version >= '0' && *version <= '9' && version[strspn(version, "0.")] ? version : NULL;
}
