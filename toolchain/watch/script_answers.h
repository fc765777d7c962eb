/* What a compiler or interpreter that is only a front for another would run now.
 *
 * Nothing shows which files such a script reads, but their effect shows when it is asked again. */
#ifndef CT_WATCH_SCRIPT_ANSWERS_H
#define CT_WATCH_SCRIPT_ANSWERS_H

#include "base/process.h"
#include "model/toolchain.h"
#include "watch/root.h"

typedef struct {
    enum ct_group group;
    const char *program;
    ct_process *process; /* two roles with the same compilers share one */
    const char *text;    /* after ct_script_answers_finish */
} ct_script_answer;

typedef struct {
    ct_script_answer *items;
    size_t count, capacity;
    const char *scratch;
} ct_script_answers;

/* Starts the questions, which run while the files are looked at. `shell_env` is the user's. */
ct_script_answers ct_script_answers_start(ct_context *cx, const ct_toolchain *toolchain, ct_list shell_env);
void ct_script_answers_finish(ct_context *cx, ct_script_answers *answers);

#endif
