#include "repos/emit/site_repository.h"

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "libraries/pattern.h"
#include "model/names.h"
#include "repos/emit/site_labels.h"
#include "repos/emit/site_starlark.h"
#include "settings/value.h"

#define HELPERS_FOLDER "crosstie_source"

struct maker {
    ct_context *cx;
    ct_library *library;
    const ct_site_request *request;
    ct_draft draft;
    ct_site_repository made;
    ct_list own_folders[2];
    ct_map header_links;   /* from a symlink here to the site's headers that it leads to */
    ct_map folders;        /* from a directory of the site to its symlink here */
    ct_map names;          /* from a private target's arguments to its name */
    ct_list pending;       /* labels that the declared ones lead to */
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

/* A glob stops at a package, so the folder's own package lists it. */
static void declare_placed_headers(struct maker *maker, const char *folder) {
    ct_context *cx = maker->cx;
    const char *name = ct_path_name(folder);
    ct_label files = {.package = ct_path_parent(cx, folder), .name = CT_CONCAT(cx, "headers.", name)};
    ct_draft_declare(cx, &maker->draft, files, "crosstie.headers", ct_text_argument(cx, "folder", name));
    ct_draft_declare(cx, &maker->draft, in_root(CT_CONCAT(cx, "headers.", folder)), "crosstie.alias",
                     ct_text_argument(cx, "actual", ct_label_text(cx, files)));
}

static const char *folder_of_header(const struct maker *maker, enum ct_role role, const char *entry) {
    CT_EACH(place, maker->library->recipe->header_places) {
        if (role == CT_TARGET && ct_has_suffix(place, CT_CONCAT(maker->cx, "/", entry))) {
            return ct_copy(maker->cx, place, strlen(place) - strlen(entry) - 1);
        }
    }
    return role == CT_TARGET ? "include" : "exec/include";
}

/* Never the folder that holds them, which may have a whole prefix's headers. */
static void link_own_headers(struct maker *maker, enum ct_role role) {
    ct_context *cx = maker->cx;
    const char *dir = maker->library->units[role].installation.include_dir;
    if (!dir || !maker->library->recipe->headers.count) {
        return;
    }
    if (role == CT_EXEC && ct_equal(dir, maker->library->units[CT_TARGET].installation.include_dir)) {
        maker->own_folders[CT_EXEC] = maker->own_folders[CT_TARGET];
        return;
    }
    ct_list patterns = ct_list_copy(cx, maker->library->recipe->headers);
    /* The compiler would find another copy of those, or none. */
    if (!ct_dirs_have(cx, inputs_of(maker), maker->library->units[role].paths->include_dirs, dir)) {
        ct_list_extend(cx, &patterns, maker->request->needed_headers);
    }
    CT_EACH(pattern, patterns) {
        ct_list entries = ct_dir_matches(cx, inputs_of(maker), dir, pattern);
        CT_EACH(entry, entries) {
            const char *folder = folder_of_header(maker, role, entry), *path = ct_path_join(cx, folder, entry);
            add_symlink(maker, path, ct_path_join(cx, dir, entry));
            ct_map_set(cx, &maker->header_links, path, ct_path_join(cx, dir, entry));
            ct_list_add(cx, &maker->own_folders[role], folder);
        }
    }
    maker->own_folders[role] = ct_list_unique(cx, maker->own_folders[role]);
    CT_EACH(folder, maker->own_folders[role]) {
        (role == CT_TARGET && strchr(folder, '/') ? declare_placed_headers : declare_headers)(maker, folder);
    }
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

/* Bazel expands $(VARIABLES) in defines, and then splits them as a shell would. */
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

/* See CT_FLAG_MACRO. */
static ct_list with_flag_macros(ct_context *cx, ct_list defines, ct_list cflags) {
    defines = ct_list_copy(cx, defines);
    CT_EACH(flag, cflags) {
        ct_list_add(cx, &defines, CT_CONCAT(cx, CT_FLAG_MACRO, ct_hex_encode(cx, flag, strlen(flag))));
    }
    return ct_list_unique(cx, defines);
}

/* An archive is taken whole only where a recipe says so: CMake does not, whatever the real target is. */
static ct_list always_linked(const struct maker *maker, enum ct_role role, ct_list linkopts) {
    ct_context *cx = maker->cx;
    bool is_mac = ct_machine_is_mac(maker->library->units[role].paths->toolset->machine);
    ct_list flags = {0};
    CT_EACH(flag, linkopts) {
        if (!ct_has_suffix(flag, ".a") || !maker->library->recipe->path) {
            ct_list_add_optional(cx, &flags, ct_equal(flag, CT_DIRECTIVE_AS_NEEDED) ? NULL : flag);
        } else if (is_mac) {
            CT_ADD(cx, &flags, "-force_load", flag);
        } else {
            CT_ADD(cx, &flags, "-Wl,--whole-archive", flag, "-Wl,--no-whole-archive");
        }
    }
    return flags;
}

static const char *declare_unit(struct maker *maker, enum ct_role role, const ct_link_unit *unit,
                                bool is_always_linked) {
    ct_context *cx = maker->cx;
    /* Not by name: a .pc file and a library may have the same one. */
    const char *key = ct_format(cx, "%p %d", (const void *)unit, is_always_linked),
               *label = ct_map_get(&maker->unit_labels[role], key);
    if (label) {
        return label;
    }
    ct_list folders = ct_list_copy(cx, maker->own_folders[role]), deps = {0};
    CT_EACH(dir, unit->include_dirs) {
        ct_list_add(cx, &folders, link_whole_folder(maker, dir));
    }
    for (size_t i = 0; i < unit->deps.count; i++) {
        ct_list_add(cx, &deps, declare_unit(maker, role, unit->deps.items[i], false));
    }
    ct_list_extend(cx, &maker->made.library_dirs[role], unit->library_dirs);
    ct_list_extend(cx, &maker->made.paths, unit->library_dirs);
    ct_list_extend(cx, &maker->made.shared_dirs, unit->shared_dirs);
    ct_list linkopts = is_always_linked ? always_linked(maker, role, unit->linkopts) : unit->linkopts;
    label = declare_private(maker, role, unit->name, "crosstie.library",
                            CT_CONCAT(cx, ct_list_argument(cx, "folders", ct_list_unique(cx, folders)),
                                      flags_argument(cx, "defines", with_flag_macros(cx, unit->defines, unit->cflags)),
                                      ct_list_argument(cx, "linkopts", linkopts),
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
    const char *name = library->recipe->name;
    return ct_format(
        cx,
        "@%s%s is not in the site's %s%s\n  %s\n"
        "  install what has it, add it in a library recipe%s, or put the repository under repositories.sources",
        maker->request->name, ct_label_text(cx, label), name, versions, failure,
        library->recipe->path ? CT_CONCAT(cx, " with `extends: ", name, "`") : "");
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
    ct_list_add_optional(cx, &deps,
                         provision.unit ? declare_unit(maker, role, provision.unit, target->is_always_linked) : NULL);
    if (provision.unit && !provision.python_include && !target->deps.count && !target->defines.count) {
        return deps.items[0];
    }
    if (provision.python_include) {
        ct_list_add(cx, &folders, link_whole_folder(maker, provision.python_include));
    }
    ct_list_extend(cx, &deps, ct_pattern_fill_all(cx, target->deps, captures));
    ct_list_extend(cx, &maker->pending, ct_pattern_fill_all(cx, target->deps, captures));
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

/* rules_python's extension runs Python by the path of its label, with PYTHONHOME set to the folder of that. */
static const char *python_variables(ct_context *cx, ct_list env) {
    const char *home = ct_env_get(env, "PYTHONHOME"), *path = ct_env_get(env, "PYTHONPATH");
    return CT_CONCAT(
        cx, home ? CT_CONCAT(cx, "export PYTHONHOME=", ct_quote_shell(cx, home)) : "unset PYTHONHOME", "\n",
        path ? CT_CONCAT(cx, "export PYTHONPATH=${PYTHONPATH:+\"$PYTHONPATH\":}", ct_quote_shell(cx, path), "\n") : "");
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
    const char *start = ct_format(cx, "#!/bin/sh\n# %s\n%s", ct_inputs_digest(cx, inputs_of(maker), program), variable);
    const char *call = CT_CONCAT(cx, "exec ", ct_quote_shell(cx, program), " \"$@\"\n");
    ct_draft_add_file(cx, &maker->draft, script, CT_SCRIPT, CT_CONCAT(cx, start, call));
    if (ct_equal(program, site->python.interpreter)) {
        ct_draft_add_file(cx, &maker->draft, ct_label_path(cx, label), CT_SCRIPT,
                          CT_CONCAT(cx, start, python_variables(cx, site->python.env), call));
    }
    ct_draft_declare(cx, &maker->draft, in_root(script), "absent.export", "");
    ct_list data = CT_LIST(CT_CONCAT(cx, maker->request->toolchain, "exec_link_files"));
    ct_draft_declare(cx, &maker->draft, label, "crosstie.program",
                     CT_CONCAT(cx, ct_text_argument(cx, "script", ct_label_text(cx, in_root(script))),
                               ct_list_argument(cx, "data", data)));
    ct_list_extend(cx, &maker->made.library_dirs[CT_EXEC], dirs);
    ct_list_add(cx, &maker->made.paths, program);
}

/* What no distribution installs, such as a library's helpers for tests, is built from the pinned source. Its files lie
 * apart, where no package of ours cuts through them. */
static void declare_from_source(struct maker *maker, ct_label label, const ct_outline_target *real) {
    ct_context *cx = maker->cx;
    ct_list files = {0}, includes = ct_list_copy(cx, CT_LIST(HELPERS_FOLDER));
    CT_EACH_ITEM(ct_item, item, maker->request->source_files) {
        if (ct_list_has(real->source_files, item->path)) {
            ct_list_add(cx, &files, ct_path_join(cx, HELPERS_FOLDER, item->path));
            ct_draft_add_file(cx, &maker->draft, files.items[files.count - 1], item->kind, item->content);
        }
    }
    CT_EACH(header, real->headers) {
        ct_list spellings = ct_list_split(cx, header, "\n");
        const char *path = ct_path_join(cx, HELPERS_FOLDER, spellings.items[spellings.count - 1]);
        if (ct_has_suffix(path, CT_CONCAT(cx, "/", spellings.items[0]))) {
            ct_list_add(cx, &includes, ct_copy(cx, path, strlen(path) - strlen(spellings.items[0]) - 1));
        }
    }
    ct_list deps = ct_list_copy(cx, real->deps);
    ct_list_add(cx, &deps, maker->library->recipe->targets.items[0].label);
    ct_list_extend(cx, &maker->pending, deps);
    const char *arguments =
        CT_CONCAT(cx, ct_list_argument(cx, "files", files), flags_argument(cx, "defines", real->defines),
                  ct_list_argument(cx, "includes", ct_list_unique(cx, includes)),
                  ct_list_argument(cx, "deps", ct_list_unique(cx, deps)));
    const char *helper =
        declare_private(maker, CT_TARGET, CT_CONCAT(cx, "helper.", label.name), "crosstie.from_source", arguments);
    ct_draft_declare(cx, &maker->draft, label, "crosstie.alias", ct_text_argument(cx, "actual", helper));
}

static bool has_source_files(const struct maker *maker, ct_list paths) {
    size_t count = 0;
    CT_EACH_ITEM(ct_item, item, maker->request->source_files) {
        count += ct_list_has(paths, item->path);
    }
    return count >= paths.count;
}

/* Returns why nothing serves it, or NULL. */
static const char *declare_target(struct maker *maker, ct_label label, const ct_recipe_target *target,
                                  ct_list captures) {
    ct_context *cx = maker->cx;
    ct_resolved_target provision = ct_library_resolve(cx, maker->library, CT_TARGET, target, captures);
    if (provision.failure) {
        return provision.failure;
    }
    if (!has_source_files(maker, target->source_files)) {
        return "it is never installed, and the pinned source that has it cannot be had";
    }
    if (target->source_files.count) {
        declare_from_source(maker, label,
                            &(ct_outline_target){.defines = target->defines,
                                                 .deps = target->deps,
                                                 .source_files = target->source_files});
    } else if (provision.program) {
        declare_program(maker, label, provision.program);
    } else if (provision.python_metadata) {
        const char *folder = ct_path_join(cx, "site-packages", ct_path_name(provision.python_metadata));
        const char *files = CT_CONCAT(cx, "//:headers.", folder);
        add_symlink(maker, folder, provision.python_metadata);
        declare_headers(maker, folder);
        ct_draft_declare(cx, &maker->draft, label, "crosstie.alias", ct_text_argument(cx, "actual", files));
    } else if (target->python && maker->request->has_own_rules && maker->request->is_module) {
        /* Its rules want the PyInfo of rules_python, which on Bazel 7 is not the built-in one. */
        ct_label library = {.package = "crosstie_python", .name = "installed"};
        ct_draft_declare(cx, &maker->draft, library, "@rules_python//python:py_library.bzl%py_library", "");
        ct_draft_declare(cx, &maker->draft, label, "crosstie.alias",
                         ct_text_argument(cx, "actual", ct_label_text(cx, library)));
    } else if (target->python) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.python", "");
    } else if (target->is_licence) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.files", "");
    } else if (target->is_empty) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.library", "");
    } else if (target->alias) {
        const char *actual = ct_pattern_fill(cx, target->alias, captures);
        ct_list_add(cx, &maker->pending, actual);
        ct_draft_declare(cx, &maker->draft, label, "crosstie.alias", ct_text_argument(cx, "actual", actual));
    } else if (target->rule) {
        ct_draft_declare(cx, &maker->draft, label, ct_pattern_fill(cx, target->rule, captures), "");
    } else {
        declare_by_role(maker, label, target, captures);
    }
    return NULL;
}

bool ct_is_licence_label(const char *label) {
    const char *name = ct_path_name(strchr(label, ':') ? strchr(label, ':') + 1 : label);
    return ct_has_prefix(name, "LICENSE") || ct_equal(name, "license") || ct_has_prefix(name, "COPYING") ||
           ct_equal(name, "PKG-INFO");
}

/* By the first of the recipe's targets that matches it, where one with its very label comes before any pattern. */
static const char *serve_by_recipe(struct maker *maker, ct_label label, const char *text) {
    ct_context *cx = maker->cx;
    const ct_recipe *recipe = maker->library->recipe;
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        if (ct_equal(target->label, text)) {
            return declare_target(maker, label, target, maker->request->captures);
        }
    }
    if (ct_is_licence_label(label.name)) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.files", "");
        return NULL;
    }
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        ct_list captures = maker->request->captures;
        if (ct_pattern_match(cx, target->label, text, &captures)) {
            return declare_target(maker, label, target, captures);
        }
    }
    return recipe->path ? "its recipe has no such target"
                        : CT_CONCAT(cx, "it was found as ", recipe->match,
                                    ", and has no package, library or header for that label");
}

