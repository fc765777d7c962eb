#include "diagnose/evidence.h"

#define ELLIPSIS "..."

static bool is_utf8_continuation(char byte) { return (byte & 0xc0) == 0x80; }

struct word {
    size_t start, end;
};

/* The word that a cut before `at` would split, if it may hold a secret. That is hidden only in a whole word. */
static struct word guarded_word(const char *text, size_t at) {
    struct word word = {at, at + strcspn(text + at, " \t")};
    while (word.start > 0 && !strchr(" \t", text[word.start - 1])) {
        word.start--;
    }
    bool is_guarded = false;
    for (size_t i = word.start; i < word.end; i++) {
        is_guarded |= text[i] == '=' || ct_has_prefix(text + i, "://");
    }
    return is_guarded && word.start < at && at < word.end ? word : (struct word){at, at};
}

void ct_excerpt_set(ct_excerpt *excerpt, const ct_line *line, size_t offset) {
    const size_t room = CT_EXCERPT_SIZE - sizeof(ELLIPSIS ELLIPSIS);
    const char *text = line->text;
    size_t length = strlen(text);
    size_t start = 0;
    if (length > room && offset > room / 2) {
        start = offset - room / 2;
    }
    size_t end = length - start > room ? start + room : length;
    start = guarded_word(text, start).end;
    end = guarded_word(text, end).start;
    end = end < start ? start : end;
    while (start > 0 && start < end && is_utf8_continuation(text[start])) {
        start++;
    }
    while (end > start && is_utf8_continuation(text[end])) {
        end--;
    }

    char *out = stpcpy(excerpt->text, start > 0 ? ELLIPSIS : "");
    memcpy(out, text + start, end - start);
    strcpy(out + (end - start), end < length ? ELLIPSIS : "");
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
