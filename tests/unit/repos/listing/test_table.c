#include "repos/site_sample.h"

TEST(a_listing_shows_what_is_reached_and_what_would_serve_it) {
    const ct_repo_table *listing = sample_listing("site: []", "@zip//:zip\n@tiny//:a\n@local//:a");
    ASSERT_TEXT(ct_table_text(cx, listing), "REPOSITORY  USE     PINNED   INSTALLED  SERVED BY\n"
                                            "tiny        built   unknown  -          the network\n"
                                            "zip         built   1.0      1.2        the network\n"
                                            "docs        loaded  2.0      -          the network\n"
                                            "Made on this machine: local\n");
    ASSERT_TEXT(ct_repos_suggestion(cx, listing),
                "repositories:\n  site: [zip]\n  sources:\n    # tiny: FOLDER  # https://x/tiny\n  absent: auto\n");
    ASSERT_LIST(ct_table_faults(cx, listing), "");
}

TEST(a_listing_has_only_the_faults_that_the_targets_meet) {
    const char *yaml = "site: zip, absent: auto";
    ASSERT_LIST(ct_table_faults(cx, sample_listing(yaml, "@zip//:zip")), "");
    ASSERT_TEXT(ct_repos_suggestion(cx, sample_listing(yaml, "@zip//:zip")), NULL);
    ct_list faults = ct_table_faults(cx, sample_listing(yaml, "@zip//:gone\n@tiny//:a"));
    ASSERT_HAS(faults.items[0], "@zip//:gone is not in the site's zip");
    ASSERT_HAS(faults.items[1], "need what is absent\n  @tiny\n");
}

TEST(a_suggestion_keeps_the_names_that_are_no_recipes) {
    ASSERT_HAS(ct_repos_suggestion(cx, sample_listing("site: cuda", "@zip//:zip")), "site: [cuda, zip]");
}