/* The project's BUILD file for a library's source may rename it, or give its dependents macros. */
static const char *serve_as_in_build_file(struct maker *maker, ct_label label, const ct_outline_target *real) {
    ct_context *cx = maker->cx;
    const ct_outline *outline = &maker->request->outline;
    ct_label inner = {.package = label.package, .name = CT_CONCAT(cx, label.name, ".installed")};
    const char *failure = serve_by_recipe(maker, inner, ct_label_text(cx, label));
    failure = failure ? serve_by_recipe(maker, inner, real->label) : NULL;
    size_t libraries = 0;
    CT_EACH_ITEM(ct_outline_target, target, *outline) {
        libraries += !target->actual;
    }
    if (failure && libraries == 1) {
        failure = serve_by_recipe(maker, inner, maker->library->recipe->targets.items[0].label);
    }
    if (!failure) {
        ct_draft_declare(cx, &maker->draft, label, "crosstie.library",
                         CT_CONCAT(cx, flags_argument(cx, "defines", ct_outline_defines(cx, outline, real, NULL, NULL)),
                                   ct_list_argument(cx, "deps", CT_LIST(ct_label_text(cx, inner)))));
    }
    return failure;
}

static bool has_all_headers(const struct maker *maker, const ct_outline_target *real) {
    const char *dir = maker->library->units[CT_TARGET].installation.include_dir;
    CT_EACH(header, real->headers) {
        const char *spelling = ct_copy(maker->cx, header, strcspn(header, "\n"));
        if (!dir || !ct_dirs_find(maker->cx, inputs_of(maker), CT_LIST(dir), spelling)) {
            return false;
        }
    }
    return real->headers.count;
}

