/* The crosstie command: its table of commands, and --help. */
#include <stdio.h>

#include "base/path.h"
#include "base/quote.h"
#include "base/secret.h"
#include "cli/commands.h"
#include "cli/nested.h"
#include "console/interrupt.h"
#include "console/json_output.h"
#include "console/say.h"
#include "model/names.h"
#include "settings/nearest.h"

extern char **environ;

static const struct command {
    const char *name, *arguments, *summary, *details;
    enum ct_status (*run)(ct_context *, const ct_request *, ct_list args);
} commands[] = {
    {"bazel", "ARGS...", "run Bazel with the toolchain selected",
     "Generates the toolchain if anything changed, and then runs Bazel. Startup options work.\n"
     "For Bazel's own help, run `crosstie bazel help`.",
     ct_cmd_bazel},
    {"generate", "[OPTIONS]", "write the toolchain package",
     "Probes the compilers and Python of this shell, and writes " CT_DEFAULT_PACKAGE "/ at the workspace root.",
     ct_cmd_generate},
    {"check", "[--json] [BAZEL FLAGS] [TARGETS]", "prove in seconds that the long build has a working toolchain",
     "Compiles, links and runs small programs through the real wrappers, with no environment. With targets, it\n"
     "also asks Bazel which compiler and interpreter their actions would run. It builds none of them.",
     ct_cmd_check},
    {"repos", "[--json] [BAZEL FLAGS] TARGETS",
     "list the repositories that targets reach, and what could serve them offline",
     "Downloads nothing and builds nothing. Ends with the lines of crosstie.yaml that would serve more.\n"
     "Exits with 1 if a build with the present settings would fail for a repository.",
     ct_cmd_repos},
    {"fetch", "[--print FORMAT] [--pack FILE] DIR [BAZEL FLAGS] TARGETS",
     "put what the targets download into a bundle, for offline builds",
     "Adds to the bundle in DIR, and then proves it with downloads off. Build from it with --bundle DIR.\n"
     "--print lists its files as the sources of a conda, easybuild, spack or nix package. --pack writes it as\n"
     "a tar file with repeatable bytes, less what --print lists. Neither needs targets.",
     ct_cmd_fetch},
    {"compdb", "[BAZEL FLAGS] TARGETS", "write compile_commands.json, for clangd and clang-tidy",
     "Lists the sources that the targets need, at the workspace root, with the real compiler and the final flags.\n"
     "Builds nothing, and says which generated files are missing.",
     ct_cmd_compdb},
    {"wrap", "", "make plain `bazel` use the toolchain in this checkout",
     "Generates, and writes tools/bazel, which Bazelisk and the script of Bazel's installer run in Bazel's place.",
     ct_cmd_wrap},
    {"explain", "-- TOOL ARGS...", "print what one call of a wrapper would run, and why",
     "TOOL is cc, c++, python3, or a wrapper's path as Bazel prints it. The output can be pasted into a shell.",
     ct_cmd_explain},
    {"diagnose", "[--json] LOG", "name the cause in the log of a failed Bazel build",
     "LOG is plain or gzip, or - for standard input. Exits with 1 if it finds no cause in the toolchain.",
     ct_cmd_diagnose},
};

static void print_options(ct_context *cx) {
    printf("\nOptions, before the command:\n");
    ct_cli_print_options(cx);
    printf("  --help, --version\n\nLasting settings go in crosstie.yaml. See crosstie(1) and crosstie.yaml(5).\n");
}

static void print_help(ct_context *cx) {
    printf("usage: crosstie [OPTIONS] COMMAND ...\n\n"
           "Builds under Bazel with the compilers, libraries and Python of your shell.\n\nCommands:\n");
    for (size_t i = 0; i < CT_COUNT(commands); i++) {
        printf("  %-9s %s\n", commands[i].name, commands[i].summary);
    }
    print_options(cx);
}

static void print_command_help(ct_context *cx, const struct command *command) {
    printf("usage: crosstie [OPTIONS] %s %s\n\n%s\n", command->name, command->arguments, command->details);
    if (command->run != ct_cmd_diagnose) {
        print_options(cx);
    }
}

