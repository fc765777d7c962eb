#include "cli/commands.h"

#include <stdio.h>

#include "bazel/argv.h"

enum ct_status ct_cmd_rc_words(ct_context *cx, const ct_request *request, ct_list args) {
    ct_run run = {.request = request, .workspace = ct_request_workspace(cx, request)};
    ct_rc rc = ct_run_read_rc(cx, &run, ct_bazel_startup_options(cx, args));
    CT_EACH_ITEM(ct_rc_line, line, rc) {
        CT_EACH(word, line->args) {
            fwrite(word, 1, strlen(word) + 1, stdout);
        }
    }
    return CT_OK;
}
