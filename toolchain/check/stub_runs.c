#include "check/stub_runs.h"

#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/quote.h"
#include "bazel/switches.h"
#include "cc/depfile.h"
#include "cc/include_search.h"
#include "cc/language.h"
#include "check/findings.h"
#include "check/linked_libraries.h"
#include "check/sample_programs.h"
#include "console/progress.h"
#include "package/site_bzl.h"

enum { MOST_AT_ONCE = 16 };

struct trial {
    const ct_action_group *group;
    ct_process process;
    bool has_object;
};

struct trials {
    ct_checker *checker;
    const ct_actions *actions;
    const ct_map *untried;
    struct trial *all;   /* one for each group */
    ct_list declared[2]; /* the include directories that Bazel knows, by role */
    ct_findings findings;
    size_t done;
};

/* Files have relative names, so that messages are short and the same for equal failures. */
static const char *file_of(ct_context *cx, const ct_action_group *group, const char *suffix) {
    return ct_format(cx, "trial%zu%s", group->number, suffix);
}

static const char *write_source(ct_context *cx, const ct_stub *stub) {
    const char *path = CT_CONCAT(cx, CT_STUB_NAME, stub->suffix);
    const ct_language *language = ct_language_of_file(cx, path);
    bool is_assembly = language && ct_has_prefix(language->name, "assembler");
    if (!ct_path_exists(path)) {
        ct_file_put(cx, path, is_assembly ? "" : "int main(void);\nint main(void) { return 0; }\n");
    }
    return path;
}

static ct_list compile_args(ct_context *cx, const ct_action_group *group) {
    ct_list args = ct_list_copy(cx, group->stub.flags);
    const char *source = write_source(cx, &group->stub);
    const ct_language *language = ct_language_of_file(cx, source);
    CT_ADD(cx, &args, source, "-o", file_of(cx, group, ".o"));
    if (!language || language->traits & CT_READS_HEADERS) {
        CT_ADD(cx, &args, "-MD", "-MF", file_of(cx, group, ".d"));
    }
    return args;
}

/* In a response file, as Bazel gives them. */
static ct_list archive_args(ct_context *cx, const struct trials *trials, const ct_action_group *group) {
    ct_list args = ct_list_copy(cx, group->stub.flags), lines = {0};
    CT_ADD(cx, &args, file_of(cx, group, ".a"), ct_check_object(cx, trials->checker, group->usage.toolset));
    if (!ct_equal(group->stub.tool, "ar")) {
        return args;
    }
    CT_EACH(arg, args) {
        ct_list_add(cx, &lines, ct_quote_response(cx, arg));
    }
    ct_file_put(cx, file_of(cx, group, ".params"), ct_list_join(cx, lines, "\n"));
    return ct_list_copy(cx, CT_LIST(CT_CONCAT(cx, "@", file_of(cx, group, ".params"))));
}

static ct_list link_args(ct_context *cx, const struct trials *trials, const ct_action_group *group) {
    const char *role = ct_role_names[group->usage.toolset->scope.role];
    bool has_unbuilt = false, has_object = group->compile && trials->all[group->compile->number].has_object;
    ct_list args = {0};
    CT_EACH(flag, group->stub.flags) {
        const char *for_linker = ct_skip_prefix(flag, "-Wl,");
        if (!ct_map_get(trials->untried, CT_CONCAT(cx, role, " ", for_linker ? for_linker : flag))) {
            ct_list_add(cx, &args, flag);
        }
    }
    ct_list_extend(cx, &args, ct_check_search_flags(cx, trials->checker, group->stub.search_flags, &has_unbuilt));
    /* With a source, this one call compiles too. */
    const char *input = has_object ? file_of(cx, group->compile, ".o") : write_source(cx, &(ct_stub){.suffix = ".cc"});
    CT_ADD(cx, &args, input, "-o", file_of(cx, group, ".out"));
    if (group->stub.has_start_lib) {
        CT_ADD(cx, &args, "-Wl,--start-lib", "-Wl,--end-lib");
    }
    return args;
}

/* aquery leaves out the variables that an action takes from its caller. */
static ct_list env_of(ct_context *cx, const ct_checker *checker, const ct_action_group *group) {
    const char *flag = group->usage.toolset->scope.role == CT_EXEC ? "--host_action_env" : "--action_env";
    ct_found_flags found = ct_flags_find(cx, checker->flags, CT_LIST(flag));
    ct_list env = {0}, callers = checker->run->request->invocation.env;
    CT_EACH_ITEM(ct_found_flag, passed, found) {
        const char *name = ct_pair_value(passed->text);
        if (!strchr(name, '=')) {
            ct_env_set(cx, &env, name, ct_env_get(callers, name));
        }
    }
    env = ct_probe_env(cx, ct_env_merge(cx, env, group->env));
    ct_env_set(cx, &env, "TMPDIR", ct_env_temp_dir(callers));
    return env;
}

