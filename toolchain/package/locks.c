#include "package/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "console/say.h"
#include "model/names.h"

/* A file of its own, because closing a file ends all of a process's locks on it. */
#define USE_FILE ".in-use"

enum { PAUSE_MS = 50, SILENT_PAUSES = 20 };

/* A lock of fcntl belongs to the process, and so does this descriptor. */
static int use_file = -1;

/* False only if another process has the lock: some network file systems have no locks at all. */
static bool lock(ct_context *cx, int file, int command, short type) {
    struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
    while (fcntl(file, command, &whole) != 0) {
        if (errno != EINTR) {
            return errno != EACCES && errno != EAGAIN;
        }
        ct_fail_if_interrupted(cx);
    }
    return true;
}

void ct_package_end_use(void) {
    if (use_file >= 0) {
        close(use_file);
    }
    use_file = -1;
}

void ct_package_use(ct_context *cx, const char *package_dir) {
    if (use_file < 0) {
        use_file = open(ct_path_join(cx, package_dir, USE_FILE), O_RDONLY | O_CLOEXEC);
    }
    if (use_file >= 0) {
        lock(cx, use_file, F_SETLKW, F_RDLCK);
    }
}

static int open_to_lock(ct_context *cx, const char *package_dir, const char *name) {
    const char *path = ct_path_join(cx, package_dir, name);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        ct_file_fail(cx, "write", path);
    }
    return file;
}

static bool try_lock(ct_context *cx, const char *package_dir, const char *generation) {
    ct_package_end_use();
    ct_dir_make(cx, package_dir);
    /* A read-only package serves as long as nothing in it has to change. */
    if (access(package_dir, W_OK) != 0) {
        return true;
    }
    int marker = open_to_lock(cx, package_dir, CT_PACKAGE_MARKER);
    lock(cx, marker, F_SETLKW, F_WRLCK);
    use_file = open_to_lock(cx, package_dir, USE_FILE);
    if (ct_equal(ct_path_link(cx, ct_path_join(cx, package_dir, "current")), generation) ||
        lock(cx, use_file, F_SETLK, F_WRLCK)) {
        ct_file_close_later(cx, marker);
        return true;
    }
    close(marker);
    return false;
}

static long pid_of_a_user(void) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(use_file, F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK ? (long)whole.l_pid : 0;
}

bool ct_package_lock(ct_context *cx, const char *package_dir, const char *generation, const char *why_not_wait) {
    unsigned pauses = 0;
    /* With pauses, because a writer that waited inside fcntl would keep out those who want the current generation. */
    while (!try_lock(cx, package_dir, generation)) {
        if (++pauses == SILENT_PAUSES) {
            const char *thing = ct_format(cx, "Another command (pid=%ld) is using %s with other settings",
                                          pid_of_a_user(), package_dir);
            const char *cure = "to run both at once, give one of them a package of its own with --out";
            if (why_not_wait) {
                ct_fail(cx, CT_FAILED, "%s\n  %s\n  %s", thing, why_not_wait, cure);
            }
            ct_say_notes(cx, CT_LIST(CT_CONCAT(cx, thing, "\n  this one waits for it to end\n  ", cure)));
        }
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
        ct_fail_if_interrupted(cx);
    }
    return pauses >= SILENT_PAUSES;
}

/* A lock from fcntl lasts across exec, and Bazel's server, being a child, does not inherit it. */
const char *ct_package_hold(ct_context *cx, const char *package_dir) {
    const char *name = ct_path_link(cx, ct_path_join(cx, package_dir, "current"));
    const char *dir = ct_path_join(cx, package_dir, name ? name : "current");
    int file = open(ct_path_join(cx, dir, CT_GENERATION_MARKER), O_RDONLY);
    if (file >= 0) {
        lock(cx, file, F_SETLK, F_RDLCK);
    }
    return dir;
}

bool ct_generation_is_held(ct_context *cx, const char *generation_dir) {
    int file = open(ct_path_join(cx, generation_dir, CT_GENERATION_MARKER), O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool held = !lock(cx, file, F_SETLK, F_WRLCK);
    close(file);
    return held;
}
