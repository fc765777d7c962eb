#include "cli/commands.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/bazelisk.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "model/names.h"

/* It names nothing of this machine, so that it can be committed. A package's name needs no quotes. */
static const char *script_text(ct_context *cx, const char *dir, const char *package) {
    const char *up = "";
    ct_list parts = ct_list_without(cx, ct_list_split(cx, dir, "/"), ".");
    for (size_t i = 0; i < parts.count; i++) {
        up = CT_CONCAT(cx, up, "../");
    }
    return ct_format(cx,
                     CT_BAZEL_SCRIPT_START
                     "# `crosstie wrap` wrote this. Bazelisk, and the script that Bazel is installed as, run it.\n"
                     "generated=${0%%/*}/%s%s/bin/bazel\n"
                     "[ -x \"$generated\" ] && exec \"$generated\" \"$@\"\n"
                     "command -v crosstie >/dev/null && exec crosstie --out //%s bazel \"$@\"\n"
                     "echo \"$0: crosstie is not on PATH, so Bazel runs without its toolchain\" >&2\n"
                     "exec \"${BAZEL_REAL:?}\" \"$@\"\n",
                     up, package, package);
}

static _Noreturn void refuse_projects_own(ct_context *cx, const char *path) {
    ct_fail(cx, CT_BAD_INPUT,
            "%s is the project's own\n  it is left as it is\n"
            "  where it runs \"$BAZEL_REAL\", make it run `crosstie bazel` instead",
            path);
}

/* Returns whether the script has to stay as it is, because the user has edited it. */
static bool check_existing(ct_context *cx, const char *path, const char *dir, const char *package) {
    const char *preferred = ct_bazelisk_preferred_wrapper(cx, ct_path_parent(cx, path));
    if (preferred) {
        refuse_projects_own(cx, preferred);
    }
    ct_buffer old;
    if (!ct_path_exists(path) && !ct_path_link(cx, path)) {
        return false;
    }
    if (!ct_file_has_prefix(path, CT_BAZEL_SCRIPT_START) || !ct_file_read(cx, path, CT_MIB, &old)) {
        refuse_projects_own(cx, path);
    }
    const char *named = strstr(old.data, "--out //");
    const char *old_package =
        named ? ct_copy(cx, named + strlen("--out //"), strcspn(named + strlen("--out //"), " ")) : "";
    if (ct_equal(old.data, script_text(cx, dir, old_package)) && !ct_path_link(cx, path)) {
        return false;
    }
    if (!ct_equal(old_package, package)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s has been edited, and does not name //%s\n  it is left as it is\n"
                "  name that package in it, or remove it and run this again",
                path, package);
    }
    return true;
}

/* The convention is Bazelisk's and the installer script's. Bazel's own program, as conda-forge has it, lacks it. */
static void note_if_ignored(ct_context *cx, const ct_run *run, const char *dir) {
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
    const char *tools = ct_path_join(cx, run->workspace.root, dir);
    const char *note = ct_format(cx,
                                 "%s does not seem to run %s/bazel\n  only Bazelisk and the script of Bazel's "
                                 "installer do\n  use one of those, or: export PATH=%s:$PATH",
                                 bazel, dir, ct_quote_shell(cx, tools));
    ct_say_notes(cx, CT_LIST(note));
}

static void write_script(ct_context *cx, const char *path, const char *text) {
    const char *dir = ct_path_parent(cx, path);
    ct_dir_make(cx, dir);
    const char *draft = ct_path_join(cx, ct_dir_make_temp(cx, dir, ".crosstie-"), "bazel");
    ct_file_write(cx, draft, text, strlen(text), O_TRUNC, 0777);
    ct_file_move(cx, draft, path);
}

enum ct_status ct_cmd_wrap(ct_context *cx, const ct_request *request, ct_list args) {
    if (args.count) {
        ct_fail(cx, CT_BAD_INPUT, "wrap was given %s\n  it takes no arguments\n  options go before the command",
                args.items[0]);
    }
    ct_run run = ct_run_prepare(cx, request);
    const char *dir = ct_bazelisk_wrapper_dir(cx, run.workspace.root, request->invocation.env);
    if (ct_path_within(dir, "..")) {
        ct_fail(cx, CT_BAD_INPUT,
                "BAZELISK_WRAPPER_DIRECTORY is %s\n  that is outside the workspace\n  name a folder inside it", dir);
    }
    const char *name = ct_path_join(cx, dir, "bazel"), *path = ct_path_join(cx, run.workspace.root, name);
    bool is_edited = check_existing(cx, path, dir, run.workspace.package);
    ct_pipeline_generate_quietly(cx, &run);
    if (!is_edited) {
        write_script(cx, path, script_text(cx, dir, run.workspace.package));
    }
    ct_say(stdout, CT_GREEN,
           ct_format(cx, "%s %s: plain `bazel` now has the toolchain of this shell. Remove the file to undo that.\n",
                     is_edited ? "Kept your edited" : "Wrote", ct_quote_terminal(cx, name)));
    fflush(stdout);
    note_if_ignored(cx, &run, dir);
    return CT_OK;
}
