#include "repos/serve_sources.h"

#include "base/env.h"
#include "base/path.h"
#include "repos/emit/sources.h"
#include "settings/nearest.h"

/* A module may be waived under the name that the project gives it, as its folder may be named. */
static bool is_prepared(const ct_round *round, const char *name) {
    CT_EACH(waived, round->config->waived) {
        if (ct_equal(ct_project_true_name(round->project, waived), name)) {
            return true;
        }
    }
    return false;
}

/* Only for a name like zlib-1.3: a library's own subfolder may well be called as the library is. */
static void refuse_outer_folder(const ct_round *round, const ct_declaration *declaration, const char *dir) {
    ct_context *cx = round->cx;
    const char *prefix = declaration->strip_prefix, *dash = prefix ? strchr(prefix, '-') : NULL;
    const char *inner = dash && strpbrk(dash, "0123456789") ? ct_path_join(cx, dir, prefix) : NULL;
    if (inner && ct_inputs_is_dir(cx, round->project->inputs, inner)) {
        ct_fail(cx, CT_BAD_INPUT,
                "repositories.sources.%s is one folder too high\n  it holds %s, which is the project's strip_prefix\n"
                "  name %s",
                declaration->name, prefix, inner);
    }
}

static ct_patched patch_sources(const ct_round *round, const ct_declaration *declaration, const char *dir) {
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

const ct_tree *ct_sources_tree(ct_round *round, const char *name, const char *dir, const ct_declaration *declaration) {
    ct_context *cx = round->cx;
    const char *key = CT_CONCAT(cx, name, declaration ? " as declared" : "");
    ct_tree *tree = ct_map_get(&round->planner->trees, key);
    if (tree) {
        return tree;
    }
    ct_sources_request request = {name, dir, .references = ct_references_to(cx, &round->project->mentions, name),
                                  .support = &round->support};
    if (declaration) {
        request.added = ct_round_linked_files(round, declaration, declaration->links, "");
    }
    if (declaration && !is_prepared(round, name)) {
        refuse_outer_folder(round, declaration, dir);
        request.patched = patch_sources(round, declaration, dir);
    }
    if (declaration && declaration->build_file_content) {
        ct_tree_add(cx, &request.added, "BUILD.bazel", CT_TEXT_FILE, declaration->build_file_content);
    }
    tree = CT_NEW(cx, ct_tree);
    *tree = ct_sources_repository(cx, round->project->inputs, &request);
    CT_EACH_ITEM(ct_item, item, *tree) {
        if (item->kind == CT_TEXT_FILE && (strstr(item->path, "BUILD") || ct_has_suffix(item->path, ".bzl"))) {
            ct_reference_index_add_text(cx, &round->project->mentions, item->content, false);
        }
    }
    ct_map_set(cx, &round->planner->trees, key, tree);
    return tree;
}

static void serve_folder(ct_round *round, const char *name, const char *dir) {
    ct_context *cx = round->cx;
    const ct_repo_facts *facts = round->project->facts;
    const ct_declaration *declaration = ct_round_declaration(round, name);
    bool is_settled = facts->workspace_rules || !facts->has_workspace || (declaration && declaration->is_module);
    if (is_settled && !declaration && ct_project_extension_repository(round->project, name) &&
        !is_prepared(round, name)) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "cannot tell how the project declares @%s\n  a module extension computes it, with any BUILD file and patches\n"
            "  prepare %s as Bazel would, and add %s to repositories.waive",
            name, dir, name);
    }
    if (is_settled && round->names.count && !ct_list_has(round->names, name) && !ct_round_may_be_module(round, name)) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "repositories.sources has %s, which the project does not use\n"
                              "  the nearest name that it has is %s\n  correct it or remove it",
                              name, ct_nearest(cx, name, round->names)));
    }
    ct_round_serve(round, (ct_repository){name, CT_BY_SOURCES, .source = dir},
                   *ct_sources_tree(round, name, dir, is_settled ? declaration : NULL), true);
}

void ct_serve_sources(ct_round *round) {
    CT_EACH(source, round->config->sources) {
        serve_folder(round, ct_project_true_name(round->project, ct_pair_name(round->cx, source)),
                     ct_pair_value(source));
    }
}
