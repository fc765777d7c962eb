#include "repos/site_faults.h"

#include "libraries/library_version.h"
#include "repos/site_match.h"

enum { LONGEST_CHAIN_OF_NEEDS = 8 };

bool ct_choice_is_in_force(const ct_round *round, const ct_choice *choice) {
    return choice->reason != CT_SUGGESTED || round->config->site_suggested;
}

bool ct_site_leaves(const ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    /* Until Bazel has read WORKSPACE, any of its repositories may be a local one. */
    bool may_be_local = repo->kind == CT_OF_WORKSPACE && repo->origin == CT_ORIGIN_UNKNOWN &&
                        round->graph->install_base && !round->graph->is_workspace_read &&
                        ct_telling_header(choice->library->recipe);
    return (choice->reason != CT_NAMED &&
            (repo->origin == CT_LOCAL || repo->origin == CT_OVERRIDDEN || may_be_local)) ||
           (choice->reason == CT_SUGGESTED && ct_is_bundled(round->planner, repo));
}

/* A mere mention is not enough: Bazel's own files mention most libraries. */
ct_list ct_site_copies(const ct_round *round, const ct_recipe *recipe) {
    ct_list copies = {0};
    CT_EACH_REPO(repo, round->graph) {
        bool is_copy = !repo->is_bazels_own && repo->origin != CT_UNDECLARED &&
                       (repo->kind != CT_OF_EXTENSION || repo->is_direct) &&
                       ct_recipe_is_for(round->cx, round->planner, recipe, repo, &(ct_list){0}) &&
                       !ct_repo_is_among(repo, round->config->absent);
        ct_list_add_optional(round->cx, &copies, is_copy ? repo->canonical : NULL);
    }
    return copies;
}

static bool has_package(const ct_recipe *recipe, ct_list packages) {
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        CT_EACH(name, target->pkg_config) {
            if (ct_list_has(packages, name)) {
                return true;
            }
        }
    }
    return false;
}

/* With no recipe, its real targets say what it needs, and its package what it was built against. Of the latter, the
 * build is known to reach only the project's own repositories. */
ct_needed_recipes ct_site_needs(const ct_round *round, const ct_choice *choice) {
    ct_context *cx = round->cx;
    const ct_recipe *recipe = choice->library->recipe;
    ct_needed_recipes needs = {0};
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = ct_recipe_book_find(&round->planner->book, name);
        CT_EACH_ITEM(ct_choice, other, round->choices) {
            needed =
                !needed && ct_library_is_among(cx, other->library, CT_LIST(name)) ? other->library->recipe : needed;
        }
        if (needed) {
            CT_PUSH(cx, &needs, needed); // NOLINT(bugprone-sizeof-expression)
        }
    }
    const ct_link_unit *unit =
        recipe->package ? ct_link_unit_of_pc(cx, &choice->library->units[CT_TARGET], recipe->package) : NULL;
    CT_EACH_ITEM(ct_choice, other, round->choices) {
        const ct_recipe *needed = other->library->recipe;
        bool is_needed = false;
        CT_EACH(canonical, recipe->real_needs) {
            const ct_repo *repo = ct_graph_find(round->graph, canonical);
            is_needed |= repo && ct_recipe_is_for(cx, round->planner, needed, repo, &(ct_list){0});
        }
        ct_list copies = unit && has_package(needed, unit->required) ? ct_site_copies(round, needed) : (ct_list){0};
        if (needed != recipe &&
            (is_needed || (copies.count && ct_graph_find(round->graph, copies.items[0])->is_direct))) {
            CT_PUSH(cx, &needs, needed); // NOLINT(bugprone-sizeof-expression)
        }
    }
    return needs;
}

static const char *find_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo, int depth);

static bool serves_copy(const ct_round *round, const ct_recipe *recipe, const ct_repo *repo, int depth) {
    CT_EACH_ITEM(ct_choice, choice, round->choices) {
        if (choice->library->recipe == recipe && ct_choice_is_in_force(round, choice)) {
            return !ct_map_get(&round->has_folder, repo->canonical) && !ct_site_leaves(round, choice, repo) &&
                   (choice->reason == CT_NAMED || depth == LONGEST_CHAIN_OF_NEEDS ||
                    !find_fault(round, choice, repo, depth + 1));
        }
    }
    return false;
}

bool ct_site_serves_copy(const ct_round *round, const ct_recipe *recipe, const ct_repo *copy) {
    return serves_copy(round, recipe, copy, 0);
}

/* A copy that only another module asks for can be made to fail where it is used. */
static bool can_be_forbidden(const ct_round *round, const ct_choice *choice, const ct_repo *copy) {
    return !copy->is_direct && copy->kind == CT_MODULE && copy->origin != CT_OVERRIDDEN &&
           !ct_map_get(&round->has_folder, copy->canonical) &&
           (choice->reason == CT_NAMED || (round->config->absent_auto && copy->is_unavailable));
}

static const char *split_stack_fault(const ct_round *round, const ct_choice *choice, int depth) {
    ct_needed_recipes needs = ct_site_needs(round, choice);
    for (size_t i = 0; i < needs.count; i++) {
        ct_list copies = ct_site_copies(round, needs.items[i]);
        CT_EACH(canonical, copies) {
            const ct_repo *copy = ct_graph_find(round->graph, canonical);
            if (!serves_copy(round, needs.items[i], copy, depth) && !can_be_forbidden(round, choice, copy)) {
                return ct_split_stack_error(round->cx, choice->library, needs.items[i],
                                            copy->alias ? copy->alias : copy->name);
            }
        }
    }
    return NULL;
}

