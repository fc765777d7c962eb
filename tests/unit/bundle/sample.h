/* A bundle in ./bundle, filled as a fetch would fill it. */
#ifndef BUNDLE_SAMPLE_H
#define BUNDLE_SAMPLE_H

#include "bundle/serve.h"
#include "fetch/harvest.h"
#include "unit.h"

static inline ct_harvest start_fetch(const char *bazel) {
    ct_bundle_writer *store = CT_NEW(cx, ct_bundle_writer);
    ct_project_state *project = CT_NEW(cx, ct_project_state);
    *store = ct_bundle_writer_open(cx, in_scratch("bundle"));
    *project = (ct_project_state){.inputs = CT_NEW(cx, ct_inputs),
                                  .root = in_scratch("project"),
                                  .starlark = CT_NEW(cx, ct_map),
                                  .answers = CT_NEW(cx, ct_map)};
    return (ct_harvest){.store = store,
                        .project = project,
                        .bazel = ct_bazel_version_parse(cx, bazel),
                        .output_base = in_scratch("output")};
}

static inline void put_in_cache(const ct_harvest *harvest, const char *name, const char *leaf) {
    put(CT_CONCAT(cx, harvest->store->cache, "/", ct_cache_entry(cx, name), "/", leaf), name);
}

/* `name` is NULL for a download with no hash. */
static inline void download(ct_harvest *harvest, const char *repository, const char *url, const char *name) {
    CT_PUSH(cx, &harvest->events, (ct_rule_event){repository, true, ct_list_copy(cx, CT_LIST(url)), .hash = name});
    if (name) {
        put_in_cache(harvest, name, "file");
        put_in_cache(harvest, name, "id-1");
    }
    put(CT_CONCAT(cx, "output/external/", repository, "/word"), url);
    put(CT_CONCAT(cx, "output/external/@", repository, ".marker"), "ENV:PIN \\0\n");
}

static inline const ct_bundle_manifest *finish_fetch(ct_harvest *harvest) {
    ct_harvest_downloads(cx, harvest);
    ct_bundle_writer_save(cx, harvest->store);
    ct_bundle_writer_finish(cx, harvest->store);
    return &harvest->store->manifest;
}

#endif
