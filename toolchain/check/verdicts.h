/* The findings of `crosstie check`, as data, and their form as text. */
#ifndef CT_CHECK_VERDICTS_H
#define CT_CHECK_VERDICTS_H

#include "base/list.h"
#include "base/map.h"

enum ct_verdict { CT_PASSES, CT_REMARK, CT_FAILS };

typedef struct {
    enum ct_verdict verdict;
    const char *text; /* the thing, and on further lines any cause and cure; it has no secret or control character */
} ct_report_entry;

typedef struct {
    ct_list env;     /* the user's, for colour */
    bool prints_all; /* each finding goes to standard output as it comes */

    struct {
        ct_report_entry *items;
        size_t count, capacity;
    } entries;
    size_t counts[CT_FAILS + 1]; /* by verdict */
    ct_map seen;

} ct_report;

/* An equal finding is kept once. */
void ct_report_add(ct_context *cx, ct_report *report, ct_report_entry entry);

/* The counts, and the failures again if they have left the screen. */
const char *ct_report_summary(ct_context *cx, const ct_report *report);

#endif
