#include "libraries/packages.h"

#include <ctype.h>
#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "libraries/cmake_package.h"

const char *ct_name_key(ct_context *cx, const char *name) {
    char *key = ct_copy(cx, name, strlen(name)), *end = key;
    for (; *name; name++) {
        *end = (char)tolower((unsigned char)*name);
        end += isalnum((unsigned char)*name) || *name == '+';
    }
    *end = '\0';
    return ct_has_prefix(key, "lib") && key[3] ? key + 3 : key;
}

const char *ct_name_stem(ct_context *cx, const char *name) {
    const char *key = ct_name_key(cx, name);
    size_t length = strlen(key);
    while (length > 1 && isdigit((unsigned char)key[length - 1])) {
        length--;
    }
    return ct_copy(cx, key, length);
}

static void set_if_new(ct_context *cx, ct_map *map, const char *key, const char *value) {
    if (!ct_map_get(map, key)) {
        ct_map_set(cx, map, key, value);
    }
}

/* Only the folders are listed: a machine has thousands of packages, and a project asks for a few. */
static const ct_package_index *index_of(ct_context *cx, const ct_search_paths *paths) {
    ct_package_index *index = paths->packages;
    if (index->is_made) {
        return index;
    }
    index->is_made = true;
    CT_EACH(dir, paths->pc_dirs) {
        ct_list files = ct_dir_matches(cx, paths->inputs, dir, "*.pc");
        CT_EACH(file, files) {
            const char *name = ct_path_with_suffix(cx, file, "");
            set_if_new(cx, &index->pc_by_key, ct_name_key(cx, name), name);
            set_if_new(cx, &index->pc_by_stem, ct_name_stem(cx, name), name);
        }
    }
    CT_EACH(dir, paths->cmake_dirs) {
        ct_list names = ct_inputs_list(cx, paths->inputs, dir);
        CT_EACH(name, names) {
            set_if_new(cx, &index->cmake_by_key, ct_name_key(cx, name), ct_path_join(cx, dir, name));
            set_if_new(cx, &index->cmake_by_stem, ct_name_stem(cx, name), ct_path_join(cx, dir, name));
        }
    }
    return index;
}

/* The files that declare the targets come first, and those of a shared library before those of its archive. */
static void read_cmake_files(ct_context *cx, const ct_search_paths *paths, const char *dir, ct_cmake_package *package) {
    ct_list names = ct_dir_matches(cx, paths->inputs, dir, "*.cmake"), files[3] = {0};
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, dir, name);
        ct_buffer text;
        if (ct_inputs_is_file(cx, paths->inputs, path) && ct_inputs_read(cx, paths->inputs, path, 16 * CT_MIB, &text)) {
            size_t turn = !strstr(ct_buffer_text(text), "add_library(") ? 2 : strstr(name, "static") != NULL;
            CT_ADD(cx, &files[turn], path, ct_buffer_text(text));
        }
    }
    for (size_t turn = 0; turn < CT_COUNT(files); turn++) {
        for (size_t i = 0; i < files[turn].count; i += 2) {
            ct_cmake_package_read(cx, package, files[turn].items[i], files[turn].items[i + 1]);
        }
    }
}

/* NULL if there is none of that name. */
static const ct_cmake_package *cmake_package(ct_context *cx, const ct_search_paths *paths, const char *name) {
    const ct_package_index *index = index_of(cx, paths);
    const char *key = ct_name_key(cx, name), *dir = ct_map_get(&index->cmake_by_key, key);
    dir = dir ? dir : ct_map_get(&index->cmake_by_stem, key);
    ct_cmake_package *package = dir ? ct_map_get(&index->files, dir) : NULL;
    if (dir && !package) {
        package = CT_NEW(cx, ct_cmake_package);
        package->name = ct_path_name(dir);
        /* Its files find their prefix by going up, which a symlink like /lib would mislead. */
        const char *real = ct_inputs_real(cx, paths->inputs, dir);
        read_cmake_files(cx, paths, real ? real : dir, package);
        ct_map_set(cx, &paths->packages->files, dir, package);
    }
    return package;
}

static const ct_cmake_package *cmake_package_of(ct_context *cx, const ct_search_paths *paths, const char *name) {
    return cmake_package(cx, paths, ct_copy(cx, name, (size_t)(strstr(name, "::") - name)));
}

static const ct_pc_file *cmake_target(ct_context *cx, const ct_search_paths *paths, const char *name) {
    const ct_cmake_package *package = cmake_package_of(cx, paths, name);
    const char *target = strrchr(name, ':') + 1;
    if (!package || !ct_map_get(&package->by_name, target)) {
        return NULL;
    }
    const char *key = CT_CONCAT(cx, package->name, "::", target);
    ct_pc_file *file = ct_map_get(&paths->packages->files, key);
    if (!file) {
        file = CT_NEW(cx, ct_pc_file);
        *file = ct_cmake_package_target(cx, package, target);
        ct_map_set(cx, &paths->packages->files, key, file);
    }
    return file;
}

struct reading {
    const ct_search_paths *paths;
    ct_pc_file *file;
};

static void read_pc_file(ct_context *cx, void *data) {
    const struct reading *reading = data;
    ct_inputs *inputs = reading->paths->inputs;
    const char *path = reading->file->path;
    ct_buffer text;
    errno = EINVAL;
    if (!ct_inputs_is_file(cx, inputs, path) || !ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read %s as text of at most 1 MiB\n  %s", path, strerror(errno));
    }
    *reading->file = ct_pc_parse(cx, path, text, reading->paths->pc_sysroot);
}

