/* An environment is a list of NAME=VALUE. Changing one makes a new list, so copies stay as they were. */
#ifndef CT_BASE_ENV_H
#define CT_BASE_ENV_H

#include "base/list.h"

const char *ct_env_get(ct_list env, const char *name); /* NULL when unset or empty */
/* The two sides of NAME=VALUE. */
const char *ct_pair_name(ct_context *cx, const char *entry);
const char *ct_pair_value(const char *entry);
/* A NULL value unsets. */
void ct_env_set(ct_context *cx, ct_list *env, const char *name, const char *value);
/* `env` with the entries of `changes` in place of its own. */
ct_list ct_env_merge(ct_context *cx, ct_list env, ct_list changes);
/* The entries of a variable like PATH. */
ct_list ct_env_dirs(ct_context *cx, ct_list env, const char *name);
/* Sets such a variable to each of `dirs` once, or unsets it for none. */
void ct_env_set_dirs(ct_context *cx, ct_list *env, const char *name, ct_list dirs);
/* TMPDIR if compilers can work with it, and otherwise /tmp. */
const char *ct_env_temp_dir(ct_list env);

#endif
