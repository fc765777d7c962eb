#include "generate/aside.h"

#include "base/file.h"
#include "base/path.h"
#include "generate/bazel_script.h"

ct_run ct_run_only_looking(ct_context *cx, ct_run run) {
    ct_buffer script;
    if (!ct_file_read(cx, ct_path_join(cx, run.workspace.package_dir, "bin/bazel"), 16 * CT_MIB, &script)) {
        return run;
    }
    /* bin/bazel records the shell's variables and our options. Bazel's own flags can set variables too. */
    bool sets_variables = ct_flags_env(cx, &(ct_rc){0}, run.bazel_args, (ct_list){0}).count ||
                          ct_bazel_flag_values(cx, run.bazel_args, "--config").count;
    if (sets_variables || run.purpose != CT_FOR_BUILD || !ct_equal(script.data, ct_bazel_script(cx, &run))) {
        run.workspace = ct_workspace_aside(cx, run.workspace);
    }
    return run;
}
