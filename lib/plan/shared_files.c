#include "plan/shared_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"

enum { HOUR = 60 * 60, KEPT_UNUSED = 24 * HOUR };

static void discard_unused(ct_context *cx, const char *store) {
    ct_list names = ct_dir_list(cx, store);
    CT_EACH(name, names) {
        struct stat info;
        const char *entry = ct_path_join(cx, store, name);
        int file = open(entry, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (file < 0) {
            continue;
        }
        if (fstat(file, &info) == 0 && info.st_mtime < time(NULL) - KEPT_UNUSED &&
            (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)) {
            ct_tree_remove(entry);
        }
        close(file);
    }
}

/* The directory for `key`, locked until the call ends: we discard no locked directory, and neither does systemd. */
static const char *open_entry(ct_context *cx, ct_plan *plan, const char *key) {
    const char *store = ct_plan_user_dir(cx, plan->env), *name = ct_format(cx, "%016" PRIx64, ct_hash(key));
    const char *entry = store ? ct_path_join(cx, store, name) : ct_plan_scratch(cx, plan, name);
    struct stat info;
    int file = open(entry, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file < 0) {
        if (store) {
            discard_unused(cx, store);
        }
        ct_dir_make(cx, entry);
        file = open(entry, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    ct_file_close_later(cx, file);
    flock(file, LOCK_SH);
    if (fstat(file, &info) == 0 && info.st_mtime < time(NULL) - HOUR) {
        futimens(file, NULL);
    }
    return entry;
}

const char *ct_shared_files_file(ct_context *cx, ct_plan *plan, const char *name, const char *text) {
    const char *entry = open_entry(cx, plan, text), *path = ct_path_join(cx, entry, name);
    struct stat info;
    if (stat(path, &info) == 0 && (size_t)info.st_size == strlen(text)) {
        return path;
    }
    ct_dir_make(cx, entry);
    const char *draft = ct_path_join(cx, ct_dir_make_temp(cx, entry, "new-"), name);
    ct_file_put(cx, draft, text);
    ct_file_move(cx, draft, path);
    return path;
}

/* Gives `copy` a link to each entry of `real` but the hidden ones. Any number of calls may do this at once. */
static void mirror(ct_context *cx, const char *real, const char *copy, ct_list hidden) {
    ct_dir_make(cx, copy);
    ct_list present = ct_dir_list(cx, copy), names = ct_dir_list(cx, real);
    ct_map linked = {0}, wanted = {0};
    CT_EACH(name, present) {
        ct_map_add_key(cx, &linked, name);
    }
    CT_EACH(name, names) {
        ct_list inside = {0};
        CT_EACH(family, hidden) {
            if (*family == *name) {
                ct_list_add_optional(cx, &inside, ct_path_within(family, name));
            }
        }
        ct_map_add_key(cx, &wanted, name);
        if (ct_list_has(inside, "") || (!inside.count && ct_map_get(&linked, name))) {
            continue;
        }
        const char *target = ct_path_join(cx, real, name), *link = ct_path_join(cx, copy, name);
        if (inside.count) {
            mirror(cx, target, link, inside);
        } else if (symlink(target, link) != 0 && errno != EEXIST) {
            ct_file_fail(cx, "make the symlink", link);
        }
    }
    CT_EACH(name, present) {
        if (!ct_map_get(&wanted, name)) {
            unlink(ct_path_join(cx, copy, name));
        }
    }
}

/* What follows the last ".." of an absolute path. A view cannot repeat a "..", which would lead out of it. */
static const char *plain_tail(const char *dir) {
    const char *tail = *dir == '/' ? dir : "";
    for (const char *up = tail; (up = strstr(up, "/..")); up += 3) {
        if (up[3] == '/' || !up[3]) {
            tail = up + 3;
        }
    }
    return tail;
}

ct_view ct_shared_files_view(ct_context *cx, ct_plan *plan, const char *dir, ct_list hidden) {
    const char *real = ct_path_real(cx, dir), *tail = plain_tail(dir);
    if (!real || access(real, R_OK) != 0) {
        ct_fail(cx, CT_FAILED,
                "cannot hide %s in %s\n  the folder cannot be listed: %s\n"
                "  make it readable, or add %s to headers.allow in crosstie.yaml",
                hidden.items[0], dir, strerror(errno), hidden.items[0]);
    }
    const char *key = CT_CONCAT(cx, dir, "\n", real, "\n", ct_list_join(cx, hidden, "\n"));
    ct_view view = {.root = ct_path_join(cx, open_entry(cx, plan, key), "root"),
                    .real_root = ct_copy(cx, dir, strlen(dir) - strlen(tail))};
    view.path = CT_CONCAT(cx, view.root, tail);
    const char *copy = ct_path_normalize(cx, view.path);
    mirror(cx, real, copy, hidden);
    mirror(cx, ct_path_parent(cx, real), ct_path_parent(cx, copy), CT_LIST(ct_path_name(copy)));
    return view;
}