const ct_pc_file *ct_package_find(ct_context *cx, const ct_search_paths *paths, ct_list dirs, const char *name) {
    if (strstr(name, "::")) {
        return cmake_target(cx, paths, name);
    }
    const char *path = strchr(name, '/') ? NULL : ct_dirs_find(cx, paths->inputs, dirs, CT_CONCAT(cx, name, ".pc"));
    ct_pc_file *file = path ? ct_map_get(&paths->packages->files, path) : NULL;
    if (path && !file) {
        file = CT_NEW(cx, ct_pc_file);
        file->path = path;
        /* A broken one must not stop what does not need it. */
        if (ct_try(cx, read_pc_file, &(struct reading){paths, file}) != CT_OK) {
            ct_fail_if_interrupted(cx);
            ct_list lines = ct_list_split(cx, cx->error, "\n");
            file->failure = CT_CONCAT(cx, lines.items[0], ":", lines.count > 1 ? lines.items[1] + 1 : "");
        }
        ct_map_set(cx, &paths->packages->files, path, file);
    }
    return file;
}

static const char *pc_file_called(ct_context *cx, const ct_search_paths *paths, const char *key) {
    const char *name = ct_map_get(&index_of(cx, paths)->pc_by_key, key);
    return name ? name : ct_map_get(&paths->packages->pc_by_stem, key);
}

const char *ct_package_provider(ct_context *cx, const ct_search_paths *paths, ct_list dirs, const char *name,
                                const char **version) {
    if (strstr(name, "::")) {
        const char *provider = pc_file_called(cx, paths, ct_name_key(cx, strrchr(name, ':') + 1));
        return provider ? provider : pc_file_called(cx, paths, ct_name_key(cx, ct_copy(cx, name, strcspn(name, ":"))));
    }
    CT_EACH(dir, dirs) {
        ct_list files = ct_dir_matches(cx, paths->inputs, dir, "*.pc");
        CT_EACH(each, files) {
            const char *provider = ct_path_with_suffix(cx, each, "");
            const ct_pc_file *file = ct_package_find(cx, paths, dirs, provider);
            for (size_t i = 0; file && i < file->provides.count; i++) {
                if (ct_equal(file->provides.items[i].name, name)) {
                    *version = file->provides.items[i].version;
                    return provider;
                }
            }
        }
    }
    return NULL;
}

const char *ct_package_called(ct_context *cx, const ct_search_paths *paths, const char *key) {
    const char *name = pc_file_called(cx, paths, key);
    const ct_cmake_package *package = cmake_package(cx, paths, key);
    if (!package || !package->targets.count) {
        return name;
    }
    /* The user's own prefix comes before the machine's, whichever kind of package each has. */
    const ct_pc_file *file = name ? ct_package_find(cx, paths, paths->pc_dirs, name) : NULL;
    const char *target = package->targets.items[0];
    if (file && (!ct_path_within(file->path, "/usr") || !package->prefix || ct_path_within(package->prefix, "/usr"))) {
        return name;
    }
    CT_EACH(each, package->targets) {
        target = ct_equal(ct_name_stem(cx, each), ct_name_stem(cx, key)) ? each : target;
    }
    return CT_CONCAT(cx, package->name, "::", target);
}

ct_list ct_package_family(ct_context *cx, const ct_search_paths *paths, const char *name) {
    ct_list family = ct_list_copy(cx, CT_LIST(name));
    if (strstr(name, "::")) {
        const ct_cmake_package *package = cmake_package_of(cx, paths, name);
        CT_EACH(target, package->targets) {
            ct_list_add(cx, &family, CT_CONCAT(cx, package->name, "::", target));
        }
        return ct_list_unique(cx, family);
    }
    const ct_pc_file *first = ct_package_find(cx, paths, paths->pc_dirs, name);
    const char *dir = ct_path_parent(cx, first->path), *stem = ct_name_stem(cx, name);
    ct_list files = ct_dir_matches(cx, paths->inputs, dir, "*.pc");
    CT_EACH(each, files) {
        const char *other = ct_path_with_suffix(cx, each, "");
        const ct_pc_file *file =
            ct_has_prefix(ct_name_key(cx, other), stem) ? ct_package_find(cx, paths, CT_LIST(dir), other) : NULL;
        ct_list_add_optional(cx, &family, file && ct_equal(file->version, first->version) ? other : NULL);
    }
    return ct_list_unique(cx, family);
}

const ct_map *ct_libraries_in(ct_context *cx, const ct_search_paths *paths, const char *dir) {
    ct_map *libraries = ct_map_get(&paths->packages->libraries, dir);
    if (libraries) {
        return libraries;
    }
    libraries = CT_NEW(cx, ct_map);
    ct_map_set(cx, &paths->packages->libraries, dir, libraries);
    ct_list files = ct_dir_matches(cx, paths->inputs, dir, "lib*");
    CT_EACH(file, files) {
        if (ct_has_suffix(file, ".so") || ct_has_suffix(file, ".a") || ct_has_suffix(file, ".dylib")) {
            const char *name = ct_path_with_suffix(cx, file, "") + strlen("lib");
            set_if_new(cx, libraries, ct_name_key(cx, name), name);
        }
    }
    return libraries;
}
