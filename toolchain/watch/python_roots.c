#include "watch/python_roots.h"

#include "base/file.h"
#include "base/path.h"

/* Python adds the directories that a .pth file lists once they exist. */
static void watch_pth_file(ct_context *cx, ct_inputs *inputs, const char *dir, const char *name) {
    ct_buffer text;
    if (!ct_inputs_is_file(cx, inputs, ct_path_join(cx, dir, name)) ||
        !ct_inputs_read(cx, inputs, ct_path_join(cx, dir, name), CT_MIB, &text)) {
        return;
    }
    ct_list lines = ct_list_split(cx, text.data, "\r\n");
    CT_EACH(line, lines) {
        if (*line != '#' && !ct_has_prefix(line, "import ")) {
            ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, ct_trim(cx, line)));
        }
    }
}

/* All that sys.path comes from, beside the variables. */
static void watch_sys_path(ct_context *cx, ct_inputs *inputs, const ct_found_python *found) {
    const char *bin = ct_path_parent(cx, found->python.interpreter);
    ct_inputs_watch(cx, inputs, ct_path_join(cx, bin, "pyvenv.cfg"));
    ct_inputs_watch(cx, inputs, ct_path_join(cx, ct_path_parent(cx, bin), "pyvenv.cfg"));
    if (found->user_site) {
        ct_inputs_exists(cx, inputs, found->user_site);
    }
    CT_EACH(dir, found->sys_path) {
        ct_list names = ct_has_suffix(dir, "-packages") ? ct_inputs_list(cx, inputs, dir) : (ct_list){0};
        CT_EACH(name, names) {
            if (ct_has_suffix(name, ".pth")) {
                watch_pth_file(cx, inputs, dir, name);
            }
        }
    }
}

/* An entry of sys.path may be a directory inside a zip file. */
static const char *on_disk(ct_context *cx, ct_inputs *inputs, const char *entry) {
    const char *path = entry;
    while (!ct_inputs_exists(cx, inputs, path) && !ct_equal(path, "/")) {
        path = ct_path_parent(cx, path);
    }
    return ct_inputs_is_file(cx, inputs, path) ? path : entry;
}

ct_roots ct_python_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons) {
    ct_roots_builder builder = {.inputs = prober->inputs, .workspace_root = prober->workspace_root};
    CT_EACH_ITEM(ct_found_python, found, *pythons) {
        watch_sys_path(cx, prober->inputs, found);
        CT_EACH(entry, found->sys_path) {
            ct_roots_add_in_order(cx, &builder, CT_MODULE_TREE, CT_LIST(on_disk(cx, prober->inputs, entry)), 0);
        }
        if (found->library_dir) {
            ct_roots_add(cx, &builder, CT_LIBRARY_DIR_ROOT, found->library_dir);
        }
    }
    return builder.roots;
}
