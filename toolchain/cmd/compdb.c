#include "cmd/compdb.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/quote.h"
#include "bazel/aquery.h"
#include "bazel/argv.h"
#include "cmd/aquery_answer.h"
#include "cmd/interrupt.h"
#include "cmd/pipeline.h"
#include "cmd/report.h"
#include "cmd/say.h"
#include "compdb/database.h"
#include "compdb/unbuilt.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "package/publish.h"

#define DATABASE "compile_commands.json"

enum { FILES_SHOWN = 8 };

struct job {
    ct_run run;
    ct_bazel_args args;
    ct_list query_flags;
    ct_bazel_version bazel;
    ct_editor editor;
};

struct question {
    const char *command;
    ct_process bazel;
};

/* Under CT_CAPTURE_OUTPUT the user follows an analysis, which may take minutes, on Bazel's standard error. */
static struct question start_question(ct_context *cx, const struct job *job, ct_list args, enum ct_capture capture) {
    ct_list all = ct_list_copy(cx, job->args.startup);
    ct_list_extend(cx, &all, args);
    ct_process bazel = {.command = ct_run_bazel_command(cx, &job->run, all),
                        .env = job->run.request->invocation.env,
                        .capture = capture};
    ct_process_start(cx, &bazel);
    return (struct question){args.items[0], bazel};
}

/* Bazel's standard output. */
static FILE *await_answer(ct_context *cx, struct question question) {
    ct_process *bazel = &question.bazel;
    if (!ct_process_wait(cx, bazel)) {
        ct_process_finish(cx, bazel);
        bool has_spoken = bazel->capture == CT_CAPTURE_OUTPUT && !bazel->start_error;
        ct_fail(cx, CT_FAILED, "`bazel %s` failed, so " DATABASE " is as it was\n  %s\n  %s", question.command,
                has_spoken ? "Bazel says why above" : ct_process_failure(cx, bazel),
                "name targets that it can analyse; `-- //... -//broken/...` leaves some out");
    }
    return ct_answer_open(cx, bazel);
}

static FILE *ask_bazel(ct_context *cx, const struct job *job, ct_list args, enum ct_capture capture) {
    return await_answer(cx, start_question(cx, job, args, capture));
}

static FILE *ask_for_compiles(ct_context *cx, const struct job *job) {
    ct_list targets = ct_targets_with_canary(cx, &job->run.workspace, job->args.targets);
    return ask_bazel(cx, job, ct_aquery_compile_args(cx, job->query_flags, targets), CT_CAPTURE_OUTPUT);
}

/* With the same flags: under others, Bazel would discard its analysis. */
static ct_build_dirs ask_for_dirs(ct_context *cx, const struct job *job) {
    ct_list args = {0};
    ct_list_add(cx, &args, "info");
    ct_list_extend(cx, &args, job->args.flags);
    ct_list_add(cx, &args, "execution_root");
    ct_buffer text = {0};
    ct_file_read_open(cx, fileno(ask_bazel(cx, job, args, CT_CAPTURE_APART)), CT_MIB, &text);
    const char *root = ct_trim(cx, ct_buffer_text(text)), *parent = ct_path_parent(cx, root);
    if (*root != '/' || !ct_has_suffix(parent, "/execroot")) {
        ct_fail(cx, CT_FAILED,
                "Bazel did not say where it builds\n  `bazel info execution_root` printed: %.200s\n"
                "  remove any wrapper that changes its output",
                root);
    }
    return (ct_build_dirs){job->run.workspace.root, job->run.workspace.package_dir, ct_path_parent(cx, parent), root};
}

