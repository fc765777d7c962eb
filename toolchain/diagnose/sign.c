#include "diagnose/sign.h"

static const ct_sign_definition DEFINITIONS[CT_SIGN_COUNT] = {
#define CT_DEFINE_SIGN(name, ...) [name] = {__VA_ARGS__},
#include "diagnose/sign_table.h"
#undef CT_DEFINE_SIGN
};

const ct_sign_definition *ct_sign_lookup(enum ct_sign sign) { return &DEFINITIONS[sign]; }

bool ct_signs_has_any(const ct_sign_set *set, ct_sign_list signs) {
    for (; signs && *signs != CT_SIGN_NONE; signs++) {
        if (ct_signs_has(set, *signs)) {
            return true;
        }
    }
    return false;
}

bool ct_signs_has_all(const ct_sign_set *set, ct_sign_list signs) {
    for (; signs && *signs != CT_SIGN_NONE; signs++) {
        if (!ct_signs_has(set, *signs)) {
            return false;
        }
    }
    return true;
}

void ct_signs_keep_only(ct_sign_set *set, ct_sign_list signs) {
    ct_sign_set kept = {0};
    for (; signs && *signs != CT_SIGN_NONE; signs++) {
        if (ct_signs_has(set, *signs)) {
            ct_signs_add(&kept, *signs);
        }
    }
    *set = kept;
}

enum ct_sign ct_signs_next(const ct_sign_set *set, enum ct_sign after) {
    unsigned sign = after + 1;
    while (sign < CT_SIGN_COUNT) {
        uint64_t rest_of_word = set->words[sign / 64] >> (sign % 64);
        if (rest_of_word) {
            return sign + (unsigned)__builtin_ctzll(rest_of_word);
        }
        sign += 64 - sign % 64;
    }
    return CT_SIGN_NONE;
}
