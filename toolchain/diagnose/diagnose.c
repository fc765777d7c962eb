#include "diagnose/diagnose.h"

#include "base/quote.h"
#include "console/colour.h"
#include "console/json_output.h"
#include "diagnose/log_scan.h"

static void print_labelled(ct_context *cx, ct_list env, enum ct_colour colour, const char *label, const char *text) {
    const char *separator = *text ? " " : "";
    printf("%s%s%s\n", ct_terminal_paint(cx, env, stdout, colour, label), separator, ct_quote_terminal(cx, text));
}

static void print_evidence(ct_context *cx, ct_list env, const char *label, const ct_evidence *evidence) {
    print_labelled(cx, env, CT_BOLD, label, "");
    for (size_t i = 0; i < evidence->count; i++) {
        printf("  %zu: %s\n", evidence->lines[i].number, ct_quote_terminal(cx, evidence->lines[i].text));
    }
}

/* Two lines: what went wrong, and why. */
static const char *description_of(ct_context *cx, const ct_finding *finding) {
    const ct_cause *cause = finding->rule->cause;
    if (cause) {
        return ct_format(cx, "%s\n  %s", cause->summary, cause->reason);
    }
    const char *thing = finding->message[CT_MESSAGE_THING].text;
    const char *name = strstr(thing, "crosstie: ");
    return ct_format(cx, "%s\n  %s", name ? name + strlen("crosstie: ") : thing,
                     finding->message[CT_MESSAGE_CAUSE].text);
}

static const char *cure_of(const ct_finding *finding) {
    const ct_cause *cause = finding->rule->cause;
    if (!cause) {
        const char *cure = finding->message[CT_MESSAGE_CURE].text;
        return *cure ? cure : "Run `crosstie check`.";
    }
    if (finding->built_with_crosstie && cause->cure_with_crosstie) {
        return cause->cure_with_crosstie;
    }
    return cause->cure;
}

static void print_cause(ct_context *cx, ct_list env, const ct_finding *finding) {
    const char *label = finding->rule->certainty == CT_CERTAIN ? "cause:" : "likely cause:";
    print_labelled(cx, env, CT_RED, label, description_of(cx, finding));
    print_evidence(cx, env, "evidence:", &finding->evidence);
    print_labelled(cx, env, CT_GREEN, "cure:", cure_of(finding));
}

static const char *why_no_cause(ct_context *cx, const ct_diagnosis *diagnosis) {
    if (diagnosis->succeeded) {
        return "the last Bazel build in this log succeeded";
    }
    if (!diagnosis->is_from_bazel) {
        return "this does not look like Bazel's output";
    }
    if (diagnosis->first_error.count == 0) {
        return "the log shows no error; it may be cut off";
    }
    if (diagnosis->other_cause) {
        return ct_format(cx, "the first error is not the toolchain's: %s", diagnosis->other_cause->summary);
    }
    return "crosstie does not know whether the toolchain is at fault";
}

static void print_no_cause(ct_context *cx, ct_list env, const ct_diagnosis *diagnosis) {
    print_labelled(cx, env, CT_YELLOW, "no cause found:", why_no_cause(cx, diagnosis));
    if (diagnosis->first_error.count > 0) {
        print_evidence(cx, env, "first error:", &diagnosis->first_error);
    }
    const ct_finding *hint = &diagnosis->finding;
    if (hint->rule) {
        const char *text = ct_format(cx, "%s\n  %s", hint->rule->cause->summary, cure_of(hint));
        print_labelled(cx, env, CT_BOLD, "to rule out:", text);
    }
}

static bool names_a_cause(const ct_diagnosis *diagnosis) {
    return diagnosis->finding.rule && diagnosis->finding.rule->certainty != CT_POSSIBLE;
}

enum ct_status ct_diagnose(ct_context *cx, ct_list env, const char *path) {
    ct_log *log = ct_log_open(cx, path);
    ct_diagnosis diagnosis = ct_scan_log(cx, log);

    bool found_cause = names_a_cause(&diagnosis);
    if (found_cause) {
        print_cause(cx, env, &diagnosis.finding);
    } else {
        print_no_cause(cx, env, &diagnosis);
    }
    if (ct_log_is_truncated(log)) {
        const char *note =
            ct_format(cx, "the gzip data is truncated or damaged; read as far as line %zu", ct_log_line_number(log));
        print_labelled(cx, env, CT_YELLOW, "note:", note);
    }
    return found_cause ? CT_OK : CT_FAILED;
}

static json_t *evidence_json(ct_context *cx, const ct_evidence *evidence) {
    json_t *lines = json_array();
    for (const ct_excerpt *line = evidence->lines; line < evidence->lines + evidence->count; line++) {
        json_array_append_new(
            lines, json_pack("{s:I, s:o}", "line", (json_int_t)line->number, "text", ct_json_text(cx, line->text)));
    }
    return lines;
}

static json_t *finding_json(ct_context *cx, const ct_finding *finding) {
    if (!finding->rule) {
        return json_null();
    }
    static const char *const names[] = {[CT_POSSIBLE] = "possible", [CT_LIKELY] = "likely", [CT_CERTAIN] = "certain"};
    json_t *object = ct_json_with_message(cx, json_object(), description_of(cx, finding));
    json_object_set_new(object, "cure", ct_json_text(cx, cure_of(finding)));
    json_object_set_new(object, "certainty", json_string(names[finding->rule->certainty]));
    json_object_set_new(object, "evidence", evidence_json(cx, &finding->evidence));
    return object;
}

enum ct_status ct_diagnose_as_json(ct_context *cx, const char *path) {
    ct_log *log = ct_log_open(cx, path);
    ct_diagnosis diagnosis = ct_scan_log(cx, log);
    bool found_cause = names_a_cause(&diagnosis);
    puts(ct_json_dump(cx, json_pack("{s:b, s:o, s:o, s:o, s:b}", "ok", found_cause, "cause",
                                    finding_json(cx, &diagnosis.finding), "why_no_cause",
                                    ct_json_text(cx, found_cause ? NULL : why_no_cause(cx, &diagnosis)), "first_error",
                                    evidence_json(cx, &diagnosis.first_error), "truncated", ct_log_is_truncated(log))));
    return found_cause ? CT_OK : CT_FAILED;
}
