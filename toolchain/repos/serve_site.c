#include "repos/serve_site.h"

#include "base/path.h"
#include "libraries/library_version.h"
#include "model/names.h"
#include "repos/serve_sources.h"
#include "repos/site_faults.h"
#include "repos/site_match.h"

static bool is_waived(const ct_round *round, const ct_library *library) {
    return ct_library_is_among(round->cx, library, round->config->waived);
}

static void add_site_notes(ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    if (repo->is_bazels_own || choice->reason == CT_SUGGESTED || is_waived(round, library)) {
        return;
    }
    const char *pinned = ct_repo_is_among(repo, recipe->replaces) ? NULL : repo->version;
    enum ct_order order = ct_library_compare(cx, library, pinned);
    if (order == CT_NEWER && (repo->is_direct || !repo->is_pruned)) {
        ct_list_add(cx, &round->newer, ct_format(cx, "%s %s, not %s", recipe->name, library->version, repo->version));
    }
    ct_list_add_optional(cx, &round->plan.notes, order == CT_OLDER ? ct_check_not_older(cx, library, repo) : NULL);
    if (library->folder && !library->version && repo->version && choice->reason != CT_NAMED) {
        ct_list_add(cx, &round->newer, ct_format(cx, "%s of an unknown version, for %s", recipe->name, repo->version));
    }
    if (repo->patches.count) {
        ct_list_add(cx, &round->patched, CT_CONCAT(cx, recipe->name, ": ", ct_list_join(cx, repo->patches, ", ")));
    }
}

static void note_paths(ct_round *round, const ct_site_repository *made) {
    ct_context *cx = round->cx;
    for (enum ct_role role = CT_TARGET; role <= CT_EXEC; role++) {
        ct_list_extend(cx, &round->plan.library_dirs[role], made->library_dirs[role]);
    }
    ct_list_extend(cx, &round->shared_dirs, made->shared_dirs);
    bool has_private_tmp = ct_bazel_has(round->planner->bazel, CT_BAZEL_PRIVATE_TMP) &&
                           !ct_machine_is_mac(round->planner->search.site->exec.machine);
    CT_EACH(path, made->paths) {
        if (has_private_tmp && ct_path_within(path, "/tmp")) {
            ct_list_add(cx, &round->plan.served.build_flags, "--sandbox_add_mount_pair=/tmp");
        }
    }
}

static ct_site_repository site_repository(ct_round *round, const ct_choice *choice, const ct_repo *repo,
                                          ct_list captures) {
    ct_context *cx = round->cx;
    ct_library *library = choice->library;
    if (library->folder) {
        return (ct_site_repository){.tree = ct_sources_tree(round, repo, library->folder)};
    }
    ct_site_request request = {
        .name = repo->name,
        .is_module = repo->kind == CT_MODULE,
        .captures = captures,
        .references = ct_planner_references(cx, round->planner, repo),
        .pinned = repo->own_pin && repo->is_direct ? repo->own_pin : repo->version,
        .starlark = repo->starlark,
        .has_own_rules = repo->has_own_rules,
        .outline = ct_outline_read(cx, repo->outline),
        .has_projects_build_file = repo->build_file,
        .source_files = repo->source_files,
        .toolchain = round->planner->toolchain,
        .support = &round->support,
    };
    ct_needed_recipes needs = ct_site_needs(round, choice);
    for (size_t i = 0; i < needs.count; i++) {
        ct_list_extend(cx, &request.needed_headers, needs.items[i]->headers);
    }
    const char *key = ct_format(cx, "%p %s %s %s %zu %zu %zu", (const void *)library, repo->name,
                                repo->version ? repo->version : "", ct_references_key(cx, &request.references),
                                repo->starlark.count, repo->outline.count, repo->source_files.count);
    ct_site_repository *made = ct_map_get(&round->planner->site_repositories, key);
    if (!made) {
        made = CT_NEW(cx, ct_site_repository);
        *made = ct_site_repository_make(cx, library, &request);
        ct_map_set(cx, &round->planner->site_repositories, key, made);
    }
    return *made;
}

