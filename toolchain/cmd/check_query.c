#include "cmd/check_query.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/quote.h"
#include "cmd/aquery_answer.h"
#include "repos/bazel_errors.h"

enum { LINES_OF_OUR_ERROR = 3, LINES_OF_BAZELS_ERROR = 6 };
enum { PAUSE_MS = 20, SILENCE_MS = 60 * 1000, MOST_DOWNLOADS = 3 };

/* An error from our own Starlark says most, and otherwise Bazel's first, without its traceback. */
static const char *first_error(ct_context *cx, const ct_process *bazel) {
    ct_buffer log = {0};
    if (lseek(bazel->errors_file, 0, SEEK_SET) == 0) {
        ct_file_read_open(cx, bazel->errors_file, 256 * CT_MIB, &log);
    }
    const char *text = ct_buffer_text(log), *bazels = strstr(text, "ERROR: "), *ours = strstr(text, ": crosstie: ");
    if (ours) {
        return ct_list_join(cx, ct_list_slice(cx, ct_list_split(cx, ours + 2, "\n"), 0, LINES_OF_OUR_ERROR), "\n");
    }
    ct_list lines = ct_list_split(cx, bazels ? bazels : text, "\n"), shown = {0};
    CT_EACH(line, lines) {
        bool is_traceback = ct_has_prefix(line, "\t\t") || strstr(line, "\tFile \"") || strstr(line, "Traceback (most");
        if (!is_traceback && shown.count < LINES_OF_BAZELS_ERROR) {
            ct_list_add(cx, &shown, ct_format(cx, "%.500s", line));
        }
    }
    return ct_list_join(cx, shown, "\n");
}

struct follower {
    off_t read_to;
    size_t downloads;
    char last_line[256];
};

static void read_log(ct_context *cx, ct_checker *checker, struct follower *follower, int file) {
    char text[16 * 1024];
    ssize_t length = pread(file, text, sizeof text - 1, follower->read_to);
    text[length > 0 ? length : 0] = '\0';
    char *line = text;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        /* Bazel then tries each mirror for minutes, and says why only at the end. */
        if (ct_has_prefix(line, "WARNING: Download from ") && follower->downloads++ < MOST_DOWNLOADS) {
            ct_check_report(cx, checker, CT_REMARK, "Bazel: %.300s", line + strlen("WARNING: "));
        }
        if (*line && *line != ' ') {
            snprintf(follower->last_line, sizeof follower->last_line, "%.255s", line);
        }
    }
    if (line > text) {
        ct_check_progress(cx, checker, "Bazel: %s", follower->last_line);
    }
    follower->read_to += line == text && length == (ssize_t)sizeof text - 1 ? length : line - text;
}

/* Returns when Bazel has ended. It has no time limit: a large project's analysis takes many minutes. */
static void follow(ct_context *cx, ct_checker *checker, ct_process *bazel) {
    struct follower follower = {.last_line = "it has printed nothing"};
    ct_check_progress(cx, checker, "asking Bazel what the targets would run");
    for (unsigned waited_ms = PAUSE_MS; !ct_process_poll(bazel); waited_ms += PAUSE_MS) {
        ct_fail_if_interrupted(cx);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
        read_log(cx, checker, &follower, bazel->errors_file);
        if (waited_ms % SILENCE_MS == 0 && !checker->report.shows_progress) {
            fprintf(stderr, "crosstie: waiting for Bazel: %s\n", ct_quote_terminal(cx, follower.last_line));
        }
    }
    read_log(cx, checker, &follower, bazel->errors_file);
}

bool ct_check_query(ct_context *cx, ct_checker *checker, ct_list (*make_args)(ct_context *, ct_list, ct_list),
                    ct_survey *survey) {
    ct_list args = ct_list_copy(cx, checker->args.startup);
    ct_list targets = ct_targets_with_canary(cx, &checker->run->workspace, checker->args.targets);
    ct_list_extend(cx, &args, make_args(cx, checker->args.flags, targets));
    ct_process bazel = {.command = ct_run_bazel_command(cx, checker->run, args),
                        .env = checker->run->request->invocation.env,
                        .capture = CT_CAPTURE_APART};
    ct_process_start(cx, &bazel);
    follow(cx, checker, &bazel);
    if (!ct_process_wait(cx, &bazel)) {
        bazel.errors = first_error(cx, &bazel);
        const char *cure = ct_errors_cure(bazel.errors, "");
        ct_check_report(cx, checker, CT_FAILS, "Bazel cannot analyse the targets\n  %s%s%s",
                        ct_process_failure(cx, &bazel), *cure ? "\n  " : "", cure);
        return false;
    }
    ct_check_progress(cx, checker, "reading Bazel's answer");
    *survey = ct_survey_read(cx, ct_answer_open(cx, &bazel), &checker->generation->site);
    if (!survey->action_count || survey->is_cut_short) {
        ct_check_report(cx, checker, CT_FAILS,
                        "Bazel did not say what the targets would run\n  the answer of `%s aquery` %s\n"
                        "  remove any flag or wrapper that changes its output, such as --output_file",
                        bazel.command.items[0], survey->is_cut_short ? "is cut short" : "has no action");
        return false;
    }
    return true;
}
