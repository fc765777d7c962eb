#include "compdb/update.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/aquery.h"
#include "bazel/argv.h"
#include "compdb/database.h"
#include "compdb/unbuilt.h"
#include "console/interrupt.h"
#include "console/say.h"
#include "generate/pipeline.h"
#include "inputs/digest.h"
#include "inputs/state_file.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "package/owned.h"
#include "package/publish.h"

#define DATABASE "compile_commands.json"

enum { FILES_SHOWN = 8 };

struct job {
    const ct_run *run;
    ct_bazel_args args;
    ct_bazel_version bazel;
    ct_bazel_client client;
    ct_editor editor;
};

static ct_bazel_answer await_answer(ct_context *cx, ct_bazel_call *call) {
    ct_bazel_answer answer = ct_bazel_finish(cx, call);
    if (!answer.succeeded) {
        ct_fail(cx, CT_FAILED, "`bazel %s` failed, so " DATABASE " is as it was\n  %s\n  %s", call->question.command,
                answer.errors.summary, "name targets that it can analyse; `-- //... -//broken/...` leaves some out");
    }
    return answer;
}

static FILE *ask_for_compiles(ct_context *cx, const struct job *job, const ct_bazel_client *client) {
    ct_list targets = ct_targets_with_canary(cx, &job->run->workspace, job->args.targets);
    ct_bazel_question question = {"aquery", ct_aquery_compile_args(cx, targets), .output = CT_BAZEL_LOG_SHARED};
    return await_answer(cx, ct_bazel_start(cx, client, question)).stream;
}

static ct_build_dirs ask_for_dirs(ct_context *cx, const struct job *job) {
    ct_bazel_question question = {"info", .args = CT_LIST("execution_root")};
    const char *root = ct_trim(cx, await_answer(cx, ct_bazel_start(cx, &job->client, question)).text);
    const char *parent = ct_path_parent(cx, root);
    if (*root != '/' || !ct_has_suffix(parent, "/execroot")) {
        ct_fail(cx, CT_FAILED,
                "Bazel did not say where it builds\n  `bazel info execution_root` printed: %.200s\n"
                "  remove any wrapper that changes its output",
                root);
    }
    return (ct_build_dirs){job->run->workspace.root, job->run->workspace.package_dir, ct_path_parent(cx, parent), root};
}

static ct_database write_draft(ct_context *cx, struct job *job, FILE *answer, const char *path) {
    FILE *out = fopen(path, "w");
    if (!out) {
        ct_file_fail(cx, "write", path);
    }
    ct_enter_exec_root(cx, &job->editor.dirs);
    ct_database database = ct_database_write(&job->editor, answer, out);
    ct_dir_enter(cx, job->run->request->invocation.start_dir);
    bool is_written = fflush(out) == 0 && !ferror(out) && fsync(fileno(out)) == 0;
    if (fclose(out) != 0 || !is_written) {
        ct_file_fail(cx, "write", path);
    }
    return database;
}

static void refuse_unusable(ct_context *cx, const ct_database *database) {
    if (!database->is_whole || database->lacks_arguments) {
        ct_fail(
            cx, CT_FAILED, "Bazel did not say how the targets are compiled\n  the answer of `bazel aquery` %s",
            database->is_whole
                ? "has a compile with no source or output\n  leave out the targets of rules that compile in a way of their own"
                : "is empty or cut short\n  remove any flag or wrapper that changes its output");
    }
    if (!database->entries && database->left_out) {
        ct_fail(cx, CT_FAILED, "no source can be listed, such as %s", database->first_left_out);
    }
    if (!database->entries) {
        ct_fail(cx, CT_FAILED,
                "the targets compile no C or C++\n  " DATABASE " is as it was\n"
                "  name a binary, a test, or a library with sources");
    }
}

static const char *unbuilt_note(ct_context *cx, const struct job *job, ct_list unbuilt) {
    ct_list lines = ct_list_slice(cx, unbuilt, 0, FILES_SHOWN), build = {0};
    if (unbuilt.count > FILES_SHOWN) {
        const char *path = ct_path_join(cx, job->run->workspace.package_dir, "unbuilt.txt");
        ct_file_put(cx, path, CT_CONCAT(cx, ct_list_join(cx, unbuilt, "\n"), "\n"));
        const char *inside = ct_path_within(path, job->run->workspace.root);
        ct_list_add(cx, &lines, CT_CONCAT(cx, "... all are listed in ", inside ? inside : path));
    }
    ct_list_extend(cx, &build, job->args.startup);
    ct_list_add(cx, &build, "build");
    ct_list_extend(cx, &build, job->args.flags);
    ct_list_add(cx, &build, "--");
    ct_list_extend(cx, &build, job->args.targets);
    return ct_format(cx, "%zu generated %s not built yet\n  %s\n  to make %s, run: crosstie bazel %s", unbuilt.count,
                     unbuilt.count == 1 ? "file is" : "files are", ct_list_join(cx, lines, "\n  "),
                     unbuilt.count == 1 ? "it" : "them", ct_quote_command(cx, build));
}

