#include "repos/emit/absent.h"

#include "repos/emit/absent_symbol.h"

/* The target that everything absent depends on, so that Bazel's graph shows who needs the repository. */
#define MARKER "crosstie_absent"

static const char *truth(bool value) { return value ? "True" : "False"; }

static const char *absence_arguments(ct_context *cx, ct_absence absence) {
    return ct_format(cx, "%s, late = %s", ct_text_argument(cx, "why", absence.why), truth(absence.fails_late));
}

static const char *attribute_type(enum ct_literal_kind kind) {
    static const char *const types[] = {
        [CT_EXPRESSION] = "string",     [CT_IDENTIFIER] = "string", [CT_STRING] = "string",
        [CT_INTEGER] = "int",           [CT_TRUTH] = "bool",        [CT_STRING_LIST] = "string_list",
        [CT_DICTIONARY] = "string_dict"};
    return types[kind];
}

/* What the project loads from one file. */
struct file {
    ct_label label;
    ct_list symbols, extensions;
    ct_map loads; /* from a symbol to its ct_symbol_loads */
};

/* Bazel checks each tag against the extension's own attributes, so they are made from the tags. */
static void put_extension(ct_context *cx, ct_buffer *text, const ct_references *references, const struct file *file,
                          const char *name) {
    ct_list repositories = {0}, tags = {0};
    bool is_rule = false;
    CT_EACH_ITEM(ct_extension, use, references->extensions) {
        if (!ct_equal(use->name, name) || !ct_equal(ct_label_path(cx, use->file), ct_label_path(cx, file->label))) {
            continue;
        }
        is_rule |= use->is_rule;
        ct_list_extend(cx, &repositories, use->repositories);
        CT_EACH_ITEM(ct_starlark_call, tag, use->tags) {
            ct_list attributes = {0};
            CT_EACH_ITEM(ct_argument, argument, *tag) {
                if (argument->keyword && ct_is_identifier(argument->keyword) &&
                    !(use->is_rule && ct_equal(argument->keyword, "name"))) {
                    ct_list_add(cx, &attributes,
                                ct_format(cx, "(\"%s\", \"%s\")", argument->keyword, attribute_type(argument->kind)));
                }
            }
            ct_list_add(cx, &tags, ct_format(cx, "(\"%s\", [%s])", tag->function, ct_list_join(cx, attributes, ", ")));
        }
    }
    const char *attributes = CT_CONCAT(cx, "_absent.tags([", ct_list_join(cx, tags, ", "), "])");
    if (is_rule) {
        ct_buffer_print(cx, text,
                        "def _make_%s(_context):\n    fail(\"crosstie: \" + _ABSENCE.why)\n"
                        "%s = repository_rule(_make_%s, attrs = %s.get(\"rule\", {}))\n",
                        name, name, name, attributes);
        return;
    }
    ct_buffer_print(
        cx, text,
        "def _make_%s(_context):\n    _absent.make_repositories(%s, _ABSENCE.why)\n"
        "%s = module_extension(_make_%s, tag_classes = {tag: tag_class(attributes) for tag, attributes in %s.items()})\n",
        name, ct_starlark_list(cx, ct_list_unique(cx, repositories)), name, name, attributes);
}

static const char *file_text(ct_context *cx, const ct_draft *draft, const ct_references *references,
                             const struct file *file, ct_absence absence) {
    ct_buffer text = {0};
    ct_buffer_print(cx, &text, "%s_ABSENCE = _absent.absence(native = %s, listing = %s%s)\n",
                    ct_draft_load_support(cx, draft, "absent", "_absent"), truth(absence.is_native),
                    truth(absence.is_for_listing), absence_arguments(cx, absence));
    ct_list symbols = ct_list_sorted_set(cx, file->symbols), extensions = ct_list_sorted_set(cx, file->extensions);
    bool is_safe = true;
    CT_EACH(name, symbols) {
        if (absence.is_native && ct_list_has(draft->support->natives, name)) {
            ct_buffer_print(cx, &text, "%s = _absent.natives[\"%s\"]\n", name, name);
        } else if (!ct_list_has(extensions, name)) {
            is_safe &= ct_absent_symbol_put(cx, &text, name, *(ct_symbol_loads *)ct_map_get(&file->loads, name),
                                            absence.is_for_listing);
        }
    }
    CT_EACH(name, extensions) {
        put_extension(cx, &text, references, file, name);
    }
    ct_buffer_put(cx, &text, !is_safe && absence.is_for_listing ? "_absent.need(_ABSENCE)\n" : "");
    return text.data;
}

