#include "repos/emit/site_repository.h"

#include "base/path.h"
#include "base/quote.h"
#include "libraries/pattern.h"
#include "repos/emit/site_labels.h"
#include "settings/value.h"

struct maker {
    ct_context *cx;
    ct_library *library;
    const ct_site_request *request;
    ct_draft draft;
    ct_site_repository made;
    ct_list own_folders[2];
    ct_map folders;        /* from a directory of the site to its symlink here */
    ct_map names;          /* from a private target's arguments to its name */
    ct_map unit_labels[2]; /* from a unit's address to its target's label */
};

static ct_label in_root(const char *name) { return (ct_label){.package = "", .name = name}; }

static ct_inputs *inputs_of(const struct maker *maker) { return maker->library->search->inputs; }

static void add_symlink(struct maker *maker, const char *path, const char *target) {
    ct_draft_add_file(maker->cx, &maker->draft, path, CT_SYMLINK, target);
    ct_list_add(maker->cx, &maker->made.paths, target);
}

static void declare_headers(struct maker *maker, const char *folder) {
    ct_context *cx = maker->cx;
    ct_draft_declare(cx, &maker->draft, in_root(CT_CONCAT(cx, "headers.", folder)), "crosstie.headers",
                     ct_text_argument(cx, "folder", folder));
}

/* Never the folder that holds them, which may have a whole prefix's headers. */
static void link_own_headers(struct maker *maker, enum ct_role role) {
    ct_context *cx = maker->cx;
    const char *dir = maker->library->units[role].installation.include_dir;
    if (!dir) {
        return;
    }
    if (role == CT_EXEC && ct_equal(dir, maker->library->units[CT_TARGET].installation.include_dir)) {
        maker->own_folders[CT_EXEC] = maker->own_folders[CT_TARGET];
        return;
    }
    const char *folder = role == CT_TARGET ? "include" : "exec/include";
    ct_list patterns = ct_list_copy(cx, maker->library->recipe->headers);
    /* The compiler would find another copy of those, or none. */
    if (!ct_dirs_have(cx, inputs_of(maker), maker->library->units[role].paths->include_dirs, dir)) {
        ct_list_extend(cx, &patterns, maker->request->needed_headers);
    }
    CT_EACH(pattern, patterns) {
        ct_list entries = ct_dir_matches(cx, inputs_of(maker), dir, pattern);
        CT_EACH(entry, entries) {
            add_symlink(maker, ct_path_join(cx, folder, entry), ct_path_join(cx, dir, entry));
        }
    }
    declare_headers(maker, folder);
    ct_list_add(cx, &maker->own_folders[role], folder);
}

static const char *link_whole_folder(struct maker *maker, const char *dir) {
    const char *folder = ct_map_get(&maker->folders, dir);
    if (!folder) {
        folder = ct_format(maker->cx, "other/%zu", maker->folders.count);
        ct_map_set(maker->cx, &maker->folders, dir, folder);
        add_symlink(maker, folder, dir);
        declare_headers(maker, folder);
    }
    return folder;
}

/* Bazel expands $(VARIABLES) in linkopts and defines, and then splits them as a shell would. */
static const char *flags_argument(ct_context *cx, const char *keyword, ct_list flags) {
    ct_list quoted = {0};
    CT_EACH(flag, flags) {
        ct_list_add(cx, &quoted, ct_replace(cx, ct_quote_shell(cx, flag), "$", "$$"));
    }
    return ct_list_argument(cx, keyword, quoted);
}

/* Returns its label. Two with the same arguments are one target, so the roles share what they can. */
static const char *declare_private(struct maker *maker, enum ct_role role, const char *hint, const char *function,
                                   const char *arguments) {
    ct_context *cx = maker->cx;
    const char *label = ct_map_get(&maker->names, arguments);
    if (label) {
        return label;
    }
    const char *name = CT_CONCAT(cx, ct_role_names[role], ".", ct_copy(cx, hint, strspn(hint, CT_NAME_CHARACTERS "+")));
    if (ct_draft_has(cx, &maker->draft, in_root(name))) {
        name = ct_format(cx, "%s.%zu", name, maker->names.count);
    }
    ct_draft_declare(cx, &maker->draft, in_root(name), function, arguments);
    label = CT_CONCAT(cx, "//:", name);
    ct_map_set(cx, &maker->names, arguments, label);
    return label;
}

