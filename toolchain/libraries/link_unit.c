#include "libraries/link_unit.h"

#include "base/path.h"
#include "cc/linker_args.h"

enum { LONGEST_CHAIN = 500 };

static bool is_mac(const ct_link_units *units) { return ct_machine_is_mac(units->paths->toolset->machine); }

static const char *shared_suffix(const ct_link_units *units) { return is_mac(units) ? ".dylib" : ".so"; }

/* The C and C++ runtime libraries belong to the compiler, whichever folder has them. */
static bool is_runtime(const char *name) {
    return ct_list_has(CT_LIST("c", "m", "dl", "rt", "util", "resolv", "pthread", "atomic", "stdc++", "c++", "c++abi",
                               "gcc", "gcc_s", "gomp", "omp"),
                       name);
}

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

static void add_library(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, const char *path) {
    const ct_search_paths *paths = units->paths;
    const char *dir = ct_path_parent(cx, path);
    ct_list_add(cx, &unit->linkopts, path);
    if (ct_list_has(unit->library_dirs, dir) || ct_dirs_have(cx, paths->inputs, paths->library_dirs, dir)) {
        return;
    }
    ct_list_add(cx, &unit->library_dirs, dir);
    /* Nothing else would tell the loader of it. Tools run with no environment. */
    const ct_toolset *toolset = paths->toolset;
    bool is_known =
        toolset->scope.role == CT_TARGET && ct_dirs_have(cx, paths->inputs, toolset->compilers.loader_dirs, dir);
    if (!ct_has_suffix(path, ".a") && !is_known) {
        ct_linker_add_dir_option(cx, &unit->linkopts, "-rpath", dir);
    }
}

static const char *not_found(ct_context *cx, const ct_link_units *units, const char *name, ct_list dirs,
                             bool is_static) {
    const char *shared = is_static ? "" : CT_CONCAT(cx, "lib", name, shared_suffix(units), " or ");
    return ct_format(cx, "there is no %slib%s.a in %s", shared, name, ct_list_join(cx, ct_list_unique(cx, dirs), ", "));
}

