#include "base/yaml_doc.h"

#include <stdlib.h>
#include <yaml.h>

enum { DEPTH_LIMIT = 16, ALIAS_LIMIT = 100000, KEY_LIMIT = 256 };

/* YAML holds only Unicode, but paths and flags are bytes. */
#define HEX_TAG "!hex"

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    ct_yaml_doc document;
    ct_buffer text;
    enum ct_status status;
    ct_map anchors, merged;
    size_t aliased;
    size_t key_line;
};

static void close_reader(void *data) {
    struct reader *reader = data;
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

static _Noreturn void refuse(ct_context *cx, const struct reader *reader, const char *what, const char *cure) {
    ct_fail(cx, reader->status, "%s:%zu: %s\n  %s", reader->document.path, reader->event.start_mark.line + 1, what,
            cure);
}

/* libyaml's own message rarely says what a person did wrong. `line` counts from 0. */
static const char *guess_syntax_cure(ct_context *cx, ct_buffer text, size_t line) {
    const char *cure = "check the indentation, and quote any value that has one of : # * & @ % [ ] { }";
    size_t current = 0;
    for (size_t i = 0; i < text.length && current <= line; i++) {
        const char *at = text.data + i;
        if (*at == '\n') {
            current++;
        } else if (*at == '\t' && current == line) {
            cure = "this line has a tab: indent with spaces";
        } else if (ct_has_prefix(at, "```")) {
            cure = "remove the ``` lines that came with the pasted text";
        } else if (ct_has_prefix(at, "\xc2\xa0")) {
            cure = ct_format(cx, "line %zu has a no-break space: retype it", current + 1);
        }
    }
    return cure;
}

static size_t line_at(ct_buffer text, size_t offset) {
    size_t line = 0;
    for (size_t i = 0; i < text.length && i < offset; i++) {
        if (text.data[i] == '\n') {
            line++;
        }
    }
    return line;
}

static _Noreturn void refuse_syntax(ct_context *cx, const struct reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line;
    const char *cure = guess_syntax_cure(cx, reader->text, line);
    if (parser->error == YAML_READER_ERROR) {
        line = line_at(reader->text, parser->problem_offset);
        cure = "save the file as UTF-8 text";
    }
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->context) {
        problem = ct_format(cx, "%s, %s from line %zu", problem, parser->context, parser->context_mark.line + 1);
    }
    ct_fail(cx, reader->status, "%s:%zu: this is not valid YAML\n  %s\n  %s", reader->document.path, line + 1, problem,
            cure);
}

static yaml_event_type_t next(ct_context *cx, struct reader *reader) {
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event)) {
        refuse_syntax(cx, reader);
    }
    return reader->event.type;
}

static const char *scalar(ct_context *cx, const struct reader *reader) {
    size_t length = reader->event.data.scalar.length;
    char *text = ct_copy(cx, (const char *)reader->event.data.scalar.value, length);
    if (ct_equal((const char *)reader->event.data.scalar.tag, HEX_TAG)) {
        length /= 2;
        text = ct_hex_decode(cx, text);
    }
    if (strlen(text) != length) {
        refuse(cx, reader, "a value has a NUL byte\n  no argument or path can hold one", "remove it");
    }
    return text;
}

static bool spells_null(const char *text) { return ct_list_has(CT_LIST("", "~", "null", "Null", "NULL"), text); }

static bool is_null(const struct reader *reader) {
    return reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           spells_null((const char *)reader->event.data.scalar.value);
}

/* Anchors are set once their value is whole, so no alias can refer to itself. */
struct anchor {
    ct_yaml_entry *first, *last;
};

static void set_anchor(ct_context *cx, struct reader *reader, const char *name, ct_yaml_entry *first,
                       ct_yaml_entry *last) {
    struct anchor *anchor = CT_NEW(cx, struct anchor);
    *anchor = (struct anchor){first, last};
    ct_map_set(cx, &reader->anchors, name, anchor);
}

static const char *anchor_name(ct_context *cx, const yaml_event_t *event) {
    const yaml_char_t *name = event->data.mapping_start.anchor;
    if (event->type == YAML_SCALAR_EVENT) {
        name = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        name = event->data.sequence_start.anchor;
    }
    return name ? ct_format(cx, "%s", (const char *)name) : NULL;
}

static const struct anchor *follow_alias(ct_context *cx, struct reader *reader) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    const struct anchor *anchor = ct_map_get(&reader->anchors, name);
    if (!anchor) {
        refuse(cx, reader, ct_format(cx, "*%s names no anchor\n  YAML reads a leading * as an alias", name),
               "put the value in quotes");
    }
    for (ct_yaml_entry *at = anchor->first; at != anchor->last->next; at = at->next) {
        reader->aliased += 1 + strlen(at->key) / 64;
        CT_EACH(value, at->values) {
            reader->aliased += 1 + strlen(value) / 64;
        }
    }
    if (reader->aliased > ALIAS_LIMIT) {
        refuse(cx, reader, "aliases repeat too much\n  they may stand for 100,000 short values in all",
               "write the values out");
    }
    return anchor;
}

