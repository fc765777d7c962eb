#include "repos/serve_sources.h"

#include "base/env.h"
#include "base/path.h"
#include "libraries/library_version.h"
#include "libraries/rule_sets.h"
#include "repos/emit/sources.h"
#include "settings/nearest.h"

bool ct_sources_await_rule(const ct_repo *repo) {
    return repo->supply == CT_NOT_SUPPLIED && !repo->is_unlisted &&
           (repo->origin == CT_ORIGIN_UNKNOWN || repo->origin == CT_DOWNLOADED);
}

/* Only for a name like zlib-1.3: a library's own subfolder may well be called as the library is. */
static const char *outer_folder_error(ct_context *cx, ct_inputs *inputs, const ct_repo *repo, const char *dir) {
    const char *prefix = repo->strip_prefix, *dash = prefix ? strchr(prefix, '-') : NULL;
    const char *inner = dash && strpbrk(dash, "0123456789") ? ct_path_join(cx, dir, prefix) : NULL;
    if (!inner || !ct_inputs_is_dir(cx, inputs, inner)) {
        return NULL;
    }
    return ct_format(
        cx,
        "repositories.sources.%s is one folder too high\n  it holds %s, which is the project's strip_prefix\n  name %s",
        repo->name, prefix, inner);
}

/* The version in the name of a folder like zlib-1.3, if the archive's top folder is named in the same way. */
static const char *version_in_name(ct_context *cx, const ct_repo *repo, const char *dir, const char **pinned) {
    const char *name = ct_path_name(dir), *version = ct_version_in(cx, name);
    const char *stem = version ? ct_copy(cx, name, (size_t)(strstr(name, version) - name)) : "";
    const char *rest = *stem && repo->strip_prefix ? ct_skip_prefix(repo->strip_prefix, stem) : NULL;
    *pinned = rest ? ct_version_in(cx, rest) : repo->version;
    return rest || ct_equal(stem, CT_CONCAT(cx, repo->name, "-")) ? version : NULL;
}

static bool changes_file(const ct_repo *repo, const char *path) {
    CT_EACH_ITEM(ct_item, item, repo->changed) {
        if (ct_equal(item->path, path)) {
            return true;
        }
    }
    return false;
}

const char *ct_sources_mismatch(ct_context *cx, const ct_planner *planner, const ct_repo *repo, const char *dir) {
    const char *outer = outer_folder_error(cx, planner->prober->inputs, repo, dir), *pinned;
    if (outer || repo->is_bazels_own || ct_repo_is_among(repo, planner->config.waived)) {
        return outer;
    }
    const char *version = version_in_name(cx, repo, dir, &pinned);
    enum ct_order order = ct_version_compare(version, pinned, 0);
    /* With no registry a module is taken as it is, and may be newer. A release's own MODULE.bazel often has an old
     * version, or none, which its registry then corrects. */
    bool may_be_newer = repo->is_unlisted;
    if (order == CT_INCOMPARABLE && repo->kind == CT_MODULE && !changes_file(repo, "MODULE.bazel") &&
        !ct_sources_await_rule(repo)) {
        version = ct_rule_set_version(cx, planner->prober->inputs, dir);
        pinned = repo->version;
        order = ct_version_compare(version, pinned, 0);
        may_be_newer = true;
    }
    if (order != CT_OLDER && (order != CT_NEWER || may_be_newer)) {
        return NULL;
    }
    return ct_format(
        cx,
        "repositories.sources.%s is version %s, and the project asks for %s\n  %s would be built in its place\n"
        "  unpack %s; or accept this one: add %s to repositories.waive",
        repo->name, version, pinned, dir, repo->url ? repo->url : pinned, repo->name);
}

/* With no registry to ask, a module that has no MODULE.bazel of its own gets what its registry's said. */
static const char *module_text(ct_context *cx, const ct_repo_graph *graph, const ct_repo *repo) {
    ct_buffer text = {0};
    ct_buffer_print(cx, &text, "module(name = \"%s\")\n", repo->name);
    CT_EACH(entry, repo->sees) {
        const ct_repo *other = ct_graph_find(graph, ct_pair_value(entry));
        if (other && other != repo && other->kind == CT_MODULE && other->version) {
            ct_buffer_print(cx, &text, "bazel_dep(name = \"%s\", version = \"%s\", repo_name = \"%s\")\n", other->name,
                            other->version, ct_pair_name(cx, entry));
        }
    }
    return text.data;
}

static bool keeps_registry(const ct_round *round, const ct_repo *repo) {
    return repo->supply == CT_SUPPLIED_BY_RULE && ct_round_reads_registry(round, repo);
}

