/* YAML as a flat list of entries: `a: {b: [x, y]}` is the key "a.b" with two values. */
#ifndef CT_BASE_YAML_DOC_H
#define CT_BASE_YAML_DOC_H

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"

enum ct_yaml_type { CT_YAML_NULL, CT_YAML_SCALAR, CT_YAML_SEQUENCE, CT_YAML_MAPPING };

typedef struct ct_yaml_entry {
    struct ct_yaml_entry *next;
    const char *key;
    enum ct_yaml_type shape;
    ct_list values;
    size_t line;
} ct_yaml_entry;

typedef struct {
    const char *path; /* for messages */
    ct_yaml_entry *first, *last;
    ct_map by_key;
} ct_yaml_doc;

/* A mapping is listed too, just before what it holds. Faults in the text fail with `status`. */
ct_yaml_doc ct_yaml_doc_parse(ct_context *cx, const char *path, ct_buffer text, enum ct_status status);
ct_yaml_entry *ct_yaml_doc_add(ct_context *cx, ct_yaml_doc *document, const char *key, enum ct_yaml_type shape,
                               ct_list values);
const ct_yaml_entry *ct_yaml_doc_find(const ct_yaml_doc *document, const char *key); /* NULL if absent */
/* Writes scalars and sequences under their dotted keys. Any bytes survive, valid UTF-8 or not. */
const char *ct_yaml_doc_text(ct_context *cx, const ct_yaml_doc *document);

#endif
