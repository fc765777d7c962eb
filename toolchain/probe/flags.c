#include "probe/flags.h"

#include "base/path.h"
#include "cc/linker_args.h"
#include "probe/clean_flags.h"
#include "probe/drivers.h"

static ct_list *flags_of(ct_compilers *compilers, enum ct_field field) {
    switch (field) {
    case CT_FIELD_CPPFLAGS:
        return &compilers->cppflags;
    case CT_FIELD_CFLAGS:
        return &compilers->c.flags;
    case CT_FIELD_CXXFLAGS:
        return &compilers->cxx.flags;
    case CT_FIELD_LDFLAGS:
        return &compilers->ldflags;
    default:
        return &compilers->link_last;
    }
}

/* Search paths and libraries, with the switches that act on the libraries after them, go to link_last. */
static void distribute(ct_context *cx, ct_toolset *toolset, ct_args args, enum ct_field field) {
    const char *previous = ""; /* of the linker's arguments */
    CT_EACH_ARG(arg, args) {
        bool goes_last = ct_linker_arg_takes_dir(previous) || ct_arg_is(arg, CT_LIBRARY_DIR) ||
                         ct_arg_is(arg, CT_LIBRARY) || (ct_arg_is(arg, CT_INPUT) && *arg->value == '/');
        const char *as_needed = NULL;
        ct_list linker_args = ct_linker_args_of(cx, arg);
        CT_EACH(text, linker_args) {
            goes_last |= ct_linker_arg_is_positional(text);
            as_needed = *text == '-' && ct_has_suffix(text, "-as-needed") ? text : as_needed;
            if (ct_has_prefix(text, "-L/") || (ct_equal(previous, "-L") && *text == '/')) {
                ct_list_add(cx, &toolset->link_dirs, strchr(text, '/'));
            }
            previous = text;
        }
        if (ct_arg_is(arg, CT_LIBRARY_DIR)) {
            ct_list_add(cx, &toolset->link_dirs, arg->value);
        }
        if (goes_last) {
            ct_arg_spell(cx, &toolset->compilers.link_last, arg);
            ct_toolset_add_origin(cx, toolset, CT_FIELD_LINK_LAST, arg->origin);
            continue;
        }
        ct_arg_spell(cx, flags_of(&toolset->compilers, field), arg);
        /* It stays first for a caller other than Bazel, and has to keep its place among the site's libraries too. */
        if (as_needed) {
            ct_list_add(cx, &toolset->compilers.link_last, CT_CONCAT(cx, "-Wl,", as_needed));
        }
    }
}

static void drop_idle_switches(ct_context *cx, ct_compilers *compilers) {
    if (ct_compilers_link_libraries(compilers)) {
        return;
    }
    ct_list kept = {0};
    CT_EACH(flag, compilers->link_last) {
        if (!ct_has_suffix(flag, "-as-needed") || strrchr(flag, ',') != flag + strlen("-Wl")) {
            ct_list_add(cx, &kept, flag);
        }
    }
    compilers->link_last = kept;
}

/* Inside CC, include and link flags would come before the project's, so they move to `field`. Its other flags may
 * have to stay first. Returns what is left of the command. */
static ct_list move_flags_out(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, ct_setting command,
                              enum ct_field field) {
    size_t first_flag = ct_driver_index(cx, prober, command.values) + 1;
    ct_list rest = ct_list_slice(cx, command.values, 0, first_flag);
    ct_setting flags = {ct_list_tail(cx, command.values, first_flag), command.origin};
    ct_args args = ct_flags_clean(cx, prober, flags, toolset->compilers.drop), moved = {0};
    CT_EACH_ARG(arg, args) {
        if (ct_arg_is_include_dir(arg) || ct_arg_has(arg, CT_LINKS)) {
            ct_args_add(cx, &moved, *arg);
        } else {
            ct_arg_spell(cx, &rest, arg);
        }
    }
    distribute(cx, toolset, moved, field);
    if (moved.count) {
        ct_toolset_add_origin(cx, toolset, field, command.origin.text);
    }
    return rest;
}

static void add_flags(ct_context *cx, const ct_prober *prober, ct_toolset *toolset) {
    static const struct {
        enum ct_key_id key;
        enum ct_field field;
    } sources[] = {
        {CT_KEY_BAZEL_COPTS, CT_FIELD_CFLAGS},     {CT_KEY_BAZEL_COPTS, CT_FIELD_CXXFLAGS},
        {CT_KEY_BAZEL_CONLYOPTS, CT_FIELD_CFLAGS}, {CT_KEY_BAZEL_CXXOPTS, CT_FIELD_CXXFLAGS},
        {CT_KEY_BAZEL_LINKOPTS, CT_FIELD_LDFLAGS}, {CT_KEY_CPPFLAGS, CT_FIELD_CPPFLAGS},
        {CT_KEY_CFLAGS, CT_FIELD_CFLAGS},          {CT_KEY_CXXFLAGS, CT_FIELD_CXXFLAGS},
        {CT_KEY_LDFLAGS, CT_FIELD_LDFLAGS},        {CT_KEY_BAZEL_LINKLIBS, CT_FIELD_LINK_LAST},
    };
    for (size_t i = 0; i < CT_COUNT(sources); i++) {
        ct_setting flags = ct_prober_setting(cx, prober, toolset->scope, sources[i].key);
        if (flags.values.count) {
            distribute(cx, toolset, ct_flags_clean(cx, prober, flags, toolset->compilers.drop), sources[i].field);
            ct_toolset_add_origin(cx, toolset, sources[i].field, flags.origin.text);
        }
    }
}

