#include "model/toolchain_file.h"

#include <errno.h>

#include "base/env.h"
#include "base/file.h"

#define RENEW "renew it with `crosstie generate`"

/* One walk over the fields serves both directions, so that they cannot drift apart. Each visit_ function writes
 * its field to the document, or reads it from there. An empty field has no key. */
struct walk {
    ct_context *cx;
    ct_yaml_doc *document;
    bool reading;
    const char *section; /* with its final dot */
};

static _Noreturn void refuse_damaged(const struct walk *walk) {
    ct_fail(walk->cx, CT_FAILED, "%s is damaged\n  settings are missing from it\n  " RENEW, walk->document->path);
}

static struct walk enter(const struct walk *walk, const char *name) {
    struct walk inner = *walk;
    inner.section = CT_CONCAT(walk->cx, walk->section, name, ".");
    return inner;
}

static void visit_values(const struct walk *walk, const char *name, enum ct_yaml_type type, ct_list *field) {
    const char *key = CT_CONCAT(walk->cx, walk->section, name);
    const ct_yaml_entry *entry = ct_yaml_doc_find(walk->document, key);
    if (walk->reading && entry) {
        *field = entry->values;
    } else if (!walk->reading && field->count) {
        ct_yaml_doc_add(walk->cx, walk->document, key, type, *field);
    }
}

static void visit_list(const struct walk *walk, const char *name, ct_list *field) {
    visit_values(walk, name, CT_YAML_SEQUENCE, field);
}

static void visit_text(const struct walk *walk, const char *name, const char **field) {
    ct_list values = {0};
    ct_list_add_optional(walk->cx, &values, *field);
    visit_values(walk, name, CT_YAML_SCALAR, &values);
    *field = ct_list_first(values);
}

static void visit_bool(const struct walk *walk, const char *name, bool *field) {
    const char *text = *field ? "true" : NULL;
    visit_text(walk, name, &text);
    *field = text != NULL;
}

static size_t index_of(const struct walk *walk, const char *text, const char *const names[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (ct_equal(text, names[i])) {
            return i;
        }
    }
    refuse_damaged(walk);
}

static size_t visit_enum(const struct walk *walk, const char *name, size_t value, const char *const names[],
                         size_t count) {
    const char *text = walk->reading ? NULL : names[value];
    visit_text(walk, name, &text);
    return index_of(walk, text, names, count);
}

/* As KIND=PATH. */
static void visit_search(const struct walk *walk, ct_search_list *search) {
    static const char *const kinds[CT_SEARCH_KIND_COUNT] = {
        [CT_SEARCH_FIXED] = "fixed",       [CT_SEARCH_FRONT] = "front",         [CT_SEARCH_ADDED] = "added",
        [CT_SEARCH_BUILTIN] = "builtin",   [CT_SEARCH_FRAMEWORK] = "framework", [CT_SEARCH_ABSENT] = "absent",
        [CT_SEARCH_RELATIVE] = "relative", [CT_SEARCH_FORCED] = "forced",
    };
    ct_context *cx = walk->cx;
    ct_list pairs = {0};
    CT_EACH_ITEM(ct_search_entry, entry, *search) {
        ct_list_add(cx, &pairs, CT_CONCAT(cx, kinds[entry->kind], "=", entry->path));
    }
    visit_list(walk, "search", &pairs);
    if (!walk->reading) {
        return;
    }
    CT_EACH(pair, pairs) {
        enum ct_search_kind kind = index_of(walk, ct_pair_name(cx, pair), kinds, CT_COUNT(kinds));
        CT_PUSH(cx, search, (ct_search_entry){kind, ct_pair_value(pair)});
    }
}

/* As STAMP=PATH. */
static void visit_stamps(const struct walk *walk, const char *key, ct_stamps *stamps) {
    ct_context *cx = walk->cx;
    ct_list pairs = {0};
    CT_EACH_ITEM(ct_stamp, file, *stamps) {
        ct_list_add(cx, &pairs, CT_CONCAT(cx, file->stamp, "=", file->path));
    }
    visit_list(walk, key, &pairs);
    if (!walk->reading) {
        return;
    }
    CT_EACH(pair, pairs) {
        CT_PUSH(cx, stamps, (ct_stamp){.path = ct_pair_value(pair), .stamp = ct_pair_name(cx, pair)});
    }
}

/* As FIELD=ORIGIN. */
static void visit_origins(const struct walk *walk, const char *origins[CT_FIELD_COUNT]) {
    ct_list pairs = {0};
    for (size_t i = 0; i < CT_FIELD_COUNT; i++) {
        if (origins[i]) {
            ct_list_add(walk->cx, &pairs, CT_CONCAT(walk->cx, ct_field_names[i], "=", origins[i]));
        }
    }
    visit_list(walk, "origins", &pairs);
    for (size_t i = 0; i < CT_FIELD_COUNT; i++) {
        origins[i] = ct_env_get(pairs, ct_field_names[i]);
    }
}

static void visit_driver(struct walk walk, ct_driver *driver) {
    visit_list(&walk, "command", &driver->command);
    driver->kind = visit_enum(&walk, "kind", driver->kind, ct_compiler_kind_names, CT_COUNT(ct_compiler_kind_names));
    visit_list(&walk, "flags", &driver->flags);
    visit_search(&walk, &driver->search);
    visit_stamps(&walk, "files", &driver->files);
    ct_list traits = ct_trait_names(walk.cx, driver->traits);
    visit_list(&walk, "traits", &traits);
    driver->traits = ct_traits_named(traits);
}

