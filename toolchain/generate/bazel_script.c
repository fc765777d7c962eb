#include "generate/bazel_script.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "base/secret.h"
#include "model/names.h"

static const char *own_script(ct_context *cx, const ct_run *run) {
    ct_list command = ct_run_own_command(cx, run), recorded = ct_list_copy(cx, run->settings.recorded);
    ct_buffer exports = {0};
    ct_list_add(cx, &command, "--replay");
    ct_list_sort(recorded);
    CT_EACH(entry, recorded) {
        if (ct_has_prefix(entry, "PATH=")) {
            ct_lookup lookup = run->lookup;
            lookup.path = ct_pair_value(entry);
            entry = CT_CONCAT(cx, "PATH=", ct_list_join(cx, ct_lookup_usable_dirs(cx, lookup), ":"));
        } else if (ct_is_secret(cx, entry) || ct_has_known_secret(cx, entry)) {
            /* Any user of the machine can read a process's arguments. */
            ct_buffer_print(cx, &exports, "export %s\n", ct_quote_shell(cx, entry));
            entry = ct_pair_name(cx, entry);
        }
        CT_ADD(cx, &command, "--recorded", entry);
    }
    return ct_format(cx, CT_BAZEL_SCRIPT_START "%sexec %s bazel \"$@\"\n", ct_buffer_text(exports),
                     ct_quote_command(cx, command));
}

/* NULL if this run replaces it, or there is none that starts this very crosstie. */
static const char *kept_script(ct_context *cx, const ct_run *run) {
    ct_buffer text;
    bool is_kept =
        run->request->options.only_looks &&
        ct_file_read(cx, ct_path_join(cx, run->workspace.package_dir, "bin/bazel"), 16 * CT_MIB, &text) &&
        strstr(ct_buffer_text(text), CT_CONCAT(cx, "\nexec ", ct_quote_shell(cx, run->request->invocation.self), " "));
    return is_kept ? text.data : NULL;
}

const char *ct_bazel_script(ct_context *cx, const ct_run *run) {
    const char *kept = kept_script(cx, run);
    return kept ? kept : own_script(cx, run);
}

bool ct_bazel_script_is_foreign(ct_context *cx, const ct_run *run) {
    const char *kept = kept_script(cx, run);
    return kept && !ct_equal(kept, own_script(cx, run));
}
