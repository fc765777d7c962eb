#include "repos/inquiry/outlines.h"

#include "base/env.h"
#include "base/path.h"
#include "repos/graph/outline_reader.h"
#include "repos/inquiry/fetched.h"
#include "repos/inquiry/supplied.h"
#include "repos/site_match.h"

/* A listing plans with downloads off, whatever a build would do. */
static bool is_downloaded(const ct_session *session, const ct_repository *served) {
    return !served || (served->way == CT_AS_ABSENT && session->inquiry->is_listing && session->inquiry->reads_sources);
}

/* The modules that the project or Bazel reaches, other than through an installed library or a stand-in. */
static ct_list reached_modules(const ct_session *session, const ct_repository_plan *plan) {
    ct_context *cx = session->cx;
    ct_list reached = ct_list_copy(cx, CT_LIST("bazel_tools"));
    ct_map seen = {0};
    CT_EACH_REPO(repo, session->graph) {
        ct_list_add_optional(cx, &reached,
                             repo->is_direct && ct_map_add_key(cx, &seen, repo->canonical) ? repo->canonical : NULL);
    }
    for (size_t i = 0; i < reached.count; i++) {
        const ct_repo *repo = ct_graph_find(session->graph, reached.items[i]);
        const ct_repository *served = ct_repository_plan_find(plan, reached.items[i]);
        bool goes_on = repo && (is_downloaded(session, served) || served->way == CT_BY_SOURCES || served->is_rule_set);
        for (size_t j = 0; goes_on && j < repo->sees.count; j++) {
            const char *canonical = ct_pair_value(repo->sees.items[j]);
            ct_list_add_optional(cx, &reached, ct_map_add_key(cx, &seen, canonical) ? canonical : NULL);
        }
    }
    return reached;
}

/* The names, with their @, by which a module asks for those libraries. */
static ct_list spellings_of(ct_context *cx, const ct_repo *user, ct_list libraries) {
    ct_list spellings = {0};
    CT_EACH(entry, user->sees) {
        bool is_wanted =
            ct_list_has(libraries, ct_pair_value(entry)) && !ct_equal(ct_pair_value(entry), user->canonical);
        ct_list_add_optional(cx, &spellings, is_wanted ? CT_CONCAT(cx, "@", ct_pair_name(cx, entry)) : NULL);
    }
    return spellings;
}

static bool read_users(ct_session *session, const ct_repository_plan *plan, const ct_overrides *served, ct_step step) {
    ct_context *cx = session->cx;
    ct_list reached = reached_modules(session, plan), users = {0};
    CT_EACH(canonical, reached) {
        ct_repo *repo = ct_graph_find(session->graph, canonical);
        if (repo && repo->kind == CT_MODULE && repo->origin == CT_DOWNLOADED && !repo->is_unlisted &&
            is_downloaded(session, ct_repository_plan_find(plan, canonical)) &&
            spellings_of(cx, repo, plan->wants_users).count && ct_map_add_key(cx, &session->read_users, canonical)) {
            ct_list_add(cx, &users, canonical);
        }
    }
    ct_session_fetch(session, served, users, step);
    CT_EACH(canonical, users) {
        ct_repo *user = ct_graph_find(session->graph, canonical);
        ct_fetched_keep_asking(session, user, spellings_of(cx, user, plan->wants_users));
    }
    return users.count;
}

static const char *label_start(const ct_session *session, const char *canonical) {
    return CT_CONCAT(session->cx, ct_bazel_has(session->planner->bazel, CT_BAZEL_CANONICAL_LABELS) ? "@@" : "@",
                     canonical);
}

/* Bazel fetches each of them to answer. */
static void read_outlines(ct_session *session, const ct_overrides *served, ct_list canonicals, ct_step step) {
    ct_context *cx = session->cx;
    ct_list patterns = {0};
    CT_EACH(canonical, canonicals) {
        ct_list_add(cx, &patterns, CT_CONCAT(cx, label_start(session, canonical), "//..."));
    }
    const char *query =
        CT_CONCAT(cx, "kind('^(cc_library|alias|config_setting|.*_flag) rule', ", ct_query_set(cx, patterns), ")");
    step.question = (ct_bazel_question){"query", .args = CT_LIST("--keep_going", "--output=build", query)};
    step.flags = ct_list_copy(cx, step.flags);
    ct_list_add(cx, &step.flags, "--noincompatible_disallow_empty_glob");
    step.is_only_a_try = true;
    bool has_learned;
    ct_query_rules rules = ct_query_build_rules(cx, ct_session_ask(session, served, step, &has_learned).text);
    CT_EACH(canonical, canonicals) {
        ct_repo *repo = ct_graph_find(session->graph, canonical);
        const char *dir = ct_session_dir(session, repo->canonical), *real = ct_path_real(cx, dir);
        repo->outline = ct_outline_of_rules(cx, session->graph, rules, CT_LIST(dir, real ? real : dir),
                                            session->planner->search.site->target.machine);
    }
}

static void keep_source_files(ct_session *session, ct_repo *repo, const ct_recipe *recipe) {
    ct_context *cx = session->cx;
    ct_outline outline = ct_outline_read(cx, repo->outline);
    ct_list paths = {0};
    CT_EACH_ITEM(ct_outline_target, target, outline) {
        ct_list_extend(cx, &paths, target->source_files);
    }
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        ct_list_extend(cx, &paths, target->source_files);
    }
    paths = ct_list_unique(cx, paths);
    CT_EACH(path, paths) {
        ct_supplied_add_file(cx, &repo->source_files, path,
                             ct_path_join(cx, ct_session_dir(session, repo->canonical), path));
    }
}

