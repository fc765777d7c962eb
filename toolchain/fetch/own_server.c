#include "fetch/own_server.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"

enum { KEPT_LIMIT = 256 * CT_MIB, OPEN_FOLDERS = 32 };
enum { SHORTEST_CREDENTIAL = 4 };

static int open_folder(const char *path, const struct stat *info, int type, struct FTW *position) {
    (void)position;
    if ((type == FTW_D || type == FTW_DNR) && (info->st_mode & S_IRWXU) != S_IRWXU) {
        chmod(path, S_IRWXU);
    }
    return 0;
}

static void open_folders(void *path) { nftw(path, open_folder, OPEN_FOLDERS, FTW_PHYS); }

const char *ct_fetch_scratch(ct_context *cx, ct_list env) {
    const char *dir = ct_path_real(cx, ct_dir_make_temp(cx, ct_env_temp_dir(env), "crosstie-fetch-"));
    ct_defer(cx, open_folders, (void *)dir);
    return dir;
}

/* It has nothing to save, since its output base is thrown away. */
void ct_fetch_stop_server(void *server) {
    char text[32] = "";
    int file = open(server, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    long pid = read(file, text, sizeof text - 1) > 0 ? strtol(text, NULL, 10) : 0;
    close(file);
    unlink(server);
    if (pid > 1) {
        kill((pid_t)pid, SIGKILL);
    }
}

void *ct_fetch_own_server(ct_context *cx, const char *output_base) {
    char *pid_file = CT_CONCAT(cx, output_base, "/server/server.pid.txt");
    ct_defer(cx, ct_fetch_stop_server, pid_file);
    return pid_file;
}

struct ct_kept_file {
    const char *path;
    const char *copy, *draft; /* NULL if there was no file */
    ct_buffer contents;
};

void ct_fetch_restore(void *kept) {
    const ct_kept_file *file = kept;
    if (!file->copy) {
        unlink(file->path);
        return;
    }
    if (ct_file_same_bytes(file->path, file->copy)) {
        return;
    }
    struct stat info;
    int draft = open(file->draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (draft < 0) {
        return;
    }
    bool is_whole = write(draft, file->contents.data, file->contents.length) == (ssize_t)file->contents.length &&
                    (stat(file->path, &info) != 0 || fchmod(draft, info.st_mode & 0777) == 0);
    if (close(draft) != 0 || !is_whole || rename(file->draft, file->path) != 0) {
        unlink(file->draft);
    }
}

ct_kept_file *ct_fetch_keep(ct_context *cx, const char *path, const char *scratch) {
    ct_kept_file *file = CT_NEW(cx, ct_kept_file);
    file->path = path;
    if (ct_file_read(cx, path, KEPT_LIMIT, &file->contents)) {
        file->path = ct_path_real(cx, path);
        file->draft = CT_CONCAT(cx, file->path, ".crosstie");
        file->copy = ct_file_make_temp(cx, scratch, "kept-");
        ct_file_write(cx, file->copy, file->contents.data, file->contents.length, O_TRUNC, 0600);
    } else if (errno != ENOENT) {
        ct_file_fail(cx, "read", path);
    }
    ct_defer(cx, ct_fetch_restore, file);
    return file;
}

void ct_fetch_print(ct_context *cx, const char *text, ct_list credentials) {
    CT_EACH(credential, credentials) {
        if (strlen(credential) >= SHORTEST_CREDENTIAL) {
            text = ct_replace(cx, text, credential, "<hidden>");
        }
    }
    fputs(ct_quote_terminal(cx, text), stderr);
}
