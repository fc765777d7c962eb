#include "sample.h"

/* Like "2:build,-k". */
static ct_list lines_of(ct_rc rc) {
    ct_list lines = {0};
    CT_EACH_ITEM(ct_rc_line, line, rc) {
        ct_list_add(cx, &lines, ct_format(cx, "%zu:%s", line->number, ct_list_join(cx, line->args, ",")));
    }
    return lines;
}

TEST(rc_lines_have_quotes_comments_and_continuations) {
    ASSERT_LIST(lines_of(sample_rc("# it's ours\n\nbuild 'a #b' \\#c # d\nbuild e \\\n f \\\r\n g\r\ntest h", "")),
                "3:build,a #b,#c|4:build,e,f,g|7:test,h");
}

TEST(an_import_is_read_in_its_place_and_only_once) {
    put("more", "build b\nimport %workspace%/.bazelrc\n");
    ct_rc rc = sample_rc("build a\ntry-import %workspace%/absent\nimport %workspace%/more\nbuild c\n", "");
    ASSERT_LIST(lines_of(rc), "1:build,a|1:build,b|4:build,c");
    ASSERT_TEXT(rc.items[1].file, in_scratch("more"));
    ASSERT(!rc.includes_ours);
}

TEST(startup_options_choose_the_rc_files) {
    put("home/.bazelrc", "home");
    put("named", "named");
    ASSERT_LIST(lines_of(sample_rc("project", "--bazelrc named")), "1:project|1:home|1:named");
    ASSERT_LIST(lines_of(sample_rc("project", "--noworkspace_rc")), "1:home");
    ASSERT_LIST(lines_of(sample_rc("project", "--nohome_rc --bazelrc=/dev/null --bazelrc=named")), "1:project");
}

TEST(our_own_rc_file_is_noticed_even_before_it_exists) {
    ASSERT(sample_rc("try-import %workspace%/ours/bazelrc", "").includes_ours);
    ASSERT(sample_rc("", "--bazelrc=../ours/bazelrc").includes_ours);
    put("ours/bazelrc", "build a");
    ASSERT_LIST(lines_of(sample_rc("import %workspace%/ours/bazelrc", "")), "");
}

TEST(a_continuation_adds_no_space) {
    ASSERT_LIST(lines_of(sample_rc("build --a=b,\\\nc\ntest", "")), "1:build,--a=b,c|3:test");
}

static ct_list lines_for(const char *label) {
    ct_invocation invocation = sample_invocation();
    ct_workspace workspace = sample_workspace();
    ct_list_add(cx, &invocation.env, CT_CONCAT(cx, "BAZELRC=", in_scratch("listed"), ",/dev/null"));
    ct_rc rc = ct_rc_read(cx, &invocation, &workspace, words("--nosystem_rc"), label);
    ct_list first_words = {0};
    CT_EACH_ITEM(ct_rc_line, line, rc) {
        ct_list_add_optional(cx, &first_words, line->args.count == 1 ? line->args.items[0] : NULL);
    }
    ASSERT(rc.depends_on_version);
    return first_words;
}

TEST(the_version_chooses_among_imports_and_whether_the_variable_counts) {
    put("old", "old");
    put("new", "new");
    put("listed", "listed");
    put(".bazelrc",
        "try-import-if-bazel-version <9.0.0 %workspace%/old\ntry-import-if-bazel-version ~9 %workspace%/new\n");
    ASSERT_LIST(lines_for("9.1.0"), "new|listed");
    ASSERT_LIST(lines_for("9.0.0- (@non-git)"), "listed");
    ASSERT_LIST(lines_for("8.7.0"), "old");
    ASSERT_LIST(lines_for("7.7.1"), "");
    ASSERT_LIST(lines_for(NULL), "");
}
