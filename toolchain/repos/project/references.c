#include "repos/project/references.h"

#include "starlark/file_search.h"

/* NULL for a label of the file's own repository or the main one, and for text that is no label. */
static ct_references *asked_by(ct_context *cx, ct_reference_index *mentions, const char *text, ct_label *label) {
    if (!text || !ct_label_parse(cx, text, label) || !label->repository || !*label->repository) {
        return NULL;
    }
    ct_references *references = ct_map_get(&mentions->by_name, label->repository);
    if (!references) {
        references = CT_NEW(cx, ct_references);
        ct_map_set(cx, &mentions->by_name, label->repository, references);
        ct_list_add(cx, &mentions->names, label->repository);
    }
    return references;
}

static void add_to_list_at(ct_context *cx, ct_map *lists, const char *key, const char *item) {
    ct_list *list = ct_map_get(lists, key);
    if (!list) {
        list = CT_NEW(cx, ct_list);
        ct_map_set(cx, lists, key, list);
    }
    ct_list_add(cx, list, item);
}

static ct_list list_at(const ct_map *lists, const char *key) {
    const ct_list *list = ct_map_get(lists, key);
    return list ? *list : (ct_list){0};
}

/* For "paths.join", the list at "paths" has "join". */
static ct_map fields_by_name(ct_context *cx, ct_list dotted_names) {
    ct_map fields = {0};
    ct_list names = ct_list_unique(cx, dotted_names);
    CT_EACH(name, names) {
        ct_list parts = ct_list_split(cx, name, ".");
        if (*name != '.' && parts.count > 1 && ct_is_identifier(parts.items[1])) {
            add_to_list_at(cx, &fields, parts.items[0], parts.items[1]);
        }
    }
    return fields;
}

static void add_symbol(ct_context *cx, ct_references *references, ct_symbol symbol) {
    if (symbol.name && ct_is_identifier(symbol.name) && *symbol.name != '_') {
        CT_PUSH(cx, &references->symbols, symbol);
    }
}

static void add_load(ct_context *cx, ct_reference_index *mentions, const ct_starlark_call *load, const ct_map *fields) {
    ct_label file;
    ct_references *references = asked_by(cx, mentions, ct_call_positional(load, 0), &file);
    for (size_t i = 1; references && i < load->count; i++) {
        const char *name = ct_list_first(load->items[i].texts), *local = load->items[i].keyword;
        if (name) {
            add_symbol(cx, references, (ct_symbol){file, name, list_at(fields, local ? local : name)});
        }
    }
}

/* `calls` are those that follow the use_extension, up to one that takes its variable's name again. */
static void add_uses(ct_context *cx, ct_extension *extension, const char *variable, ct_starlark_calls calls) {
    const char *prefix = CT_CONCAT(cx, variable, ".");
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        if (ct_equal(call->assigned_to, variable)) {
            return;
        }
        ct_starlark_call tag = *call;
        tag.function = ct_skip_prefix(call->function, prefix);
        if (tag.function && ct_is_identifier(tag.function)) {
            CT_PUSH(cx, &extension->tags, tag);
        } else if (ct_equal(call->function, "use_repo") && ct_equal(ct_call_positional(call, 0), variable)) {
            for (size_t i = 1; i < call->count; i++) {
                ct_list_extend(cx, &extension->repositories, call->items[i].texts);
            }
        }
    }
}

static void add_module_call(ct_context *cx, ct_reference_index *mentions, ct_starlark_calls calls, size_t at) {
    const ct_starlark_call *call = &calls.items[at];
    const char *name = ct_call_string(call, "name"), *alias = ct_call_string(call, "repo_name");
    if (ct_equal(call->function, "bazel_dep") && name && alias) {
        ct_reference_index_add_alias(cx, mentions, name, alias);
    }
    ct_extension extension = {.name = ct_call_positional(call, 1)};
    ct_references *references =
        extension.name ? asked_by(cx, mentions, ct_call_positional(call, 0), &extension.file) : NULL;
    if (references && ct_equal(call->function, "use_repo_rule")) {
        add_symbol(cx, references, (ct_symbol){.file = extension.file, .name = extension.name});
    } else if (references && ct_equal(call->function, "use_extension") && ct_is_identifier(extension.name)) {
        if (call->assigned_to) {
            add_uses(cx, &extension, call->assigned_to,
                     (ct_starlark_calls){calls.items + at + 1, .count = calls.count - at - 1});
        }
        CT_PUSH(cx, &references->extensions, extension);
    }
}

