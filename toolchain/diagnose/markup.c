#include "diagnose/markup.h"

#include "base/str.h"

enum { DELETE = 0x7f };

/* ct_markup_may_start must accept the first byte of each. */
static const struct {
    const char *markup;
    char plain; /* 0 for nothing */
} REPLACEMENTS[] = {
    /* Quotes, as compilers print them in different locales. */
    {"`", '\''},
    {"\u2018", '\''},
    {"\u2019", '\''},
    {"\u201c", '\''},
    {"\u201d", '\''},
    /* Left by copying and pasting. */
    {"\u00a0", ' '}, /* no-break space */
    {"\ufeff", 0},   /* byte order mark */
    {"\ufffd", 0},   /* replacement character */
    {"\u241b", 0},   /* the picture of an escape character */
    /* rattler-build's margin, and the mark of an error on GitHub and Azure. */
    {"\u2502", '|'},
    {"##[error]", 0},
    /* HTML. */
    {"&#39;", '\''},
    {"&#x27;", '\''},
    {"&apos;", '\''},
    {"&quot;", '"'},
    {"&lt;", '<'},
    {"&gt;", '>'},
    {"&amp;", '&'},
    {"&nbsp;", ' '},
    {"<pre>", 0},
    {"</pre>", 0},
    {"<code>", 0},
    {"</code>", 0},
    {"</span>", 0},
    {"</font>", 0},
    {"<br>", '\r'},
    {"<br/>", '\r'},
};

static bool is_control(unsigned char byte) { return byte < ' ' || byte == DELETE; }

bool ct_markup_may_start(unsigned char byte) { return is_control(byte) || strchr("`&<#[\xc2\xe2\xef", byte); }

/* `text` follows an escape character. */
static const char *skip_escape_sequence(const char *text) {
    if (*text == '[') { /* a colour or a cursor move: numbers, then one final character */
        const char *end = text + 1 + strspn(text + 1, "0123456789;:?");
        unsigned char final = (unsigned char)*end;
        return final >= '@' && final <= DELETE ? end + 1 : end;
    }
    if (*text == ']' || *text == '_') { /* a string, such as a link or Buildkite's time stamp */
        return text + strcspn(text, "\a\033\r\n");
    }
    if (*text == '\\') { /* the end of such a string */
        return text + 1;
    }
    if (ct_has_prefix(text, "(B")) { /* the default character set, from `tput sgr0` */
        return text + 2;
    }
    return text;
}

/* Skips "[31m", a colour whose escape character was lost in pasting, but not a duration such as "[5m]".
 * NULL if `text` starts otherwise. */
static const char *skip_pasted_colour(const char *text) {
    if (*text != '[') {
        return NULL;
    }
    const char *end = text + 1 + strspn(text + 1, "0123456789;");
    bool is_colour = end > text + 1 && end[0] == 'm' && end[1] != ']';
    return is_colour ? end + 1 : NULL;
}

/* Skips an HTML tag that sets a colour. NULL if `text` starts otherwise. */
static const char *skip_colour_tag(const char *text) {
    if (*text != '<' || !(ct_has_prefix(text, "<span ") || ct_has_prefix(text, "<font "))) {
        return NULL;
    }
    const char *end = text + strcspn(text, ">\r\n");
    return *end == '>' ? end + 1 : end;
}

char ct_markup_decode(const char **cursor) {
    const char *text = *cursor;
    *cursor = text + 1;
    if (*text == '\n' || *text == '\r' || *text == '\t') {
        return *text;
    }
    if (*text == CT_ESCAPE) {
        *cursor = skip_escape_sequence(text + 1);
        return 0;
    }
    if (is_control((unsigned char)*text)) {
        return 0;
    }

    const char *after_colour = skip_pasted_colour(text);
    if (!after_colour) {
        after_colour = skip_colour_tag(text);
    }
    if (after_colour) {
        *cursor = after_colour;
        return 0;
    }
    for (size_t i = 0; i < CT_COUNT(REPLACEMENTS); i++) {
        const char *markup = REPLACEMENTS[i].markup;
        if (*text == *markup && ct_has_prefix(text, markup)) {
            *cursor = text + strlen(markup);
            return REPLACEMENTS[i].plain;
        }
    }
    return *text;
}

/* `gh run view --log` prints "job<tab>step<tab>2025-03-04T05:06:07Z text". Returns the tab before the time. */
static const char *skip_github_job(const char *line) {
    const size_t date_length = strlen("2025-03-04");
    for (const char *tab = strchr(line, '\t'); tab; tab = strchr(tab + 1, '\t')) {
        if (strspn(tab + 1, "0123456789-") == date_length && tab[1 + date_length] == 'T') {
            line = tab;
        }
    }
    return line;
}

/* Such as "2025-03-04T05:06:07Z", "(05:06:07)", "#12", "345.6s" or a margin's "|".
 * A loop, because strspn would build a table for so large a set at each call. */
static bool is_time_or_counter(const char *word, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_numeric = word[i] >= '+' && word[i] <= ':'; /* the digits and + , - . / : */
        if (!is_numeric && !strchr("TZs[]()#|", word[i])) {
            return false;
        }
    }
    return true;
}

static bool is_prefix_word(const char *word, size_t length) {
    char last = word[length - 1];
    bool is_prompt = last == '>'; /* Nix's "jaxlib>", Spack's ">>", mail's ">" */
    bool is_bracketed = *word == '[' && last == ']';
    return is_prompt || is_bracketed || is_time_or_counter(word, length);
}

const char *ct_markup_skip_line_prefix(const char *line) {
    const char *word = skip_github_job(line);
    for (;;) {
        word += strspn(word, " \t");
        /* A word with a < is source text such as "vector<int>", and no prompt. */
        size_t length = strcspn(word, " \t<");
        if (length == 0 || word[length] == '<' || !is_prefix_word(word, length)) {
            return word;
        }
        word += length;
    }
}
