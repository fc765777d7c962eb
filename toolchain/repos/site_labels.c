#include "repos/site_labels.h"

#include "base/path.h"
#include "repos/pattern.h"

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

static ct_list from_pc_files(ct_context *cx, const ct_library *library, const ct_recipe_target *target) {
    ct_list labels = {0}, names = ct_library_pc_names(cx, library);
    const char *package = ct_copy(cx, target->label + 2, strcspn(target->label + 2, ":"));
    ct_list folders = strchr(package, '{') ? header_folders(cx, library) : ct_list_copy(cx, CT_LIST(package));
    CT_EACH(folder, folders) {
        ct_list captures = {0}, patterns = {0};
        if (!ct_pattern_match(cx, package, folder, &captures)) {
            continue;
        }
        CT_EACH(pattern, target->pkg_config) {
            ct_list_add(cx, &patterns, ct_replace(cx, ct_pattern_fill(cx, pattern, captures), "/", "_"));
        }
        add_matches(cx, &labels, ct_pattern_fill(cx, target->label, captures), patterns, names);
    }
    return labels;
}

ct_list ct_site_labels(ct_context *cx, const ct_library *library, const ct_recipe_target *target) {
    ct_list labels = {0};
    if (!strchr(target->label, '{')) {
        ct_list_add(cx, &labels, target->label);
    } else if (target->python) {
        add_matches(cx, &labels, target->label, CT_LIST(target->python),
                    ct_site_search_python(cx, library->search)->distributions);
    } else if (target->pkg_config.count) {
        labels = from_pc_files(cx, library, target);
    }
    return labels;
}