/* The project's BUILD file for an archive says much even over an empty folder. */
static void outline_build_files(ct_session *session, ct_overrides served, ct_list canonicals, ct_step step) {
    ct_context *cx = session->cx;
    ct_overrides all = {0};
    ct_overrides_extend(cx, &all, &served);
    CT_EACH(canonical, canonicals) {
        const ct_repo *repo = ct_graph_find(session->graph, canonical);
        ct_tree tree = {.name = repo->name};
        ct_tree_add(cx, &tree, "BUILD.bazel", CT_TEXT_FILE, repo->build_file);
        ct_tree_add(cx, &tree, "WORKSPACE", CT_TEXT_FILE, "");
        ct_list_add(cx, &all.flags,
                    CT_CONCAT(cx, "--override_repository=", canonical, "=",
                              ct_overrides_add_tree(cx, &all, ct_session_scratch(session), tree)));
    }
    read_outlines(session, &all, canonicals, step);
}

static void read_sources(ct_session *session, ct_list wanted, const ct_overrides *served, ct_step step) {
    ct_context *cx = session->cx;
    ct_list fetched = {0}, outlined = {0}, from_build_files = {0};
    CT_EACH(canonical, wanted) {
        const ct_repo *repo = ct_graph_find(session->graph, canonical);
        const ct_recipe *recipe = ct_site_candidate(cx, session->planner, repo)->recipe;
        bool has_use = !recipe->path || recipe->rules.count || recipe->has_test_helpers;
        CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
            has_use |= target->source_files.count;
        }
        ct_list_add_optional(cx, &fetched, has_use && !repo->is_unlisted ? canonical : NULL);
    }
    ct_overrides real = ct_overrides_without(cx, *served, fetched);
    ct_session_fetch(session, &real, fetched, step);
    CT_EACH(canonical, wanted) {
        ct_repo *repo = ct_graph_find(session->graph, canonical);
        const ct_recipe *recipe = ct_site_candidate(cx, session->planner, repo)->recipe;
        repo->is_source_tried = true;
        repo->has_source = ct_list_has(fetched, canonical) && ct_has_fetched(session, canonical);
        /* The project's own .bzl files for an installed library come first. */
        if (repo->has_source && recipe->rules.count && !repo->starlark.count) {
            ct_supplied_keep_rules(session, repo, recipe->rules);
        }
        ct_list_add_optional(cx, &outlined,
                             repo->has_source && (!recipe->path || recipe->has_test_helpers) ? canonical : NULL);
        ct_list_add_optional(cx, &from_build_files,
                             repo->build_file && !ct_list_has(outlined, canonical) ? canonical : NULL);
    }
    if (outlined.count) {
        read_outlines(session, &real, outlined, step);
    }
    CT_EACH(canonical, fetched) {
        ct_repo *repo = ct_graph_find(session->graph, canonical);
        if (repo->has_source) {
            keep_source_files(session, repo, ct_site_candidate(cx, session->planner, repo)->recipe);
        }
    }
    if (from_build_files.count) {
        outline_build_files(session, *served, from_build_files, step);
    }
}

/* An archive's BUILD file loads its rules from modules, and a listing's stand-ins for those declare no library. */
static ct_overrides with_downloaded_modules(const ct_session *session, const ct_repository_plan *plan,
                                            ct_overrides served) {
    ct_context *cx = session->cx;
    ct_list patterns = {0}, flags = {0};
    for (size_t i = 0; i < plan->repositories.count; i++) {
        const ct_repository *each = plan->repositories.items[i];
        if (each->repo->kind == CT_MODULE && !each->repo->is_unlisted && is_downloaded(session, each)) {
            ct_list_add(cx, &patterns, CT_CONCAT(cx, "--override_module=", each->repo->name, "=*"));
        }
    }
    CT_EACH(flag, served.flags) {
        ct_list_add_optional(cx, &flags, ct_list_matches(patterns, flag) ? NULL : flag);
    }
    served.flags = flags;
    return served;
}

bool ct_outlines_find(ct_session *session, const ct_repository_plan *plan, const ct_overrides *served, ct_list flags,
                      bool of_modules) {
    ct_context *cx = session->cx;
    ct_step step = {.downloads = session->inquiry->reads_sources, .flags = flags};
    if (of_modules && read_users(session, plan, served, step)) {
        return true;
    }
    ct_list wanted = {0}, all = ct_list_unique(cx, plan->wants_source), reached = reached_modules(session, plan);
    ct_list unreached = {0};
    CT_EACH(canonical, all) {
        if ((ct_graph_find(session->graph, canonical)->kind == CT_MODULE) == of_modules) {
            bool is_reached = !of_modules || !session->knows_what_modules_see || ct_list_has(reached, canonical);
            ct_list_add(cx, is_reached ? &wanted : &unreached, canonical);
        }
    }
    if (wanted.count) {
        ct_overrides real = with_downloaded_modules(session, plan, *served);
        read_sources(session, wanted, &real, step);
        return true;
    }
    /* No build needs these. */
    CT_EACH(canonical, unreached) {
        ct_graph_find(session->graph, canonical)->is_source_tried = true;
    }
    return unreached.count;
}
