#include "unit.h"

#include "compdb/database.h"

static ct_database database;

static const char *compile(const char *command) {
    ct_buffer text = {0};
    ct_list args = words(command);
    CT_EACH(arg, args) {
        ct_buffer_print(cx, &text, "  arguments: \"%s\"\n", arg);
    }
    return ct_format(cx, "actions {\n  mnemonic: \"CppCompile\"\n%s}\n", text.data);
}

static const char *written(const char *answer) {
    put("answer", answer);
    ct_editor editor =
        ct_editor_open(cx, (ct_build_dirs){"/ws", "/ws/toolchain", "/base", "/base/execroot/main"}, (ct_lookup){0});
    FILE *in = fopen("answer", "r"), *out = fopen("out", "w");
    ASSERT(in && out);
    database = ct_database_write(&editor, in, out);
    fclose(in);
    fclose(out);
    return text_of("out");
}

TEST(a_source_has_one_entry_and_the_targets_beats_the_tools) {
    const char *text = written(CT_CONCAT(cx, compile("cc -DTOOL -c a.c -o bazel-out/k8-opt-exec-1/a.o"),
                                         compile("cc -c tool.c -o bazel-out/host/tool.o"),
                                         compile("cc -DPIC -c a.c -o bazel-out/k8/a.pic.o"),
                                         compile("cc -DPLAIN -c a.c -o bazel-out/k8/a.o")));
    ASSERT(database.is_whole && database.entries == 2);
    ASSERT(strstr(text, "-DPIC") && strstr(text, "/ws/tool.c") && !strstr(text, "-DTOOL") && !strstr(text, "-DPLAIN"));
}

TEST(paths_in_flags_last_and_macros_stay_text) {
    const char *text = written(compile("external/t/cc -Iexternal/a -iquote . -fsanitize-ignorelist=external/a/l "
                                       "-DA=external/a -MD -MF a.d -Xclang -fmodule-name=a -c a.c -o a.o"));
    ASSERT_HAS(text, "[\"/base/external/t/cc\", \"-I/base/external/a\", \"-iquote\", \".\", \"-iquote\", \"/base\", "
                     "\"-fsanitize-ignorelist=/base/external/a/l\", \"-DA=external/a\", \"-c\"");
    ASSERT_INT(database.foreign_entries, 1);
}

TEST(a_call_that_cannot_be_read_is_left_out_and_named) {
    written(CT_CONCAT(cx, compile("cc @missing -c a.c -o a.o"), compile("cc -c b.c -o b.o")));
    ASSERT(database.entries == 1 && database.left_out == 1);
    ASSERT_HAS(database.first_left_out, "a.c: cannot read the response file missing");
}

TEST(an_answer_that_is_empty_or_cut_short_is_not_whole) {
    written("");
    ASSERT(!database.is_whole);
    written(CT_CONCAT(cx, compile("cc -c a.c -o a.o"), "actions {\n"));
    ASSERT(!database.is_whole);
}

TEST(bytes_that_json_cannot_hold_are_an_error) {
    ASSERT_FAILS(written(compile("cc -c caf\\351.c -o a.o")), CT_BAD_INPUT, "caf\\351.c");
}
