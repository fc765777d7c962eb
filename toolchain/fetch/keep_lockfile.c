#include "fetch/keep_lockfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "bazel/json_input.h"
#include "inputs/file_status.h"

enum { SIZE_LIMIT = 256 * CT_MIB, NANOSECONDS_IN_MS = 1000 * 1000 };
/* The kernel dates a file by a clock that can be a tick behind Bazel's. */
enum { CLOCK_TICK_MS = 10 };

struct version {
    bool exists;
    ct_file_status status;
    mode_t mode;
    ct_buffer text;
};

struct history {
    const char *path;
    struct version *items;
    size_t count, capacity;
    ct_bazel_question caller; /* with the listeners that ours stand in front of */
};

static void look(ct_context *cx, struct history *history) {
    struct stat info = {0};
    struct version now = {.exists = stat(history->path, &info) == 0};
    now.status = ct_file_status_of(&info);
    now.mode = info.st_mode & 0777;
    if (history->count && ct_file_status_equal(now.status, history->items[history->count - 1].status)) {
        return;
    }
    if (now.exists && !ct_file_read(cx, history->path, SIZE_LIMIT, &now.text)) {
        if (errno == ENOENT) {
            return; /* it is being replaced */
        }
        ct_file_fail(cx, "read", history->path);
    }
    CT_PUSH(cx, history, now);
}

static void on_line(ct_context *cx, void *data, const char *line) {
    const struct history *history = data;
    if (history->caller.on_line) {
        history->caller.on_line(cx, history->caller.listener, line);
    }
}

static void on_pause(ct_context *cx, void *data, unsigned milliseconds) {
    struct history *history = data;
    look(cx, history);
    if (history->caller.on_pause) {
        history->caller.on_pause(cx, history->caller.listener, milliseconds);
    }
}

/* In milliseconds since 1970. 0 if the build did not get that far, and so wrote no lockfile. */
static int64_t finish_time(ct_context *cx, const char *events_path) {
    ct_buffer events;
    ct_list lines = ct_list_split(cx, ct_file_read(cx, events_path, SIZE_LIMIT, &events) ? events.data : NULL, "\n");
    for (size_t i = lines.count; i-- > 0;) {
        const json_t *finished = json_object_get(ct_json_parse(cx, lines.items[i]), "finished");
        if (finished) {
            return strtoll(ct_json_string(cx, json_object_get(finished, "finishTimeMillis")), NULL, 10);
        }
    }
    return 0;
}

static void restore(ct_context *cx, const char *path, const struct version *version) {
    if (!version->exists) {
        unlink(path);
        return;
    }
    const char *real = ct_path_real(cx, path), *target = real ? real : path;
    const char *draft = ct_file_make_temp(cx, ct_path_parent(cx, target), ".crosstie-");
    ct_file_write(cx, draft, version->text.data, version->text.length, O_TRUNC, version->mode);
    chmod(draft, version->mode);
    ct_file_move(cx, draft, target);
}

ct_bazel_answer ct_build_keeping_lockfile(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question,
                                          const char *lockfile, const char *scratch, const char **written) {
    struct history history = {.path = lockfile, .caller = question};
    const char *events = ct_file_make_temp(cx, scratch, "events-");
    question.args = ct_list_copy(cx, CT_LIST(CT_CONCAT(cx, "--build_event_json_file=", events)));
    ct_list_extend(cx, &question.args, history.caller.args);
    question.on_line = on_line;
    question.on_pause = on_pause;
    question.listener = &history;
    look(cx, &history);
    ct_bazel_answer answer = ct_bazel_ask(cx, client, question);
    look(cx, &history);

    size_t users = history.count - 1;
    if (written) {
        *written = ct_buffer_text(history.items[users].text);
    }
    int64_t finished = finish_time(cx, events);
    while (finished && users > 0 && history.items[users].status.ctime / NANOSECONDS_IN_MS >= finished - CLOCK_TICK_MS) {
        users--;
    }
    if (users != history.count - 1) {
        restore(cx, lockfile, &history.items[users]);
    }
    return answer;
}