static const char *declare_unit(struct maker *maker, enum ct_role role, const ct_link_unit *unit) {
    ct_context *cx = maker->cx;
    /* Not by name: a .pc file and a library may have the same one. */
    const char *key = ct_format(cx, "%p", (const void *)unit), *label = ct_map_get(&maker->unit_labels[role], key);
    if (label) {
        return label;
    }
    ct_list folders = ct_list_copy(cx, maker->own_folders[role]), deps = {0};
    CT_EACH(dir, unit->include_dirs) {
        ct_list_add(cx, &folders, link_whole_folder(maker, dir));
    }
    for (size_t i = 0; i < unit->deps.count; i++) {
        ct_list_add(cx, &deps, declare_unit(maker, role, unit->deps.items[i]));
    }
    ct_list_extend(cx, &maker->made.library_dirs[role], unit->library_dirs);
    ct_list_extend(cx, &maker->made.paths, unit->library_dirs);
    label = declare_private(maker, role, unit->name, "crosstie.library",
                            CT_CONCAT(cx, ct_list_argument(cx, "folders", ct_list_unique(cx, folders)),
                                      flags_argument(cx, "defines", ct_list_unique(cx, unit->defines)),
                                      flags_argument(cx, "linkopts", unit->linkopts),
                                      ct_list_argument(cx, "deps", ct_list_unique(cx, deps))));
    ct_map_set(cx, &maker->unit_labels[role], key, label);
    return label;
}

static const char *lack_error(const struct maker *maker, ct_label label, const char *failure) {
    ct_context *cx = maker->cx;
    const ct_library *library = maker->library;
    const char *pinned = maker->request->pinned, *installed = library->version;
    const char *versions = installed ? CT_CONCAT(cx, " ", installed) : "";
    if (pinned) {
        versions = CT_CONCAT(cx, versions, "; the project pins ", pinned);
    }
    return ct_format(cx,
                     "@%s%s is not in the site's %s%s\n  %s\n"
                     "  install what has it, add it to a copy of %s, or put the repository under repositories.sources",
                     maker->request->name, ct_label_text(cx, label), library->recipe->name, versions, failure,
                     library->recipe->path);
}

/* Returns the label of the private target that serves it in one role. */
static const char *declare_library(struct maker *maker, enum ct_role role, ct_label label,
                                   const ct_recipe_target *target, ct_list captures) {
    ct_context *cx = maker->cx;
    ct_resolved_target provision = ct_library_resolve(cx, maker->library, role, target, captures);
    if (provision.failure) {
        const char *why = lack_error(maker, label, CT_CONCAT(cx, "for the build's own tools, ", provision.failure));
        return declare_private(maker, role, label.name, "absent.missing", ct_text_argument(cx, "why", why));
    }
    ct_list folders = ct_list_copy(cx, maker->own_folders[role]), deps = {0};
    ct_list_add_optional(cx, &deps, provision.unit ? declare_unit(maker, role, provision.unit) : NULL);
    if (provision.unit && !provision.python_include && !target->deps.count && !target->defines.count) {
        return deps.items[0];
    }
    if (provision.python_include) {
        ct_list_add(cx, &folders, link_whole_folder(maker, provision.python_include));
    }
    ct_list_extend(cx, &deps, ct_pattern_fill_all(cx, target->deps, captures));
    ct_list defines = ct_pattern_fill_all(cx, target->defines, captures);
    return declare_private(maker, role, label.name, "crosstie.library",
                           CT_CONCAT(cx, ct_list_argument(cx, "folders", folders),
                                     flags_argument(cx, "defines", defines), ct_list_argument(cx, "deps", deps)));
}

static void declare_by_role(struct maker *maker, ct_label label, const ct_recipe_target *target, ct_list captures) {
    ct_context *cx = maker->cx;
    const char *for_target = declare_library(maker, CT_TARGET, label, target, captures);
    const char *for_tools = declare_library(maker, CT_EXEC, label, target, captures);
    if (ct_equal(for_target, for_tools)) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.alias", ct_text_argument(cx, "actual", for_target));
        return;
    }
    const char *condition = CT_CONCAT(cx, maker->request->toolchain, "builds_tools");
    ct_draft_declare(cx, &maker->draft, label, "crosstie.by_role",
                     CT_CONCAT(cx, ct_text_argument(cx, "builds_tools", condition),
                               ct_text_argument(cx, "target", for_target), ct_text_argument(cx, "tools", for_tools)));
}

/* An action has no environment, so a script gives the program its libraries. The digest in the script, and the key
 * of the site's libraries among its data, run its actions again after an upgrade. */