static void start(ct_context *cx, const struct trials *trials, struct trial *trial) {
    const ct_action_group *group = trial->group;
    ct_process *process = &trial->process;
    *process = (ct_process){
        .env = env_of(cx, trials->checker, group), .capture = CT_CAPTURE_ALL, .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_add(cx, &process->command,
                ct_check_program(cx, trials->checker, group->usage.toolset->compilers.id, group->stub.tool));
    ct_list_extend(cx, &process->command,
                   group->stub.kind == CT_STUB_COMPILE   ? compile_args(cx, group)
                   : group->stub.kind == CT_STUB_ARCHIVE ? archive_args(cx, trials, group)
                                                         : link_args(cx, trials, group));
    ct_process_start(cx, process);
}

static bool is_declared(ct_context *cx, ct_list declared, const char *path) {
    path = ct_path_normalize(cx, path);
    CT_EACH(dir, declared) {
        if (ct_path_within(path, dir)) {
            return true;
        }
    }
    return false;
}

static bool allows_siblings(const ct_checker *checker) {
    bool is_on = false;
    CT_EACH_ITEM(ct_flag_source, source, checker->flags) {
        is_on = ct_switch_is_on(source->args, CT_LIST("experimental_sibling_repository_layout"), is_on);
    }
    return is_on;
}

/* Bazel refuses a host directory or header that the toolchain has not declared. */
static void check_includes(ct_context *cx, struct trials *trials, const ct_action_group *group) {
    ct_list paths = ct_list_copy(cx, group->stub.include_dirs);
    ct_buffer rule;
    if (ct_file_read(cx, file_of(cx, group, ".d"), 16 * CT_MIB, &rule)) {
        ct_list_extend(cx, &paths, ct_depfile_parse(cx, rule.data));
    }
    CT_EACH(path, paths) {
        bool is_outside = *path == '/' || (ct_path_within(path, "..") && !allows_siblings(trials->checker));
        if (is_outside && !is_declared(cx, trials->declared[group->usage.toolset->scope.role], path)) {
            ct_findings_add_undeclared(cx, &trials->findings, group, path);
            return;
        }
    }
}

/* A tool runs with no environment. Only the loader's complaint is not the stub's doing. */
static void run_tool(ct_context *cx, struct trials *trials, const ct_action_group *group) {
    if (group->usage.toolset->scope.role != CT_EXEC || ct_list_has(group->stub.flags, "-shared")) {
        return;
    }
    ct_process tool = {.command = CT_LIST(ct_path_join(cx, trials->checker->dir, file_of(cx, group, ".out"))),
                       .capture = CT_CAPTURE_ALL,
                       .time_limit = CT_PROBE_TIME_LIMIT};
    const char *complaint =
        ct_process_run(cx, &tool) ? NULL : strstr(tool.output, "error while loading shared libraries");
    if (complaint) {
        ct_findings_add_unloadable(cx, &trials->findings, group, complaint);
    }
}

static void finish(ct_context *cx, struct trials *trials, struct trial *trial) {
    const ct_action_group *group = trial->group;
    if (!ct_process_finish(cx, &trial->process)) {
        ct_findings_add_failure(cx, &trials->findings, group, &trial->process);
    } else {
        trial->has_object = ct_path_exists(file_of(cx, group, ".o"));
        ct_findings_add_pass(&trials->findings, group);
        if (group->stub.kind == CT_STUB_COMPILE) {
            check_includes(cx, trials, group);
        } else if (group->stub.kind == CT_STUB_LINK) {
            run_tool(cx, trials, group);
            unlink(file_of(cx, group, ".out"));
        }
    }
    ct_progress_show(cx, "trying the targets' commands: %zu of %zu", ++trials->done, trials->actions->groups.count);
}

static size_t count_at_once(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores < MOST_AT_ONCE ? (size_t)cores : MOST_AT_ONCE;
}

static void run_kind(ct_context *cx, struct trials *trials, enum ct_stub_kind kind) {
    size_t count = trials->actions->groups.count, running = 0, most = count_at_once();
    for (size_t next = 0, oldest = 0; oldest < count;) {
        if (next < count && running < most) {
            struct trial *trial = &trials->all[next++];
            if (trial->group->stub.kind == kind) {
                start(cx, trials, trial);
                running++;
            }
        } else if (trials->all[oldest++].group->stub.kind == kind) {
            finish(cx, trials, &trials->all[oldest - 1]);
            running--;
        }
    }
}

void ct_check_stub_runs(ct_context *cx, ct_checker *checker, const ct_actions *actions, const ct_map *untried) {
    const ct_site *site = &checker->generation->site;
    ct_inputs *inputs = checker->run->request->inputs;
    struct trials trials = {
        .checker = checker,
        .actions = actions,
        .untried = untried,
        .all = ct_alloc(cx, (actions->groups.count + 1) * sizeof(struct trial)),
        .declared = {ct_builtin_dirs(cx, inputs, &site->target), ct_builtin_dirs(cx, inputs, &site->exec)},
    };
    for (size_t i = 0; i < actions->groups.count; i++) {
        trials.all[i].group = actions->groups.items[i];
    }
    /* Whatever a flag makes a compiler write, such as -save-temps, lands there. */
    ct_dir_enter(cx, checker->dir);
    run_kind(cx, &trials, CT_STUB_COMPILE);
    run_kind(cx, &trials, CT_STUB_ARCHIVE);
    run_kind(cx, &trials, CT_STUB_LINK);
    ct_dir_enter(cx, checker->run->request->invocation.start_dir);
    ct_findings_report(cx, &trials.findings, checker, actions);
}
