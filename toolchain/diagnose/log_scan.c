#include "diagnose/log_scan.h"

enum {
    STARTUP_LINES = 5,       /* a test or a program that cannot start says so within this many lines */
    TEST_DIVIDER_WIDTH = 80, /* Bazel ends a test's output with this many = */
};

enum section_kind {
    SECTION_OTHER,   /* before Bazel's first message, or after one that announces no output */
    SECTION_FAILED,  /* the output of a failed action */
    SECTION_PASSED,  /* the output of an action that passed */
    SECTION_PROGRAM, /* the output of a test, or of `bazel run` */
};

/* The lines from one of Bazel's messages up to the next. */
typedef struct {
    enum section_kind kind;
    ct_excerpt heading;   /* for SECTION_FAILED and SECTION_PROGRAM */
    size_t program_lines; /* for SECTION_PROGRAM: the lines so far, with the heading */
    ct_seen seen;
    ct_library_set installed, vendored;
    ct_excerpt message[CT_MESSAGE_LINES]; /* from crosstie */
    size_t message_lines;
} log_section;

typedef struct {
    log_section section; /* the current one */
    ct_seen seen;        /* in the whole log so far */
    ct_finding best;
    ct_finding best_without_heading; /* from output whose heading was cut off */
    ct_evidence first_error;
    const ct_other_cause *other_cause;
    bool saw_bazel_message, build_passed, in_test_output;
} scanner;

/* Replaces `best` if a more certain rule fits the current section, taken to show `signs`. */
static void try_rules(const scanner *scan, ct_sign_set signs, ct_finding *best) {
    const log_section *section = &scan->section;
    const ct_rule *rule = ct_causes_match(signs, scan->seen.signs);
    if (!rule || (best->rule && best->rule->certainty >= rule->certainty)) {
        return;
    }
    *best = (ct_finding){.rule = rule,
                         .built_with_crosstie =
                             ct_signs_has_any(&scan->seen.signs, CT_SIGNS(CT_SIGN_OUR_WRAPPER, CT_SIGN_OUR_BUILD))};
    memcpy(best->message, section->message, section->message_lines * sizeof(ct_excerpt));
    ct_evidence_add(&best->evidence, &section->heading);
    ct_evidence_add_signs(&best->evidence, &section->seen, rule->in_action);
    ct_evidence_add_signs(&best->evidence, &scan->seen, rule->in_log);
}

static void close_failed_action(scanner *scan) {
    const log_section *section = &scan->section;
    try_rules(scan, section->seen.signs, &scan->best);
    if (scan->first_error.count > 0) {
        return;
    }
    ct_evidence_add(&scan->first_error, &section->heading);
    scan->other_cause = ct_causes_match_other(section->seen.signs);
    if (scan->other_cause) {
        ct_evidence_add_signs(&scan->first_error, &section->seen, CT_SIGNS(scan->other_cause->sign));
    }
    if (ct_signs_has(&section->seen.signs, CT_SIGN_ANY_ERROR)) {
        ct_evidence_add_signs(&scan->first_error, &section->seen, CT_SIGNS(CT_SIGN_ANY_ERROR));
    } else {
        ct_evidence_add_signs(&scan->first_error, &section->seen,
                              CT_SIGNS(CT_SIGN_UNDECLARED_HEADER, CT_SIGN_OUR_MESSAGE));
    }
}

static void close_program(scanner *scan) {
    bool is_bazel_run = strstr(scan->section.heading.text, "Running command") != NULL;
    if (!is_bazel_run && !ct_signs_has(&scan->seen.signs, CT_SIGN_TEST_FAILED)) {
        return;
    }
    /* Only a failure to start can be the toolchain's. A running program may print anything. */
    ct_sign_set signs = scan->section.seen.signs;
    ct_signs_keep_only(&signs, CT_SIGNS(CT_SIGN_NO_PYTHON, CT_SIGN_PYTHON_BROKEN, CT_SIGN_TOOL_UNLOADABLE,
                                        CT_SIGN_WRONG_MACHINE, CT_SIGN_EXECUTABLE_STACK, CT_SIGN_DUPLICATE_PROTO,
                                        CT_SIGN_OUR_MESSAGE));
    ct_signs_add(&signs, CT_SIGN_ACTION);
    try_rules(scan, signs, &scan->best);
}

