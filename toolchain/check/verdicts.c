#include "check/verdicts.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/quote.h"
#include "console/colour.h"
#include "console/progress.h"

enum { SCREEN_HEIGHT = 22, MOST_HEADLINES = 12 };

static void print_entry(ct_context *cx, ct_report *report, ct_report_entry entry) {
    static const struct {
        const char *word;
        enum ct_colour colour;
    } marks[] = {[CT_PASSES] = {"ok  ", CT_GREEN}, [CT_REMARK] = {"note", CT_YELLOW}, [CT_FAILS] = {"FAIL", CT_RED}};
    ct_progress_clear();
    printf("%s  %s\n",
           ct_terminal_paint(cx, report->env, stdout, marks[entry.verdict].colour, marks[entry.verdict].word),
           ct_list_join(cx, ct_list_split(cx, entry.text, "\n"), "\n      "));
    fflush(stdout);
}

void ct_report_add(ct_context *cx, ct_report *report, ct_report_entry entry) {
    entry.text = ct_quote_terminal(cx, entry.text);
    if (!ct_map_add_key(cx, &report->seen, ct_format(cx, "%d%s", (int)entry.verdict, entry.text))) {
        return;
    }
    CT_PUSH(cx, &report->entries, entry);
    report->counts[entry.verdict]++;
    if (report->prints_all) {
        print_entry(cx, report, entry);
    }
}

static const char *headline_of(ct_context *cx, ct_list lines) {
    if (lines.count < 2) {
        return lines.items[0];
    }
    return CT_CONCAT(cx, lines.items[0], ": ", lines.items[1] + strspn(lines.items[1], " |"));
}

const char *ct_report_summary(ct_context *cx, const ct_report *report) {
    ct_buffer text = {0};
    ct_buffer_print(cx, &text, "Summary: %zu passed, %zu failed\n", report->counts[CT_PASSES],
                    report->counts[CT_FAILS]);
    ct_list headlines = {0};
    size_t height = 0;
    CT_EACH_ITEM(ct_report_entry, entry, report->entries) {
        ct_list lines = ct_list_split(cx, entry->text, "\n");
        height += lines.count;
        if (entry->verdict == CT_FAILS) {
            ct_list_add(cx, &headlines, ct_shortened(cx, headline_of(cx, lines), CT_SCREEN_WIDTH - 2));
        }
    }
    for (size_t i = 0; height > SCREEN_HEIGHT && i < headlines.count; i++) {
        if (i == MOST_HEADLINES) {
            ct_buffer_print(cx, &text, "  and %zu more\n", headlines.count - i);
            break;
        }
        ct_buffer_print(cx, &text, "  %s\n", headlines.items[i]);
    }
    return text.data;
}
