#include "watch/header_roots.h"

#include "base/file.h"
#include "base/path.h"
#include "plan/dispatch.h"
#include "plan/headers/audit.h"
#include "watch/named_files.h"

/* The wrapper decides which folders are searched, so it is asked for a plan. */
static ct_list search_order(ct_context *cx, const ct_prober *prober, ct_compilers compilers, const char *source) {
    compilers.hide = (ct_list){0};
    ct_plan plan = {.entry = {.name = "cc", .bin = prober->scratch, .compilers = &compilers}};
    ct_plan_make(cx, &plan, CT_LIST("-E", source), CT_LIST(CT_CONCAT(cx, "TMPDIR=", prober->scratch)));
    ct_list dirs = {0};
    if (plan.audit) {
        CT_EACH_HOST_DIR(dir, &plan.audit->dirs) {
            ct_list_add(cx, &dirs, dir->path);
        }
    }
    return dirs;
}

/* A forced include may lie outside every include directory, and so may what it includes from beside itself. */
static void add_forced_include(ct_context *cx, ct_roots_builder *builder, const char *path, ct_map *seen) {
    const char *real = ct_inputs_real(cx, builder->inputs, path);
    if (!ct_map_add_key(cx, seen, real ? real : path)) {
        return;
    }
    ct_roots_add(cx, builder, CT_SINGLE_FILE, path);
    ct_buffer text;
    if (!ct_inputs_read(cx, builder->inputs, path, 16 * CT_MIB, &text)) {
        return;
    }
    ct_list names = ct_quoted_includes(cx, text.data);
    CT_EACH(name, names) {
        const char *beside = ct_path_anchor(cx, ct_path_parent(cx, path), name);
        if (ct_inputs_is_file(cx, builder->inputs, beside)) {
            add_forced_include(cx, builder, beside, seen);
        }
    }
}

/* Any flag may name a file that compiles read: -fprofile-use=FILE, -fplugin=FILE, -fsanitize-ignorelist=FILE. */
static void add_files_of_flags(ct_context *cx, ct_roots_builder *builder, ct_list flags) {
    CT_EACH(flag, flags) {
        if (ct_has_prefix(flag, "-D") || ct_has_prefix(flag, "-Wl,")) {
            continue;
        }
        ct_list parts = ct_list_split(cx, flag, *flag == '-' ? "=," : "");
        CT_EACH(part, parts) {
            if (*part != '/') {
                continue;
            }
            if (ct_inputs_is_file(cx, builder->inputs, part)) {
                ct_roots_add(cx, builder, CT_SINGLE_FILE, part);
            } else if (ct_has_prefix(flag, "-fprofile-use=") || ct_has_prefix(flag, "-fprofile-instr-use=")) {
                ct_roots_add(cx, builder, CT_HEADER_TREE, part);
            }
        }
    }
}

/* GPU compilers add these themselves. */
static void add_gpu_dirs(ct_context *cx, const ct_prober *prober, ct_roots_builder *builder,
                         const ct_compilers *compilers) {
    if (compilers->cuda_path) {
        ct_roots_add(cx, builder, CT_HEADER_TREE, ct_path_join(cx, compilers->cuda_path, "include"));
        ct_roots_add(cx, builder, CT_LIBRARY_DIR_ROOT, ct_path_join(cx, compilers->cuda_path, "nvvm/libdevice"));
    }
    const char *rocm = ct_settings_text(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_ROCM_PATH);
    if (rocm && compilers->tools[CT_HIPCC].count) {
        ct_roots_add(cx, builder, CT_HEADER_TREE, ct_path_join(cx, rocm, "include"));
    }
}

ct_roots ct_header_roots(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_roots_builder builder = {.inputs = prober->inputs, .workspace_root = prober->workspace_root};
    builder.roots.hidden = compilers->hide;
    ct_roots_add_all(cx, &builder, CT_HEADER_TREE, search_order(cx, prober, *compilers, "any.c"));
    ct_roots_add_all(cx, &builder, CT_HEADER_TREE, search_order(cx, prober, *compilers, "any.cc"));
    add_gpu_dirs(cx, prober, &builder, compilers);

    /* Flags and variables add the directories that do not exist yet, and the forced includes. A relative one is Bazel's
     * to watch. */
    ct_list paths = ct_toolset_all_includes(cx, toolset);
    ct_map seen = {0};
    CT_EACH(path, paths) {
        if (*path != '/') {
            continue;
        }
        if (ct_inputs_is_file(cx, prober->inputs, path)) {
            add_forced_include(cx, &builder, path, &seen);
        } else {
            ct_roots_add(cx, &builder, CT_HEADER_TREE, path);
        }
    }
    const ct_list flags[] = {compilers->cppflags, compilers->c.flags, compilers->cxx.flags,
                             ct_list_tail(cx, compilers->c.command, 1), ct_list_tail(cx, compilers->cxx.command, 1)};
    for (size_t i = 0; i < CT_COUNT(flags); i++) {
        add_files_of_flags(cx, &builder, flags[i]);
    }
    /* A component's id covers these too, but not a change that comes and goes during a build. */
    ct_roots_add_all(cx, &builder, CT_SINGLE_FILE, toolset->programs);
    return builder.roots;
}
