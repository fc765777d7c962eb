/* Finding the caches that a build will use, from the environment and Bazel's flags. */
#ifndef CT_WATCH_CACHES_H
#define CT_WATCH_CACHES_H

#include "bazel/flags_in_force.h"
#include "watch/site_keys.h"

ct_caches ct_caches_find(ct_context *cx, const ct_workspace *workspace, ct_list env, ct_flag_sources flags);
/* Where this user's lasting files go. NULL if there is no such place. */
const char *ct_caches_state_dir(ct_context *cx, ct_list env);

#endif
