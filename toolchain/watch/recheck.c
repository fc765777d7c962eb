#include "watch/recheck.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

enum { MOST_THREADS = 8, LEAST_FOR_A_THREAD = 500 };

/* One thread's part of the nodes. */
struct share {
    const ct_file_list *snapshot;
    size_t from, to;
    int root;
    bool is_current;

    pthread_t thread;
    bool has_thread;
};

static bool node_is_current(const ct_node *node, int dir, const char *path) {
    struct stat info;
    if (fstatat(dir, path, &info, 0) != 0) {
        return node->format == 0;
    }
    return node->is_settled && node->format == (info.st_mode & S_IFMT) &&
           (node->type == CT_NODE_UNREAD || ct_file_status_equal(node->status, ct_file_status_of(&info)));
}

/* Most of stat's time goes into the lookup of each directory in a path, so the last one is kept open. */
struct open_dir {
    char name[PATH_MAX]; /* relative to the root, with its final slash */
    size_t length;
    int file;
};

static void enter(struct open_dir *dir, int root, const char *name, size_t length) {
    if (dir->file >= 0 && length == dir->length && memcmp(name, dir->name, length) == 0) {
        return;
    }
    if (dir->file >= 0) {
        close(dir->file);
    }
    memcpy(dir->name, name, length);
    dir->name[length] = '\0';
    dir->length = length;
    dir->file = openat(root, dir->name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void *verify_share(void *data) {
    struct share *share = data;
    struct open_dir dir = {.file = -1};
    share->is_current = true;
    for (size_t i = share->from; i < share->to && share->is_current; i++) {
        const ct_node *node = &share->snapshot->items[i];
        const char *name = ct_file_list_name(share->snapshot, node), *slash = strrchr(name, '/');
        if (!slash || *name == '/' || slash - name >= PATH_MAX - 1) {
            share->is_current = node_is_current(node, share->root, name);
            continue;
        }
        enter(&dir, share->root, name, (size_t)(slash + 1 - name));
        share->is_current = dir.file >= 0 && node_is_current(node, dir.file, slash + 1);
    }
    if (dir.file >= 0) {
        close(dir.file);
    }
    return NULL;
}

static size_t thread_count(size_t nodes) {
    size_t wanted = 1 + nodes / LEAST_FOR_A_THREAD;
    long cores = wanted > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    if (cores >= 1 && wanted > (size_t)cores) {
        wanted = (size_t)cores;
    }
    return wanted < MOST_THREADS ? wanted : MOST_THREADS;
}

static bool contents_are_current(int root, const ct_file_list *snapshot) {
    struct share shares[MOST_THREADS];
    size_t nodes = snapshot->count - 1, count = thread_count(nodes);
    for (size_t i = 0; i < count; i++) {
        shares[i] = (struct share){snapshot, 1 + nodes * i / count, 1 + nodes * (i + 1) / count, .root = root};
        shares[i].has_thread = i > 0 && pthread_create(&shares[i].thread, NULL, verify_share, &shares[i]) == 0;
    }
    bool is_current = true;
    for (size_t i = 0; i < count; i++) {
        if (shares[i].has_thread) {
            pthread_join(shares[i].thread, NULL);
        } else {
            verify_share(&shares[i]);
        }
        is_current &= shares[i].is_current;
    }
    return is_current;
}

/* The first node is the root itself. */
bool ct_file_list_is_current(const ct_root *root, const ct_file_list *snapshot) {
    if (!snapshot->count || !node_is_current(snapshot->items, AT_FDCWD, root->path)) {
        return false;
    }
    /* After a root that is a file come only its parts, whose names are absolute. */
    if (snapshot->items[0].type != CT_NODE_DIR) {
        return contents_are_current(AT_FDCWD, snapshot);
    }
    int dir = open(root->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (dir < 0) {
        return false;
    }
    bool is_current = contents_are_current(dir, snapshot);
    close(dir);
    return is_current;
}
