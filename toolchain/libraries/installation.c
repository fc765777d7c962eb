#include "libraries/installation.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "libraries/library_version.h"

const ct_pc_file *ct_pc_find(ct_context *cx, ct_inputs *inputs, ct_list dirs, const char *name) {
    const char *path = strchr(name, '/') ? NULL : ct_dirs_find(cx, inputs, dirs, CT_CONCAT(cx, name, ".pc"));
    if (!path) {
        return NULL;
    }
    ct_buffer text;
    errno = EINVAL;
    if (!ct_inputs_is_file(cx, inputs, path) || !ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read %s\n  %s\n  a .pc file is readable text of at most 1 MiB", path,
                strerror(errno));
    }
    ct_pc_file *file = CT_NEW(cx, ct_pc_file);
    *file = ct_pc_parse(cx, path, text);
    return file;
}

ct_list ct_pc_dirs_of(ct_context *cx, ct_list flags, ct_list options) {
    ct_list dirs = {0};
    for (size_t i = 0; i < flags.count; i++) {
        CT_EACH(option, options) {
            const char *dir = ct_skip_prefix(flags.items[i], option);
            if (dir && !*dir) {
                dir = flags.items[i + 1];
            }
            if (dir && *dir == '/') {
                ct_list_add(cx, &dirs, ct_path_normalize(cx, dir));
            }
        }
    }
    return dirs;
}

static const char *telling_header(const ct_recipe *recipe) {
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
            if (ct_dir_matches(cx, inputs, place, telling_header(recipe)).count) {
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
    ct_list dirs = {0}, usual = CT_LIST("lib64", "lib");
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
            if (ct_inputs_is_dir(cx, paths->inputs, pc_dir)) {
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
        const ct_pc_file *file = ct_pc_find(cx, paths->inputs, paths->pkg_config_path, name);
        if (!file) {
            continue;
        }
        const char *pc_dir = ct_path_parent(cx, file->path);
        ct_list dirs = ct_pc_dirs_of(cx, file->cflags, CT_LIST("-I", "-isystem"));
        if (file->include_dir && *file->include_dir == '/') {
            ct_list_add(cx, &dirs, ct_path_normalize(cx, file->include_dir));
        }
        /* The prefix may have been moved since the file was written. */
        ct_list_add(cx, &dirs, ct_path_normalize(cx, CT_CONCAT(cx, pc_dir, "/../../include")));
        const char *include_dir = find_headers(cx, paths->inputs, dirs, recipe);
        if (include_dir) {
            return around(cx, paths, include_dir, CT_LIST(pc_dir));
        }
    }
    return (ct_installation){0};
}

ct_installation ct_installation_find(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe) {
    if (!telling_header(recipe)) {
        ct_installation anywhere = {.pc_dirs = ct_list_copy(cx, paths->pkg_config_path)};
        CT_EACH(dir, paths->library_dirs) {
            ct_list_add(cx, &anywhere.pc_dirs, ct_path_join(cx, dir, "pkgconfig"));
        }
        return anywhere;
    }
    ct_installation installation = by_pc_file(cx, paths, recipe);
    if (installation.include_dir) {
        return installation;
    }
    const char *include_dir = find_headers(cx, paths->inputs, paths->include_dirs, recipe);
    return include_dir ? around(cx, paths, include_dir, (ct_list){0}) : installation;
}

const char *ct_installation_search_text(ct_context *cx, const ct_search_paths *paths, const ct_recipe *recipe) {
    const char *text =
        ct_format(cx, "there is no %s in %s", telling_header(recipe), ct_list_join(cx, paths->include_dirs, ", "));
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

const char *ct_installation_version(ct_context *cx, ct_inputs *inputs, const ct_installation *installation,
                                    ct_recipe_version where) {
    const char *version = NULL;
    if (where.header && installation->include_dir) {
        version = version_in_header(cx, inputs, ct_path_join(cx, installation->include_dir, where.header), where);
    }
    if (!version && where.pkg_config) {
        const ct_pc_file *file = ct_pc_find(cx, inputs, installation->pc_dirs, where.pkg_config);
        version = file ? file->version : NULL;
    }
    return version;
}