static const char *serve_label(struct maker *maker, ct_label label) {
    const char *text = ct_label_text(maker->cx, label);
    const ct_outline_target *real = ct_outline_find(&maker->request->outline, text);
    if (real && maker->request->has_projects_build_file && maker->library->recipe->path) {
        return serve_as_in_build_file(maker, label, real);
    }
    const char *failure = serve_by_recipe(maker, label, text);
    if (failure && real && real->is_for_tests && ct_equal(real->label, text) && maker->request->source_files.count) {
        declare_from_source(maker, label, real);
        return NULL;
    }
    if (failure && real && !real->has_sources && has_all_headers(maker, real)) {
        return declare_target(maker, label, &(ct_recipe_target){.deps = real->deps}, (ct_list){0});
    }
    return failure;
}

static bool is_installed_header(const struct maker *maker, const char *path) {
    ct_context *cx = maker->cx;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *dir = ct_map_get(&maker->header_links, ct_copy(cx, path, (size_t)(slash - path)));
        if (dir) {
            return ct_inputs_is_file(cx, inputs_of(maker), CT_CONCAT(cx, dir, slash));
        }
    }
    return false;
}

static void serve_asked_labels(struct maker *maker) {
    ct_context *cx = maker->cx;
    CT_EACH(text, maker->request->references.labels) {
        ct_label label;
        if (!ct_label_parse(cx, text, &label) || ct_has_prefix(label.name, "__") ||
            !ct_draft_can_declare(cx, &maker->draft, label)) {
            continue;
        }
        if (is_installed_header(maker, ct_label_path(cx, label))) {
            ct_draft_declare(cx, &maker->draft, label, "absent.export", "");
            continue;
        }
        bool is_file = ct_map_get(&maker->draft.files, ct_label_path(cx, label));
        const char *failure = is_file ? "" : serve_label(maker, label);
        if (!failure) {
            maker->made.asked_and_served += !ct_is_licence_label(label.name);
            continue;
        }
        ct_absence absence = {.why = lack_error(maker, label, failure)};
        ct_absent_add_target(cx, &maker->draft, label, absence);
        if (!is_file) {
            maker->made.lacks_asked_labels = true;
            CT_PUSH(cx, &maker->made.lacking, (ct_missing_label){text, absence.why});
        }
    }
}

