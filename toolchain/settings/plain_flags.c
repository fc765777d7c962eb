#include "settings/plain_flags.h"

#include "base/env.h"
#include "base/quote.h"
#include "base/secret.h"
#include "settings/value.h"

#define DIGITS "0123456789"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define NAME_CHARACTERS CT_NAME_CHARACTERS "+"

enum { LONGEST_SAFE_WORD = 5, LONGEST_COMMON_WORD = 11 };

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

/* Too short or too simple to be a login: a number, "true", "UTF-8". */
static bool is_common_word(const char *word) {
    size_t length = strlen(word);
    return length <= LONGEST_SAFE_WORD || !word[strspn(word, DIGITS ".")] ||
           (length <= LONGEST_COMMON_WORD && !word[strspn(word, LOWER_CASE)]);
}

/* For a program that we do not know, the value of --NAME=VALUE may be a password, whatever NAME is. Compilers and
 * build systems take words of all kinds, so there base/secret.h decides. */
static bool is_plain_assignment(ct_context *cx, const char *value, bool is_for_builds) {
    if (is_for_builds && !strpbrk(value, ":@")) {
        return ct_is_harmless(cx, CT_CONCAT(cx, "VALUE=", value));
    }
    return (*value == '/' || is_common_word(value)) && is_plain_value(cx, value);
}

static bool is_plain_flag(ct_context *cx, const char *flag, bool is_for_builds) {
    if (strchr(flag, '=')) {
        return is_plain_assignment(cx, ct_pair_value(flag), is_for_builds);
    }
    if (flag[1] == '-' || !flag[1] || !flag[2 + strspn(flag + 2, DIGITS)]) {
        return is_name(flag);
    }
    /* In -pWORD and -uWORD the rest may be a login, so only a compiler's letters may have one. */
    ct_list compilers = CT_LIST("-[BCDFILOUWXfgilmn]*", "-pthread", "-pipe", "-pie", "-pedantic*", "-static*",
                                "-shared*", "-arch", "-r*", "-target");
    return ct_list_matches(compilers, flag) && is_plain_value(cx, flag);
}

bool ct_flags_are_plain(ct_context *cx, const char *name, const char *value) {
    ct_list of_builds =
        CT_LIST("*CFLAGS", "*CXXFLAGS", "*CPPFLAGS", "*FFLAGS", "*F[79][07]FLAGS", "*FORTRANFLAGS", "*ASFLAGS",
                "*LDFLAGS", "CUDAFLAGS", "HIPFLAGS", "RUSTFLAGS", "*LIBS", "CMAKE_*", "MESON_*");
    bool is_for_builds = ct_list_matches(of_builds, name);
    ct_list words = ct_split_response(cx, CT_CONCAT(cx, value));
    ct_list take_a_word =
        CT_LIST("-[CDGOUjlxz]", "-arch", "-framework", "-target", "-X*", "--*type", "--cfg", "--prefix", "--*dir");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool is_expected = *word == '/' || (i && ct_list_matches(take_a_word, words.items[i - 1]));
        if (*word == '-' ? !is_plain_flag(cx, word, is_for_builds) : !is_expected || !is_plain_value(cx, word)) {
            return false;
        }
    }
    return true;
}
