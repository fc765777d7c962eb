#include "repos/planner.h"

#include "base/env.h"
#include "base/path.h"
#include "repos/bazel_errors.h"
#include "repos/release.h"
#include "repos/site_repository.h"
#include "repos/sources.h"
#include "settings/nearest.h"

struct round {
    ct_context *cx;
    ct_planner *planner;
    const ct_project_view *project;
    const char *package_dir;
    bool explores;
    ct_list names;          /* the project's */
    ct_list newer, patched; /* each for one note */
    bool overrides_module;
    ct_repository_plan plan;
};

ct_planner *ct_planner_start(ct_context *cx, const ct_prober *prober, const ct_site *site, ct_bazel_version bazel,
                             const char *package, ct_wishes wishes, bool explores) {
    ct_inputs *inputs = prober->inputs;
    ct_planner *planner = CT_NEW(cx, ct_planner);
    const char *rules = ct_bazel_has(bazel, CT_BAZEL_USES_RULES_PYTHON) ? "rules_loaded.bzl" : "rules_builtin.bzl";
    const char *stand_ins = ct_recipe_support_file(cx, inputs, prober->home, "absent.yaml");
    *planner = (ct_planner){
        .prober = prober,
        .bazel = bazel,
        .toolchain = CT_CONCAT(cx, ct_bazel_has(bazel, CT_BAZEL_CANONICAL_LABELS) ? "@@//" : "@//", package, ":"),
        .wishes = wishes,
        .book = ct_recipe_book_read(cx, inputs, prober->home, wishes.recipes),
        .search = ct_site_search_start(cx, prober, site),
        .support = {ct_recipe_support_file(cx, inputs, prober->home, "crosstie.bzl"),
                    ct_recipe_support_file(cx, inputs, prober->home, rules)},
        .stand_ins = ct_yaml_doc_parse(cx, "absent.yaml", (ct_buffer){(char *)stand_ins, .length = strlen(stand_ins)},
                                       CT_FAILED),
    };
    planner->choices = ct_site_choose(cx, &planner->search, &planner->book, &wishes, explores);
    planner->project = ct_project_view_read(cx, inputs, prober->workspace_root, wishes.sources);
    return planner;
}

const ct_repository *ct_repository_plan_find(const ct_repository_plan *plan, const char *name) {
    CT_EACH_ITEM(ct_repository, repository, plan->repositories) {
        if (ct_equal(repository->name, name)) {
            return repository;
        }
    }
    return NULL;
}

static const ct_declaration *declaration_of(const struct round *round, const char *name) {
    return ct_declaration_of(&round->project->declarations, name);
}

static bool may_be_module(const struct round *round, const char *name) {
    const ct_answers *answers = round->project->answers;
    const ct_declaration *declaration = declaration_of(round, name);
    if (!answers->has_modules || answers->is_guess) {
        return answers->has_modules && declaration && declaration->is_module;
    }
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._-")] && !strchr("._-", name[strlen(name) - 1]) &&
           !ct_list_has(answers->foreign_modules, name);
}

/* A name may be that of a WORKSPACE repository, a module or an extension's repository, and each has its own flag. */
static void serve(struct round *round, ct_repository repository, ct_tree tree, bool as_module) {
    ct_context *cx = round->cx;
    ct_served *served = &round->plan.served;
    const char *name = repository.name, *path = ct_served_add_tree(cx, served, round->package_dir, tree);
    const char *canonical = ct_project_extension_repository(round->project, name);
    if (round->project->answers->has_workspace) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_repository=", name, "=", path));
    }
    if (canonical) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_repository=", canonical, "=", path));
    }
    if (as_module && may_be_module(round, name)) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_module=", name, "=", path));
        round->overrides_module = true;
    }
    ct_list_add(cx, &served->names, name);
    CT_PUSH(cx, &round->plan.repositories, repository);
}

static bool is_waived(const struct round *round, const char *name) {
    return ct_list_has(round->planner->wishes.waived, name);
}

