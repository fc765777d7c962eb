#include "site_sample.h"

static ct_choices offline_choices(void) {
    ct_planner *planner = sample_planner("absent: auto");
    ct_repo_config config = ct_repo_config_offline(planner->config);
    return ct_site_choose(cx, &planner->search, &planner->book, &config);
}

TEST(a_named_library_must_be_installed_and_all_takes_what_is) {
    ASSERT_FAILS(sample_planner("site: zip"), CT_BAD_INPUT, "which is not installed\n  there is no zip.h in ");
    ASSERT_INT(sample_planner("site: all")->choices.count, 0);
    install_zip("p", "1.0");
    ASSERT_INT(sample_planner("site: all")->choices.items[0].reason, CT_AMONG_ALL);
    ASSERT_INT(sample_planner("absent: auto")->choices.count, 0);
    ASSERT_INT(offline_choices().items[0].reason, CT_SUGGESTED);
}

TEST(a_static_library_that_is_not_served_gets_a_note) {
    install_zip("p", "1.0");
    put("p/lib/libzip.a", "");
    ASSERT_LACKS(shown(sample_plan("site: zip, static: zip", empty_graph(false)).notes), "to no effect");
    ASSERT_HAS(shown(sample_plan("absent: auto, static: zip", empty_graph(false)).notes),
               "static has zip, to no effect");
    ASSERT_HAS(shown(sample_plan("site: zip, static: zap", empty_graph(false)).faults), "the nearest one is zip");
}

TEST(a_misspelled_package_does_not_pass_for_a_missing_one) {
    install_zip("p", "1.0");
    put("p/lib/pkgconfig/zpi.pc", "Cflags: -DLARGE\nLibs: -lzip");
    ASSERT_FAILS(sample_planner("site: zip"), CT_BAD_INPUT, "names zip.pc, and the package of libzip is ");
}

TEST(a_broken_library_matters_only_when_it_is_asked_for) {
    install_zip("p", "1.0");
    put("p/lib/pkgconfig/zip.pc", "Libs");
    ASSERT_INT(offline_choices().count, 0);
    ASSERT_FAILS(sample_planner("site: zip"), CT_BAD_INPUT, "zip.pc: this is not a valid");
}
