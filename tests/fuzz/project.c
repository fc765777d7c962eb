/* All that is read of a project: Starlark, patches and Bazel's errors. No file made from it may lie outside. */
#include "fuzz.h"
#include "repos/absent.h"
#include "repos/bazel_errors.h"
#include "repos/declaration.h"
#include "repos/patch.h"
#include "repos/reach.h"

static void require_inside(ct_context *cx, const char *path) {
    require(*path != '/' && !ct_list_has(ct_list_split(cx, path, "/"), ".."));
}

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_declarations declarations = {0};
    ct_declarations_add_modules(cx, &declarations, input.data);
    ct_declarations_add_query(cx, &declarations, input.data);
    ct_mentions mentions = {0};
    ct_mentions_add_text(cx, &mentions, input.data, false);
    ct_mentions_add_text(cx, &mentions, input.data, true);
    CT_EACH(name, mentions.names) {
        ct_asked asked = ct_mentions_of(cx, &mentions, name);
        ct_tree tree = ct_absent_repository(cx, name, &(ct_support){"", ""}, &asked, (ct_absence){.why = ""});
        CT_EACH_ITEM(ct_item, item, tree) {
            require_inside(cx, item->path);
        }
    }
    ct_errors_unavailable(cx, input.data);
    ct_errors_foreign_modules(cx, input.data);
    ct_errors_summary(cx, input.data);
    ct_reach_add_labels(cx, &(ct_reach){0}, input.data);
    ct_list paths = ct_patch_paths(cx, "a.patch", input.data, 1);
    CT_EACH(path, paths) {
        require_inside(cx, path);
    }
}