static void visit_compilers(struct walk walk, ct_compilers *compilers) {
    visit_text(&walk, "triple", &compilers->triple);
    if (!compilers->triple) {
        return;
    }
    visit_text(&walk, "id", &compilers->id);
    compilers->role = visit_enum(&walk, "role", compilers->role, ct_role_names, CT_COUNT(ct_role_names));
    visit_driver(enter(&walk, "cc"), &compilers->c);
    visit_driver(enter(&walk, "cxx"), &compilers->cxx);
    visit_list(&walk, "cppflags", &compilers->cppflags);
    visit_list(&walk, "prefix_folders", &compilers->prefix_dirs);
    visit_list(&walk, "ldflags", &compilers->ldflags);
    visit_list(&walk, "link_last", &compilers->link_last);
    visit_list(&walk, "loader_folders", &compilers->loader_dirs);
    for (size_t i = 0; i < CT_TOOL_COUNT; i++) {
        visit_list(&walk, ct_tools[i].name, &compilers->tools[i]);
    }
    visit_bool(&walk, "binutils_named", &compilers->binutils_named);
    visit_list(&walk, "env", &compilers->env);
    visit_list(&walk, "drop", &compilers->drop);
    visit_list(&walk, "hide", &compilers->hide);
    visit_text(&walk, "cuda_path", &compilers->cuda_path);
    visit_list(&walk, "nvcc", &compilers->nvcc);
    visit_list(&walk, "cuda_clang", &compilers->cuda_clang);
    visit_stamps(&walk, "nvcc_files", &compilers->nvcc_files);
    visit_stamps(&walk, "cuda_clang_files", &compilers->cuda_clang_files);
    visit_stamps(&walk, "hipcc_files", &compilers->hipcc_files);
    visit_list(&walk, "amd_gpus", &compilers->amd_gpus);
    visit_bool(&walk, "cuda_compiler_named", &compilers->cuda_compiler_named);
    visit_origins(&walk, compilers->origins);
    /* A stored file may have only the origin. */
    compilers->cuda_compiler_named |= compilers->origins[CT_FIELD_CUDA_COMPILER] != NULL;
    visit_text(&walk, "fingerprint", &compilers->fingerprint);
}

static void visit_python(struct walk walk, ct_python *python) {
    visit_text(&walk, "id", &python->id);
    visit_text(&walk, "interpreter", &python->interpreter);
    visit_text(&walk, "version", &python->version);
    visit_list(&walk, "venv_packages", &python->venv_packages);
    visit_list(&walk, "env", &python->env);
    visit_list(&walk, "others_env", &python->others_env);
    visit_stamps(&walk, "files", &python->files);
    visit_text(&walk, "headers", &python->headers);
    visit_text(&walk, "library", &python->library);
    visit_text(&walk, "fingerprint", &python->fingerprint);
}

static void visit_toolchain(const struct walk *walk, ct_toolchain *toolchain) {
    visit_text(walk, "bazel.version", &toolchain->bazel_version);
    visit_compilers(enter(walk, "target"), &toolchain->target);
    visit_compilers(enter(walk, "exec"), &toolchain->exec);
    visit_python(enter(walk, "python"), &toolchain->python);
}

ct_yaml_doc ct_toolchain_doc(ct_context *cx, const ct_toolchain *toolchain) {
    ct_yaml_doc document = {0};
    struct walk walk = {.cx = cx, .document = &document, .section = ""};
    const char *format = CT_FORMAT_VERSION;
    ct_toolchain copy = *toolchain;
    visit_text(&walk, "format", &format);
    visit_toolchain(&walk, &copy);
    return document;
}

const char *ct_toolchain_text(ct_context *cx, const ct_toolchain *toolchain) {
    ct_yaml_doc document = ct_toolchain_doc(cx, toolchain);
    return ct_yaml_doc_text(cx, &document);
}

const char *ct_component_text(ct_context *cx, const ct_compilers *compilers) {
    ct_toolchain toolchain = {0};
    ct_compilers *section = compilers->role == CT_EXEC ? &toolchain.exec : &toolchain.target;
    *section = *compilers;
    memset(section->origins, 0, sizeof section->origins);
    return ct_toolchain_text(cx, &toolchain);
}

static bool compilers_are_whole(const ct_compilers *compilers) {
    return !compilers->triple ||
           (compilers->id && compilers->fingerprint && compilers->c.command.count && compilers->cxx.command.count);
}

static bool python_is_whole(const ct_python *python) { return !python->interpreter || (python->version && python->id); }

ct_toolchain *ct_toolchain_parse(ct_context *cx, const char *path, ct_buffer text) {
    ct_yaml_doc document = ct_yaml_doc_parse(cx, path, text, CT_FAILED);
    struct walk walk = {.cx = cx, .document = &document, .reading = true, .section = ""};
    const char *format = NULL;
    visit_text(&walk, "format", &format);
    if (!ct_equal(format, CT_FORMAT_VERSION)) {
        ct_fail(cx, CT_FAILED,
                "%s has format version %s\n  this crosstie reads version " CT_FORMAT_VERSION "\n  " RENEW, path,
                format ? format : "none");
    }
    ct_toolchain *toolchain = CT_NEW(cx, ct_toolchain);
    visit_toolchain(&walk, toolchain);
    if (!compilers_are_whole(&toolchain->target) || !compilers_are_whole(&toolchain->exec) ||
        !python_is_whole(&toolchain->python)) {
        refuse_damaged(&walk);
    }
    return toolchain;
}

ct_toolchain *ct_toolchain_read(ct_context *cx, const char *path) {
    ct_buffer text;
    if (!ct_file_read(cx, path, 64 * CT_MIB, &text)) {
        ct_fail(cx, CT_FAILED, "cannot read the toolchain %s\n  %s\n  " RENEW, path, strerror(errno));
    }
    return ct_toolchain_parse(cx, path, text);
}
