#include "diagnose/evidence.h"

#include "base/secret.h"

#define ELLIPSIS "..."

static bool is_utf8_continuation(char byte) { return (byte & 0xc0) == 0x80; }

enum { ROOM = CT_EXCERPT_SIZE - sizeof(ELLIPSIS ELLIPSIS), WORDS_OF_A_NAME = 3 };

struct cut {
    ct_excerpt *excerpt;
    const char *text;
    size_t length, offset;
};

static size_t hidden_length(ct_context *cx, const char *text, size_t length) {
    return strlen(ct_hide_secrets(cx, ct_copy(cx, text, length)));
}

/* A secret is known by its whole word and by those before it, so it is hidden before the line is cut. */
static void cut_line(ct_context *cx, void *data) {
    const struct cut *cut = data;
    size_t wanted = cut->offset > ROOM / 2 ? cut->offset - ROOM / 2 : 0, from = wanted;
    for (int spaces = 0; from > 0 && spaces < WORDS_OF_A_NAME; from--) {
        spaces += cut->text[from - 1] == ' ' && cut->text[from] != ' ';
    }
    size_t to = cut->length - wanted > ROOM ? wanted + ROOM : cut->length;
    to += strcspn(cut->text + to, " ");
    const char *text = ct_hide_secrets(cx, ct_copy(cx, cut->text + from, to - from));
    size_t length = strlen(text), start = hidden_length(cx, cut->text + from, wanted - from);
    size_t sign = hidden_length(cx, cut->text + from, cut->offset - from);
    start = start < sign ? start : sign;
    start = start < length ? start : length;
    size_t end = length - start > ROOM ? start + ROOM : length;
    while (start > 0 && start < end && is_utf8_continuation(text[start])) {
        start++;
    }
    while (end > start && is_utf8_continuation(text[end])) {
        end--;
    }

    char *out = stpcpy(cut->excerpt->text, wanted > 0 ? ELLIPSIS : "");
    memcpy(out, text + start, end - start);
    strcpy(out + (end - start), end < length || to < cut->length ? ELLIPSIS : "");
}

void ct_excerpt_set(ct_excerpt *excerpt, const ct_line *line, size_t offset) {
    size_t length = strlen(line->text);
    struct cut cut = {excerpt, line->text, length, offset < length ? offset : length};
    if (length <= ROOM) {
        memcpy(excerpt->text, line->text, length + 1);
    } else if (ct_try_apart(line->cx, cut_line, &cut) != CT_OK) {
        strcpy(excerpt->text, ELLIPSIS);
    }
    excerpt->number = line->number;
    excerpt->sequence = line->sequence;
}

void ct_seen_add(ct_seen *seen, const ct_line *line, ct_sign_set signs) {
    for (enum ct_sign sign = ct_signs_next(&signs, CT_SIGN_NONE); sign; sign = ct_signs_next(&signs, sign)) {
        if (!ct_signs_has(&seen->signs, sign)) {
            ct_signs_add(&seen->signs, sign);
            ct_excerpt_set(&seen->first_line[sign], line, line->matches.offset[sign]);
        }
    }
}

void ct_evidence_add(ct_evidence *evidence, const ct_excerpt *excerpt) {
    if (excerpt->sequence == 0 || evidence->count == CT_EVIDENCE_LINES) {
        return;
    }
    size_t at = 0;
    while (at < evidence->count && evidence->lines[at].sequence < excerpt->sequence) {
        at++;
    }
    if (at < evidence->count && evidence->lines[at].sequence == excerpt->sequence) {
        return;
    }
    memmove(&evidence->lines[at + 1], &evidence->lines[at], (evidence->count - at) * sizeof *excerpt);
    evidence->lines[at] = *excerpt;
    evidence->count++;
}

void ct_evidence_add_signs(ct_evidence *evidence, const ct_seen *seen, ct_sign_list signs) {
    ct_sign_set found = seen->signs;
    ct_signs_keep_only(&found, signs);
    for (enum ct_sign sign = ct_signs_next(&found, CT_SIGN_NONE); sign; sign = ct_signs_next(&found, sign)) {
        ct_evidence_add(evidence, &seen->first_line[sign]);
    }
}
