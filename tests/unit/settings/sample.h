/* Settings for the tests of this folder and of the layers above it. */
#ifndef UNIT_SETTINGS_SAMPLE_H
#define UNIT_SETTINGS_SAMPLE_H

#include "unit.h"

#include "settings/settings.h"

/* Of a run in the directory "sub", with `yaml` as crosstie.yaml in the scratch directory. `env` has its entries with
 * | between them. */
static inline ct_settings sample_settings(ct_inputs *inputs, const char *yaml, const char *env) {
    *inputs = (ct_inputs){.start_dir = in_scratch("sub")};
    put("crosstie.yaml", yaml);
    return ct_settings_load(cx, inputs, scratch, &(ct_settings_options){0}, items_of(env), (ct_list){0});
}

#endif
