#include "cli/commands.h"

#include "base/env.h"
#include "bundle/pack.h"
#include "bundle/serve.h"
#include "bundle/source_list.h"
#include "bundle/verify.h"
#include "console/say.h"
#include "fetch/fill.h"

#define USAGE "write `crosstie fetch DIR [BAZEL FLAGS] TARGETS`"

struct outputs {
    const char *format, *packed; /* each may be NULL */
};

static bool is_own_option(const char *name) { return ct_equal(name, "--print") || ct_equal(name, "--pack"); }

/* Takes fetch's own options from the start of `args`. */
static struct outputs take_options(ct_context *cx, const ct_request *request, ct_list *args) {
    struct outputs outputs = {0};
    while (args->count && is_own_option(ct_pair_name(cx, args->items[0]))) {
        const char *first = args->items[0];
        bool is_apart = !strchr(first, '=') && args->count > 1;
        const char *value = is_apart ? args->items[1] : ct_pair_value(first);
        *args = ct_list_tail(cx, *args, is_apart ? 2 : 1);
        if (ct_has_prefix(first, "--pack")) {
            outputs.packed = ct_inputs_absolute(cx, request->inputs, value);
        } else {
            outputs.format = value;
            ct_source_list(cx, value, &(ct_bundle_manifest){0}, NULL); /* refuses a bad one before the fetch */
        }
    }
    return outputs;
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
        if (is_own_option(name)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s is not Bazel's\n  it goes before the folder\n  write `crosstie fetch %s ... DIR`", name, name);
        }
    }
    ct_cli_refuse_among(cx, flags, "fetch");
}

/* A list and the archive that goes with it make the whole bundle between them. */
static void write_outputs(ct_context *cx, const ct_request *request, const char *dir, struct outputs outputs,
                          const char *tar) {
    ct_bundle_manifest manifest = ct_bundle_read(cx, request->inputs, dir);
    const char *unfinished = ct_bundle_unfinished(cx, request->inputs, dir);
    if (unfinished) {
        ct_fail(cx, CT_FAILED, "%s", unfinished);
    }
    if (outputs.packed) {
        ct_verify_bundle(cx, dir, &manifest, (ct_state){0});
        ct_bundle_pack(cx, tar, dir, &manifest, outputs.format ? ct_source_names(cx, &manifest) : (ct_list){0},
                       outputs.packed);
    } else {
        ct_source_note_unlisted(cx, &manifest);
    }
    if (outputs.format) {
        ct_map checksums = ct_source_checksums(cx, dir, &manifest, request->invocation.env);
        fputs(ct_source_list(cx, outputs.format, &manifest, &checksums), stdout);
    }
    ct_flush_notes(cx);
}

enum ct_status ct_cmd_fetch(ct_context *cx, const ct_request *request, ct_list args) {
    struct outputs outputs = take_options(cx, request, &args);
    bool has_outputs = outputs.format || outputs.packed;
    const char *dir = take_dir(cx, request, &args);
    const char *tar = outputs.packed ? ct_bundle_find_packer(cx, dir, outputs.packed, request->invocation.env) : NULL;
    ct_bazel_args sorted = ct_bazel_args_sort(cx, args);
    refuse_our_options(cx, sorted.flags);
    if (sorted.targets.count) {
        ct_bundle_fill(cx, request, dir, sorted);
    } else if (!has_outputs || args.count) {
        ct_fail(cx, CT_BAD_INPUT, "fetch was given no targets\n  a bundle holds what some targets download\n  " USAGE);
    }
    if (has_outputs) {
        write_outputs(cx, request, dir, outputs, tar);
    }
    return CT_OK;
}
