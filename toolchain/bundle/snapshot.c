#include "bundle/snapshot.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/map.h"
#include "base/notes.h"
#include "base/path.h"
#include "inputs/digest.h"

struct copier {
    ct_context *cx;
    const ct_snapshot_source *source;
    const char *root;  /* of the repository, by its real path */
    ct_list open_dirs; /* by their real paths, to notice a loop */
    bool noted_place;
};

bool ct_snapshot_leaves_out(const char *name) { return ct_equal(name, ".git") || ct_equal(name, "__pycache__"); }

/* Whether a symlink at `name` leads to a place in the same tree. After the first name a `..` could undo a symlink. */
static bool stays_inside(ct_context *cx, const char *name, const char *target) {
    ct_list parts = ct_list_split(cx, target, "/");
    size_t depth = ct_list_split(cx, name, "/").count - 1, ups = 0;
    while (ups < parts.count && ct_equal(parts.items[ups], "..")) {
        ups++;
    }
    return *target != '/' && ups <= depth && !ct_list_has(ct_list_tail(cx, parts, ups), "..");
}

static bool holds(ct_buffer bytes, const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; bytes.data && i + length <= bytes.length; i++) {
        const char *at = memchr(bytes.data + i, *text, bytes.length - length - i + 1);
        if (!at || memcmp(at, text, length) == 0) {
            return at;
        }
        i = (size_t)(at - bytes.data);
    }
    return false;
}

static void inspect(struct copier *copier, const char *name, ct_buffer bytes) {
    const ct_snapshot_source *source = copier->source;
    CT_EACH(credential, source->credentials) {
        if (holds(bytes, ct_pair_value(credential)) || strstr(name, ct_pair_value(credential))) {
            ct_fail(copier->cx, CT_FAILED,
                    "cannot put %s in the bundle\n  its file %s holds a credential from %s\n"
                    "  give the login in a way that the rule does not write down, or use repositories.sources",
                    source->repository, name, ct_pair_name(copier->cx, credential));
        }
    }
    CT_EACH(place, source->places) {
        if (!copier->noted_place && holds(bytes, place)) {
            copier->noted_place = true;
            ct_note(copier->cx,
                    "the snapshot of %s depends on where it was fetched\n  its file %s names %s\n"
                    "  if a build reads that path, supply the repository through repositories.site",
                    source->repository, name, place);
        }
    }
}

