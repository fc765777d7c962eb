#include "unit.h"

#include "check/verdicts.h"

static ct_report report;

static void add(enum ct_verdict verdict, const char *text) {
    ct_report_add(cx, &report, (ct_report_entry){verdict, text});
}

TEST(an_equal_finding_is_kept_once) {
    add(CT_PASSES, "a");
    add(CT_PASSES, "a");
    add(CT_FAILS, "a");
    ASSERT(report.entries.count == 2);
    ASSERT_TEXT(ct_report_summary(cx, &report), "Summary: 1 passed, 1 failed\n");
}

TEST(the_summary_of_many_failures_fits_one_screen) {
    for (int i = 0; i < 100; i++) {
        add(CT_FAILS, ct_format(cx, "link %d\n  | %0200d\n  cure", i, 0));
    }
    ct_list lines = ct_list_split(cx, ct_report_summary(cx, &report), "\n");
    ASSERT(lines.count == 14);
    ASSERT(ct_has_prefix(lines.items[1], "  link 0: 000") && strlen(lines.items[1]) == 79);
    ASSERT_TEXT(lines.items[13], "  and 88 more");
}
