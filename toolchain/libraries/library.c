#include "libraries/library.h"

#include "base/env.h"
#include "base/path.h"
#include "base/process.h"
#include "libraries/library_version.h"
#include "libraries/packages.h"
#include "libraries/pattern.h"
#include "libraries/rule_sets.h"
#include "settings/nearest.h"

#define NO_PYTHON "no Python interpreter is configured"

ct_site_search ct_site_search_start(ct_context *cx, const ct_prober *prober, const ct_site *site) {
    return (ct_site_search){
        .inputs = prober->inputs,
        .site = site,
        .paths = {ct_search_paths_of(cx, prober, &site->target), ct_search_paths_of(cx, prober, &site->exec)},
    };
}

const ct_python_packages *ct_site_search_python(ct_context *cx, ct_site_search *search) {
    if (!search->python) {
        search->python = CT_NEW(cx, ct_python_packages);
        *search->python = ct_python_packages_find(cx, search->inputs, &search->site->python);
    }
    return search->python;
}

static bool has_pc_files(ct_context *cx, const ct_library *library, ct_link_units *units) {
    CT_EACH(name, library->recipe->targets.items[0].pkg_config) {
        if (ct_link_unit_of_pc(cx, units, name)) {
            return true;
        }
    }
    return false;
}

static bool is_found(const ct_library *library, enum ct_role role) {
    return library->units[role].installation.include_dir ||
           !(library->recipe->package || ct_telling_header(library->recipe));
}

/* A misspelled name must not pass for a package that the site lacks, since the library alone has none of its flags. */
static const char *misspelling(ct_context *cx, const ct_library *library, ct_link_units *units, const char *name,
                               const char *linked) {
    const char *nearest = ct_nearest(cx, name, ct_link_units_pc_names(cx, units));
    const ct_pc_file *file = nearest && ct_is_near(cx, name, nearest)
                                 ? ct_package_find(cx, units->paths, units->installation.pc_dirs, nearest)
                                 : NULL;
    if (!file || !linked || !ct_list_has(file->libs, CT_CONCAT(cx, "-l", linked)) || ct_has_prefix(nearest, name)) {
        return NULL;
    }
    return ct_format(cx, "%s names %s.pc, and the package of lib%s is %s", library->recipe->path, name, linked,
                     file->path);
}

static ct_resolved_target provide_link(ct_context *cx, ct_library *library, enum ct_role role,
                                       const ct_recipe_target *target, ct_list captures) {
    ct_link_units *units = &library->units[role];
    if (!is_found(library, role)) {
        return (ct_resolved_target){.failure = ct_installation_search_text(cx, units->paths, library->recipe)};
    }
    ct_list names = {0};
    CT_EACH(pattern, target->pkg_config) {
        const char *name = ct_replace(cx, ct_pattern_fill(cx, pattern, captures), "/", "_");
        const ct_link_unit *unit = ct_link_unit_of_pc(cx, units, name);
        if (unit) {
            return (ct_resolved_target){.failure = unit->failure, .unit = unit};
        }
        ct_list_add(cx, &names, name);
    }
    /* Where there are .pc files, a pattern that finds none names a part that this version lacks. An exact label falls
     * back on its libraries, since a site may ship only some of the .pc files. */
    bool is_lacking = names.count && strchr(target->label, '{') && has_pc_files(cx, library, units);
    if ((target->libraries.count || target->optional.count) && !is_lacking) {
        const char *failure = names.count && library->recipe->path
                                  ? misspelling(cx, library, units, names.items[0], ct_list_first(target->libraries))
                                  : NULL;
        const ct_link_unit *unit =
            ct_link_unit_of_libraries(cx, units, ct_pattern_fill_all(cx, target->libraries, captures),
                                      ct_pattern_fill_all(cx, target->optional, captures));
        return (ct_resolved_target){.failure = failure ? failure : unit->failure, .unit = unit};
    }
    if (!names.count) {
        return (ct_resolved_target){0};
    }
    ct_list dirs = units->installation.pc_dirs;
    return (ct_resolved_target){
        .failure = ct_format(cx, "there is no %s.pc in %s", ct_list_join(cx, names, ".pc or "),
                             dirs.count ? ct_list_join(cx, dirs, ", ") : "a pkgconfig folder beside it")};
}

/* The one that came with the headers, before any other on PATH. */
static ct_resolved_target provide_program(ct_context *cx, const ct_library *library, ct_list names) {
    const ct_link_units *units = &library->units[CT_EXEC];
    ct_list dirs = {0};
    if (units->installation.prefix) {
        ct_list_add(cx, &dirs, ct_path_join(cx, units->installation.prefix, "bin"));
    }
    ct_list_extend(cx, &dirs, units->paths->program_dirs);
    CT_EACH(dir, dirs) {
        CT_EACH(name, names) {
            const char *path = ct_path_join(cx, dir, name);
            if (ct_inputs_is_program(cx, library->search->inputs, path)) {
                return (ct_resolved_target){.program = path};
            }
        }
    }
    return (ct_resolved_target){.failure =
                                    ct_format(cx, "there is no program %s in %s", ct_list_join(cx, names, " or "),
                                              ct_list_join(cx, ct_list_unique(cx, dirs), ", "))};
}

