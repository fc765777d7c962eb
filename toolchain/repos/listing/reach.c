#include "repos/listing/reach.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/queries.h"
#include "repos/graph/declaration.h"
#include "repos/inquiry/asking.h"
#include "repos/serve_absent.h"

static ct_reached *add(ct_context *cx, ct_reach *reach, const ct_repo_graph *graph, const char *canonical,
                       enum ct_reach_use use) {
    ct_reached *reached = ct_map_get(&reach->reached, canonical);
    if (!reached) {
        const ct_repo *repo = ct_graph_find(graph, canonical);
        reached = CT_NEW(cx, ct_reached);
        *reached = (ct_reached){repo ? repo : ct_repo_make(cx, canonical), .use = use};
        ct_map_set(cx, &reach->reached, canonical, reached);
        ct_list_add(cx, &reach->canonicals, canonical);
    }
    reached->use = use < reached->use ? use : reached->use;
    return reached;
}

/* Bazel prints a repository by the project's name for it, if there is one. A module comes before its twin in WORKSPACE.
 */
static const char *canonical_of(ct_context *cx, const ct_repo_graph *graph, const char *name) {
    ct_list named = ct_graph_named(cx, graph, name);
    CT_EACH(canonical, named) {
        const ct_repo *repo = ct_graph_find(graph, canonical);
        if (repo->is_direct && !repo->is_bazels_own) {
            return canonical;
        }
    }
    return named.count ? named.items[0] : name;
}

/* NULL for a line of the main repository. */
static const char *repository_in(ct_context *cx, const ct_repo_graph *graph, const char *line) {
    const char *name = line + strspn(line, "@"), *end = strstr(name, "//");
    return name == line || !end || end == name ? NULL
                                               : canonical_of(cx, graph, ct_copy(cx, name, (size_t)(end - name)));
}

ct_list ct_reach_add_labels(ct_context *cx, ct_reach *reach, const ct_repo_graph *graph, const char *answer) {
    ct_list labels = ct_query_labels(cx, answer), samples = {0};
    ct_map packages = {0};
    CT_EACH(label, labels) {
        const char *repository = repository_in(cx, graph, label);
        if (repository) {
            add(cx, reach, graph, repository, CT_BUILT);
            ct_map_add_key(cx, &reach->labels, CT_CONCAT(cx, repository, strstr(label, "//")));
        }
        if (strstr(label, "//") && !strchr(label, '"') &&
            ct_map_add_key(cx, &packages, ct_copy(cx, label, strcspn(label, ":")))) {
            ct_list_add(cx, &samples, CT_CONCAT(cx, "\"", label, "\""));
        }
    }
    return samples;
}

static ct_bazel_answer ask_for_deps(ct_context *cx, const ct_bazel_client *bazel, ct_list targets,
                                    const char *leniency) {
    ct_list args = ct_list_copy(cx, leniency ? CT_LIST(leniency, "--experimental_convenience_symlinks=ignore")
                                             : CT_LIST("--nonodep_deps"));
    CT_ADD(cx, &args, "--keep_going", "--output=label", "--", CT_CONCAT(cx, "deps(", ct_query_set(cx, targets), ")"));
    return ct_bazel_ask(
        cx, bazel, (ct_bazel_question){leniency ? "cquery" : "query", args, .doing = "Bazel is analysing the targets"});
}

static void note_failure(ct_context *cx, ct_reach *reach, const ct_bazel_answer *answer) {
    const char *usual = "if an absent repository should have defined that, put it under repositories.sources";
    reach->failure = answer->succeeded ? NULL
                                       : CT_CONCAT(cx, answer->errors.summary, "\n  ",
                                                   answer->errors.cure ? answer->errors.cure : usual);
    reach->fails_by_itself = !answer->succeeded && answer->errors.cure;
}

/* Each stand-in says so when it is needed: for a value while Bazel loads, or else for a target. */
static void add_needed(ct_context *cx, ct_reach *reach, const ct_repo_graph *graph, ct_list names,
                       enum ct_reach_use use) {
    CT_EACH(name, names) {
        add(cx, reach, graph, canonical_of(cx, graph, name), use)->gives_values = true;
    }
}

