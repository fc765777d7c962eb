/* All that is read of a project: Starlark, and Bazel's answers and errors. No file made from it may lie outside. */
#include "bazel/errors.h"
#include "bazel/json_input.h"
#include "bazel/queries.h"
#include "fuzz.h"
#include "package/hooked.h"
#include "repos/emit/absent.h"
#include "repos/graph/declaration.h"
#include "repos/listing/reach.h"
#include "starlark/module_file.h"

static void require_inside(ct_context *cx, const char *path) {
    require(*path != '/' && !ct_list_has(ct_list_split(cx, path, "/"), ".."));
}

static void fuzz_starlark(ct_context *cx, const char *text) {
    ct_reference_index mentions = {0};
    ct_reference_index_add_autoloads(cx, &mentions, text);
    ct_reference_index_add_text(cx, &mentions, "MODULE.bazel", text);
    ct_support support = {"", "", "", .natives_bzl = ""};
    CT_EACH(name, mentions.names) {
        ct_references references = ct_references_to(cx, &mentions, CT_LIST(name));
        ct_tree tree = ct_absent_repository(cx, name, &support, &references, (ct_absence){.why = ""});
        CT_EACH_ITEM(ct_item, item, tree) {
            require_inside(cx, item->path);
        }
    }
    ct_uses_read(cx, text, true);
    ct_hooked_text(cx, text, "repository_rule");
    ct_module_file file = ct_module_file_read(cx, text);
    CT_EACH_ITEM(ct_module_mention, dependency, file) {
        require_inside(cx, dependency->name);
    }
}

static void fuzz(ct_context *cx, ct_buffer input) {
    fuzz_starlark(cx, input.data);
    ct_query_rules rules = ct_query_build_rules(cx, input.data);
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        ct_declaration_read(cx, ct_repo_make(cx, "a"), &rule->call);
        ct_declaration_starlark(cx, &rule->call);
    }
    ct_starlark_call reported = ct_declaration_of_report(cx, ct_json_parse(cx, input.data));
    ct_declaration_read(cx, ct_repo_make(cx, "a"), &reported);
    ct_bazel_errors errors = ct_bazel_errors_read(cx, input.data);
    CT_EACH_ITEM(ct_failed_fetch, failure, errors.failed_fetches) {
        require_inside(cx, failure->canonical);
    }
    ct_reach_add_labels(cx, &(ct_reach){0}, &(ct_repo_graph){0}, input.data);
}