static void declare_program(struct maker *maker, ct_label label, const char *program) {
    ct_context *cx = maker->cx;
    const ct_site *site = maker->library->search->site;
    ct_list dirs = ct_library_loader_dirs(cx, maker->library, program);
    const char *variable = "";
    if (dirs.count) {
        variable = CT_CONCAT(cx, ct_machine_loader_path(site->exec.machine), "=",
                             ct_quote_shell(cx, ct_list_join(cx, dirs, ":")));
        variable = CT_CONCAT(cx, "export ", variable, "\n");
    }
    const char *script = CT_CONCAT(cx, "programs/", ct_label_path(cx, label), ".sh");
    ct_draft_add_file(cx, &maker->draft, script, CT_SCRIPT,
                      ct_format(cx, "#!/bin/sh\n# %s\n%sexec %s \"$@\"\n",
                                ct_inputs_digest(cx, inputs_of(maker), program), variable,
                                ct_quote_shell(cx, program)));
    ct_draft_declare(cx, &maker->draft, in_root(script), "absent.export", "");
    ct_list data = CT_LIST(CT_CONCAT(cx, maker->request->toolchain, "exec_link_files"));
    ct_draft_declare(cx, &maker->draft, label, "crosstie.program",
                     CT_CONCAT(cx, ct_text_argument(cx, "script", ct_label_text(cx, in_root(script))),
                               ct_list_argument(cx, "data", data)));
    ct_list_extend(cx, &maker->made.library_dirs[CT_EXEC], dirs);
    ct_list_add(cx, &maker->made.paths, program);
}

/* Returns why nothing serves it, or NULL. */
static const char *declare_target(struct maker *maker, ct_label label, const ct_recipe_target *target,
                                  ct_list captures) {
    ct_context *cx = maker->cx;
    ct_resolved_target provision = ct_library_resolve(cx, maker->library, CT_TARGET, target, captures);
    if (provision.failure) {
        return provision.failure;
    }
    if (provision.program) {
        declare_program(maker, label, provision.program);
    } else if (target->python) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.python", "");
    } else if (target->is_licence) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.files", "");
    } else if (target->is_empty) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.library", "");
    } else if (target->alias) {
        const char *actual = ct_pattern_fill(cx, target->alias, captures);
        ct_draft_declare(cx, &maker->draft, label, "crosstie.alias", ct_text_argument(cx, "actual", actual));
    } else if (target->rule) {
        ct_draft_declare(cx, &maker->draft, label, ct_pattern_fill(cx, target->rule, captures), "");
    } else {
        declare_by_role(maker, label, target, captures);
    }
    return NULL;
}

static bool is_licence(const char *name) {
    name = ct_path_name(name);
    return ct_has_prefix(name, "LICENSE") || ct_equal(name, "license") || ct_has_prefix(name, "COPYING") ||
           ct_equal(name, "PKG-INFO");
}

/* By the first of the recipe's targets that matches it, where one with its very label comes before any pattern. */
static const char *serve_label(struct maker *maker, ct_label label) {
    ct_context *cx = maker->cx;
    const char *text = ct_label_text(cx, label);
    const ct_recipe *recipe = maker->library->recipe;
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        if (ct_equal(target->label, text)) {
            return declare_target(maker, label, target, maker->request->captures);
        }
    }
    if (is_licence(label.name)) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.files", "");
        return NULL;
    }
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        ct_list captures = maker->request->captures;
        if (ct_pattern_match(cx, target->label, text, &captures)) {
            return declare_target(maker, label, target, captures);
        }
    }
    return "its recipe has no such target";
}

static void serve_asked_labels(struct maker *maker) {
    ct_context *cx = maker->cx;
    CT_EACH(text, maker->request->references.labels) {
        ct_label label;
        if (!ct_label_parse(cx, text, &label) || ct_has_prefix(label.name, "__") ||
            !ct_draft_can_declare(cx, &maker->draft, label)) {
            continue;
        }
        bool is_file = ct_map_get(&maker->draft.files, ct_label_path(cx, label));
        const char *failure = is_file ? "" : serve_label(maker, label);
        if (!failure) {
            maker->made.asked_and_served += !is_licence(label.name);
            continue;
        }
        ct_absence absence = {.why = lack_error(maker, label, failure)};
        ct_absent_add_target(cx, &maker->draft, label, absence);
        if (!is_file) {
            CT_PUSH(cx, &maker->made.lacking, (ct_missing_label){text, absence.why});
        }
    }
}

