#include "bazel/client.h"

#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/quote.h"
#include "base/secret.h"
#include "bazel/bazelisk.h"
#include "bazel/conda_launcher.h"
#include "console/progress.h"

enum { TEXT_LIMIT = 256 * CT_MIB };
enum { VERSION_TIME_LIMIT = 600 }; /* Bazelisk may have to download Bazel */

void ct_bazel_fail_to_start(ct_context *cx, const char *bazel, int cause) {
    ct_fail(cx, CT_FAILED, "cannot start %s\n  %s\n  name another Bazel with --bazel", bazel, strerror(cause));
}

ct_process *ct_bazel_start_version(ct_context *cx, const char *bazel, ct_list env) {
    ct_process *process = CT_NEW(cx, ct_process);
    *process = (ct_process){.env = env, .capture = CT_CAPTURE_APART, .time_limit = VERSION_TIME_LIMIT};
    CT_ADD(cx, &process->command, bazel, "--version");
    ct_process_start(cx, process);
    return process;
}

ct_bazel_client ct_bazel_client_with(ct_context *cx, ct_bazel_client client, ct_list flags) {
    client.build_flags = ct_list_copy(cx, client.build_flags);
    client.repository_flags = ct_list_copy(cx, client.repository_flags);
    ct_list_extend(cx, &client.build_flags, flags);
    ct_list_extend(cx, &client.repository_flags, flags);
    return client;
}

/* Any user of the machine can read a process's arguments. So where one of the URLs from an rc file has a login, they
 * all go by a private file, in their order. Returns the other flags. */
static ct_list move_logins_to_rc(ct_context *cx, const ct_bazel_client *client, const char *name, ct_list flags,
                                 ct_list *command) {
    ct_list others = {0};
    ct_buffer lines = {0};
    bool has_login = false;
    CT_EACH(flag, flags) {
        const char *quoted =
            ct_list_matches(CT_LIST("--registry=*", "--module_mirrors=*"), flag) ? ct_quote_bazelrc(cx, flag) : NULL;
        if (quoted) {
            has_login |= ct_reveals_secret(cx, flag);
            ct_buffer_print(cx, &lines, "%s %s\n", name, quoted);
        } else {
            ct_list_add(cx, &others, flag);
        }
    }
    if (!has_login) {
        return flags;
    }
    const char *path = ct_file_make_temp(cx, ct_env_temp_dir(client->env), "crosstie-bazelrc-");
    ct_file_put(cx, path, lines.data);
    /* First, since Bazel reads none after --bazelrc=/dev/null. */
    ct_list startup = ct_list_tail(cx, *command, 1);
    *command = ct_list_copy(cx, CT_LIST(command->items[0], CT_CONCAT(cx, "--bazelrc=", path)));
    ct_list_extend(cx, command, startup);
    return others;
}

static ct_list command_for(ct_context *cx, const ct_bazel_client *client, const ct_bazel_question *question) {
    bool reads_build_lines = !ct_list_has(CT_LIST("query", "mod"), question->command);
    ct_list command = ct_list_copy(cx, ct_bazel_past_conda(cx, client->command));
    ct_list flags = move_logins_to_rc(cx, client, question->command,
                                      reads_build_lines ? client->build_flags : client->repository_flags, &command);
    ct_list_add(cx, &command, question->command);
    ct_list_extend(cx, &command, flags);
    CT_ADD(cx, &command, "--color=no", "--curses=no");
    if (client->records) {
        const char *start = ct_format(cx, "%s/%u", client->records->dir, ++client->records->count);
        ct_list_add(cx, &command, CT_CONCAT(cx, "--experimental_workspace_rules_log_file=", start, ".log"));
        if (question->is_profiled || client->records->profiles_all) {
            CT_ADD(cx, &command, CT_CONCAT(cx, "--profile=", start, ".json"), "--noslim_profile",
                   "--record_full_profiler_data");
        }
    }
    ct_list_extend(cx, &command, question->args);
    return ct_bazelisk_option_first(cx, command);
}

/* For the same reason as move_logins_to_rc. */
static void move_secrets_to_env(ct_context *cx, ct_process *process) {
    for (size_t i = 0; i < process->command.count; i++) {
        const char *entry = ct_skip_prefix(process->command.items[i], "--repo_env=");
        if (entry && strchr(entry, '=') && ct_reveals_secret(cx, entry)) {
            const char *name = ct_pair_name(cx, entry);
            ct_env_set(cx, &process->env, name, ct_pair_value(entry));
            process->command.items[i] = CT_CONCAT(cx, "--repo_env=", name);
        }
    }
}

