#include "repos/emit/draft.h"

#include "base/buffer.h"
#include "base/quote.h"
#include "starlark/calls.h"

#define BUILD_FILE "BUILD.bazel"

struct target {
    ct_label label;
    const char *function, *arguments;
};

struct package {
    struct target *items;
    size_t count, capacity;
};

ct_draft ct_draft_start(const char *name) { return (ct_draft){.tree.name = name}; }

void ct_draft_add_support(ct_context *cx, ct_draft *draft, const char *package, const ct_support *support) {
    ct_list names = CT_LIST("crosstie.bzl", "crosstie_rules.bzl", "crosstie_absent.bzl", "crosstie_natives.bzl");
    ct_list texts = CT_LIST(support->library_bzl, support->rules_bzl, support->absent_bzl, support->natives_bzl);
    for (size_t i = 0; i < names.count; i++) {
        ct_draft_add_file(cx, draft, ct_label_path(cx, (ct_label){.package = package, .name = names.items[i]}),
                          CT_TEXT_FILE, texts.items[i]);
    }
    ct_draft_add_package(cx, draft, package);
    draft->support = support;
    draft->support_package = package;
}

const char *ct_draft_load_support(ct_context *cx, const ct_draft *draft, const char *name, const char *local) {
    return ct_format(cx, "load(\"//%s:crosstie%s.bzl\", %s = \"%s\")\n", draft->support_package,
                     ct_equal(name, "absent") ? "_absent" : "", local, name);
}

/* "a" and "a/b" for "a/b/c". */
static ct_list dirs_above(ct_context *cx, const char *path) {
    ct_list dirs = {0};
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        ct_list_add(cx, &dirs, ct_copy(cx, path, (size_t)(slash - path)));
    }
    return dirs;
}

static bool reserve(ct_context *cx, ct_draft *draft, const char *path) {
    ct_list dirs = dirs_above(cx, path);
    CT_EACH(dir, dirs) {
        if (ct_map_get(&draft->files, dir)) {
            return false;
        }
    }
    if (ct_map_get(&draft->dirs, path) || !ct_map_add_key(cx, &draft->files, path)) {
        return false;
    }
    CT_EACH(dir, dirs) {
        ct_map_add_key(cx, &draft->dirs, dir);
    }
    return true;
}

bool ct_draft_add_file(ct_context *cx, ct_draft *draft, const char *path, enum ct_item_kind kind, const char *content) {
    bool has_room = reserve(cx, draft, path);
    if (has_room) {
        ct_tree_add(cx, &draft->tree, path, kind, content);
    }
    return has_room;
}

static const char *build_file_of(ct_context *cx, const char *package) {
    return ct_label_path(cx, (ct_label){.package = package, .name = BUILD_FILE});
}

bool ct_draft_can_declare(ct_context *cx, const ct_draft *draft, ct_label label) {
    label.name = "BUILD";
    return ct_map_get(&draft->packages, label.package) ||
           !(ct_map_get(&draft->files, ct_label_path(cx, label)) ||
             ct_map_get(&draft->files, build_file_of(cx, label.package)));
}

void ct_draft_add_package(ct_context *cx, ct_draft *draft, const char *package) {
    if (!ct_map_get(&draft->packages, package) && ct_draft_can_declare(cx, draft, (ct_label){.package = package}) &&
        reserve(cx, draft, build_file_of(cx, package))) {
        ct_map_set(cx, &draft->packages, package, CT_NEW(cx, struct package));
        ct_list_add(cx, &draft->package_names, package);
    }
}

void ct_draft_declare(ct_context *cx, ct_draft *draft, ct_label label, const char *function, const char *arguments) {
    ct_draft_add_package(cx, draft, label.package);
    struct package *package = ct_map_get(&draft->packages, label.package);
    /* The others are wildcards, or name what every package has. */
    bool is_name = !ct_list_has(CT_LIST("all", "all-targets", "__pkg__", "__subpackages__", BUILD_FILE), label.name);
    if (package && is_name && ct_map_add_key(cx, &draft->labels, ct_label_text(cx, label))) {
        CT_PUSH(cx, package, (struct target){label, function, arguments});
    }
}

bool ct_draft_has(ct_context *cx, const ct_draft *draft, ct_label label) {
    return ct_map_get(&draft->labels, ct_label_text(cx, label));
}

/* Bazel refuses a whole package for one such name. */
static bool reaches_into_other_package(ct_context *cx, const ct_draft *draft, ct_label label) {
    ct_list dirs = dirs_above(cx, ct_label_path(cx, label));
    CT_EACH(dir, dirs) {
        if (strlen(dir) > strlen(label.package) && ct_map_get(&draft->packages, dir)) {
            return true;
        }
    }
    return false;
}

static const char *build_text(ct_context *cx, const ct_draft *draft, const struct package *package) {
    ct_list loads = {0};
    ct_buffer calls = {0};
    CT_EACH_ITEM(struct target, target, *package) {
        if (reaches_into_other_package(cx, draft, target->label)) {
            continue;
        }
        const char *mark = strchr(target->function, '%'), *function;
        if (mark) {
            const char *file = ct_copy(cx, target->function, (size_t)(mark - target->function));
            function = mark + 1;
            ct_list_add(cx, &loads, ct_format(cx, "load(%s, \"%s\")\n", ct_quote_string(cx, file), function));
        } else {
            function = target->function;
            const char *name = ct_copy(cx, function, strcspn(function, "."));
            ct_list_add(cx, &loads, ct_draft_load_support(cx, draft, name, name));
        }
        ct_buffer_print(cx, &calls, "%s(name = %s%s)\n", function, ct_quote_string(cx, target->label.name),
                        target->arguments);
    }
    return CT_CONCAT(cx, ct_list_join(cx, ct_list_unique(cx, loads), ""),
                     "package(default_visibility = [\"//visibility:public\"])\n", ct_buffer_text(calls));
}

void ct_draft_add_build_files(ct_context *cx, ct_draft *draft) {
    CT_EACH(name, draft->package_names) {
        ct_tree_add(cx, &draft->tree, build_file_of(cx, name), CT_TEXT_FILE,
                    build_text(cx, draft, ct_map_get(&draft->packages, name)));
    }
}

ct_tree ct_draft_finish(ct_context *cx, ct_draft *draft) {
    ct_draft_add_package(cx, draft, "");
    ct_draft_add_build_files(cx, draft);
    ct_draft_add_file(cx, draft, "WORKSPACE", CT_TEXT_FILE, "");
    ct_draft_add_file(cx, draft, "MODULE.bazel", CT_TEXT_FILE,
                      ct_format(cx, "module(name = %s)\n", ct_quote_string(cx, draft->tree.name)));
    return draft->tree;
}

const char *ct_text_argument(ct_context *cx, const char *keyword, const char *text) {
    return ct_format(cx, ", %s = %s", keyword, ct_quote_string(cx, text));
}

const char *ct_list_argument(ct_context *cx, const char *keyword, ct_list items) {
    return items.count ? ct_format(cx, ", %s = %s", keyword, ct_starlark_list(cx, items)) : "";
}
