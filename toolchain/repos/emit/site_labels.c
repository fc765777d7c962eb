#include "repos/emit/site_labels.h"

#include "base/path.h"
#include "libraries/pattern.h"

enum { DEEPEST_PACKAGE = 3 };

static void add_folders(ct_context *cx, ct_inputs *inputs, const char *root, const char *folder, size_t depth,
                        ct_list *folders) {
    const char *dir = ct_path_join(cx, root, folder);
    ct_list_add(cx, folders, folder);
    ct_list names = depth < DEEPEST_PACKAGE ? ct_inputs_list(cx, inputs, dir) : (ct_list){0};
    CT_EACH(name, names) {
        if (!strchr(name, '.') && ct_inputs_is_dir(cx, inputs, ct_path_join(cx, dir, name))) {
            add_folders(cx, inputs, root, ct_path_join(cx, folder, name), depth + 1, folders);
        }
    }
}

/* A library's packages are the folders of its headers. */
static ct_list header_folders(ct_context *cx, const ct_library *library) {
    const char *root = library->units[CT_TARGET].installation.include_dir;
    ct_list folders = {0};
    CT_EACH(entry, library->recipe->headers) {
        if (root && ct_inputs_is_dir(cx, library->search->inputs, ct_path_join(cx, root, entry))) {
            add_folders(cx, library->search->inputs, root, entry, 1, &folders);
        }
    }
    return folders;
}

/* Adds the label for each of `names` that one of `patterns` matches. */
static void add_matches(ct_context *cx, ct_list *labels, const char *label, ct_list patterns, ct_list names) {
    CT_EACH(pattern, patterns) {
        CT_EACH(name, names) {
            ct_list captures = {0};
            if (ct_pattern_match(cx, pattern, name, &captures)) {
                ct_list_add(cx, labels, ct_pattern_fill(cx, label, captures));
            }
        }
    }
}

/* From "span" to the folders that have a span.h, with a line for each. */
static ct_map homes_of_headers(ct_context *cx, const ct_library *library, ct_list folders) {
    ct_map homes = {0};
    CT_EACH(folder, folders) {
        const char *dir = ct_path_join(cx, library->units[CT_TARGET].installation.include_dir, folder);
        ct_list headers = ct_dir_matches(cx, library->search->inputs, dir, "*.h");
        CT_EACH(header, headers) {
            const char *name = ct_path_with_suffix(cx, header, ""), *earlier = ct_map_get(&homes, name);
            ct_map_set(cx, &homes, name, CT_CONCAT(cx, earlier ? earlier : "", "\n", folder, "/"));
        }
    }
    return homes;
}

static ct_list from_pc_files(ct_context *cx, ct_library *library, const ct_recipe_target *target) {
    ct_list labels = {0}, names = ct_link_units_pc_names(cx, &library->units[CT_TARGET]);
    const char *package = ct_copy(cx, target->label + 2, strcspn(target->label + 2, ":"));
    bool is_any_package = strchr(package, '{');
    ct_list folders = is_any_package ? header_folders(cx, library) : ct_list_copy(cx, CT_LIST(package));
    ct_map homes = is_any_package ? homes_of_headers(cx, library, folders) : (ct_map){0};
    CT_EACH(folder, folders) {
        ct_list captures = {0};
        if (!ct_pattern_match(cx, package, folder, &captures)) {
            continue;
        }
        const char *label = ct_pattern_fill(cx, target->label, captures), *home = CT_CONCAT(cx, "\n", folder, "/");
        CT_EACH(pattern, target->pkg_config) {
            const char *filled = ct_replace(cx, ct_pattern_fill(cx, pattern, captures), "/", "_");
            ct_list matches = {0};
            add_matches(cx, &matches, label, CT_LIST(filled), names);
            /* A .pc file that names no package would be in each. Its header tells which, if it has one. */
            CT_EACH(match, matches) {
                const char *known = ct_equal(filled, pattern) ? ct_map_get(&homes, strchr(match, ':') + 1) : NULL;
                ct_list_add_optional(cx, &labels, !known || strstr(known, home) ? match : NULL);
            }
        }
    }
    return labels;
}

static ct_list from_libraries(ct_context *cx, const ct_library *library, const ct_recipe_target *target) {
    ct_list labels = {0}, names = {0}, patterns = {0};
    CT_EACH(pattern, target->libraries) {
        ct_list_add_optional(cx, &patterns, strchr(pattern, '{') ? pattern : NULL);
    }
    for (size_t i = 0; patterns.count && i < library->units[CT_TARGET].installation.library_dirs.count; i++) {
        const char *dir = library->units[CT_TARGET].installation.library_dirs.items[i];
        ct_list files = ct_dir_matches(cx, library->search->inputs, dir, "lib*.a");
        CT_EACH(file, files) {
            ct_list_add(cx, &names, ct_path_with_suffix(cx, file + strlen("lib"), ""));
        }
    }
    add_matches(cx, &labels, target->label, patterns, names);
    return labels;
}

ct_list ct_site_labels(ct_context *cx, ct_library *library, const ct_recipe_target *target) {
    ct_list labels = {0};
    if (!strchr(target->label, '{')) {
        ct_list_add(cx, &labels, target->label);
    } else if (target->python || target->python_metadata) {
        add_matches(cx, &labels, target->label, CT_LIST(target->python ? target->python : target->python_metadata),
                    ct_site_search_python(cx, library->search)->distributions);
    } else if (target->pkg_config.count) {
        labels = from_pc_files(cx, library, target);
    } else if (target->libraries.count) {
        labels = from_libraries(cx, library, target);
    }
    return labels;
}