static void add_sysroot(ct_context *cx, const ct_prober *prober, ct_toolset *toolset) {
    ct_setting sysroot = ct_prober_setting(cx, prober, toolset->scope, CT_KEY_SYSROOT);
    const char *dir = ct_list_first(sysroot.values);
    if (!dir) {
        return;
    }
    if (!ct_inputs_is_dir(cx, prober->inputs, dir)) {
        ct_fail(cx, CT_BAD_INPUT,
                "the sysroot %s is not a folder\n  %s names it\n  name the folder that holds usr/include", dir,
                sysroot.origin.text);
    }
    ct_list_add(cx, &toolset->compilers.c.flags, CT_CONCAT(cx, "--sysroot=", dir));
    ct_list_add(cx, &toolset->compilers.cxx.flags, CT_CONCAT(cx, "--sysroot=", dir));
    ct_toolset_add_origin(cx, toolset, CT_FIELD_CFLAGS, sysroot.origin.text);
    ct_toolset_add_origin(cx, toolset, CT_FIELD_CXXFLAGS, sysroot.origin.text);
}

static void check_prefix(ct_context *cx, ct_inputs *inputs, const char *prefix) {
    if (!ct_inputs_is_dir(cx, inputs, prefix)) {
        ct_fail(cx, CT_BAD_INPUT,
                "the prefix %s is not a folder\n  --dep-prefix or `prefixes` in crosstie.yaml names it\n"
                "  name the folder that holds include/ and lib/",
                prefix);
    }
    if (ct_list_has(CT_LIST("include", "lib", "lib64"), ct_path_name(prefix)) &&
        !ct_inputs_exists(cx, inputs, ct_path_join(cx, prefix, "include")) &&
        !ct_inputs_exists(cx, inputs, ct_path_join(cx, prefix, "lib"))) {
        ct_fail(cx, CT_BAD_INPUT, "the prefix %s has no include/ or lib/\n  it is one of those itself\n  name %s",
                prefix, ct_path_parent(cx, prefix));
    }
}

static void add_prefixes(ct_context *cx, const ct_prober *prober, ct_toolset *toolset) {
    toolset->prefixes = ct_settings_gather(cx, prober->settings, toolset->scope, CT_KEY_PREFIXES);
    CT_EACH(prefix, toolset->prefixes) {
        check_prefix(cx, prober->inputs, prefix);
        ct_list_add(cx, &toolset->compilers.prefix_dirs, ct_path_join(cx, prefix, "include"));
        ct_toolset_add_origin(cx, toolset, CT_FIELD_PREFIXES, "--dep-prefix or `prefixes` in crosstie.yaml");
    }
}

ct_toolset ct_flags_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_compilers *compilers = &toolset.compilers;
    compilers->drop = ct_settings_gather(cx, prober->settings, toolset.scope, CT_KEY_DROP);
    ct_setting cc = {compilers->c.command, toolset.c_origin}, cxx = {compilers->cxx.command, toolset.cxx_origin};
    compilers->c.command = move_flags_out(cx, prober, &toolset, cc, CT_FIELD_CFLAGS);
    size_t from_c = compilers->link_last.count;
    compilers->cxx.command = move_flags_out(cx, prober, &toolset, cxx, CT_FIELD_CXXFLAGS);
    /* One command is often made from the other. */
    ct_list first = ct_list_slice(cx, compilers->link_last, 0, from_c);
    if (ct_list_equal(first, ct_list_tail(cx, compilers->link_last, from_c))) {
        compilers->link_last = first;
    }
    add_flags(cx, prober, &toolset);
    drop_idle_switches(cx, compilers);
    add_sysroot(cx, prober, &toolset);
    add_prefixes(cx, prober, &toolset);
    return toolset;
}

/* The name of the mode that a flag turns on, if objects that are compiled so need it in their link too. */
static const char *link_mode(const char *flag) {
    ct_list one_of = CT_LIST("-flto", "-fopenmp", "-qopenmp", "-fiopenmp", "-fopenacc", "-fuse-ld=", "--ld-path=");
    CT_EACH(mode, one_of) {
        if (ct_has_prefix(flag, mode)) {
            return mode;
        }
    }
    bool adds_up = ct_has_prefix(flag, "-fsanitize=") || ct_has_prefix(flag, "-fprofile-generate") ||
                   ct_has_prefix(flag, "-fprofile-instr-generate") ||
                   ct_list_has(CT_LIST("--coverage", "-coverage", "-fprofile-arcs", "-pg", "-pthread"), flag);
    return adds_up ? flag : NULL;
}

ct_toolset ct_flags_link_c_objects(ct_context *cx, ct_toolset toolset) {
    ct_compilers *compilers = &toolset.compilers;
    ct_list of_c = ct_list_copy(cx, compilers->c.command), of_links = ct_list_copy(cx, compilers->cxx.command);
    ct_list_extend(cx, &of_c, compilers->c.flags);
    ct_list_extend(cx, &of_links, compilers->cxx.flags);
    ct_list_extend(cx, &of_links, compilers->ldflags);
    ct_list modes = {0}, ldflags = {0};
    CT_EACH(flag, of_links) {
        ct_list_add_optional(cx, &modes, link_mode(flag));
    }
    CT_EACH(flag, of_c) {
        if (compilers->c.kind == compilers->cxx.kind && link_mode(flag) && !ct_list_has(modes, link_mode(flag))) {
            ct_list_add(cx, &ldflags, flag);
            ct_toolset_add_origin(cx, &toolset, CT_FIELD_LDFLAGS, ct_compilers_origin(compilers, CT_FIELD_CFLAGS));
        }
    }
    ct_list_extend(cx, &ldflags, compilers->ldflags);
    compilers->ldflags = ldflags;
    return toolset;
}
