#include "bazel/errors.h"

#include "settings/value.h"
#include "starlark/label.h"

#define FAILED_FETCH "during the fetch of repository '"

enum { LINES_SHOWN = 6, LINES_OF_OUR_ERROR = 3 };

static const char *name_at(ct_context *cx, const char *text) {
    text += strspn(text, "@");
    return ct_canonical_plain_name(cx, ct_copy(cx, text, strspn(text, CT_NAME_CHARACTERS "~+")));
}

/* Any other failure of a repository rule is the user's to see. */
static bool is_about_network(const char *message) {
    return strstr(message, "download is disabled") || strstr(message, "error running 'git") ||
           strstr(message, "Error downloading") || strstr(message, "Error in download");
}

static void add_from_message(ct_context *cx, ct_list *names, const char *message) {
    const char *at = strstr(message, FAILED_FETCH);
    if (at && is_about_network(message)) {
        ct_list_add(cx, names, name_at(cx, strchr(at, '\'') + 1));
    }
    at = strstr(message, "in module dependency chain ");
    if (at && (strstr(at, "not found in registries") || strstr(at, "accessing registry"))) {
        ct_list chain = ct_list_split(cx, ct_copy(cx, at, strcspn(at, ":")), " ");
        ct_list_add(cx, names, name_at(cx, ct_list_pop(&chain)));
    } else if ((at = strstr(message, "module not found in registries: "))) {
        ct_list_add(cx, names, name_at(cx, strchr(at, ':') + 2));
    }
    /* The last line of the cycle is the one that was never declared. */
    if (strstr(message, "is used prior to being defined") &&
        (at = strstr(message, "Failed to load Starlark extension '"))) {
        ct_list_add(cx, names, name_at(cx, strchr(at, '\'') + 1));
    }
    for (at = message; (at = strstr(at, "Repository '@")); at++) {
        const char *name = strchr(at, '\'') + 1;
        if (ct_has_prefix(name + strcspn(name, "'"), "' is not defined")) {
            ct_list_add(cx, names, name_at(cx, name));
        }
    }
}

static ct_list unavailable_in(ct_context *cx, const char *errors) {
    ct_list names = {0}, valid = {0};
    for (const char *at = strstr(errors, "ERROR: "); at;) {
        const char *next = strstr(at, "\nERROR: ");
        add_from_message(cx, &names, next ? ct_copy(cx, at, (size_t)(next - at)) : at);
        at = next ? next + 1 : NULL;
    }
    CT_EACH(name, names) {
        ct_list_add_optional(cx, &valid, *name ? name : NULL);
    }
    return ct_list_unique(cx, valid);
}

static ct_list needed_in(ct_context *cx, const char *errors) {
    ct_list names = {0};
    for (const char *at = errors; (at = strstr(at, CT_NEEDED_ERROR));) {
        at += strlen(CT_NEEDED_ERROR);
        ct_list_add(cx, &names, name_at(cx, at));
    }
    return ct_list_unique(cx, names);
}

static ct_list foreign_modules_in(ct_context *cx, const char *errors) {
    const char *at = strstr(errors, "nonexistent module(s): ");
    ct_list words = at ? ct_list_split(cx, ct_copy(cx, at, strcspn(at, "\n")), " ") : (ct_list){0}, names = {0};
    for (size_t i = 2; i < words.count; i++) {
        const char *word = words.items[i];
        size_t length = strlen(word) - (ct_has_suffix(word, ",") || ct_has_suffix(word, "."));
        ct_list_add(cx, &names, ct_copy(cx, word, length));
        if (!ct_has_suffix(word, ",")) {
            break;
        }
    }
    return names;
}

static const char *cure_for(const char *errors) {
    if (strstr(errors, "Error accessing registry")) {
        return "the registry is out of reach, and a fetch needs it; to build without it, set `absent: auto` or a bundle "
               "under repositories in crosstie.yaml";
    }
    const char *skipped = strstr(errors, "Skipping '");
    bool is_unknown = skipped && (strstr(skipped, "': no such target '//") || strstr(skipped, "': no such package '"));
    return is_unknown && !strstr(skipped, "no such package '@") ? "correct the target's name" : NULL;
}

static ct_list failed_fetches_in(ct_context *cx, const char *errors) {
    ct_list names = {0};
    for (const char *at = errors; (at = strstr(at, FAILED_FETCH));) {
        at += strlen(FAILED_FETCH);
        at += strspn(at, "@");
        ct_list_add(cx, &names, ct_copy(cx, at, strcspn(at, "'\n")));
    }
    return ct_list_unique(cx, names);
}

static const char *as_cause(ct_context *cx, ct_list lines) {
    return CT_CONCAT(cx, "| ", ct_list_join(cx, lines, "\n  | "));
}

static const char *own_error_in(ct_context *cx, const char *errors) {
    const char *ours = strstr(errors, ": crosstie: ");
    return ours ? as_cause(cx, ct_list_slice(cx, ct_list_split(cx, ours + strlen(": "), "\r\n"), 0, LINES_OF_OUR_ERROR))
                : NULL;
}

static const char *summary_of(ct_context *cx, const char *errors) {
    const char *first = strstr(errors, "ERROR: ");
    ct_list lines = ct_list_split(cx, first ? first : errors, "\r\n"), shown = {0};
    CT_EACH(line, lines) {
        const char *word = ct_copy(cx, line, strcspn(line, " "));
        bool is_trace = *line == '\t' || ct_has_suffix(line, "(most recent call last):") ||
                        ct_list_has(CT_LIST("Loading:", "Analyzing:", "INFO:", "WARNING:"), word);
        ct_list_add_optional(cx, &shown, is_trace || shown.count == LINES_SHOWN ? NULL : ct_format(cx, "%.500s", line));
    }
    return shown.count ? as_cause(cx, shown) : "Bazel failed, and printed no error";
}

ct_bazel_errors ct_bazel_errors_read(ct_context *cx, const char *log) {
    return (ct_bazel_errors){
        .summary = summary_of(cx, log),
        .own_error = own_error_in(cx, log),
        .cure = cure_for(log),
        .failed_fetches = failed_fetches_in(cx, log),
        .unavailable = unavailable_in(cx, log),
        .needed = needed_in(cx, log),
        .foreign_modules = foreign_modules_in(cx, log),
    };
}
