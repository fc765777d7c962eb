/* A prober for the tests of this folder. */
#ifndef UNIT_PROBE_SAMPLE_H
#define UNIT_PROBE_SAMPLE_H

#include "../settings/sample.h"
#include "probe/prober.h"

/* With sample_settings, and "bin" as the whole PATH. */
static inline const ct_prober *sample_prober(const char *yaml, const char *env) {
    ct_inputs *inputs = CT_NEW(cx, ct_inputs);
    ct_settings *settings = CT_NEW(cx, ct_settings);
    *settings = sample_settings(inputs, yaml, env);
    ct_prober *prober = CT_NEW(cx, ct_prober);
    *prober =
        (ct_prober){.settings = settings, .lookup = {.inputs = inputs, .path = in_scratch("bin")}, .inputs = inputs};
    return prober;
}

#endif