static void serve_failing(ct_round *round, ct_repository repository) {
    ct_references references = ct_planner_references(round->cx, round->planner, repository.repo);
    repository.is_stand_in = true;
    ct_round_serve(round, repository,
                   ct_absent_repository(round->cx, repository.repo->name, &round->support, &references,
                                        (ct_absence){.why = repository.fault}),
                   CT_WHOLE_MODULE);
}

/* Returns the names of the recipes that must be served with it, in this project. */
static ct_list forbid_other_copies(ct_round *round, const ct_choice *choice) {
    ct_list names = {0};
    ct_needed_recipes needs = ct_site_needs(round, choice);
    for (size_t i = 0; i < needs.count; i++) {
        const ct_recipe *needed = needs.items[i];
        ct_list copies = ct_site_copies(round, needed);
        ct_list_add_optional(round->cx, &names, copies.count ? needed->name : NULL);
        CT_EACH(canonical, copies) {
            const ct_repo *copy = ct_graph_find(round->graph, canonical);
            if (!is_waived(round, choice->library) && !ct_site_serves_copy(round, needed, copy) &&
                !ct_round_is_served(round, copy)) {
                serve_failing(round, (ct_repository){copy, CT_BY_SITE, needed->name,
                                                     .fault = ct_split_stack_error(round->cx, choice->library, needed,
                                                                                   copy->name)});
            }
        }
    }
    return names;
}

/* Only Bazel can fetch one, and only for a repository that it knows. */
static bool may_have_source(const ct_round *round, const ct_repo *repo) {
    return !repo->is_source_tried && round->graph->install_base && ct_graph_find(round->graph, repo->canonical) &&
           repo->origin != CT_UNDECLARED && !repo->is_bazels_own;
}

/* Returns whether the general rule has all that it can get. Unasked, it downloads no source that could not settle the
 * match, nor that of a module which nothing uses. */
static bool is_match_settled(ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    enum ct_order order = ct_version_compare(library->version, repo->version, 0);
    bool is_hopeless = library->fault || (order == CT_INCOMPARABLE && library->recipe->doubt) ||
                       (order == CT_OLDER && !is_waived(round, library));
    if (!may_have_source(round, repo) || (is_hopeless && choice->reason != CT_NAMED)) {
        return true;
    }
    ct_list_add(cx, &round->plan.wants_users, repo->canonical);
    if (repo->kind != CT_MODULE || repo->is_direct || ct_planner_references(cx, round->planner, repo).labels.count) {
        ct_list_add(cx, &round->plan.wants_source, repo->canonical);
    }
    return false;
}

static bool lacks_file_of_source(ct_context *cx, const ct_recipe *recipe, const ct_site_repository *made) {
    CT_EACH_ITEM(ct_missing_label, lack, made->lacking) {
        ct_label label;
        CT_EACH(folder, recipe->rules) {
            if (ct_label_parse(cx, lack->label, &label) && ct_path_within(ct_label_path(cx, label), folder)) {
                return true;
            }
        }
    }
    return false;
}

static bool asks_for_source_target(ct_round *round, const ct_recipe *recipe, const ct_repo *repo) {
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        if (target->source_files.count &&
            ct_list_has(ct_planner_references(round->cx, round->planner, repo).labels, target->label)) {
            return true;
        }
    }
    return false;
}

static void note_wants(ct_round *round, const ct_recipe *recipe, const ct_repo *repo, const ct_site_repository *made) {
    bool has_open_labels = recipe->rules.count;
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        has_open_labels |= strchr(target->label, '{') != NULL;
    }
    ct_list_add_optional(round->cx, &round->plan.wants_users, has_open_labels ? repo->canonical : NULL);
    /* The project's own .bzl files for an installed library are all that it needs. */
    bool wants_source = (recipe->rules.count && made->lacks_symbols && !repo->starlark.count) ||
                        lacks_file_of_source(round->cx, recipe, made) || asks_for_source_target(round, recipe, repo) ||
                        (recipe->has_test_helpers && made->lacks_asked_labels) ||
                        (repo->build_file && (made->lacks_asked_labels || strstr(repo->build_file, "defines")));
    ct_list_add_optional(round->cx, &round->plan.wants_source,
                         wants_source && may_have_source(round, repo) ? repo->canonical : NULL);
}

