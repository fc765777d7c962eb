#include "unit.h"

#include "cc/depfile.h"

static const char *moved(ct_context *unused, const void *data, const char *path) {
    (void)unused, (void)data;
    if (ct_equal(path, "/view/a b.h")) {
        return "/real/a b.h";
    }
    return ct_equal(path, "/map") ? NULL : path;
}

TEST(depfiles_are_read_and_rewritten_in_place) {
    const char *text = "c:/x.o y.o: x.c \\\r\n /view/a\\ b.h $$c\\#.h /map d:e.h\n\n/view/a\\ b.h:\n";
    ASSERT_LIST(ct_depfile_parse(cx, text), "x.c|/view/a b.h|$c#.h|/map|d:e.h");
    ASSERT_TEXT(ct_depfile_rewrite(cx, text, moved, NULL),
                "c:/x.o y.o: x.c \\\r\n /real/a\\ b.h $$c\\#.h  d:e.h\n\n/real/a\\ b.h:\n");
}

/* Make has no way to write a line break, or a backslash that ends a name. */
TEST(depfile_paths_read_back) {
    for (int i = 0; i < 3000; i++) {
        ct_list paths = CT_LIST(CT_CONCAT(cx, random_text("\r\n"), ".h"), CT_CONCAT(cx, random_text("\r\n"), ".h"));
        ASSERT_LIST(ct_depfile_parse(cx, ct_depfile_rule(cx, "a b.o", paths)), ct_list_join(cx, paths, "|"));
    }
}
