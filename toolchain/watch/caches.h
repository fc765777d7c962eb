/* Finding the caches that a build will use, from the environment and Bazel's flags. */
#ifndef CT_WATCH_CACHES_H
#define CT_WATCH_CACHES_H

#include "bazel/flags_in_force.h"

/* Where results and our own records are kept. */
typedef struct {
    const char *package_dir;
    const char *stat_cache_dir; /* may be NULL */
    ct_list trust_dirs;         /* beside the package's own: see trust.h */
    bool has_shared_cache;      /* a disk or remote one */
    bool has_remote_cache;
} ct_caches;

ct_caches ct_caches_find(ct_context *cx, const ct_workspace *workspace, ct_list env, ct_flag_sources flags);
/* Where this user's lasting files go. NULL if there is no such place. */
const char *ct_caches_state_dir(ct_context *cx, ct_list env);

#endif
