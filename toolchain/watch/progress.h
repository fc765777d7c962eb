/* A line on the terminal while reading the site takes more than a second. */
#ifndef CT_WATCH_PROGRESS_H
#define CT_WATCH_PROGRESS_H

#include "base/context.h"

typedef struct {
    bool has_started, is_on_terminal, is_shown;
    double next_update; /* in seconds */
    size_t files, bytes;
} ct_progress;

/* Counts a file that was read. */
void ct_progress_add(ct_progress *progress, size_t bytes);
/* Takes the line away again. */
void ct_progress_end(void *progress);

#endif
