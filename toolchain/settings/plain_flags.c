#include "settings/plain_flags.h"

#include "base/env.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "_-+."

static bool is_name(const char *text) { return !text[strspn(text, NAME_CHARACTERS)]; }

/* Paths, names and numbers, also in lists. A URL is none of them, since any part of it may be a token. */
static bool is_plain_value(ct_context *cx, const char *value) {
    bool is_path_list = *value == '/' && !strstr(value, "://");
    ct_list items = ct_list_split(cx, value, is_path_list ? ":;,=" : ";,=");
    CT_EACH(item, items) {
        if (*item == '/' ? strchr(item, ':') != NULL
                         : !is_name(ct_replace(cx, ct_replace(cx, item, "/", "_"), "$", "_"))) {
            return false;
        }
    }
    return true;
}

static bool is_plain_flag(ct_context *cx, const char *flag) {
    if (strchr(flag, '=')) {
        return is_plain_value(cx, ct_pair_value(flag));
    }
    if (flag[1] == '-' || !flag[1] || !flag[2 + strspn(flag + 2, DIGITS)]) {
        return is_name(flag);
    }
    /* In -pWORD and -uWORD the rest may be a login, so only a compiler's letters may have one. */
    ct_list compilers = CT_LIST("-[BCDFILOUWXfgilmn]*", "-pthread", "-pipe", "-pie", "-pedantic*", "-static*",
                                "-shared*", "-arch", "-r*", "-target");
    return ct_list_matches(compilers, flag) && is_plain_value(cx, flag);
}

bool ct_flags_are_plain(ct_context *cx, const char *value) {
    ct_list words = ct_list_split(cx, value, " \t\r\n\"'");
    ct_list take_a_word =
        CT_LIST("-[CDGOUjlxz]", "-arch", "-framework", "-target", "-X*", "--*type", "--cfg", "--prefix", "--*dir");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool is_expected = *word == '/' || (i && ct_list_matches(take_a_word, words.items[i - 1]));
        if (*word == '-' ? !is_plain_flag(cx, word) : !is_expected || !is_plain_value(cx, word)) {
            return false;
        }
    }
    return true;
}
