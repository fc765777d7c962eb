#include "symbols.h"

#include "base/file.h"
#include "base/map.h"
#include "base/process.h"

void ct_validate_static_library(ct_context *cx, const ct_action *action, ct_entry entry) {
    if (action->args.count != 2) {
        ct_fail(cx, CT_BAD_INPUT,
                "validate-static-library takes an archive and an output\n  it is only for Bazel to call\n"
                "  use cc_static_library");
    }
    const char *archive = action->args.items[0];
    ct_plan plan = {.entry = entry};
    plan.entry.name = "nm";
    ct_list args = {0};
    CT_ADD(cx, &args, "-A", "-g", "-P", archive);
    /* On macOS nm lists weak definitions as ordinary ones. */
    if (ct_triple_is_darwin(entry.compilers->triple)) {
        ct_list_add(cx, &args, "--no-weak");
    }
    ct_plan_make(cx, &plan, args, action->env);
    ct_process nm = {.command = plan.command, .env = plan.env, .capture = CT_CAPTURE_APART};
    if (!ct_process_run(cx, &nm)) {
        ct_fail(cx, CT_FAILED, "%s cannot read %s\n  %s\n  name another in NM", plan.program, archive,
                ct_process_failure(cx, &nm));
    }

    ct_map definers = {0};
    ct_list lines = ct_list_split(cx, nm.output, "\n"), clashes = {0};
    CT_EACH(line, lines) {
        /* ARCHIVE[OBJECT]: NAME TYPE VALUE SIZE */
        const char *open = ct_skip_prefix(line, archive), *close = open ? strstr(open, "]: ") : NULL;
        if (!close) {
            continue;
        }
        ct_list fields = ct_list_split(cx, close + 3, " ");
        if (fields.count < 2 || !strchr("ABDGRST", *fields.items[1])) {
            continue;
        }
        const char *object = ct_copy(cx, open + 1, (size_t)(close - open - 1));
        const char *other = ct_map_get(&definers, fields.items[0]);
        if (other) {
            ct_list_add(cx, &clashes, ct_format(cx, "%s is defined in %s and in %s", fields.items[0], other, object));
        }
        ct_map_set(cx, &definers, fields.items[0], object);
    }
    if (clashes.count) {
        ct_fail(cx, CT_FAILED,
                "%s has duplicate symbols\n  %s\n  keep one definition of each, or turn off the symbol_check feature",
                archive, ct_list_join(cx, clashes, "\n  "));
    }
    ct_file_put(cx, action->args.items[1], "");
}
