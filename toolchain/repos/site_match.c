#include "repos/site_match.h"

#include "libraries/match.h"
#include "libraries/packages.h"
#include "libraries/pattern.h"

static ct_match_request request_for(const ct_repo *repo) {
    return (ct_match_request){repo->name, repo->version, repo->alias,
                              .url = repo->kind == CT_MODULE ? NULL : repo->url};
}

/* A repository from which Starlark is loaded is a rule set, whatever its name. */
static bool has_rules(ct_references references) {
    return references.symbols.count || references.extensions.count || references.toolchains.count;
}

static bool is_named_in(ct_context *cx, const ct_recipe *recipe, const ct_repo *repo, ct_list *captures) {
    if (repo->kind == CT_OF_EXTENSION) {
        ct_list parts = ct_list_split(cx, repo->canonical, "~+");
        const char *whole = CT_CONCAT(cx, parts.items[0], "/", parts.items[parts.count - 2], "/", repo->name);
        CT_EACH(pattern, recipe->repositories) {
            if (strchr(pattern, '/') && ct_pattern_match(cx, pattern, whole, captures)) {
                return true;
            }
        }
    }
    /* Of Python's many repositories, only one that the project itself sees under its own name is what it seems. */
    if (repo->kind == CT_OF_EXTENSION && !ct_telling_header(recipe)) {
        return repo->is_direct && ct_recipe_serves(cx, recipe, repo->name, captures);
    }
    return ct_recipe_serves(cx, recipe, repo->name, captures) ||
           (repo->alias && ct_recipe_serves(cx, recipe, repo->alias, captures));
}

static ct_list keys_of(ct_context *cx, ct_planner *planner, const ct_repo *repo) {
    const char *key = CT_CONCAT(cx, "keys ", repo->canonical, " ", repo->url ? repo->url : "");
    ct_list *keys = ct_map_get(&planner->matches, key);
    if (!keys) {
        ct_match_request request = request_for(repo);
        keys = CT_NEW(cx, ct_list);
        *keys = ct_match_keys(cx, &request);
        ct_map_set(cx, &planner->matches, key, keys);
    }
    return *keys;
}

/* A project may call an archive anything. Its address and the labels that are asked of it still tell. */
static bool is_renamed(ct_context *cx, ct_planner *planner, const ct_recipe *recipe, const ct_repo *repo) {
    if (repo->kind == CT_MODULE || !repo->url || !ct_telling_header(recipe)) {
        return false;
    }
    ct_list keys = keys_of(cx, planner, repo);
    bool has_key = false;
    CT_EACH(name, recipe->repositories) {
        has_key |= ct_list_has(keys, ct_name_key(cx, name)) && !ct_list_has(recipe->replaces, name);
    }
    ct_references references = has_key ? ct_planner_references(cx, planner, repo) : (ct_references){0};
    CT_EACH(label, references.labels) {
        CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
            if (ct_pattern_match(cx, target->label, label, &(ct_list){0})) {
                return !has_rules(references) || recipe->rules.count;
            }
        }
    }
    return false;
}

bool ct_recipe_is_for(ct_context *cx, ct_planner *planner, const ct_recipe *recipe, const ct_repo *repo,
                      ct_list *captures) {
    if (!recipe->path) {
        return ct_equal(recipe->repositories.items[0], repo->canonical);
    }
    return is_named_in(cx, recipe, repo, captures) || is_renamed(cx, planner, recipe, repo);
}

static bool has_key_among(ct_context *cx, ct_list keys, ct_list names) {
    CT_EACH(name, names) {
        if (ct_list_has(keys, ct_name_key(cx, name))) {
            return true;
        }
    }
    return false;
}

bool ct_library_is_among(ct_context *cx, const ct_library *library, ct_list names) {
    return ct_list_has(names, library->recipe->name) || has_key_among(cx, library->recipe->keys, names);
}