/* Returns whether one of the libraries is static. */
static bool add_link_flags(ct_context *cx, const ct_link_units *units, ct_link_unit *unit, const ct_pc_file *file,
                           ct_list flags, bool is_static) {
    /* Beside the file first: its -L may be that of a prefix which has been moved, or of a sysroot. */
    ct_list dirs = ct_list_copy(cx, CT_LIST(ct_path_parent(cx, ct_path_parent(cx, file->path))));
    ct_list_extend(cx, &dirs, ct_pc_dirs_of(cx, file->libs, CT_LIST("-L")));
    ct_list_extend(cx, &dirs, ct_pc_dirs_of(cx, file->private_libs, CT_LIST("-L")));
    if (!is_static) {
        ct_list_extend(cx, &dirs, units->paths->library_dirs);
    }
    bool has_archive = false;
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i], *name = ct_skip_prefix(flag, "-l");
        if (ct_has_prefix(flag, "-L")) {
            i += !flag[2];
        } else if (!name || !*name || *name == ':' || is_runtime(name)) {
            ct_list_add(cx, &unit->linkopts, flag);
        } else {
            const char *path = ct_list_first(find_libraries(cx, units, dirs, name, is_static));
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
    for (size_t i = 0; i < flags.count; i++) {
        const char *macro = ct_skip_prefix(flags.items[i], "-D");
        ct_list_add_optional(cx, &unit->defines, macro && !*macro ? flags.items[i + 1] : macro);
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
    ct_list_extend(cx, &dirs, units->paths->pkg_config_path);
    CT_EACH(dir, units->paths->library_dirs) {
        CT_ADD(cx, &dirs, ct_path_join(cx, dir, "pkgconfig"),
               ct_path_join(cx, ct_path_parent(cx, dir), "share/pkgconfig"));
    }
    ct_list_extend(cx, &dirs, units->installation.pc_dirs);
    ct_list existing = {0};
    CT_EACH(dir, dirs) {
        ct_list_add_optional(cx, &existing, ct_inputs_is_dir(cx, units->paths->inputs, dir) ? dir : NULL);
    }
    units->all_pc_dirs = ct_list_unique(cx, existing);
    return units->all_pc_dirs;
}

/* A unit, with the file that it is made from. */
struct known_unit {
    ct_link_unit unit;
    const ct_pc_file *file;
    bool is_open;
};

static const struct known_unit *unit_of_file(ct_context *cx, ct_link_units *units, ct_list dirs, const char *name,
                                             bool is_static);

static void add_requirements(ct_context *cx, ct_link_units *units, struct known_unit *known, ct_requirements needs,
                             bool is_static) {
    ct_link_unit *unit = &known->unit;
    const char *path = known->file->path;
    CT_EACH_ITEM(ct_requirement, need, needs) {
        /* Abseil's absl_strings.pc names itself, which pkg-config accepts. */
        if (ct_equal(need->name, unit->name)) {
            continue;
        }
        /* Its own parts lie beside it. */
        ct_list dirs = ct_list_copy(cx, CT_LIST(ct_path_parent(cx, path)));
        bool is_own = strncmp(need->name, unit->name, strcspn(unit->name, "_-+")) == 0 &&
                      ct_dirs_find(cx, units->paths->inputs, dirs, CT_CONCAT(cx, need->name, ".pc"));
        dirs = is_own ? dirs : all_pc_dirs(cx, units);
        const struct known_unit *dep = unit_of_file(cx, units, dirs, need->name, is_static && is_own);
        if (!dep) {
            unit->failure = ct_format(cx, "%s requires %s, and there is no %s.pc in %s", path, need->name, need->name,
                                      ct_list_join(cx, dirs, ", "));
        } else if (!ct_requirement_is_met(need, dep->file->version)) {
            unit->failure = ct_format(cx, "%s requires %s %s %s, and %s is %s", path, need->name, need->comparison,
                                      need->version, dep->file->path, dep->file->version);
        } else if (dep->unit.failure) {
            unit->failure = dep->unit.failure;
        } else {
            CT_PUSH(cx, &unit->deps, &dep->unit); // NOLINT(bugprone-sizeof-expression)
        }
    }
}

static _Noreturn void refuse_chain(ct_context *cx, const ct_link_units *units, const char *path, const char *name) {
    size_t start = 0;
    while (start < units->open.count && !ct_equal(units->open.items[start], name)) {
        start++;
    }
    if (start == units->open.count) {
        ct_fail(cx, CT_BAD_INPUT, "%s is required through too many others\n  the limit is %d\n  shorten that chain",
                path, LONGEST_CHAIN);
    }
    ct_fail(cx, CT_BAD_INPUT, "%s has a cycle in its Requires\n  %s -> %s\n  remove one of these from its .pc file",
            path, ct_list_join(cx, ct_list_tail(cx, units->open, start), " -> "), name);
}

static const struct known_unit *unit_of_file(ct_context *cx, ct_link_units *units, ct_list dirs, const char *name,
                                             bool is_static) {
    const char *path = ct_dirs_find(cx, units->paths->inputs, dirs, CT_CONCAT(cx, name, ".pc"));
    if (!path || strchr(name, '/')) {
        return NULL;
    }
    struct known_unit *known = ct_map_get(&units->units, path);
    if (known ? known->is_open : units->open.count == LONGEST_CHAIN) {
        refuse_chain(cx, units, path, name);
    }
    if (known) {
        return known;
    }
    known = CT_NEW(cx, struct known_unit);
    const ct_pc_file *file = ct_pc_find(cx, units->paths->inputs, dirs, name);
    *known = (struct known_unit){.unit.name = name, .file = file, .is_open = true};
    ct_map_set(cx, &units->units, path, known);
    ct_list_add(cx, &units->open, name);

    add_compile_flags(cx, units, &known->unit, file->cflags);
    bool has_archive = add_link_flags(cx, units, &known->unit, file, file->libs, is_static);
    add_requirements(cx, units, known, file->public_needs, is_static);
    if (has_archive) {
        add_link_flags(cx, units, &known->unit, file, file->private_libs, false);
        add_requirements(cx, units, known, file->private_needs, is_static);
    }
    ct_list_pop(&units->open);
    known->is_open = false;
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
    if (ct_map_get(&units->own_pc_set, name) && !ct_map_get(&units->by_pc_name, name)) {
        const struct known_unit *known = unit_of_file(cx, units, units->installation.pc_dirs, name, units->is_static);
        ct_map_set(cx, &units->by_pc_name, name, known ? &known->unit : NULL);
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

const ct_link_unit *ct_link_unit_of_libraries(ct_context *cx, ct_link_units *units, ct_list names) {
    const char *key = ct_list_join(cx, names, "+");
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
    CT_EACH(name, names) {
        ct_list paths = is_runtime(name) ? (ct_list){0} : find_libraries(cx, units, dirs, name, units->is_static);
        if (is_runtime(name)) {
            ct_list_add(cx, &unit->linkopts, CT_CONCAT(cx, "-l", name));
        } else if (!paths.count) {
            unit->failure = not_found(cx, units, name, dirs, units->is_static);
        }
        add_set(cx, units, unit, paths);
    }
    return unit;
}
