/* What the `repositories` section asks for. */
#ifndef CT_SETTINGS_REPO_CONFIG_H
#define CT_SETTINGS_REPO_CONFIG_H

#include "inputs/inputs.h"
#include "settings/settings.h"

typedef struct {
    ct_list site; /* recipes, by name */
    bool site_all;
    ct_list site_prefixes; /* if there are any, site_all covers only what is installed under them */
    bool site_suggested;   /* any other installed library serves where nothing else does, and its faults stop nothing */
    bool cuda;             /* it is among the names, but has no recipe: see repos/emit/cuda_tree.h */
    ct_list sources;       /* NAME=FOLDER */
    ct_list absent;
    bool absent_auto;
    ct_list recipes; /* the packager's folders */
    ct_list statics, waived;
    ct_list skipped_patches; /* NAME for all of a repository's, or NAME/FILE */
} ct_repo_config;

/* Fails for a folder that is missing. */
ct_repo_config ct_repo_config_read(ct_context *cx, ct_inputs *inputs, const ct_settings *settings);
bool ct_repo_config_serves(const ct_repo_config *config);
/* The settings under which nothing is downloaded. `crosstie repos` plans with them, to see what it could suggest. */
ct_repo_config ct_repo_config_offline(ct_repo_config config);
/* A text that differs when they do, but for `cuda`, `recipes` and `statics`. */
const char *ct_repo_config_text(ct_context *cx, const ct_repo_config *config);

#endif
