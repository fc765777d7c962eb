/* What the user asked for. An option beats crosstie.yaml, which beats the environment. */
#ifndef CT_SETTINGS_SETTINGS_H
#define CT_SETTINGS_SETTINGS_H

#include "base/yaml_doc.h"
#include "settings/keys.h"

/* What the command line contributes. */
typedef struct {
    const char *config_path; /* --config */
    ct_yaml_doc values;      /* of the options that stand for a key, under its name */
    bool replays;            /* `recorded` stands in for the caller's values of our variables */
    ct_list recorded;
} ct_settings_options;

typedef struct {
    ct_yaml_doc options;
    ct_yaml_doc file; /* has no path if there is none */
    ct_list env;      /* the shell's, with the changes that Bazel's flags and env.set make */
    ct_list recorded; /* the shell's variables that generation can depend on */
    ct_list shell;    /* those of `env` that any program of the build gets: see shell.h */
} ct_settings;

enum ct_origin_kind { CT_UNSET, CT_FROM_OPTION, CT_FROM_FILE, CT_FROM_ENV };

typedef struct {
    enum ct_origin_kind kind;
    const char *text; /* for messages only: "CFLAGS", or "target.cflags in crosstie.yaml" */
} ct_origin;

typedef struct {
    ct_list values;
    ct_origin origin;
} ct_setting;

/* Whose settings to read. Tools for the build inherit the target's when both run on this machine. */
typedef struct {
    enum ct_role role;
    bool inherits;
} ct_scope;

#define CT_TARGET_SCOPE ((ct_scope){.role = CT_TARGET})

/* `bazel_env` is NAME=VALUE from Bazel's --repo_env and --action_env. */
ct_settings ct_settings_load(ct_context *cx, ct_inputs *inputs, const char *workspace_root,
                             const ct_settings_options *options, ct_list caller_env, ct_list bazel_env);

ct_setting ct_settings_get(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_scope scope,
                           const ct_key *key);
/* For a key of type CT_TEXT or CT_BOOLEAN. NULL if nothing sets it. */
const char *ct_settings_text(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id);
bool ct_settings_bool(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id, bool otherwise);
/* For a key whose values add up: those of the option, then those of the file. */
ct_list ct_settings_gather(ct_context *cx, const ct_settings *settings, ct_scope scope, enum ct_key_id id);

/* Whether our toolchain is forced over the project's own choice. */
bool ct_settings_forces(ct_context *cx, const ct_settings *settings);
/* The entries of `env` that `patterns` or env.keep select, and those of env.set. Sorted. */
ct_list ct_settings_variables(ct_context *cx, const ct_settings *settings, ct_list env, ct_list patterns);
/* A path from a setting, made absolute. One from the file is relative to the file. */
const char *ct_settings_absolute(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, ct_origin origin,
                                 const char *path);

#endif
