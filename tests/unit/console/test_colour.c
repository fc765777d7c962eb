#include "unit.h"

#include <fcntl.h>
#include <stdlib.h>

#include "console/colour.h"

static const char *painted(FILE *stream, const char *env) {
    return ct_terminal_paint(cx, words(env), stream, CT_RED, "a");
}

TEST(only_a_terminal_that_wants_colour_gets_it) {
    int pty = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT(pty >= 0 && grantpt(pty) == 0 && unlockpt(pty) == 0);
    FILE *terminal = fdopen(open(ptsname(pty), O_WRONLY | O_NOCTTY), "w"), *file = fopen("file", "w");
    ASSERT(terminal && file);
    ASSERT_TEXT(painted(terminal, "TERM=xterm"), "\033[31ma\033[0m");
    ASSERT_TEXT(painted(terminal, "TERM=xterm NO_COLOR=1"), "a");
    ASSERT_TEXT(painted(terminal, "TERM=dumb"), "a");
    ASSERT_TEXT(painted(file, "TERM=xterm"), "a");
    fclose(terminal);
    fclose(file);
}
