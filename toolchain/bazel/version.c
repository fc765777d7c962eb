#include "bazel/version.h"

#include "base/notes.h"
#include "bazel/client.h"

#include <ctype.h>
#include <stdlib.h>

enum { NEWEST_KNOWN = 9, LATEST_MINOR = 99, NUMBER_LIMIT = 10000 };

static const struct {
    const char *name;
    int major, minor;
} capabilities[] = {
#define CT_CAPABILITY(id, name, major, minor) {name, major, minor},
#include "bazel/capabilities.def"
#undef CT_CAPABILITY
};

static bool is_at_least(ct_bazel_version version, int major, int minor) {
    return version.major > major || (version.major == major && version.minor >= minor);
}

bool ct_bazel_has(ct_bazel_version version, enum ct_capability capability) {
    return is_at_least(version, capabilities[capability].major, capabilities[capability].minor);
}

const char *ct_capability_name(enum ct_capability capability) { return capabilities[capability].name; }

ct_bazel_version ct_bazel_version_of_text(const char *text) {
    char *end;
    ct_bazel_version version = {(int)(strtol(text, &end, 10) % NUMBER_LIMIT), LATEST_MINOR, text};
    if (*end == '.' && isdigit((unsigned char)end[1])) {
        version.minor = (int)(strtol(end + 1, NULL, 10) % NUMBER_LIMIT);
    }
    return version;
}

ct_bazel_version ct_bazel_version_parse(ct_context *cx, const char *text) {
    const char *end = text + strspn(text, "0123456789");
    if (end == text || (*end && *end != '.')) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is not a version of Bazel\n  --bazel-version or bazel.version gives it\n  write it like 7.7.1",
                text);
    }
    ct_bazel_version version = ct_bazel_version_of_text(text);
    if (!is_at_least(version, 4, 2)) {
        ct_fail(cx, CT_BAD_INPUT,
                "Bazel %s is not supported\n  before 4.2 a toolchain cannot set how Python programs start\n"
                "  use Bazel 4.2 or later",
                text);
    }
    if (version.major > NEWEST_KNOWN) {
        ct_note(cx, "Bazel %s is newer than any that this crosstie knows: it gets the toolchain for Bazel %d", text,
                NEWEST_KNOWN);
    }
    return version;
}

/* NULL if there is none. A launcher may print lines of its own around it. */
static const char *label_in(ct_context *cx, const char *output) {
    ct_list lines = ct_list_split(cx, output, "\r\n");
    CT_EACH(line, lines) {
        const char *label = ct_skip_prefix(line, "bazel ");
        if (label && isdigit((unsigned char)*label)) {
            return label;
        }
    }
    return NULL;
}

const char *ct_bazel_version_answer(ct_context *cx, ct_process *asked) {
    const char *bazel = asked->command.items[0];
    if (!ct_process_finish(cx, asked)) {
        ct_fail(cx, CT_FAILED,
                "%s does not tell its version\n  %s\n  repair it, name another with --bazel, or give --bazel-version",
                bazel, ct_process_failure(cx, asked));
    }
    const char *label = label_in(cx, asked->output);
    if (label) {
        return ct_copy(cx, label, strspn(label, "0123456789."));
    }
    ct_fail(cx, CT_BAD_INPUT,
            "%s does not know its version\n  --version printed: %.200s\n"
            "  give it with --bazel-version, or in bazel.version in crosstie.yaml",
            bazel, ct_trim(cx, asked->output));
}

const char *ct_bazel_label_ask(ct_context *cx, const char *bazel, ct_list env) {
    ct_process *asked = ct_bazel_start_version(cx, bazel, env);
    return ct_process_finish(cx, asked) ? label_in(cx, asked->output) : NULL;
}
