/* Any bytes as a log: diagnose must not crash, and must print no control character. */
#include <stdio.h>
#include <unistd.h>

#include "diagnose/diagnose.h"
#include "fuzz.h"

static void redirect_to_scratch(int stream) {
    FILE *scratch = tmpfile();
    require(scratch && dup2(fileno(scratch), stream) == stream && fclose(scratch) == 0);
}

static void empty(int stream) { require(ftruncate(stream, 0) == 0 && lseek(stream, 0, SEEK_SET) == 0); }

static void diagnose(ct_context *cx, void *unused) {
    (void)unused;
    ct_diagnose(cx, (ct_list){0}, "-");
}

static void fuzz(ct_context *cx, ct_buffer input) {
    static bool redirected;
    if (!redirected) {
        redirect_to_scratch(STDIN_FILENO);
        redirect_to_scratch(STDOUT_FILENO);
        redirected = true;
    }
    empty(STDIN_FILENO);
    empty(STDOUT_FILENO);
    require(pwrite(STDIN_FILENO, input.data, input.length, 0) == (ssize_t)input.length);

    enum ct_status failure = ct_try(cx, diagnose, NULL);

    unsigned char printed[8192];
    require(fflush(stdout) == 0);
    ssize_t count = pread(STDOUT_FILENO, printed, sizeof printed, 0);
    require(failure ? failure == CT_BAD_INPUT : count > 0);
    for (ssize_t i = 0; i < count; i++) {
        require((printed[i] >= ' ' && printed[i] != 0x7f) || printed[i] == '\n' || printed[i] == '\t');
    }
}
