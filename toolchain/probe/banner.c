#include "probe/banner.h"

static const char *first_word(ct_context *cx, const char *text) { return ct_copy(cx, text, strcspn(text, " ")); }

/* From ` "/usr/bin/clang" -cc1 ...`. */
static const char *clang_in(ct_context *cx, const char *line) {
    const char *path = ct_skip_prefix(line, " \""), *end = path ? strstr(path, "\" -cc1 ") : NULL;
    return end ? ct_copy(cx, path, (size_t)(end - path)) : NULL;
}

/* From ` /usr/lib/gcc/cc1plus -E ...`. The directory may have spaces. */
static const char *cc1_in(ct_context *cx, const char *line) {
    const char *name = ct_has_prefix(line, " /") ? strstr(line, "/cc1") : NULL;
    return name ? ct_copy(cx, line + 1, (size_t)(name - line - 1) + strcspn(name, " ")) : NULL;
}

ct_banner ct_banner_parse(ct_context *cx, const char *verbose_output) {
    ct_banner banner = {0};
    ct_list lines = ct_list_split(cx, verbose_output, "\r\n");
    CT_EACH(line, lines) {
        const char *clang = clang_in(cx, line), *cc1 = cc1_in(cx, line), *version = strstr(line, " version ");
        if (ct_has_prefix(line, "Target: ")) {
            banner.triple = ct_skip_prefix(line, "Target: ");
        } else if (ct_has_prefix(line, "COLLECT_GCC=")) {
            banner.driver = ct_skip_prefix(line, "COLLECT_GCC=");
        } else if (clang) {
            banner.driver = banner.compiler_proper = clang;
        } else if (cc1 && !banner.compiler_proper) {
            banner.compiler_proper = cc1;
        } else if (ct_has_prefix(line, "Reading specs from ") || ct_has_prefix(line, "Configuration file: ")) {
            ct_list_add_optional(cx, &banner.config_files, strchr(line, '/'));
        } else if (version && !banner.version && *line != ' ' && !ct_has_prefix(line, "Configured")) {
            banner.version = first_word(cx, ct_skip_prefix(version, " version "));
        } else if (ct_has_prefix(line, "Intel(R) ") && strstr(line, " Compiler ") && !banner.version) {
            banner.version = first_word(cx, ct_skip_prefix(strstr(line, " Compiler "), " Compiler "));
        }
    }
    return banner;
}