ct_tree ct_sources_tree(ct_round *round, const ct_repo *repo, const char *dir) {
    ct_context *cx = round->cx;
    ct_references references = ct_planner_references(cx, round->planner, repo);
    bool is_module = repo->kind == CT_MODULE && !keeps_registry(round, repo);
    /* A symlink for each file takes seconds for LLVM, and only a compiler's `#include "../patched.h"` needs that. */
    bool is_deep = repo->changes_originals && ct_equal(round->package_dir, round->planner->build_dir);
    const char *key = ct_format(cx, "%s %s %d %d %d %zu %zu", repo->canonical, dir, (int)repo->supply, is_module,
                                is_deep, repo->changed.count, references.symbols.count);
    ct_tree *tree = ct_map_get(&round->planner->trees, key);
    if (!tree) {
        ct_sources_request request = {
            .name = repo->name,
            .mirror = {dir, repo->place, repo->changed, repo->removed, .is_deep = is_deep, .is_deep_at_changes = true},
            .module_text = is_module ? module_text(cx, round->graph, repo) : NULL,
            .is_finished = repo->supply == CT_SUPPLIED_BY_RULE,
            .references = references,
            .support = &round->support,
        };
        tree = CT_NEW(cx, ct_tree);
        *tree = ct_sources_repository(cx, round->planner->prober->inputs, &request);
        tree->id = ct_tree_id(cx, tree);
        ct_map_set(cx, &round->planner->trees, key, tree);
    }
    return *tree;
}

/* A registry may have patches for it, and only one that the user has named is missed. An installed rule set is its
 * distribution's to patch. */
static void report_silent_registry(ct_round *round, const ct_repo *repo, const char *dir) {
    const char *registry = round->graph->silent_registry;
    if (!registry || !repo->is_unlisted || strstr(dir, "/share/bazel/") ||
        ct_repo_is_among(repo, round->config->skipped_patches)) {
        return;
    }
    bool is_default = ct_equal(registry, CT_DEFAULT_REGISTRY);
    if (is_default &&
        ct_inputs_is_file(round->cx, round->planner->prober->inputs, ct_path_join(round->cx, dir, "MODULE.bazel"))) {
        ct_list_add(round->cx, &round->as_they_are, repo->name);
        return;
    }
    ct_list_add(
        round->cx, &round->plan.faults,
        ct_format(
            round->cx,
            "cannot tell how the registry patches @%s\n  %s is out of reach\n"
            "  bring it in reach, or name a copy with --registry; to take %s as it is, add %s to repositories.skip_patches",
            repo->name, registry, dir, repo->name));
}

static void serve_folder(ct_round *round, const ct_repo *repo, const char *dir) {
    ct_context *cx = round->cx;
    if (repo->origin == CT_OVERRIDDEN) {
        ct_list_add(
            cx, &round->plan.notes,
            ct_format(
                cx,
                "repositories.sources.%s is not used\n  a flag of Bazel's overrides that repository\n  remove one of the two",
                repo->name));
        return;
    }
    ct_map_add_key(cx, &round->has_folder, repo->canonical);
    if (ct_sources_await_rule(repo) || ct_repository_plan_find(&round->plan, repo->canonical) ||
        (round->is_for_module_graph && (repo->kind != CT_MODULE || repo->registry))) {
        return;
    }
    ct_list_add_optional(cx, &round->plan.faults, ct_sources_mismatch(cx, round->planner, repo, dir));
    report_silent_registry(round, repo, dir);
    ct_round_serve(round, (ct_repository){repo, CT_BY_SOURCES, .source = dir}, ct_sources_tree(round, repo, dir),
                   keeps_registry(round, repo) ? CT_FILES_ONLY : CT_WHOLE_MODULE);
}

static void note_if_unused(ct_round *round, const char *name, ct_list canonicals) {
    ct_context *cx = round->cx;
    const ct_repo *repo = canonicals.count ? ct_round_repo(round, canonicals.items[0]) : NULL;
    if (repo && (repo->origin != CT_UNDECLARED || ct_map_get(&round->planner->mentions.by_name, name))) {
        return;
    }
    ct_list names = {0};
    CT_EACH_REPO(other, round->graph) { ct_list_add(cx, &names, other->name); }
    if (names.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "repositories.sources has %s, which the project does not use\n"
                              "  the nearest name that it has is %s\n  correct it or remove it",
                              name, ct_nearest(cx, name, names)));
    }
}

void ct_serve_sources(ct_round *round) {
    ct_context *cx = round->cx;
    CT_EACH(source, round->config->sources) {
        const char *name = ct_pair_name(cx, source);
        ct_list canonicals = ct_round_named(round, name);
        note_if_unused(round, name, canonicals);
        CT_EACH(canonical, canonicals) {
            serve_folder(round, ct_round_repo(round, canonical), ct_pair_value(source));
        }
    }
    if (round->as_they_are.count) {
        ct_list_add(cx, &round->plan.notes,
                    ct_format(cx,
                              "these modules are taken from their folders as they are: %s\n"
                              "  Bazel's registry is out of reach, and may have patches for them\n"
                              "  if they need none, add them to repositories.skip_patches",
                              ct_list_join(cx, round->as_they_are, ", ")));
    }
}
