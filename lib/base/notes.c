#include "base/notes.h"

void ct_note(ct_context *cx, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *note = ct_vformat(cx, format, values);
    va_end(values);
    CT_PUSH(cx, &cx->notes, note);
}

void ct_notes_add(ct_context *cx, ct_list notes) {
    CT_EACH(note, notes) {
        CT_PUSH(cx, &cx->notes, note);
    }
}

size_t ct_notes_mark(const ct_context *cx) { return cx->notes.count; }

ct_list ct_notes_take_since(ct_context *cx, size_t mark) {
    ct_list notes = {0};
    for (size_t i = mark; i < cx->notes.count; i++) {
        ct_list_add(cx, &notes, cx->notes.items[i]);
    }
    cx->notes.count = mark;
    return ct_list_unique(cx, notes);
}

ct_list ct_notes_take(ct_context *cx) { return ct_notes_take_since(cx, 0); }
