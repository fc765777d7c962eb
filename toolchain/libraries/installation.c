#include "libraries/installation.h"

#include "base/file.h"
#include "base/path.h"
#include "libraries/library_version.h"
#include "libraries/packages.h"

const char *ct_telling_header(const ct_recipe *recipe) {
    return recipe->version.header ? recipe->version.header : ct_list_first(recipe->headers);
}

static const char *find_headers(ct_context *cx, ct_inputs *inputs, ct_list dirs, const ct_recipe *recipe) {
    CT_EACH(dir, dirs) {
        ct_list places = ct_list_copy(cx, CT_LIST(dir));
        CT_EACH(subfolder, recipe->subfolders) {
            ct_list names = ct_dir_matches(cx, inputs, dir, subfolder);
            CT_EACH(name, names) {
                ct_list_add(cx, &places, ct_path_join(cx, dir, name));
            }
        }
        CT_EACH(place, places) {
            if (ct_dir_matches(cx, inputs, place, ct_telling_header(recipe)).count) {
                return place;
            }
        }
    }
    return NULL;
}

static const char *prefix_of(ct_context *cx, const char *include_dir) {
    for (const char *dir = include_dir; dir[1]; dir = ct_path_parent(cx, dir)) {
        if (ct_equal(ct_path_name(dir), "include")) {
            return ct_path_parent(cx, dir);
        }
    }
    return NULL;
}

/* Only those like lib, lib64 and lib/TRIPLE: /usr/local is not part of /usr. */
static ct_list library_dirs_under(ct_context *cx, const ct_search_paths *paths, const char *prefix) {
    const char *real_prefix = ct_inputs_real(cx, paths->inputs, prefix);
    ct_list dirs = {0}, usual = CT_LIST(CT_CONCAT(cx, "lib/", paths->multiarch), "lib64", "lib");
    CT_EACH(dir, paths->library_dirs) {
        const char *real = ct_inputs_real(cx, paths->inputs, dir);
        const char *inside = real && real_prefix ? ct_path_within(real, real_prefix) : NULL;
        if (inside && ct_has_prefix(inside, "lib")) {
            ct_list_add(cx, &dirs, dir);
        }
    }
    CT_EACH(name, usual) {
        const char *dir = ct_path_join(cx, prefix, name);
        if (ct_inputs_is_dir(cx, paths->inputs, dir) && !ct_dirs_have(cx, paths->inputs, dirs, dir)) {
            ct_list_add(cx, &dirs, dir);
        }
    }
    return dirs;
}

static ct_installation around(ct_context *cx, const ct_search_paths *paths, const char *include_dir, ct_list pc_dirs) {
    ct_installation installation = {include_dir, prefix_of(cx, include_dir), .pc_dirs = ct_list_copy(cx, pc_dirs)};
    if (installation.prefix) {
        installation.library_dirs = library_dirs_under(cx, paths, installation.prefix);
        ct_list dirs = ct_list_copy(cx, installation.library_dirs);
        ct_list_add(cx, &dirs, ct_path_join(cx, installation.prefix, "share"));
        CT_EACH(dir, dirs) {
            const char *pc_dir = ct_path_join(cx, dir, "pkgconfig");
            if (ct_inputs_is_dir(cx, paths->inputs, pc_dir) &&
                (!paths->has_only_named_pc_dirs || ct_dirs_have(cx, paths->inputs, paths->pc_dirs, pc_dir))) {
                ct_list_add(cx, &installation.pc_dirs, pc_dir);
            }
        }
    }
    return installation;
}

/* As in the shell, a .pc file on PKG_CONFIG_PATH says where the library is. */
static ct_installation by_pc_file(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe) {
    ct_list names = recipe->targets.items[0].pkg_config;
    CT_EACH(name, names) {
        const ct_pc_file *file = ct_package_find(cx, paths, paths->pkg_config_path, name);
        if (!file) {
            continue;
        }
        const char *pc_dir = ct_path_parent(cx, file->path);
        ct_list dirs = ct_pc_dirs_of(cx, file->cflags, CT_LIST("-I", "-isystem"));
        ct_list_add_optional(cx, &dirs, file->include_dir);
        /* The prefix may have been moved since the file was written. */
        ct_list_add(cx, &dirs, ct_path_normalize(cx, CT_CONCAT(cx, pc_dir, "/../../include")));
        const char *include_dir = find_headers(cx, paths->inputs, dirs, recipe);
        if (include_dir) {
            return around(cx, paths, include_dir, CT_LIST(pc_dir));
        }
    }
    return (ct_installation){0};
}

