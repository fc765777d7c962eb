/* Taking what a Bazel of our own has fetched into a bundle. */
#ifndef CT_FETCH_HARVEST_H
#define CT_FETCH_HARVEST_H

#include "bazel/marker.h"
#include "bazel/own_server.h"
#include "bundle/fingerprint.h"
#include "fetch/bundle_writer.h"

typedef struct {
    ct_bundle_writer *store;
    const ct_project_state *project;
    ct_bazel_version bazel;
    const char *output_base; /* by its real path */
    ct_rule_events events;
    ct_rule_inputs extension_inputs;

    ct_map by_owner; /* to the ct_rule_events of each */

    ct_map taken;                  /* the repositories that have got a snapshot */
    ct_rule_inputs *whole_project; /* NULL until a snapshot needs them */
    ct_map fingerprints;           /* of the whole project, by their programs */
} ct_harvest;

/* Adds the downloads that have a hash, and a snapshot of each repository that plainly escapes Bazel's cache. */
void ct_harvest_downloads(ct_context *cx, ct_harvest *harvest);
/* Adds the file with that name in the cache as a registry's, or as one that an extension downloads with no hash. It
 * takes the place of any other from that URL. */
void ct_harvest_file_at(ct_context *cx, ct_harvest *harvest, const char *url, const char *name, bool is_of_registry);
/* Returns false if it has one already, or Bazel has not fetched it. `is_by_program` binds it to this platform. */
bool ct_harvest_snapshot(ct_context *cx, ct_harvest *harvest, const char *repository, bool is_by_program);
/* The repositories whose rules ran a program, and that have no snapshot. Any such program may use the network. */
ct_list ct_harvest_suspects(ct_context *cx, const ct_harvest *harvest);

#endif