static const char *find_python_include(ct_context *cx, ct_inputs *inputs, const ct_python_packages *python,
                                       ct_list paths) {
    CT_EACH(path, paths) {
        if (!ct_equal(path, ".")) {
            const char *dir = ct_dirs_find(cx, inputs, python->dirs, path);
            if (dir) {
                return dir;
            }
        } else if (python->include_dir &&
                   ct_inputs_exists(cx, inputs, ct_path_join(cx, python->include_dir, "Python.h"))) {
            return python->include_dir;
        }
    }
    return NULL;
}

static ct_resolved_target provide_python(ct_context *cx, const ct_library *library, const ct_recipe_target *target,
                                         ct_list captures) {
    const ct_python_packages *python = ct_site_search_python(cx, library->search);
    ct_resolved_target provision = {0};
    if (!python->interpreter) {
        provision.failure = NO_PYTHON;
    } else if (target->python_metadata) {
        const char *name = ct_pattern_fill(cx, target->python_metadata, captures);
        provision.python_metadata = ct_python_package_metadata(cx, python, name);
        provision.failure =
            provision.python_metadata ? NULL : ct_format(cx, "%s has no metadata of %s", python->interpreter, name);
    } else if (target->python) {
        const char *name = ct_pattern_fill(cx, target->python, captures);
        if (!ct_python_package_version(cx, python, name)) {
            provision.failure = ct_format(cx, "%s has no package %s", python->interpreter, name);
        }
    } else {
        ct_list paths = ct_pattern_fill_all(cx, target->python_include, captures);
        provision.python_include = find_python_include(cx, library->search->inputs, python, paths);
        if (!provision.python_include) {
            provision.failure = ct_format(cx, "%s has no %s", python->interpreter,
                                          ct_list_has(paths, ".") ? "Python.h" : ct_list_join(cx, paths, " or "));
        }
    }
    return provision;
}

ct_resolved_target ct_library_resolve(ct_context *cx, ct_library *library, enum ct_role role,
                                      const ct_recipe_target *target, ct_list captures) {
    if (ct_list_has(target->programs, ".")) {
        const char *interpreter = library->search->site->python.interpreter;
        return (ct_resolved_target){.failure = interpreter ? NULL : NO_PYTHON, .program = interpreter};
    }
    if (target->programs.count) {
        return provide_program(cx, library, ct_pattern_fill_all(cx, target->programs, captures));
    }
    if (target->python || target->python_metadata) {
        return provide_python(cx, library, target, captures);
    }
    if (target->is_empty || target->is_licence || target->alias || target->rule) {
        return (ct_resolved_target){0};
    }
    ct_resolved_target provision = provide_link(cx, library, role, target, captures);
    if (target->python_include.count && !provision.failure) {
        ct_resolved_target headers = provide_python(cx, library, target, captures);
        headers.unit = provision.unit;
        return headers;
    }
    return provision;
}

ct_list ct_library_loader_dirs(ct_context *cx, const ct_library *library, const char *program) {
    const ct_toolset *exec = &library->search->site->exec;
    const char *prefix = ct_path_parent(cx, ct_path_parent(cx, program));
    ct_list dirs = {0}, shells = ct_env_dirs(cx, exec->compilers.env, ct_machine_loader_path(exec->machine));
    if (ct_equal(prefix, "/usr") || ct_equal(prefix, "/")) {
        return shells;
    }
    ct_list names = CT_LIST("lib64", "lib");
    CT_EACH(name, names) {
        const char *dir = ct_path_join(cx, prefix, name);
        ct_list_add_optional(cx, &dirs, ct_inputs_is_dir(cx, library->search->inputs, dir) ? dir : NULL);
    }
    ct_list_extend(cx, &dirs, shells);
    ct_list_extend(cx, &dirs, exec->run_dirs);
    return ct_list_unique(cx, dirs);
}

