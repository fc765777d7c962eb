#include "watch/library_roots.h"

#include <fnmatch.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/linker_args.h"
#include "watch/named_files.h"

/* What a linker's command line names. */
struct named {
    const ct_prober *prober;
    ct_list link_dirs, load_dirs, files;
    const char *sysroot;
    ct_map seen;
};

/* The value of an option that comes as -OPTION VALUE or -OPTION=VALUE, with one dash or two. It may advance `at`. */
static const char *value_of(ct_list args, size_t *at, const char *option) {
    const char *arg = args.items[*at], *rest = *arg == '-' ? ct_skip_prefix(arg + strspn(arg, "-"), option) : NULL;
    if (!rest) {
        return NULL;
    }
    if (!*rest) {
        return *at + 1 < args.count ? args.items[++*at] : NULL;
    }
    bool is_one_letter = !option[1] && arg[1] != '-';
    if (is_one_letter) {
        return rest;
    }
    return *rest == '=' ? rest + 1 : NULL;
}

/* A file that links write must not count as their input, or each build would cause the next. */
static bool skips_output(ct_list args, size_t *at) {
    ct_list outputs = CT_LIST("Map", "map", "dependency-file", "out-implib", "why-extract", "output");
    CT_EACH(option, outputs) {
        if (value_of(args, at, option)) {
            return true;
        }
    }
    return ct_equal(args.items[*at], "-o") && value_of(args, at, "o");
}

static void read_args(ct_context *cx, struct named *named, ct_list args);

static void add_file(ct_context *cx, struct named *named, const char *name, bool is_response_file) {
    const ct_prober *prober = named->prober;
    const char *path = ct_path_anchor(cx, prober->workspace_root, name);
    if (ct_path_within(path, prober->scratch) || !ct_inputs_is_file(cx, prober->inputs, path) ||
        !ct_map_add_key(cx, &named->seen, path)) {
        return;
    }
    ct_list_add(cx, &named->files, path);
    ct_buffer text;
    if (!ct_inputs_read(cx, prober->inputs, path, CT_MIB, &text) || strlen(text.data) != text.length) {
        return;
    }
    if (is_response_file) {
        read_args(cx, named, ct_split_response(cx, text.data));
        return;
    }
    ct_list others = ct_linker_script_paths(cx, text.data);
    CT_EACH(other, others) {
        if (*other == '/' && ct_inputs_is_dir(cx, prober->inputs, other)) {
            ct_list_add(cx, &named->link_dirs, other); /* from SEARCH_DIR */
        } else {
            add_file(cx, named, other, false);
        }
    }
}

static void add_dirs(ct_context *cx, const struct named *named, ct_list *dirs, const char *value) {
    ct_list given = ct_list_split(cx, value, ":");
    CT_EACH(dir, given) {
        if (*dir == '=') {
            dir = CT_CONCAT(cx, named->sysroot ? named->sysroot : "", dir + 1);
        }
        /* A relative one, or one from $ORIGIN, is the project's. */
        if (*dir == '/' && !ct_path_within(dir, named->prober->scratch)) {
            ct_list_add(cx, dirs, dir);
        }
    }
}

/* Any argument that names a file counts, whichever option it belongs to. */
static void read_arg(ct_context *cx, struct named *named, ct_list args, size_t *at) {
    const char *arg = args.items[*at], *value;
    if (skips_output(args, at) || ct_has_prefix(arg, "-plugin-opt")) {
        return;
    }
    if ((value = value_of(args, at, "sysroot")) || (value = value_of(args, at, "syslibroot"))) {
        named->sysroot = value;
    } else if ((value = value_of(args, at, "L")) || (value = value_of(args, at, "library-path")) ||
               (value = value_of(args, at, "rpath-link"))) {
        add_dirs(cx, named, &named->link_dirs, value);
    } else if ((value = value_of(args, at, "rpath")) || (value = value_of(args, at, "R"))) {
        add_dirs(cx, named, &named->load_dirs, value);
    } else if ((value = value_of(args, at, "T"))) {
        add_file(cx, named, value, false);
    } else if (*arg == '@') {
        add_file(cx, named, arg + 1, true);
    } else if (*arg != '-' || strchr(arg, '=')) {
        add_file(cx, named, *arg == '-' ? ct_pair_value(arg) : arg, false);
    }
}

static void read_args(ct_context *cx, struct named *named, ct_list args) {
    for (size_t at = 0; at < args.count; at++) {
        read_arg(cx, named, args, &at);
    }
}

/* For a driver that does not show its linker's command. */
static ct_list linker_args_of_flags(ct_context *cx, const ct_compilers *compilers) {
    ct_args args = {0};
    ct_list texts = {0};
    ct_args_parse(cx, &args, compilers->c.flags, "the site's flags");
    ct_args_parse(cx, &args, compilers->cxx.flags, "the site's flags");
    ct_args_parse(cx, &args, compilers->ldflags, "the site's flags");
    ct_args_parse(cx, &args, compilers->link_last, "the site's flags");
    CT_EACH_ARG(arg, args) {
        ct_list_extend(cx, &texts, ct_linker_args_of(cx, arg));
        if (ct_arg_is(arg, CT_INPUT) || ct_has_prefix(arg->text, "-T") || ct_has_prefix(arg->text, "--sysroot")) {
            ct_arg_spell(cx, &texts, arg);
        }
    }
    return texts;
}

