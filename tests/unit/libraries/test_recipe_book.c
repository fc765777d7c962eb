#include "repos/site_sample.h"

static ct_recipe_book book_with(ct_list places) {
    put("home/" CT_RECIPES_PATH "/zip.yaml", ZIP_RECIPE);
    return ct_recipe_book_read(cx, CT_NEW(cx, ct_inputs), in_scratch("home"), places);
}

TEST(the_packagers_recipe_wins) {
    put("own/zip.yml", ZIP_RECIPE);
    put("own/._zip.yaml", "[");
    ct_recipe_book book = book_with(CT_LIST(in_scratch("own")));
    ASSERT_INT(book.count, 1);
    ASSERT_TEXT(ct_recipe_book_find(&book, "zip")->path, in_scratch("own/zip.yml"));
    ASSERT_FAILS(book_with(CT_LIST(in_scratch("missing"))), CT_BAD_INPUT, "cannot read");
}

TEST(an_unknown_recipe_gets_a_suggestion) {
    ct_recipe_book book = book_with((ct_list){0});
    ASSERT_FAILS(ct_recipe_book_require(cx, &book, "zpi", "key"), CT_BAD_INPUT, "the nearest one is zip");
    ASSERT_FAILS(ct_recipe_book_require(cx, &book, "net_zip", "key"), CT_BAD_INPUT, "a repository\n  write zip");
}

TEST(a_recipe_may_add_to_another) {
    put("home/" CT_RECIPES_PATH "/zip.yaml", ZIP_RECIPE);
    put("mine/more.yaml", "extends: zip\nrepositories: [zipper]\ntargets: {'//:fast': {library: zipfast}}");
    ct_recipe_book book = ct_recipe_book_read(cx, &(ct_inputs){0}, in_scratch("home"), CT_LIST(in_scratch("mine")));
    ASSERT(book.count == 1 && book.items[0].targets.count == 2);
    ASSERT_LIST(book.items[0].repositories, "zip|net_zip|zipper");
    ASSERT_TEXT(book.items[0].targets.items[0].label, "//:zip");
    put("mine/more.yaml", "extends: zip\ntest-helpers: true\npart-of: all-zips\nversion: {pkg-config: zipper}");
    ct_recipe whole =
        ct_recipe_book_read(cx, &(ct_inputs){0}, in_scratch("home"), CT_LIST(in_scratch("mine"))).items[0];
    ASSERT(whole.has_test_helpers && ct_equal(whole.part_of, "all-zips") &&
           ct_equal(whole.version.pkg_config, "zipper"));
    put("mine/more.yaml", "extends: zap");
    ASSERT_FAILS(ct_recipe_book_read(cx, &(ct_inputs){0}, in_scratch("home"), CT_LIST(in_scratch("mine"))),
                 CT_BAD_INPUT, "more.yaml: extends has zap, which is no recipe");
}