static struct file *file_at(ct_context *cx, ct_map *files, ct_list *paths, ct_label label) {
    const char *path = ct_label_path(cx, label);
    struct file *file = ct_map_get(files, path);
    if (!file) {
        file = CT_NEW(cx, struct file);
        file->label = label;
        ct_map_set(cx, files, path, file);
        ct_list_add(cx, paths, path);
    }
    return file;
}

void ct_absent_add_symbols(ct_context *cx, ct_draft *draft, const ct_references *references, ct_absence absence) {
    ct_map files = {0};
    ct_list paths = {0};
    CT_EACH_ITEM(ct_symbol, symbol, references->symbols) {
        struct file *file = file_at(cx, &files, &paths, symbol->file);
        ct_symbol_loads *loads = ct_map_get(&file->loads, symbol->name);
        if (!loads) {
            loads = CT_NEW(cx, ct_symbol_loads);
            ct_map_set(cx, &file->loads, symbol->name, loads);
            ct_list_add(cx, &file->symbols, symbol->name);
        }
        CT_PUSH(cx, loads, symbol); // NOLINT(bugprone-sizeof-expression)
    }
    CT_EACH_ITEM(ct_extension, extension, references->extensions) {
        ct_list_add(cx, &file_at(cx, &files, &paths, extension->file)->extensions, extension->name);
    }
    ct_list_sort(paths);
    CT_EACH(path, paths) {
        const struct file *file = ct_map_get(&files, path);
        /* Support that is not at the root is a guest in a repository that has its own packages. */
        if (!*draft->support_package) {
            ct_draft_add_package(cx, draft, file->label.package);
        }
        ct_draft_add_file(cx, draft, path, CT_TEXT_FILE, file_text(cx, draft, references, file, absence));
    }
    ct_label marker = {.package = draft->support_package, .name = MARKER};
    ct_draft_declare(cx, draft, marker, "absent.marker", absence_arguments(cx, absence));
}

void ct_absent_add_toolchains(ct_context *cx, ct_draft *draft, const ct_references *references) {
    CT_EACH(text, references->toolchains) {
        ct_label label;
        if (ct_label_parse(cx, text, &label)) {
            ct_draft_declare(cx, draft, label, "absent.toolchain", "");
        }
    }
}

void ct_absent_add_target(ct_context *cx, ct_draft *draft, ct_label label, ct_absence absence) {
    if (ct_map_get(&draft->files, ct_label_path(cx, label))) {
        ct_draft_declare(cx, draft, label, "absent.export", "");
    } else if (ct_has_suffix(label.name, "toolchain_type")) {
        /* Bazel analyses it for each toolchain that is registered, wanted or not. */
        ct_draft_declare(cx, draft, label, "absent.toolchain_type", "");
    } else {
        ct_draft_declare(cx, draft, label, "absent.missing", absence_arguments(cx, absence));
    }
}

ct_tree ct_absent_repository(ct_context *cx, const char *name, const ct_support *support,
                             const ct_references *references, ct_absence absence) {
    ct_draft draft = ct_draft_start(name);
    ct_draft_add_support(cx, &draft, "", support);
    ct_absent_add_symbols(cx, &draft, references, absence);
    ct_absent_add_toolchains(cx, &draft, references);
    ct_label label;
    CT_EACH(flag, absence.flags) {
        bool has_value = ct_has_suffix(flag, "=");
        if (ct_label_parse(cx, ct_copy(cx, flag, strlen(flag) - has_value), &label)) {
            ct_draft_declare(
                cx, &draft, label, "absent.flag",
                CT_CONCAT(cx, ct_text_argument(cx, "why", absence.why), ", has_value = ", truth(has_value)));
        }
    }
    CT_EACH(text, references->labels) {
        if (ct_label_parse(cx, text, &label)) {
            ct_absent_add_target(cx, &draft, label, absence);
        }
    }
    return ct_draft_finish(cx, &draft);
}