/* `is_expected` says that it should be there, so that a failure is worth a target that tells of it. */
static void serve_unasked(struct maker *maker, const char *text, bool is_expected) {
    ct_context *cx = maker->cx;
    ct_label label;
    if (!ct_label_parse(cx, text, &label) || label.repository || !label.package ||
        ct_draft_has(cx, &maker->draft, label) || ct_map_get(&maker->draft.files, ct_label_path(cx, label))) {
        return;
    }
    const char *failure = serve_label(maker, label);
    if (failure && is_expected) {
        ct_absence absence = {.why = lack_error(maker, label, failure)};
        ct_absent_add_target(cx, &maker->draft, label, absence);
        CT_PUSH(cx, &maker->made.lacking, (ct_missing_label){text, absence.why});
    }
}

static void serve_other_labels(struct maker *maker) {
    ct_context *cx = maker->cx;
    CT_EACH_ITEM(ct_recipe_target, target, maker->library->recipe->targets) {
        ct_recipe_target filled = *target;
        filled.label = ct_pattern_fill(cx, target->label, maker->request->captures);
        ct_list texts = ct_site_labels(cx, maker->library, &filled);
        CT_EACH(text, texts) {
            serve_unasked(maker, text, !strchr(filled.label, '{'));
        }
    }
    for (size_t i = 0; i < maker->pending.count; i++) {
        serve_unasked(maker, maker->pending.items[i], true);
    }
}

