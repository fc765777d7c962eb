#include "repos/inquiry/others.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/queries.h"
#include "repos/graph/declaration.h"
#include "repos/inquiry/asking.h"
#include "repos/inquiry/fetched.h"
#include "repos/inquiry/hooks.h"
#include "repos/inquiry/modules.h"
#include "repos/inquiry/outlines.h"
#include "repos/inquiry/supplied.h"
#include "repos/serve_sources.h"
#include "repos/site_match.h"

enum { MOST_ROUNDS = 1000 };

struct search {
    ct_session *session;
    ct_map rule_files;             /* by canonical name */
    ct_map has_url;                /* a set of those */
    ct_map made, described, tried; /* sets of those that Bazel has been asked to */
    ct_list needed;                /* the absent ones that WORKSPACE has computed with */
    bool is_stuck;                 /* WORKSPACE needs what is absent, which is a listing's answer */
};

/* Its folder is on this disk, or would be in a git checkout. */
static void read_local_rule(ct_session *session, ct_repo *repo, const ct_starlark_call *call) {
    ct_context *cx = session->cx;
    const char *path = ct_call_string(call, "path"), *content = ct_call_string(call, "build_file_content");
    const char *build_file = ct_call_string(call, "build_file");
    const char *dir = ct_path_anchor(cx, session->planner->prober->workspace_root, path ? path : ".");
    repo->origin = CT_LOCAL;
    repo->changed = (ct_tree){0};
    if (content) {
        ct_tree_add(cx, &repo->changed, "BUILD.bazel", CT_TEXT_FILE, content);
    } else if (build_file) {
        ct_supplied_add_file(cx, &repo->changed, "BUILD.bazel", ct_session_file(session, build_file, NULL));
    } else if (!repo->is_bazels_own) {
        /* With a BUILD file of the project's, the folder may be a whole prefix, or empty on purpose. */
        repo->folder = dir;
        repo->is_unavailable = !ct_dir_list(cx, dir).count;
        repo->origin = repo->is_unavailable ? CT_DOWNLOADED : CT_LOCAL;
        repo->supply = repo->is_unavailable ? CT_SUPPLIED_AS_IT_IS : repo->supply;
        ct_list_add(cx, repo->is_unavailable ? &session->graph->files : &session->graph->folders, dir);
    }
}

static void read_rule(struct search *search, const ct_query_rule *rule) {
    ct_session *session = search->session;
    ct_context *cx = session->cx;
    const char *name = ct_call_string(&rule->call, "name");
    ct_repo *repo = ct_is_repository_name(name) && !ct_equal(rule->call.function, "bind")
                        ? ct_graph_add(cx, session->graph, name)
                        : NULL;
    if (!repo || repo->kind != CT_OF_WORKSPACE) {
        return;
    }
    repo->is_direct = true;
    repo->is_bazels_own = ct_has_prefix(rule->location, "/DEFAULT.WORKSPACE");
    repo->origin = repo->origin == CT_UNDECLARED ? CT_ORIGIN_UNKNOWN : repo->origin;
    ct_map_set(cx, &search->rule_files, name, rule->rule_file);
    ct_declaration_read(cx, repo, &rule->call);
    if (ct_session_is_overridden(session, repo)) {
        repo->origin = CT_OVERRIDDEN;
    } else if (ct_has_suffix(rule->call.function, "local_repository")) {
        read_local_rule(session, repo, &rule->call);
    } else if (ct_declaration_has_url(&rule->call)) {
        ct_map_add_key(cx, &search->has_url, name);
    }
    if (ct_site_candidate(cx, session->planner, repo)) {
        ct_supplied_read_for_site(session, repo, &rule->call, rule->rule_file);
    }
}

static void read_workspace(struct search *search, const char *answer) {
    ct_context *cx = search->session->cx;
    ct_repo_graph *graph = search->session->graph;
    ct_query_rules rules = ct_query_build_rules(cx, answer);
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        read_rule(search, rule);
    }
    graph->is_workspace_read = true;
    graph->build_files = ct_list_unique(cx, ct_starlark_read(cx, answer, CT_LIST("load")).inner_texts);
}

