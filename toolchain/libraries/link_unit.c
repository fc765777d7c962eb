#include "libraries/link_unit.h"

#include "base/path.h"
#include "cc/linker_args.h"
#include "libraries/packages.h"
#include "model/names.h"

enum { LONGEST_CHAIN = 500 };

static bool is_mac(const ct_link_units *units) { return ct_machine_is_mac(units->paths->toolset->machine); }

static const char *shared_suffix(const ct_link_units *units) { return is_mac(units) ? ".dylib" : ".so"; }

/* The libraries of the first folder that has any. `name` may have wildcards. */
static ct_list find_libraries(ct_context *cx, const ct_link_units *units, ct_list dirs, const char *name,
                              bool is_static) {
    ct_list paths = {0}, suffixes = is_static ? CT_LIST(".a") : CT_LIST(shared_suffix(units), ".a");
    CT_EACH(dir, dirs) {
        CT_EACH(suffix, suffixes) {
            ct_list files = ct_dir_matches(cx, units->paths->inputs, dir, CT_CONCAT(cx, "lib", name, suffix));
            CT_EACH(file, files) {
                ct_list_add(cx, &paths, ct_path_join(cx, dir, file));
            }
            if (paths.count) {
                return paths;
            }
        }
    }
    return paths;
}

/* Whether the linker drops the unused libraries of a program that is built in the user's shell. */
static bool links_as_needed(const ct_toolset *toolset) {
    bool is_on = false;
    CT_EACH(arg, toolset->linker_args) {
        if (ct_has_suffix(arg, ".o") && !strstr(ct_path_name(arg), "crt")) {
            return is_on;
        }
        is_on = *arg == '-' && ct_has_suffix(arg, "-as-needed") ? !ct_has_suffix(arg, "-no-as-needed") : is_on;
    }
    return false;
}

static void add_library(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, const char *path) {
    const ct_search_paths *paths = units->paths;
    const char *dir = ct_path_parent(cx, path);
    bool is_shared = !ct_has_suffix(path, ".a");
    ct_list_add_optional(cx, &unit->linkopts,
                         is_shared && links_as_needed(paths->toolset) ? CT_DIRECTIVE_AS_NEEDED : NULL);
    ct_list_add(cx, &unit->linkopts, path);
    ct_list_add_optional(cx, &unit->shared_dirs, is_shared && !is_mac(units) ? dir : NULL);
    bool is_searched = ct_dirs_have(cx, paths->inputs, paths->library_dirs, dir);
    bool is_users = paths->toolset->native && ct_dirs_have(cx, paths->inputs, paths->toolset->link_dirs, dir) &&
                    !ct_list_matches(CT_LIST("/lib*", "/usr/lib*"), dir);
    if (ct_list_has(unit->library_dirs, dir) || (is_searched && !is_users)) {
        return;
    }
    ct_list_add(cx, &unit->library_dirs, dir);
    /* As CMake does for a folder that is not the system's: the loader would take another copy, or find none. */
    if (is_shared && paths->pc_sysroot && ct_path_within(dir, paths->pc_sysroot) && !paths->toolset->native) {
        ct_linker_add_dir_option(cx, &unit->linkopts, "-rpath-link", dir);
    } else if (is_shared && !paths->forbids_rpath) {
        ct_linker_add_dir_option(cx, &unit->linkopts, "-rpath", dir);
    }
}

static const char *not_found(ct_context *cx, const ct_link_units *units, const char *name, ct_list dirs,
                             bool is_static) {
    if (*name == ':') {
        return ct_format(cx, "there is no %s in %s", name + 1, ct_list_join(cx, ct_list_unique(cx, dirs), ", "));
    }
    const char *shared = is_static ? "" : CT_CONCAT(cx, "lib", name, shared_suffix(units), " or ");
    return ct_format(cx, "there is no %slib%s.a in %s", shared, name, ct_list_join(cx, ct_list_unique(cx, dirs), ", "));
}

