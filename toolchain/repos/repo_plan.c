#include "repos/repo_plan.h"

const ct_repository *ct_repository_plan_find(const ct_repository_plan *plan, const char *name) {
    CT_EACH_ITEM(ct_repository, repository, plan->repositories) {
        if (ct_equal(repository->name, name)) {
            return repository;
        }
    }
    return NULL;
}