static ct_tree linked_files(const struct round *round, const ct_declaration *declaration, ct_linked_files links,
                            const char *suffix) {
    ct_context *cx = round->cx;
    ct_tree tree = {0};
    CT_EACH_ITEM(ct_linked_file, link, links) {
        ct_label place;
        if (!ct_has_suffix(link->path, suffix)) {
            continue;
        }
        if (!ct_label_parse(cx, CT_CONCAT(cx, "//:", link->path), &place)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "@%s links %s to %s\n  that is no plain path in the repository\n  correct the project",
                    declaration->name, link->label, link->path);
        }
        ct_tree_add(cx, &tree, link->path, CT_SYMLINK, ct_project_file(cx, round->project, declaration, link->label));
    }
    return tree;
}

static ct_patched patch_sources(const struct round *round, const ct_declaration *declaration, const char *dir) {
    ct_context *cx = round->cx;
    const char *name = declaration->name;
    if (declaration->unsupported) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "the project declares @%s with %s\n  only patch files are applied to a folder under repositories.sources\n"
            "  prepare %s as Bazel would, patches included, and add %s to repositories.waive",
            name, declaration->unsupported, dir, name);
    }
    ct_list paths = {0};
    CT_EACH(label, declaration->patches) {
        ct_list_add(cx, &paths, ct_project_file(cx, round->project, declaration, label));
    }
    const ct_prober *prober = round->planner->prober;
    return paths.count ? ct_patch_apply(cx, prober->lookup, prober->scratch, name, dir, paths, declaration->patch_strip)
                       : (ct_patched){0};
}

static const ct_tree *sources_tree(const struct round *round, const char *name, const char *dir,
                                   const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const char *key = CT_CONCAT(cx, name, declaration ? " as declared" : "");
    ct_tree *tree = ct_map_get(&round->planner->source_trees, key);
    if (tree) {
        return tree;
    }
    ct_sources_request request = {name, dir, .asked = ct_mentions_of(cx, &round->project->mentions, name),
                                  .support = &round->planner->support};
    if (declaration) {
        request.added = linked_files(round, declaration, declaration->links, "");
    }
    if (declaration && !is_waived(round, name)) {
        request.patched = patch_sources(round, declaration, dir);
    }
    if (declaration && declaration->build_file_content) {
        ct_tree_add(cx, &request.added, "BUILD.bazel", CT_TEXT_FILE, declaration->build_file_content);
    }
    tree = CT_NEW(cx, ct_tree);
    *tree = ct_sources_repository(cx, round->project->inputs, &request);
    CT_EACH_ITEM(ct_item, item, *tree) {
        if (item->kind == CT_TEXT_FILE && (strstr(item->path, "BUILD") || ct_has_suffix(item->path, ".bzl"))) {
            ct_mentions_add_text(cx, &round->planner->project.mentions, item->content, false);
        }
    }
    ct_map_set(cx, &round->planner->source_trees, key, tree);
    return tree;
}

static void serve_sources(struct round *round, const char *name, const char *dir) {
    ct_context *cx = round->cx;
    const ct_answers *answers = round->project->answers;
    const ct_declaration *declaration = declaration_of(round, name);
    bool is_settled = answers->workspace_rules || !answers->has_workspace || (declaration && declaration->is_module);
    if (is_settled && !declaration && ct_project_extension_repository(round->project, name) &&
        !is_waived(round, name)) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "cannot tell how the project declares @%s\n  a module extension computes it, with any BUILD file and patches\n"
            "  prepare %s as Bazel would, and add %s to repositories.waive",
            name, dir, name);
    }
    if (is_settled && round->names.count && !ct_list_has(round->names, name) && !may_be_module(round, name)) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "repositories.sources has %s, which the project does not use\n"
                              "  the nearest name that it has is %s\n  correct it or remove it",
                              name, ct_nearest(cx, name, round->names)));
    }
    serve(round, (ct_repository){name, CT_BY_SOURCES, .source = dir},
          *sources_tree(round, name, dir, is_settled ? declaration : NULL), true);
}

static bool is_chosen(const struct round *round, const ct_choice *choice) {
    return choice->reason != CT_ON_TRIAL || round->explores;
}

/* NULL if the project has none of that recipe's repositories, or the site serves them too. */
static const char *unserved_repository_of(const struct round *round, const ct_recipe *needed) {
    bool is_served = false;
    CT_EACH_ITEM(ct_choice, choice, round->planner->choices) {
        is_served |= choice->library->recipe == needed && is_chosen(round, choice);
    }
    CT_EACH(name, needed->repositories) {
        const char *true_name = ct_project_true_name(round->project, name);
        const ct_repository *earlier = ct_repository_plan_find(&round->plan, true_name);
        bool is_used = ct_list_has(round->names, true_name) && !ct_list_has(round->planner->wishes.absent, name);
        if (earlier ? earlier->way == CT_BY_SOURCES : is_used && !is_served) {
            return name;
        }
    }
    return NULL;
}