/* The canonical names of those that a folder is for, and that are no modules. */
static ct_list others_named(const ct_session *session, const char *name) {
    ct_context *cx = session->cx;
    ct_list all = ct_graph_named(cx, session->graph, name), others = {0};
    CT_EACH(canonical, all) {
        const ct_repo *repo = ct_graph_find(session->graph, canonical);
        bool is_twin = repo->is_bazels_own && all.count > 1;
        ct_list_add_optional(cx, &others,
                             repo->kind != CT_MODULE && !is_twin && ct_sources_await_rule(repo) ? canonical : NULL);
    }
    return others;
}

/* Before WORKSPACE is read, since it may load from them. */
static void order_folders(ct_session *session) {
    ct_context *cx = session->cx;
    CT_EACH(source, session->planner->config.sources) {
        const char *name = ct_pair_name(cx, source);
        if (ct_canonical_is_of_extension(name) && session->graph->has_modules) {
            ct_graph_add(cx, session->graph, name);
        }
        ct_list canonicals = ct_list_copy(cx, others_named(session, name));
        ct_list_add_optional(cx, &canonicals,
                             session->graph->has_workspace && !ct_graph_find(session->graph, name) ? name : NULL);
        CT_EACH(canonical, canonicals) {
            ct_hooks_order(session, canonical, CT_SUPPLY, name, ct_pair_value(source));
        }
        /* Bazel 4 can only take the folder as it is. make_folders() sees whether that is right. */
        if (!ct_bazel_has(session->planner->bazel, CT_BAZEL_HAS_CLOSURES)) {
            ct_graph_add(cx, session->graph, name)->supply = CT_SUPPLIED_AS_IT_IS;
        }
    }
}

/* A rule shows where it is defined only when it fails. So Bazel first evaluates the extensions, with what they
 * download, and then runs the rules with nothing to download from. */
static void hook_extensions_rules(ct_session *session, const ct_overrides *served, ct_list canonicals, bool downloads) {
    ct_context *cx = session->cx;
    ct_list args = ct_list_copy(cx, CT_LIST("dump_repo_mapping"));
    ct_list_extend(cx, &args, canonicals);
    bool has_learned;
    if (canonicals.count && downloads && ct_bazel_has(session->planner->bazel, CT_BAZEL_DUMPS_MAPPING)) {
        ct_session_ask(session, served, (ct_step){{"mod", .args = args}, .downloads = true}, &has_learned);
        ct_step step = {ct_query_fetch(cx, session->planner->bazel, canonicals,
                                       ct_path_join(cx, ct_session_scratch(session), "query")),
                        .flags = CT_LIST("--repository_cache=", "--repo_env=GIT_ALLOW_PROTOCOL=none"),
                        .is_only_a_try = true};
        ct_session_ask(session, served, step, &has_learned);
    }
}

static void run_rules(struct search *search, const ct_overrides *served, ct_list canonicals) {
    ct_session *session = search->session;
    bool downloads = !session->planner->config.absent_auto;
    ct_list of_extensions = {0}, left = {0};
    CT_EACH(canonical, canonicals) {
        ct_hooks_add_file(session, ct_map_get(&search->rule_files, canonical));
        ct_list_add_optional(session->cx, &of_extensions, ct_canonical_is_of_extension(canonical) ? canonical : NULL);
    }
    hook_extensions_rules(session, served, of_extensions, downloads);
    CT_EACH(canonical, canonicals) {
        bool is_done = ct_graph_find(session->graph, canonical)->supply != CT_NOT_SUPPLIED ||
                       ct_hooks_have_stopped(session, canonical);
        ct_list_add_optional(session->cx, &left, is_done ? NULL : canonical);
    }
    ct_session_fetch(session, served, left, (ct_step){.downloads = downloads});
}

/* For one whose rule has ended with no word, or has not run. */
static void settle_unmade(struct search *search, ct_repo *repo, const char *name, const char *dir) {
    ct_session *session = search->session;
    const char *fetched = ct_session_dir(session, repo->canonical);
    bool is_local = ct_path_link(session->cx, fetched);
    if (!is_local && !ct_list_has(session->planner->config.skipped_patches, name)) {
        ct_fail(
            session->cx, CT_BAD_INPUT,
            "cannot run the rule of @%s on %s\n  %s\n  put the finished repository in that folder, and add %s to repositories.skip_patches",
            name, dir, "Bazel did not get as far as that rule, or took its archive from --distdir", name);
    }
    repo->supply = CT_SUPPLIED_AS_IT_IS;
}