/* Takes the section for a failed fetch or action whose heading was cut off. An action may be a compile or a link,
 * unless its error is one that any script can have and it names no compiler. */
static void close_without_heading(scanner *scan) {
    ct_sign_set signs = scan->section.seen.signs;
    if (ct_signs_has_any(&signs, CT_SIGNS(CT_SIGN_NO_DOWNLOAD, CT_SIGN_STARLARK_FAILED))) {
        try_rules(scan, signs, &scan->best_without_heading);
        return;
    }
    bool may_be_script =
        ct_signs_has_any(&signs, CT_SIGNS(CT_SIGN_COMMAND_TOO_LONG, CT_SIGN_NO_VARIABLE, CT_SIGN_SITE_UNLOADABLE));
    if (!may_be_script || ct_signs_has(&signs, CT_SIGN_COMPILER_NAMED)) {
        ct_signs_add(&signs, CT_SIGN_C_ACTION);
    }
    ct_signs_add(&signs, CT_SIGN_ACTION);
    try_rules(scan, signs, &scan->best_without_heading);
}

/* `ends_build` says that nothing of the build follows, so that output with no heading may be why it stopped. */
static void close_section(scanner *scan, bool ends_build) {
    switch (scan->section.kind) {
    case SECTION_FAILED:
        close_failed_action(scan);
        break;
    case SECTION_PROGRAM:
        close_program(scan);
        break;
    case SECTION_OTHER:
        if (ends_build) {
            close_without_heading(scan);
        }
        break;
    case SECTION_PASSED:
        break;
    }
}

static enum section_kind kind_opened_by(const ct_line *line) {
    if (ct_line_shows(line, CT_SIGN_ERROR_HEADING)) {
        return SECTION_FAILED;
    }
    if (ct_line_shows(line, CT_SIGN_PROGRAM_STARTS)) {
        return SECTION_PROGRAM;
    }
    if (ct_line_shows(line, CT_SIGN_OUTPUT_HEADING)) {
        return SECTION_PASSED;
    }
    return SECTION_OTHER;
}

/* Opening and closing a section resets single fields: a section is too large to clear at each of Bazel's messages. */
static void open_section(log_section *section, enum section_kind kind, const ct_line *heading) {
    section->kind = kind;
    section->program_lines = 0;
    section->message_lines = 0;
    if (kind == SECTION_FAILED || kind == SECTION_PROGRAM) {
        ct_excerpt_set(&section->heading, heading, 0);
    } else {
        section->heading.number = 0;
        section->heading.sequence = 0;
    }
}

static void forget_signs(log_section *section) {
    section->seen.signs = (ct_sign_set){0};
    section->installed = 0;
    section->vendored = 0;
}

/* When a build passes, whatever failed before it was mended or did not matter. */
static void forget_failures(scanner *scan) {
    scan->best.rule = NULL;
    scan->best_without_heading.rule = NULL;
    scan->first_error.count = 0;
    scan->other_cause = NULL;
    ct_signs_remove(&scan->seen.signs, CT_SIGN_TEST_FAILED);
    ct_signs_remove(&scan->seen.signs, CT_SIGN_ANY_ERROR);
}

static bool is_bazel_message(const ct_line *line) {
    return ct_signs_has_any(&line->matches.signs,
                            CT_SIGNS(CT_SIGN_ERROR_HEADING, CT_SIGN_OTHER_MESSAGE, CT_SIGN_OUTPUT_HEADING,
                                     CT_SIGN_BUILD_ENDS, CT_SIGN_BUILD_PASSED, CT_SIGN_PROGRAM_STARTS));
}