/* Returns whether one of the libraries is static. */
static bool add_link_flags(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, const ct_pc_file *file,
                           ct_list search_dirs, ct_list flags, bool is_static) {
    /* Beside the file first: its -L may be that of a prefix which has been moved, or of a sysroot. */
    ct_list dirs = ct_list_copy(cx, CT_LIST(ct_path_parent(cx, ct_path_parent(cx, file->path))));
    ct_list_extend(cx, &dirs, search_dirs);
    if (!is_static) {
        ct_list_extend(cx, &dirs, units->paths->library_dirs);
    }
    bool has_archive = false;
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i], *name = ct_skip_prefix(flag, "-l");
        if (ct_has_prefix(flag, "-L")) {
            i += !flag[2];
        } else if (*flag == '/' && strstr(ct_path_name(flag), "lib") &&
                   (!i || *flags.items[i - 1] != '-' || flags.items[i - 1][1] == 'l' || flags.items[i - 1][1] == 'L')) {
            add_library(cx, units, unit, flag);
            has_archive |= ct_has_suffix(flag, ".a");
            if (!ct_inputs_exists(cx, units->paths->inputs, flag)) {
                unit->failure = ct_format(cx, "there is no %s, which %s names", flag, file->path);
            }
        } else if (!name || !*name || ct_is_runtime_library(name)) {
            ct_list_add(cx, &unit->linkopts, flag);
        } else {
            const char *path = *name == ':' ? ct_dirs_find(cx, units->paths->inputs, dirs, name + 1)
                                            : ct_list_first(find_libraries(cx, units, dirs, name, is_static));
            if (path) {
                add_library(cx, units, unit, path);
                has_archive |= ct_has_suffix(path, ".a");
            } else if (is_mac(units) && !is_static) {
                ct_list_add(cx, &unit->linkopts, flag); /* the SDK has only .tbd files */
            } else {
                unit->failure =
                    CT_CONCAT(cx, not_found(cx, units, name, dirs, is_static), ", which ", file->path, " names");
            }
        }
    }
    return has_archive;
}

static void add_compile_flags(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, ct_list flags) {
    const ct_search_paths *paths = units->paths;
    ct_args args = {0};
    ct_args_parse(cx, &args, flags, "a package's Cflags");
    CT_EACH_ARG(arg, args) {
        if (ct_has_prefix(arg->text, "-D") && arg->value) {
            ct_list_add(cx, &unit->defines, arg->value);
        } else if (!ct_arg_is(arg, CT_ANGLE_DIR) && !ct_arg_is(arg, CT_SYSTEM_DIR)) {
            ct_list words = {0};
            ct_arg_spell(cx, &words, arg);
            ct_list_add(cx, &unit->cflags, ct_list_join(cx, words, "\n"));
        }
    }
    ct_list dirs = ct_pc_dirs_of(cx, flags, CT_LIST("-I", "-isystem")), covered = ct_list_copy(cx, paths->include_dirs);
    ct_list_add_optional(cx, &covered, units->installation.include_dir);
    if (units->installation.prefix) {
        ct_list_add(cx, &covered, ct_path_join(cx, units->installation.prefix, "include"));
    }
    CT_EACH(dir, dirs) {
        /* A file in a sysroot speaks of /usr, and means the target's. */
        bool is_the_machines =
            ct_equal(dir, "/usr/include") || (!paths->toolset->native && ct_path_within(dir, "/usr/include"));
        if (!is_the_machines && ct_inputs_is_dir(cx, paths->inputs, dir) &&
            !ct_dirs_have(cx, paths->inputs, covered, dir)) {
            ct_list_add(cx, &unit->include_dirs, dir);
        }
    }
}

static ct_list all_pc_dirs(ct_context *cx, ct_link_units *units) {
    if (units->all_pc_dirs.count) {
        return units->all_pc_dirs;
    }
    ct_list dirs = ct_list_copy(cx, units->installation.pc_dirs);
    /* What a library in /usr was built against gives way to the user's own, as it does for the compiler. */
    if (ct_equal(units->installation.prefix, "/usr")) {
        dirs = (ct_list){0};
    }
    ct_list_extend(cx, &dirs, units->paths->pc_dirs);
    ct_list_extend(cx, &dirs, units->installation.pc_dirs);
    units->all_pc_dirs = ct_list_unique(cx, dirs);
    return units->all_pc_dirs;
}

/* A unit, with the file that it is made from. */
struct known_unit {
    ct_link_unit unit;
    ct_link_unit headers; /* only what compiling needs, which is all that Requires.private gives of a shared library */
    const ct_pc_file *file;
    ct_list search_dirs;     /* its -L, and those of what it requires */
    struct known_unit *head; /* the one at which its cycle of Requires was entered, which has all of that cycle */
    size_t depth;            /* while it is open, and otherwise 0 */
};