static bool make_folders(struct search *search, const ct_repository_plan *plan) {
    ct_session *session = search->session;
    ct_context *cx = session->cx;
    ct_list wanted = {0}, sources = {0};
    CT_EACH(source, session->planner->config.sources) {
        const char *name = ct_pair_name(cx, source);
        ct_list canonicals = others_named(session, name);
        CT_EACH(canonical, canonicals) {
            if (ct_map_add_key(cx, &search->made, canonical) && !ct_repository_plan_find(plan, canonical)) {
                ct_hooks_order(session, canonical, CT_SUPPLY, name, ct_pair_value(source));
                ct_list_add(cx, &wanted, canonical);
                ct_list_add(cx, &sources, source);
            }
        }
        ct_repo *repo = ct_graph_find(session->graph, name);
        if (!ct_bazel_has(session->planner->bazel, CT_BAZEL_HAS_CLOSURES) && ct_map_get(&search->has_url, name) &&
            !repo->is_bazels_own && !ct_list_has(session->planner->config.skipped_patches, name)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "cannot run the rule of @%s on %s\n  that takes Bazel 5 or later\n"
                    "  put the finished repository in that folder, and add %s to repositories.skip_patches",
                    name, ct_pair_value(source), name);
        }
    }
    run_rules(search, &plan->served, wanted);
    for (size_t i = 0; i < wanted.count; i++) {
        ct_repo *repo = ct_graph_find(session->graph, wanted.items[i]);
        if (ct_sources_await_rule(repo)) {
            settle_unmade(search, repo, ct_pair_name(cx, sources.items[i]), ct_pair_value(sources.items[i]));
        }
    }
    return wanted.count;
}

/* A Python package has no pin that is checked, and its extension is slow to evaluate. */
static bool describe_libraries(struct search *search, const ct_repository_plan *plan) {
    ct_session *session = search->session;
    ct_context *cx = session->cx;
    ct_list wanted = {0};
    CT_EACH_REPO(repo, session->graph) {
        const ct_repository *served = ct_repository_plan_find(plan, repo->canonical);
        bool is_wanted = served ? served->way == CT_BY_SITE
                                : ct_list_has(plan->wants_source, repo->canonical) ||
                                      ct_map_get(&plan->passed_over, repo->canonical);
        const ct_library *library =
            repo->kind == CT_OF_EXTENSION && is_wanted ? ct_site_candidate(cx, session->planner, repo) : NULL;
        if (library && (!library->recipe->path || ct_telling_header(library->recipe)) &&
            repo->origin == CT_ORIGIN_UNKNOWN && ct_map_add_key(cx, &search->described, repo->canonical)) {
            ct_hooks_order(session, repo->canonical, CT_DESCRIBE, repo->name, NULL);
            ct_list_add(cx, &wanted, repo->canonical);
        }
    }
    ct_overrides served = ct_overrides_without(cx, plan->served, wanted);
    run_rules(search, &served, wanted);
    ct_hooks_end_describing(session);
    return wanted.count;
}

/* The canonical names that the project's files, and those of the modules on this disk, may use. */
static ct_list mentioned_extensions(const ct_session *session, const ct_repository_plan *plan) {
    ct_context *cx = session->cx;
    ct_list names = {0};
    CT_EACH_REPO(repo, session->graph) {
        const ct_repository *served = ct_repository_plan_find(plan, repo->canonical);
        bool is_on_disk = served ? !served->is_stand_in : repo->origin == CT_LOCAL || repo->origin == CT_OVERRIDDEN;
        ct_list_add_optional(cx, &names, repo->is_direct ? repo->canonical : NULL);
        CT_EACH(entry, repo->sees) {
            const char *name = ct_pair_name(cx, entry);
            bool is_used =
                ct_equal(repo->canonical, "bazel_tools")
                    ? ct_stand_ins_list(session->planner, "late", name)
                    : is_on_disk && !repo->is_pruned && ct_map_get(&session->planner->mentions.by_name, name);
            ct_list_add_optional(cx, &names, is_used ? ct_pair_value(entry) : NULL);
        }
    }
    return names;
}

/* Only running a rule with downloads off shows whether it would download: it may find its archive in --distdir, or
 * take an installed library. */
