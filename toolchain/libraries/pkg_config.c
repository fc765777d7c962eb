#include "libraries/pkg_config.h"

#include <strings.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/quote.h"
#include "libraries/library_version.h"
#include "settings/value.h"

#define CURE "correct the file, or install its library again"
#define BLANKS " \t\r"

/* Variables can double at each line. */
enum { EXPANSION_LIMIT = 16 * CT_MIB };

struct reader {
    ct_context *cx;
    ct_pc_file file;
    ct_map variables;
    const char *place;
    size_t expanded;
};

static _Noreturn void refuse(const struct reader *reader, const char *what) {
    ct_fail(reader->cx, CT_BAD_INPUT, "%s: this is not a valid .pc file\n  %s\n  " CURE, reader->place, what);
}

static const char *expand(struct reader *reader, const char *text) {
    ct_context *cx = reader->cx;
    ct_buffer result = {0};
    while (*text) {
        size_t length = 1;
        if (ct_has_prefix(text, "${")) {
            length = strcspn(text, "}") + 1;
            if (!text[length - 1]) {
                refuse(reader, "a ${ has no }");
            }
            const char *name = ct_copy(cx, text + 2, length - 3), *value = ct_map_get(&reader->variables, name);
            if (!value) {
                refuse(reader, ct_format(cx, "no line before sets the variable %s", name));
            }
            reader->expanded += strlen(value);
            if (reader->expanded > EXPANSION_LIMIT) {
                refuse(reader, "its variables expand to more than 16 MiB");
            }
            ct_buffer_put(cx, &result, value);
        } else {
            ct_buffer_add(cx, &result, text, 1);
            length = ct_has_prefix(text, "$$") ? 2 : 1;
        }
        text += length;
    }
    return ct_buffer_text(result);
}

static const char *take(ct_context *cx, const char **text, size_t length) {
    const char *word = ct_copy(cx, *text, length);
    *text += length;
    *text += strspn(*text, BLANKS);
    return word;
}

static void read_requirements(const struct reader *reader, const char *text, ct_requirements *all) {
    ct_context *cx = reader->cx;
    while (*(text += strspn(text, BLANKS ","))) {
        ct_requirement requirement = {.name = take(cx, &text, strcspn(text, BLANKS ",<>=!"))};
        size_t length = strspn(text, "<>=!");
        if (length) {
            requirement.comparison = take(cx, &text, length);
            requirement.version = take(cx, &text, strcspn(text, BLANKS ","));
            if (!*requirement.name || !ct_list_has(CT_LIST("=", "!=", "<", "<=", ">", ">="), requirement.comparison)) {
                refuse(reader, ct_format(cx, "%s is no comparison of a package's version", requirement.comparison));
            }
        }
        CT_PUSH(cx, all, requirement);
    }
}

static void read_field(struct reader *reader, const char *name, const char *text) {
    ct_context *cx = reader->cx;
    ct_pc_file *file = &reader->file;
    if (strcasecmp(name, "Version") == 0) {
        file->version = expand(reader, text);
    } else if (strcasecmp(name, "Cflags") == 0) {
        ct_list_extend(cx, &file->cflags, ct_split_shell(cx, expand(reader, text), reader->place));
    } else if (strcasecmp(name, "Libs") == 0) {
        ct_list_extend(cx, &file->libs, ct_split_shell(cx, expand(reader, text), reader->place));
    } else if (strcasecmp(name, "Libs.private") == 0) {
        ct_list_extend(cx, &file->private_libs, ct_split_shell(cx, expand(reader, text), reader->place));
    } else if (strcasecmp(name, "Requires") == 0) {
        read_requirements(reader, expand(reader, text), &file->public_needs);
    } else if (strcasecmp(name, "Requires.private") == 0) {
        read_requirements(reader, expand(reader, text), &file->private_needs);
    }
}

static void read_line(struct reader *reader, const char *line) {
    ct_context *cx = reader->cx;
    const char *name = take(cx, &line, strspn(line, CT_NAME_CHARACTERS));
    if (!*name || (*line != ':' && *line != '=')) {
        refuse(reader, "the line is neither `Field: value` nor `variable=value`");
    }
    const char *text = ct_trim(cx, line + 1);
    if (*line == ':') {
        read_field(reader, name, text);
    } else {
        ct_map_set(cx, &reader->variables, name, expand(reader, text));
    }
}

/* Without its comment, and joined to the next where it ends in a backslash. */
static const char *next_line(ct_context *cx, const char **rest, size_t *number) {
    ct_buffer line = {0};
    const char *at = *rest;
    for (; *at && *at != '\n'; at++) {
        if (ct_has_prefix(at, "\\\n") || ct_has_prefix(at, "\\\r\n")) {
            at = strchr(at, '\n');
            ++*number;
        } else if (*at == '#') {
            at += strcspn(at, "\n") - 1;
        } else {
            at += ct_has_prefix(at, "\\#");
            ct_buffer_add(cx, &line, at, 1);
        }
    }
    *rest = *at ? at + 1 : at;
    return ct_trim(cx, ct_buffer_text(line));
}

ct_pc_file ct_pc_parse(ct_context *cx, const char *path, ct_buffer text) {
    struct reader reader = {.cx = cx, .file.path = path, .place = path};
    ct_map_set(cx, &reader.variables, "pcfiledir", ct_quote_shell(cx, ct_path_parent(cx, path)));
    ct_map_set(cx, &reader.variables, "pc_sysrootdir", "");
    const char *rest = ct_buffer_text(text), *after_bom = ct_skip_prefix(rest, "\xef\xbb\xbf");
    if (strlen(rest) != text.length) {
        refuse(&reader, "it has a NUL byte");
    }
    rest = after_bom ? after_bom : rest;
    for (size_t number = 1; *rest; number++) {
        reader.place = ct_format(cx, "%s:%zu", path, number);
        const char *line = next_line(cx, &rest, &number);
        if (*line) {
            read_line(&reader, line);
        }
    }
    reader.file.include_dir = ct_map_get(&reader.variables, "includedir");
    return reader.file;
}

bool ct_requirement_is_met(const ct_requirement *requirement, const char *version) {
    const char *comparison = requirement->comparison;
    enum ct_order order = ct_version_compare(version, requirement->version, 0);
    if (order == CT_INCOMPARABLE) {
        return true;
    }
    if (ct_equal(comparison, "!=")) {
        return !ct_equal(version, requirement->version);
    }
    if (order == CT_SAME) {
        return strchr(comparison, '=');
    }
    return *comparison == (order == CT_OLDER ? '<' : '>');
}
