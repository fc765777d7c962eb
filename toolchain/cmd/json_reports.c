#include "cmd/json_reports.h"

#include "base/json.h"

const char *ct_check_json(ct_context *cx, const ct_report *report, ct_list notes) {
    static const char *const verdicts[] = {[CT_PASSES] = "ok", [CT_REMARK] = "note", [CT_FAILS] = "fail"};
    ct_list findings = {0};
    CT_EACH_ITEM(ct_report_entry, entry, report->entries) {
        ct_list members = {0};
        CT_ADD(cx, &members, "verdict", ct_json_text(cx, verdicts[entry->verdict]));
        ct_list_extend(cx, &members, ct_json_message_members(cx, entry->text));
        ct_list_add(cx, &findings, ct_json_object(cx, members));
    }
    return CT_JSON_OBJECT(cx, "ok", ct_json_bool(!report->counts[CT_FAILS]), "passed",
                          ct_json_number(cx, report->counts[CT_PASSES]), "failed",
                          ct_json_number(cx, report->counts[CT_FAILS]), "findings", ct_json_array(cx, findings),
                          "notes", ct_json_messages(cx, ct_list_unique(cx, notes)));
}

static const char *version_json(ct_context *cx, const char *cell) {
    return ct_json_text(cx, ct_equal(cell, "-") || ct_equal(cell, "unknown") ? NULL : cell);
}

/* The table says it in a phrase. */
static const char *way_of(const char *server) {
    static const char *const ways[][2] = {
        {"site: ", "site"},          {"sources: ", "sources"}, {"the bundle", "bundle"}, {"the network", "network"},
        {"a flag of yours", "flag"}, {"Bazel's", "bazel"},     {"absent", "absent"},     {"NOTHING", "nothing"},
    };
    for (size_t i = 0; i < CT_COUNT(ways); i++) {
        if (ct_has_prefix(server, ways[i][0])) {
            return ways[i][1];
        }
    }
    return server;
}

const char *ct_repos_json(ct_context *cx, const ct_repository_listing *listing, ct_list faults) {
    ct_list local = {0}, cells = ct_listing_cells(cx, listing, &local), rows = {0};
    for (size_t i = CT_LISTING_COLUMNS; i < cells.count; i += CT_LISTING_COLUMNS) {
        const char **row = cells.items + i, *server = row[CT_LISTING_COLUMNS - 1], *way = way_of(server);
        const char *source = ct_skip_prefix(server, CT_CONCAT(cx, way, ": "));
        ct_list_add(cx, &rows,
                    CT_JSON_OBJECT(cx, "name", ct_json_text(cx, row[0]), "use", ct_json_text(cx, row[1]), "pinned",
                                   version_json(cx, row[2]), "installed", version_json(cx, row[3]), "served_by",
                                   ct_json_text(cx, way), "source", ct_json_text(cx, source)));
    }
    ct_list_sort(local);
    return CT_JSON_OBJECT(cx, "ok", ct_json_bool(!faults.count), "repositories", ct_json_array(cx, rows), "local",
                          ct_json_texts(cx, local), "errors", ct_json_messages(cx, faults), "suggestion",
                          ct_json_text(cx, ct_listing_suggestion(cx, listing)));
}
