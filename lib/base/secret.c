#include "base/secret.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/env.h"
#include "base/path.h"

#define SPACE " \t\r\n"
#define QUOTES "'\"`"
#define DIGITS "0123456789"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"

enum { TOKEN_LENGTH = 20, LONGEST_NAME = 200, LONGEST_WORD = 8192 };
enum { SHORTEST_SECRET = 6, LONGEST_COMMON_WORD = 12 };

static bool has_secret_name(ct_context *cx, const char *given) {
    char *upper = CT_CONCAT(cx, "_", given + (ct_has_prefix(given, "-D") ? 2 : 0), "_");
    for (char *at = upper; *at; at++) {
        *at = isalnum((unsigned char)*at) ? (char)toupper((unsigned char)*at) : '_';
    }
    /* EasyBuild names these after a module, which may be called anything. */
    if (ct_has_prefix(upper, "_EBROOT") || ct_has_prefix(upper, "_EBVERSION")) {
        return false;
    }
    const char *name = ct_replace(cx, upper, "AUTHORIZ", "AUTH_");
    ct_list look_alikes = CT_LIST("TOKENIZ", "KEYWORD", "KEYBOARD", "AUTHOR", "PASS_THROUGH");
    CT_EACH(word, look_alikes) {
        name = ct_replace(cx, name, word, "-");
    }
    ct_list signs = CT_LIST("TOKEN", "SECRET", "PASSW", "PASSPHRASE", "KEY", "CREDENTIAL", "AUTH", "CONNECTION_STRING",
                            "COOKIE", "BEARER", "WEBHOOK", "SIGNATURE", "_PAT_", "_PASS_", "_PW_", "_CRED_", "_CREDS_",
                            "_SAS_", "_JWT_", "_DSN_");
    CT_EACH(sign, signs) {
        if (strstr(name, sign)) {
            return true;
        }
    }
    return strstr(name, "_PWD_") && !ct_equal(given, "PWD");
}

/* Whatever its name says, such a value is no credential: a file that exists, a version, a small number or a switch. */
static bool is_no_credential(const char *value) {
    bool is_number = !value[strspn(value, DIGITS ".")] && (strchr(value, '.') || strlen(value) <= 4);
    return is_number || (*value == '/' && ct_path_exists(value)) ||
           ct_list_has(CT_LIST("true", "false", "on", "off", "yes", "no"), value);
}

/* A long run of letters and digits, as generated tokens have. In a path or a flag it is a checksum, as in Nix's. */
static bool looks_generated(const char *word) {
    const char *slash = strchr(word, '/');
    if (strchr("-.$~", *word) || (slash && !strstr(word, "://") && slash - word < TOKEN_LENGTH)) {
        return false;
    }
    size_t letters = 0, digits = 0;
    for (const char *at = word; *at; at++) {
        bool goes_on = isalnum((unsigned char)*at);
        letters = goes_on ? letters + (isalpha((unsigned char)*at) != 0) : 0;
        digits = goes_on ? digits + (isdigit((unsigned char)*at) != 0) : 0;
        if (letters && digits && letters + digits >= TOKEN_LENGTH) {
            return true;
        }
    }
    return false;
}

/* Spack and the compiler caches reach mirrors and caches, so their users keep credentials under the same prefix. Of
 * such variables, only those that a compile reads may hold free text. */
static bool may_hold_free_text(const char *name) {
    if (ct_has_prefix(name, "SPACK_")) {
        return ct_list_matches(CT_LIST("*FLAGS*", "*LIBS", "*_ARG", "*_ARGS*", "*_SPEC", "*_DIRS", "*_CC", "*_CXX",
                                       "*_F77", "*_FC", "SPACK_COMPILER_*", "SPACK_DEBUG*", "SPACK_DTAGS_*",
                                       "SPACK_TEST_COMMAND"),
                               name);
    }
    if (ct_has_prefix(name, "CCACHE_") || ct_has_prefix(name, "SCCACHE_")) {
        return ct_list_matches(CT_LIST("*DIR", "*_COMPILER*", "*_CC", "*_SLOPPINESS", "*_PREFIX*", "*_NAMESPACE",
                                       "*_IGNORE*", "*_EXTENSION", "*_STORAGE", "*_BUCKET", "*_REGION", "*_ENDPOINT",
                                       "*_CONTAINER", "*_MODE", "*_LOG", "*_UDS"),
                               name);
    }
    return true;
}

static bool is_accounted_for(ct_context *cx, const char *name, const char *value) {
    bool takes_text = may_hold_free_text(name);
    ct_list words = ct_list_split(cx, value, SPACE);
    CT_EACH(word, words) {
        bool is_size = isdigit((unsigned char)*word) && strlen(word) <= 6;
        bool is_plain = strchr("/-.", *word) || strstr(word, "://") || is_size || !word[1] || is_no_credential(word);
        if (looks_generated(word) || !(takes_text || is_plain)) {
            return false;
        }
    }
    return true;
}

