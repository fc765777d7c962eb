#include "generate/aside.h"

#include "base/path.h"
#include "generate/bazel_script.h"
#include "generate/bundle_stage.h"
#include "generate/python_stage.h"
#include "generate/trust_store.h"
#include "inputs/id.h"
#include "inputs/state_file.h"

#define SETTINGS_FILE "/.settings"

ct_list ct_run_shaping_flags(ct_context *cx, const ct_run *run) {
    ct_list flags = ct_list_copy(cx, run->flag_variables);
    ct_list_add(cx, &flags, ct_format(cx, "%d", (int)run->purpose));
    ct_list_extend(cx, &flags, ct_run_repository_flags(cx, run));
    ct_list_extend(cx, &flags, ct_run_bundle_flags(cx, run));
    if (ct_settings_gather(cx, &run->settings, CT_TARGET_SCOPE, CT_KEY_ABSENT).count) {
        ct_list_extend(cx, &flags, ct_flags_starlark_labels(cx, ct_run_bazel_flags(cx, run)));
    }
    ct_list_add(cx, &flags, ct_run_tools_dir(cx, run) ? "local" : "remote");
    ct_list_add_optional(cx, &flags, ct_trust_store_is_given(cx, run) ? "own trust store" : NULL);
    ct_list_extend(cx, &flags, ct_python_version_flags(cx, run));
    return flags;
}

/* bin/bazel records the shell's variables and our options. */
static const char *settings_id(ct_context *cx, const ct_run *run) {
    return ct_id_of(cx, CT_CONCAT(cx, ct_bazel_script(cx, run), ct_list_join(cx, ct_run_shaping_flags(cx, run), "\n")));
}

void ct_run_save_settings_id(ct_context *cx, const ct_run *run) {
    ct_state_save_row(cx, CT_CONCAT(cx, run->workspace.package_dir, SETTINGS_FILE), "id",
                      CT_LIST(settings_id(cx, run)));
}

ct_run ct_run_only_looking(ct_context *cx, ct_run run) {
    ct_list saved = ct_state_load_row(cx, CT_CONCAT(cx, run.workspace.package_dir, SETTINGS_FILE), "id");
    if (ct_path_exists(ct_path_join(cx, run.workspace.package_dir, "bin/bazel")) &&
        !ct_equal(ct_list_first(saved), settings_id(cx, &run))) {
        run.workspace = ct_workspace_aside(cx, run.workspace);
    }
    return run;
}
