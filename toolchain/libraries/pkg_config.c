#include "libraries/pkg_config.h"

#include <ctype.h>
#include <strings.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/quote.h"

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
    const char *sysroot;
    bool has_fields;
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
            value = value ? value : "";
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

/* pkgconf puts the sysroot before each folder that -I or -L names, unless it is there already. */
static void read_flags(struct reader *reader, const char *text, ct_list *flags) {
    ct_context *cx = reader->cx;
    ct_list words = ct_split_shell(cx, expand(reader, text), reader->place);
    const char *previous = "";
    CT_EACH(word, words) {
        const char *dir = ct_list_matches(CT_LIST("-I/*", "-L/*", "-isystem/*"), word) ? strchr(word, '/')
                          : *word == '/' && ct_list_has(CT_LIST("-I", "-L", "-isystem", "-idirafter"), previous) ? word
                                                                                                                 : NULL;
        bool moves = dir && reader->sysroot && !ct_path_within(ct_path_normalize(cx, dir), reader->sysroot);
        ct_list_add(cx, flags,
                    moves ? CT_CONCAT(cx, ct_copy(cx, word, (size_t)(dir - word)), reader->sysroot, dir) : word);
        previous = word;
    }
}

static void read_field(struct reader *reader, const char *name, const char *text) {
    ct_pc_file *file = &reader->file;
    if (strcasecmp(name, "Version") == 0) {
        file->version = expand(reader, text);
    } else if (strcasecmp(name, "Cflags") == 0) {
        read_flags(reader, text, &file->cflags);
    } else if (strcasecmp(name, "Cflags.private") == 0) {
        read_flags(reader, text, &file->private_cflags);
    } else if (strcasecmp(name, "Libs") == 0) {
        read_flags(reader, text, &file->libs);
    } else if (strcasecmp(name, "Libs.private") == 0) {
        read_flags(reader, text, &file->private_libs);
    } else if (strcasecmp(name, "Requires") == 0) {
        read_requirements(reader, expand(reader, text), &file->public_needs);
    } else if (strcasecmp(name, "Requires.private") == 0) {
        read_requirements(reader, expand(reader, text), &file->private_needs);
    } else if (strcasecmp(name, "Provides") == 0) {
        read_requirements(reader, expand(reader, text), &file->provides);
    } else if (strcasecmp(name, "Name") != 0) {
        return;
    }
    reader->has_fields = true;
}

/* Any other line is passed over, such as the rest of a long description. */
static void read_line(struct reader *reader, const char *line) {
    ct_context *cx = reader->cx;
    const char *name = take(cx, &line, strspn(line, CT_NAME_CHARACTERS));
    if (*line == ':') {
        read_field(reader, name, ct_trim(cx, line + 1));
    } else if (*line == '=') {
        ct_map_set(cx, &reader->variables, name, expand(reader, ct_trim(cx, line + 1)));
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

ct_pc_file ct_pc_parse(ct_context *cx, const char *path, ct_buffer text, const char *sysroot) {
    struct reader reader = {.cx = cx, .file.path = path, .place = path, .sysroot = sysroot};
    ct_map_set(cx, &reader.variables, "pcfiledir", ct_quote_shell(cx, ct_path_parent(cx, path)));
    ct_map_set(cx, &reader.variables, "pc_sysrootdir", sysroot ? ct_quote_shell(cx, sysroot) : "");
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
    if (!reader.has_fields) {
        reader.place = path;
        refuse(&reader, "it has no line like `Name: zlib`");
    }
    ct_list include_dir = {0};
    read_flags(&reader, ct_map_get(&reader.variables, "includedir") ? "-I${includedir}" : "", &include_dir);
    reader.file.include_dir = ct_list_first(ct_pc_dirs_of(cx, include_dir, CT_LIST("-I")));
    return reader.file;
}

static size_t run_length(const char *text) {
    size_t length = 0;
    while (isdigit((unsigned char)*text) ? isdigit((unsigned char)text[length])
                                         : isalpha((unsigned char)text[length])) {
        length++;
    }
    return length;
}

static const char *skip_separators(const char *text) {
    while (*text && *text != '~' && !isalnum((unsigned char)*text)) {
        text++;
    }
    return text;
}

/* RPM's order, which pkgconf uses: runs of digits or letters, where digits beat letters, and ~ comes before the end. */
static int compare_versions(const char *a, const char *b) {
    for (;;) {
        a = skip_separators(a), b = skip_separators(b);
        if (*a == '~' && *b == '~') {
            a++, b++;
            continue;
        }
        if (*a == '~' || *b == '~' || !*a || !*b) {
            return *a == '~' || *b == '~' ? (*b == '~') - (*a == '~') : !!*a - !!*b;
        }
        bool is_number = isdigit((unsigned char)*a);
        if (is_number != !!isdigit((unsigned char)*b)) {
            return is_number ? 1 : -1;
        }
        while (*a == '0' && isdigit((unsigned char)a[1])) {
            a++;
        }
        while (*b == '0' && isdigit((unsigned char)b[1])) {
            b++;
        }
        size_t left = run_length(a), right = run_length(b);
        int order = is_number && left != right ? 0 : strncmp(a, b, left < right ? left : right);
        if (order || left != right) {
            return order ? order : left < right ? -1 : 1;
        }
        a += left, b += right;
    }
}

bool ct_requirement_is_met(const ct_requirement *requirement, const char *version) {
    const char *comparison = requirement->comparison;
    if (!comparison || !version) {
        return true;
    }
    int order = compare_versions(version, requirement->version);
    return *comparison == '!' ? order != 0 : strchr(comparison, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL;
}

ct_list ct_pc_dirs_of(ct_context *cx, ct_list flags, ct_list options) {
    ct_list dirs = {0};
    for (size_t i = 0; i < flags.count; i++) {
        CT_EACH(option, options) {
            const char *dir = ct_skip_prefix(flags.items[i], option);
            if (dir && !*dir) {
                dir = flags.items[i + 1];
            }
            if (dir && *dir == '/') {
                ct_list_add(cx, &dirs, ct_path_normalize(cx, dir));
            }
        }
    }
    return dirs;
}
