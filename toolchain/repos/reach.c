#include "repos/reach.h"

#include "base/file.h"
#include "base/path.h"
#include "repos/bazel_errors.h"

static const char *set_of(ct_context *cx, ct_list targets) {
    ct_buffer set = {0};
    ct_buffer_put(cx, &set, "set()");
    CT_EACH(target, targets) {
        const char *excluded = ct_skip_prefix(target, "-");
        ct_buffer_print(cx, &set, " %c \"%s\"", excluded ? '-' : '+', excluded ? excluded : target);
    }
    return set.data;
}

/* NULL for a line of the main repository. */
static const char *repository_in(ct_context *cx, ct_reach *reach, const char *line) {
    const char *name = line + strspn(line, "@"), *end = strstr(name, "//");
    if (name == line || !end || end == name) {
        return NULL;
    }
    const char *canonical = ct_copy(cx, name, (size_t)(end - name)), *plain = ct_canonical_plain_name(cx, canonical);
    if (ct_canonical_is_of_extension(canonical)) {
        ct_map_add_key(cx, &reach->of_extensions, plain);
    }
    return plain;
}

ct_list ct_reach_add_labels(ct_context *cx, ct_reach *reach, const char *answer) {
    ct_list lines = ct_list_split(cx, answer, "\n"), samples = {0};
    ct_map packages = {0};
    CT_EACH(line, lines) {
        /* cquery ends each line with its configuration, in brackets. */
        const char *end = strrchr(line, '('),
                   *label = ct_trim(cx, end ? ct_copy(cx, line, (size_t)(end - line)) : line);
        const char *repository = repository_in(cx, reach, label);
        if (repository) {
            ct_list_add(cx, &reach->built, repository);
            ct_map_add_key(cx, &reach->labels, CT_CONCAT(cx, repository, strstr(label, "//")));
        }
        if (strstr(label, "//") && !strchr(label, '"') &&
            ct_map_add_key(cx, &packages, ct_copy(cx, label, strcspn(label, ":")))) {
            ct_list_add(cx, &samples, CT_CONCAT(cx, "\"", label, "\""));
        }
    }
    reach->built = ct_list_sorted_set(cx, reach->built);
    return samples;
}

static ct_list loaded_by_packages(ct_context *cx, const ct_inquiry *inquiry, ct_reach *reach, ct_list flags,
                                  ct_list samples) {
    const char *path = ct_path_join(cx, inquiry->scratch, "query");
    ct_file_put(cx, path, CT_CONCAT(cx, "loadfiles(set(", ct_list_join(cx, samples, " "), "))"));
    ct_list args = ct_list_copy(cx, flags), names = {0};
    CT_ADD(cx, &args, "--keep_going", "--output=label", CT_CONCAT(cx, "--query_file=", path));
    ct_process query;
    ct_inquiry_run(cx, inquiry, "query", args, "asking Bazel what the targets load", &query);
    ct_list lines = ct_list_split(cx, query.output, "\n");
    CT_EACH(line, lines) {
        ct_list_add_optional(cx, &names, repository_in(cx, reach, line));
    }
    return names;
}

static bool analyse(ct_context *cx, const ct_inquiry *inquiry, ct_list flags, ct_list ours, ct_list targets,
                    const char *leniency, ct_process *cquery) {
    ct_list args = ct_list_copy(cx, flags);
    ct_list_extend(cx, &args, ours);
    CT_ADD(cx, &args, "--keep_going", leniency, "--output=label", "--",
           CT_CONCAT(cx, "deps(", set_of(cx, targets), ")"));
    return ct_inquiry_run(cx, inquiry, "cquery", args, "Bazel is analysing the targets", cquery);
}

static const char *explain_failure(ct_context *cx, const char *errors) {
    const char *usual = "if an absent repository should have defined that, put it under repositories.sources";
    return CT_CONCAT(cx, ct_errors_summary(cx, errors), "\n  ", ct_errors_cure(errors, usual));
}

ct_reach ct_reach_find(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner, const ct_answers *known,
                       ct_list flags, ct_list targets, ct_repository_plan *plan) {
    ct_reach reach = {0};
    ct_answers *answers = CT_NEW(cx, ct_answers);
    *answers = *known;
    ct_list ours = {0};
    ct_process cquery;
    for (bool has_learned = true; has_learned;) {
        if (inquiry->explores) {
            *plan = ct_planner_plan(cx, planner, answers, inquiry->scratch, true);
            ours = ct_inquiry_prepare(cx, inquiry, planner, answers, &plan->served);
        }
        /* The flag turns each failing stand-in into a leaf of the graph. */
        bool is_whole = analyse(cx, inquiry, flags, ours, targets, "--allow_analysis_failures", &cquery);
        reach.failure = is_whole ? NULL : explain_failure(cx, cquery.errors);
        ct_list missing = is_whole ? (ct_list){0} : ct_errors_unavailable(cx, cquery.errors);
        ct_list_extend(cx, &reach.late, missing);
        has_learned = inquiry->explores && ct_answers_learn(cx, &answers->unavailable, missing);
    }
    ct_list samples = ct_reach_add_labels(cx, &reach, cquery.output), all = {0};
    if (inquiry->explores && samples.count) {
        reach.loaded_by_packages = loaded_by_packages(cx, inquiry, &reach, ours, samples);
    }
    /* A stand-in cannot be a leaf everywhere: not as the condition of a select. Then let each say that it is needed. */
    if (reach.failure) {
        analyse(cx, inquiry, flags, ours, targets, "--noallow_analysis_failures", &cquery);
        ct_list_extend(cx, &reach.built, ct_errors_needed(cx, cquery.errors));
        reach.built = ct_list_unique(cx, reach.built);
    }
    ct_list_extend(cx, &all, reach.loaded_by_packages);
    ct_list_extend(cx, &all, planner->project.manifest.loaded);
    ct_list_extend(cx, &all, answers->unavailable);
    ct_list built = reach.built;
    reach.built = (ct_list){0};
    CT_EACH(name, built) {
        ct_list_add(cx, &reach.built, ct_project_true_name(&planner->project, name));
    }
    CT_EACH(name, all) {
        name = ct_project_true_name(&planner->project, name);
        ct_list_add_optional(cx, &reach.loaded, ct_list_has(reach.built, name) ? NULL : name);
    }
    reach.loaded = ct_list_sorted_set(cx, reach.loaded);
    reach.late = ct_list_unique(cx, reach.late);
    return reach;
}
