#include "generate/bazel_script.h"

#include "base/env.h"
#include "base/quote.h"
#include "base/secret.h"
#include "model/names.h"

const char *ct_bazel_script(ct_context *cx, const ct_run *run) {
    ct_list command = ct_run_own_command(cx, run), recorded = ct_list_copy(cx, run->settings.recorded);
    ct_buffer exports = {0};
    ct_list_add(cx, &command, "--replay");
    ct_list_sort(recorded);
    CT_EACH(entry, recorded) {
        if (ct_has_prefix(entry, "PATH=")) {
            ct_lookup lookup = run->lookup;
            lookup.path = ct_pair_value(entry);
            entry = CT_CONCAT(cx, "PATH=", ct_list_join(cx, ct_lookup_usable_dirs(cx, lookup), ":"));
        } else if (ct_reveals_secret(cx, entry)) {
            /* Any user of the machine can read a process's arguments. */
            ct_buffer_print(cx, &exports, "export %s\n", ct_quote_shell(cx, entry));
            entry = ct_pair_name(cx, entry);
        }
        CT_ADD(cx, &command, "--recorded", entry);
    }
    /* An upgrade into a new prefix, as under Spack or Nix, leaves the recorded program gone. */
    const char *program = command.items[0];
    ct_list error =
        CT_LIST(CT_CONCAT(cx, "crosstie: ", program, " is gone"), "  it was moved or removed, and is not on PATH",
                "  put crosstie on PATH, or run its `generate` again");
    return ct_format(cx,
                     CT_BAZEL_SCRIPT_START
                     "%sprogram=%s\n"
                     "[ -x \"$program\" ] || program=$(command -v crosstie) || { printf '%%s\\n' %s >&2; exit 2; }\n"
                     "exec \"$program\" %s bazel \"$@\"\n",
                     ct_buffer_text(exports), ct_quote_shell(cx, program), ct_quote_command(cx, error),
                     ct_quote_command(cx, ct_list_tail(cx, command, 1)));
}