static ct_list needs_in_project(const struct round *round, const ct_recipe *recipe) {
    ct_list needs = {0};
    CT_EACH(name, recipe->needs) {
        const ct_recipe *needed = ct_recipe_book_require(round->cx, &round->planner->book, name, recipe->path);
        CT_EACH(repository, needed->repositories) {
            ct_list_add_optional(round->cx, &needs, ct_list_has(round->names, repository) ? name : NULL);
        }
    }
    return needs;
}

static const char *find_fault(const struct round *round, const ct_library *library, const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const ct_recipe *recipe = library->recipe;
    if (library->fault || is_waived(round, recipe->name)) {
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

static void add_site_notes(struct round *round, const ct_choice *choice, const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    const ct_recipe *recipe = library->recipe;
    if (!declaration || declaration->is_bazels_own || choice->reason == CT_ON_TRIAL || is_waived(round, recipe->name)) {
        return;
    }
    if (ct_release_compare(library->version, declaration->pinned, recipe->version.parts) == CT_NEWER) {
        ct_list_add(cx, &round->newer,
                    ct_format(cx, "%s %s, not %s", recipe->name, library->version, declaration->pinned));
    }
    ct_list dropped = ct_dropped_patches(cx, declaration);
    if (dropped.count) {
        ct_list_add(cx, &round->patched, CT_CONCAT(cx, recipe->name, ": ", ct_list_join(cx, dropped, ", ")));
    }
}

static ct_tree project_starlark(const struct round *round, const ct_declaration *declaration) {
    if (!declaration || (!round->project->answers->workspace_rules && round->project->answers->has_workspace)) {
        return (ct_tree){0};
    }
    ct_tree tree = linked_files(round, declaration, declaration->system_links, ".bzl");
    ct_tree more = linked_files(round, declaration, declaration->links, ".bzl");
    CT_EACH_ITEM(ct_item, item, more) {
        CT_PUSH(round->cx, &tree, *item);
    }
    return tree;
}

static void note_paths(struct round *round, const ct_site_repository *made) {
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

static void serve_library(struct round *round, const ct_choice *choice, const char *name, ct_list captures) {
    ct_context *cx = round->cx;
    ct_library *library = choice->library;
    const ct_declaration *declaration = declaration_of(round, name);
    ct_site_request request = {
        .name = name,
        .captures = captures,
        .asked = ct_mentions_of(cx, &round->project->mentions, name),
        .pinned = declaration ? declaration->pinned : NULL,
        .project_files = project_starlark(round, declaration),
        .toolchain = round->planner->toolchain,
        .support = &round->planner->support,
    };
    ct_site_repository made = ct_site_repository_make(cx, library, &request);
    /* Such as a Python package that is not installed: something else may have it. */
    if (choice->reason != CT_NAMED && made.lacking.count && !made.asked_and_served && !library->recipe->part_of &&
        !library->recipe->headers.count) {
        return;
    }
    ct_repository repository = {name,
                                CT_BY_SITE,
                                choice->reason == CT_ON_TRIAL,
                                ct_choice_name(choice),
                                library->version,
                                .fault = find_fault(round, library, declaration),
                                .is_named = choice->reason == CT_NAMED,
                                .defines_values = library->recipe->variables.count,
                                .needs = needs_in_project(round, library->recipe),
                                .lacking = made.lacking};
    if (repository.fault) {
        made.tree =
            ct_absent_repository(cx, name, request.support, &request.asked, (ct_absence){.why = repository.fault});
    } else {
        add_site_notes(round, choice, declaration);
        note_paths(round, &made);
    }
    serve(round, repository, made.tree, true);
}

static bool is_served_otherwise(const struct round *round, const char *name) {
    const ct_declaration *declaration = declaration_of(round, name);
    return ct_list_has(round->planner->bundled, name) || ct_project_is_overridden(round->cx, round->project, name) ||
           (declaration && !declaration->downloads && (!declaration->is_module || declaration->local_path));
}

static void serve_choice(struct round *round, const ct_choice *choice) {
    ct_context *cx = round->cx;
    const ct_library *library = choice->library;
    ct_list names = ct_list_copy(cx, round->names);
    /* A module that only another module needs is written nowhere, so Bazel has to say that there is none. */
    CT_EACH(name, library->recipe->repositories) {
        bool is_possible = round->project->answers->is_guess || may_be_module(round, name);
        ct_list_add_optional(cx, &names, is_possible && !strchr(name, '{') ? name : NULL);
    }
    CT_EACH(name, names) {
        ct_list captures = {0};
        const char *true_name = ct_project_true_name(round->project, name);
        if (ct_recipe_serves(cx, library->recipe, name, &captures) &&
            !ct_repository_plan_find(&round->plan, true_name) &&
            !ct_list_has(round->project->declarations.own_names, name) &&
            !(choice->reason == CT_ON_TRIAL && is_served_otherwise(round, true_name))) {
            serve_library(round, choice, true_name, captures);
        }
    }
    CT_EACH(variable, library->recipe->variables) {
        if (library->version) {
            ct_list_add(cx, &round->plan.served.flags, CT_CONCAT(cx, "--repo_env=", variable, "=", library->version));
        }
    }
    if (ct_equal(library->recipe->version.python, ".") && choice->reason != CT_ON_TRIAL &&
        !is_waived(round, library->recipe->name)) {
        ct_list_add_optional(cx, &round->plan.notes,
                             ct_python_lock_note(cx, &round->planner->search, round->project->root));
    }
}

static bool stands_in(const struct round *round, const char *kind, const char *name) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(&round->planner->stand_ins, kind);
    return entry && ct_list_has(entry->values, name);
}

static const char *absence_error(const struct round *round, const char *name) {
    ct_context *cx = round->cx;
    const char *cure = ct_format(cx, "name a folder with its files in repositories.sources.%s", name);
    CT_EACH_ITEM(ct_recipe, recipe, round->planner->book) {
        ct_list captures = {0};
        if (ct_recipe_serves(cx, recipe, name, &captures)) {
            cure = ct_format(cx, "add %s to repositories.site, %s", recipe->part_of ? recipe->part_of : recipe->name,
                             cure);
            break;
        }
    }
    return ct_format(cx,
                     CT_NEEDED_ERROR "%s, which is absent\n  repositories.absent lets it be loaded, and no more\n"
                                     "  %s, or fetch a bundle; `crosstie repos` lists all that is needed",
                     name, cure);
}

/* NULL if the site has no copy of that rule set. */
static const char *installed_folder(const struct round *round, const char *name) {
    ct_context *cx = round->cx;
    const ct_yaml_entry *entry = ct_yaml_doc_find(&round->planner->stand_ins, CT_CONCAT(cx, "folders.", name));
    ct_list prefixes = {0}, folders = entry ? entry->values : (ct_list){0};
    CT_EACH(dir, round->planner->search.paths[CT_EXEC].program_dirs) {
        ct_list_add(cx, &prefixes, ct_path_parent(cx, dir));
    }
    CT_EACH(folder, folders) {
        const char *dir = ct_dirs_find(cx, round->project->inputs, prefixes, folder);
        if (dir) {
            return dir;
        }
    }
    return NULL;
}

static void serve_absent(struct round *round, const char *name, bool is_trial, bool as_module) {
    ct_context *cx = round->cx;
    const char *install_base = round->project->answers->install_base;
    const char *copy = install_base && stands_in(round, "bundled", name) ? ct_path_join(cx, install_base, name) : NULL;
    if (copy && ct_inputs_is_dir(cx, round->project->inputs, copy)) {
        serve(round, (ct_repository){name, CT_BY_BAZELS_COPY, .is_trial = is_trial},
              *sources_tree(round, name, copy, NULL), as_module);
        return;
    }
    const char *folder = round->explores ? installed_folder(round, name) : NULL;
    if (folder) {
        ct_mentions_add_dir(cx, &round->planner->project.mentions, round->project->inputs, folder);
        serve(round, (ct_repository){name, CT_BY_SOURCES, .is_trial = true, .source = folder},
              *sources_tree(round, name, folder, NULL), as_module);
        return;
    }
    ct_absence absence = {absence_error(round, name), stands_in(round, "native", name), stands_in(round, "late", name)};
    ct_asked asked = ct_mentions_of(cx, &round->project->mentions, name);
    serve(round, (ct_repository){name, CT_AS_ABSENT, is_trial, .is_needless = absence.fails_late},
          ct_absent_repository(cx, name, &round->planner->support, &asked, absence), as_module);
}

/* For one that a module extension makes. */
static bool has_absent_maker(const struct round *round, const char *canonical) {
    const ct_repository *maker =
        ct_repository_plan_find(&round->plan, ct_copy(round->cx, canonical, strcspn(canonical, "~+")));
    return maker && (maker->way == CT_AS_ABSENT || maker->way == CT_BY_SITE);
}

static bool would_download(const struct round *round, const char *name) {
    const ct_answers *answers = round->project->answers;
    const ct_declaration *declaration = declaration_of(round, name);
    if (ct_list_has(answers->unavailable, name) || (declaration && declaration->downloads)) {
        return true;
    }
    if (ct_project_extension_repository(round->project, name)) {
        return stands_in(round, "late", name);
    }
    /* An absent macro would have declared it. */
    return answers->workspace_rules && !declaration && !ct_env_get(answers->canonical_names, name);
}

static bool is_free(const struct round *round, const char *name) {
    return !ct_repository_plan_find(&round->plan, name) && !ct_list_has(round->planner->bundled, name);
}

static void serve_all_absent(struct round *round) {
    const ct_wishes *wishes = &round->planner->wishes;
    CT_EACH(given, wishes->absent) {
        const char *name = ct_project_true_name(round->project, given);
        if (is_free(round, name)) {
            serve_absent(round, name, false, true);
        }
    }
    bool is_auto = wishes->absent_auto || round->explores;
    CT_EACH(name, round->names) {
        const ct_declaration *declaration = declaration_of(round, name);
        if (is_auto && is_free(round, name) && would_download(round, name) &&
            !ct_project_is_overridden(round->cx, round->project, name)) {
            bool is_module =
                ct_list_has(round->project->answers->unavailable, name) || (declaration && declaration->is_module);
            serve_absent(round, name, !wishes->absent_auto, is_module);
        }
    }
    /* An absent extension would leave them empty. */
    CT_EACH(name, round->names) {
        const char *canonical = ct_project_extension_repository(round->project, name);
        if (canonical && is_free(round, name) && has_absent_maker(round, canonical)) {
            serve_absent(round, name, round->explores && !wishes->absent_auto, false);
        }
    }
    if (is_auto) {
        ct_list_add(round->cx, &round->plan.served.flags, "--experimental_repository_disable_download");
    }
}

ct_repository_plan ct_planner_plan(ct_context *cx, ct_planner *planner, const ct_answers *answers,
                                   const char *package_dir, bool explores) {
    ct_project_view_update(cx, &planner->project, answers);
    struct round round = {cx,          planner,  &planner->project,
                          package_dir, explores, .names = ct_project_names(cx, &planner->project)};
    CT_EACH(source, planner->wishes.sources) {
        serve_sources(&round, ct_project_true_name(round.project, ct_env_name(cx, source)), ct_env_value(source));
    }
    round.names = ct_project_names(cx, round.project); /* patches may mention more */
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        if (is_chosen(&round, choice)) {
            serve_choice(&round, choice);
        }
    }
    serve_all_absent(&round);
    if (round.patched.count) {
        ct_list_add(cx, &round.plan.notes,
                    ct_format(cx,
                              "the project's patches to these libraries are dropped, since the site serves them\n  %s\n"
                              "  if the build needs a patch, put that repository under repositories.sources",
                              ct_list_join(cx, ct_list_unique(cx, round.patched), "\n  ")));
    }
    if (round.newer.count) {
        ct_list_add(cx, &round.plan.notes,
                    ct_format(cx,
                              "the site has newer libraries than the project pins\n  it has %s\n"
                              "  if the build fails in one of them, install the pinned version",
                              ct_list_join(cx, ct_list_unique(cx, round.newer), "; ")));
    }
    /* Bazel would write our graph to the project's lock file, or refuse it. */
    if (round.overrides_module && ct_bazel_has(planner->bazel, CT_BAZEL_HAS_LOCK_FILE)) {
        ct_list_add(cx, &round.plan.served.flags, "--lockfile_mode=off");
    }
    round.plan.served.build_flags = ct_list_unique(cx, round.plan.served.build_flags);
    return round.plan;
}
