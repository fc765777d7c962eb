#include "bazel/errors.h"

#include "base/map.h"
#include "settings/value.h"
#include "starlark/label.h"

#define SILENT_REGISTRY "Error accessing registry "
#define FAILED_FETCH "during the fetch of repository '"

enum { LINES_SHOWN = 6, LINES_OF_OUR_ERROR = 3 };

static const char *word_at(ct_context *cx, const char *text) {
    text += strspn(text, "@");
    return ct_copy(cx, text, strspn(text, CT_NAME_CHARACTERS "~+"));
}

static ct_list undeclared_in(ct_context *cx, const char *errors) {
    ct_list names = {0};
    /* The last line of the cycle is the one that was never declared. */
    const char *at = strstr(errors, "Failed to load Starlark extension '");
    if (at && strstr(errors, "is used prior to being defined")) {
        ct_list_add(cx, &names, word_at(cx, strchr(at, '\'') + 1));
    }
    for (at = errors; (at = strstr(at, "Repository '@")); at++) {
        const char *name = strchr(at, '\'') + 1;
        if (ct_has_prefix(name + strcspn(name, "'"), "' is not defined")) {
            ct_list_add(cx, &names, word_at(cx, name));
        }
    }
    return ct_list_without(cx, ct_list_unique(cx, names), "");
}

static const char *missing_module_in(ct_context *cx, const char *errors) {
    const char *at = strstr(errors, "in module dependency chain ");
    if (at && (strstr(at, "not found in registries") || strstr(at, "accessing registry"))) {
        ct_list chain = ct_list_split(cx, ct_copy(cx, at, strcspn(at, ":")), " ");
        return ct_list_pop(&chain);
    }
    at = strstr(errors, "module not found in registries: ");
    return at ? ct_list_first(ct_list_split(cx, ct_copy(cx, strchr(at, ':'), strcspn(strchr(at, ':'), "\n")), ": "))
              : NULL;
}

static const char *silent_registry_in(ct_context *cx, const char *errors) {
    const char *at = strstr(errors, SILENT_REGISTRY), *end = at ? strstr(at, ": ") : NULL;
    return end ? ct_copy(cx, at + strlen(SILENT_REGISTRY), (size_t)(end - at) - strlen(SILENT_REGISTRY)) : NULL;
}