/* What `<<` brought in gives way to what the mapping itself says, before or after it. */
static ct_yaml_entry *add(ct_context *cx, struct reader *reader, const char *key, enum ct_yaml_type shape,
                          bool merging) {
    ct_yaml_entry *earlier = ct_map_get(&reader->document.by_key, key);
    if (earlier && merging) {
        return CT_NEW(cx, ct_yaml_entry);
    }
    reader->event.start_mark.line = reader->key_line; /* not the line on which its value starts */
    if (earlier && !ct_map_get(&reader->merged, key)) {
        refuse(cx, reader, ct_format(cx, "%s is given twice\n  it is also on line %zu", key, earlier->line),
               "keep one, with all that you want in it");
    }
    if (earlier) {
        *earlier = (ct_yaml_entry){.next = earlier->next, .key = key, .line = earlier->line};
    }
    ct_map_set(cx, &reader->merged, key, merging ? key : NULL);
    ct_yaml_entry *entry = ct_yaml_doc_add(cx, &reader->document, key, shape, (ct_list){0});
    entry->line = reader->event.start_mark.line + 1;
    return entry;
}

static void read_alias(ct_context *cx, struct reader *reader, const char *key, bool merging) {
    const struct anchor *anchor = follow_alias(cx, reader);
    for (ct_yaml_entry *at = anchor->first;; at = at->next) {
        const char *rest = ct_skip_prefix(at->key, anchor->first->key);
        if (rest && at->shape != CT_YAML_NULL) {
            add(cx, reader, CT_CONCAT(cx, key, rest), at->shape, merging)->values = at->values;
        }
        if (at == anchor->last) {
            break;
        }
    }
}

static void read_sequence(ct_context *cx, struct reader *reader, ct_yaml_entry *entry) {
    while (next(cx, reader) != YAML_SEQUENCE_END_EVENT) {
        if (reader->event.type == YAML_ALIAS_EVENT) {
            ct_list_extend(cx, &entry->values, follow_alias(cx, reader)->first->values);
        } else if (reader->event.type != YAML_SCALAR_EVENT) {
            refuse(
                cx, reader,
                ct_format(cx, "%s has an item that is a list or a mapping\n  its items are plain values", entry->key),
                "put the item in quotes if it has a colon or brackets");
        } else if (!is_null(reader)) {
            ct_list_add(cx, &entry->values, scalar(cx, reader));
        }
    }
}

static void read_mapping(ct_context *cx, struct reader *reader, const char *parent, int depth);

static void read_value(ct_context *cx, struct reader *reader, const char *key, int depth) {
    if (next(cx, reader) == YAML_ALIAS_EVENT) {
        read_alias(cx, reader, key, false);
        return;
    }
    const char *anchor = anchor_name(cx, &reader->event);
    ct_yaml_entry *entry = add(cx, reader, key, CT_YAML_NULL, false);
    if (reader->event.type == YAML_MAPPING_START_EVENT) {
        entry->shape = CT_YAML_MAPPING;
        read_mapping(cx, reader, key, depth + 1);
    } else if (reader->event.type == YAML_SEQUENCE_START_EVENT) {
        entry->shape = CT_YAML_SEQUENCE;
        read_sequence(cx, reader, entry);
    } else if (!is_null(reader)) {
        entry->shape = CT_YAML_SCALAR;
        ct_list_add(cx, &entry->values, scalar(cx, reader));
    }
    if (anchor) {
        set_anchor(cx, reader, anchor, entry, reader->document.last);
    }
}

static void read_mapping(ct_context *cx, struct reader *reader, const char *parent, int depth) {
    if (depth > DEPTH_LIMIT) {
        refuse(cx, reader, "mappings nest too deep\n  the limit is 16 levels", "check the indentation");
    }
    while (next(cx, reader) != YAML_MAPPING_END_EVENT) {
        if (reader->event.type != YAML_SCALAR_EVENT || reader->event.data.scalar.length > KEY_LIMIT) {
            refuse(cx, reader, "this is no key\n  a key is a short name", "write it as `name: value`");
        }
        const char *name = scalar(cx, reader);
        reader->key_line = reader->event.start_mark.line;
        if (parent && ct_equal(name, "<<")) {
            if (next(cx, reader) != YAML_ALIAS_EVENT) {
                refuse(cx, reader, "<< merges one alias\n  something else follows it", "write `<<: *name`");
            }
            read_alias(cx, reader, parent, true);
            continue;
        }
        read_value(cx, reader, parent ? CT_CONCAT(cx, parent, ".", name) : name, depth);
    }
}