static ct_database write_draft(ct_context *cx, struct job *job, FILE *answer, const char *path) {
    FILE *out = fopen(path, "w");
    if (!out) {
        ct_file_fail(cx, "write", path);
    }
    ct_enter_exec_root(cx, &job->editor.dirs);
    ct_database database = ct_database_write(&job->editor, answer, out);
    ct_dir_enter(cx, job->run.request->invocation.start_dir);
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
        const char *path = ct_path_join(cx, job->run.workspace.package_dir, "unbuilt.txt");
        ct_file_put(cx, path, CT_CONCAT(cx, ct_list_join(cx, unbuilt, "\n"), "\n"));
        const char *inside = ct_path_within(path, job->run.workspace.root);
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

static ct_list notes_on(ct_context *cx, const struct job *job, const ct_database *database, FILE *generators) {
    ct_list notes = {0}, unbuilt = ct_unbuilt_files(cx, generators, &job->editor.dirs, &database->output_dirs);
    if (database->left_out) {
        ct_list_add(
            cx, &notes,
            ct_format(cx, "%zu of the sources got no entry, such as %s", database->left_out, database->first_left_out));
    }
    if (database->foreign_entries) {
        ct_list_add(cx, &notes,
                    ct_format(cx,
                              "another toolchain compiles %zu of the sources\n  their entries have its flags, and hide "
                              "nothing\n  `crosstie check` with the same arguments says why",
                              database->foreign_entries));
    }
    if (unbuilt.count) {
        ct_list_add(cx, &notes, unbuilt_note(cx, job, unbuilt));
    }
    return notes;
}

static void prepare(ct_context *cx, const ct_request *request, ct_list args, struct job *job) {
    job->args = ct_bazel_args_sort(cx, args);
    ct_cli_refuse_among(cx, job->args.flags, "compdb");
    if (!job->args.targets.count) {
        ct_fail(cx, CT_BAD_INPUT,
                "compdb was given no targets\n  it lists the sources that they need\n"
                "  write it like `crosstie compdb //...`");
    }
    job->run = ct_run_prepare_for_build(cx, request, job->args);
    if (access(job->run.workspace.root, W_OK) != 0) {
        ct_file_fail(cx, "write " DATABASE " in", job->run.workspace.root);
    }
    ct_pipeline_refresh(cx, &job->run);
    ct_package_hold(cx, job->run.workspace.package_dir);
    ct_interrupt_catch(cx);
    const char *path = ct_path_join(cx, job->run.workspace.package_dir, CT_TOOLCHAIN_FILE);
    ct_list notes = {0}; /* generation has shown them */
    job->bazel = ct_bazel_version_parse(cx, ct_toolchain_read(cx, path)->bazel_version, &notes);
    job->query_flags = ct_list_copy(cx, job->args.flags);
}

enum ct_status ct_cmd_compdb(ct_context *cx, const ct_request *request, ct_list args) {
    struct job job = {0};
    prepare(cx, request, args, &job);
    FILE *answer = ask_for_compiles(cx, &job);
    job.editor = ct_editor_open(cx, ask_for_dirs(cx, &job), job.run.lookup);
    const char *draft = ct_path_join(cx, ct_package_make_scratch(cx, job.run.workspace.package_dir), DATABASE);
    /* Bazel answers this while the entries are written, which takes about as long. */
    ct_list query = ct_aquery_output_args(cx, job.query_flags, job.args.targets, CT_GENERATED_CODE);
    struct question about_generators = start_question(cx, &job, query, CT_CAPTURE_APART);
    ct_database database = write_draft(cx, &job, answer, draft);
    FILE *generators = await_answer(cx, about_generators);
    /* Only when it must be: a change of features makes Bazel analyse everything again, here and in the next build. */
    if (database.lacks_arguments) {
        ct_list_add(cx, &job.query_flags, "--features=-compiler_param_file");
        if (ct_bazel_has(job.bazel, CT_BAZEL_HOST_FEATURES)) {
            ct_list_add(cx, &job.query_flags, "--host_features=-compiler_param_file");
        }
        database = write_draft(cx, &job, ask_for_compiles(cx, &job), draft);
    }
    refuse_unusable(cx, &database);
    ct_list notes = notes_on(cx, &job, &database, generators);

    /* An editor indexes again whenever the file is written. */
    const char *path = ct_path_join(cx, job.run.workspace.root, DATABASE);
    bool is_same = ct_file_same_bytes(draft, path);
    ct_fail_if_interrupted(cx);
    if (!is_same) {
        ct_file_move(cx, draft, path);
    }
    ct_say(stdout, CT_GREEN,
           ct_format(cx, "%s %s: %zu source%s\n", is_same ? "Kept" : "Wrote", DATABASE, database.entries,
                     database.entries == 1 ? "" : "s"));
    fflush(stdout);
    ct_report_notes(cx, notes);
    return CT_OK;
}