/* Part of a text. Both are NULL for none. */
struct span {
    const char *from, *to;
};

static const char *word_end(const char *at, const char *ends) {
    const char *limit = at + LONGEST_WORD;
    while (at < limit && !strchr(ends, *at)) {
        at++;
    }
    return at;
}

/* `rest` follows the ://. A password may hold a slash, but an @ in a path has no colon before it. Any parameter of a
 * query may be a signature. */
static struct span secret_in_url(const char *rest) {
    const char *end = word_end(rest, SPACE QUOTES "|"), *user_end = NULL, *query = NULL;
    bool has_slash = false, has_colon = false;
    for (const char *at = rest; at < end; at++) {
        has_slash |= *at == '/';
        has_colon |= *at == ':';
        user_end = *at == '@' && (has_colon || !has_slash) ? at : user_end;
        query = !query && *at == '?' && at + 1 < end ? at + 1 : query;
    }
    if (user_end) {
        return (struct span){rest, query ? end : user_end};
    }
    return query ? (struct span){query, end} : (struct span){0};
}

/* `quote` is the character before the name. */
static const char *value_end(const char *value, char quote) {
    if (ct_has_prefix(value, "Bearer ") || ct_has_prefix(value, "Basic ")) {
        return word_end(strchr(value, ' ') + 1, SPACE QUOTES);
    }
    if (*value == '"' || *value == '\'') {
        const char *end = word_end(value + 1, (char[]){*value, '\n', '\0'});
        return end + (*end == *value);
    }
    if (!quote || !strchr(QUOTES, quote)) {
        return word_end(value, SPACE "`");
    }
    const char *end = word_end(value, (char[]){quote, '\n', '\0'});
    while (ct_has_prefix(end, "'\\''")) {
        end = word_end(end + 4, "'\n");
    }
    return end;
}

/* For NAME=VALUE, `--name VALUE`, `Authorization: VALUE` and `Bearer VALUE`. `at` is what follows the name. */
static struct span secret_after_name(ct_context *cx, const char *text, const char *at) {
    /* CMake's -DNAME:TYPE=VALUE */
    size_t type_length = *at == ':' ? strspn(at + 1, UPPER_CASE) : 0;
    const char *equals = type_length && at[1 + type_length] == '=' ? at + 1 + type_length : NULL;
    const char *start = at;
    while (start > text && at - start < LONGEST_NAME &&
           (isalnum((unsigned char)start[-1]) || strchr("_-.", start[-1]))) {
        start--;
    }
    const char *before = start > text ? start - 1 : "";
    bool takes_value = *at == '=' || (equals && ct_has_prefix(start, "-D")) ||
                       (*at == ' ' && at[1] != '-' && ct_has_prefix(start, "--")) ||
                       ct_has_prefix(start, "Authorization:") || ct_has_prefix(start, "Bearer ");
    if (start == at || !takes_value || *before == '/') {
        return (struct span){0};
    }
    const char *name = ct_copy(cx, start, (size_t)(at - start));
    /* ccache's remote storage takes |header=NAME=VALUE. */
    bool is_secret = has_secret_name(cx, name) || (*before == '|' && ct_equal(name, "header"));
    bool is_variable = *at == '=' && *name != '-' && *before != '=';
    if (!is_secret && !is_variable) {
        return (struct span){0};
    }
    struct span span = {equals ? equals + 1 : at + 1 + (*at == ':' && at[1] == ' '), NULL};
    span.to = value_end(span.from, *before);
    const char *value = ct_copy(cx, span.from, (size_t)(span.to - span.from));
    return (is_secret ? is_no_credential(value) : is_accounted_for(cx, name, value)) ? (struct span){0} : span;
}

static struct span next_secret(ct_context *cx, const char *text) {
    for (const char *at = text; (at = strpbrk(at, "=: ")); at++) {
        struct span span = ct_has_prefix(at, "://") ? secret_in_url(at + 3) : secret_after_name(cx, text, at);
        if (span.from) {
            return span;
        }
    }
    return (struct span){0};
}

void ct_secret_add(ct_context *cx, const char *source, const char *value) {
    size_t length = strlen(value);
    bool is_common =
        length < LONGEST_COMMON_WORD && (!value[strspn(value, LOWER_CASE)] || !value[strspn(value, DIGITS)]);
    if (length >= SHORTEST_SECRET && !is_common && !is_no_credential(value)) {
        CT_PUSH(cx, &cx->secrets, CT_CONCAT(cx, source, "=", value));
    }
}

