/* What every probe of the site works with. */
#ifndef CT_PROBE_PROBER_H
#define CT_PROBE_PROBER_H

#include "inputs/which.h"
#include "settings/settings.h"

enum { CT_PROBE_TIME_LIMIT = 120 }; /* in seconds, for each command */

typedef struct {
    const ct_settings *settings;
    const char *home; /* where crosstie is installed */
    const char *workspace_root;
    const char *scratch;
    ct_lookup lookup;

    /* The things that a probe adds to. */
    ct_inputs *inputs;

    ct_list *needed; /* optional: entries of the settings' `shell` that a compiler turned out to read */
} ct_prober;

ct_setting ct_prober_setting(ct_context *cx, const ct_prober *prober, ct_scope scope, enum ct_key_id id);
const char *ct_prober_which(ct_context *cx, const ct_prober *prober, const char *name);
/* A path from a setting, made absolute: see ct_settings_absolute. */
const char *ct_prober_absolute(ct_context *cx, const ct_prober *prober, ct_origin origin, const char *path);
/* Whether `program` is a script that has `word` somewhere in it. */
bool ct_prober_script_mentions(ct_context *cx, const ct_prober *prober, const char *program, const char *word);
/* A setting's command, with its program made a path. Fails, calling it `what`, if there is none. */
ct_list ct_prober_require(ct_context *cx, const ct_prober *prober, ct_setting command, const char *what);

/* The entries of a variable like CPATH that no pattern of `drop` matches, made absolute. */
ct_list ct_prober_clean_dirs(ct_context *cx, const ct_prober *prober, ct_list dirs, ct_list drop);

#endif