/* Each line of ld.so.conf is a directory, or `include PATTERN` with a wildcard in its last part. */
static void add_loaders_dirs(ct_context *cx, struct named *named, const char *path) {
    ct_inputs *inputs = named->prober->inputs;
    ct_buffer text;
    if (!ct_map_add_key(cx, &named->seen, path) || !ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        return;
    }
    ct_list lines = ct_list_split(cx, text.data, "\n");
    CT_EACH(line, lines) {
        line = ct_trim(cx, ct_copy(cx, line, strcspn(line, "#")));
        const char *included = ct_skip_prefix(line, "include ");
        if (!included) {
            add_dirs(cx, named, &named->load_dirs, line);
            continue;
        }
        const char *pattern = ct_path_join(cx, ct_path_parent(cx, path), ct_trim(cx, included));
        const char *dir = ct_path_parent(cx, pattern);
        ct_list names = ct_inputs_list(cx, inputs, dir);
        CT_EACH(name, names) {
            if (fnmatch(ct_path_name(pattern), name, 0) == 0) {
                add_loaders_dirs(cx, named, ct_path_join(cx, dir, name));
            }
        }
    }
}

/* GNU ld's --verbose shows them as SEARCH_DIR("=/usr/lib"). Apple's has two. */
static void add_linkers_own_dirs(ct_context *cx, struct named *named, const ct_toolset *toolset) {
    const char *text = toolset->linker_script ? toolset->linker_script : "";
    for (const char *at = text; (at = strstr(at, "SEARCH_DIR(\""));) {
        at = strchr(at, '"') + 1;
        add_dirs(cx, named, &named->link_dirs, ct_copy(cx, at, strcspn(at, "\"")));
    }
    if (ct_machine_is_mac(toolset->machine)) {
        add_dirs(cx, named, &named->link_dirs, "=/usr/lib:=/usr/local/lib");
    }
}

/* The loader ignores the compiler's sysroot, and dlopen can find a library that no link has read. */
static void add_loaders_own_dirs(ct_context *cx, struct named *named, const ct_toolset *toolset) {
    if (ct_machine_is_mac(toolset->machine)) {
        add_dirs(cx, named, &named->load_dirs, "/usr/local/lib:/usr/lib");
    } else {
        add_dirs(cx, named, &named->load_dirs, "/lib:/usr/lib:/lib64:/usr/lib64");
        add_loaders_dirs(cx, named, "/etc/ld.so.conf");
    }
}

/* clang names its sanitizers' and profilers' libraries by their paths, and only when they are asked for. */
static ct_list clang_runtime_dirs(ct_context *cx, const ct_toolset *toolset) {
    ct_list dirs = {0};
    CT_EACH_ITEM(ct_search_entry, entry, toolset->compilers.c.search) {
        if (strstr(entry->path, "/clang/") && ct_has_suffix(entry->path, "/include")) {
            const char *lib = CT_CONCAT(cx, ct_path_parent(cx, entry->path), "/lib/");
            CT_ADD(cx, &dirs, CT_CONCAT(cx, lib, ct_machine_is_mac(toolset->machine) ? "darwin" : "linux"),
                   CT_CONCAT(cx, lib, toolset->compilers.triple));
        }
    }
    return dirs;
}

static struct named read_link(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    struct named named = {.prober = prober};
    read_args(cx, &named, toolset->linker_args);
    ct_list_extend(cx, &named.link_dirs, toolset->link_dirs);
    read_args(cx, &named, linker_args_of_flags(cx, compilers));
    ct_list_extend(cx, &named.link_dirs, ct_env_dirs(cx, compilers->env, "LIBRARY_PATH"));
    add_linkers_own_dirs(cx, &named, toolset);
    ct_list_extend(cx, &named.link_dirs, toolset->runtime_dirs);
    return named;
}

static ct_roots_builder with_dirs(ct_context *cx, const ct_prober *prober, ct_list dirs) {
    ct_roots_builder builder = {.inputs = prober->inputs, .workspace_root = prober->workspace_root};
    ct_roots_add_all(cx, &builder, CT_LIBRARY_DIR_ROOT, dirs);
    return builder;
}

ct_list ct_linker_search_dirs(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    ct_roots roots = with_dirs(cx, prober, read_link(cx, prober, toolset).link_dirs).roots;
    ct_list dirs = {0};
    CT_EACH_ITEM(ct_root, root, roots) {
        ct_list_add(cx, &dirs, root->path);
    }
    return dirs;
}

ct_roots ct_library_roots(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, ct_list served_dirs) {
    const ct_compilers *compilers = &toolset->compilers;
    struct named named = read_link(cx, prober, toolset);
    if (toolset->native) {
        add_loaders_own_dirs(cx, &named, toolset);
    }
    ct_list dirs = named.link_dirs;
    ct_list_extend(cx, &dirs, ct_env_dirs(cx, compilers->env, ct_machine_loader_path(toolset->machine)));
    ct_list_extend(cx, &dirs, clang_runtime_dirs(cx, toolset));
    ct_list_extend(cx, &dirs, named.load_dirs);
    ct_list_extend(cx, &dirs, ct_env_dirs(cx, compilers->env, "LD_RUN_PATH"));
    ct_list_extend(cx, &dirs, served_dirs);
    if (compilers->cuda_path) {
        CT_ADD(cx, &dirs, CT_CONCAT(cx, compilers->cuda_path, "/lib"), CT_CONCAT(cx, compilers->cuda_path, "/lib64"));
    }
    ct_roots_builder builder = with_dirs(cx, prober, dirs);
    ct_roots_add_all(cx, &builder, CT_SINGLE_FILE, named.files);
    ct_roots_add_all(cx, &builder, CT_SINGLE_FILE, toolset->other_linkers);
    ct_roots_add_all(cx, &builder, CT_SINGLE_FILE, toolset->programs);
    return builder.roots;
}
