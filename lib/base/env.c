#include "base/env.h"

#include <unistd.h>

#include "base/map.h"

static const char *value_for(const char *entry, const char *name) {
    const char *rest = *entry == *name ? ct_skip_prefix(entry, name) : NULL;
    return rest && *rest == '=' ? rest + 1 : NULL;
}

const char *ct_env_get(ct_list env, const char *name) {
    CT_EACH(entry, env) {
        const char *value = value_for(entry, name);
        if (value) {
            return *value ? value : NULL;
        }
    }
    return NULL;
}

const char *ct_pair_name(ct_context *cx, const char *entry) { return ct_copy(cx, entry, strcspn(entry, "=")); }

const char *ct_pair_value(const char *entry) {
    const char *equals = strchr(entry, '=');
    return equals ? equals + 1 : "";
}

void ct_env_set(ct_context *cx, ct_list *env, const char *name, const char *value) {
    ct_list changed = {0};
    CT_EACH(entry, *env) {
        if (!value_for(entry, name)) {
            ct_list_add(cx, &changed, entry);
        }
    }
    if (value) {
        ct_list_add(cx, &changed, CT_CONCAT(cx, name, "=", value));
    }
    *env = changed;
}

ct_list ct_env_merge(ct_context *cx, ct_list env, ct_list changes) {
    ct_map last = {0};
    ct_list merged = {0};
    CT_EACH(entry, changes) {
        ct_map_set(cx, &last, ct_pair_name(cx, entry), entry);
    }
    CT_EACH(entry, env) {
        if (!ct_map_get(&last, ct_pair_name(cx, entry))) {
            ct_list_add(cx, &merged, entry);
        }
    }
    CT_EACH(entry, changes) {
        if (ct_map_get(&last, ct_pair_name(cx, entry)) == entry) {
            ct_list_add(cx, &merged, entry);
        }
    }
    return merged;
}

ct_list ct_env_dirs(ct_context *cx, ct_list env, const char *name) {
    return ct_list_split(cx, ct_env_get(env, name), ":");
}

void ct_env_set_dirs(ct_context *cx, ct_list *env, const char *name, ct_list dirs) {
    const char *value = dirs.count ? ct_list_join(cx, ct_list_unique(cx, dirs), ":") : NULL;
    ct_env_set(cx, env, name, value);
}

const char *ct_env_temp_dir(ct_list env) {
    /* gcc splits -Wp, and -wrapper at commas, and a prefix map at its equals sign. */
    const char *dir = ct_env_get(env, "TMPDIR");
    bool usable = dir && *dir == '/' && !strpbrk(dir, ",=:") && access(dir, W_OK | X_OK) == 0;
    return usable ? dir : "/tmp";
}
