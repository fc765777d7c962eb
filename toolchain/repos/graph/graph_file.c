#include "repos/graph/graph_file.h"

#include <stdlib.h>

#include "base/path.h"
#include "inputs/inputs.h"
#include "inputs/state_file.h"

#define GRAPH_FILE ".repositories"

enum type { TEXT, FLAG, NUMBER, LIST, TREE };

struct field {
    const char *key;
    enum type type;
    size_t offset;
};

#define OF_GRAPH(member, type)                                                                                         \
    { #member, type, offsetof(ct_repo_graph, member) }
#define OF_REPO(member, type)                                                                                          \
    { #member, type, offsetof(ct_repo, member) }

static const struct field graph_fields[] = {
    OF_GRAPH(has_modules, FLAG),  OF_GRAPH(has_workspace, FLAG),   OF_GRAPH(is_workspace_read, FLAG),
    OF_GRAPH(install_base, TEXT), OF_GRAPH(silent_registry, TEXT), OF_GRAPH(registries, LIST),
    OF_GRAPH(folders, LIST),      OF_GRAPH(build_files, LIST),     OF_GRAPH(files, LIST),
    OF_GRAPH(trees, LIST),        OF_GRAPH(variables, LIST),       {0},
};

static const struct field repo_fields[] = {
    OF_REPO(kind, NUMBER),
    OF_REPO(origin, NUMBER),
    OF_REPO(is_direct, FLAG),
    OF_REPO(is_bazels_own, FLAG),
    OF_REPO(is_unavailable, FLAG),
    OF_REPO(registry, TEXT),
    OF_REPO(is_unlisted, FLAG),
    OF_REPO(is_pruned, FLAG),
    OF_REPO(is_held, FLAG),
    OF_REPO(sees, LIST),
    OF_REPO(version, TEXT),
    OF_REPO(own_pin, TEXT),
    OF_REPO(url, TEXT),
    OF_REPO(strip_prefix, TEXT),
    OF_REPO(folder, TEXT),
    OF_REPO(patches, LIST),
    OF_REPO(starlark, TREE),
    OF_REPO(has_own_rules, FLAG),
    OF_REPO(build_file, TEXT),
    OF_REPO(is_source_tried, FLAG),
    OF_REPO(has_source, FLAG),
    OF_REPO(outline, LIST),
    OF_REPO(source_files, TREE),
    OF_REPO(asking, TREE),
    OF_REPO(supply, NUMBER),
    OF_REPO(place, TEXT),
    OF_REPO(changed, TREE),
    OF_REPO(removed, LIST),
    OF_REPO(changes_originals, FLAG),
    {0},
};

_Static_assert(sizeof(enum ct_supply) == sizeof(unsigned), "an enum is saved as an unsigned");

static ct_list words_of(ct_context *cx, enum type type, const void *member) {
    ct_list words = type == LIST ? *(const ct_list *)member : (ct_list){0};
    if (type == TEXT) {
        ct_list_add_optional(cx, &words, *(const char *const *)member);
    } else if (type == FLAG) {
        ct_list_add_optional(cx, &words, *(const bool *)member ? "yes" : NULL);
    } else if (type == NUMBER) {
        ct_list_add(cx, &words, ct_format(cx, "%u", *(const unsigned *)member));
    } else if (type == TREE) {
        CT_EACH_ITEM(ct_item, item, *(const ct_tree *)member) {
            CT_ADD(cx, &words, item->path, ct_format(cx, "%d", (int)item->kind), item->content);
        }
    }
    return words;
}

static void save_fields(ct_context *cx, ct_state *state, const struct field *field, const void *owner) {
    for (; field->key; field++) {
        ct_list words = words_of(cx, field->type, (const char *)owner + field->offset);
        if (words.count) {
            ct_state_add_named(cx, state, field->key, words);
        }
    }
}

void ct_repo_graph_save(ct_context *cx, const char *package_dir, const char *id, const ct_repo_graph *graph) {
    ct_state state = {0};
    ct_state_add_named(cx, &state, "graph", CT_LIST(id));
    save_fields(cx, &state, graph_fields, graph);
    CT_EACH_REPO(repo, graph) {
        ct_state_add_named(cx, &state, "repository", CT_LIST(repo->canonical, repo->alias ? repo->alias : repo->name));
        save_fields(cx, &state, repo_fields, repo);
    }
    ct_state_save(cx, ct_path_join(cx, package_dir, GRAPH_FILE), state);
}

static void load_field(ct_context *cx, const struct field *field, void *owner, ct_list row) {
    while (field->key && !ct_equal(field->key, row.items[0])) {
        field++;
    }
    void *member = (char *)owner + field->offset;
    if (!field->key) {
        return;
    }
    if (field->type == TEXT) {
        *(const char **)member = row.items[1];
    } else if (field->type == FLAG) {
        *(bool *)member = true;
    } else if (field->type == NUMBER) {
        *(unsigned *)member = (unsigned)strtoul(row.items[1], NULL, 10);
    } else if (field->type == LIST) {
        *(ct_list *)member = ct_list_tail(cx, row, 1);
    }
    for (size_t i = 1; field->type == TREE && i + 2 < row.count; i += 3) {
        ct_tree_add(cx, member, row.items[i], (enum ct_item_kind)strtoul(row.items[i + 1], NULL, 10), row.items[i + 2]);
    }
}

const char *ct_repo_graph_load(ct_context *cx, const char *package_dir, ct_repo_graph *graph) {
    ct_state state = ct_state_load(cx, ct_path_join(cx, package_dir, GRAPH_FILE));
    *graph = (ct_repo_graph){0};
    ct_repo *repo = NULL;
    CT_EACH_ITEM(ct_list, row, state) {
        if (row->count == 3 && ct_equal(row->items[0], "repository")) {
            repo = ct_graph_add(cx, graph, row->items[1]);
            ct_graph_add_alias(cx, graph, repo, row->items[2]);
        } else if (row->count > 1) {
            load_field(cx, repo ? repo_fields : graph_fields, repo ? (void *)repo : graph, *row);
        }
    }
    bool is_installed = graph->install_base && ct_inputs_is_dir(cx, &(ct_inputs){0}, graph->install_base);
    return is_installed ? ct_list_first(ct_state_find(cx, state, "graph")) : NULL;
}
