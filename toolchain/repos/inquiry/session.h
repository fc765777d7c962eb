/* One inquiry: the questions to a Bazel server of our own, and what each answer adds to the graph. */
#ifndef CT_REPOS_INQUIRY_SESSION_H
#define CT_REPOS_INQUIRY_SESSION_H

#include "bazel/marker.h"
#include "bazel/own_server.h"
#include "repos/planner.h"

/* What a run gives an inquiry. */
typedef struct {
    ct_bazel_client bazel; /* with the run's own flags, and those of any bundle */
    ct_own_server *server; /* that `bazel` asks */
    ct_list registries;    /* that a bundle puts in place of the user's */
    const char *crosstie;  /* this program */
    const char *package_dir;
    const char *package_path; /* the value of that flag in a build */
    bool is_listing;
    bool reads_sources; /* it may download those that decide what the site serves */
    /* The same Bazel, with only those registries. An rc file's cannot be taken back by a flag. */
    ct_bazel_client (*with_registries)(ct_context *, const void *owner, ct_list registries);
    /* Optional: called with the Bazel that has the whole graph of modules, before any is replaced. */
    void (*on_module_graph)(ct_context *, const void *owner, const ct_bazel_client *);
    const void *owner;
} ct_inquiry;

/* The registries that Bazel is given. */
typedef struct {
    ct_list given, in_force; /* by the run, or Bazel's default; and now */
    bool is_default;
    const char *stubs; /* the folder of ours, which comes last and has an empty module for whatever the others lack */
    ct_map stubbed;    /* NAME@VERSION */
} ct_registries;

/* The repositories whose rules run through recipes/support/hook.bzl. */
typedef struct {
    const char *dir;
    ct_map orders;        /* from a canonical name to its order */
    ct_list repositories; /* that have a hooked file; "" is the main one */
    ct_map files;         /* from each of those to those files */
    size_t file_count;
    ct_list mirrors, originals; /* each folder that Bazel has been given, and the one that it mirrors */
} ct_hooks;

typedef struct {
    ct_context *cx;
    const ct_inquiry *inquiry;
    ct_planner *planner;
    ct_repo_graph *graph;
    ct_bazel_client bazel;
    ct_list flags;         /* that all questions have */
    ct_list overridden;    /* NAME=PATH or "module NAME=PATH", by the user's own flags */
    const char *separator; /* in canonical names; NULL until Bazel has shown it */
    ct_registries registries;
    ct_hooks hooks;
    bool knows_what_modules_see;
    ct_map read_users;   /* a set of the repositories whose `asking` has been read */
    ct_list needed;      /* the absent repositories that have said so */
    ct_list faults;      /* that a listing has gone past */
    ct_rule_inputs read; /* by the rules whose repositories have been replaced since */
} ct_session;

/* A folder of the inquiry's own, under which plans are written. */
const char *ct_session_scratch(const ct_session *session);
/* Where its Bazel puts a repository. */
const char *ct_session_dir(const ct_session *session, const char *canonical);
/* Bazel with a plan that was made for that folder. */
ct_bazel_client ct_session_client(ct_session *session, const ct_overrides *served, ct_list more_flags, bool downloads);
/* Where the files of a repository that Bazel has fetched will still be afterwards. NULL if nowhere. */
const char *ct_session_lasting_dir(const ct_session *session, const char *canonical);
/* Bazel names what a hooked rule reads by its place in the mirror, which is gone after the inquiry. Any other path, or
 * NULL, stays as it is. */
const char *ct_session_original_path(const ct_session *session, const char *path);
/* The repository of a .bzl file that Bazel has named by its path or label, and the path in there. NULL for any other
 * place. */
const char *ct_session_locate(const ct_session *session, const char *path, const char **inside);
/* Where a file of the project's is now. `label` is as a rule that is defined in `rule_file` has it. NULL if nowhere. */
const char *ct_session_file(ct_session *session, const char *label, const char *rule_file);

#endif