static void serve_other_labels(struct maker *maker) {
    ct_context *cx = maker->cx;
    CT_EACH_ITEM(ct_recipe_target, target, maker->library->recipe->targets) {
        ct_list texts = ct_site_labels(cx, maker->library, target);
        CT_EACH(text, texts) {
            ct_label label;
            if (!ct_label_parse(cx, text, &label) || ct_draft_has(cx, &maker->draft, label)) {
                continue;
            }
            const char *failure = serve_label(maker, label);
            if (failure && !strchr(target->label, '{')) {
                ct_absence absence = {.why = lack_error(maker, label, failure)};
                ct_absent_add_target(cx, &maker->draft, label, absence);
                CT_PUSH(cx, &maker->made.lacking, (ct_missing_label){text, absence.why});
            }
        }
    }
}

static void link_starlark(struct maker *maker, const char *root, const char *inside) {
    ct_context *cx = maker->cx;
    ct_list names = ct_inputs_list(cx, inputs_of(maker), CT_CONCAT(cx, root, "/", inside));
    CT_EACH(name, names) {
        const char *path = CT_CONCAT(cx, inside, name), *source = ct_path_join(cx, root, path);
        if (ct_has_suffix(name, ".bzl")) {
            ct_draft_add_file(cx, &maker->draft, path, CT_SYMLINK, source);
        } else if (!ct_inputs_is_link(cx, inputs_of(maker), source) && ct_inputs_is_dir(cx, inputs_of(maker), source)) {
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
        if (maker->request->has_own_rules && ct_path_within(path, folder)) {
            return true;
        }
    }
    return false;
}

/* The first file of a name stands: the project's or the real one, the site's, the recipe's, and last one that only
 * loads. */
static void add_starlark(struct maker *maker) {
    ct_context *cx = maker->cx;
    const ct_recipe *recipe = maker->library->recipe;
    CT_EACH_ITEM(ct_item, item, maker->request->starlark) {
        bool is_build_file = item->kind == CT_TEXT_FILE && ct_has_prefix(ct_path_name(item->path), "BUILD");
        const char *text = is_build_file ? with_defaults(cx, with_defaults(cx, item->content, recipe->flags_on, "True"),
                                                         recipe->flags_off, "False")
                                         : item->content;
        ct_draft_add_file(cx, &maker->draft, item->path, item->kind, text);
    }

    const char *prefix = maker->library->units[CT_TARGET].installation.prefix;
    if (prefix) {
        link_starlark(maker, CT_CONCAT(cx, prefix, "/share/bazel/", recipe->name), "");
    }
    link_starlark(maker, ct_path_with_suffix(cx, recipe->path, ""), "");
    /* A .bzl file is loaded by the label of its package. */
    for (size_t i = 0; i < maker->draft.tree.count; i++) {
        const char *path = maker->draft.tree.items[i].path;
        if (ct_has_suffix(path, ".bzl") && strchr(path, '/') && !is_in_real_package(maker, path)) {
            ct_draft_add_package(cx, &maker->draft, ct_path_parent(cx, path));
        }
    }
    const char *why =
        ct_format(cx,
                  "the site's %s has no Starlark for this rule of @%s\n  a library is installed without it\n"
                  "  put its .bzl file beside a copy of %s, or the repository under repositories.sources",
                  recipe->name, maker->request->name, recipe->path);
    ct_absent_add_symbols(cx, &maker->draft, &maker->request->references, (ct_absence){.why = why});
}

ct_site_repository ct_site_repository_make(ct_context *cx, ct_library *library, const ct_site_request *request) {
    struct maker maker = {cx, library, request, .draft = ct_draft_start(request->name)};
    ct_draft_add_support(cx, &maker.draft, "", request->support);
    /* cc_shared_library drops the linkopts of a library that compiles nothing, even if it has an archive. */
    ct_draft_add_file(cx, &maker.draft, "crosstie_empty.c", CT_TEXT_FILE, "typedef int crosstie_empty;\n");
    link_own_headers(&maker, CT_TARGET);
    link_own_headers(&maker, CT_EXEC);
    add_starlark(&maker);
    ct_absent_add_toolchains(cx, &maker.draft, &request->references);
    serve_asked_labels(&maker);
    serve_other_labels(&maker);
    maker.made.tree = ct_draft_finish(cx, &maker.draft);
    return maker.made;
}
