/* A compiler that does nothing but put a real depfile in place. For crosstie's probes, it is gcc. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    const char *depfile = getenv("DEPFILE");
    if (!depfile) {
        argv[0] = strstr(argv[0], "++") ? "/usr/bin/g++" : "/usr/bin/gcc";
        return execv(argv[0], argv);
    }
    for (int i = 1; i + 1 < argc; i++) {
        if (strcmp(argv[i], "-MF") == 0) {
            unlink(argv[i + 1]);
            return link(depfile, argv[i + 1]);
        }
    }
    return 0;
}