ct_reach ct_reach_find(ct_context *cx, const ct_bazel_client *bazel, const ct_repo_graph *graph, ct_list targets) {
    ct_reach reach = {0};
    /* The flag turns each failing stand-in into a leaf of the graph, but for the condition of a select. */
    ct_bazel_answer answer = ask_for_deps(cx, bazel, targets, "--allow_analysis_failures");
    ct_reach_add_labels(cx, &reach, graph, answer.text);
    if (!answer.succeeded) {
        add_needed(cx, &reach, graph, ask_for_deps(cx, bazel, targets, "--noallow_analysis_failures").errors.needed,
                   CT_BUILT);
    }
    CT_EACH_ITEM(ct_failed_fetch, failure, answer.errors.failed_fetches) {
        add(cx, &reach, graph, failure->canonical, CT_BUILT)->is_late = failure->needs_network;
    }
    return reach;
}

static bool lacks_rules(const ct_session *session, const ct_repository_plan *plan) {
    for (size_t i = 0; i < plan->repositories.count; i++) {
        if (plan->repositories.items[i]->way == CT_AS_ABSENT &&
            ct_is_essential(session->planner, plan->repositories.items[i]->repo)) {
            return true;
        }
    }
    return false;
}

static void add_loaded(ct_session *session, const ct_bazel_client *bazel, ct_reach *reach, ct_list samples) {
    ct_context *cx = session->cx;
    const ct_repo_graph *graph = session->graph;
    const char *path = ct_path_join(cx, ct_session_scratch(session), "query");
    ct_file_put(cx, path, CT_CONCAT(cx, "loadfiles(set(", ct_list_join(cx, samples, " "), "))"));
    ct_bazel_question question = {"query",
                                  CT_LIST("--keep_going", "--output=label", CT_CONCAT(cx, "--query_file=", path)),
                                  .doing = "asking Bazel what the targets load"};
    ct_list labels = ct_query_labels(cx, samples.count ? ct_bazel_ask(cx, bazel, question).text : "");
    CT_EACH(label, labels) {
        const char *repository = repository_in(cx, graph, label);
        if (repository) {
            add(cx, reach, graph, repository, CT_LOADED)->is_loaded_by_packages = true;
        }
    }
    /* What WORKSPACE and the extensions have loaded, Bazel has had to fetch. */
    CT_EACH_REPO(repo, graph) {
        bool is_fetched = repo->kind == CT_OF_WORKSPACE && ct_path_link(cx, ct_session_dir(session, repo->canonical));
        if (is_fetched || (repo->is_direct && ct_repo_is_among(repo, session->planner->root_files.loaded))) {
            add(cx, reach, graph, canonical_of(cx, graph, repo->canonical), CT_LOADED);
        }
    }
}

static void add_rules_of_this_bazel(ct_session *session, ct_reach *reach) {
    CT_EACH_REPO(repo, session->graph) {
        bool is_essential = ct_is_essential(session->planner, repo);
        if (is_essential ||
            (repo->kind != CT_OF_EXTENSION && ct_stand_ins_list(session->planner, "essential_with", repo->name))) {
            add(session->cx, reach, session->graph, repo->canonical, CT_LOADED)->gives_values = true;
        }
    }
    /* With no registry, Bazel has not seen what the rule sets ask for. */
    ct_list names = ct_yaml_doc_find(&session->planner->stand_ins, "essential_with")->values;
    CT_EACH(name, names) {
        if (!ct_graph_named(session->cx, session->graph, name).count) {
            ct_repo *repo = ct_graph_add(session->cx, session->graph, name);
            repo->is_unavailable = true;
            repo->origin = CT_DOWNLOADED;
            add(session->cx, reach, session->graph, name, CT_LOADED)->gives_values = true;
        }
    }
}