/* `name` is NULL if none was given. */
static const struct command *find_command(ct_context *cx, const char *name) {
    static const struct command unlisted[] = {
        {"rc-words", "ARGS...", "", "For the EasyBuild hook.", ct_cmd_rc_words},
        {"copy-sources", "FROM TO", "", "For the repository rules of repositories.sources.", ct_cmd_copy_sources},
    };
    for (size_t i = 0; i < CT_COUNT(unlisted); i++) {
        if (ct_equal(name, unlisted[i].name)) {
            return &unlisted[i];
        }
    }
    ct_list names = {0};
    for (size_t i = 0; i < CT_COUNT(commands); i++) {
        if (ct_equal(name, commands[i].name)) {
            return &commands[i];
        }
        ct_list_add(cx, &names, commands[i].name);
    }
    if (!name || !*name) {
        ct_fail(cx, CT_BAD_INPUT, "no command was given\n  the commands are %s\n  see `crosstie --help`",
                ct_list_join(cx, names, ", "));
    }
    ct_fail(cx, CT_BAD_INPUT,
            "%s is an unknown command\n  the nearest known one is %s\n"
            "  see `crosstie --help`; for Bazel's own, run `crosstie bazel %s`",
            name, ct_nearest(cx, name, names), name);
}

static bool asks_for_help(const char *arg) { return ct_equal(arg, "--help") || ct_equal(arg, "-h"); }

struct call {
    char **argv;
    enum ct_status status;
    bool wants_json;
};

/* It may stand anywhere before a `--`, since a command line is often pasted. Bazel has no such flag. */
static ct_list take_json(ct_context *cx, const struct command *command, ct_list args, ct_run_options *options) {
    bool has_json = strstr(command->arguments, "[--json]"), is_past_flags = !has_json;
    if (options->json && !has_json) {
        ct_fail(cx, CT_BAD_INPUT, "%s does not take --json\n  check, repos and diagnose do\n  leave it out",
                command->name);
    }
    ct_list rest = {0};
    CT_EACH(arg, args) {
        is_past_flags |= ct_equal(arg, "--");
        if (!is_past_flags && ct_equal(arg, "--json")) {
            options->json = true;
        } else {
            ct_list_add(cx, &rest, arg);
        }
    }
    return rest;
}

static enum ct_status dispatch(ct_context *cx, struct call *call) {
    char **argv = call->argv;
    ct_inputs inputs = {.start_dir = ct_path_current(cx)};
    ct_request request = {.inputs = &inputs};
    ct_list args = ct_cli_parse(cx, &inputs, &request.options, ct_list_from_array((const char **)argv + 1));
    const char *name = ct_list_first(args);
    if (asks_for_help(name) || ct_equal(name, "help")) {
        print_help(cx);
        return CT_OK;
    }
    if (ct_equal(name, "--version")) {
        puts("crosstie " CT_VERSION);
        return CT_OK;
    }
    const struct command *command = find_command(cx, name);
    args = ct_list_tail(cx, args, 1);
    if (command->run == ct_cmd_generate) {
        args = ct_cli_parse(cx, &inputs, &request.options, args);
    }
    args = take_json(cx, command, args, &request.options);

    call->wants_json = request.options.json;
    /* Through the package's bin/bazel, --help is Bazel's. */
    if (asks_for_help(ct_list_first(args)) && !request.options.settings.replays) {
        print_command_help(cx, command);
        return CT_OK;
    }
    request.invocation = ct_invocation_find(cx, argv[0], ct_list_from_array((const char **)environ));
    ct_secrets_learn(cx, request.invocation.env);
    request = ct_nested_request(cx, request, command->name, args);
    return command->run(cx, &request, args);
}

static void run(ct_context *cx, void *data) {
    struct call *call = data;
    call->status = dispatch(cx, call);
    if (fflush(stdout) != 0) {
        ct_fail(cx, CT_FAILED, "cannot write the output\n  its file or pipe is full or closed\n  send it elsewhere");
    }
}

static void print_error_as_json(ct_context *cx, void *unused) {
    (void)unused;
    json_t *error = ct_json_with_message(cx, json_object(), cx->error);
    puts(ct_json_dump(cx, json_pack("{s:b, s:o}", "ok", false, "error", error)));
}

int main(int argc, char **argv) {
    if (argc == 0) {
        return CT_BAD_INPUT;
    }
    ct_context cx = {0};
    struct call call = {.argv = argv};
    enum ct_status failure = ct_try(&cx, run, &call);
    fflush(stdout);
    ct_clean_up(&cx);
    ct_interrupt_release();
    if (failure) {
        ct_say(stderr, CT_RED, "crosstie: ");
        fprintf(stderr, "%s\n", ct_printable_error(&cx));
    }
    if (failure && call.wants_json) {
        ct_try(&cx, print_error_as_json, NULL);
    }
    ct_context_destroy(&cx);
    return (int)(failure ? failure : call.status);
}
