#include "compdb/database.h"

#include "base/quote.h"
#include "base/secret.h"
#include "bazel/aquery.h"
#include "bazel/json_input.h"
#include "console/json_output.h"

struct writer {
    ct_editor *editor;
    FILE *answer, *out;
    ct_database database;
    ct_map sources;
    struct {
        off_t *items;
        size_t count, capacity;
    } postponed; /* where the compiles for the build's own tools are in the answer */
    bool is_postponing, has_action, at_end;
    const char *source; /* of the action being read, once that is known */
};

const char *ct_output_dir(ct_context *cx, const char *path) {
    const char *inside = ct_skip_prefix(path, "bazel-out/");
    return inside ? ct_copy(cx, path, (size_t)(inside - path) + strcspn(inside, "/")) : "";
}

static bool is_for_tools(const char *output_dir) {
    return strstr(output_dir, "-exec") || ct_equal(output_dir, "bazel-out/host");
}

/* The value lasts as long as the context, since this can fail while an entry is half made. */
static json_t *json_text(ct_context *cx, const char *text) {
    json_t *value = json_string(text);
    if (!value) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot write %s to compile_commands.json\n  it is not UTF-8, and JSON can hold nothing else\n"
                "  rename it, or reach it through a symlink with another name",
                ct_quote_bash(cx, text));
    }
    return ct_json_release_later(cx, value);
}

static void write_entry(ct_context *cx, struct writer *writer, ct_list args, const char *output) {
    const ct_build_dirs *dirs = &writer->editor->dirs;
    json_t *words = ct_json_release_later(cx, json_array());
    CT_EACH(arg, args) {
        json_array_append(words, json_text(cx, arg));
        writer->database.holds_secret |= ct_has_known_secret(cx, arg);
    }
    json_t *entry = json_pack("{s:O, s:O, s:O, s:O}", "directory", json_text(cx, dirs->workspace), "file",
                              json_text(cx, ct_opened_path(cx, dirs, writer->source)), "output",
                              json_text(cx, ct_lasting_path(cx, dirs, output)), "arguments", words);
    fprintf(writer->out, "%s\n%s", writer->database.entries ? "," : "", ct_json_dump(cx, entry));
    writer->database.entries++;
}

/* The project's flags come before Bazel's `-c SOURCE -o OUTPUT`, and may hold anything. */
static const char *last_value(ct_list command, const char *option) {
    for (size_t i = command.count; i-- > 1;) {
        if (ct_equal(command.items[i - 1], option)) {
            return command.items[i];
        }
    }
    return NULL;
}

static void add_compile(ct_context *cx, struct writer *writer, ct_list command, off_t position) {
    ct_context *lasting = writer->editor->cx;
    const char *source = last_value(command, "-c"), *output = last_value(command, "-o");
    if (!source || !output) {
        writer->database.lacks_arguments = true;
        return;
    }
    if (ct_map_get(&writer->sources, source)) {
        return;
    }
    const char *output_dir = ct_output_dir(cx, output);
    if (writer->is_postponing && is_for_tools(output_dir)) {
        CT_PUSH(lasting, &writer->postponed, position);
        return;
    }
    writer->source = CT_CONCAT(lasting, source);
    ct_map_add_key(lasting, &writer->sources, writer->source);
    if (!ct_map_get(&writer->database.output_dirs, output_dir)) {
        ct_map_add_key(lasting, &writer->database.output_dirs, CT_CONCAT(lasting, output_dir));
    }
    ct_args args = {0};
    ct_args_parse(cx, &args, ct_list_tail(cx, command, 1), NULL);
    ct_editor_command made = ct_editor_command_make(cx, writer->editor, command.items[0], args);
    write_entry(cx, writer, made.args, output);
    writer->database.foreign_entries += made.is_foreign;
}

static void read_record(ct_context *cx, void *data) {
    struct writer *writer = data;
    ct_aquery_record record;
    off_t position = ftello(writer->answer);
    if (!ct_aquery_next(cx, writer->answer, &record)) {
        writer->database.is_whole = writer->has_action && ftello(writer->answer) == position && !ferror(writer->answer);
        writer->at_end = true;
        return;
    }
    writer->has_action |= record.kind == CT_AQUERY_ACTION;
    if (ct_has_suffix(record.mnemonic, "Compile")) {
        for (size_t i = 0; i < record.command.count; i++) {
            record.command.items[i] = ct_printed_bytes(cx, record.command.items[i]);
        }
        add_compile(cx, writer, record.command, position);
    }
}

/* One action that makes no sense to us, or to clang, is no reason to deny the editor all others. */
static void take_record(struct writer *writer) {
    ct_context *lasting = writer->editor->cx;
    writer->source = NULL;
    enum ct_status status = ct_try_apart(lasting, read_record, writer);
    const char *error = status == CT_OK ? NULL : lasting->error;
    ct_fail_if_interrupted(lasting);
    if (error && (status == CT_BAD_INPUT || !writer->source)) {
        ct_fail(lasting, status, "%s", error);
    }
    if (error && !writer->database.left_out++) {
        writer->database.first_left_out = ct_format(lasting, "%s: %s", writer->source, error);
    }
}

ct_database ct_database_write(ct_editor *editor, FILE *answer, FILE *out) {
    struct writer writer = {.editor = editor, .answer = answer, .out = out, .is_postponing = true};
    fputs("[", out);
    while (!writer.at_end) {
        take_record(&writer);
    }
    writer.is_postponing = false;
    CT_EACH_ITEM(off_t, position, writer.postponed) {
        writer.database.is_whole &= fseeko(answer, *position, SEEK_SET) == 0;
        take_record(&writer);
    }
    fputs("\n]\n", out);
    return writer.database;
}
