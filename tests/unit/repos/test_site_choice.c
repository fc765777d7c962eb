#include "site_sample.h"

TEST(a_named_library_must_be_installed_and_all_takes_what_is) {
    ASSERT_FAILS(sample_planner("site: zip", false), CT_BAD_INPUT, "which is not installed\n  there is no zip.h in ");
    ASSERT_INT(sample_planner("site: all", false)->choices.count, 0);
    install_zip("p", "1.0");
    ASSERT_INT(sample_planner("site: all", false)->choices.items[0].reason, CT_AMONG_ALL);
    ASSERT_INT(sample_planner("absent: auto", false)->choices.count, 0);
    ASSERT_INT(sample_planner("absent: auto", true)->choices.items[0].reason, CT_ON_TRIAL);
}

TEST(a_broken_library_matters_only_when_it_is_asked_for) {
    install_zip("p", "1.0");
    put("p/lib/pkgconfig/zip.pc", "Libs");
    ASSERT_INT(sample_planner("absent: auto", true)->choices.count, 0);
    ASSERT_FAILS(sample_planner("site: zip", false), CT_BAD_INPUT, "zip.pc:1: ");
}
