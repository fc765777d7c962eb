#include "repos/serve_absent.h"

#include "base/env.h"
#include "base/path.h"
#include "bazel/errors.h"
#include "repos/serve_sources.h"

static bool stands_in(const ct_round *round, const char *kind, const char *name) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(&round->planner->stand_ins, kind);
    return entry && ct_list_has(entry->values, name);
}

static const char *absence_error(const ct_round *round, const char *name) {
    ct_context *cx = round->cx;
    const char *cure = ct_format(cx, "name a folder with its files in repositories.sources.%s", name);
    CT_EACH_ITEM(ct_recipe, recipe, round->planner->book) {
        ct_list captures = {0};
        if (ct_recipe_serves(cx, recipe, name, &captures)) {
            cure = ct_format(cx, "add %s to repositories.site, %s", ct_recipe_site_name(recipe), cure);
            break;
        }
    }
    return ct_format(cx,
                     CT_NEEDED_ERROR "%s, which is absent\n  repositories.absent lets it be loaded, and no more\n"
                                     "  %s, or fetch a bundle; `crosstie repos` lists all that is needed",
                     name, cure);
}

/* Empty if Bazel carries none. */
static ct_tree bazels_copy(ct_round *round, const char *name) {
    ct_context *cx = round->cx;
    const char *install_base = round->project->facts->install_base;
    const ct_yaml_entry *entry = ct_yaml_doc_find(&round->planner->stand_ins, CT_CONCAT(cx, "bundled.", name));
    const char *dir = install_base && entry ? ct_path_join(cx, install_base, name) : NULL;
    ct_tree copy = {.name = name};
    if (!dir || !ct_inputs_is_dir(cx, round->project->inputs, dir)) {
        return copy;
    }
    const ct_tree *plain = ct_sources_tree(round, name, dir, NULL);
    CT_EACH_ITEM(ct_item, item, *plain) {
        bool is_ours = item->kind == CT_TEXT_FILE && ct_equal(item->path, "MODULE.bazel");
        ct_tree_add(cx, &copy, item->path, item->kind,
                    is_ours ? CT_CONCAT(cx, item->content, ct_list_join(cx, entry->values, "\n"), "\n")
                            : item->content);
    }
    return copy;
}

static void serve_absent(ct_round *round, const char *name, bool as_module) {
    ct_context *cx = round->cx;
    ct_tree copy = bazels_copy(round, name);
    if (copy.count) {
        ct_round_serve(round, (ct_repository){name, .way = CT_BY_BAZELS_COPY}, copy, as_module);
        return;
    }
    if (stands_in(round, "essential", name) && ct_bazel_has(round->planner->bazel, CT_BAZEL_USES_RULES_PYTHON)) {
        ct_fail(cx, CT_BAD_INPUT,
                "@%s cannot be absent, and nothing else serves it\n  Bazel %s takes its own rules from it\n"
                "  name its folder in repositories.sources.%s, or fill a bundle with `crosstie fetch`",
                name, round->planner->bazel.text, name);
    }
    ct_absence absence = {absence_error(round, name), stands_in(round, "native", name), stands_in(round, "late", name)};
    ct_references references = ct_references_to(cx, &round->project->mentions, name);
    const char *key = CT_CONCAT(cx, name, " absent ", ct_references_key(cx, &references));
    ct_tree *tree = ct_map_get(&round->planner->trees, key);
    if (!tree) {
        tree = CT_NEW(cx, ct_tree);
        *tree = ct_absent_repository(cx, name, &round->support, &references, absence);
        ct_map_set(cx, &round->planner->trees, key, tree);
    }
    ct_round_serve(round, (ct_repository){name, CT_AS_ABSENT, .is_needless = absence.fails_late}, *tree, as_module);
}

/* For one that a module extension makes. */
static bool has_absent_maker(const ct_round *round, const char *canonical) {
    const ct_repository *maker =
        ct_repository_plan_find(&round->plan, ct_copy(round->cx, canonical, strcspn(canonical, "~+")));
    return maker && (maker->way == CT_AS_ABSENT || maker->way == CT_BY_SITE);
}

static bool would_download(const ct_round *round, const char *name) {
    const ct_repo_facts *facts = round->project->facts;
    const ct_declaration *declaration = ct_round_declaration(round, name);
    if (ct_list_has(facts->unavailable, name) || (declaration && declaration->downloads)) {
        return true;
    }
    if (ct_project_extension_repository(round->project, name)) {
        return stands_in(round, "late", name);
    }
    /* An absent macro would have declared it. */
    return facts->workspace_rules && !declaration && !ct_env_get(facts->canonical_names, name);
}

static bool is_free(const ct_round *round, const char *name) {
    return !ct_repository_plan_find(&round->plan, name) && !ct_list_has(round->planner->bundled, name);
}

void ct_serve_absent(ct_round *round) {
    const ct_repo_config *config = round->config;
    CT_EACH(given, config->absent) {
        const char *name = ct_project_true_name(round->project, given);
        if (is_free(round, name)) {
            serve_absent(round, name, true);
        }
    }
    bool is_auto = config->absent_auto;
    CT_EACH(name, round->names) {
        const ct_declaration *declaration = ct_round_declaration(round, name);
        if (is_auto && is_free(round, name) && would_download(round, name) &&
            !ct_project_is_overridden(round->cx, round->project, name)) {
            bool is_module =
                ct_list_has(round->project->facts->unavailable, name) || (declaration && declaration->is_module);
            serve_absent(round, name, is_module);
        }
    }
    /* An absent extension would leave them empty. */
    CT_EACH(name, round->names) {
        const char *canonical = ct_project_extension_repository(round->project, name);
        if (canonical && is_free(round, name) && has_absent_maker(round, canonical)) {
            serve_absent(round, name, false);
        }
    }
    if (is_auto) {
        ct_list_add(round->cx, &round->plan.served.flags, "--experimental_repository_disable_download");
    }
}
