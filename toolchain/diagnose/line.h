/* What one line of a log shows: the signs that patterns match, and those that need a look at a path in it. */
#ifndef CT_DIAGNOSE_LINE_H
#define CT_DIAGNOSE_LINE_H

#include "diagnose/matcher.h"
#include "diagnose/vendored.h"

typedef struct {
    ct_context *cx; /* for the secrets that it knows */
    const char *text;
    size_t number;   /* in the file, from 1 */
    size_t sequence; /* from 1 too, but counts each line that carriage returns put into one line of the file */

    ct_matches matches;
    ct_library_set installed; /* the line is about an installed header of these */
    ct_library_set vendored;  /* the line is about a file in the project's copy of these */
} ct_line;

/* Fills in the last three fields from the text. */
void ct_line_find_signs(ct_line *line, ct_matcher *matcher);

static inline bool ct_line_shows(const ct_line *line, enum ct_sign sign) {
    return ct_signs_has(&line->matches.signs, sign);
}

#endif