static void serve_library(ct_round *round, const ct_choice *choice, const ct_repo *repo, ct_list captures) {
    ct_context *cx = round->cx;
    ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    ct_repository repository = {repo,
                                CT_BY_SITE,
                                ct_recipe_site_name(recipe),
                                library->version,
                                .fault = ct_site_fault(round, choice, repo),
                                .match = recipe->match,
                                .is_named = choice->reason == CT_NAMED,
                                .is_stand_in = !library->folder && !repo->has_own_rules,
                                .defines_values = recipe->variables.count,
                                .is_rule_set = library->folder};
    if (!recipe->path && !is_match_settled(round, choice, repo) && !repository.is_named) {
        return;
    }
    if (repository.fault && !repository.is_named) {
        ct_repository *passed = CT_NEW(cx, ct_repository);
        *passed = repository;
        ct_map_set(cx, &round->plan.passed_over, repo->canonical, passed);
        return;
    }
    if (repository.fault) {
        ct_list_add(cx, &round->plan.faults, repository.fault);
        serve_failing(round, repository);
        return;
    }
    if (library->folder) {
        ct_reference_index_add_dir(cx, &round->planner->mentions, round->planner->prober->inputs, library->folder);
    }
    ct_site_repository made = site_repository(round, choice, repo, captures);
    /* Such as a Python package that is not installed: something else may have it. */
    bool is_optional = recipe->part_of ? !repo->is_direct && recipe->targets.count == 1 : !repository.is_named;
    if (is_optional && made.lacking.count && !made.asked_and_served && (!recipe->headers.count || !recipe->path)) {
        return;
    }
    /* Unasked, Python's packages replace only what the project itself declares and the site has whole, or cannot be
     * had. */
    if (recipe->part_of && !repository.is_named && !round->config->absent_auto &&
        (!repo->is_direct || made.lacks_asked_labels)) {
        return;
    }
    repository.lacking = made.lacking;
    repository.needs = forbid_other_copies(round, choice);
    add_site_notes(round, choice, repo);
    note_paths(round, &made);
    note_wants(round, recipe, repo, &made);
    ct_round_serve(round, repository, made.tree, repo->has_own_rules ? CT_FILES_ONLY : CT_WHOLE_MODULE);
}

static void serve_choice(ct_round *round, const ct_choice *choice) {
    for (size_t i = 0; i < round->repos.count; i++) {
        const ct_repo *repo = round->repos.items[i];
        ct_list captures = {0};
        if (ct_recipe_is_for(round->cx, round->planner, choice->library->recipe, repo, &captures) &&
            !ct_round_is_served(round, repo) && !ct_site_leaves(round, choice, repo) &&
            !ct_list_has(round->planner->root_files.own_names, repo->canonical) &&
            (choice->reason == CT_NAMED || !ct_repo_is_among(repo, round->config->absent)) &&
            (!round->is_for_module_graph || repo->kind == CT_MODULE)) {
            serve_library(round, choice, repo, captures);
        }
    }
}

void ct_serve_rule_sets(ct_round *round) {
    round->choices = round->planner->choices;
    CT_EACH_ITEM(ct_choice, choice, round->choices) {
        if (ct_choice_is_in_force(round, choice) && choice->library->folder) {
            serve_choice(round, choice);
        }
    }
}

static void set_variables(ct_round *round, const ct_choice *choice) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    CT_EACH(variable, library->recipe->variables) {
        if (library->version) {
            ct_list_add(cx, &round->plan.served.flags, CT_CONCAT(cx, "--repo_env=", variable, "=", library->version));
        }
    }
    if (ct_equal(library->recipe->version.python, ".") && choice->reason != CT_SUGGESTED &&
        !is_waived(round, library)) {
        ct_list_add_optional(cx, &round->plan.notes,
                             ct_python_lock_note(cx, &round->planner->search, round->planner->prober->workspace_root));
    }
}

