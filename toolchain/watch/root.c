#include "watch/root.h"

#include "base/notes.h"
#include "base/path.h"
#include "inputs/source_dirs.h"

/* Such as .pixi/envs/default: installed software, like any outside the workspace. */
static bool is_installed(ct_context *cx, const ct_roots_builder *builder, const char *inside) {
    for (; *inside && !ct_equal(inside, "."); inside = ct_path_parent(cx, inside)) {
        const char *dir = ct_path_join(cx, builder->workspace_root, inside);
        if (*ct_path_name(inside) == '.' || ct_dir_is_environment(dir)) {
            return true;
        }
    }
    return false;
}

static bool is_among_sources(ct_context *cx, const ct_roots_builder *builder, enum ct_root_kind kind,
                             const char *real) {
    const char *inside = ct_path_within(real, builder->workspace_root);
    if (!inside) {
        return kind != CT_LIBRARY_DIR_ROOT && ct_path_within(builder->workspace_root, real);
    }
    if (is_installed(cx, builder, inside)) {
        return false;
    }
    /* Only the programs in a folder on PATH count, so the project's other edits there rerun nothing. */
    if (kind == CT_PROGRAM_DIR) {
        return true;
    }
    ct_note(cx,
            "%s is in the workspace, but your flags or variables name it\n"
            "  it counts as installed software, and each edit there reruns all that could read it\n"
            "  if it is the project's own, name it in a BUILD file instead",
            real);
    return true;
}

static ct_root *find(const ct_roots_builder *builder, const char *real) {
    const size_t *index = ct_map_get(&builder->by_real_path, real);
    return index ? &builder->roots.items[*index] : NULL;
}

/* By any other name than the directory's own, the file may be reached through a symlink that is turned later. */
static bool is_covered(ct_context *cx, const ct_roots_builder *builder, const char *path, const char *real) {
    const ct_root *dir = find(builder, ct_path_parent(cx, real));
    return dir && !dir->among_sources && dir->kind != CT_PROGRAM_DIR && ct_equal(dir->path, ct_path_parent(cx, path));
}

void ct_roots_add(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, const char *path) {
    path = ct_path_anchor(cx, builder->workspace_root, path);
    const char *real = ct_inputs_real(cx, builder->inputs, path);
    /* The root keeps its own spelling, so that a symlink which is turned shows as a change to the files. */
    if (real && strstr(path, "..")) {
        const char *plain = ct_path_normalize(cx, path);
        path = ct_equal(ct_inputs_real(cx, builder->inputs, plain), real) ? plain : real;
    }
    const char *key = real ? real : path;
    const ct_root *known = find(builder, key);
    if ((known && known->kind == kind) || (kind == CT_SINGLE_FILE && is_covered(cx, builder, path, key))) {
        return;
    }
    size_t *index = CT_NEW(cx, size_t);
    *index = builder->roots.count;
    ct_map_set(cx, &builder->by_real_path, key, index);
    CT_PUSH(cx, &builder->roots,
            (ct_root){kind, path, .among_sources = real && is_among_sources(cx, builder, kind, real)});
}

void ct_roots_add_all(ct_context *cx, ct_roots_builder *builder, enum ct_root_kind kind, ct_list paths) {
    CT_EACH(path, paths) {
        ct_roots_add(cx, builder, kind, path);
    }
}

bool ct_is_bazels_output(ct_context *cx, const char *path) {
    const char *real = ct_path_real(cx, path);
    return strstr(path, "/bazel-bin/") || ct_has_suffix(path, "/bazel-bin") ||
           strstr(real ? real : path, "/bazel-out/");
}