/* A commit or a checksum, which projects put in variables and then in URLs. */
static bool is_checksum(const char *word) {
    size_t length = strspn(word, DIGITS "abcdef");
    return !word[length] && (length == 40 || length == 64);
}

/* In a URL's path a token may have dashes, as conda's /t/xy-1a2b3c4d-.../ has. A version has dots, or few digits. */
static bool looks_like_token_in_url(const char *part) {
    size_t digits = 0;
    for (const char *at = part; *at; at++) {
        digits += isdigit((unsigned char)*at) != 0;
    }
    return strlen(part) >= TOKEN_LENGTH && digits >= TOKEN_LENGTH / 2 && !strpbrk(part, ".:") && !is_checksum(part);
}

static void learn_from_value(ct_context *cx, const char *name, const char *value) {
    const char *rest = value;
    for (struct span span; (span = next_secret(cx, rest)).from; rest = span.to) {
        /* Of USER:PASSWORD@HOST?NAME=VALUE, a rule may write down the password or the value alone. */
        ct_list parts = ct_list_split(cx, ct_copy(cx, span.from, (size_t)(span.to - span.from)), "@?&" QUOTES);
        for (size_t i = 0; i < parts.count; i++) {
            const char *part = parts.items[i], *mark = strpbrk(part, i ? "=" : ":= ");
            if (mark || !i) {
                ct_secret_add(cx, name, mark && mark[1] ? mark + 1 : part);
            }
        }
    }
    ct_list words = ct_list_split(cx, value, SPACE);
    CT_EACH(word, words) {
        ct_list segments = ct_list_split(cx, strstr(word, "://"), "/" QUOTES);
        CT_EACH(segment, segments) {
            if (looks_like_token_in_url(segment)) {
                ct_secret_add(cx, name, segment);
            }
        }
        ct_list parts = looks_generated(word) ? ct_list_split(cx, word, "/:@?&=,;." QUOTES) : (ct_list){0};
        CT_EACH(part, parts) {
            if (looks_generated(part) && !is_checksum(part)) {
                ct_secret_add(cx, name, part);
            }
        }
    }
}

void ct_secrets_learn(ct_context *cx, ct_list entries) {
    CT_EACH(entry, entries) {
        const char *name = ct_pair_name(cx, entry), *value = ct_pair_value(entry);
        if (has_secret_name(cx, name)) {
            ct_secret_add(cx, name, value);
        }
        learn_from_value(cx, name, value);
    }
}

ct_list ct_known_secrets(ct_context *cx) {
    ct_list known = {0};
    for (size_t i = 0; i < cx->secrets.count; i++) {
        ct_list_add(cx, &known, cx->secrets.items[i]);
    }
    return ct_list_unique(cx, known);
}

bool ct_has_known_secret(ct_context *cx, const char *text) {
    for (size_t i = 0; i < cx->secrets.count; i++) {
        if (strstr(text, ct_pair_value(cx->secrets.items[i]))) {
            return true;
        }
    }
    return false;
}

const char *ct_hide_secrets(ct_context *cx, const char *text) {
    ct_buffer shown = {0};
    for (struct span span; (span = next_secret(cx, text)).from; text = span.to) {
        ct_buffer_add(cx, &shown, text, (size_t)(span.from - text));
        ct_buffer_put(cx, &shown, "<hidden>");
    }
    ct_buffer_put(cx, &shown, text);
    text = ct_buffer_text(shown);
    for (size_t i = 0; i < cx->secrets.count; i++) {
        text = ct_replace(cx, text, ct_pair_value(cx->secrets.items[i]), "<hidden>");
    }
    return text;
}

/* USER:PASSWORD@HOST with no scheme. Licence servers are listed as PORT@HOST:PORT@HOST. */
static bool is_login(const char *value) {
    const char *colon = value + strcspn(value, ":/@" SPACE);
    return *colon == ':' && colon[strcspn(colon, "@" SPACE)] == '@' && colon[1] != '/' &&
           colon[1 + strspn(colon + 1, DIGITS)] != '@';
}

bool ct_is_secret(ct_context *cx, const char *entry) {
    const char *value = ct_pair_value(entry);
    return (has_secret_name(cx, ct_pair_name(cx, entry)) && !is_no_credential(value)) || next_secret(cx, value).from ||
           is_login(value) || strstr(value, "PRIVATE KEY-----");
}

bool ct_reveals_secret(ct_context *cx, const char *entry) {
    return ct_is_secret(cx, entry) || ct_has_known_secret(cx, entry);
}

bool ct_is_harmless(ct_context *cx, const char *entry) {
    return !ct_is_secret(cx, entry) && !ct_has_known_secret(cx, ct_pair_value(entry)) &&
           is_accounted_for(cx, ct_pair_name(cx, entry), ct_pair_value(entry));
}
