#include "cli/commands.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "model/names.h"

#define SCRIPT "tools/bazel"

/* It names nothing of this machine, so that it can be committed. A package's name needs no quotes. */
static const char *script_text(ct_context *cx, const char *package) {
    return ct_format(cx,
                     CT_BAZEL_SCRIPT_START
                     "# `crosstie wrap` wrote this. Bazelisk, and the script that Bazel is installed as, run it.\n"
                     "generated=${0%%/*}/../%s/bin/bazel\n"
                     "[ -x \"$generated\" ] && exec \"$generated\" \"$@\"\n"
                     "command -v crosstie >/dev/null && exec crosstie --out //%s bazel \"$@\"\n"
                     "echo \"$0: crosstie is not on PATH, so Bazel runs without its toolchain\" >&2\n"
                     "exec \"${BAZEL_REAL:?}\" \"$@\"\n",
                     package, package);
}

static void refuse_another(ct_context *cx, const char *path) {
    if ((ct_path_exists(path) || ct_path_link(cx, path)) && !ct_file_has_prefix(path, CT_BAZEL_SCRIPT_START)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is the project's own\n  it is left as it is\n"
                "  where it runs \"$BAZEL_REAL\", make it run `crosstie bazel` instead",
                path);
    }
}

/* The convention is Bazelisk's and the installer script's. Bazel's own program, as conda-forge has it, lacks it. */
static void note_if_ignored(ct_context *cx, const ct_run *run) {
    const char *bazel = ct_which(cx, run->lookup, "bazel"), *real = bazel ? ct_path_real(cx, bazel) : NULL;
    ct_buffer text;
    if (!real) {
        return;
    }
    /* Bazelisk and launcher scripts fit in this size, so a larger file is Bazel itself. */
    if (!ct_file_read(cx, real, 32 * CT_MIB, &text)) {
        text = (ct_buffer){.data = ct_alloc(cx, 1)};
    }
    for (const char *part = text.data; part < text.data + text.length; part += strlen(part) + 1) {
        if (strstr(part, "BAZEL_REAL") || strstr(part, "bazelisk")) {
            return;
        }
    }
    const char *tools = ct_path_join(cx, run->workspace.root, "tools");
    const char *note = ct_format(cx,
                                 "%s does not seem to run " SCRIPT "\n  only Bazelisk and the script of Bazel's "
                                 "installer do\n  use one of those, or: export PATH=%s:$PATH",
                                 bazel, ct_quote_shell(cx, tools));
    ct_say_notes(cx, CT_LIST(note));
}

enum ct_status ct_cmd_wrap(ct_context *cx, const ct_request *request, ct_list args) {
    if (args.count) {
        ct_fail(cx, CT_BAD_INPUT, "wrap was given %s\n  it takes no arguments\n  options go before the command",
                args.items[0]);
    }
    ct_run run = ct_run_prepare(cx, request);
    const char *path = ct_path_join(cx, run.workspace.root, SCRIPT), *dir = ct_path_parent(cx, path);
    refuse_another(cx, path);
    ct_pipeline_generate_quietly(cx, &run);

    const char *text = script_text(cx, run.workspace.package);
    ct_dir_make(cx, dir);
    const char *draft = ct_path_join(cx, ct_dir_make_temp(cx, dir, ".crosstie-"), "bazel");
    ct_file_write(cx, draft, text, strlen(text), O_TRUNC, 0777);
    ct_file_move(cx, draft, path);
    ct_say(stdout, CT_GREEN,
           "Wrote " SCRIPT ": plain `bazel` now has the toolchain of this shell. Remove the file to undo that.\n");
    fflush(stdout);
    note_if_ignored(cx, &run);
    return CT_OK;
}
