#include "cmd/aquery_answer.h"

#include <unistd.h>

#include "base/file.h"

ct_list ct_targets_with_canary(ct_context *cx, const ct_workspace *workspace, ct_list targets) {
    targets = ct_list_copy(cx, targets);
    ct_list_add(cx, &targets, ct_workspace_label(cx, workspace, "canary"));
    return targets;
}

static void close_stream(void *stream) { fclose(stream); }

FILE *ct_answer_open(ct_context *cx, const ct_process *bazel) {
    FILE *answer = lseek(bazel->output_file, 0, SEEK_SET) == 0 ? fdopen(bazel->output_file, "r") : NULL;
    if (!answer) {
        ct_file_fail(cx, "read the answer of", bazel->command.items[0]);
    }
    ct_defer(cx, close_stream, answer);
    return answer;
}
