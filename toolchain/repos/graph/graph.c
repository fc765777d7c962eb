#include "repos/graph/graph.h"

#include "starlark/label.h"

ct_repo *ct_repo_make(ct_context *cx, const char *canonical) {
    ct_repo *repo = CT_NEW(cx, ct_repo);
    *repo = (ct_repo){canonical, .name = ct_canonical_plain_name(cx, canonical)};
    if (strpbrk(canonical, "~+")) {
        repo->kind = ct_canonical_is_of_extension(canonical) ? CT_OF_EXTENSION : CT_MODULE;
    }
    return repo;
}

static void add_name(ct_context *cx, ct_repo_graph *graph, const ct_repo *repo, const char *name) {
    ct_list *canonicals = ct_map_get(&graph->by_name, name);
    if (!canonicals) {
        canonicals = CT_NEW(cx, ct_list);
        ct_map_set(cx, &graph->by_name, name, canonicals);
    }
    ct_list_add(cx, canonicals, repo->canonical);
}

ct_repo *ct_graph_add(ct_context *cx, ct_repo_graph *graph, const char *canonical) {
    ct_repo *repo = ct_graph_find(graph, canonical);
    if (!repo) {
        repo = ct_repo_make(cx, canonical);
        CT_PUSH(cx, &graph->repos, repo); // NOLINT(bugprone-sizeof-expression)
        ct_map_set(cx, &graph->by_canonical, canonical, repo);
        add_name(cx, graph, repo, repo->name);
    }
    return repo;
}

void ct_graph_add_alias(ct_context *cx, ct_repo_graph *graph, ct_repo *repo, const char *alias) {
    if (!repo->alias && !ct_equal(alias, repo->name)) {
        repo->alias = alias;
        add_name(cx, graph, repo, alias);
    }
}

ct_repo *ct_graph_find(const ct_repo_graph *graph, const char *canonical) {
    return ct_map_get(&graph->by_canonical, canonical);
}

ct_list ct_graph_named(ct_context *cx, const ct_repo_graph *graph, const char *name) {
    if (strpbrk(name, "~+")) {
        return ct_graph_find(graph, name) ? ct_list_copy(cx, CT_LIST(name)) : (ct_list){0};
    }
    const ct_list *all = ct_map_get(&graph->by_name, name);
    ct_list near = {0};
    for (size_t i = 0; all && i < all->count; i++) {
        const ct_repo *repo = ct_graph_find(graph, all->items[i]);
        ct_list_add_optional(cx, &near, repo->is_direct || repo->kind != CT_OF_EXTENSION ? repo->canonical : NULL);
    }
    return near.count || !all ? near : *all;
}

bool ct_repo_is_among(const ct_repo *repo, ct_list names) {
    return ct_list_has(names, repo->name) || ct_list_has(names, repo->alias) || ct_list_has(names, repo->canonical);
}

const char *ct_repo_maker(ct_context *cx, const ct_repo *repo) {
    const char *maker = ct_copy(cx, repo->canonical, strcspn(repo->canonical, "~+"));
    return ct_equal(maker, "_main") ? "" : maker;
}