static void add_notes(ct_context *cx, const struct job *job, const ct_database *database, FILE *generators) {
    ct_list unbuilt = ct_unbuilt_files(cx, generators, &job->editor.dirs, &database->output_dirs);
    if (database->left_out) {
        ct_note(cx, "%zu of the sources got no entry, such as %s", database->left_out, database->first_left_out);
    }
    if (database->foreign_entries) {
        ct_note(cx,
                "another toolchain compiles %zu of the sources\n  their entries have its flags, and hide "
                "nothing\n  `crosstie check` with the same arguments says why",
                database->foreign_entries);
    }
    if (unbuilt.count) {
        ct_note(cx, "%s", unbuilt_note(cx, job, unbuilt));
    }
}

/* Returns whether the file was already so. Then it stays, since an editor indexes again whenever it is written. */
static bool replace_database(ct_context *cx, const ct_run *run, const char *draft, bool holds_secret) {
    const char *package_dir = run->workspace.main_dir, *path = ct_path_join(cx, run->workspace.root, DATABASE);
    const char *record = ct_path_join(cx, package_dir, ".compdb");
    const char *old = ct_digest_file_text(cx, path), *new = ct_digest_file_text(cx, draft);
    if (!new) {
        ct_file_fail(cx, "read", draft);
    }
    if (holds_secret && chmod(ct_equal(old, new) ? path : draft, S_IRUSR | S_IWUSR) != 0) {
        ct_file_fail(cx, "keep other users out of", path);
    }
    ct_fail_if_interrupted(cx);
    if (!ct_equal(old, new)) {
        /* CMake's, for example, or a symlink to it. */
        bool is_ours = ct_list_has(ct_state_load_row(cx, record, "digest"), old);
        if (ct_path_link(cx, path) || (ct_path_exists(path) && !is_ours)) {
            ct_owned_set_aside(cx, package_dir, path);
        }

        ct_file_move(cx, draft, path);
    }
    ct_state_save_row(cx, record, "digest", CT_LIST(new));
    return ct_equal(old, new);
}

void ct_compdb_update(ct_context *cx, const ct_run *run, ct_bazel_args args) {
    if (access(run->workspace.root, W_OK) != 0) {
        ct_file_fail(cx, "write " DATABASE " in", run->workspace.root);
    }
    ct_pipeline_refresh(cx, run);
    struct job job = {run, .args = args};
    ct_interrupt_catch(cx);
    const ct_toolchain *toolchain =
        ct_toolchain_read(cx, ct_path_join(cx, run->workspace.package_dir, CT_TOOLCHAIN_FILE));
    job.bazel = ct_bazel_version_of_text(toolchain->bazel_version);
    job.client = ct_run_client(cx, run, job.bazel, args);
    FILE *answer = ask_for_compiles(cx, &job, &job.client);
    job.editor = ct_editor_open(cx, ask_for_dirs(cx, &job), run->lookup);

    const char *draft = ct_path_join(cx, ct_package_make_scratch(cx, run->workspace.package_dir), DATABASE);
    /* Bazel answers this while the entries are written, which takes about as long. */
    ct_bazel_question question = {"aquery", ct_aquery_output_args(cx, args.targets, CT_GENERATED_CODE),
                                  .output = CT_BAZEL_AS_STREAM};
    ct_bazel_call *about_generators = ct_bazel_start(cx, &job.client, question);
    ct_database database = write_draft(cx, &job, answer, draft);
    FILE *generators = await_answer(cx, about_generators).stream;
    /* Only when it must be: a change of features makes Bazel analyse everything again, here and in the next build. */
    if (database.lacks_arguments) {
        ct_bazel_client client = job.client;
        client.build_flags = ct_list_copy(cx, args.flags);
        ct_list_add(cx, &client.build_flags, "--features=-compiler_param_file");
        if (ct_bazel_has(job.bazel, CT_BAZEL_HOST_FEATURES)) {
            ct_list_add(cx, &client.build_flags, "--host_features=-compiler_param_file");
        }
        database = write_draft(cx, &job, ask_for_compiles(cx, &job, &client), draft);
    }
    refuse_unusable(cx, &database);
    add_notes(cx, &job, &database, generators);

    bool is_same =
        replace_database(cx, run, draft, database.holds_secret || ct_package_is_private(run->workspace.package_dir));
    ct_say(stdout, CT_GREEN,
           ct_format(cx, "%s %s: %zu source%s\n", is_same ? "Kept" : "Wrote", DATABASE, database.entries,
                     database.entries == 1 ? "" : "s"));
    fflush(stdout);
    ct_flush_notes(cx);
}