ct_yaml_doc ct_yaml_doc_parse(ct_context *cx, const char *path, ct_buffer text, enum ct_status status) {
    struct reader *reader = CT_NEW(cx, struct reader);
    *reader = (struct reader){.document = {.path = path}, .text = text, .status = status};
    ct_defer(cx, close_reader, reader);
    if (!yaml_parser_initialize(&reader->parser)) {
        ct_fail(cx, CT_FAILED, "out of memory");
    }
    yaml_parser_set_input_string(&reader->parser, (const unsigned char *)ct_buffer_text(text), text.length);
    next(cx, reader);
    while (next(cx, reader) == YAML_DOCUMENT_START_EVENT) {
        bool empty = next(cx, reader) == YAML_SCALAR_EVENT && is_null(reader);
        if (!empty && reader->document.first) {
            refuse(cx, reader, "a second document starts here\n  the file holds one", "remove the --- line");
        }
        if (reader->event.type == YAML_MAPPING_START_EVENT) {
            read_mapping(cx, reader, NULL, 1);
        } else if (!empty) {
            refuse(cx, reader, "this is not a setting\n  the file is a mapping of keys to values",
                   "write `key: value`, with a space after the colon");
        }
        next(cx, reader);
    }
    return reader->document;
}

ct_yaml_entry *ct_yaml_doc_add(ct_context *cx, ct_yaml_doc *document, const char *key, enum ct_yaml_type shape,
                               ct_list values) {
    ct_yaml_entry *entry = CT_NEW(cx, ct_yaml_entry);
    *entry = (ct_yaml_entry){.key = key, .shape = shape, .values = values};
    if (document->last) {
        document->last->next = entry;
    } else {
        document->first = entry;
    }
    document->last = entry;
    ct_map_set(cx, &document->by_key, key, entry);
    return entry;
}

const ct_yaml_entry *ct_yaml_doc_find(const ct_yaml_doc *document, const char *key) {
    return ct_map_get(&document->by_key, key);
}

static void emit_scalar(ct_context *cx, yaml_emitter_t *emitter, const char *text) {
    yaml_event_t event;
    bool plain = !spells_null(text) && !strpbrk(text, "\r\n");
    if (!ct_is_utf8(text) ||
        !yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text, -1, 1, 1,
                                      plain ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE)) {
        const char *hex = ct_hex_encode(cx, text, strlen(text));
        yaml_scalar_event_initialize(&event, NULL, (yaml_char_t *)HEX_TAG, (yaml_char_t *)hex, -1, 0, 0,
                                     YAML_ANY_SCALAR_STYLE);
    }
    yaml_emitter_emit(emitter, &event);
}

struct output {
    ct_context *cx;
    ct_buffer text;
    yaml_emitter_t emitter;
};

static int take_output(void *data, unsigned char *bytes, size_t length) {
    struct output *output = data;
    ct_buffer_add(output->cx, &output->text, (const char *)bytes, length);
    return 1;
}

static void close_emitter(void *emitter) { yaml_emitter_delete(emitter); }

const char *ct_yaml_doc_text(ct_context *cx, const ct_yaml_doc *document) {
    struct output *output = CT_NEW(cx, struct output);
    yaml_emitter_t *emitter = &output->emitter;
    yaml_event_t event;
    output->cx = cx;
    ct_defer(cx, close_emitter, emitter);
    if (!yaml_emitter_initialize(emitter)) {
        ct_fail(cx, CT_FAILED, "out of memory");
    }
    yaml_emitter_set_output(emitter, take_output, output);
    yaml_emitter_set_width(emitter, -1);
    yaml_emitter_set_unicode(emitter, 1);
#define EMIT(initialized) ((void)((initialized) && yaml_emitter_emit(emitter, &event)))
    EMIT(yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    EMIT(yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    EMIT(yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE));
    for (const ct_yaml_entry *entry = document->first; entry; entry = entry->next) {
        emit_scalar(cx, emitter, entry->key);
        if (entry->shape == CT_YAML_SEQUENCE) {
            EMIT(yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE));
        }
        CT_EACH(value, entry->values) {
            emit_scalar(cx, emitter, value);
        }
        if (entry->shape == CT_YAML_SEQUENCE) {
            EMIT(yaml_sequence_end_event_initialize(&event));
        }
    }
    EMIT(yaml_mapping_end_event_initialize(&event));
    EMIT(yaml_document_end_event_initialize(&event, 1));
    EMIT(yaml_stream_end_event_initialize(&event));
    if (emitter->error) {
        ct_fail(cx, CT_FAILED, "cannot write YAML\n  %s", emitter->problem ? emitter->problem : "out of memory");
    }
    return ct_buffer_text(output->text);
}
