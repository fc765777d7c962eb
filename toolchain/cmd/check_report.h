/* The findings of `crosstie check`, as data, and their form as text. */
#ifndef CT_CMD_CHECK_REPORT_H
#define CT_CMD_CHECK_REPORT_H

#include "base/list.h"
#include "base/map.h"

enum ct_verdict { CT_PASSES, CT_REMARK, CT_FAILS };

typedef struct {
    enum ct_verdict verdict;
    const char *text; /* the thing, and on further lines any cause and cure; it has no secret or control character */
} ct_report_entry;

typedef struct {
    ct_list env;     /* the user's, for colour and progress */
    bool prints_all; /* each finding goes to standard output as it comes */

    struct {
        ct_report_entry *items;
        size_t count, capacity;
    } entries;
    size_t counts[CT_FAILS + 1]; /* by verdict */
    ct_map seen;
    bool shows_progress;
} ct_report;

/* An equal finding is kept once. */
void ct_report_add(ct_context *cx, ct_report *report, ct_report_entry entry);
/* One line on standard error, if that is a terminal. NULL clears it. */
void ct_report_progress(ct_context *cx, ct_report *report, const char *text);
/* The counts, and the failures again if they have left the screen. */
const char *ct_report_summary(ct_context *cx, const ct_report *report);

#endif
