#include "cli/commands.h"

#include "base/env.h"
#include "bundle/serve.h"
#include "bundle/source_list.h"
#include "console/say.h"
#include "fetch/fill.h"

#define USAGE "write `crosstie fetch DIR [BAZEL FLAGS] TARGETS`"

/* Takes --print FORMAT from the start of `args`. */
static const char *take_format(ct_context *cx, ct_list *args) {
    const char *first = ct_list_first(*args);
    if (!first || !ct_equal(ct_pair_name(cx, first), "--print")) {
        return NULL;
    }
    bool is_apart = !strchr(first, '=') && args->count > 1;
    const char *format = is_apart ? args->items[1] : ct_pair_value(first);
    *args = ct_list_tail(cx, *args, is_apart ? 2 : 1);
    ct_source_list(cx, format, &(ct_bundle_manifest){0}, NULL); /* refuses a bad one before the fetch */
    return format;
}

static const char *take_dir(ct_context *cx, const ct_request *request, ct_list *args) {
    const char *dir = ct_list_first(*args);
    if (!dir || strchr("-:@", *dir) || ct_has_prefix(dir, "//") || ct_has_suffix(dir, "...")) {
        ct_fail(cx, CT_BAD_INPUT,
                "fetch was given no folder\n  the bundle's comes before Bazel's flags and targets\n  " USAGE);
    }
    *args = ct_list_tail(cx, *args, 1);
    return ct_inputs_absolute(cx, request->inputs, dir);
}

static void refuse_our_options(ct_context *cx, ct_list flags) {
    CT_EACH(flag, flags) {
        const char *name = ct_pair_name(cx, flag);
        if (ct_equal(name, "--print")) {
            ct_fail(cx, CT_BAD_INPUT,
                    "--print is not Bazel's\n  it goes before the folder\n  write `crosstie fetch --print FORMAT DIR`");
        }
    }
    ct_cli_refuse_among(cx, flags, "fetch");
}

enum ct_status ct_cmd_fetch(ct_context *cx, const ct_request *request, ct_list args) {
    const char *format = take_format(cx, &args), *dir = take_dir(cx, request, &args);
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    refuse_our_options(cx, sorted.flags);
    if (sorted.targets.count) {
        ct_bundle_fill(cx, request, dir, sorted);
    } else if (!format || args.count) {
        ct_fail(cx, CT_BAD_INPUT, "fetch was given no targets\n  a bundle holds what some targets download\n  " USAGE);
    }
    if (format) {

        ct_bundle_manifest manifest = ct_bundle_read(cx, request->inputs, dir);
        const char *unfinished = ct_bundle_unfinished(cx, request->inputs, dir);
        if (unfinished) {
            ct_fail(cx, CT_FAILED, "%s", unfinished);
        }
        ct_map checksums = ct_source_checksums(cx, dir, &manifest, request->invocation.env);
        fputs(ct_source_list(cx, format, &manifest, &checksums), stdout);
        ct_flush_notes(cx);
    }
    return CT_OK;
}