/* cc_shared_library drops the flags of a library that has no archive, so each has the same empty one. Apple's linker
 * takes none without a table of contents. */
static void declare_empty_archive(struct maker *maker) {
    ct_context *cx = maker->cx;
    bool is_mac = ct_machine_is_mac(maker->library->search->site->target.machine);
    const char *file = is_mac ? "crosstie_empty.c" : "libcrosstie_empty.a";
    ct_draft_add_file(cx, &maker->draft, file, CT_TEXT_FILE, is_mac ? "typedef int crosstie_empty;\n" : "!<arch>\n");
    ct_draft_declare(cx, &maker->draft, in_root("crosstie.empty"), "crosstie.archive",
                     ct_text_argument(cx, "file", file));
}

ct_site_repository ct_site_repository_make(ct_context *cx, ct_library *library, const ct_site_request *request) {
    struct maker maker = {cx, library, request, .draft = ct_draft_start(request->name)};
    ct_draft_add_support(cx, &maker.draft, "", request->support);
    declare_empty_archive(&maker);
    link_own_headers(&maker, CT_TARGET);
    link_own_headers(&maker, CT_EXEC);
    maker.made.lacks_symbols = !ct_site_starlark_add(cx, &maker.draft, library, request);
    ct_absent_add_toolchains(cx, &maker.draft, &request->references);
    serve_asked_labels(&maker);
    serve_other_labels(&maker);
    maker.made.tree = ct_draft_finish(cx, &maker.draft);
    return maker.made;
}
