#include "unit.h"

#include "cli/options.h"

static ct_run_options options;

/* `args` has | between its items. Returns the rest. */
static ct_list parse(const char *args) {
    ct_inputs inputs = {.start_dir = "/here"};
    options = (ct_run_options){0};
    return ct_cli_parse(cx, &inputs, &options, items_of(args));
}

static ct_list values_of(const char *key) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(&options.settings.values, key);
    ASSERT(entry);
    return entry->values;
}

TEST(options_end_at_the_command_or_at_help) {
    ASSERT_LIST(parse("--out|a=b|--config=c.yaml|--replay|bazel|--config=cuda"), "bazel|--config=cuda");
    ASSERT_TEXT(options.out, "a=b");
    ASSERT_TEXT(options.settings.config_path, "/here/c.yaml");
    ASSERT(options.settings.replays);
    ASSERT_LIST(parse("--hide=a|--help|--unknown"), "--help|--unknown");
}

TEST(a_list_option_adds_up_and_another_replaces) {
    parse("--hide=a,b/|--python=first|--hide|c|--python|my env/python|--dep-prefix=sw");
    ASSERT_LIST(values_of("headers.hide"), "a|b|c");
    ASSERT_LIST(values_of("python.interpreter"), "/here/my env/python");
    ASSERT_LIST(values_of("target.prefixes"), "/here/sw");
}

TEST(repeated_options_mean_the_same_from_any_directory) {
    parse("--out=a|--bazel=./bazel|--python=none|--dep-prefix=sw|--replay|--recorded|CC=gcc");
    ASSERT_LIST(options.repeated, "--bazel|/here/bazel|--python|none|--dep-prefix|/here/sw");
    ASSERT_LIST(options.settings.recorded, "CC=gcc");
}

TEST(a_bad_option_is_refused_and_only_a_public_one_suggested) {
    ASSERT_FAILS(parse("--pyton|x"), CT_BAD_INPUT, "the nearest known one is --python");
    ASSERT_FAILS(parse("--python"), CT_BAD_INPUT, "--python has no value");
    ASSERT_FAILS(parse("--out=|generate"), CT_BAD_INPUT, "--out has no value");
    ASSERT_FAILS(parse("--json=false|check"), CT_BAD_INPUT, "--json was given a value");
    ASSERT_FAILS(parse("--hide=/usr"), CT_BAD_INPUT, "--hide: /usr is not a header family");
    ASSERT_FAILS(parse("--replai"), CT_BAD_INPUT, "--replai is an unknown option");
    ASSERT_LACKS(cx->error, "--replay");
}
