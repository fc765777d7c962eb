/* Taking what one run of Bazel has fetched into a bundle. */
#ifndef CT_FETCH_HARVEST_H
#define CT_FETCH_HARVEST_H

#include "bazel/version.h"
#include "bundle/fingerprint.h"
#include "bundle/lockfile.h"
#include "fetch/bundle_writer.h"
#include "fetch/workspace_log.h"

typedef struct {
    ct_bundle_writer *store;
    const ct_project_state *project;
    ct_bazel_version bazel;
    const char *output_base; /* by its real path */
    ct_rule_events events;
    ct_rule_inputs extension_inputs;

    ct_map taken;                  /* the repositories that have got a snapshot */
    ct_fingerprint *whole_project; /* NULL until one needs it */
} ct_harvest;

/* Adds the downloads that have a hash, and a snapshot of each repository that plainly escapes Bazel's cache. */
void ct_harvest_downloads(ct_context *cx, ct_harvest *harvest);
/* Adds the file with that name in the cache as a registry's, in place of any other from that URL. */
void ct_harvest_registry_file(ct_context *cx, ct_harvest *harvest, const char *url, const char *name);
/* For repositories that fail with downloads off: adds a snapshot of each that runs programs, which must be the ones
 * that use the network. Returns whether there was any. */
bool ct_harvest_failures(ct_context *cx, ct_harvest *harvest, ct_list repositories);
/* The module extensions that download with no hash. No snapshot can stand in for one. */
ct_list ct_harvest_unpinned_extensions(ct_context *cx, const ct_harvest *harvest);

#endif
