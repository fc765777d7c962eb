/* All that is read of a project: Starlark, patches and Bazel's errors. No file made from it may lie outside. */
#include "bazel/errors.h"
#include "fuzz.h"
#include "repos/emit/absent.h"
#include "repos/emit/patch.h"
#include "repos/project/declaration.h"
#include "repos/reach.h"

static void require_inside(ct_context *cx, const char *path) {
    require(*path != '/' && !ct_list_has(ct_list_split(cx, path, "/"), ".."));
}

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_declarations declarations = {0};
    ct_declarations_add_modules(cx, &declarations, input.data);
    ct_declarations_add_query(cx, &declarations, input.data);
    ct_reference_index mentions = {0};
    ct_reference_index_add_text(cx, &mentions, input.data, false);
    ct_reference_index_add_text(cx, &mentions, input.data, true);
    CT_EACH(name, mentions.names) {
        ct_references references = ct_references_to(cx, &mentions, name);
        ct_tree tree = ct_absent_repository(cx, name, &(ct_support){"", ""}, &references, (ct_absence){.why = ""});
        CT_EACH_ITEM(ct_item, item, tree) {
            require_inside(cx, item->path);
        }
    }
    ct_bazel_errors_read(cx, input.data);
    ct_reach_add_labels(cx, &(ct_reach){0}, input.data);
    ct_list paths = ct_patch_paths(cx, "a.patch", input.data, 1);
    CT_EACH(path, paths) {
        require_inside(cx, path);
    }
}