static bool try_downloads(struct search *search, const ct_repository_plan *plan) {
    ct_session *session = search->session;
    ct_context *cx = session->cx;
    ct_list wanted = {0}, candidates = mentioned_extensions(session, plan);
    CT_EACH(canonical, candidates) {
        const ct_repo *repo = ct_graph_find(session->graph, canonical);
        bool may_download = repo->kind == CT_OF_EXTENSION || ct_map_get(&search->has_url, canonical);
        if (may_download && repo->origin == CT_ORIGIN_UNKNOWN && !ct_repository_plan_find(plan, canonical) &&
            !ct_is_bundled(session->planner, repo) && ct_map_add_key(cx, &search->tried, canonical)) {
            ct_list_add(cx, &wanted, canonical);
        }
    }
    ct_session_fetch(session, &plan->served, wanted, (ct_step){.downloads = false});
    ct_fetched_read_new(session);
    return wanted.count;
}

static ct_repository_plan plan_now(const ct_session *session) {
    return ct_planner_plan(session->cx, session->planner, &session->planner->config, session->graph,
                           ct_session_scratch(session));
}

/* Returns whether Bazel has accepted the plan. */
static bool ask(struct search *search, const ct_repository_plan *plan) {
    ct_session *session = search->session;
    ct_step step = {ct_modules_question(session), .downloads = !session->planner->config.absent_auto};
    if (session->graph->has_workspace) {
        step.question = (ct_bazel_question){"query", CT_LIST("--output=build", "//external:*"),
                                            .is_profiled = session->graph->has_modules};
    }
    step.question.doing =
        ct_format(session->cx, "asking Bazel about the repositories (%zu served)", plan->repositories.count);
    unsigned since = session->inquiry->server->records.count;
    bool has_learned;
    ct_bazel_answer answer = ct_session_ask(session, &plan->served, step, &has_learned);
    has_learned |= ct_modules_learn(session, since);
    has_learned |= ct_fetched_read_new(session);
    if (answer.succeeded && session->graph->has_workspace) {
        read_workspace(search, answer.text);
    }
    /* A stand-in says that it is needed only the first time that Bazel loads it. */
    ct_list_extend(session->cx, &search->needed, answer.errors.needed);
    search->is_stuck = !answer.succeeded && !has_learned && session->inquiry->is_listing && search->needed.count;
    if (search->is_stuck) {
        ct_list_extend(session->cx, &session->needed, search->needed);
        return false;
    }
    if (!answer.succeeded && !has_learned && plan->faults.count) {
        ct_fail(session->cx, CT_BAD_INPUT, "%s", plan->faults.items[0]);
    }
    if (!answer.succeeded && !has_learned) {
        ct_session_refuse(session, &answer);
    }
    return answer.succeeded;
}

/* Only what Bazel needs to select the modules and to read WORKSPACE. */
static ct_list flags_that_matter(ct_context *cx, const ct_session *session, const ct_repository_plan *plan) {
    ct_list flags = {0};
    CT_EACH(flag, plan->served.flags) {
        const char *entry = ct_skip_prefix(flag, "--override_repository=");
        bool matters =
            !entry ||
            (session->graph->has_workspace &&
             (!session->graph->is_workspace_read || ct_path_exists(ct_session_dir(session, ct_pair_name(cx, entry)))));
        ct_list_add_optional(cx, &flags, matters ? flag : NULL);
    }
    return flags;
}

void ct_others_find(ct_session *session) {
    ct_context *cx = session->cx;
    struct search search = {.session = session};
    order_folders(session);
    ct_list accepted = {0};
    bool is_accepted = !session->graph->has_workspace;
    for (unsigned count = 0; count < MOST_ROUNDS; count++) {
        if (search.is_stuck) {
            return;
        }
        ct_repository_plan plan = plan_now(session);
        if (!is_accepted || !ct_list_equal(accepted, flags_that_matter(cx, session, &plan))) {
            is_accepted = ask(&search, &plan);
            accepted = flags_that_matter(cx, session, &plan);
        } else if (!make_folders(&search, &plan) && !describe_libraries(&search, &plan) &&
                   !ct_outlines_find(session, &plan, &plan.served, (ct_list){0}, false) &&
                   !(session->planner->config.absent_auto && try_downloads(&search, &plan))) {
            return;
        }
    }
    ct_fail(cx, CT_FAILED,
            "the project's repositories do not settle\n  Bazel had new ones in each of %d rounds\n"
            "  list them in repositories.absent, in place of auto",
            MOST_ROUNDS);
}
