#include "unit.h"

#include "base/process.h"
#include "base/quote.h"

enum { ROUNDS = 3000 };

TEST(flags_split_as_in_the_shell_and_nothing_expands) {
    ASSERT_LIST(ct_split_shell(cx, " -DA='a b' \"-DB=\\\"c\\d\\\"\"\n $HOME/* a\\ b '' x\\\ny", ""),
                "-DA=a b|-DB=\"c\\d\"|$HOME/*|a b||xy");
    ASSERT_FAILS(ct_split_shell(cx, "-DA='b", "CFLAGS"), CT_BAD_INPUT, "CFLAGS has an unbalanced quote");
}

TEST(a_real_shell_reads_back_what_we_quote) {
    ct_list args = {0};
    for (int i = 0; i < ROUNDS; i++) {
        ct_list_add(cx, &args, random_text("|"));
    }
    const char *quoted = ct_quote_command(cx, args);
    ASSERT(ct_list_equal(ct_split_shell(cx, quoted, ""), args));
    ct_process shell = {.command = CT_LIST("/bin/sh", "-c", CT_CONCAT(cx, "printf '%s|' ", quoted)),
                        .capture = CT_CAPTURE_ALL};
    ASSERT(ct_process_run(cx, &shell));
    ASSERT_TEXT(shell.output, CT_CONCAT(cx, ct_list_join(cx, args, "|"), "|"));
}

/* An rc file has a response file's quotes and backslashes. */
TEST(response_and_rc_arguments_read_back) {
    for (int i = 0; i < ROUNDS; i++) {
        const char *first = random_text(""), *second = random_text("\r\n");
        ct_list read =
            ct_split_response(cx, CT_CONCAT(cx, ct_quote_response(cx, first), "\n", ct_quote_bazelrc(cx, second)));
        ASSERT(ct_list_equal(read, CT_LIST(first, second)));
    }
    ASSERT_TEXT(ct_quote_bazelrc(cx, "a\nb"), NULL);
    ASSERT_TEXT(ct_quote_bazelrc(cx, "a#b"), "'a#b'");
}

static char unescaped(char letter) {
    switch (letter) {
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    default:
        return letter;
    }
}

TEST(string_literals_read_back) {
    for (int i = 0; i < ROUNDS; i++) {
        const char *text = random_text(""), *at = ct_quote_string(cx, text);
        ct_buffer read = {0};
        ASSERT(!strpbrk(at, "\r\n"));
        for (at++; *at != '"'; at++) {
            char byte = *at;
            if (byte == '\\') {
                byte = unescaped(*++at);
            }
            ct_buffer_add(cx, &read, &byte, 1);
        }
        ASSERT_TEXT(at, "\"");
        ASSERT_TEXT(ct_buffer_text(read), text);
    }
}

TEST(controls_do_not_reach_a_terminal) {
    ASSERT_TEXT(ct_quote_terminal(cx, "a\x1b[1m\r\xc2\x9b\t\xc3\xa9\n"), "a?[1m???\t\xc3\xa9\n");
}
