#include "inputs/tree_digest.h"

#include "base/path.h"
#include "model/names.h"

static void add_files(ct_context *cx, ct_inputs *inputs, const char *dir, ct_list suffixes, ct_list *digests) {
    ct_list names = ct_inputs_list(cx, inputs, dir);
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, dir, name);
        if (ct_list_has(suffixes, strrchr(name, '.')) && !ct_path_is_dir(path)) {
            CT_ADD(cx, digests, path, ct_inputs_digest(cx, inputs, path));
        } else if (*name != '.' && ct_path_is_dir(path) && !ct_path_link(cx, path) &&
                   !ct_path_exists(ct_path_join(cx, path, CT_PACKAGE_MARKER))) {
            add_files(cx, inputs, path, suffixes, digests);
        }
    }
}

/* Such as .pixi/envs/default: installed software, like any outside the workspace. */
static bool is_installed(ct_context *cx, const char *workspace, const char *inside) {
    for (; !ct_equal(inside, ".") && *inside; inside = ct_path_parent(cx, inside)) {
        if (*ct_path_name(inside) == '.' || ct_path_exists(CT_CONCAT(cx, workspace, "/", inside, "/conda-meta")) ||
            ct_path_exists(CT_CONCAT(cx, workspace, "/", inside, "/pyvenv.cfg"))) {
            return true;
        }
    }
    return false;
}

const char *ct_tree_digest(ct_context *cx, ct_inputs *inputs, ct_list *notes, const char *workspace, ct_list paths,
                           ct_list suffixes) {
    ct_list digests = {0};
    paths = ct_list_unique(cx, paths);
    CT_EACH(path, paths) {
        const char *real = *path == '/' ? ct_inputs_real(cx, inputs, path) : NULL;
        const char *inside = real ? ct_path_within(real, workspace) : NULL;
        if (!inside || is_installed(cx, workspace, inside)) {
            continue;
        }
        if (ct_path_is_dir(real)) {
            add_files(cx, inputs, real, suffixes, &digests);
        } else {
            ct_list_add(cx, &digests, ct_inputs_digest(cx, inputs, real));
        }
        ct_list_add(cx, notes,
                    ct_format(cx,
                              "%s is in the workspace, but your flags or variables name it\n"
                              "  it counts as installed software, and each edit there reruns all that could read it\n"
                              "  if it is the project's own, name it in a BUILD file instead",
                              real));
    }
    return ct_list_join(cx, digests, "\n");
}
