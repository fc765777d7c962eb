/* Preloaded into `crosstie generate`. When it first touches the package, it forks a copy that is killed at
 * its first write, then one that is killed at its second, and so on, until a copy gets through. After each
 * kill it says so on standard output, and waits for a line on standard input. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int writes_left = -1;

__attribute__((constructor)) static void spare_children(void) { unsetenv("LD_PRELOAD"); }

static void fork_victims(void) {
    for (int writes = 1;; writes++) {
        int status = 0;
        pid_t victim = fork();
        if (victim == 0) {
            writes_left = writes;
            return;
        }
        waitpid(victim, &status, 0);
        if (!WIFSIGNALED(status)) {
            _exit(WEXITSTATUS(status));
        }
        if (puts("killed") < 0 || fflush(stdout) != 0 || getchar() != '\n') {
            _exit(1);
        }
    }
}

static void count(void) {
    if (writes_left > 0 && --writes_left == 0) {
        raise(SIGKILL);
    }
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (writes_left < 0 && flags & O_CREAT && strstr(path, "/crosstie_toolchain/")) {
        fork_victims();
    }
    if (flags & O_CREAT) {
        count();
    }
    return REAL(open)(path, flags, mode);
}

#define COUNTED(type, name, parameters, arguments)                                                                     \
    type name parameters {                                                                                             \
        count();                                                                                                       \
        return REAL(name) arguments;                                                                                   \
    }

COUNTED(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size))
COUNTED(int, mkdir, (const char *path, mode_t mode), (path, mode))
COUNTED(char *, mkdtemp, (char *path), (path))
COUNTED(int, link, (const char *from, const char *to), (from, to))
COUNTED(int, symlink, (const char *from, const char *to), (from, to))
COUNTED(int, rename, (const char *from, const char *to), (from, to))

/* The probes' scratch folder is not part of the package, and the later copies still need it. */
int unlinkat(int folder, const char *name, int flags) {
    if (strstr(name, "crosstie-probe-")) {
        return 0;
    }
    if (folder == AT_FDCWD) {
        count();
    }
    return REAL(unlinkat)(folder, name, flags);
}
