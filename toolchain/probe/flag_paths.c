#include "probe/flag_paths.h"

#include "base/env.h"

struct anchor {
    const ct_prober *prober;
    ct_origin origin;
};

static bool is_relative(const char *word) { return *word && !strchr("/-=$@", *word); }

/* `option` has one dash or two, and no value. Its value is a name, or means something only when the program runs. */
static bool takes_no_file(const char *option) {
    const char *name = option + strspn(option, "-");
    return ct_list_has(CT_LIST("soname", "h", "rpath", "R", "l", "library", "Map", "exclude-libs", "install_name", "u",
                               "f", "F", "dynamic-linker", "fuse-ld", "fdebug-compilation-dir", "ffile-compilation-dir",
                               "fcoverage-compilation-dir", "frandom-seed"),
                       name);
}

static bool takes_file(const char *option) {
    return ct_list_has(CT_LIST("", "T", "script", "version-script", "dynamic-list", "specs", "include", "imacros"),
                       option + strspn(option, "-"));
}

/* Any value that looks like a path and names something is one, whichever option it belongs to. A forced include that
 * names nothing here is left for the compiler to search for. */
static const char *anchored_value(ct_context *cx, struct anchor anchor, const char *option, const char *value) {
    ct_inputs *inputs = anchor.prober->inputs;
    if (!is_relative(value) || takes_no_file(option)) {
        return value;
    }
    if (ct_list_has(CT_LIST("L", "library-path", "rpath-link"), option + strspn(option, "-"))) {
        return ct_prober_absolute(cx, anchor.prober, anchor.origin, value);
    }
    if (!strpbrk(value, "./") && !takes_file(option)) {
        return value;
    }
    const char *path = ct_prober_absolute(cx, anchor.prober, anchor.origin, value);
    bool names_something =
        strchr(value, '/') ? ct_inputs_exists(cx, inputs, path) : ct_inputs_is_file(cx, inputs, path);
    return names_something ? path : value;
}

/* For OPTION=VALUE. */
static const char *anchored_assignment(ct_context *cx, struct anchor anchor, const char *text) {
    const char *option = ct_pair_name(cx, text);
    return CT_CONCAT(cx, option, "=", anchored_value(cx, anchor, option, ct_pair_value(text)));
}

static const char *anchored_linker_arg(ct_context *cx, struct anchor anchor, const char *previous, const char *text) {
    if (*text != '-') {
        return anchored_value(cx, anchor, *previous == '-' && !strchr(previous, '=') ? previous : "", text);
    }
    if (strchr(text, '=')) {
        return anchored_assignment(cx, anchor, text);
    }
    if ((text[1] == 'L' || text[1] == 'T') && text[2]) {
        const char *option = ct_copy(cx, text, 2);
        return CT_CONCAT(cx, option, anchored_value(cx, anchor, option, text + 2));
    }
    return text;
}

static ct_arg anchored_linker_args(ct_context *cx, struct anchor anchor, const ct_arg *arg, const char **previous) {
    ct_list given = ct_list_split(cx, arg->value, arg->separate ? "" : ","), anchored = {0};
    CT_EACH(text, given) {
        const char *changed = anchored_linker_arg(cx, anchor, *previous, text);
        if (!arg->separate && strchr(changed, ',')) {
            ct_fail(cx, CT_BAD_INPUT,
                    "%s has the relative path %s\n  its whole path has a comma, where -Wl, splits\n"
                    "  pass it with -Xlinker",
                    anchor.origin.text, text);
        }
        ct_list_add(cx, &anchored, changed);
        *previous = text;
    }
    return ct_list_equal(given, anchored) ? *arg : ct_arg_with_value(cx, arg, ct_list_join(cx, anchored, ","));
}

ct_arg ct_flag_anchor(ct_context *cx, const ct_prober *prober, ct_origin origin, const ct_arg *arg,
                      const char **linker_option) {
    struct anchor anchor = {prober, origin};
    if (ct_arg_is(arg, CT_LINKER_ARGS) && !ct_equal(arg->text, "-rpath")) {
        return anchored_linker_args(cx, anchor, arg, linker_option);
    }
    if (ct_arg_has(arg, CT_TAKES_PATH)) {
        return *arg->value && *arg->value != '/'
                   ? ct_arg_with_value(cx, arg, ct_prober_absolute(cx, anchor.prober, anchor.origin, arg->value))
                   : *arg;
    }
    bool is_macro = ct_arg_has(arg, CT_PREPROCESSES) && !ct_arg_is_forced_include(arg);
    if (is_macro || ct_arg_has(arg, CT_DEPENDENCIES) || !(ct_arg_is(arg, CT_OTHER) || ct_arg_is(arg, CT_INPUT))) {
        return *arg;
    }
    if (arg->value) {
        const char *option = ct_pair_name(cx, arg->separate ? arg->text : arg->option->name);
        return ct_arg_with_value(cx, arg, anchored_value(cx, anchor, option, arg->value));
    }
    ct_arg changed = *arg;
    if (*arg->text != '-') {
        changed.text = anchored_value(cx, anchor, "-Xclang", arg->text);
    } else if (strchr(arg->text, '=')) {
        changed.text = anchored_assignment(cx, anchor, arg->text);
    }
    return changed;
}