static ct_list needed_in(ct_context *cx, const char *errors) {
    ct_list names = {0};
    for (const char *at = errors; (at = strstr(at, CT_NEEDED_ERROR));) {
        at += strlen(CT_NEEDED_ERROR);
        ct_list_add(cx, &names, word_at(cx, at));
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
    if (strstr(errors, SILENT_REGISTRY)) {
        return "the registry is out of reach, and a fetch needs it; to build without it, set `absent: auto` or a bundle "
               "under repositories in crosstie.yaml";
    }
    if (strstr(errors, "Yanked version detected")) {
        return "move the project to another version of that module, or accept this one with --allow_yanked_versions";
    }
    if (strstr(errors, "not found in registries")) {
        return "name a registry that has that module with --registry, or its folder in repositories.sources";
    }
    const char *skipped = strstr(errors, "Skipping '");
    bool is_unknown = skipped && (strstr(skipped, "': no such target '//") || strstr(skipped, "': no such package '"));
    return is_unknown && !strstr(skipped, "no such package '@") ? "correct the target's name" : NULL;
}

static const char *as_cause(ct_context *cx, ct_list lines) {
    return CT_CONCAT(cx, "| ", ct_list_join(cx, lines, "\n  | "));
}

static ct_list own_error_in(ct_context *cx, const char *errors) {
    const char *ours = strstr(errors, ": crosstie: ");
    return ct_list_slice(cx, ct_list_split(cx, ours ? ours + strlen(": ") : NULL, "\r\n"), 0, LINES_OF_OUR_ERROR);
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

/* Any other failure of a repository rule is the user's to see. */
static bool is_about_network(const char *message) {
    return strstr(message, "download is disabled") || strstr(message, "error running 'git") ||
           strstr(message, "Error downloading") || strstr(message, "Error in download") ||
           strstr(message, CT_NO_PROXY_SCHEME) || strstr(message, CT_NEEDED_ERROR);
}

/* The repository whose folder a message says is none, or NULL. */
static const char *without_folder(ct_context *cx, const char *message) {
    const char *at = strstr(message, "WORKSPACE file found in ");
    at = at ? at : strstr(message, "MODULE.bazel expected but not found at ");
    const char *place = at ? strstr(at, "/external/") : NULL;
    if (place) {
        return word_at(cx, place + strlen("/external/"));
    }
    at = strstr(message, "The repository's path is ") ? strstr(message, "rule //external:") : NULL;
    return at ? word_at(cx, strchr(at, ':') + 1) : NULL;
}

/* "INFO: Repository NAME instantiated at:" comes before each failure, and ends with where its rule is defined. */
static ct_map rule_files_in(ct_context *cx, const char *log) {
    ct_map files = {0};
    const char *name = NULL;
    ct_list lines = ct_list_split(cx, log, "\r\n");
    for (size_t i = 0; i + 1 < lines.count; i++) {
        const char *line = lines.items[i], *rest = ct_skip_prefix(line, "INFO: Repository "),
                   *next = lines.items[i + 1];
        name = rest ? word_at(cx, rest) : name;
        /* Bazel 9 has one line, with a label: "INFO: Repo NAME defined by rule RULE in @@//:file.bzl". */
        if (ct_list_matches(CT_LIST("INFO: Repo * defined by rule * in @@*.bzl"), line)) {
            ct_map_set(cx, &files, word_at(cx, line + strlen("INFO: Repo ")), strrchr(line, ' ') + 1);
        }
        if (name && ct_has_prefix(line, "Repository rule ") && ct_has_suffix(line, " defined at:") &&
            strstr(next, ".bzl:")) {
            ct_map_set(cx, &files, name,
                       ct_trim(cx, ct_copy(cx, next, (size_t)(strstr(next, ".bzl:") - next) + strlen(".bzl"))));
        }
    }
    return files;
}

/* Each error goes on to the next line that has a word of Bazel's at its start. */
static ct_list messages_in(ct_context *cx, const char *log) {
    ct_list lines = ct_list_split(cx, log, "\r\n"), messages = {0}, message = {0};
    for (size_t i = 0; i <= lines.count; i++) {
        const char *line = i < lines.count ? lines.items[i] : "INFO: ";
        if (message.count &&
            ct_list_matches(CT_LIST("ERROR: *", "INFO: *", "WARNING: *", "DEBUG: *", "Loading: *"), line)) {
            ct_list_add(cx, &messages, ct_list_join(cx, message, "\n"));
            message = (ct_list){0};
        }
        ct_list_add_optional(cx, &message, message.count || ct_has_prefix(line, "ERROR: ") ? line : NULL);
    }
    return messages;
}

static void add_failed_fetches(ct_context *cx, ct_bazel_errors *errors, const char *log) {
    ct_list messages = messages_in(cx, log);
    ct_map seen = {0}, rule_files = messages.count ? rule_files_in(cx, log) : (ct_map){0};
    CT_EACH(message, messages) {
        const char *at = strstr(message, FAILED_FETCH), *last = strstr(message, "\nError");
        const char *name = at ? word_at(cx, at + strlen(FAILED_FETCH)) : without_folder(cx, message);
        if (!ct_is_repository_name(name) || !ct_map_add_key(cx, &seen, name)) {
            continue;
        }
        ct_list ours = own_error_in(cx, message);
        CT_PUSH(cx, &errors->failed_fetches,
                (ct_failed_fetch){name, summary_of(cx, last ? last : message),
                                  ours.count ? ct_list_join(cx, ours, "\n") + strlen("crosstie: ") : NULL,
                                  ct_map_get(&rule_files, name), is_about_network(message),
                                  .lacks_folder = !at || strstr(message, "The repository's path is ") ||
                                                  without_folder(cx, message)});
    }
}

ct_bazel_errors ct_bazel_errors_read(ct_context *cx, const char *log) {
    ct_list ours = own_error_in(cx, log);
    ct_bazel_errors errors = {
        .summary = summary_of(cx, log),
        .own_error = ours.count ? as_cause(cx, ours) : NULL,
        .cure = cure_for(log),
        .undeclared = undeclared_in(cx, log),
        .missing_module = missing_module_in(cx, log),
        .silent_registry = silent_registry_in(cx, log),
        .needed = needed_in(cx, log),
        .foreign_modules = foreign_modules_in(cx, log),
    };
    add_failed_fetches(cx, &errors, log);
    return errors;
}