static struct known_unit *unit_of_file(ct_context *cx, ct_link_units *units, ct_list dirs, const char *name,
                                       bool is_static);

static bool is_empty(const ct_link_unit *unit) {
    return !unit->defines.count && !unit->cflags.count && !unit->include_dirs.count && !unit->deps.count;
}

static void add_dep(ct_context *cx, ct_link_unit *unit, const ct_link_unit *dep, bool is_for_headers) {
    if (!is_for_headers || !is_empty(dep)) {
        CT_PUSH(cx, &unit->deps, dep); // NOLINT(bugprone-sizeof-expression)
    }
}

/* Sets `failure` if there is none that will do. */
static struct known_unit *required_unit(ct_context *cx, ct_link_units *units, const struct known_unit *known,
                                        const ct_requirement *need, bool is_static, const char **failure) {
    const char *path = known->file->path, *name = known->unit.name, *version = NULL;
    /* Its own parts lie beside it. */
    ct_list dirs = ct_list_copy(cx, CT_LIST(ct_path_parent(cx, path)));
    bool is_own =
        strncmp(need->name, name, strcspn(name, "_-+")) == 0 && ct_package_find(cx, units->paths, dirs, need->name);
    dirs = is_own ? dirs : all_pc_dirs(cx, units);
    struct known_unit *dep = unit_of_file(cx, units, dirs, need->name, is_static && is_own);
    const char *provider = dep || !failure ? NULL : ct_package_provider(cx, units->paths, dirs, need->name, &version);
    dep = provider ? unit_of_file(cx, units, dirs, provider, false) : dep;
    version = version || !dep ? version : dep->file->version;
    if (failure && !dep) {
        *failure = strchr(need->name, ':') ? ct_format(cx, "%s requires %s, which no package has", path, need->name)
                                           : ct_format(cx, "%s requires %s, and there is no %s.pc in %s", path,
                                                       need->name, need->name, ct_list_join(cx, dirs, ", "));
    } else if (failure && !ct_requirement_is_met(need, version)) {
        *failure = ct_format(cx, "%s requires %s %s %s, and %s is %s", path, need->name, need->comparison,
                             need->version, dep->file->path, version);
    }
    return dep;
}

/* Any unit of a cycle needs all the others. */
static struct known_unit *whole_cycle(struct known_unit *known) {
    while (known->head && !known->head->depth) {
        known = known->head;
    }
    return known;
}

/* A private one that is not linked may be missing: many are installed without their .pc files. */
static void add_requirements(ct_context *cx, ct_link_units *units, struct known_unit *known, ct_requirements needs,
                             bool is_static, bool is_linked) {
    ct_link_unit *unit = &known->unit;
    CT_EACH_ITEM(ct_requirement, need, needs) {
        struct known_unit *dep = required_unit(cx, units, known, need, is_static, is_linked ? &unit->failure : NULL);
        ct_list_add(cx, &unit->required, need->name);
        dep = dep ? whole_cycle(dep) : NULL;
        struct known_unit *open = !dep || dep->depth ? dep : dep->head;
        if (open && open != known && is_linked && (!known->head || open->depth < known->head->depth)) {
            known->head = open;
        }
        if (dep && is_linked && dep->unit.failure) {
            unit->failure = dep->unit.failure;
        } else if (dep && !dep->depth) {
            add_dep(cx, unit, is_linked ? &dep->unit : &dep->headers, !is_linked);
            add_dep(cx, &known->headers, &dep->headers, true);
            ct_list_extend(cx, &known->search_dirs, is_linked ? dep->search_dirs : (ct_list){0});
        }
    }
    known->search_dirs = ct_list_unique(cx, known->search_dirs);
}