ct_bazel_call *ct_bazel_start(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question) {
    ct_bazel_call *call = CT_NEW(cx, ct_bazel_call);
    call->question = question;
    call->process =
        (ct_process){.command = command_for(cx, client, &question),
                     .env = client->env,
                     .capture = question.output == CT_BAZEL_LOG_SHARED ? CT_CAPTURE_OUTPUT : CT_CAPTURE_APART};
    move_secrets_to_env(cx, &call->process);
    if (question.doing) {
        ct_progress_show(cx, "crosstie: %s", question.doing);
    }
    ct_process_start(cx, &call->process);
    if (call->process.start_error) {
        ct_bazel_fail_to_start(cx, call->process.command.items[0], call->process.start_error);
    }
    return call;
}

/* The part of the log that the listener has had. It gets only whole lines, so that no credential is cut in two. */
struct log_position {
    off_t offset;
    ct_buffer line;
};

static void end_line(ct_context *cx, const ct_bazel_question *question, ct_buffer *line) {
    question->on_line(cx, question->listener, ct_copy(cx, ct_buffer_text(*line), line->length));
    line->length = 0;
}

static void pass_on_log(ct_context *cx, const ct_bazel_call *call, struct log_position *at) {
    char piece[4096];
    for (ssize_t length; (length = pread(call->process.errors_file, piece, sizeof piece, at->offset)) > 0;) {
        at->offset += length;
        for (ssize_t i = 0; i < length; i++) {
            if (piece[i] == '\n') {
                end_line(cx, &call->question, &at->line);
            } else if (piece[i] != '\0' && piece[i] != '\r') {
                ct_buffer_add(cx, &at->line, &piece[i], 1);
            }
        }
    }
}

static void follow(ct_context *cx, ct_bazel_call *call) {
    const ct_bazel_question *question = &call->question;
    struct log_position at = {0};
    for (unsigned pauses = 1; !ct_process_poll(&call->process); pauses++) {
        ct_fail_if_interrupted(cx);
        nanosleep(&(struct timespec){.tv_nsec = CT_BAZEL_PAUSE_MS * 1000000L}, NULL);
        pass_on_log(cx, call, &at);
        if (question->on_pause) {
            question->on_pause(cx, question->listener, pauses * CT_BAZEL_PAUSE_MS);
        }
    }
    pass_on_log(cx, call, &at);
    if (at.line.length) {
        end_line(cx, question, &at.line);
    }
}

static void close_stream(void *stream) { fclose(stream); }

static FILE *open_stream(ct_context *cx, const ct_process *bazel, int file) {
    FILE *stream = lseek(file, 0, SEEK_SET) == 0 ? fdopen(file, "r") : NULL;
    if (!stream) {
        ct_file_fail(cx, "read the answer of", bazel->command.items[0]);
    }
    ct_defer(cx, close_stream, stream);
    return stream;
}

static const char *read_text(ct_context *cx, const ct_process *bazel, int file) {
    ct_buffer text;
    if (lseek(file, 0, SEEK_SET) != 0 || !ct_file_read_open(cx, file, TEXT_LIMIT, &text)) {
        ct_file_fail(cx, "read the answer of", bazel->command.items[0]);
    }
    close(file);
    return ct_buffer_text(text);
}

ct_bazel_answer ct_bazel_finish(ct_context *cx, ct_bazel_call *call) {
    ct_process *bazel = &call->process;
    if (call->question.on_line) {
        follow(cx, call);
    }
    ct_bazel_answer answer = {.succeeded = ct_process_wait(cx, bazel), .text = "", .log = ""};
    ct_progress_clear();
    if (call->question.output == CT_BAZEL_AS_TEXT) {
        answer.text = read_text(cx, bazel, bazel->output_file);
    } else {
        answer.stream = open_stream(cx, bazel, bazel->output_file);
    }
    if (call->question.output == CT_BAZEL_LOG_SHARED) {
        answer.errors.summary = "Bazel says why above";
    } else {
        answer.log = read_text(cx, bazel, bazel->errors_file);
        answer.errors = ct_bazel_errors_read(cx, answer.log);
    }
    if (WIFSIGNALED(bazel->wait_status)) {
        answer.errors.summary = ct_process_failure(cx, bazel);
    }
    return answer;
}

ct_bazel_answer ct_bazel_ask(ct_context *cx, const ct_bazel_client *client, ct_bazel_question question) {
    return ct_bazel_finish(cx, ct_bazel_start(cx, client, question));
}
