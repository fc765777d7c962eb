#include "bazel/switches.h"

bool ct_switch_is_on(ct_list flags, ct_list names, bool by_default) {
    bool is_on = by_default;
    CT_EACH(flag, flags) {
        CT_EACH(name, names) {
            const char *value = ct_has_prefix(flag, "--") ? ct_skip_prefix(flag + 2, name) : NULL;
            if (value && (!*value || *value == '=')) {
                /* Bazel takes false, f, no, n and 0, in either case. */
                is_on = !*value || !strchr("fFnN0", value[1]);
            } else if (ct_equal(ct_skip_prefix(flag, "--no"), name)) {
                is_on = false;
            }
        }
    }
    return is_on;
}

bool ct_modules_are_on(ct_bazel_version bazel, ct_list flags, bool by_default) {
    return ct_bazel_has(bazel, CT_BAZEL_LACKS_WORKSPACE) ||
           ct_switch_is_on(flags, CT_LIST("enable_bzlmod", "experimental_enable_bzlmod"), by_default);
}
