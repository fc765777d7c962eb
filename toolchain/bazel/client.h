/* The one place that starts Bazel to ask it something. queries.h and aquery.h word the questions and read the answers.
 */
#ifndef CT_BAZEL_CLIENT_H
#define CT_BAZEL_CLIENT_H

#include <stdio.h>

#include "base/process.h"
#include "bazel/errors.h"

/* Where Bazel leaves files about each question: NUMBER.log with what repository rules did, and NUMBER.json, a profile.
 */
typedef struct {
    const char *dir;
    unsigned count;
    bool profiles_all; /* and not only the questions that ask for it */
} ct_bazel_records;

/* A Bazel, as one build would run it. */
typedef struct {
    ct_list command; /* the program, and its startup options */
    ct_list env;
    ct_list build_flags; /* for the commands that read the `build` lines of rc files */
    /* For `query` and `mod`, which read none of those lines, and refuse most of a build's flags. */
    ct_list repository_flags;
    ct_bazel_records *records; /* optional */
} ct_bazel_client;

/* `client` with more flags, which every command must take. */
ct_bazel_client ct_bazel_client_with(ct_context *cx, ct_bazel_client client, ct_list flags);

enum ct_bazel_output {
    CT_BAZEL_AS_TEXT,
    CT_BAZEL_AS_STREAM,  /* for an answer of hundreds of megabytes */
    CT_BAZEL_LOG_SHARED, /* as a stream, while the user follows Bazel's log on our standard error */
};

enum { CT_BAZEL_PAUSE_MS = 20 };

typedef struct {
    const char *command;
    ct_list args;
    enum ct_bazel_output output;

    /* The rest is optional. */
    const char *doing; /* for the line of progress */
    bool is_profiled;  /* for a client with records */
    /* While Bazel works, the first gets each line of its log. The second is called every CT_BAZEL_PAUSE_MS. */
    void (*on_line)(ct_context *, void *listener, const char *line);
    void (*on_pause)(ct_context *, void *listener, unsigned milliseconds_so_far);
    void *listener;
} ct_bazel_question;

typedef struct {
    bool succeeded;
    const char *text; /* its output, or "" if that is a stream */
    FILE *stream;     /* the clean-ups close it */
    const char *log;  /* "" if it was shared */
    ct_bazel_errors errors;
} ct_bazel_answer;

/* Fails only if Bazel cannot start. There is no time limit: a large project's analysis takes many minutes. */
ct_bazel_answer ct_bazel_ask(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question);

/* ct_bazel_ask in two steps, for a caller with other work to do meanwhile. */
typedef struct {
    ct_bazel_question question;
    ct_process process;
} ct_bazel_call;

ct_bazel_call *ct_bazel_start(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question);
ct_bazel_answer ct_bazel_finish(ct_context *cx, ct_bazel_call *call);

/* Starts `bazel --version`, which needs no workspace and no server. version.h reads the answer. */
ct_process *ct_bazel_start_version(ct_context *cx, const char *bazel, ct_list env);

_Noreturn void ct_bazel_fail_to_start(ct_context *cx, const char *bazel, int cause);

#endif
