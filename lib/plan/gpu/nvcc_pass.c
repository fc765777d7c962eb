#include "plan/gpu/nvcc_pass.h"

#include <fcntl.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/depfile.h"

#define CALL_FILE "CROSSTIE_NVCC_CALL"

/* The file is a response file that holds these, and then the host flags. */
enum { SOURCE, DEPFILE, TARGET, FIRST_FLAG };

void ct_nvcc_pass_prepare(ct_context *cx, ct_plan *plan, ct_nvcc_pass pass, ct_list host_flags) {
    ct_list items = {0};
    CT_ADD(cx, &items, pass.source, pass.depfile ? pass.depfile : "", pass.target);
    ct_list_extend(cx, &items, host_flags);
    ct_env_set(cx, &plan->env, CALL_FILE, ct_plan_write_response(cx, plan, "host-flags", items));
    ct_env_set(cx, &plan->env, "TMPDIR", plan->scratch);
    ct_plan_note(cx, plan,
                 "keeps the host flags in " CALL_FILE ": this wrapper is nvcc's host compiler, and adds them");
}

/* A project's own crosstool runs nvcc without our file. */
static ct_nvcc_pass recognize_foreign_pass(ct_args args) {
    ct_nvcc_pass pass = {.active = ct_args_have(args, "-D__NVCC__")};
    CT_EACH_ARG(arg, args) {
        pass.skips_macros |= ct_arg_is(arg, CT_INPUT) && ct_has_suffix(arg->value, ".cudafe1.cpp");
    }
    return pass;
}

ct_nvcc_pass ct_nvcc_pass_join(ct_context *cx, ct_plan *plan, ct_args *args) {
    const char *path = ct_env_get(plan->env, CALL_FILE);
    if (!path) {
        return recognize_foreign_pass(*args);
    }
    ct_env_set(cx, &plan->env, CALL_FILE, NULL);
    /* Views belong in the caller's temporary directory, not in nvcc's inside it. */
    ct_env_set(cx, &plan->env, "TMPDIR", ct_path_parent(cx, ct_path_parent(cx, path)));
    ct_buffer text;
    ct_list items = ct_file_read(cx, path, 64 * CT_MIB, &text) ? ct_split_response(cx, text.data) : (ct_list){0};
    if (items.count < FIRST_FLAG) {
        ct_fail(cx, CT_FAILED, "cannot read the host flags in %s\n  the file is gone\n  unset " CALL_FILE, path);
    }
    ct_nvcc_pass pass = {.active = true,
                         .skips_macros = !ct_args_have(*args, "-E"),
                         .source = items.items[SOURCE],
                         .depfile = *items.items[DEPFILE] ? items.items[DEPFILE] : NULL,
                         .target = items.items[TARGET]};
    ct_args host = {0};
    ct_args_parse(cx, &host, ct_list_tail(cx, items, FIRST_FLAG), NULL);
    CT_EACH_ARG(arg, host) {
        bool is_macro = ct_arg_has(arg, CT_PREPROCESSES) && !ct_arg_has(arg, CT_TAKES_PATH | CT_MOVES_SEARCH);
        if (!is_macro || !pass.skips_macros) {
            ct_args_add(cx, args, *arg);
        }
    }
    return pass;
}

/* nvcc takes the names in its messages and in its own -M from the preprocessor's line markers. */
static void put_real_paths(ct_context *cx, const char *output, const ct_include_dirs *dirs) {
    ct_buffer text;
    CT_EACH_HOST_DIR(dir, dirs) {
        if (dir->view.path && ct_file_read(cx, output, 1024 * CT_MIB, &text)) {
            ct_file_put(cx, output, ct_replace(cx, text.data, dir->view.path, dir->path));
        }
    }
}

void ct_nvcc_pass_finish(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs, ct_list headers) {
    const ct_nvcc_pass *pass = &call->nvcc_pass;
    if (call->output && ct_has_suffix(call->output, ".ii")) {
        put_real_paths(cx, call->output, dirs);
    }
    if (!pass->depfile || !ct_equal(call->sources.items[0].path, pass->source)) {
        return;
    }
    const char *rule = ct_depfile_rule(cx, pass->target, headers);
    ct_file_write(cx, pass->depfile, rule, strlen(rule), O_APPEND, 0666);
}
