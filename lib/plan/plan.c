#include "plan/plan.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/quote.h"
#include "base/secret.h"

void ct_plan_note(ct_context *cx, ct_plan *plan, const char *format, ...) {
    if (!plan->explains) {
        return;
    }
    va_list values;
    va_start(values, format);
    const char *reason = ct_vformat(cx, format, values);
    va_end(values);
    ct_list_add(cx, &plan->reasons, reason);
}

const char *ct_plan_describe(ct_context *cx, const ct_plan *plan) {
    ct_buffer text = {0};
    ct_list shown = {0};
    CT_EACH(reason, plan->reasons) {
        const char *one_line = ct_list_join(cx, ct_list_split(cx, reason, "\n"), " ");
        ct_buffer_print(cx, &text, "# %s\n", ct_quote_terminal(cx, one_line));
    }
    ct_list_add(cx, &shown, "env -i");
    CT_EACH(entry, plan->env) {
        if (!ct_is_harmless(cx, entry)) {
            ct_buffer_print(cx, &text, "# not shown: %s, which looks like a secret\n", ct_pair_name(cx, entry));
        } else {
            ct_list_add(cx, &shown, ct_quote_shell(cx, entry));
        }
    }
    ct_list_add(cx, &shown, ct_quote_shell(cx, plan->program));
    ct_buffer_print(cx, &text, "%s %s\n", ct_list_join(cx, shown, " \\\n  "),
                    ct_hide_secrets(cx, ct_quote_command(cx, ct_list_tail(cx, plan->command, 1))));
    return text.data;
}

const char *ct_plan_user_dir(ct_context *cx, ct_list env) {
    const char *dir = ct_format(cx, "%s/crosstie-%ju", ct_env_temp_dir(env), (uintmax_t)geteuid());
    struct stat info;
    if (lstat(dir, &info) != 0 && ((mkdir(dir, 0700) != 0 && errno != EEXIST) || lstat(dir, &info) != 0)) {
        return NULL;
    }
    return S_ISDIR(info.st_mode) && info.st_uid == geteuid() && !(info.st_mode & 077) ? dir : NULL;
}

static const char *make_scratch(ct_context *cx, const ct_plan *plan) {
    if (!plan->keeps_files) {
        return ct_dir_make_temp(cx, ct_env_temp_dir(plan->env), "crosstie-call-");
    }
    const char *user_dir = ct_plan_user_dir(cx, plan->env);
    return ct_dir_make_unique(cx, user_dir ? user_dir : ct_env_temp_dir(plan->env), "kept-");
}

const char *ct_plan_scratch(ct_context *cx, ct_plan *plan, const char *name) {
    if (!plan->scratch) {
        plan->scratch = make_scratch(cx, plan);
    }
    plan->has_files = true;
    return CT_CONCAT(cx, plan->scratch, "/", name);
}

const char *ct_plan_lone_file(ct_context *cx, ct_plan *plan, const char *name) {
    if (plan->keeps_files) {
        return ct_plan_scratch(cx, plan, name);
    }
    plan->has_files = true;
    return ct_file_make_temp(cx, ct_env_temp_dir(plan->env), name);
}

const char *ct_plan_write_response(ct_context *cx, ct_plan *plan, const char *name, ct_list args) {
    ct_list lines = {0};
    CT_EACH(arg, args) {
        ct_list_add(cx, &lines, ct_quote_response(cx, arg));
    }
    ct_list_add(cx, &lines, "");
    const char *path = ct_plan_scratch(cx, plan, name);
    ct_file_put(cx, path, ct_list_join(cx, lines, "\n"));
    return path;
}