static void copy_file(struct copier *copier, const char *from, const char *to, const char *name) {
    struct stat info;
    int file = open(from, O_RDONLY | O_CLOEXEC);
    if (file < 0 || fstat(file, &info) != 0) {
        ct_file_fail(copier->cx, "read", from);
    }
    ct_buffer bytes = {.length = (size_t)info.st_size};
    bytes.data = bytes.length ? mmap(NULL, bytes.length, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    close(file);
    if (bytes.data == MAP_FAILED) {
        ct_file_fail(copier->cx, "read", from);
    }
    inspect(copier, name, bytes);
    ct_file_write(copier->cx, to, bytes.data, bytes.length, O_TRUNC, info.st_mode & S_IXUSR ? 0777 : 0666);
    if (bytes.data) {
        munmap(bytes.data, bytes.length);
    }
}

/* The target that the copy of a symlink gets, or NULL if it leads out of the repository. */
static const char *portable_target(const struct copier *copier, const char *from, const char *name) {
    ct_context *cx = copier->cx;
    const char *target = ct_path_link(cx, from), *real = ct_path_real(cx, from);
    if (stays_inside(cx, name, target)) {
        return target;
    }
    const char *inside = real ? ct_path_within(real, copier->root) : NULL;
    if (!inside) {
        return NULL;
    }
    target = *inside ? inside : ".";
    for (const char *at = name; (at = strchr(at, '/')); at++) {
        target = CT_CONCAT(cx, "../", target);
    }
    return target;
}

static bool is_in_a_place(const struct copier *copier, const char *real) {
    if (copier->source->is_whole) {
        return real;
    }
    CT_EACH(place, copier->source->places) {
        if (real && ct_path_within(real, place)) {
            return true;
        }
    }
    return false;
}

static void copy_dir(struct copier *copier, const char *from, const char *to, const char *name);

static void copy_entry(struct copier *copier, const char *from, const char *to, const char *name) {
    ct_context *cx = copier->cx;
    ct_fail_if_interrupted(cx);
    bool is_link = ct_path_link(cx, from);
    const char *target = is_link ? portable_target(copier, from, name) : NULL;
    struct stat info;
    if (copier->source->is_whole && is_link && ct_has_prefix(name, "bazel-") && !strchr(name, '/')) {
        return;
    }
    unlink(to); /* it may be a symlink that a rule has made to one of the project's files */
    if (target) {
        inspect(copier, name, (ct_buffer){(char *)target, .length = strlen(target)});
        ct_dir_make(cx, ct_path_parent(cx, to));
        ct_file_symlink(cx, target, to);
    } else if (is_link && (!is_in_a_place(copier, ct_path_real(cx, from)) ||
                           ct_list_has(copier->open_dirs, ct_path_real(cx, from)))) {
        ct_note(cx,
                "the snapshot of %s lacks %s\n  that symlink leads out of the project, or in a circle\n"
                "  if a build needs it, supply the repository through repositories.sources",
                copier->source->repository, name);
    } else if (stat(from, &info) != 0) {
        ct_file_fail(cx, "read", from);
    } else if (S_ISDIR(info.st_mode)) {
        copy_dir(copier, from, to, CT_CONCAT(cx, name, "/"));
    } else if (S_ISREG(info.st_mode)) {
        ct_dir_make(cx, ct_path_parent(cx, to));
        copy_file(copier, from, to, name);
    }
}

/* A snapshot has no empty folder, since git and most packagers would leave that out. */
static void copy_dir(struct copier *copier, const char *from, const char *to, const char *name) {
    ct_context *cx = copier->cx;
    if (access(from, R_OK | X_OK) != 0) {
        ct_file_fail(cx, "read", from);
    }
    if (copier->source->is_whole) {
        ct_dir_make(cx, to);
    }
    ct_list_add(cx, &copier->open_dirs, ct_path_real(cx, from));
    ct_list children = ct_dir_list(cx, from);
    ct_list_sort(children);
    CT_EACH(child, children) {
        if (!ct_snapshot_leaves_out(child)) {
            copy_entry(copier, ct_path_join(cx, from, child), ct_path_join(cx, to, child), CT_CONCAT(cx, name, child));
        }
    }
    ct_list_pop(&copier->open_dirs);
}

static const char *read_digest(ct_context *cx, void *unused, const char *path) {
    (void)unused;
    ct_digest digest;
    if (!ct_digest_file(path, &digest)) {
        ct_file_fail(cx, "read", path);
    }
    return ct_digest_text(cx, digest);
}

/* Each version of Bazel takes an override only with one of these, and writes its favourite into what it fetches. */
static void add_boundary_file(ct_context *cx, const char *root) {
    ct_dir_make(cx, root);
    if (!ct_path_exists(ct_path_join(cx, root, "WORKSPACE")) &&
        !ct_path_exists(ct_path_join(cx, root, "WORKSPACE.bazel"))) {
        ct_tree_remove(ct_path_join(cx, root, "WORKSPACE"));
        ct_file_put(cx, ct_path_join(cx, root, "WORKSPACE"), "");
    }
}

void ct_snapshot_copy(ct_context *cx, const ct_snapshot_source *source, const char *to) {
    struct copier copier = {.cx = cx, .source = source, .root = ct_path_real(cx, source->from)};
    copy_dir(&copier, source->from, to, "");
}

const char *ct_snapshot_take(ct_context *cx, const ct_snapshot_source *source, const char *dir) {
    const char *root = ct_path_join(cx, dir, CT_SNAPSHOT_ROOT);
    ct_snapshot_copy(cx, source, root);
    add_boundary_file(cx, root);
    const char *listing = ct_snapshot_list(cx, dir, read_digest, NULL);
    ct_file_put(cx, ct_path_join(cx, dir, CT_SNAPSHOT_LISTING), listing);
    return ct_digest_text(cx, ct_digest_string(listing));
}

struct lister {
    ct_digester *digest_of;
    void *data;
    ct_buffer text;
};

/* A path is one word, so that a line is one entry. */
static const char *escape(ct_context *cx, const char *path) {
    return ct_replace(cx, ct_replace(cx, ct_replace(cx, path, "%", "%25"), " ", "%20"), "\n", "%0A");
}

static void list_dir(ct_context *cx, struct lister *lister, const char *dir, const char *prefix) {
    ct_list children = ct_dir_list(cx, dir);
    ct_list_sort(children);
    CT_EACH(child, children) {
        const char *path = ct_path_join(cx, dir, child), *name = CT_CONCAT(cx, prefix, child);
        const char *kind = "special", *content = NULL;
        struct stat info = {0};
        if (ct_snapshot_leaves_out(child) || lstat(path, &info) != 0) {
            continue;
        }
        if (S_ISDIR(info.st_mode)) {
            list_dir(cx, lister, path, CT_CONCAT(cx, name, "/"));
            continue;
        }
        if (S_ISREG(info.st_mode)) {
            kind = info.st_mode & S_IXUSR ? "program" : "file";
            content = lister->digest_of(cx, lister->data, path);
        } else if (S_ISLNK(info.st_mode) && (content = ct_path_link(cx, path))) {
            if (!stays_inside(cx, name, content)) {
                ct_fail(cx, CT_BAD_INPUT,
                        "%s leads out of its snapshot\n  `crosstie fetch` makes no such symlink\n"
                        "  remove that snapshot's folder, and fetch again",
                        path);
            }
            kind = "symlink";
            content = escape(cx, content);
        }
        ct_buffer_print(cx, &lister->text, "%s %s %s\n", escape(cx, name), kind, content ? content : "-");
    }
}

const char *ct_snapshot_list(ct_context *cx, const char *dir, ct_digester *digest_of, void *data) {
    struct lister lister = {.digest_of = digest_of, .data = data};
    list_dir(cx, &lister, ct_path_join(cx, dir, CT_SNAPSHOT_ROOT), "");
    return ct_buffer_text(lister.text);
}

static const char *first_not_in(ct_context *cx, const char *listing, const char *other) {
    ct_list lines = ct_list_split(cx, listing, "\n"), other_lines = ct_list_split(cx, other, "\n");
    ct_map known = {0};
    CT_EACH(line, other_lines) {
        ct_map_add_key(cx, &known, line);
    }
    CT_EACH(line, lines) {
        if (!ct_map_get(&known, line)) {
            return ct_replace(cx, ct_copy(cx, line, strcspn(line, " ")), "%20", " ");
        }
    }
    return NULL;
}

const char *ct_snapshot_difference(ct_context *cx, const char *listing, const char *other) {
    const char *path = first_not_in(cx, listing, other);
    return path ? path : first_not_in(cx, other, listing);
}
