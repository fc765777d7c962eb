#include "plan/headers/leading_dirs.h"

#include "base/file.h"
#include "base/path.h"

static bool shares_a_name(ct_context *cx, const char *path, const ct_host_dir *dir) {
    ct_list names = ct_dir_list(cx, path);
    CT_EACH(name, names) {
        if (!ct_list_has(dir->hidden, name) && ct_path_exists(ct_path_join(cx, dir->path, name))) {
            return true;
        }
    }
    return false;
}

/* Whether a directory from `later` on, which the driver keeps in front, has a name that `path` has too. */
static bool is_shadowed(ct_context *cx, const char *path, const ct_host_dir *later) {
    for (; later; later = later->next) {
        if (later->source == CT_DIR_FIXED && shares_a_name(cx, path, later)) {
            return true;
        }
    }
    return false;
}

/* clang searches a directory at its first -I. If its driver has `-I dir`, and we give dir by -I too, dir is at the
 * very front again. That is safe only if it has none of the names of the directories that should precede it. */
static bool is_safe_in_front(ct_context *cx, const ct_include_dirs *dirs, const ct_host_dir *dir) {
    CT_EACH_ARG(arg, dirs->workspace) {
        if (shares_a_name(cx, arg->value, dir)) {
            return false;
        }
    }
    for (const ct_host_dir *earlier = dirs->first; earlier != dir; earlier = earlier->next) {
        if (earlier->source == CT_DIR_GIVEN && shares_a_name(cx, earlier->path, dir)) {
            return false;
        }
    }
    return true;
}

size_t ct_count_shadowed_dirs(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs) {
    size_t count = 0, seen = 0;
    const ct_host_dir *fixed = dirs->first;
    while (fixed && fixed->source != CT_DIR_FIXED) {
        fixed = fixed->next;
    }
    if (!fixed) {
        return 0;
    }
    CT_EACH_ARG(arg, dirs->workspace) {
        if (!ct_arg_is(arg, CT_SYSTEM_DIR)) {
            continue;
        }
        seen++;
        if (is_shadowed(cx, arg->value, fixed)) {
            count = seen;
        }
    }
    for (const ct_host_dir *dir = dirs->first; dir && !ct_dir_keeps_its_place(dir); dir = dir->next) {
        if (dir->source == CT_DIR_FRONT && ct_driver_is_clang(call->driver) && !is_safe_in_front(cx, dirs, dir)) {
            break;
        }
        seen++;
        if (dir->source != CT_DIR_FIXED && is_shadowed(cx, dir->path, dir->next)) {
            count = seen;
        }
    }
    return count;
}
