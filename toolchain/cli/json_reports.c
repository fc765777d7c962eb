#include "cli/json_reports.h"

#include "console/json_output.h"
#include "repos/listing/suggestion.h"

const char *ct_check_json(ct_context *cx, const ct_report *report, ct_list notes) {
    static const char *const verdicts[] = {[CT_PASSES] = "ok", [CT_REMARK] = "note", [CT_FAILS] = "fail"};
    json_t *findings = json_array();
    CT_EACH_ITEM(ct_report_entry, entry, report->entries) {
        json_t *finding = json_pack("{s:s}", "verdict", verdicts[entry->verdict]);
        json_array_append_new(findings, ct_json_with_message(cx, finding, entry->text));
    }
    json_int_t passed = (json_int_t)report->counts[CT_PASSES], failed = (json_int_t)report->counts[CT_FAILS];
    return ct_json_dump(cx, json_pack("{s:b, s:I, s:I, s:o, s:o}", "ok", !failed, "passed", passed, "failed", failed,
                                      "findings", findings, "notes", ct_json_messages(cx, ct_list_unique(cx, notes))));
}

const char *ct_repos_json(ct_context *cx, const ct_repo_table *listing, ct_list faults) {
    ct_table_rows listed = ct_table_rows_of(cx, listing);
    json_t *rows = json_array();
    CT_EACH_ITEM(ct_table_row, row, listed) {
        json_array_append_new(rows,
                              json_pack("{s:o, s:s, s:o, s:o, s:s, s:o, s:o}", "name", ct_json_text(cx, row->name),
                                        "use", row->use, "pinned", ct_json_text(cx, row->pinned), "installed",
                                        ct_json_text(cx, row->installed), "served_by", row->way, "source",
                                        ct_json_text(cx, row->source), "match", ct_json_text(cx, row->match)));
    }
    return ct_json_dump(cx, json_pack("{s:b, s:o, s:o, s:o, s:o}", "ok", !faults.count, "repositories", rows, "local",
                                      ct_json_texts(cx, listed.local), "errors", ct_json_messages(cx, faults),
                                      "suggestion", ct_json_text(cx, ct_repos_suggestion(cx, listing))));
}
