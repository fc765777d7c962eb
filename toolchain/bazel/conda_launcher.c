#include "bazel/conda_launcher.h"

#include "base/path.h"
#include "inputs/inputs.h"

#define LAUNCH " --output_user_root ${PREFIX_DIR}/share/bazel $*"

enum { SCRIPT_LIMIT = 4096 };

ct_list ct_bazel_past_conda(ct_context *cx, ct_list command) {
    ct_inputs unwatched = {0};
    ct_buffer script;
    const char *bin = ct_inputs_real(cx, &unwatched, ct_path_parent(cx, command.items[0]));
    if (!bin || !ct_inputs_read(cx, &unwatched, command.items[0], SCRIPT_LIMIT, &script) ||
        !strstr(ct_buffer_text(script), LAUNCH)) {
        return command;
    }
    const char *prefix = ct_path_parent(cx, bin);
    ct_list direct = {0};
    ct_list_add(cx, &direct, ct_path_join(cx, prefix, "bin/bazel-real"));
    ct_list_add_optional(cx, &direct, strstr(script.data, "--batch" LAUNCH) ? "--batch" : NULL); /* from 8 on */
    if (!strstr(ct_list_join(cx, command, " "), "--output_user_root")) {
        ct_list_add(cx, &direct, CT_CONCAT(cx, "--output_user_root=", prefix, "/share/bazel"));
    }
    ct_list_extend(cx, &direct, ct_list_tail(cx, command, 1));
    return direct;
}
