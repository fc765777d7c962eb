#include "watch/script_answers.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "cc/include_search.h"
#include "model/login.h"
#include "probe/prober.h"

struct asker {
    ct_list shell_env;
    ct_script_answers answers;
};

static void ask(ct_context *cx, struct asker *asker, enum ct_group group, ct_list command, ct_list env, ct_list args) {
    ct_script_answers *answers = &asker->answers;
    if (!answers->scratch) {
        answers->scratch = ct_dir_make_temp(cx, ct_env_temp_dir(asker->shell_env), "crosstie-probe-");
    }
    ct_process *process = CT_NEW(cx, ct_process);
    env = ct_probe_env(cx, ct_env_merge(cx, ct_login_variables(cx, asker->shell_env), env));
    ct_env_set(cx, &env, "TMPDIR", answers->scratch);
    *process = (ct_process){ct_list_copy(cx, command), env, CT_CAPTURE_ALL, .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_extend(cx, &process->command, args);
    CT_EACH_ITEM(ct_script_answer, other, *answers) {
        if (ct_list_equal(other->process->command, process->command) && ct_list_equal(other->process->env, env)) {
            process = other->process;
        }
    }
    if (!process->pid) {
        ct_process_start(cx, process);
    }
    CT_PUSH(cx, answers, (ct_script_answer){group, command.items[0], .process = process});
}

/* Empty if there is nothing to ask. A compiler cache changes no command, and asking sccache would start its server. */
static ct_list front_of(ct_context *cx, const ct_driver *driver, ct_list env) {
    if (!ct_driver_has(driver, CT_TRAIT_INDIRECT)) {
        return (ct_list){0};
    }
    if (driver->command.count < 2 || !ct_has_suffix(driver->command.items[0], "ccache")) {
        return driver->command;
    }
    ct_list rest = ct_list_tail(cx, driver->command, 1);
    const char *name = rest.items[0];
    const char *path = *name == '/' ? name : ct_path_find_program(cx, ct_env_dirs(cx, env, "PATH"), name);
    if (!path || !ct_file_has_prefix(path, "#!")) {
        return (ct_list){0};
    }
    rest.items[0] = path;
    return rest;
}

static void ask_compilers(ct_context *cx, struct asker *asker, const ct_compilers *compilers, enum ct_group headers,
                          enum ct_group libraries) {
    ct_list c = front_of(cx, &compilers->c, compilers->env), cxx = front_of(cx, &compilers->cxx, compilers->env);
    ct_list link = CT_LIST("-###", "/dev/null", "-o", "/dev/null");
    if (c.count) {
        /* Only a real run shows the folders that a script puts in CPATH. */
        ask(cx, asker, headers, c, compilers->env, CT_LIST("-v", "-c", "-fsyntax-only", "-x", "c", "/dev/null"));
        ask(cx, asker, libraries, c, compilers->env, link);
    }
    if (cxx.count) {
        ask(cx, asker, headers, cxx, compilers->env,
            CT_LIST("-###", "-c", "-x", "c++", "/dev/null", "-o", "/dev/null"));
        ask(cx, asker, libraries, cxx, compilers->env, link);
    }
}

ct_script_answers ct_script_answers_start(ct_context *cx, const ct_toolchain *toolchain, ct_list shell_env) {
    struct asker asker = {.shell_env = shell_env};
    ask_compilers(cx, &asker, &toolchain->target, CT_TARGET_HEADERS, CT_TARGET_LIBRARIES);
    ask_compilers(cx, &asker, &toolchain->exec, CT_EXEC_HEADERS, CT_EXEC_LIBRARIES);
    const ct_python *python = &toolchain->python;
    if (python->interpreter && ct_file_has_prefix(python->interpreter, "#!")) {
        ask(cx, &asker, CT_PYTHON, CT_LIST(python->interpreter), python->env,
            CT_LIST("-B", "-c", "import sys; print('', sys.executable, sys.flags, sys.path)"));
    }
    return asker.answers;
}

/* A driver indents the commands that it runs and the folders that it searches. Temporary files have a new name each
 * time, and the current folder would keep two checkouts from sharing a cache. */
static const char *lasting_part(ct_context *cx, const char *output, const char *scratch) {
    ct_list kept = {0}, lines = ct_list_split(cx, output, "\n");
    const char *here = ct_path_current(cx);
    CT_EACH(line, lines) {
        bool counts = *line == ' ' || ct_has_prefix(line, "LIBRARY_PATH=") || ct_has_prefix(line, "COMPILER_PATH=");
        ct_list words = counts ? ct_list_split(cx, line, " ") : (ct_list){0};
        CT_EACH(word, words) {
            const char *after = strstr(word, here);
            bool names_here = after && strchr("\"'=", after[strlen(here)]);
            ct_list_add_optional(cx, &kept, names_here || strstr(word, scratch) ? NULL : word);
        }
    }
    return ct_list_join(cx, kept, " ");
}

void ct_script_answers_finish(ct_context *cx, ct_script_answers *answers) {
    for (ct_script_answer *answer = answers->items; answer && answer < answers->items + answers->count; answer++) {
        if (!answer->process->output) {
            ct_process_finish(cx, answer->process);
        }
        answer->text = lasting_part(cx, answer->process->output, answers->scratch);
    }
}
