/* Copies of the lines of a log that may be printed later. All have a fixed size, since the log can have any. */
#ifndef CT_DIAGNOSE_EVIDENCE_H
#define CT_DIAGNOSE_EVIDENCE_H

#include "diagnose/line.h"

enum { CT_EXCERPT_SIZE = 320, CT_EVIDENCE_LINES = 8 };

/* A line, or a part of a long one. */
typedef struct {
    size_t number, sequence; /* as in ct_line; both 0 for no line */
    char text[CT_EXCERPT_SIZE];
} ct_excerpt;

/* Of a long line it keeps the whole UTF-8 characters around `offset`, with "..." for the rest. */
void ct_excerpt_set(ct_excerpt *excerpt, const ct_line *line, size_t offset);

/* The signs seen in some part of a log. */
typedef struct {
    ct_sign_set signs;
    ct_excerpt first_line[CT_SIGN_COUNT]; /* that showed each; meaningless for the others */
} ct_seen;

/* Adds `signs`, which `line` shows. */
void ct_seen_add(ct_seen *seen, const ct_line *line, ct_sign_set signs);

/* The lines to print, in the log's order and each once. It starts zeroed, and ignores lines once it is full. */
typedef struct {
    size_t count;
    ct_excerpt lines[CT_EVIDENCE_LINES];
} ct_evidence;

void ct_evidence_add(ct_evidence *evidence, const ct_excerpt *excerpt); /* nothing for no line */
/* Adds the first line of each of `signs` that was seen. A long line that shows several is cut around the one that
 * comes first in sign_table.h. */
void ct_evidence_add_signs(ct_evidence *evidence, const ct_seen *seen, ct_sign_list signs);

#endif
