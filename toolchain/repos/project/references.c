#include "repos/project/references.h"

#include "base/path.h"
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

static void add_load(ct_context *cx, ct_reference_index *mentions, const ct_starlark_call *load,
                     const ct_loader *loader) {
    ct_label file;
    ct_references *references = asked_by(cx, mentions, ct_call_positional(load, 0), &file);
    for (size_t i = 1; references && i < load->count; i++) {
        const char *name = ct_list_first(load->items[i].texts), *local = load->items[i].keyword;
        if (name && ct_is_identifier(name) && *name != '_') {
            CT_PUSH(cx, &references->symbols, (ct_symbol){file, name, local ? local : name, .loader = loader});
        }
    }
}

static void add_toolchains(ct_context *cx, ct_reference_index *mentions, const ct_starlark_call *call) {
    CT_EACH_ITEM(ct_argument, argument, *call) {
        CT_EACH(text, argument->texts) {
            ct_label label;
            ct_references *references = asked_by(cx, mentions, text, &label);
            if (references) {
                ct_list_add(cx, &references->toolchains, ct_label_text(cx, label));
            }
            mentions->registers_own_toolchain |= ct_has_prefix(text + strspn(text, "@"), "//");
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
        tag.function = ct_equal(call->function, variable) ? "rule" : ct_skip_prefix(call->function, prefix);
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
    const char *file = ct_call_positional(call, 0), *symbol = ct_call_positional(call, 1);
    ct_extension extension = {.name = symbol ? symbol : ct_call_string(call, "extension_name"),
                              .is_rule = ct_equal(call->function, "use_repo_rule")};
    if (!extension.name || !ct_is_identifier(extension.name) ||
        !(extension.is_rule || ct_equal(call->function, "use_extension"))) {
        return;
    }
    ct_references *references =
        asked_by(cx, mentions, file ? file : ct_call_string(call, "extension_bzl_file"), &extension.file);
    if (references && call->assigned_to) {
        add_uses(cx, &extension, call->assigned_to,
                 (ct_starlark_calls){calls.items + at + 1, .count = calls.count - at - 1});
    }
    if (references) {
        CT_PUSH(cx, &references->extensions, extension);
    }
}

/* Returns the strings in it that are Starlark in turn. */
static ct_list add_text(ct_context *cx, ct_reference_index *mentions, const char *text, const ct_loader *loader,
                        bool is_module_file) {
    ct_list functions = CT_LIST("load", "register_toolchains", "native.register_toolchains", "toolchain_type");
    ct_starlark file = ct_starlark_read(cx, text, is_module_file ? (ct_list){0} : functions);
    ct_list strings = ct_list_unique(cx, file.at_strings);
    CT_EACH(string, strings) {
        ct_label label;
        ct_references *references = asked_by(cx, mentions, string, &label);
        if (references) {
            ct_list_add(cx, &references->labels, ct_label_text(cx, label));
        }
    }
    for (size_t i = 0; i < file.calls.count; i++) {
        const ct_starlark_call *call = &file.calls.items[i];
        if (ct_has_suffix(call->function, "register_toolchains")) {
            add_toolchains(cx, mentions, call);
        } else if (is_module_file) {
            add_module_call(cx, mentions, file.calls, i);
        } else if (ct_equal(call->function, "load")) {
            add_load(cx, mentions, call, loader);
        } else if (loader->package) {
            ct_list_add_optional(cx, &mentions->toolchain_types, loader->path);
        }
    }
    return file.inner_texts;
}

static const ct_loader *keep(ct_context *cx, ct_loader loader) {
    ct_loader *kept = CT_NEW(cx, ct_loader);
    *kept = loader;
    return kept;
}

static void add_file_text(ct_context *cx, ct_reference_index *mentions, const char *name, const char *text,
                          ct_loader loader) {
    bool is_module_file = ct_has_suffix(name, "MODULE.bazel");
    if (!is_module_file && !strchr(text, '@') && !strstr(text, "toolchain")) {
        return;
    }
    ct_list inner = add_text(cx, mentions, text, keep(cx, loader), is_module_file);
    CT_EACH(each, inner) {
        add_text(cx, mentions, each, keep(cx, (ct_loader){.text = each}), false);
    }
}

void ct_reference_index_add_text(ct_context *cx, ct_reference_index *mentions, const char *name, const char *text) {
    if (ct_map_add_key(cx, &mentions->scanned, text)) {
        add_file_text(cx, mentions, name, text, (ct_loader){.text = text});
    }
}

void ct_reference_index_add_autoloads(ct_context *cx, ct_reference_index *mentions, const char *text) {
    add_file_text(cx, mentions, "", text, (ct_loader){.text = text, .is_bazels_own = true});
}

struct file {
    const char *path, *text;
};

static void read_file(ct_context *cx, void *data) {
    struct file *file = data;
    file->text = ct_starlark_file_text(cx, &(ct_inputs){0}, file->path);
}

/* A large project has tens of megabytes of Starlark, so each text is given back once it is read. */
static void add_file(ct_context *cx, ct_reference_index *mentions, const char *dir, const char *path) {
    ct_context for_text = {0};
    struct file file = {.path = path};
    if (ct_try(&for_text, read_file, &file) != CT_OK) {
        ct_fail(cx, for_text.status, "%s", for_text.error);
    }
    bool is_package = ct_list_has(CT_LIST("BUILD", "BUILD.bazel"), ct_path_name(path));
    if (file.text) {
        add_file_text(cx, mentions, path, file.text,
                      (ct_loader){path, .package = is_package ? ct_path_within(ct_path_parent(cx, path), dir) : NULL});
    }
    ct_context_destroy(&for_text);
}

void ct_reference_index_add_dir(ct_context *cx, ct_reference_index *mentions, ct_inputs *inputs, const char *dir) {
    if (!ct_map_add_key(cx, &mentions->scanned, dir)) {
        return;
    }
    ct_list paths = ct_starlark_files(cx, inputs, dir);
    CT_EACH(path, paths) {
        ct_inputs_watch(cx, inputs, path);
        add_file(cx, mentions, dir, path);
    }
}

void ct_reference_index_add_alias(ct_context *cx, ct_reference_index *mentions, const char *name, const char *alias) {
    if (!ct_equal(name, alias) && !ct_list_has(list_at(&mentions->aliases, name), alias)) {
        add_to_list_at(cx, &mentions->aliases, name, alias);
    }
}

struct reading {
    ct_context *lasting;
    const ct_loader *loader;
    const char *local;
    ct_occurrences *occurrences;
};

static void read_occurrences(ct_context *cx, void *data) {
    struct reading *reading = data;
    const ct_loader *loader = reading->loader;
    const char *text = loader->path ? ct_starlark_file_text(cx, &(ct_inputs){0}, loader->path) : loader->text;
    text = text ? text : "";
    ct_map uses =
        ct_uses_read(cx, text, loader->path ? strstr(ct_path_name(loader->path), ".bzl") : strstr(text, "\ndef "));
    const ct_occurrences *found = ct_map_get(&uses, reading->local);
    for (size_t i = 0; found && i < found->count; i++) {
        ct_occurrence occurrence = found->items[i];
        occurrence.field = CT_CONCAT(reading->lasting, occurrence.field);
        CT_PUSH(reading->lasting, reading->occurrences, occurrence);
    }
}

static ct_occurrences occurrences_of(ct_context *cx, ct_reference_index *mentions, const ct_symbol *symbol) {
    const char *key = ct_format(cx, "%p %s", (const void *)symbol->loader, symbol->local);
    struct reading reading = {cx, symbol->loader, symbol->local, ct_map_get(&mentions->occurrences, key)};
    if (!reading.occurrences) {
        reading.occurrences = CT_NEW(cx, ct_occurrences);
        ct_map_set(cx, &mentions->occurrences, key, reading.occurrences);
        enum ct_status status = ct_try_apart(cx, read_occurrences, &reading);
        if (status != CT_OK) {
            ct_fail(cx, status, "%s", cx->error);
        }
    }
    return *reading.occurrences;
}

ct_references ct_references_to(ct_context *cx, ct_reference_index *mentions, ct_list names) {
    ct_list spellings = ct_list_copy(cx, names);
    CT_EACH(name, names) {
        ct_list_extend(cx, &spellings, list_at(&mentions->aliases, name));
    }
    spellings = ct_list_unique(cx, spellings);
    ct_references all = {0};
    CT_EACH(spelling, spellings) {
        const ct_references *references = ct_map_get(&mentions->by_name, spelling);
        if (!references) {
            continue;
        }
        ct_list_extend(cx, &all.labels, references->labels);
        ct_list_extend(cx, &all.toolchains, references->toolchains);
        CT_EACH_ITEM(ct_symbol, symbol, references->symbols) {
            CT_PUSH(cx, &all.symbols, *symbol);
            all.symbols.items[all.symbols.count - 1].occurrences = occurrences_of(cx, mentions, symbol);
        }
        CT_EACH_ITEM(ct_extension, extension, references->extensions) {
            CT_PUSH(cx, &all.extensions, *extension);
        }
    }
    all.labels = ct_list_sorted_set(cx, all.labels);
    all.toolchains = ct_list_sorted_set(cx, all.toolchains);
    return all;
}

const char *ct_references_key(ct_context *cx, const ct_references *references) {
    return ct_format(cx, "%zu %zu %zu %zu", references->labels.count, references->toolchains.count,
                     references->symbols.count, references->extensions.count);
}
