#include "repos/reach.h"

#include "base/file.h"
#include "base/path.h"
#include "bazel/queries.h"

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
    ct_list labels = ct_query_labels(cx, answer), samples = {0};
    ct_map packages = {0};
    CT_EACH(label, labels) {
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

static ct_list loaded_by_packages(ct_context *cx, const ct_bazel_client *bazel, const char *scratch, ct_reach *reach,
                                  ct_list samples) {
    const char *path = ct_path_join(cx, scratch, "query");
    ct_file_put(cx, path, CT_CONCAT(cx, "loadfiles(set(", ct_list_join(cx, samples, " "), "))"));
    ct_list args = CT_LIST("--keep_going", "--output=label", CT_CONCAT(cx, "--query_file=", path)), names = {0};
    ct_bazel_question question = {"query", args, .doing = "asking Bazel what the targets load"};
    ct_list labels = ct_query_labels(cx, ct_bazel_ask(cx, bazel, question).text);
    CT_EACH(label, labels) {
        ct_list_add_optional(cx, &names, repository_in(cx, reach, label));
    }
    return names;
}

static ct_bazel_answer analyse(ct_context *cx, const ct_bazel_client *bazel, ct_list targets, const char *leniency) {
    ct_list args = CT_LIST("--keep_going", leniency, "--output=label", "--",
                           CT_CONCAT(cx, "deps(", ct_query_set(cx, targets), ")"));
    return ct_bazel_ask(cx, bazel, (ct_bazel_question){"cquery", args, .doing = "Bazel is analysing the targets"});
}

static const char *explain_failure(ct_context *cx, const ct_bazel_errors *errors) {
    const char *usual = "if an absent repository should have defined that, put it under repositories.sources";
    return CT_CONCAT(cx, errors->summary, "\n  ", errors->cure ? errors->cure : usual);
}

ct_reach ct_reach_find(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner, const ct_repo_facts *known,
                       ct_list targets, ct_repository_plan *plan) {
    ct_reach reach = {0};
    ct_repo_facts *facts = CT_NEW(cx, ct_repo_facts);
    *facts = *known;
    ct_bazel_client bazel = inquiry->bazel;
    ct_bazel_answer cquery;
    for (bool has_learned = true; has_learned;) {
        if (plan) {
            *plan = ct_planner_plan(cx, planner, &planner->config, facts, inquiry->scratch);
            bazel = ct_inquiry_try(cx, inquiry, planner, facts, &plan->served);
        }
        /* The flag turns each failing stand-in into a leaf of the graph. */
        cquery = analyse(cx, &bazel, targets, "--allow_analysis_failures");
        reach.failure = cquery.succeeded ? NULL : explain_failure(cx, &cquery.errors);
        ct_list missing = cquery.succeeded ? (ct_list){0} : cquery.errors.unavailable;
        ct_list_extend(cx, &reach.late, missing);
        has_learned = plan && ct_repo_facts_learn(cx, &facts->unavailable, missing);
    }
    ct_list samples = ct_reach_add_labels(cx, &reach, cquery.text), all = {0};
    if (plan && samples.count) {
        reach.loaded_by_packages = loaded_by_packages(cx, &bazel, inquiry->scratch, &reach, samples);
    }
    /* A stand-in cannot be a leaf everywhere: not as the condition of a select. Then let each say that it is needed. */
    if (reach.failure) {
        ct_list_extend(cx, &reach.built, analyse(cx, &bazel, targets, "--noallow_analysis_failures").errors.needed);
        reach.built = ct_list_unique(cx, reach.built);
    }
    ct_list_extend(cx, &all, reach.loaded_by_packages);
    ct_list_extend(cx, &all, planner->project.root_files.loaded);
    ct_list_extend(cx, &all, facts->unavailable);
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
