#include "probe/env_bisect.h"

#include "base/env.h"

struct experiment {
    ct_list command, env;
    const char *in_shell; /* the outcome to reach */
};

static const char *outcome(ct_context *cx, const struct experiment *experiment, ct_list more) {
    ct_process process = {.command = experiment->command,
                          .env = ct_env_merge(cx, more, experiment->env),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    return ct_process_run(cx, &process) ? ct_sort_lines(cx, process.output) : "it fails";
}

static bool is_enough(ct_context *cx, const struct experiment *experiment, ct_list candidates, size_t count) {
    return ct_equal(outcome(cx, experiment, ct_list_slice(cx, candidates, 0, count)), experiment->in_shell);
}

/* The shortest start of the list that is enough ends in a variable that matters. */
static size_t shortest_start(ct_context *cx, const struct experiment *experiment, ct_list candidates) {
    size_t too_few = 0, enough = candidates.count;
    while (enough - too_few > 1) {
        size_t middle = (too_few + enough) / 2;
        if (is_enough(cx, experiment, candidates, middle)) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    return enough;
}

static ct_list missing_names(ct_context *cx, ct_list shell_env, ct_list command, ct_list env) {
    ct_list settings = ct_keys_variables(cx), candidates = {0}, names = {0};
    CT_EACH(entry, shell_env) {
        if (!ct_list_has(settings, ct_pair_name(cx, entry))) {
            ct_list_add(cx, &candidates, entry);
        }
    }
    struct experiment experiment = {.command = command, .env = env};
    experiment.in_shell = outcome(cx, &experiment, candidates);
    while (candidates.count && !is_enough(cx, &experiment, candidates, 0)) {
        size_t count = shortest_start(cx, &experiment, candidates);
        if (!is_enough(cx, &experiment, candidates, count)) {
            return (ct_list){0}; /* it never answers the same twice */
        }
        const char *needed = candidates.items[count - 1];
        ct_list_add(cx, &names, ct_pair_name(cx, needed));
        experiment.env = ct_env_merge(cx, experiment.env, CT_LIST(needed));
        candidates = ct_list_slice(cx, candidates, 0, count - 1);
    }
    ct_list_sort(names);
    return names;
}

static const char *in_words(ct_context *cx, ct_list names) {
    return names.count ? ct_list_join(cx, names, " and ") : NULL;
}

const char *ct_missing_variables(ct_context *cx, ct_list shell_env, ct_list command, ct_list env) {
    return in_words(cx, missing_names(cx, shell_env, command, env));
}

const char *ct_compiler_misses(ct_context *cx, const ct_prober *prober, const ct_process *compiler) {
    ct_list names = missing_names(cx, prober->settings->env, compiler->command, compiler->env);
    CT_EACH(name, names) {
        const char *value = ct_env_get(prober->settings->shell, name);
        if (value && prober->needed) {
            ct_env_set(cx, prober->needed, name, value);
        }
    }
    return in_words(cx, names);
}