static void take_bazel_message(scanner *scan, const ct_line *line) {
    log_section *section = &scan->section;
    /* Before 0.4, Bazel printed a failed action's output under "INFO: From", and its heading afterwards. */
    bool heads_previous_output = ct_line_shows(line, CT_SIGN_HEADING_COMES_LAST) && section->kind == SECTION_PASSED &&
                                 ct_signs_has(&section->seen.signs, CT_SIGN_ANY_ERROR);
    close_section(scan, ct_line_shows(line, CT_SIGN_BUILD_ENDS));
    if (!heads_previous_output) {
        forget_signs(section);
    }
    open_section(section, kind_opened_by(line), line);

    scan->saw_bazel_message = true;
    scan->in_test_output = strstr(line->text, "= Test output for ") != NULL;
    if (ct_line_shows(line, CT_SIGN_BUILD_PASSED)) {
        forget_failures(scan);
        scan->build_passed = true;
    } else if (ct_line_shows(line, CT_SIGN_ERROR_HEADING) || ct_line_shows(line, CT_SIGN_BUILD_ENDS)) {
        scan->build_passed = false;
    }
}

static void end_test_output(scanner *scan, const ct_line *divider) {
    scan->in_test_output = false;
    close_section(scan, false);
    forget_signs(&scan->section);
    open_section(&scan->section, SECTION_OTHER, divider);
}

/* Keeps the lines of crosstie's last message, or of its error about a header. Returns whether it kept this one. */
static bool keep_our_message(log_section *section, const ct_line *line) {
    if (ct_line_shows(line, CT_SIGN_OUR_MESSAGE) && !ct_signs_has(&section->seen.signs, CT_SIGN_OUR_HEADER_ERROR)) {
        section->message_lines = 0;
    }
    bool starts_message = (ct_line_shows(line, CT_SIGN_OUR_MESSAGE) && !ct_line_shows(line, CT_SIGN_OUR_REPORT)) ||
                          ct_line_shows(line, CT_SIGN_OUR_HEADER_ERROR);
    if (section->message_lines == CT_MESSAGE_LINES || (section->message_lines == 0 && !starts_message)) {
        return false;
    }
    ct_excerpt_set(&section->message[section->message_lines++], line, 0);
    return true;
}

/* Finds CT_SIGN_ALSO_VENDORED, which takes two lines. Its evidence is the one about the project's copy. */
static void track_libraries(log_section *section, const ct_line *line) {
    bool names_new_copy = (line->vendored & ~section->vendored) != 0;
    if (names_new_copy && !ct_signs_has(&section->seen.signs, CT_SIGN_ALSO_VENDORED)) {
        ct_excerpt_set(&section->seen.first_line[CT_SIGN_ALSO_VENDORED], line, 0);
    }
    section->installed |= line->installed;
    section->vendored |= line->vendored;
    if (section->installed & section->vendored) {
        ct_signs_add(&section->seen.signs, CT_SIGN_ALSO_VENDORED);
    }
}

/* The length of the first `count` names of an absolute path, with the slash after them. */
static size_t length_of_names(const char *path, size_t count) {
    size_t length = 1;
    for (size_t i = 0; i < count && path[length]; i++) {
        length += strcspn(path + length, "/");
        length += path[length] == '/';
    }
    return length;
}

/* As /home/u/mpi/include/mpi.h is, for a heading that names /home/u/app/BUILD. */
static bool is_beside_project(const char *header, const char *heading) {
    const char *build_file = strstr(heading, "ERROR: /");
    if (!build_file) {
        return false;
    }
    build_file += strlen("ERROR: ");
    return strncmp(header, build_file, length_of_names(header, 2)) == 0 &&
           strncmp(header, build_file, length_of_names(header, 3)) != 0;
}

static void add_to_section(log_section *section, const ct_line *line) {
    if (section->kind == SECTION_PROGRAM && section->program_lines++ > STARTUP_LINES) {
        return;
    }
    /* The first error to show is the failed tool's, and not the heading or a line of crosstie's message. */
    ct_sign_set signs = line->matches.signs;
    bool is_ours = keep_our_message(section, line) && !strstr(line->text, "error: ");
    if (is_ours || ct_line_shows(line, CT_SIGN_ERROR_HEADING)) {
        ct_signs_remove(&signs, CT_SIGN_ANY_ERROR);
    }
    if (ct_line_shows(line, CT_SIGN_HOME_HEADER) &&
        !(section->kind == SECTION_FAILED && is_beside_project(line->text + 1, section->heading.text))) {
        ct_signs_remove(&signs, CT_SIGN_HOME_HEADER);
    }
    track_libraries(section, line);
    ct_seen_add(&section->seen, line, signs);
}

