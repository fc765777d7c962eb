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

const char *ct_repos_json(ct_context *cx, const ct_repository_listing *listing, ct_list faults) {
    ct_listing_rows listed = ct_listing_rows_of(cx, listing);
    ct_list rows = {0};
    CT_EACH_ITEM(ct_listing_row, row, listed) {
        ct_list_add(cx, &rows,
                    CT_JSON_OBJECT(cx, "name", ct_json_text(cx, row->name), "use",
                                   ct_json_text(cx, row->is_built ? "built" : "loaded"), "pinned",
                                   ct_json_text(cx, row->pinned), "installed", ct_json_text(cx, row->installed),
                                   "served_by", ct_json_text(cx, row->way), "source", ct_json_text(cx, row->source)));
    }
    return CT_JSON_OBJECT(cx, "ok", ct_json_bool(!faults.count), "repositories", ct_json_array(cx, rows), "local",
                          ct_json_texts(cx, listed.local), "errors", ct_json_messages(cx, faults), "suggestion",
                          ct_json_text(cx, ct_listing_suggestion(cx, listing)));
}
