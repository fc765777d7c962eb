#include "inputs/inputs.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/file_status.h"

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static const char *type_name(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return "none";
    }
    if (!S_ISREG(info.st_mode)) {
        return S_ISDIR(info.st_mode) ? "dir" : "special";
    }
    return ct_path_is_program(path) ? "program" : "file";
}

const char *ct_aspect_state(ct_context *cx, enum ct_aspect aspect, const char *path) {
    if (aspect == CT_TYPE) {
        return type_name(path);
    }
    if (aspect == CT_LOCATION) {
        const char *real = ct_path_real(cx, path), *link = ct_path_link(cx, path);
        return CT_CONCAT(cx, link ? "link to " : "", real ? real : "none");
    }
    struct stat info;
    return stat(path, &info) == 0 ? ct_file_status_text(cx, ct_file_status_of(&info)) : "none";
}

/* Always called before the path is read, so that a change between the two shows at the next run. */
static void watch(ct_context *cx, ct_inputs *inputs, enum ct_aspect aspect, const char *path) {
    int cause = errno;
    if (ct_map_add_key(cx, &inputs->watched, ct_format(cx, "%c%s", aspect, path))) {
        CT_PUSH(cx, &inputs->watches, (ct_watch){aspect, path, ct_aspect_state(cx, aspect, path)});
    }
    errno = cause;
}

void ct_inputs_watch(ct_context *cx, ct_inputs *inputs, const char *path) { watch(cx, inputs, CT_CONTENTS, path); }

const char *ct_inputs_absolute(ct_context *cx, ct_inputs *inputs, const char *path) {
    if (*path == '/') {
        return path;
    }
    watch(cx, inputs, CT_LOCATION, ".");
    return ct_path_anchor(cx, inputs->start_dir, path);
}

bool ct_inputs_exists(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_TYPE, path);
    return ct_path_exists(path);
}

bool ct_inputs_is_listed(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_inputs_watch(cx, inputs, ct_path_parent(cx, path));
    /* A dangling symlink is recorded too, since it can come alive while its directory is unchanged. */
    struct stat info;
    return lstat(path, &info) == 0 && ct_inputs_exists(cx, inputs, path);
}

bool ct_inputs_is_dir(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_TYPE, path);
    return ct_path_is_dir(path);
}

bool ct_inputs_is_file(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_TYPE, path);
    return is_file(path);
}

bool ct_inputs_is_program(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_TYPE, path);
    return ct_path_is_program(path);
}

bool ct_inputs_is_link(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_LOCATION, path);
    return ct_path_link(cx, path) != NULL;
}

const char *ct_inputs_real(ct_context *cx, ct_inputs *inputs, const char *path) {
    watch(cx, inputs, CT_LOCATION, path);
    return ct_path_real(cx, path);
}

bool ct_inputs_same(ct_context *cx, ct_inputs *inputs, const char *a, const char *b) {
    if (!a || !b) {
        return false;
    }
    ct_inputs_watch(cx, inputs, a);
    ct_inputs_watch(cx, inputs, b);
    return ct_path_same(cx, a, b);
}

bool ct_inputs_read(ct_context *cx, ct_inputs *inputs, const char *path, size_t limit, ct_buffer *contents) {
    ct_inputs_watch(cx, inputs, path);
    return ct_file_read(cx, path, limit, contents);
}

bool ct_inputs_has_prefix(ct_context *cx, ct_inputs *inputs, const char *path, const char *start) {
    ct_inputs_watch(cx, inputs, path);
    return ct_file_has_prefix(path, start);
}

bool ct_inputs_is_script(ct_context *cx, ct_inputs *inputs, const char *path) {
    return ct_inputs_has_prefix(cx, inputs, path, "#!");
}

ct_list ct_inputs_list(ct_context *cx, ct_inputs *inputs, const char *dir) {
    ct_inputs_watch(cx, inputs, dir);
    ct_list names = ct_dir_list(cx, dir);
    ct_list_sort(names);
    return names;
}

const char *ct_inputs_digest(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_inputs_watch(cx, inputs, path);
    if (!is_file(path)) {
        return type_name(path);
    }
    const char *text = ct_digest_cache_get(cx, &inputs->digests, path);
    if (!text) {
        ct_fail(cx, CT_FAILED,
                "cannot read %s\n  %s\n  make it readable: otherwise a change to it would leave old results in use",
                path, strerror(errno));
    }

    return text;
}
