#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *ct_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ct_path_parent(ct_context *cx, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : ct_copy(cx, path, (size_t)(slash - path));
}

const char *ct_path_join(ct_context *cx, const char *dir, const char *name) {
    if (*name == '/' || !*dir) {
        return name;
    }
    return CT_CONCAT(cx, dir, ct_has_suffix(dir, "/") ? "" : "/", name);
}

const char *ct_path_with_suffix(ct_context *cx, const char *path, const char *suffix) {
    const char *dot = strrchr(ct_path_name(path), '.');
    return CT_CONCAT(cx, dot ? ct_copy(cx, path, (size_t)(dot - path)) : path, suffix);
}

const char *ct_path_normalize(ct_context *cx, const char *path) {
    ct_list kept = {0};
    ct_list parts = ct_list_split(cx, path, "/");
    CT_EACH(part, parts) {
        bool up = ct_equal(part, "..");
        if (up && kept.count && !ct_equal(kept.items[kept.count - 1], "..")) {
            ct_list_pop(&kept);
        } else if (!ct_equal(part, ".") && !(up && *path == '/')) {
            ct_list_add(cx, &kept, part);
        }
    }
    const char *joined = ct_list_join(cx, kept, "/");
    if (*path == '/') {
        return CT_CONCAT(cx, "/", joined);
    }
    return *joined ? joined : ".";
}

const char *ct_path_anchor(ct_context *cx, const char *dir, const char *name) {
    const char *path = ct_path_join(cx, dir, name);
    return strstr(path, "..") ? path : ct_path_normalize(cx, path);
}

const char *ct_path_within(const char *path, const char *dir) {
    size_t length = strlen(dir);
    while (length && dir[length - 1] == '/') {
        length--;
    }
    if (strncmp(path, dir, length) != 0 || (path[length] && path[length] != '/')) {
        return NULL;
    }
    return path + length + strspn(path + length, "/");
}

bool ct_path_is_inner(ct_context *cx, const char *path) {
    return *path && *path != '/' && !ct_list_has(ct_list_split(cx, path, "/"), "..");
}

const char *ct_path_current(ct_context *cx) {
    char path[PATH_MAX];
    if (!getcwd(path, sizeof path)) {
        ct_fail(cx, CT_FAILED, "cannot name the current folder\n  %s\n  change to a folder that exists",
                strerror(errno));
    }
    return ct_copy(cx, path, strlen(path));
}

const char *ct_path_real(ct_context *cx, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? ct_copy(cx, real, strlen(real)) : NULL;
}

const char *ct_path_link(ct_context *cx, const char *path) {
    char text[PATH_MAX];
    ssize_t length = readlink(path, text, sizeof text);
    return length > 0 ? ct_copy(cx, text, (size_t)length) : NULL;
}

const char *ct_path_inode(ct_context *cx, const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return NULL;
    }
    /* Spelled by hand: this runs for every include directory, where printf would cost more than stat. */
    char *text = ct_alloc(cx, 34), *end = text;
    for (uint64_t rest = info.st_ino; rest; rest >>= 4) {
        *end++ = (char)('a' + (rest & 15));
    }
    for (uint64_t rest = (uint64_t)info.st_dev; rest; rest >>= 4) {
        *end++ = (char)('A' + (rest & 15));
    }
    return text;
}

bool ct_path_same(ct_context *cx, const char *a, const char *b) {
    return a && b && ct_equal(ct_path_inode(cx, a), ct_path_inode(cx, b));
}

bool ct_path_exists(const char *path) { return access(path, F_OK) == 0; }

bool ct_path_is_dir(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool ct_path_is_program(const char *path) { return access(path, X_OK) == 0 && !ct_path_is_dir(path); }

const char *ct_path_find_program(ct_context *cx, ct_list dirs, const char *name) {
    CT_EACH(dir, dirs) {
        const char *path = ct_path_join(cx, dir, name);
        if (ct_path_is_program(path)) {
            return path;
        }
    }
    return NULL;
}

bool ct_path_is_stream(const char *path) {
    if (ct_equal(path, "-") || ct_has_prefix(path, "/dev/std") || ct_has_prefix(path, "/dev/fd/") ||
        ct_has_prefix(path, "/proc/self/fd/")) {
        return true;
    }
    /* Not all of /dev: clusters build in /dev/shm. */
    struct stat info;
    return ct_has_prefix(path, "/dev/") && stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

bool ct_can_be_read_again(const char *path) {
    struct stat info;
    if (ct_path_is_stream(path)) {
        return ct_equal(path, "/dev/null");
    }
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}
