/* A sign is one fact that a line of a log shows, such as "the linker did not find a library".
 * sign_table.h lists the signs, and the rules in causes.c draw conclusions from them. */
#ifndef CT_DIAGNOSE_SIGN_H
#define CT_DIAGNOSE_SIGN_H

#include "base/texts.h"

enum ct_sign {
    CT_SIGN_NONE, /* ends a list */
#define CT_DEFINE_SIGN(name, ...) name,
#include "diagnose/sign_table.h"
#undef CT_DEFINE_SIGN
    CT_SIGN_COUNT
};

enum ct_sign_kind {
    CT_SYMPTOM,    /* something went wrong; ignored in a warning, which fails nothing */
    CT_BACKGROUND, /* counts in any line */
};

typedef struct {
    enum ct_sign_kind kind;
    /* Any one of these shows the sign. `*` stands for any text, and a leading `^` for the start of the line.
     * A pattern starts with at least four plain characters. Write ' for every kind of single quote.
     * NULL if only code finds the sign. */
    ct_texts patterns;
    ct_texts unless; /* optional: the patterns do not apply to a line that contains one of these */
} ct_sign_definition;

const ct_sign_definition *ct_sign_lookup(enum ct_sign sign);

/* A constant list of signs. NULL is an empty one. */
typedef const enum ct_sign *ct_sign_list;
#define CT_SIGNS(...) ((const enum ct_sign[]){__VA_ARGS__, CT_SIGN_NONE})

/* A set of signs, with a bit for each. It starts zeroed, and is copied by value. */
typedef struct {
    uint64_t words[(CT_SIGN_COUNT + 63) / 64];
} ct_sign_set;

static inline bool ct_signs_has(const ct_sign_set *set, enum ct_sign sign) {
    return (set->words[sign / 64] >> (sign % 64)) & 1;
}
static inline void ct_signs_add(ct_sign_set *set, enum ct_sign sign) {
    set->words[sign / 64] |= UINT64_C(1) << (sign % 64);
}
static inline void ct_signs_remove(ct_sign_set *set, enum ct_sign sign) {
    set->words[sign / 64] &= ~(UINT64_C(1) << (sign % 64));
}
bool ct_signs_has_any(const ct_sign_set *set, ct_sign_list signs);
bool ct_signs_has_all(const ct_sign_set *set, ct_sign_list signs);
void ct_signs_keep_only(ct_sign_set *set, ct_sign_list signs);
/* The first member that follows `after` in sign_table.h, or CT_SIGN_NONE. */
enum ct_sign ct_signs_next(const ct_sign_set *set, enum ct_sign after);

#endif
