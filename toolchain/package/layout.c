#include "package/layout.h"

#include "base/path.h"
#include "base/quote.h"
#include "inputs/id.h"
#include "inputs/invocation.h"
#include "model/names.h"
#include "model/toolchain_file.h"

#define KEY_FILE "key"

ct_list ct_wrapper_names(ct_context *cx) {
    ct_list names = {0};
    CT_ADD(cx, &names, "cc", "c++", CT_CC1_FILTER, CT_VALIDATE_STATIC_LIBRARY);
    for (size_t i = 0; i < CT_TOOL_COUNT; i++) {
        ct_list_add(cx, &names, ct_tools[i].name);
    }
    return names;
}

static const char *fixed_text(ct_context *cx, ct_inputs *inputs, const char *home, const char *name) {
    return ct_installed_text(cx, inputs, home, ct_path_join(cx, CT_STARLARK_PATH, name));
}

static ct_tree component(ct_context *cx, const char *id, const char *section, const char *program, ct_list names) {
    ct_tree tree = {.name = id};
    ct_tree_add(cx, &tree, CT_COMPONENT_FILE, CT_TEXT_FILE, section);
    CT_EACH(name, names) {
        ct_tree_add(cx, &tree, ct_path_join(cx, "bin", name), CT_PROGRAM, program);
    }
    return tree;
}

static void add_compilers(ct_context *cx, ct_package *package, const ct_compilers *compilers, const char *wrapper) {
    bool is_exec = compilers->role == CT_EXEC;
    ct_tree tree = component(cx, compilers->id, ct_component_text(cx, compilers), wrapper, ct_wrapper_names(cx));
    ct_tree_add(cx, &tree, "module.modulemap", CT_TEXT_FILE, "module \"crosstool\" [system] {}\n");
    CT_PUSH(cx, &package->components, tree);

    const char *bin = is_exec ? "bin/exec/" : "bin/", *package_dir = is_exec ? "../../../" : "../../";
    ct_list names = CT_LIST("cc", "c++");
    CT_EACH(name, names) {
        ct_tree_add(cx, &package->generation, CT_CONCAT(cx, bin, name), CT_SYMLINK,
                    CT_CONCAT(cx, package_dir, compilers->id, "/bin/", name));
    }
}

static void add_pythons(ct_context *cx, ct_package *package, const ct_python *main_one, ct_trees components) {
    CT_EACH_ITEM(ct_tree, tree, components) {
        CT_PUSH(cx, &package->components, *tree);
    }
    ct_tree_add(cx, &package->generation, "bin/python3", CT_SYMLINK,
                CT_CONCAT(cx, "../../", main_one->id, "/bin/python3"));
}

const char *ct_key_file(ct_context *cx, const char *key) { return CT_CONCAT(cx, CT_KEY_DIR_PREFIX, key, "/" KEY_FILE); }

/* A new key is a new file. Rewriting one could put a running build's results in the cache under the wrong key. */
static void add_keys(ct_context *cx, ct_package *package, const ct_groups_file *watched) {
    ct_map added = {0};
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        const char *key = watched->keys[group];
        if (key && ct_map_add_key(cx, &added, key)) {
            ct_tree tree = {.name = CT_CONCAT(cx, CT_KEY_DIR_PREFIX, key)};
            ct_tree_add(cx, &tree, KEY_FILE, CT_TEXT_FILE, CT_CONCAT(cx, key, "\n"));
            CT_PUSH(cx, &package->components, tree);
        }
    }
    ct_tree_add(cx, &package->generation, CT_GROUPS_FILE, CT_TEXT_FILE, ct_groups_file_text(cx, watched));
}

static bool is_starlark(const char *name) { return ct_has_suffix(name, ".bzl") || ct_equal(name, "BUILD.in"); }

/* Without the rules_*.bzl files, which are alternatives. */
static void add_fixed_starlark(ct_context *cx, ct_inputs *inputs, const char *home, ct_tree *tree) {
    ct_list names = ct_inputs_list(cx, inputs, ct_installed_file(cx, inputs, home, CT_STARLARK_PATH));
    CT_EACH(name, names) {
        if (is_starlark(name) && !ct_has_prefix(name, "rules_")) {
            ct_tree_add(cx, tree, name, CT_TEXT_FILE, fixed_text(cx, inputs, home, name));
        }
    }
}

/* Labels are relative to the package, so the files of one generation must name their own directory. */
static void name_generation(ct_context *cx, ct_tree *tree) {
    ct_list all = {0};
    CT_EACH_ITEM(ct_item, item, *tree) {
        CT_ADD(cx, &all, item->path, item->content);
    }
    tree->name = CT_CONCAT(cx, "gen-", ct_id_of(cx, ct_quote_command(cx, all)));
    for (ct_item *item = tree->items; item < tree->items + tree->count; item++) {
        if (is_starlark(item->path)) {
            item->content = ct_replace(cx, item->content, "\":GENERATION/", CT_CONCAT(cx, "\":", tree->name, "/"));
        }
    }
}

ct_package ct_package_lay_out(ct_context *cx, ct_inputs *inputs, const char *home, const ct_toolchain *toolchain,
                              const ct_groups_file *watched, ct_bazel_version bazel, ct_package_texts texts) {
    ct_package package = {0};
    const char *wrapper = ct_installed_file(cx, inputs, home, CT_WRAPPER_PATH);
    add_compilers(cx, &package, &toolchain->target, wrapper);
    add_compilers(cx, &package, &toolchain->exec, wrapper);
    if (toolchain->python.id) {
        add_pythons(cx, &package, &toolchain->python, texts.pythons);
    }
    add_keys(cx, &package, watched);
    CT_EACH_ITEM(ct_tree, tree, texts.repositories) {
        CT_PUSH(cx, &package.components, *tree);
    }
    ct_list ids = {0};
    CT_EACH_ITEM(ct_tree, tree, package.components) {
        ct_list_add(cx, &ids, tree->name);
    }
    ct_tree *generation = &package.generation;
    ct_tree_add(cx, generation, CT_GENERATION_MARKER, CT_TEXT_FILE, ct_list_join(cx, ids, "\n"));
    ct_tree_add(cx, generation, CT_TOOLCHAIN_FILE, CT_TEXT_FILE, ct_toolchain_text(cx, toolchain));
    ct_tree_add(cx, generation, "site.bzl", CT_TEXT_FILE, texts.site_bzl);
    ct_tree_add(cx, generation, "bazelrc", CT_TEXT_FILE, texts.bazelrc);
    if (texts.bazel_script) {
        ct_tree_add(cx, generation, "bin/bazel", CT_SCRIPT, texts.bazel_script);
        ct_tree_add(cx, generation, CT_NESTED_DIR "/bazel", CT_SYMLINK, "../bin/bazel");
    }
    /* A load statement cannot be conditional, so there are two files to choose from. */
    const char *rules = ct_bazel_has(bazel, CT_BAZEL_LOADS_RULES) ? "rules_loaded.bzl" : "rules_builtin.bzl";
    add_fixed_starlark(cx, inputs, home, generation);
    ct_tree_add(cx, generation, "rules.bzl", CT_TEXT_FILE, fixed_text(cx, inputs, home, rules));
    ct_tree_add(cx, generation, "python_rules.bzl", CT_TEXT_FILE, texts.python_rules_bzl);
    name_generation(cx, generation);
    return package;
}
