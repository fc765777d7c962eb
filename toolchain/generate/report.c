#include "generate/report.h"

#include <stdio.h>

#include "base/path.h"
#include "base/quote.h"
#include "model/names.h"
#include "model/toolchain_file.h"

enum { MOST_KEYS = 8, KEYS_OF_MANY = 6, MOST_FILES = 3 };

struct reading {
    const char *path;
    const ct_toolchain *toolchain;
};

static void read_toolchain(ct_context *cx, void *data) {
    struct reading *reading = data;
    reading->toolchain = ct_toolchain_read(cx, reading->path);
}

const ct_toolchain *ct_report_read_earlier(ct_context *cx, const char *package_dir) {
    struct reading reading = {.path = ct_path_join(cx, package_dir, CT_TOOLCHAIN_FILE)};
    ct_try(cx, read_toolchain, &reading);
    return reading.toolchain;
}

static void add_differences(ct_context *cx, ct_list *keys, const ct_yaml_doc *from, const ct_yaml_doc *to) {
    for (const ct_yaml_entry *entry = from->first; entry; entry = entry->next) {
        const ct_yaml_entry *other = ct_yaml_doc_find(to, entry->key);
        bool is_derived = ct_has_suffix(entry->key, ".id") || ct_has_suffix(entry->key, ".origins");
        if (!is_derived && !(other && ct_list_equal(entry->values, other->values))) {
            ct_list_add(cx, keys, entry->key);
        }
    }
}

/* By name only: a value may be long, or private. */
static const char *changed_keys(ct_context *cx, const ct_toolchain *earlier, const ct_toolchain *toolchain) {
    ct_yaml_doc before = ct_toolchain_doc(cx, earlier), after = ct_toolchain_doc(cx, toolchain);
    ct_list keys = {0}, shown = {0};
    add_differences(cx, &keys, &after, &before);
    add_differences(cx, &keys, &before, &after);
    keys = ct_list_unique(cx, keys);
    CT_EACH(key, keys) {
        const char *of_exec = ct_skip_prefix(key, "exec.");
        if (!of_exec || !ct_list_has(keys, CT_CONCAT(cx, "target.", of_exec))) {
            ct_list_add(cx, &shown, ct_has_suffix(key, ".hide") ? "the hidden headers" : key);
        }
    }
    if (shown.count > MOST_KEYS) {
        return ct_format(cx, "%s and %zu more", ct_list_join(cx, ct_list_slice(cx, shown, 0, KEYS_OF_MANY), ", "),
                         shown.count - KEYS_OF_MANY);
    }
    return shown.count ? ct_list_join(cx, shown, ", ") : "the files and flags for Bazel, but no compiler or Python";
}

static void describe_toolset(ct_context *cx, ct_buffer *report, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_buffer_print(cx, report, "  %-7s %s, %s (%s %s for %s)\n", ct_role_names[compilers->role],
                    ct_quote_command(cx, compilers->c.command), ct_quote_command(cx, compilers->cxx.command),
                    ct_compiler_kind_names[compilers->cxx.kind], toolset->version, compilers->triple);
}

static void describe_site(ct_context *cx, ct_buffer *report, const ct_site *site) {
    const ct_compilers *target = &site->target.compilers, *exec = &site->exec.compilers;
    describe_toolset(cx, report, &site->target);
    if (!site->target.native || !ct_list_equal(target->c.command, exec->c.command) ||
        !ct_list_equal(target->cxx.command, exec->cxx.command)) {
        describe_toolset(cx, report, &site->exec);
    }
    if (target->cuda_path) {
        ct_buffer_print(cx, report, "  cuda    %s\n", target->cuda_path);
    }
    CT_EACH_ITEM(ct_found_python, found, site->pythons) {
        ct_buffer_print(cx, report, "  python  %s (%s%s)\n", found->python.interpreter, found->python.version,
                        ct_has_suffix(found->abi.name, "t") ? ", free-threaded" : "");
    }
    if (!site->pythons.count) {
        ct_buffer_put(cx, report, "  python  none: left to the project\n");
    }
}

const char *ct_report_generation(ct_context *cx, const ct_workspace *workspace, const ct_site *site,
                                 const ct_toolchain *toolchain, bool wrote, const ct_toolchain *earlier) {
    ct_buffer report = {0};
    const char *name = *workspace->package ? CT_CONCAT(cx, "//", workspace->package) : "the toolchain";
    ct_buffer_print(cx, &report, "crosstie: %s %s for Bazel %s\n", name, wrote ? "generated" : "is unchanged,",
                    toolchain->bazel_version);
    describe_site(cx, &report, site);
    if (wrote && earlier) {
        ct_buffer_print(cx, &report, "  changed %s\n", changed_keys(cx, earlier, toolchain));
    }
    return ct_quote_terminal(cx, report.data);
}

void ct_report_changed_files(ct_context *cx, ct_list paths) {
    if (!paths.count) {
        return;
    }
    const char *more = paths.count > MOST_FILES ? ct_format(cx, " and %zu more", paths.count - MOST_FILES) : "";
    const char *names = ct_list_join(cx, ct_list_slice(cx, paths, 0, MOST_FILES), ", ");
    fprintf(stderr, "  after a change to %s%s\n", ct_quote_terminal(cx, names), more);
}
