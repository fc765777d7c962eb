#include "watch/shadow.h"

#include "base/file.h"
#include "base/path.h"
#include "watch/filter.h"
#include "watch/named_files.h"

/* A file, as a search finds it. */
struct finding {
    const ct_root *root;
    const char *path;
    const char *name;
};

struct findings {
    struct finding *items;
    size_t count, capacity;
};

static const char *without_suffix(ct_context *cx, const char *name, ct_list suffixes) {
    const char *suffix = strrchr(name, '.');
    return ct_list_has(suffixes, suffix) ? ct_copy(cx, name, (size_t)(suffix - name)) : name;
}

/* a/b.py, a/b.cpython-312-x86_64-linux-gnu.so and a/b/__init__.py are all the module a/b. */
static const char *module_name(ct_context *cx, const char *name) {
    const char *last = ct_path_name(name);
    if (!ct_list_has(CT_LIST(".py", ".pyc", ".so"), strrchr(last, '.'))) {
        return name;
    }
    if (ct_has_prefix(last, "__init__.") && last != name) {
        return ct_path_parent(cx, name);
    }
    return ct_copy(cx, name, (size_t)(last - name) + strcspn(last, "."));
}

/* The same for all files that can answer one #include, -l or import. */
static const char *searched_name(ct_context *cx, enum ct_root_kind kind, const char *name) {
    if (kind == CT_MODULE_TREE) {
        return module_name(cx, name);
    }
    if (kind == CT_LIBRARY_DIR_ROOT) {
        return without_suffix(cx, name, CT_LIST(".so", ".a", ".dylib", ".tbd"));
    }
    /* gcc takes a.h.gch, or any file in a directory of that name, for a.h. */
    const char *precompiled = strstr(name, ".gch");
    return precompiled ? ct_copy(cx, name, (size_t)(precompiled - name)) : name;
}

/* One file can lie under several roots, as /usr/include/c++/12/vector does. */
static void find_under_roots(ct_context *cx, const ct_shadow_index *index, const char *path, struct findings *found) {
    char dir[4096];
    size_t length = strlen(path);
    found->count = 0;
    if (length >= sizeof dir) {
        return;
    }
    memcpy(dir, path, length + 1);
    for (char *slash; (slash = strrchr(dir, '/'));) {
        *slash = '\0';
        const ct_root *root = ct_map_get(&index->roots, *dir ? dir : "/");
        const char *name = path + (slash - dir) + 1;
        if (root && (root->kind != CT_LIBRARY_DIR_ROOT || !strchr(name, '/'))) {
            CT_PUSH(cx, found, (struct finding){root, path, searched_name(cx, root->kind, name)});
        }
    }
}

/* Most names belong to one file, so these are chained and not kept in arrays. */
struct chain {
    const struct chain *next;
    const ct_root *root;
    const char *path;
};

static void prepend(ct_context *cx, ct_map *map, const char *key, const ct_root *root, const char *path) {
    struct chain *link = CT_NEW(cx, struct chain);
    *link = (struct chain){ct_map_get(map, key), root, path};
    ct_map_set(cx, map, key, link);
}

/* A directory of modules is a package even with no __init__.py, and loses to any module of its name. */
static void index_packages(ct_context *cx, ct_shadow_index *index, const struct finding *module, ct_map *seen) {
    const char *name = ct_path_within(module->path, module->root->path);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *dir = ct_copy(cx, module->path, (size_t)(slash - module->path));
        if (ct_map_add_key(cx, seen, dir)) {
            prepend(cx, &index->by_name, dir + (name - module->path), module->root, dir);
        }
    }
}