/* protoc writes code for the headers of its own version, and no others. */
static void check_program(ct_context *cx, ct_library *library) {
    const ct_recipe *recipe = library->recipe;
    const char *program = provide_program(cx, library, recipe->version.programs).program;
    if (!program) {
        return;
    }
    const ct_toolset *exec = &library->search->site->exec;
    ct_process process = {.command = CT_LIST(program, "--version"),
                          .env = exec->compilers.env,
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    ct_env_set_dirs(cx, &process.env, ct_machine_loader_path(exec->machine),
                    ct_library_loader_dirs(cx, library, program));
    ct_inputs_watch(cx, library->search->inputs, program);
    if (!ct_process_run(cx, &process)) {
        library->fault =
            ct_format(cx, "%s does not run\n  %s\n  add the folder of any library that it lacks to LD_LIBRARY_PATH",
                      program, ct_process_failure(cx, &process));
        return;
    }
    const char *version = ct_version_in(cx, process.output);
    enum ct_order order = ct_version_compare(version, library->version, recipe->version.parts);
    if (order == CT_OLDER || order == CT_NEWER) {
        library->fault = ct_format(cx,
                                   "%s is %s, but the headers in %s are %s\n"
                                   "  the code that it writes compiles only against its own version\n"
                                   "  install the same version of both, or put the right %s first on PATH",
                                   program, version, library->units[CT_TARGET].installation.include_dir,
                                   library->version, ct_path_name(program));
    }
    if (!recipe->headers.count) {
        library->version = version;
    }
}

static const char *python_version(ct_context *cx, const ct_library *library) {
    const ct_python_packages *python = ct_site_search_python(cx, library->search);
    const char *name = library->recipe->version.python;
    const char *version = ct_equal(name, ".") ? python->version : ct_python_package_version(cx, python, name);
    return version && *version ? version : NULL;
}

static const char *why_missing(ct_context *cx, ct_library *library) {
    const ct_recipe *recipe = library->recipe;
    const ct_link_units *units = &library->units[CT_TARGET];
    if (!is_found(library, CT_TARGET)) {
        return ct_installation_search_text(cx, units->paths, recipe);
    }
    const ct_recipe_target *first = &recipe->targets.items[0];
    bool has_placeholders = strchr(first->label, '{') || (first->python && strchr(first->python, '{'));
    if (has_placeholders && first->python && !library->search->site->python.interpreter) {
        return NO_PYTHON;
    }
    return has_placeholders ? NULL : ct_library_resolve(cx, library, CT_TARGET, first, (ct_list){0}).failure;
}

static void find_folder(ct_context *cx, ct_library *library) {
    const ct_search_paths *paths = &library->search->paths[CT_EXEC];
    ct_list prefixes = ct_rule_set_prefixes(cx, paths), folders = library->recipe->folders;
    for (size_t i = 0; i < prefixes.count * folders.count && !library->folder; i++) {
        library->folder = ct_dirs_find(cx, paths->inputs, CT_LIST(prefixes.items[i / folders.count]),
                                       folders.items[i % folders.count]);
    }
    if (library->folder) {
        library->version = ct_rule_set_version(cx, paths->inputs, library->folder);
    } else {
        library->missing =
            ct_format(cx, "there is no %s in %s", ct_list_join(cx, folders, " or "), ct_list_join(cx, prefixes, ", "));
    }
}

ct_library *ct_library_find(ct_context *cx, ct_site_search *search, const ct_recipe *recipe, bool is_static) {
    ct_library *library = CT_NEW(cx, ct_library);
    *library = (ct_library){.recipe = recipe, .search = search};
    if (recipe->folders.count) {
        find_folder(cx, library);
        return library;
    }
    for (enum ct_role role = CT_TARGET; role <= CT_EXEC; role++) {
        const ct_search_paths *paths = &search->paths[role];
        library->units[role] = (ct_link_units){paths, ct_installation_find(cx, paths, recipe), .is_static = is_static};
    }
    const ct_installation *installation = &library->units[CT_TARGET].installation;
    library->missing = why_missing(cx, library);
    /* Its package is there, so this says why it is not served. */
    if (library->missing && !recipe->path) {
        library->fault = ct_format(
            cx,
            "the site's %s cannot be used\n  %s\n  install or upgrade what that names, or take %s out of repositories.%s",
            recipe->name, library->missing, recipe->name, is_static ? "static" : "site");
        library->missing = NULL;
    } else if (library->missing) {
        return library;
    }
    library->version = recipe->version.python
                           ? python_version(cx, library)
                           : ct_installation_version(cx, &search->paths[CT_TARGET], installation, recipe->version);
    if (recipe->version.programs.count) {
        check_program(cx, library);
    }
    return library;
}

bool ct_library_is_under(ct_context *cx, ct_library *library, ct_list prefixes) {
    const ct_recipe *recipe = library->recipe;
    const char *place = library->folder ? library->folder : library->units[CT_TARGET].installation.include_dir;
    if (!place && recipe->targets.count) {
        place = ct_library_resolve(cx, library, CT_EXEC, recipe->targets.items, (ct_list){0}).program;
    }
    place = place ? place : library->search->site->python.interpreter;
    const char *real = place ? ct_inputs_real(cx, library->search->inputs, place) : NULL;
    CT_EACH(prefix, prefixes) {
        const char *real_prefix = ct_inputs_real(cx, library->search->inputs, prefix);
        if (real && (ct_path_within(place, prefix) || (real_prefix && ct_path_within(real, real_prefix)))) {
            return true;
        }
    }
    return false;
}
