#include "watch/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FIRST_WAIT 1.0
#define BETWEEN_UPDATES 0.2

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void ct_progress_add(ct_progress *progress, size_t bytes) {
    if (!progress->has_started) {
        *progress = (ct_progress){true, isatty(STDERR_FILENO), .next_update = now() + FIRST_WAIT};
    }
    progress->files++;
    progress->bytes += bytes;
    if (progress->is_on_terminal && now() >= progress->next_update) {
        fprintf(stderr, "\rcrosstie: reading the site: %zu files, %zu MB", progress->files, progress->bytes / 1000000);
        progress->is_shown = true;
        progress->next_update = now() + BETWEEN_UPDATES;
    }
}

void ct_progress_end(void *data) {
    ct_progress *progress = data;
    if (progress->is_shown) {
        fprintf(stderr, "\r%70s\r", "");
    }
    progress->is_shown = false;
}
