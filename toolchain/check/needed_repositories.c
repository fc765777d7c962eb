#include "check/needed_repositories.h"

#include "console/progress.h"
#include "repos/listing/table.h"

static size_t count_served(const ct_repository_plan *plan, enum ct_way way) {
    size_t count = 0;
    for (size_t i = 0; i < plan->repositories.count; i++) {
        const ct_repository *repository = plan->repositories.items[i];
        count += repository->way == way && !repository->fault && !repository->repo->is_pruned;
    }
    return count;
}

void ct_check_repositories(ct_context *cx, ct_checker *checker, bool has_failed) {
    const ct_served_repositories *repositories = &checker->generation->repositories;
    const ct_repository_plan *plan = &repositories->plan;
    if (!repositories->planner) {
        return;
    }
    ct_list faults = {0};
    if (has_failed) {
        ct_progress_show(cx, "asking Bazel which repositories the targets need");
        ct_bazel_client bazel = ct_run_client(cx, checker->run, repositories->planner->bazel, checker->args);
        ct_reach reach = ct_reach_find(cx, &bazel, repositories->graph, checker->args.targets);
        faults =
            ct_table_faults(cx, &(ct_repo_table){repositories->planner, &repositories->config, plan, .reach = &reach});
    }
    CT_EACH(fault, faults) {
        ct_check_report(cx, checker, CT_FAILS, "repositories: %s", fault);
    }
    if (!faults.count) {
        ct_check_report(cx, checker, has_failed ? CT_REMARK : CT_PASSES,
                        "repositories: %zu from the site, %zu from folders, %zu absent", count_served(plan, CT_BY_SITE),
                        count_served(plan, CT_BY_SOURCES), count_served(plan, CT_AS_ABSENT));
    }
}
