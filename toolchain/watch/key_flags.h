/* The flags that bring the site's keys to genrules, tests and the other actions that take no file of a toolchain's.
 *
 * Such an action can run any installed program, so it gets one key that stands for all the groups. No single flag does
 * that well. --modify_execution_info can spare the compiles, but a disk or remote cache does not look at it. Those do
 * look at --action_env, but a new value there makes Bazel run each compile again, which only such a cache makes free.
 * So the variable follows the key while a cache is in use, and otherwise keeps the value that it had. */
#ifndef CT_WATCH_KEY_FLAGS_H
#define CT_WATCH_KEY_FLAGS_H

#include "bazel/flags_in_force.h"
#include "watch/groups_file.h"

/* `earlier` is what this gave for the published generation. */
ct_list ct_key_flags(ct_context *cx, const ct_groups_file *watched, ct_flag_sources flags, bool may_have_cache,
                     ct_list earlier);

#endif
