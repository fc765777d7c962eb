#include "fetch/own_server.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"

enum { OPEN_FOLDERS = 32 };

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
