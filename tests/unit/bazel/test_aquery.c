#include "unit.h"

#include "bazel/aquery.h"

static FILE *stream;
static ct_aquery_record record;

static bool next(void) { return ct_aquery_next(cx, stream, &record); }

/* Reads the first record. */
static void answer(const char *text) {
    put("answer", text);
    stream = fopen("answer", "r");
    ASSERT(stream && next());
}

TEST(targets_become_one_set_in_the_query) {
    ct_list args = ct_aquery_args(cx, words("//a/... -//a:slow"));
    ASSERT_LIST(ct_list_slice(cx, args, 0, 1), "--output=textproto");
    ASSERT_HAS(ct_list_pop(&args), "deps(set() + \"//a/...\" - \"//a:slow\")");
}

TEST(records_come_one_at_a_time_and_a_cut_one_never) {
    answer("actions {\n  target_id: 7\n  environment_variables {\n    key: \"A\"\n  }\n  mnemonic: \"CppLink\"\n}\n"
           "targets {\n  id: 7\n  label: \"//a\"\n  rule_class_id: 1\n}\n"
           "actions {\n  target_id: 8\n");
    ASSERT(record.kind == CT_AQUERY_ACTION && ct_equal(record.id, "7") && ct_equal(record.mnemonic, "CppLink"));
    ASSERT(next());
    ASSERT(record.kind == CT_AQUERY_TARGET && ct_equal(record.id, "7") && ct_equal(record.label, "//a"));
    ASSERT(!next());
}

TEST(arguments_are_unquoted_at_any_length) {
    const char *wide = ct_format(cx, "%9000s", "x");
    answer(ct_format(cx,
                     "actions {\n  arguments: \"-DA=\\\"caf\\303\\251\\\\\\n{\"\n  arguments: \"@a.params\"\n"
                     "  arguments: \"%s\"\n}\n",
                     wide));
    ASSERT_LIST(record.arguments, CT_CONCAT(cx, "-DA=\"caf\xc3\xa9\\\n{|", wide));
}

#define PAIR(key, value) "  substitutions {\n    key: \"" key "\"\n    value: \"" value "\"\n  }\n"

TEST(a_stubs_interpreter_is_the_one_behind_its_virtual_environment) {
    answer("actions {\n  template_content: \"%shebang%\\n\"\n" PAIR("%main%", "a.py")
               PAIR("%python_binary%", "_a.venv/bin/python3")
                   PAIR("%python_binary_actual%", "/real") "}\n"
                                                           "actions {\n" PAIR("%python_binary%", "/plain")
                                                               PAIR("%python_binary_actual%", "") "}\n");
    ASSERT_LIST(record.interpreters, "/real");
    ASSERT(record.is_python_stub);
    ASSERT(next() && !record.is_python_stub);
    ASSERT_LIST(record.interpreters, "/plain");
}

TEST(the_whole_command_keeps_response_files_and_control_characters) {
    answer("actions {\n  arguments: \"a\\tb\\r\\'\"\n  arguments: \"@flags\"\n}\n");
    ASSERT_LIST(record.command, "a\tb\r'|@flags");
}
