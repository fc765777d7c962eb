#include "bazel/bazelisk.h"

#include <ctype.h>
#include <sys/utsname.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"

#define WRAPPER_DIRECTORY "BAZELISK_WRAPPER_DIRECTORY"

ct_list ct_bazelisk_option_first(ct_context *cx, ct_list command) {
    ct_list startup = ct_bazel_startup_options(cx, ct_list_tail(cx, command, 1));
    for (size_t i = 0; i < startup.count; i++) {
        if (ct_list_matches(CT_LIST("--strict", "--migrate", "--bisect=*"), startup.items[i])) {
            ct_list moved = ct_list_copy(cx, CT_LIST(command.items[0], startup.items[i]));
            ct_list_extend(cx, &moved, ct_list_slice(cx, startup, 0, i));
            ct_list_extend(cx, &moved, ct_list_tail(cx, command, i + 2));
            return moved;
        }
    }
    return command;
}

static const char *dir_in_rc_file(ct_context *cx, const char *folder) {
    ct_buffer text;
    bool is_read = folder && ct_file_read(cx, ct_path_join(cx, folder, ".bazeliskrc"), CT_MIB, &text);
    ct_list lines = ct_list_split(cx, is_read ? text.data : NULL, "\r\n");
    const char *dir = NULL;
    CT_EACH(line, lines) {
        dir = ct_equal(ct_trim(cx, ct_pair_name(cx, line)), WRAPPER_DIRECTORY) ? ct_trim(cx, ct_pair_value(line)) : dir;
    }
    return dir && *dir ? dir : NULL;
}

const char *ct_bazelisk_wrapper_dir(ct_context *cx, const char *workspace_root, ct_list env) {
    const char *dir = ct_env_get(env, WRAPPER_DIRECTORY);
    dir = dir ? dir : dir_in_rc_file(cx, workspace_root);
    dir = dir ? dir : dir_in_rc_file(cx, ct_env_get(env, "HOME"));
    return dir ? ct_path_normalize(cx, CT_CONCAT(cx, "./", dir)) : "tools";
}

const char *ct_bazelisk_preferred_wrapper(ct_context *cx, const char *dir) {
    struct utsname machine;
    if (uname(&machine) < 0) {
        return NULL;
    }
    machine.sysname[0] = (char)tolower((unsigned char)machine.sysname[0]);
    /* Bazelisk is written in Go, and has Go's names for CPUs beside Bazel's. */
    const char *go_cpu = ct_replace(cx, ct_replace(cx, machine.machine, "x86_64", "amd64"), "aarch64", "arm64");
    ct_list cpus = CT_LIST(go_cpu, machine.machine);
    CT_EACH(cpu, cpus) {
        ct_list names = CT_LIST(CT_CONCAT(cx, "bazel.", machine.sysname, "-", cpu), CT_CONCAT(cx, "bazel.", cpu));
        CT_EACH(name, names) {
            if (ct_path_is_program(ct_path_join(cx, dir, name))) {
                return ct_path_join(cx, dir, name);
            }
        }
    }
    return NULL;
}
