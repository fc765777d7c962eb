#include "site_sample.h"

#define ZIP "get(name = 'zip', urls = ['https://x/zip-1.0.zip'])"

static enum ct_way way_of_zip(const char *yaml) {
    ct_repository_plan plan = sample_plan(yaml, workspace_answers(ZIP));
    return ct_repository_plan_find(&plan, "zip")->way;
}

TEST(sources_come_before_the_site_and_that_before_absent) {
    install_zip("p", "1.0");
    put("src/a", "");
    ASSERT_INT(way_of_zip("absent: zip, site: zip, sources: {zip: src}"), CT_BY_SOURCES);
    ASSERT_INT(way_of_zip("absent: zip, site: zip"), CT_BY_SITE);
    ASSERT_INT(way_of_zip("absent: zip"), CT_AS_ABSENT);
}

TEST(each_kind_of_name_gets_its_own_flag) {
    install_zip("p", "1.0");
    put("ws/MODULE.bazel", "bazel_dep(name = 'zip', version = '1.0')");
    ct_repo_facts facts = {.has_modules = true, .foreign_modules = CT_LIST("net_zip", "made")};
    facts.canonical_names = CT_LIST("made=lib++ext+made");
    const char *flags = shown(sample_plan("site: zip, absent: made", &facts).served.flags);
    ASSERT_HAS(flags, "--override_module=zip=/tc/");
    ASSERT_HAS(flags, "--override_repository=lib++ext+made=/tc/");
    ASSERT_HAS(flags, "--lockfile_mode=off");
    ASSERT_LACKS(flags, "net_zip");
    ASSERT_LACKS(flags, "disable_download");
}
