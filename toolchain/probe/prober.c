#include "probe/prober.h"

#include "base/file.h"

ct_setting ct_prober_setting(ct_context *cx, const ct_prober *prober, ct_scope scope, enum ct_key_id id) {
    return ct_settings_get(cx, prober->settings, prober->inputs, scope, &ct_keys[id]);
}

const char *ct_prober_which(ct_context *cx, const ct_prober *prober, const char *name) {
    return ct_which(cx, prober->lookup, name);
}

const char *ct_prober_absolute(ct_context *cx, const ct_prober *prober, ct_origin origin, const char *path) {
    return ct_settings_absolute(cx, prober->settings, prober->inputs, origin, path);
}

bool ct_prober_script_mentions(ct_context *cx, const ct_prober *prober, const char *program, const char *word) {
    ct_buffer text;
    return ct_inputs_is_script(cx, prober->inputs, program) &&
           ct_inputs_read(cx, prober->inputs, program, CT_MIB, &text) && strstr(text.data, word);
}

ct_list ct_prober_require(ct_context *cx, const ct_prober *prober, ct_setting command, const char *what) {
    return ct_which_require(cx, prober->lookup, command.values, what, command.origin.text);
}

ct_list ct_prober_clean_dirs(ct_context *cx, const ct_prober *prober, ct_list dirs, ct_list drop) {
    ct_list kept = {0};
    CT_EACH(dir, dirs) {
        if (!ct_is_dropped(drop, dir)) {
            ct_list_add(cx, &kept, ct_inputs_absolute(cx, prober->inputs, dir));
        }
    }
    return kept;
}
