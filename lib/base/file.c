#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

bool ct_file_read_open(ct_context *cx, int file, size_t limit, ct_buffer *contents) {
    struct stat info;
    bool has_size = fstat(file, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
    size_t expected = has_size ? (size_t)info.st_size : 1024;
    *contents = (ct_buffer){0};
    while (contents->length <= limit && expected <= limit + 1024) {
        size_t needed = (contents->length > expected ? contents->length : expected) + 2;
        contents->data = ct_grow(cx, contents->data, contents->length, &contents->capacity, needed, 1);
        ssize_t got = read(file, contents->data + contents->length, contents->capacity - contents->length - 1);
        if (got == 0) {
            return true;
        }
        if (got > 0) {
            contents->length += (size_t)got;
            /* There was room for one more byte, so this is the end. */
            if (has_size && contents->length == expected && expected <= limit) {
                return true;
            }
        } else if (errno != EINTR) {
            return false;
        }
    }
    errno = EFBIG;
    return false;
}

bool ct_file_read(ct_context *cx, const char *path, size_t limit, ct_buffer *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool whole = ct_file_read_open(cx, file, limit, contents);
    int cause = errno;
    close(file);
    errno = cause;
    return whole;
}

bool ct_file_has_prefix(const char *path, const char *start) {
    char head[128] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool starts = read(file, head, sizeof head - 1) > 0 && ct_has_prefix(head, start);
    close(file);
    return starts;
}

void ct_file_fail(ct_context *cx, const char *verb, const char *path) {
    const char *cure = errno == ENOSPC || errno == EDQUOT || errno == EFBIG
                           ? "make room on that disk and try again"
                           : "check that its folder exists and that you may change it";
    ct_fail(cx, CT_FAILED, "cannot %s %s\n  %s\n  %s", verb, path, strerror(errno), cure);
}

bool ct_file_same_bytes(const char *a, const char *b) {
    int files[] = {open(a, O_RDONLY | O_CLOEXEC | O_NONBLOCK), open(b, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    char pieces[2][16 * 1024];
    bool same = files[0] >= 0 && files[1] >= 0;
    for (ssize_t length = 1; same && length;) {
        length = read(files[0], pieces[0], sizeof pieces[0]);
        same = length >= 0 && read(files[1], pieces[1], sizeof pieces[1]) == length &&
               memcmp(pieces[0], pieces[1], (size_t)length) == 0;
    }
    for (size_t i = 0; i < CT_COUNT(files); i++) {
        if (files[i] >= 0) {
            close(files[i]);
        }
    }
    return same;
}

void ct_file_write(ct_context *cx, const char *path, const char *bytes, size_t length, int how, mode_t mode) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | how, mode);
    if (file < 0) {
        ct_file_fail(cx, "write", path);
    }
    for (size_t done = 0; done < length;) {
        ssize_t wrote = write(file, bytes + done, length - done);
        if (wrote < 0 && errno != EINTR) {
            int cause = errno;
            close(file);
            errno = cause;
            ct_file_fail(cx, "write", path);
        }
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    if (close(file) != 0) {
        ct_file_fail(cx, "write", path);
    }
}

void ct_file_put(ct_context *cx, const char *path, const char *text) {
    ct_file_write(cx, path, text, strlen(text), O_TRUNC, 0666);
}

void ct_file_symlink(ct_context *cx, const char *target, const char *path) {
    if (symlink(target, path) != 0) {
        ct_file_fail(cx, "make the symlink", path);
    }
}

void ct_file_move(ct_context *cx, const char *from, const char *to) {
    if (rename(from, to) != 0) {
        ct_file_fail(cx, "replace", to);
    }
}

static void close_file(void *file) { close(*(int *)file); }

void ct_file_close_later(ct_context *cx, int file) {
    ct_defer(cx, close_file, memcpy(CT_NEW(cx, int), &file, sizeof file));
}

static const char *next_name(DIR *dir) {
    for (struct dirent *entry; (entry = readdir(dir));) {
        if (!ct_equal(entry->d_name, ".") && !ct_equal(entry->d_name, "..")) {
            return entry->d_name;
        }
    }
    return NULL;
}

ct_list ct_dir_list(ct_context *cx, const char *path) {
    ct_list names = {0};
    DIR *dir = opendir(path);
    if (!dir) {
        return names;
    }
    for (const char *name; (name = next_name(dir));) {
        ct_list_add(cx, &names, ct_copy(cx, name, strlen(name)));
    }
    closedir(dir);
    return names;
}

ct_list ct_dir_filter(ct_context *cx, const char *path, ct_list names) {
    ct_list present = {0};
    /* A directory that cannot be listed may still be searched. */
    int dir = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    CT_EACH(name, names) {
        if (dir < 0 ? ct_path_exists(ct_path_join(cx, path, name)) : faccessat(dir, name, F_OK, 0) == 0) {
            ct_list_add(cx, &present, name);
        }
    }
    if (dir >= 0) {
        close(dir);
    }
    return present;
}

void ct_dir_enter(ct_context *cx, const char *path) {
    if (chdir(path) != 0) {
        ct_file_fail(cx, "enter", path);
    }
}

void ct_dir_make(ct_context *cx, const char *path) {
    if (ct_path_is_dir(path)) {
        return;
    }
    ct_dir_make(cx, ct_path_parent(cx, path));
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && ct_path_is_dir(path))) {
        ct_file_fail(cx, "make the folder", path);
    }
}

const char *ct_dir_make_unique(ct_context *cx, const char *parent, const char *name_start) {
    char *path = CT_CONCAT(cx, parent, "/", name_start, "XXXXXX");
    if (!mkdtemp(path)) {
        ct_file_fail(cx, "make a folder in", parent);
    }
    return path;
}

static void remove_temporary(void *path) { ct_tree_remove(path); }

const char *ct_dir_make_temp(ct_context *cx, const char *parent, const char *name_start) {
    const char *path = ct_dir_make_unique(cx, parent, name_start);
    ct_defer(cx, remove_temporary, (void *)path);
    return path;
}

const char *ct_file_make_temp(ct_context *cx, const char *parent, const char *name_start) {
    char *path = CT_CONCAT(cx, parent, "/", name_start, "XXXXXX");
    int file = mkstemp(path);
    if (file < 0 || close(file) != 0) {
        ct_file_fail(cx, "make a file in", parent);
    }
    ct_defer(cx, remove_temporary, path);
    return path;
}

static void remove_at(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0) {
        return;
    }
    int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *dir = file < 0 ? NULL : fdopendir(file);
    if (!dir) {
        return;
    }
    for (const char *child; (child = next_name(dir));) {
        remove_at(file, child);
    }
    closedir(dir);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void ct_tree_remove(const char *path) { remove_at(AT_FDCWD, path); }
