#include "compdb/unbuilt.h"

#include <regex.h>

#include "base/path.h"
#include "bazel/aquery.h"
#include "compdb/database.h"

enum { DEPTH_LIMIT = 2048 }; /* PATH_MAX allows no more */

struct fragment {
    const char *name, *parent_id;
};

struct output {
    const char *artifact_id, *target_id;
};

/* Records name each other by id, in any order. */
struct graph {
    ct_context *cx;
    FILE *answer;
    ct_map fragments, fragment_ids, labels;
    struct {
        struct output *items;
        size_t count, capacity;
    } outputs;
    bool at_end;
};

static const char *keep(struct graph *graph, const char *text) { return CT_CONCAT(graph->cx, text ? text : ""); }

static void read_record(ct_context *cx, void *data) {
    struct graph *graph = data;
    ct_aquery_record record;
    graph->at_end = !ct_aquery_next(cx, graph->answer, &record);
    if (graph->at_end) {
        return;
    }
    if (record.kind == CT_AQUERY_PATH_FRAGMENT) {
        struct fragment *fragment = CT_NEW(graph->cx, struct fragment);
        *fragment = (struct fragment){keep(graph, record.label), keep(graph, record.fragment_id)};
        ct_map_set(graph->cx, &graph->fragments, keep(graph, record.id), fragment);
    } else if (record.kind == CT_AQUERY_ARTIFACT) {
        ct_map_set(graph->cx, &graph->fragment_ids, keep(graph, record.id), keep(graph, record.fragment_id));
    } else if (record.kind == CT_AQUERY_TARGET) {
        ct_map_set(graph->cx, &graph->labels, keep(graph, record.id), keep(graph, record.label));
    }
    CT_EACH(id, record.output_ids) {
        CT_PUSH(graph->cx, &graph->outputs, (struct output){keep(graph, id), keep(graph, record.id)});
    }
}

static const char *path_of(ct_context *cx, const struct graph *graph, const char *artifact_id) {
    const char *id = ct_map_get(&graph->fragment_ids, artifact_id), *path = "";
    const struct fragment *fragment = id ? ct_map_get(&graph->fragments, id) : NULL;
    for (int depth = 0; fragment && depth < DEPTH_LIMIT; depth++) {
        path = *path ? ct_path_join(cx, fragment->name, path) : fragment->name;
        fragment = ct_map_get(&graph->fragments, fragment->parent_id);
    }
    return path;
}

static void free_pattern(void *pattern) { regfree(pattern); }

ct_list ct_unbuilt_files(ct_context *cx, FILE *answer, const ct_build_dirs *dirs, const ct_map *output_dirs) {
    struct graph graph = {.cx = cx, .answer = answer};
    while (!graph.at_end) {
        if (ct_try_apart(cx, read_record, &graph) != CT_OK) {
            ct_fail(cx, CT_FAILED, "%s", cx->error);
        }
    }
    regex_t *code = CT_NEW(cx, regex_t);
    if (regcomp(code, "^" CT_GENERATED_CODE "$", REG_EXTENDED | REG_NOSUB) != 0) {
        ct_fail(cx, CT_FAILED, "out of memory");
    }
    ct_defer(cx, free_pattern, code);

    ct_list missing = {0};
    CT_EACH_ITEM(struct output, output, graph.outputs) {
        const char *path = ct_printed_bytes(cx, path_of(cx, &graph, output->artifact_id));
        /* The toolchain has these for link stamps. No source includes them, and most builds never make them. */
        bool is_build_info = strstr(path, "/build_defs/build_info/");
        if (!is_build_info && ct_map_get(output_dirs, ct_output_dir(cx, path)) &&
            !ct_path_exists(ct_lasting_path(cx, dirs, path)) && regexec(code, path, 0, NULL, 0) == 0) {
            const char *label = ct_map_get(&graph.labels, output->target_id);
            ct_list_add(cx, &missing, CT_CONCAT(cx, path, ", from ", label ? label : "a target"));
        }
    }
    ct_list_sort(missing);
    return ct_list_unique(cx, missing);
}