static struct known_unit *unit_of_file(ct_context *cx, ct_link_units *units, ct_list dirs, const char *name,
                                       bool is_static) {
    const ct_pc_file *file = ct_package_find(cx, units->paths, dirs, name);
    const char *key = file ? CT_CONCAT(cx, file->path, " ", name) : NULL;
    struct known_unit *known = key ? ct_map_get(&units->units, key) : NULL;
    if (known || !file) {
        return known;
    }
    known = CT_NEW(cx, struct known_unit);
    *known = (struct known_unit){.unit = {name, .failure = file->failure}, .file = file};
    ct_map_set(cx, &units->units, key, known);
    if (units->depth == LONGEST_CHAIN) {
        known->unit.failure = ct_format(cx, "%s is required through more than %d others", file->path, LONGEST_CHAIN);
        return known;
    }
    known->depth = ++units->depth;
    add_compile_flags(cx, units, &known->unit, file->cflags);
    known->headers = known->unit;
    known->headers.name = CT_CONCAT(cx, name, ".headers");
    known->search_dirs = ct_pc_dirs_of(cx, file->libs, CT_LIST("-L"));
    ct_list_extend(cx, &known->search_dirs, ct_pc_dirs_of(cx, file->private_libs, CT_LIST("-L")));
    add_requirements(cx, units, known, file->public_needs, is_static, true);
    bool has_archive = add_link_flags(cx, units, &known->unit, file, known->search_dirs, file->libs, is_static);
    add_requirements(cx, units, known, file->private_needs, is_static, has_archive);
    if (has_archive) {
        add_link_flags(cx, units, &known->unit, file, known->search_dirs, file->private_libs, false);
        add_compile_flags(cx, units, &known->unit, file->private_cflags);
    }
    units->depth--;
    known->depth = 0;
    return known;
}

ct_list ct_link_units_pc_names(ct_context *cx, ct_link_units *units) {
    if (units->is_listed) {
        return units->own_pc_names;
    }
    CT_EACH(dir, units->installation.pc_dirs) {
        ct_list files = ct_dir_matches(cx, units->paths->inputs, dir, "*.pc");
        CT_EACH(file, files) {
            const char *name = ct_path_with_suffix(cx, file, "");
            ct_list_add_optional(cx, &units->own_pc_names, ct_map_add_key(cx, &units->own_pc_set, name) ? name : NULL);
        }
    }
    units->is_listed = true;
    return units->own_pc_names;
}

const ct_link_unit *ct_link_unit_of_pc(ct_context *cx, ct_link_units *units, const char *name) {
    ct_link_units_pc_names(cx, units);
    if ((strchr(name, ':') || ct_map_get(&units->own_pc_set, name)) && !ct_map_get(&units->by_pc_name, name)) {
        struct known_unit *known = unit_of_file(cx, units, units->installation.pc_dirs, name, units->is_static);
        ct_map_set(cx, &units->by_pc_name, name, known ? &whole_cycle(known)->unit : NULL);
    }
    return ct_map_get(&units->by_pc_name, name);
}

/* Without .pc files nothing says which of a set a program needs, or in what order. */
static void add_set(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, ct_list paths) {
    bool needs_group = paths.count > 1 && !is_mac(units);
    if (needs_group) {
        ct_list_add(cx, &unit->linkopts, "-Wl,--push-state,--as-needed,--start-group");
    }
    CT_EACH(path, paths) {
        add_library(cx, units, unit, path);
    }
    if (needs_group) {
        ct_list_add(cx, &unit->linkopts, "-Wl,--end-group,--pop-state");
    }
}

const ct_link_unit *ct_link_unit_of_libraries(ct_context *cx, ct_link_units *units, ct_list names, ct_list optional) {
    ct_list all = ct_list_copy(cx, names);
    ct_list_extend(cx, &all, optional);
    const char *key = ct_list_join(cx, all, "+");
    ct_link_unit *unit = ct_map_get(&units->units, key);
    if (unit) {
        return unit;
    }
    unit = CT_NEW(cx, ct_link_unit);
    unit->name = key;
    ct_map_set(cx, &units->units, key, unit);
    ct_list dirs = ct_list_copy(cx, units->installation.library_dirs);
    /* A prefix that has a lib folder has its libraries there. One from elsewhere would be another version. */
    if (!dirs.count) {
        dirs = units->paths->library_dirs;
    }
    CT_EACH(name, all) {
        ct_list paths =
            ct_is_runtime_library(name) ? (ct_list){0} : find_libraries(cx, units, dirs, name, units->is_static);
        if (ct_is_runtime_library(name)) {
            ct_list_add(cx, &unit->linkopts, CT_CONCAT(cx, "-l", name));
        } else if (!paths.count && ct_list_has(names, name)) {
            unit->failure = not_found(cx, units, name, dirs, units->is_static);
        }
        add_set(cx, units, unit, paths);
    }
    return unit;
}
