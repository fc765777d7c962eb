#include "cmd/checker.h"

#include <stdio.h>
#include <unistd.h>

#include "base/env.h"
#include "base/quote.h"
#include "diagnose/terminal.h"

enum { SCREEN_WIDTH = 79, SCREEN_HEIGHT = 22, MOST_HEADLINES = 12 };

static void clear_progress(ct_checker *checker) {
    if (checker->shows_progress) {
        fprintf(stderr, "\r%*s\r", SCREEN_WIDTH, "");
    }
    checker->shows_progress = false;
}

void ct_check_progress(ct_context *cx, ct_checker *checker, const char *format, ...) {
    if (!isatty(STDERR_FILENO) || ct_equal(ct_env_get(checker->run->request->invocation.env, "TERM"), "dumb")) {
        return;
    }
    va_list values;
    va_start(values, format);
    const char *text = ct_quote_terminal(cx, ct_vformat(cx, format, values));
    va_end(values);
    fprintf(stderr, "\r%-*.*s\r", SCREEN_WIDTH, SCREEN_WIDTH, text);
    checker->shows_progress = true;
}

static const char *mark(ct_context *cx, const ct_checker *checker, enum ct_verdict verdict) {
    static const struct {
        const char *word;
        enum ct_colour colour;
    } marks[] = {[CT_PASSES] = {"ok  ", CT_GREEN}, [CT_REMARK] = {"note", CT_YELLOW}, [CT_FAILS] = {"FAIL", CT_RED}};
    return ct_terminal_paint(cx, checker->run->request->invocation.env, stdout, marks[verdict].colour,
                             marks[verdict].word);
}

void ct_check_report(ct_context *cx, ct_checker *checker, enum ct_verdict verdict, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = ct_quote_terminal(cx, ct_vformat(cx, format, values));
    va_end(values);
    if (!ct_map_add_key(cx, &checker->reported, ct_format(cx, "%d%s", (int)verdict, text))) {
        return;
    }
    ct_list lines = ct_list_split(cx, text, "\n");
    clear_progress(checker);
    printf("%s  %s\n", mark(cx, checker, verdict), ct_list_join(cx, lines, "\n      "));
    fflush(stdout);
    checker->lines_printed += lines.count;
    checker->passes += verdict == CT_PASSES;
    if (verdict == CT_FAILS) {
        checker->failures++;
        const char *cause = lines.count > 1 ? lines.items[1] + strspn(lines.items[1], " |") : NULL;
        ct_list_add(cx, &checker->headlines, cause ? CT_CONCAT(cx, lines.items[0], ": ", cause) : text);
    }
}

void ct_check_summarize(ct_context *cx, ct_checker *checker) {
    clear_progress(checker);
    printf("Summary: %zu passed, %zu failed\n", checker->passes, checker->failures);
    if (checker->lines_printed <= SCREEN_HEIGHT) {
        return;
    }
    ct_list shown = ct_list_slice(cx, checker->headlines, 0, MOST_HEADLINES);
    CT_EACH(headline, shown) {
        printf("  %s\n",
               strlen(headline) > SCREEN_WIDTH - 2 ? ct_format(cx, "%.*s...", SCREEN_WIDTH - 5, headline) : headline);
    }
    if (shown.count < checker->headlines.count) {
        printf("  and %zu more\n", checker->headlines.count - shown.count);
    }
}

const char *ct_check_program(ct_context *cx, const ct_checker *checker, const char *component, const char *name) {
    return CT_CONCAT(cx, checker->run->workspace.package_dir, "/", component, "/bin/", name);
}

bool ct_check_step(ct_context *cx, ct_checker *checker, const char *step, const char *failure) {
    if (failure) {
        ct_check_report(cx, checker, CT_FAILS, "%s\n  %s", step, failure);
    } else {
        ct_check_report(cx, checker, CT_PASSES, "%s", step);
    }
    return !failure;
}
