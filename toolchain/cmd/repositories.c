#include "cmd/repositories.h"

ct_served ct_run_serve_repositories(ct_context *cx, const ct_run *run, ct_generation *generation) {
    (void)cx, (void)run, (void)generation;
    return (ct_served){0};
}
