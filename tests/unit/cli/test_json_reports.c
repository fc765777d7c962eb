/* The members are those of docs/commands.md. So that they can be read, ' stands for " here. */
#include "../repos/site_sample.h"

#include "cli/json_reports.h"

static const char *readable(const char *json) { return ct_replace(cx, json, "\"", "'"); }

TEST(a_check_is_ok_until_a_finding_fails) {
    ct_report report = {0};
    ct_report_add(cx, &report, (ct_report_entry){CT_PASSES, "a"});
    ct_report_add(cx, &report, (ct_report_entry){CT_REMARK, "b\n  why"});
    ASSERT_TEXT(
        readable(ct_check_json(cx, &report, CT_LIST("n", "n"))),
        "{'ok': true, 'passed': 1, 'failed': 0, 'findings': [{'verdict': 'ok', 'summary': 'a', 'details': []}, "
        "{'verdict': 'note', 'summary': 'b', 'details': ['why']}], 'notes': [{'summary': 'n', 'details': []}]}");
    ct_report_add(cx, &report, (ct_report_entry){CT_FAILS, "c"});
    const char *json = readable(ct_check_json(cx, &report, (ct_list){0}));
    ASSERT_HAS(json, "{'ok': false, 'passed': 1, 'failed': 1, ");
    ASSERT_HAS(json, "{'verdict': 'fail', 'summary': 'c', ");
}

TEST(a_listing_has_null_for_what_is_not_known) {
    const ct_repo_table *listing = sample_listing("site: zip", "@zip//:zip\n@local//:a");
    const char *json = readable(ct_repos_json(cx, listing, (ct_list){0}));
    ASSERT_HAS(
        json,
        "{'ok': true, 'repositories': [{'name': 'zip', 'use': 'built', 'pinned': '1.0', 'installed': '1.2', "
        "'served_by': 'site', 'source': 'zip', 'match': 'its recipe'}, {'name': 'docs', 'use': 'loaded', 'pinned': '2.0', "
        "'installed': null, 'served_by': 'network', 'source': null, 'match': null}], 'local': ['local'], 'errors': [], ");
    json = readable(ct_repos_json(cx, listing, CT_LIST("fault")));
    ASSERT_HAS(json, "{'ok': false, ");
    ASSERT_HAS(json, "'errors': [{'summary': 'fault', 'details': []}]");
}