static void take_line(scanner *scan, const ct_line *line) {
    log_section *section = &scan->section;
    /* Older Bazels repeat "Build completed successfully" right after they start the program. */
    if (section->kind == SECTION_PROGRAM && section->program_lines == 1 && ct_line_shows(line, CT_SIGN_BUILD_PASSED)) {
        return;
    }

    if (scan->in_test_output) {
        /* A test may print the log of another Bazel, so only the divider ends its output. */
        if (strspn(line->text, "=") == TEST_DIVIDER_WIDTH) {
            end_test_output(scan, line);
        }
    } else if (is_bazel_message(line)) {
        take_bazel_message(scan, line);
    }

    ct_sign_set signs = line->matches.signs;
    if (section->kind == SECTION_PASSED) {
        ct_signs_remove(&signs, CT_SIGN_ANY_ERROR);
    }
    ct_seen_add(&scan->seen, line, signs);
    add_to_section(section, line);
}

/* Whether the log is a piece of one action's output, with all of Bazel's messages cut off. */
static bool is_only_action_output(const scanner *scan) {
    return !scan->saw_bazel_message &&
           ct_signs_has_any(&scan->section.seen.signs,
                            CT_SIGNS(CT_SIGN_BAZEL_OUTPUT, CT_SIGN_UNDECLARED_HEADER, CT_SIGN_NO_DOWNLOAD,
                                     CT_SIGN_NO_TOOLCHAIN, CT_SIGN_NO_PACKAGE, CT_SIGN_DUPLICATE_PROTO));
}

/* crosstie stops before Bazel starts, or speaks after it has ended, with a whole message. */
static void close_last_word(scanner *scan) {
    if (scan->section.kind == SECTION_OTHER && scan->section.message_lines == CT_MESSAGE_LINES) {
        ct_sign_set signs = scan->section.seen.signs;
        ct_signs_keep_only(&signs, CT_SIGNS(CT_SIGN_OUR_MESSAGE));
        ct_signs_add(&signs, CT_SIGN_LAST_WORD);
        try_rules(scan, signs, &scan->best);
    }
}

static ct_diagnosis conclude(const scanner *scan) {
    bool test_failed = ct_signs_has(&scan->seen.signs, CT_SIGN_TEST_FAILED);
    ct_diagnosis diagnosis = {
        .finding = scan->best,
        .first_error = scan->first_error,
        .other_cause = scan->other_cause,
        .is_from_bazel = scan->saw_bazel_message ||
                         ct_signs_has_any(&scan->seen.signs,
                                          CT_SIGNS(CT_SIGN_BAZEL_OUTPUT, CT_SIGN_ERROR_LINE, CT_SIGN_OUR_MESSAGE)),
        .succeeded = scan->build_passed && !test_failed,
    };
    if (scan->first_error.count > 0) {
        return diagnosis;
    }
    /* The log has no heading of a failed action. */
    if (test_failed) {
        ct_evidence_add_signs(&diagnosis.first_error, &scan->seen, CT_SIGNS(CT_SIGN_TEST_FAILED));
        return diagnosis;
    }
    ct_evidence_add_signs(&diagnosis.first_error, &scan->seen, CT_SIGNS(CT_SIGN_ANY_ERROR));
    if (!scan->best.rule) {
        diagnosis.finding = scan->best_without_heading;
    }
    return diagnosis;
}

ct_diagnosis ct_scan_log(ct_context *cx, ct_log *log) {
    ct_matcher *matcher = ct_matcher_new(cx);
    scanner *scan = CT_NEW(cx, scanner);
    ct_line line = {.cx = cx};
    while ((line.text = ct_log_next(cx, log))) {
        line.number = ct_log_line_number(log);
        line.sequence++;
        if (*line.text) {
            ct_line_find_signs(&line, matcher);
            take_line(scan, &line);
        }
    }
    close_section(scan, is_only_action_output(scan));
    close_last_word(scan);
    return conclude(scan);
}
