#include "repos/emit/absent.h"

#include <ctype.h>

#include "base/buffer.h"

/* The target that everything absent depends on, so that Bazel's graph shows who needs the repository. */
#define MARKER "crosstie_absent"

static const char *truth(bool value) { return value ? "True" : "False"; }

static const char *absence_arguments(ct_context *cx, ct_absence absence) {
    return ct_format(cx, "%s, late = %s", ct_text_argument(cx, "why", absence.why), truth(absence.fails_late));
}

static void put_function(ct_context *cx, ct_buffer *text, const char *name, const char *symbol) {
    ct_buffer_print(cx, text, "def %s(*args, **kwargs):\n    return _crosstie.call(_ABSENCE, \"%s\", args, kwargs)\n",
                    name, symbol);
}

static bool is_constant(const char *name) {
    while (*name && !islower((unsigned char)*name)) {
        name++;
    }
    return !*name;
}

static const char *struct_of(ct_context *cx, ct_buffer *text, const char *name, ct_list fields) {
    ct_list members = {0};
    CT_EACH(field, fields) {
        const char *function = ct_format(cx, "_%s_%zu", name, members.count);
        put_function(cx, text, function, CT_CONCAT(cx, name, ".", field));
        ct_list_add(cx, &members, CT_CONCAT(cx, field, " = ", function));
    }
    return CT_CONCAT(cx, "_crosstie.struct(", ct_list_join(cx, members, ", "), ")");
}

/* What kind of thing it is can only be told from its name and its uses. */
static void put_symbol(ct_context *cx, ct_buffer *text, const char *name, ct_list fields) {
    const char *value;
    if (ct_has_suffix(name, "Info")) {
        value = "_crosstie.provider()";
    } else if (ct_has_suffix(name, "_aspect")) {
        value = "_crosstie.aspect()";
    } else if (fields.count) {
        value = struct_of(cx, text, name, fields);
    } else if (is_constant(name)) {
        value = "_crosstie.labels()";
    } else {
        put_function(cx, text, name, name);
        return;
    }
    ct_buffer_print(cx, text, "%s = _crosstie.global_or(_ABSENCE, \"%s\", %s)\n", name, name, value);
}

static const char *attribute_type(enum ct_literal_kind kind) {
    static const char *const types[] = {
        [CT_EXPRESSION] = "string",     [CT_IDENTIFIER] = "string", [CT_STRING] = "string",
        [CT_INTEGER] = "int",           [CT_TRUTH] = "bool",        [CT_STRING_LIST] = "string_list",
        [CT_DICTIONARY] = "string_dict"};
    return types[kind];
}

/* Bazel checks each tag against the extension's own attributes, so they are made from the tags. */
static void put_extension(ct_context *cx, ct_buffer *text, const ct_references *references, const char *file,
                          const char *name) {
    ct_list repositories = {0}, tags = {0};
    CT_EACH_ITEM(ct_extension, use, references->extensions) {
        if (!ct_equal(use->name, name) || !ct_equal(ct_label_text(cx, use->file), file)) {
            continue;
        }
        ct_list_extend(cx, &repositories, use->repositories);
        CT_EACH_ITEM(ct_starlark_call, tag, use->tags) {
            ct_list attributes = {0};
            CT_EACH_ITEM(ct_argument, argument, *tag) {
                if (argument->keyword && ct_is_identifier(argument->keyword)) {
                    ct_list_add(cx, &attributes,
                                ct_format(cx, "(\"%s\", \"%s\")", argument->keyword, attribute_type(argument->kind)));
                }
            }
            ct_list_add(cx, &tags, ct_format(cx, "(\"%s\", [%s])", tag->function, ct_list_join(cx, attributes, ", ")));
        }
    }
    ct_buffer_print(cx, text,
                    "def _make_%s(_context):\n    _crosstie.make_repositories(%s)\n"
                    "%s = module_extension(_make_%s, tag_classes = {tag: tag_class(attributes) for tag, attributes in "
                    "_crosstie.tags([%s]).items()})\n",
                    name, ct_starlark_list(cx, ct_list_unique(cx, repositories)), name, name,
                    ct_list_join(cx, tags, ", "));
}

/* What the project loads from one file. */
struct file {
    ct_label label;
    ct_list symbols, extensions;
    ct_map fields; /* from a symbol to a ct_list */
};

static const char *file_text(ct_context *cx, const ct_draft *draft, const ct_references *references,
                             const struct file *file, ct_absence absence) {
    ct_buffer text = {0};
    ct_buffer_print(cx, &text, "%s_ABSENCE = _crosstie.struct(native = %s%s)\n",
                    ct_draft_load_support(cx, draft, "_crosstie"), truth(absence.is_native),
                    absence_arguments(cx, absence));
    ct_list symbols = ct_list_sorted_set(cx, file->symbols), extensions = ct_list_sorted_set(cx, file->extensions);
    CT_EACH(name, symbols) {
        const ct_list *fields = ct_map_get(&file->fields, name);
        if (!ct_list_has(extensions, name)) {
            put_symbol(cx, &text, name, ct_list_sorted_set(cx, *fields));
        }
    }
    CT_EACH(name, extensions) {
        put_extension(cx, &text, references, ct_label_text(cx, file->label), name);
    }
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
        ct_list *fields = ct_map_get(&file->fields, symbol->name);
        if (!fields) {
            fields = CT_NEW(cx, ct_list);
            ct_map_set(cx, &file->fields, symbol->name, fields);
            ct_list_add(cx, &file->symbols, symbol->name);
        }
        ct_list_extend(cx, fields, symbol->fields);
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
    ct_draft_declare(cx, draft, marker, "marker", absence_arguments(cx, absence));
}

void ct_absent_add_target(ct_context *cx, ct_draft *draft, ct_label label, ct_absence absence) {
    if (ct_map_get(&draft->files, ct_label_path(cx, label))) {
        ct_draft_declare(cx, draft, label, "export", "");
    } else {
        ct_draft_declare(cx, draft, label, "missing", absence_arguments(cx, absence));
    }
}

ct_tree ct_absent_repository(ct_context *cx, const char *name, const ct_support *support,
                             const ct_references *references, ct_absence absence) {
    ct_draft draft = ct_draft_start(name);
    ct_draft_add_support(cx, &draft, "", support);
    ct_absent_add_symbols(cx, &draft, references, absence);
    CT_EACH(text, references->labels) {
        ct_label label;
        if (ct_label_parse(cx, text, &label)) {
            ct_absent_add_target(cx, &draft, label, absence);
        }
    }
    return ct_draft_finish(cx, &draft);
}
