#include "check/analysis.h"

#include <stdio.h>

#include "base/quote.h"
#include "bazel/aquery.h"
#include "console/progress.h"

enum { SILENCE_MS = 60 * 1000, MOST_DOWNLOADS = 3 };

struct follower {
    ct_checker *checker;
    size_t downloads;
    const char *last_line;
};

static void on_line(ct_context *cx, void *data, const char *line) {
    struct follower *follower = data;
    /* Bazel then tries each mirror for minutes, and says why only at the end. */
    if (ct_has_prefix(line, "WARNING: Download from ") && follower->downloads++ < MOST_DOWNLOADS) {
        ct_check_report(cx, follower->checker, CT_REMARK, "Bazel: %.300s", line + strlen("WARNING: "));
    }
    if (*line && *line != ' ') {
        follower->last_line = line;
        ct_progress_show(cx, "Bazel: %s", line);
    }
}

static void on_pause(ct_context *cx, void *data, unsigned milliseconds) {
    const struct follower *follower = data;
    if (milliseconds % SILENCE_MS == 0 && !ct_progress_is_visible()) {
        fprintf(stderr, "crosstie: waiting for Bazel: %.255s\n", ct_quote_terminal(cx, follower->last_line));
    }
}

bool ct_check_query(ct_context *cx, ct_checker *checker, ct_list (*make_args)(ct_context *, ct_list),
                    ct_actions *actions) {
    ct_bazel_client client = ct_run_client(cx, checker->run, checker->generation->bazel, checker->args);
    ct_list targets = ct_targets_with_canary(cx, &checker->run->workspace, checker->args.targets);
    struct follower follower = {checker, .last_line = "it has printed nothing"};
    ct_progress_show(cx, "asking Bazel what the targets would run");
    ct_bazel_answer answer =
        ct_bazel_ask(cx, &client,
                     (ct_bazel_question){"aquery", make_args(cx, targets), CT_BAZEL_AS_STREAM, .on_line = on_line,
                                         .on_pause = on_pause, .listener = &follower});
    if (!answer.succeeded) {
        const ct_bazel_errors *errors = &answer.errors;
        ct_check_report(cx, checker, CT_FAILS, "Bazel cannot analyse the targets\n  %s%s",
                        errors->own_error ? errors->own_error : errors->summary,
                        errors->cure ? CT_CONCAT(cx, "\n  ", errors->cure) : "");
        return false;
    }
    ct_progress_show(cx, "reading Bazel's answer");
    *actions = ct_actions_read(cx, answer.stream, &checker->generation->site);
    if (!actions->action_count || actions->is_cut_short) {
        ct_check_report(cx, checker, CT_FAILS,
                        "Bazel did not say what the targets would run\n  the answer of `%s aquery` %s\n"
                        "  remove any flag or wrapper that changes its output, such as --output_file",
                        client.command.items[0], actions->is_cut_short ? "is cut short" : "has no action");
        return false;
    }
    return true;
}
