/* What the `repositories` section asks for. */
#ifndef CT_REPOS_WISHES_H
#define CT_REPOS_WISHES_H

#include "inputs/inputs.h"
#include "settings/settings.h"

typedef struct {
    ct_list site; /* recipes, by name */
    bool site_all;
    bool cuda;       /* it is among the names, but has no recipe: see cuda.h */
    ct_list sources; /* NAME=FOLDER */
    ct_list absent;
    bool absent_auto;
    ct_list recipes; /* the packager's folders */
    ct_list statics, waived;
} ct_wishes;

/* Fails for a folder that is missing. */
ct_wishes ct_wishes_read(ct_context *cx, ct_inputs *inputs, const ct_settings *settings);
bool ct_wishes_any(const ct_wishes *wishes);
/* A text that differs when they do. */
const char *ct_wishes_text(ct_context *cx, const ct_wishes *wishes);

#endif
