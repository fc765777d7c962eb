#include "repos/repo_plan.h"

const ct_repository *ct_repository_plan_find(const ct_repository_plan *plan, const char *canonical) {
    return ct_map_get(&plan->by_canonical, canonical);
}

bool ct_stand_ins_list(const ct_planner *planner, const char *key, const char *name) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(&planner->stand_ins, key);
    return entry && ct_list_has(entry->values, name);
}

/* Of a module, a bundle may have only the registry's files. The graph needs those, and no target needs more. */
bool ct_is_bundled(const ct_planner *planner, const ct_repo *repo) {
    return ct_map_get(&planner->bundled, repo->canonical) ||
           (repo->kind == CT_MODULE && !repo->is_unlisted && ct_map_get(&planner->bundled, repo->name));
}

ct_references ct_planner_references(ct_context *cx, ct_planner *planner, const ct_repo *repo) {
    return ct_references_to(cx, &planner->mentions,
                            CT_LIST(repo->name, repo->alias ? repo->alias : repo->name, repo->canonical));
}