/* Returns the strings in it that are Starlark in turn. */
static ct_list add_text(ct_context *cx, ct_reference_index *mentions, const char *text, bool is_module_file) {
    ct_starlark file = ct_starlark_read(cx, text, is_module_file ? (ct_list){0} : CT_LIST("load"));
    ct_list strings = ct_list_unique(cx, file.at_strings);
    CT_EACH(string, strings) {
        ct_label label;
        ct_references *references = asked_by(cx, mentions, string, &label);
        if (references) {
            ct_list_add(cx, &references->labels, ct_label_text(cx, label));
        }
    }
    ct_map fields = fields_by_name(cx, file.dotted_names);
    for (size_t i = 0; i < file.calls.count; i++) {
        if (is_module_file) {
            add_module_call(cx, mentions, file.calls, i);
        } else {
            add_load(cx, mentions, &file.calls.items[i], &fields);
        }
    }
    return file.inner_texts;
}

static void add_texts(ct_context *cx, ct_reference_index *mentions, ct_list texts) {
    CT_EACH(text, texts) {
        add_text(cx, mentions, text, false);
    }
}

void ct_reference_index_add_text(ct_context *cx, ct_reference_index *mentions, const char *text, bool is_module_file) {
    if (is_module_file || strchr(text, '@')) {
        add_texts(cx, mentions, add_text(cx, mentions, text, is_module_file));
    }
}

void ct_reference_index_add_inner_texts(ct_context *cx, ct_reference_index *mentions, const char *text) {
    add_texts(cx, mentions, ct_starlark_read(cx, text, CT_LIST("load")).inner_texts);
}

struct file {
    const char *path, *text;
};

static void read_file(ct_context *cx, void *data) {
    struct file *file = data;
    file->text = ct_starlark_file_text(cx, &(ct_inputs){0}, file->path);
}

/* A large project has tens of megabytes of Starlark, so each text is given back once it is read. */
static void add_file(ct_context *cx, ct_reference_index *mentions, ct_inputs *inputs, const char *path) {
    ct_inputs_watch(cx, inputs, path);
    ct_context for_text = {0};
    struct file file = {.path = path};
    if (ct_try(&for_text, read_file, &file) != CT_OK) {
        ct_fail(cx, for_text.status, "%s", for_text.error);
    }
    if (file.text) {
        ct_reference_index_add_text(cx, mentions, file.text, ct_has_suffix(path, "MODULE.bazel"));
    }
    ct_context_destroy(&for_text);
}

void ct_reference_index_add_dir(ct_context *cx, ct_reference_index *mentions, ct_inputs *inputs, const char *dir) {
    if (!ct_map_add_key(cx, &mentions->scanned, dir)) {
        return;
    }
    ct_list paths = ct_starlark_files(cx, inputs, dir);
    CT_EACH(path, paths) {
        add_file(cx, mentions, inputs, path);
    }
}

void ct_reference_index_add_alias(ct_context *cx, ct_reference_index *mentions, const char *name, const char *alias) {
    if (!ct_equal(name, alias) && !ct_list_has(list_at(&mentions->aliases, name), alias)) {
        add_to_list_at(cx, &mentions->aliases, name, alias);
    }
}

ct_references ct_references_to(ct_context *cx, const ct_reference_index *mentions, const char *name) {
    ct_list names = ct_list_copy(cx, list_at(&mentions->aliases, name));
    ct_list_add(cx, &names, name);
    ct_references all = {0};
    CT_EACH(spelling, names) {
        const ct_references *references = ct_map_get(&mentions->by_name, spelling);
        if (!references) {
            continue;
        }
        ct_list_extend(cx, &all.labels, references->labels);
        CT_EACH_ITEM(ct_symbol, symbol, references->symbols) {
            CT_PUSH(cx, &all.symbols, *symbol);
        }
        CT_EACH_ITEM(ct_extension, extension, references->extensions) {
            CT_PUSH(cx, &all.extensions, *extension);
        }
    }
    all.labels = ct_list_sorted_set(cx, all.labels);
    return all;
}

const char *ct_references_key(ct_context *cx, const ct_references *references) {
    return ct_format(cx, "%zu %zu %zu", references->labels.count, references->symbols.count,
                     references->extensions.count);
}