static bool has_recipe(ct_context *cx, ct_planner *planner, const ct_repo *repo) {
    CT_EACH_ITEM(ct_recipe, recipe, planner->book) {
        if (ct_recipe_is_for(cx, planner, recipe, repo, &(ct_list){0})) {
            return true;
        }
    }
    return false;
}

static ct_choice match(ct_context *cx, ct_planner *planner, const ct_repo *repo, ct_references references) {
    const ct_repo_config *config = &planner->config;
    ct_list keys = keys_of(cx, planner, repo);
    bool is_named = has_key_among(cx, keys, planner->plain_names);
    bool may_download = repo->kind == CT_OF_WORKSPACE ? repo->url && !repo->is_bazels_own : repo->origin != CT_LOCAL;
    if (!is_named && (!(config->site_all || config->site_suggested) || !may_download || has_rules(references))) {
        return (ct_choice){0};
    }
    ct_match_request request = request_for(repo);
    request.labels = references.labels;
    request.outline = ct_outline_read(cx, repo->outline);
    ct_recipe *recipe = ct_match_library(cx, &planner->search, &request);
    if (!recipe || has_recipe(cx, planner, repo)) {
        return (ct_choice){0};
    }
    recipe->repositories = ct_list_copy(cx, CT_LIST(repo->canonical));
    recipe->keys = keys;
    bool is_static = has_key_among(cx, keys, config->statics);
    return ct_choice_of(cx, config, ct_library_find(cx, &planner->search, recipe, is_static), is_named);
}

const ct_choice *ct_site_match(ct_context *cx, ct_planner *planner, const ct_repo *repo) {
    if (!planner->plain_names.count && !planner->config.site_all && !planner->config.site_suggested) {
        return NULL;
    }
    ct_references references = ct_planner_references(cx, planner, repo);
    const char *key = ct_format(cx, "%s %s %s %d %zu %s", repo->canonical, repo->version ? repo->version : "",
                                repo->url ? repo->url : "", (int)repo->origin, repo->outline.count,
                                ct_references_key(cx, &references));
    ct_choice *choice = ct_map_get(&planner->matches, key);
    if (!choice) {
        choice = CT_NEW(cx, ct_choice);
        *choice = match(cx, planner, repo, references);
        ct_map_set(cx, &planner->matches, key, choice);
    }
    return choice->library ? choice : NULL;
}

const ct_library *ct_site_candidate(ct_context *cx, ct_planner *planner, const ct_repo *repo) {
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        if (ct_recipe_is_for(cx, planner, choice->library->recipe, repo, &(ct_list){0})) {
            return choice->library;
        }
    }
    const ct_choice *choice = ct_site_match(cx, planner, repo);
    return choice ? choice->library : NULL;
}

ct_list ct_site_unmatched_names(ct_context *cx, ct_planner *planner, const ct_repo_graph *graph, ct_choices matches) {
    ct_list errors = {0};
    CT_EACH(name, planner->plain_names) {
        bool is_matched = false;
        CT_EACH_ITEM(ct_choice, choice, matches) {
            is_matched |= ct_library_is_among(cx, choice->library, CT_LIST(name));
        }
        /* As with a recipe, a project need not use a library that is named. */
        if (is_matched || ct_match_library(cx, &planner->search, &(ct_match_request){.name = name})) {
            continue;
        }
        const ct_search_paths *paths = &planner->search.paths[CT_TARGET];
        const char *cause = ct_format(cx, "no CMake package, library or header has that name, nor a .pc file in %s",
                                      paths->pc_dirs.count ? ct_list_join(cx, paths->pc_dirs, ", ") : "any folder");
        ct_list_add(cx, &errors,
                    ct_graph_named(cx, graph, name).count
                        ? ct_not_installed_error(cx, name, cause)
                        : ct_recipe_book_unknown_error(cx, &planner->book, name, "repositories.site"));
    }
    return errors;
}
