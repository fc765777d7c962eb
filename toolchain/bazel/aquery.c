#include "bazel/aquery.h"

#include "base/buffer.h"
#include "bazel/queries.h"

static ct_list query(ct_context *cx, ct_list targets, const char *filter, const char *pattern, const char *artifacts) {
    const char *expression = ct_format(cx, "%s(\"%s\", deps(%s))", filter, pattern, ct_query_set(cx, targets));
    return ct_list_copy(cx, CT_LIST("--output=textproto", artifacts, "--include_commandline", "--", expression));
}

ct_list ct_targets_with_canary(ct_context *cx, const ct_workspace *workspace, ct_list targets) {
    targets = ct_list_copy(cx, targets);
    ct_list_add(cx, &targets, ct_workspace_label(cx, workspace, "canary"));
    return targets;
}

/* Most of Bazel's time would go into listing the inputs. */
ct_list ct_aquery_args(ct_context *cx, ct_list targets) {
    return query(cx, targets, "mnemonic", "CppCompile|CppArchive|CppLink|TemplateExpand", "--noinclude_artifacts");
}

ct_list ct_aquery_library_args(ct_context *cx, ct_list targets) {
    return query(cx, targets, "mnemonic", "SolibSymlink|TemplateExpand", "--include_artifacts");
}

ct_list ct_aquery_compile_args(ct_context *cx, ct_list targets) {
    return query(cx, targets, "mnemonic", "CppCompile|ObjcCompile|TemplateExpand", "--noinclude_artifacts");
}

ct_list ct_aquery_output_args(ct_context *cx, ct_list targets, const char *pattern) {
    return query(cx, targets, "outputs", pattern, "--include_artifacts");
}

static bool read_line(ct_context *cx, FILE *stream, ct_buffer *line) {
    char piece[4096];
    line->length = 0;
    while (!line->length || line->data[line->length - 1] != '\n') {
        if (!fgets(piece, sizeof piece, stream)) {
            return false;
        }
        ct_buffer_put(cx, line, piece);
    }
    return true;
}

/* In place. */
static const char *unquote(char *literal) {
    char *out = literal;
    for (const char *at = literal + 1; at[0] && at[1]; at++) {
        if (*at != '\\') {
            *out++ = *at;
        } else if (strspn(at + 1, "01234567") >= 3) {
            *out++ = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 3;
        } else {
            static const char letters[] = "abfnrtv", controls[] = "\a\b\f\n\r\t\v";
            const char *letter = strchr(letters, *++at);
            *out++ = (char)(letter ? controls[letter - letters] : *at);
        }
    }
    *out = '\0';
    return literal;
}

/* The value of a line `NAME: VALUE`, or NULL for another line. */
static const char *field(ct_context *cx, const char *line, const char *name) {
    const char *rest = *line == *name ? ct_skip_prefix(line, name) : NULL;
    if (!rest || !ct_has_prefix(rest, ": ")) {
        return NULL;
    }
    char *value = ct_trim(cx, rest + 2);
    return *value == '"' ? unquote(value) : value;
}

static enum ct_aquery_kind kind_of(const char *first_line) {
    if (ct_has_prefix(first_line, "actions")) {
        return CT_AQUERY_ACTION;
    }
    if (ct_has_prefix(first_line, "targets")) {
        return CT_AQUERY_TARGET;
    }
    if (ct_has_prefix(first_line, "artifacts")) {
        return CT_AQUERY_ARTIFACT;
    }
    return ct_has_prefix(first_line, "path_fragments") ? CT_AQUERY_PATH_FRAGMENT : CT_AQUERY_OTHER;
}

/* With a virtual environment, rules_python names the real interpreter in a second substitution. */
static bool names_interpreter(const char *key, const char *value) {
    return *value &&
           (ct_equal(key, "%python_binary_actual%") || (ct_equal(key, "%python_binary%") && !strstr(value, ".venv/")));
}

/* The pair of a key and a value that is being read. */
struct pair {
    bool is_variable;
    const char *key;
};

static void read_field(ct_context *cx, const char *line, ct_aquery_record *record, struct pair *pair) {
    const char *value;
    line += strspn(line, " ");
    if ((value = field(cx, line, "arguments"))) {
        ct_list_add(cx, &record->command, value);
        if (*value != '@') {
            ct_list_add(cx, &record->arguments, value);
        }
    } else if ((value = field(cx, line, record->kind == CT_AQUERY_ACTION ? "target_id" : "id"))) {
        record->id = value;
    } else if ((value = field(cx, line, "label"))) {
        record->label = value;
    } else if ((value = field(cx, line, "mnemonic"))) {
        record->mnemonic = value;
    } else if ((value = field(cx, line, "template_content"))) {
        record->is_python_stub |= ct_has_prefix(value, "%shebang%");
    } else if ((value = field(cx, line, "key"))) {
        pair->key = value;
    } else if ((value = field(cx, line, "value")) && pair->key) {
        if (pair->is_variable) {
            ct_list_add(cx, &record->env, CT_CONCAT(cx, pair->key, "=", value));
        } else if (names_interpreter(pair->key, value)) {
            ct_list_add(cx, &record->interpreters, value);
        }
    } else if ((value = field(cx, line, "path_fragment_id")) || (value = field(cx, line, "parent_id"))) {
        record->fragment_id = value;
    } else if ((value = field(cx, line, "output_ids"))) {
        ct_list_add(cx, &record->output_ids, value);
    } else if ((value = field(cx, line, "configuration_id"))) {
        record->configuration = value;
    } else if (ct_has_suffix(line, "{\n")) {
        *pair = (struct pair){.is_variable = ct_has_prefix(line, "environment_variables")};
    }
}

bool ct_aquery_next(ct_context *cx, FILE *stream, ct_aquery_record *record) {
    ct_buffer line = {0};
    if (!read_line(cx, stream, &line)) {
        return false;
    }
    *record = (ct_aquery_record){.kind = kind_of(line.data), .id = "", .mnemonic = "", .configuration = ""};
    struct pair pair = {0};
    for (int depth = ct_has_suffix(line.data, "{\n"); depth > 0;) {
        if (!read_line(cx, stream, &line)) {
            return false;
        }
        depth += ct_has_suffix(line.data, "{\n") - ct_has_suffix(line.data, "}\n");
        read_field(cx, line.data, record, &pair);
    }
    return true;
}
