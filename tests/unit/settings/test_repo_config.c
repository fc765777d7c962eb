#include "repos/site_sample.h"

static ct_repo_config wishes_of(const char *yaml) {
    const ct_prober *prober = sample_prober(yaml, "");
    return ct_repo_config_read(cx, prober->inputs, prober->settings);
}

TEST(with_no_section_nothing_is_wished) {
    ct_repo_config config = wishes_of("");
    ASSERT(!ct_repo_config_serves(&config));
}

TEST(the_special_words_are_no_names) {
    put("src/a", "");
    ct_repo_config config = wishes_of("repositories: {site: [zip, all], absent: [auto, b], sources: {'@a': src}}");
    ASSERT(config.site_all && config.absent_auto);
    ASSERT_LIST(config.site, "zip");
    ASSERT_LIST(config.absent, "b");
    ASSERT_TEXT(shown(config.sources), "a=~/src");
}

TEST(a_source_must_be_a_folder) {
    put("a.tar", "");
    ASSERT_FAILS(wishes_of("repositories:\n  sources:\n    a: gone"), CT_BAD_INPUT, ":3: repositories.sources.a is ");
    ASSERT_FAILS(wishes_of("repositories: {sources: {a: a.tar}}"), CT_BAD_INPUT, "that is not a folder");
    ASSERT_FAILS(wishes_of("repositories: {absent: true}"), CT_BAD_INPUT, "write auto");
}