/* Its include folder is the prefix's, since the package's own flags add any folder below that. */
static ct_installation by_package(ct_context *cx, const ct_search_paths *paths, const char *name) {
    const ct_pc_file *file = ct_package_find(cx, paths, paths->pc_dirs, name);
    if (!file) {
        return (ct_installation){0};
    }
    const char *dir = ct_path_parent(cx, file->path),
               *prefix = file->include_dir ? prefix_of(cx, file->include_dir) : NULL;
    if (!prefix || !ct_inputs_is_dir(cx, paths->inputs, prefix)) {
        prefix = dir;
        while (prefix[1] && !ct_list_matches(CT_LIST("lib", "lib[36][24]", "share"), ct_path_name(prefix))) {
            prefix = ct_path_parent(cx, prefix);
        }
        prefix = ct_path_parent(cx, prefix[1] ? prefix : dir);
    }
    return around(cx, paths, ct_path_join(cx, prefix, "include"), CT_LIST(dir));
}

ct_installation ct_installation_find(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe) {
    if (recipe->package) {
        return by_package(cx, paths, recipe->package);
    }
    if (!ct_telling_header(recipe)) {
        return (ct_installation){.pc_dirs = paths->pc_dirs};
    }
    ct_installation installation = by_pc_file(cx, paths, recipe);
    if (installation.include_dir) {
        return installation;
    }
    const char *include_dir = find_headers(cx, paths->inputs, paths->include_dirs, recipe);
    return include_dir ? around(cx, paths, include_dir, (ct_list){0}) : installation;
}

const char *ct_installation_search_text(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe) {
    if (recipe->package) {
        return ct_format(cx, "there is no package %s", recipe->package);
    }
    const char *text =
        ct_format(cx, "there is no %s in %s", ct_telling_header(recipe), ct_list_join(cx, paths->include_dirs, ", "));
    const char *pc_name = ct_list_first(recipe->targets.items[0].pkg_config);
    if (!pc_name) {
        return text;
    }
    const char *dirs = paths->pkg_config_path.count ? ct_list_join(cx, paths->pkg_config_path, ":") : "empty";
    return ct_format(cx, "%s; no %s.pc on PKG_CONFIG_PATH (%s) leads to one", text, pc_name, dirs);
}

static const char *version_in_header(ct_context *cx, ct_inputs *inputs, const char *path, ct_recipe_version where) {
    ct_buffer text;
    if (!ct_inputs_read(cx, inputs, path, 16 * CT_MIB, &text)) {
        return NULL;
    }
    ct_list lines = ct_list_split(cx, ct_buffer_text(text), "\n"), numbers = {0};
    CT_EACH(macro, where.macros) {
        const char *value = ct_macro_value(cx, lines, macro);
        if (!value || *value < '0' || *value > '9') {
            break;
        }
        ct_list_add(cx, &numbers, value);
    }
    if (!numbers.count) {
        return NULL;
    }
    return where.digits ? ct_version_unpack(cx, numbers.items[0], where.digits) : ct_list_join(cx, numbers, ".");
}

const char *ct_installation_version(ct_context *cx, const ct_search_paths *paths, const ct_installation *installation,
                                    ct_recipe_version where) {
    const char *version = NULL;
    if (where.header && installation->include_dir) {
        version =
            version_in_header(cx, paths->inputs, ct_path_join(cx, installation->include_dir, where.header), where);
    }
    if (!version && where.pkg_config) {
        const ct_pc_file *file = ct_package_find(cx, paths, installation->pc_dirs, where.pkg_config);
        version = file ? file->version : NULL;
    }
    return version;
}
