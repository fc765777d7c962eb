#include "bazel/own_server.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/json_input.h"

enum { OPEN_FOLDERS = 32, RECORD_LIMIT = 2047 * CT_MIB };

static int open_folder(const char *path, const struct stat *info, int type, struct FTW *position) {
    (void)position;
    if ((type == FTW_D || type == FTW_DNR) && (info->st_mode & S_IRWXU) != S_IRWXU) {
        chmod(path, S_IRWXU);
    }
    return 0;
}

/* It has nothing to save, since its output base is thrown away. */
void ct_own_server_stop(const ct_own_server *server) {
    char path[PATH_MAX], text[32] = "";
    snprintf(path, sizeof path, "%s/server/server.pid.txt", server->output_base);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    long pid = read(file, text, sizeof text - 1) > 0 ? strtol(text, NULL, 10) : 0;
    close(file);
    unlink(path);
    if (pid > 1) {
        kill((pid_t)pid, SIGKILL);
    }
}

/* A rule may have left folders that nothing can be removed from. */
static void end(void *data) {
    const ct_own_server *server = data;
    ct_own_server_stop(server);
    nftw(server->scratch, open_folder, OPEN_FOLDERS, FTW_PHYS);
}

ct_own_server *ct_own_server_make(ct_context *cx, ct_list env) {
    ct_own_server *server = CT_NEW(cx, ct_own_server);
    server->scratch = ct_path_real(cx, ct_dir_make_temp(cx, ct_env_temp_dir(env), "crosstie-bazel-"));
    server->output_base = ct_path_join(cx, server->scratch, "output");
    server->records.dir = ct_path_join(cx, server->scratch, "records");
    ct_dir_make(cx, server->records.dir);
    ct_defer(cx, end, server);
    return server;
}

ct_list ct_own_server_startup_options(ct_context *cx, const ct_own_server *server) {
    return ct_list_copy(
        cx, CT_LIST("--nobatch", "--max_idle_secs=30", CT_CONCAT(cx, "--output_base=", server->output_base)));
}

ct_bazel_client ct_own_server_client(ct_context *cx, ct_own_server *server, ct_bazel_client client,
                                     ct_bazel_version bazel) {
    client.command = ct_list_copy(cx, client.command);
    ct_list_extend(cx, &client.command, ct_own_server_startup_options(cx, server));
    client.records = &server->records;
    ct_list flags = ct_list_copy(cx, server->flags);
    if (ct_bazel_has(bazel, CT_BAZEL_CONTENTS_CACHE)) {
        ct_list_add(cx, &flags, "--repo_contents_cache=");
    }
    return ct_bazel_client_with(cx, client, flags);
}

const char *ct_bazel_repository_dir(ct_context *cx, const char *output_base, const char *canonical) {
    return CT_CONCAT(cx, output_base, "/external/", canonical);
}

/* Empty if Bazel did not get so far as to write it. */
static ct_buffer read_record(ct_context *cx, const ct_own_server *server, unsigned question, const char *suffix) {
    const char *path = ct_format(cx, "%s/%u.%s", server->records.dir, question, suffix);
    ct_buffer bytes = {0};
    if (ct_path_exists(path) && !ct_file_read(cx, path, RECORD_LIMIT, &bytes)) {
        ct_file_fail(cx, "read", path);
    }
    return bytes;
}

ct_rule_events ct_own_server_events(ct_context *cx, const ct_own_server *server) {
    ct_rule_events events = {0};
    for (unsigned question = 1; question <= server->records.count; question++) {
        ct_workspace_log_parse(cx, read_record(cx, server, question, "log"), &events);
    }
    return events;
}

/* A profile has an event on each line, and may have hundreds of megabytes of others. */
ct_list ct_own_server_registry_reads(ct_context *cx, const ct_own_server *server, unsigned question) {
    static const char start[] = "\"download file: ";
    ct_list urls = {0};
    const char *at = ct_buffer_text(read_record(cx, server, question, "json"));
    while ((at = strstr(at, start))) {
        size_t length = 1 + strcspn(at + 1, "\"");
        const char *array = ct_format(cx, "[%.*s\"]", (int)length, at);
        const char *url = ct_skip_prefix(ct_json_string(cx, json_array_get(ct_json_parse(cx, array), 0)), start + 1);
        ct_list_add_optional(cx, &urls, url);
        at += length;
    }
    return ct_list_unique(cx, urls);
}
