#include "diagnose/markup.h"
#include "unit.h"

static const char *decoded(const char *text) {
    ct_buffer plain = {0};
    while (*text) {
        if (!ct_markup_may_start((unsigned char)*text)) {
            ct_buffer_add(cx, &plain, text++, 1);
            continue;
        }
        char character = ct_markup_decode(&text);
        if (character) {
            ct_buffer_add(cx, &plain, &character, 1);
        }
    }
    return ct_buffer_text(plain);
}

TEST(escape_sequences_and_controls_are_dropped) {
    ASSERT_TEXT(decoded("\033[01;31m\033[Kerror\033(B\033[m"), "error");
    ASSERT_TEXT(decoded("\033]8;;link\033\\text\033_bk;t=1\a"), "text");
    ASSERT_TEXT(decoded("a\b\x7f\tb\033["), "a\tb");
}

TEST(a_pasted_colour_is_dropped_but_a_duration_is_not) {
    ASSERT_TEXT(decoded("[31m[1mERROR: [0m"), "ERROR: ");
    ASSERT_TEXT(decoded("[5m] [m [7 / 9]"), "[5m] [m [7 / 9]");
}

TEST(html_becomes_text) {
    ASSERT_TEXT(decoded("<pre><span class=\"red\">&quot;a&quot;</span>&nbsp;&amp;lt; <b.h></pre>"), "\"a\" &lt; <b.h>");
}

TEST(every_single_quote_becomes_an_apostrophe) {
    ASSERT_TEXT(decoded("`a' \u2018b\u2019 &#39;\u00e9&#x27;"), "'a' 'b' '\u00e9'");
}

TEST(line_prefixes_are_skipped) {
    ct_list prefixes = CT_LIST("  \t", "linux\tRun the build\t2025-03-04T05:06:07.1234567Z ", "(05:06:07) ",
                               "#12 345.6 ", "python3.12-jaxlib> ", "2025-03-04T05:06:07Z  | | ", "[build] > ");
    CT_EACH(prefix, prefixes) {
        ASSERT_TEXT(ct_markup_skip_line_prefix(CT_CONCAT(cx, prefix, "ERROR: 1 > 2")), "ERROR: 1 > 2");
    }
}

TEST(a_template_is_no_line_prefix) { ASSERT_TEXT(ct_markup_skip_line_prefix("vector<int> a;"), "vector<int> a;"); }