/* The modules that those ask for which are needed and missing, and so on. */
static void add_possible(ct_context *cx, ct_reach *reach, const ct_repo_graph *graph, const ct_repository_plan *plan) {
    CT_EACH_REPO(repo, graph) {
        if (reach->failure && repo->is_direct && repo->kind == CT_MODULE) {
            add(cx, reach, graph, repo->canonical, CT_POSSIBLE);
        }
    }
    for (size_t i = 0; i < reach->canonicals.count; i++) {
        const ct_reached *reached = ct_map_get(&reach->reached, reach->canonicals.items[i]);
        const ct_repository *served = ct_repository_plan_find(plan, reached->repo->canonical);
        bool is_open = reached->use == CT_POSSIBLE || (served && served->way == CT_AS_ABSENT && !served->is_needless &&
                                                       (reached->use == CT_BUILT || reached->gives_values));
        CT_EACH(entry, reached->repo->sees) {
            const ct_repo *other = ct_graph_find(graph, ct_pair_value(entry));
            if (is_open && other && other->kind == CT_MODULE) {
                add(cx, reach, graph, other->canonical, CT_POSSIBLE);
            }
        }
    }
}

/* Bazel logs a download before it finds that downloads are off. */
static void read_downloads(ct_session *session) {
    ct_rule_events events = ct_own_server_events(session->cx, session->inquiry->server);
    CT_EACH_ITEM(ct_rule_event, event, events) {
        ct_repo *repo = event->is_repository ? ct_graph_find(session->graph, event->owner) : NULL;
        if (repo) {
            ct_declaration_read_download(session->cx, repo, event->urls, event->strip_prefix);
        }
    }
}

ct_reach ct_reach_find_offline(ct_session *session, ct_bazel_client bazel, ct_list targets, ct_repository_plan *plan) {
    ct_context *cx = session->cx;
    ct_repo_graph *graph = session->graph;
    ct_reach reach = {0};
    ct_list needed = ct_list_copy(cx, session->needed), late = {0};
    ct_bazel_answer answer;
    ct_bazel_client client;
    session->bazel = bazel;
    for (bool has_learned = true; has_learned;) {
        *plan = ct_planner_plan(cx, session->planner, &session->planner->config, graph, ct_session_scratch(session));
        client = ct_session_client(session, &plan->served, (ct_list){0}, false);
        /* With no rules to analyse with, Bazel can still load the targets. It then takes each branch of a select. */
        answer = ask_for_deps(cx, &client, targets, lacks_rules(session, plan) ? NULL : "--allow_analysis_failures");
        ct_list_extend(cx, &needed, answer.errors.needed);
        CT_EACH_ITEM(ct_failed_fetch, failure, answer.errors.failed_fetches) {
            ct_list_add_optional(cx, &late, failure->needs_network ? failure->canonical : NULL);
        }
        has_learned = ct_session_learn_unavailable(session, &answer.errors);
    }
    note_failure(cx, &reach, &answer);
    const char *labels = answer.text;
    if (!answer.succeeded && !reach.fails_by_itself && !lacks_rules(session, plan)) {
        add_needed(cx, &reach, graph, ask_for_deps(cx, &client, targets, "--noallow_analysis_failures").errors.needed,
                   CT_BUILT);
        labels = *labels ? labels : ask_for_deps(cx, &client, targets, NULL).text;
    }
    add_loaded(session, &client, &reach, ct_reach_add_labels(cx, &reach, graph, labels));
    add_needed(cx, &reach, graph, needed, CT_LOADED);
    /* The graph lacks what an absent macro would have declared, such as the project's Python. */
    for (size_t i = 0; i < plan->repositories.count; i++) {
        const ct_repository *served = plan->repositories.items[i];
        if (served->defines_values && ct_path_link(cx, ct_session_dir(session, served->repo->canonical))) {
            add(cx, &reach, graph, served->repo->canonical, CT_LOADED);
        }
    }
    CT_EACH(canonical, late) {
        add(cx, &reach, graph, canonical, CT_LOADED)->is_late = true;
    }
    if (ct_bazel_has(session->planner->bazel, CT_BAZEL_USES_RULES_PYTHON)) {
        add_rules_of_this_bazel(session, &reach);
    }
    add_possible(cx, &reach, graph, plan);
    read_downloads(session);
    reach.faults = session->faults;
    return reach;
}