/* What the general rule cannot vouch for, the real repository serves better. */
static const char *lacking_label_fault(const ct_round *round, const ct_library *library, const ct_repo *repo) {
    ct_context *cx = round->cx;
    ct_outline outline = ct_outline_read(cx, repo->outline);
    ct_list labels = ct_planner_references(cx, round->planner, repo).labels;
    /* Extensions make the repositories of other languages, which have their own glog and zstd. */
    const char *lacking = (repo->has_source || repo->kind == CT_OF_EXTENSION) && !outline.count ? "" : NULL;
    CT_EACH(label, labels) {
        const ct_outline_target *real = ct_outline_find(&outline, label);
        bool is_there = real && real->is_for_tests;
        CT_EACH_ITEM(ct_recipe_target, target, library->recipe->targets) {
            is_there |= ct_equal(target->label, label);
        }
        lacking = repo->has_source && !is_there && !ct_is_licence_label(label) ? label : lacking;
    }
    return !lacking ? NULL
                    : ct_format(cx,
                                "the site's %s has no @%s%s\n  it was found as %s\n"
                                "  if the build needs none of what it lacks, add %s to repositories.site",
                                repo->name, repo->name, lacking, library->recipe->match, repo->name);
}

/* The faults that a name in repositories.site accepts. */
static const char *unconsented_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    const ct_library *library = choice->library;
    ct_context *cx = round->cx;
    const ct_recipe *recipe = library->recipe;
    const char *cure = ct_format(cx, "to take it all the same, add %s to repositories.site", recipe->name);
    if (ct_repo_is_among(repo, recipe->replaces)) {
        return ct_format(cx, "the site's %s is not @%s\n  it is another library with much the same interface\n  %s",
                         recipe->name, repo->name, cure);
    }
    /* What is suggested is a name, and each build then tells of the patches. */
    if (repo->patches.count && !library->folder && choice->reason != CT_SUGGESTED) {
        return ct_format(cx, "the project patches the code of @%s\n  the site's %s lacks %s\n  %s", repo->name,
                         recipe->name, ct_list_join(cx, repo->patches, ", "), cure);
    }
    /* Bazel runs the rule of an archive_override or git_override first of all, so it is described only by a recipe's
     * name. */
    if (repo->kind == CT_MODULE && repo->origin == CT_DOWNLOADED && !repo->version && !repo->url && !library->folder) {
        return ct_format(cx,
                         "MODULE.bazel takes @%s from an archive or commit of its own\n"
                         "  that may have changes which the site's %s lacks\n  %s",
                         repo->name, recipe->name, cure);
    }
    /* A rule set that is too old fails where it lacks something, so it still beats an absent one. */
    if (library->folder && !library->version && repo->version &&
        !(round->config->absent_auto && repo->is_unavailable)) {
        return ct_format(
            cx, "the site's %s has no version, and the project pins @%s at %s\n  the one in %s may be too old\n  %s",
            recipe->name, repo->name, repo->version, library->folder, cure);
    }
    CT_EACH(canonical, recipe->real_needs) {
        const ct_repo *needed = ct_graph_find(round->graph, canonical);
        if (needed && !ct_has_prefix(needed->name, "rules_") && !ct_equal(canonical, "bazel_tools") &&
            !ct_site_candidate(cx, round->planner, needed)) {
            return ct_format(
                cx,
                "the pinned @%s depends on @%s, which is not installed\n  the site's %s would come without it\n  %s",
                repo->name, needed->name, recipe->name, cure);
        }
    }
    return recipe->doubt ? recipe->doubt : recipe->path ? NULL : lacking_label_fault(round, library, repo);
}

static const char *own_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    const ct_library *library = choice->library;
    bool is_named = choice->reason == CT_NAMED;
    bool is_checked = is_named ? !library->folder && !repo->is_bazels_own : library->folder || !repo->is_bazels_own;
    const char *fault = is_checked && !ct_library_is_among(round->cx, library, round->config->waived)
                            ? ct_check_not_older(round->cx, library, repo)
                            : NULL;
    return fault || is_named ? fault : unconsented_fault(round, choice, repo);
}

/* A library that comes as many modules, like Boost, is served whole or not at all. */
static const char *other_parts_fault(const ct_round *round, const ct_choice *choice) {
    const ct_recipe *recipe = choice->library->recipe;
    const char *key = CT_CONCAT(round->cx, "parts of ", recipe->name);
    if (choice->reason == CT_NAMED || !ct_telling_header(recipe) || !strchr(recipe->repositories.items[0], '{')) {
        return NULL;
    }
    const char *fault = ct_map_get(round->faults, key);
    ct_list parts = fault ? (ct_list){0} : ct_site_copies(round, recipe);
    fault = fault ? fault : "";
    CT_EACH(canonical, parts) {
        const char *own = own_fault(round, choice, ct_graph_find(round->graph, canonical));
        fault = own ? own : fault;
    }
    ct_map_set(round->cx, round->faults, key, fault);
    return *fault ? fault : NULL;
}

static const char *find_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo, int depth) {
    const ct_library *library = choice->library;
    bool is_waived = ct_library_is_among(round->cx, library, round->config->waived);
    const char *fault = library->fault ? library->fault : is_waived ? NULL : library->recipe->mismatch;
    fault = fault || is_waived ? fault : split_stack_fault(round, choice, depth);
    fault = fault ? fault : own_fault(round, choice, repo);
    return fault ? fault : other_parts_fault(round, choice);
}

const char *ct_site_fault(const ct_round *round, const ct_choice *choice, const ct_repo *repo) {
    return find_fault(round, choice, repo, 0);
}
