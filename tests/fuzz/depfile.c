/* Rewriting must reach every prerequisite, or a view's path would stay in the file. */
#include "cc/depfile.h"
#include "fuzz.h"

static const char *renamed(ct_context *cx, const void *data, const char *path) {
    (void)cx, (void)data, (void)path;
    return "a b.h";
}

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_list before = ct_depfile_parse(cx, input.data);
    ct_list after = ct_depfile_parse(cx, ct_depfile_rewrite(cx, input.data, renamed, NULL));
    require(before.count == after.count);
    CT_EACH(path, after) {
        require(ct_equal(path, "a b.h"));
    }
}