static void add_matches(ct_round *round) {
    ct_context *cx = round->cx;
    ct_choices matches = {0}, all = {0};
    for (size_t i = 0; i < round->repos.count; i++) {
        const ct_choice *choice = ct_site_match(cx, round->planner, round->repos.items[i]);
        if (choice) {
            CT_PUSH(cx, &matches, *choice);
        }
    }
    ct_list_extend(cx, &round->plan.faults, ct_site_unmatched_names(cx, round->planner, round->graph, matches));
    for (size_t i = 0; i < round->choices.count + matches.count; i++) {
        CT_PUSH(cx, &all, i < round->choices.count ? round->choices.items[i] : matches.items[i - round->choices.count]);
    }
    round->choices = all;
}

static void note_idle_static(ct_round *round, const char *name) {
    CT_EACH_ITEM(ct_choice, choice, round->choices) {
        if (choice->reason != CT_SUGGESTED && ct_library_is_among(round->cx, choice->library, CT_LIST(name))) {
            return;
        }
    }
    if (!ct_recipe_book_find(&round->planner->book, name) && !ct_list_has(round->config->site, name) &&
        !ct_graph_named(round->cx, round->graph, name).count) {
        ct_list_add(round->cx, &round->plan.faults,
                    ct_recipe_book_unknown_error(round->cx, &round->planner->book, name, "repositories.static"));
        return;
    }
    ct_list_add(
        round->cx, &round->plan.notes,
        ct_format(
            round->cx,
            "repositories.static has %s, to no effect\n  that key is about the site's libraries, and the site does not serve this one\n"
            "  add %s to repositories.site, or remove it",
            name, name));
}

/* For MODULE/EXTENSION/NAME, which only that extension's other repositories may see. */
static void add_inner_name(ct_round *round, ct_list parts) {
    ct_list makers = ct_graph_named(round->cx, round->graph, parts.items[0]);
    CT_EACH(maker, makers) {
        const char *at = strpbrk(maker, "~+"), *separator = at ? ct_copy(round->cx, at, 1) : NULL;
        if (separator && !ct_graph_find(round->graph, maker)->is_pruned) {
            ct_round_named(round, ct_list_join(round->cx, CT_LIST(maker, parts.items[1], parts.items[2]), separator));
        }
    }
}

/* The graph may lack a repository of a named library. With no Bazel to ask, it lacks all that a dependency declares. */
static void add_unseen_names(ct_round *round, const ct_recipe *recipe) {
    CT_EACH(name, recipe->repositories) {
        ct_list parts = ct_list_split(round->cx, name, "/");
        if (parts.count == 3 && !strchr(name, '{')) {
            add_inner_name(round, parts);
        } else if (!round->graph->install_base && !round->graph->is_workspace_read) {
            ct_round_named(round, name);
        }
    }
}

void ct_serve_site(ct_round *round) {
    ct_context *cx = round->cx;
    CT_EACH_ITEM(ct_choice, choice, round->choices) {
        if (choice->reason == CT_NAMED) {
            add_unseen_names(round, choice->library->recipe);
        }
    }
    add_matches(round);
    CT_EACH(name, round->config->statics) {
        note_idle_static(round, name);
    }
    CT_EACH_ITEM(ct_choice, choice, round->choices) {
        if (ct_choice_is_in_force(round, choice) && !choice->library->folder) {
            serve_choice(round, choice);
            set_variables(round, choice);
        }
    }
    if (round->shared_dirs.count) {
        const char *flag =
            CT_CONCAT(cx, CT_DIRECTIVE_SERVED, ct_list_join(cx, ct_list_sorted_set(cx, round->shared_dirs), ":"));
        CT_ADD(cx, &round->plan.served.build_flags, CT_CONCAT(cx, "--linkopt=", flag),
               CT_CONCAT(cx, "--host_linkopt=", flag));
    }
    if (round->patched.count) {
        ct_list_add(
            cx, &round->plan.standing_notes,
            ct_format(
                cx,
                "the project's patches to these libraries are dropped, since the site serves them\n  %s\n"
                "  if the build needs a patch, put that repository under repositories.sources; if not, add its library to repositories.waive",
                ct_list_join(cx, ct_list_unique(cx, round->patched), "\n  ")));
    }
    if (round->newer.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "the site has newer libraries than the project pins\n  it has %s\n"
                              "  if the build fails in one of them, install the pinned version",
                              ct_list_join(cx, ct_list_unique(cx, round->newer), "; ")));
    }
}
