#include "cc1_filter.h"

#include "base/env.h"
#include "base/path.h"
#include "cc/args.h"
#include "cc/include_search.h"

/* The flags in `flags_file` take the place of all that name an include directory. */
static _Noreturn void exec_cc1(ct_context *cx, const char *cc1, const char *flags_file, ct_list args, ct_list env) {
    ct_args parsed = {0};
    ct_list command = {0}, variables = ct_include_variables();
    CT_ADD(cx, &command, cc1, CT_CONCAT(cx, "@", flags_file));
    ct_args_parse(cx, &parsed, args, NULL);
    CT_EACH_ARG(arg, parsed) {
        if (!ct_arg_is_include_dir(arg) && !ct_arg_is(arg, CT_OTHER_INCLUDE_DIR)) {
            ct_arg_spell(cx, &command, arg);
        }
    }
    CT_EACH(name, variables) {
        ct_env_set(cx, &env, name, NULL);
    }
    ct_action_exec(cx, cc1, command, env);
}

void ct_cc1_filter(ct_context *cx, const ct_action *action) {
    if (action->args.count < 2) {
        ct_fail(cx, CT_BAD_INPUT, "cc1-filter has no command\n  it is only for gcc to call\n  use cc or c++");
    }
    const char *flags_file = action->args.items[0], *name = action->args.items[1];
    const char *found = strchr(name, '/') ? NULL : ct_path_find_program(cx, ct_env_dirs(cx, action->env, "PATH"), name);
    const char *program = found ? found : name;
    if (ct_has_prefix(ct_path_name(program), "cc1")) {
        exec_cc1(cx, program, flags_file, ct_list_tail(cx, action->args, 2), action->env);
    }
    ct_action_exec(cx, program, ct_list_tail(cx, action->args, 1), action->env);
}
