#include "repos/serve_site.h"

#include "base/path.h"
#include "libraries/library_version.h"
#include "repos/serve_sources.h"

static bool is_chosen(const ct_round *round, const ct_choice *choice) {
    return choice->reason != CT_SUGGESTED || round->config->site_suggested;
}

static bool is_waived(const ct_round *round, const ct_recipe *recipe) {
    return ct_list_has(round->config->waived, recipe->name);
}

static bool is_served(const ct_round *round, const ct_recipe *recipe) {
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        if (choice->library->recipe == recipe && is_chosen(round, choice)) {
            return true;
        }
    }
    return false;
}

/* A mere mention is not enough: Bazel's own files mention most libraries. */
static bool has_own_copy(const ct_round *round, const char *name) {
    const ct_declaration *declaration = ct_round_declaration(round, name);
    return (declaration && !declaration->is_bazels_own) || ct_list_has(round->planner->bundled, name) ||
           ct_project_is_overridden(round->cx, round->project, name);
}

/* NULL if the project has none of that recipe's repositories, or the site serves them too. */
static const char *unserved_repository_of(const ct_round *round, const ct_recipe *needed) {
    CT_EACH(name, needed->repositories) {
        const char *true_name = ct_project_true_name(round->project, name);
        const ct_repository *earlier = ct_repository_plan_find(&round->plan, true_name);
        bool is_used = has_own_copy(round, true_name) && !ct_list_has(round->config->absent, name);
        if (earlier ? earlier->way == CT_BY_SOURCES : is_used && !is_served(round, needed)) {
            return name;
        }
    }
    return NULL;
}

static ct_list needs_in_project(const ct_round *round, const ct_recipe *recipe) {
    ct_list needs = {0};
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = ct_recipe_book_require(round->cx, &round->planner->book, name, recipe->path);
        CT_EACH(repository, needed->repositories) {
            ct_list_add_optional(round->cx, &needs, has_own_copy(round, repository) ? name : NULL);
        }
    }
    return needs;
}

static const char *find_fault(const ct_round *round, const ct_library *library, const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const ct_recipe *recipe = library->recipe;
    if (library->fault || is_waived(round, recipe)) {
        return library->fault;
    }
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = ct_recipe_book_require(cx, &round->planner->book, name, recipe->path);
        const char *repository = unserved_repository_of(round, needed);
        if (repository) {
            return ct_split_stack_error(cx, library, needed, repository);
        }
    }
    return declaration && !declaration->is_bazels_own ? ct_check_not_older(cx, library, declaration) : NULL;
}

static void add_site_notes(ct_round *round, const ct_choice *choice, const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    if (!declaration || declaration->is_bazels_own || choice->reason == CT_SUGGESTED || is_waived(round, recipe)) {
        return;
    }
    if (ct_version_compare(library->version, declaration->pinned, recipe->version.parts) == CT_NEWER) {
        ct_list_add(cx, &round->newer,
                    ct_format(cx, "%s %s, not %s", recipe->name, library->version, declaration->pinned));
    }
    ct_list dropped = ct_dropped_patches(cx, declaration);
    if (dropped.count) {
        ct_list_add(cx, &round->patched, CT_CONCAT(cx, recipe->name, ": ", ct_list_join(cx, dropped, ", ")));
    }
}

static ct_tree project_starlark(const ct_round *round, const ct_declaration *declaration) {
    if (!declaration || (!round->project->facts->workspace_rules && round->project->facts->has_workspace)) {
        return (ct_tree){0};
    }
    ct_tree tree = ct_round_linked_files(round, declaration, declaration->system_links, ".bzl");
    ct_tree more = ct_round_linked_files(round, declaration, declaration->links, ".bzl");
    CT_EACH_ITEM(ct_item, item, more) {
        CT_PUSH(round->cx, &tree, *item);
    }
    return tree;
}

static void note_paths(ct_round *round, const ct_site_repository *made) {
    ct_context *cx = round->cx;
    for (enum ct_role role = CT_TARGET; role <= CT_EXEC; role++) {
        ct_list_extend(cx, &round->plan.library_dirs[role], made->library_dirs[role]);
    }
    bool has_private_tmp = ct_bazel_has(round->planner->bazel, CT_BAZEL_PRIVATE_TMP) &&
                           !ct_machine_is_mac(round->planner->search.site->exec.machine);
    CT_EACH(path, made->paths) {
        if (has_private_tmp && ct_path_within(path, "/tmp")) {
            ct_list_add(cx, &round->plan.served.build_flags, "--sandbox_add_mount_pair=/tmp");
        }
    }
}

static const ct_site_repository *site_repository(const ct_round *round, ct_library *library,
                                                 const ct_site_request *request) {
    ct_context *cx = round->cx;
    const char *key =
        ct_format(cx, "%s %s %s %s %zu", library->recipe->name, request->name, request->pinned ? request->pinned : "",
                  ct_references_key(cx, &request->references), request->project_files.count);
    ct_site_repository *made = ct_map_get(&round->planner->site_repositories, key);
    if (!made) {
        made = CT_NEW(cx, ct_site_repository);
        *made = ct_site_repository_make(cx, library, request);
        ct_map_set(cx, &round->planner->site_repositories, key, made);
    }
    return made;
}

