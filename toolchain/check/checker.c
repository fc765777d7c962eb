#include "check/checker.h"

void ct_check_report(ct_context *cx, ct_checker *checker, enum ct_verdict verdict, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = ct_vformat(cx, format, values);
    va_end(values);
    ct_report_add(cx, &checker->report, (ct_report_entry){verdict, text});
}

bool ct_check_step(ct_context *cx, ct_checker *checker, const char *step, const char *failure) {
    if (failure) {
        ct_check_report(cx, checker, CT_FAILS, "%s\n  %s", step, failure);
    } else {
        ct_check_report(cx, checker, CT_PASSES, "%s", step);
    }
    return !failure;
}

const char *ct_check_program(ct_context *cx, const ct_checker *checker, const char *component, const char *name) {
    return CT_CONCAT(cx, checker->run->workspace.package_dir, "/", component, "/bin/", name);
}
