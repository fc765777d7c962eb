#include "plan/headers/layering.h"

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"

/* clang looks for a header's module in the real parents of its directory, so symlinks are followed here. */
static void add_umbrellas(ct_context *cx, const ct_host_dir *dir, ct_list *umbrellas) {
    const char *real = ct_path_real(cx, dir->path);
    if (!real) {
        return;
    }
    ct_list_add(cx, umbrellas, real);
    if (dir->view.path) {
        ct_list_add_optional(cx, umbrellas, ct_path_real(cx, dir->view.path));
    }
    ct_list names = ct_dir_list(cx, real);
    ct_list_sort(names);
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, real, name);
        if (!ct_has_suffix(name, ".h") && !ct_list_has(dir->hidden, name) && ct_path_link(cx, path) &&
            ct_path_is_dir(path)) {
            ct_list_add_optional(cx, umbrellas, ct_path_real(cx, path));
        }
    }
}

const char *ct_layering_add_module_map(ct_context *cx, ct_plan *plan, const ct_call *call, const ct_include_dirs *dirs,
                                       ct_added_flags *added) {
    if (!call->from_bazel || !ct_args_have(call->args, "-fmodules-strict-decluse")) {
        return NULL;
    }
    ct_list umbrellas = {0};
    CT_EACH_HOST_DIR(dir, dirs) {
        add_umbrellas(cx, dir, &umbrellas);
    }
    umbrellas = ct_list_unique(cx, umbrellas);
    ct_buffer map = {0};
    for (size_t i = 0; i < umbrellas.count; i++) {
        ct_buffer_print(cx, &map, "module crosstool.host%zu [system] { umbrella %s }\n", i,
                        ct_quote_string(cx, umbrellas.items[i]));
    }
    const char *path = ct_shared_files_file(cx, plan, "host.modulemap", ct_buffer_text(map));
    CT_ADD(cx, &added->closing, "-Xclang", CT_CONCAT(cx, "-fmodule-map-file=", path));
    ct_plan_note(cx, plan, "adds a module map of the host's folders: layering_check is on");
    return path;
}