static void serve_library(ct_round *round, const ct_choice *choice, const char *name, ct_list captures) {
    ct_context *cx = round->cx;
    ct_library *library = choice->library;
    const ct_declaration *declaration = ct_round_declaration(round, name);
    ct_site_request request = {
        .name = name,
        .captures = captures,
        .references = ct_references_to(cx, &round->project->mentions, name),
        .pinned = declaration ? declaration->pinned : NULL,
        .project_files = project_starlark(round, declaration),
        .toolchain = round->planner->toolchain,
        .support = &round->support,
    };
    ct_site_repository made = library->folder
                                  ? (ct_site_repository){.tree = *ct_sources_tree(round, name, library->folder, NULL)}
                                  : *site_repository(round, library, &request);
    /* Such as a Python package that is not installed: something else may have it. */
    if (choice->reason != CT_NAMED && made.lacking.count && !made.asked_and_served && !library->recipe->part_of &&
        !library->recipe->headers.count) {
        return;
    }
    ct_repository repository = {name,
                                CT_BY_SITE,
                                ct_recipe_site_name(library->recipe),
                                library->version,
                                .fault = find_fault(round, library, declaration),
                                .is_named = choice->reason == CT_NAMED,
                                .defines_values = library->recipe->variables.count,
                                .is_rule_set = library->folder,
                                .needs = needs_in_project(round, library->recipe),
                                .lacking = made.lacking};
    if (repository.fault) {
        made.tree =
            ct_absent_repository(cx, name, request.support, &request.references, (ct_absence){.why = repository.fault});
    } else {
        add_site_notes(round, choice, declaration);
        note_paths(round, &made);
    }
    ct_round_serve(round, repository, made.tree, true);
}

static bool is_served_otherwise(const ct_round *round, const char *name) {
    const ct_declaration *declaration = ct_round_declaration(round, name);
    return ct_list_has(round->planner->bundled, name) || ct_project_is_overridden(round->cx, round->project, name) ||
           (declaration && !declaration->downloads && (!declaration->is_module || declaration->local_path));
}

static void serve_choice(ct_round *round, const ct_choice *choice) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    ct_list names = ct_list_copy(cx, round->names);
    /* A module that only another module needs is written nowhere, so Bazel has to say that there is none. */
    CT_EACH(name, library->recipe->repositories) {
        bool is_possible = round->project->facts->is_guess || ct_round_may_be_module(round, name);
        ct_list_add_optional(cx, &names, is_possible && !strchr(name, '{') ? name : NULL);
    }
    CT_EACH(name, names) {
        ct_list captures = {0};
        const char *true_name = ct_project_true_name(round->project, name);
        if (ct_recipe_serves(cx, library->recipe, name, &captures) &&
            !ct_repository_plan_find(&round->plan, true_name) &&
            !ct_list_has(round->project->declarations.own_names, name) &&
            !(choice->reason == CT_SUGGESTED && is_served_otherwise(round, true_name))) {
            serve_library(round, choice, true_name, captures);
        }
    }
    CT_EACH(variable, library->recipe->variables) {
        if (library->version) {
            ct_list_add(cx, &round->plan.served.flags, CT_CONCAT(cx, "--repo_env=", variable, "=", library->version));
        }
    }
    if (ct_equal(library->recipe->version.python, ".") && choice->reason != CT_SUGGESTED &&
        !is_waived(round, library->recipe)) {
        ct_list_add_optional(cx, &round->plan.notes,
                             ct_python_lock_note(cx, &round->planner->search, round->project->root));
    }
}

/* Another module may bring a second copy, which the project's text does not show. Then that fails where it is used. */
static void forbid_modules_of(ct_round *round, const ct_library *library, const ct_recipe *needed) {
    ct_context *cx = round->cx;
    CT_EACH(name, needed->repositories) {
        if (ct_round_may_be_module(round, name) && !ct_repository_plan_find(&round->plan, name) &&
            !has_own_copy(round, name)) {
            ct_absence absence = {.why = ct_split_stack_error(cx, library, needed, name)};
            ct_references references = ct_references_to(cx, &round->project->mentions, name);
            ct_round_serve(round, (ct_repository){name, CT_BY_SITE, .source = needed->name, .fault = absence.why},
                           ct_absent_repository(cx, name, &round->support, &references, absence), true);
        }
    }
}

static void keep_stack_whole(ct_round *round, const ct_library *library) {
    CT_EACH(name, library->recipe->needs) {
        const ct_recipe *needed = ct_recipe_book_require(round->cx, &round->planner->book, name, library->recipe->path);
        if (!is_served(round, needed) && !is_waived(round, library->recipe)) {
            forbid_modules_of(round, library, needed);
        }
    }
}

void ct_serve_site(ct_round *round) {
    ct_context *cx = round->cx;
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        if (is_chosen(round, choice)) {
            serve_choice(round, choice);
            keep_stack_whole(round, choice->library);
        }
    }
    if (round->patched.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "the project's patches to these libraries are dropped, since the site serves them\n  %s\n"
                              "  if the build needs a patch, put that repository under repositories.sources",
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
