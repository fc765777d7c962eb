#include "cmd/checker.h"

#include <stdio.h>

#include "base/quote.h"
#include "diagnose/terminal.h"

void ct_check_report(ct_context *cx, ct_checker *checker, enum ct_verdict verdict, const char *format, ...) {
    static const struct {
        const char *word;
        enum ct_colour colour;
    } marks[] = {[CT_PASSES] = {"ok  ", CT_GREEN}, [CT_REMARK] = {"note", CT_YELLOW}, [CT_FAILS] = {"FAIL", CT_RED}};
    va_list values;
    va_start(values, format);
    ct_list lines = ct_list_split(cx, ct_quote_terminal(cx, ct_vformat(cx, format, values)), "\n");
    va_end(values);
    ct_list env = checker->run->request->invocation.env;
    printf("%s  %s\n", ct_terminal_paint(cx, env, stdout, marks[verdict].colour, marks[verdict].word),
           ct_list_join(cx, lines, "\n      "));
    fflush(stdout);
    if (verdict == CT_FAILS) {
        checker->failures++;
    }
}

bool ct_check_step(ct_context *cx, ct_checker *checker, const char *step, const char *failure) {
    if (failure) {
        ct_check_report(cx, checker, CT_FAILS, "%s\n  %s", step, failure);
    } else {
        ct_check_report(cx, checker, CT_PASSES, "%s", step);
    }
    return !failure;
}