ct_shadow_index ct_shadow_index_make(ct_context *cx, const ct_roots *roots, const ct_file_list *old_files) {
    ct_shadow_index index = {0};
    CT_EACH_ITEM(ct_root, root, *roots) {
        ct_map_set(cx, &index.roots, root->path, root);
    }
    struct findings found = {0};
    ct_map packages = {0};
    CT_EACH_ITEM(ct_node, node, *old_files) {
        const char *path = ct_file_list_name(old_files, node);
        const ct_root *itself = ct_map_get(&index.roots, path);
        if (itself && itself->kind == CT_MODULE_TREE) {
            CT_PUSH(cx, &index.archives, *itself);
        }
        find_under_roots(cx, &index, path, &found);
        CT_EACH_ITEM(struct finding, finding, found) {
            prepend(cx, &index.by_name, finding->name, finding->root, path);
            if (finding->root->kind == CT_MODULE_TREE) {
                index_packages(cx, &index, finding, &packages);
            }
        }
        if (found.count && found.items[0].root->kind == CT_HEADER_TREE) {
            prepend(cx, &index.by_dir, ct_path_parent(cx, path), NULL, path);
        }
    }
    return index;
}

static bool wins(const struct finding *added, const struct chain *old) {
    if (added->root != old->root) {
        return ct_root_may_precede(added->root, old->root);
    }
    /* In one directory a static library loses to a shared one. */
    return !ct_has_suffix(added->path, ".a");
}

struct reading {
    ct_context *lasting;
    const char *path;
    ct_map *names;
};

static void read_quoted_includes(ct_context *cx, void *data) {
    const struct reading *reading = data;
    ct_buffer text;
    ct_list names =
        ct_file_read(cx, reading->path, 256 * CT_MIB, &text) ? ct_quoted_includes(cx, text.data) : (ct_list){0};
    CT_EACH(name, names) {
        name = ct_path_normalize(cx, name);
        if (!ct_map_get(reading->names, name)) {
            ct_map_add_key(reading->lasting, reading->names, CT_CONCAT(reading->lasting, name));
        }
    }
}

static const ct_map *quoted_includes_in(ct_context *cx, ct_shadow_index *index, const char *dir) {
    ct_map *names = ct_map_get(&index->quoted_includes, dir);
    if (names) {
        return names;
    }
    names = CT_NEW(cx, ct_map);
    ct_map_set(cx, &index->quoted_includes, dir, names);
    for (const struct chain *header = ct_map_get(&index->by_dir, dir); header; header = header->next) {
        ct_try_apart(cx, read_quoted_includes, &(struct reading){cx, header->path, names});
    }
    return names;
}

/* #include "b.h" looks beside the including header first. So a new b.h there wins over one in any root. */
static const char *displaced_for_neighbours(ct_context *cx, ct_shadow_index *index, const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const struct chain *old = ct_map_get(&index->by_name, slash + 1);
        if (old && ct_map_get(quoted_includes_in(cx, index, ct_copy(cx, path, (size_t)(slash - path))), slash + 1)) {
            return old->path;
        }
    }
    return NULL;
}

const char *ct_shadow_find(ct_context *cx, ct_shadow_index *index, const char *path) {
    struct findings found = {0};
    find_under_roots(cx, index, path, &found);
    CT_EACH_ITEM(struct finding, added, found) {
        for (const struct chain *old = ct_map_get(&index->by_name, added->name); old; old = old->next) {
            if (wins(added, old)) {
                return old->path;
            }
        }
        /* We do not look inside these, so any new module may displace one of theirs. */
        CT_EACH_ITEM(ct_root, archive, index->archives) {
            if (added->root->kind == CT_MODULE_TREE && ct_root_may_precede(added->root, archive)) {
                return archive->path;
            }
        }
    }
    return displaced_for_neighbours(cx, index, path);
}

bool ct_shadow_acts_by_other_names(const ct_shadow_index *index, const char *path) {
    const char *name = ct_path_name(path);
    bool runs_unasked = ct_has_suffix(name, ".pth") || ct_has_prefix(name, "sitecustomize.") ||
                        ct_has_prefix(name, "usercustomize.") || ct_equal(name, "stdc-predef.h") ||
                        ct_equal(name, "specs");
    bool holds_other_files = ct_map_get(&index->roots, path) || ct_has_suffix(path, CT_LOOP_SUFFIX);
    return runs_unasked || holds_other_files || strstr(path, "/" CT_HWCAPS_DIR "/");
}
