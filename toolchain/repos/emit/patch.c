#include "repos/emit/patch.h"

#include <errno.h>
#include <fcntl.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"

enum { FILE_LIMIT = 256 * CT_MIB, TIME_LIMIT = 600 };

static const char *without_parts(const char *path, unsigned count) {
    for (; path && count > 0; count--) {
        path = strchr(path, '/');
        path = path ? path + strspn(path, "/") : NULL;
    }
    return path;
}

/* NULL for a line that names no file. A removed line of text may start with "-- " too, so the next one counts. */
static const char *path_in(ct_context *cx, ct_list lines, size_t at, unsigned strip) {
    const char *line = lines.items[at], *path = NULL;
    bool is_old = ct_has_prefix(line, "--- ") && at + 1 < lines.count && ct_has_prefix(lines.items[at + 1], "+++ ");
    if (is_old || (ct_has_prefix(line, "+++ ") && at > 0 && ct_has_prefix(lines.items[at - 1], "--- "))) {
        path = ct_has_prefix(line + 4, "/dev/null") ? NULL : without_parts(line + 4, strip);
    } else if (ct_has_prefix(line, "diff --git ")) {
        path = without_parts(strrchr(line, ' ') + 1, strip);
    } else if (ct_has_prefix(line, "rename from ") || ct_has_prefix(line, "copy from ")) {
        path = without_parts(strstr(line, "from ") + strlen("from "), strip ? strip - 1 : 0);
    }
    return path ? ct_trim(cx, ct_copy(cx, path, strcspn(path, "\t"))) : NULL;
}

ct_list ct_patch_paths(ct_context *cx, const char *patch, const char *text, unsigned strip) {
    ct_list lines = ct_list_split(cx, text, "\n"), paths = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = path_in(cx, lines, i, strip);
        if (!path || !*path) {
            continue;
        }
        /* With "--- /tmp/old" and "+++ new", patch takes the name that fits. */
        if (*path == '/' && *lines.items[i] == '-') {
            continue;
        }
        if (*path == '/' || ct_list_has(ct_list_split(cx, path, "/"), "..")) {
            ct_fail(cx, CT_BAD_INPUT, "%s changes %s\n  that is outside the repository\n  correct the patch", patch,
                    path);
        }
        ct_list_add(cx, &paths, ct_path_normalize(cx, path));
    }
    return ct_list_unique(cx, paths);
}

static ct_buffer contents(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_buffer text;
    if (!ct_inputs_read(cx, inputs, path, FILE_LIMIT, &text)) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read %s\n  %s\n  a patch, or a file that it changes, must be readable", path,
                strerror(errno));
    }
    if (strlen(ct_buffer_text(text)) != text.length) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s is not text\n  only text is patched\n  patch the folder yourself, and name it in repositories.waive",
            path);
    }
    return text;
}

static void copy_original(ct_context *cx, ct_inputs *inputs, const char *from, const char *to) {
    if (ct_inputs_is_file(cx, inputs, from)) {
        ct_buffer text = contents(cx, inputs, from);
        ct_dir_make(cx, ct_path_parent(cx, to));
        ct_file_write(cx, to, ct_buffer_text(text), text.length, O_TRUNC,
                      ct_inputs_is_program(cx, inputs, from) ? 0777 : 0666);
    }
}

static void run_patch(ct_context *cx, const char *program, const char *copy, const char *name, const char *dir,
                      const char *patch, unsigned strip) {
    ct_process process = {.command =
                              CT_LIST(program, "-f", "-N", "-s", ct_format(cx, "-p%u", strip), "-d", copy, "-i", patch),
                          .env = CT_LIST("LC_ALL=C"),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = TIME_LIMIT};
    if (!ct_process_run(cx, &process)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s does not fit %s\n  %s\n"
                "  unpack the version of %s that the project pins; if the folder is patched already, "
                "name %s in repositories.waive",
                patch, dir, ct_process_failure(cx, &process), name, name);
    }
}

ct_patched ct_patch_apply(ct_context *cx, ct_lookup lookup, const char *scratch, const char *name, const char *dir,
                          ct_list patches, unsigned strip) {
    const char *program = ct_which(cx, lookup, "patch"), *copy = ct_dir_make_temp(cx, scratch, "patched-");
    if (!program) {
        ct_fail(cx, CT_FAILED, "cannot apply the project's patches to %s\n  there is no patch on PATH\n  install it",
                name);
    }
    ct_list all = {0};
    ct_map copied = {0};
    CT_EACH(patch, patches) {
        ct_buffer text = contents(cx, lookup.inputs, patch);
        ct_list paths = ct_patch_paths(cx, patch, ct_buffer_text(text), strip);
        CT_EACH(path, paths) {
            if (ct_map_add_key(cx, &copied, path)) {
                copy_original(cx, lookup.inputs, ct_path_join(cx, dir, path), ct_path_join(cx, copy, path));
                ct_list_add(cx, &all, path);
            }
        }
        /* LLVM's users keep one that has only a comment. */
        if (paths.count || strstr(ct_buffer_text(text), "\n@@ ") || strstr(ct_buffer_text(text), "\n*** ")) {
            run_patch(cx, program, copy, name, dir, patch, strip);
        }
    }
    ct_patched patched = {0};
    ct_inputs unwatched = {.start_dir = copy};
    CT_EACH(path, all) {
        const char *result = ct_path_join(cx, copy, path);
        if (!ct_inputs_is_file(cx, &unwatched, result)) {
            ct_list_add(cx, &patched.removed, path);
            continue;
        }
        enum ct_item_kind kind = ct_inputs_is_program(cx, &unwatched, result) ? CT_SCRIPT : CT_TEXT_FILE;
        ct_tree_add(cx, &patched.files, path, kind, ct_buffer_text(contents(cx, &unwatched, result)));
    }
    return patched;
}
