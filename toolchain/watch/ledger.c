#include "watch/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "inputs/id.h"

enum { KEY_LENGTH = 36, SIZE_LIMIT = 256 * CT_MIB };

struct ledger {
    const char *path;
    int file;         /* open and locked, or -1 */
    ct_list keys;     /* in the order of the lines */
    ct_map histories; /* from a key to the digests that it has stood for, the present one last */
};

struct ledgers {
    struct ledger *items;
    size_t count, capacity;
};

static void parse(ct_context *cx, struct ledger *ledger, const char *text) {
    ct_list lines = ct_list_split(cx, text, "\n");
    CT_EACH(line, lines) {
        /* One that was cut short still shows that its key has moved on, to a digest that matches no site. */
        if (strlen(line) <= KEY_LENGTH || line[KEY_LENGTH] != ' ') {
            continue;
        }
        const char *key = ct_copy(cx, line, KEY_LENGTH);
        ct_list *history = ct_map_get(&ledger->histories, key);
        if (!history) {
            history = CT_NEW(cx, ct_list);
            ct_map_set(cx, &ledger->histories, key, history);
            ct_list_add(cx, &ledger->keys, key);
        }
        ct_list_add(cx, history, line + KEY_LENGTH + 1);
    }
}

static void make_parent(ct_context *cx, void *path) { ct_dir_make(cx, ct_path_parent(cx, path)); }

/* Without a lock, two builds could each keep one key for different additions. */
static int open_locked(ct_context *cx, const char *path) {
    ct_try(cx, make_parent, (void *)path);
    int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (file >= 0 && fcntl(file, F_SETLKW, &whole) != 0 && errno == EINTR) {
        ct_fail_if_interrupted(cx);
    }
    return file;
}

static struct ledgers load(ct_context *cx, ct_list paths, bool to_write) {
    struct ledgers ledgers = {0};
    CT_EACH(path, paths) {
        struct ledger ledger = {.path = path, .file = to_write ? open_locked(cx, path) : -1};
        ct_buffer text;
        if (ledger.file >= 0 ? ct_file_read_open(cx, ledger.file, SIZE_LIMIT, &text)
                             : ct_file_read(cx, path, SIZE_LIMIT, &text)) {
            parse(cx, &ledger, text.data);
        }
        CT_PUSH(cx, &ledgers, ledger);
    }
    return ledgers;
}

/* NULL if the ledger does not have the key. */
static const char *present_digest(const struct ledger *ledger, const char *key) {
    const ct_list *history = ct_map_get(&ledger->histories, key);
    return history ? history->items[history->count - 1] : NULL;
}

static bool is_listed(struct ledgers ledgers, const char *key) {
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        if (present_digest(ledger, key)) {
            return true;
        }
    }
    return false;
}

/* Whether every ledger has the key standing for one of `digests`, or for a state that one of those grew from. */
static bool is_good_for(ct_context *cx, struct ledgers ledgers, const char *key, ct_list digests) {
    ct_list ancestors = ct_list_copy(cx, digests);
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        if (ct_list_has(digests, present_digest(ledger, key))) {
            ct_list_extend(cx, &ancestors, *(const ct_list *)ct_map_get(&ledger->histories, key));
        }
    }
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        const char *present = present_digest(ledger, key);
        if (present && !ct_list_has(ancestors, present)) {
            return false;
        }
    }
    return true;
}

/* The first of the site's own keys that has never stood for another. */
static const char *own_key(ct_context *cx, struct ledgers ledgers, const char *digest) {
    for (size_t attempt = 0;; attempt++) {
        const char *key = ct_id_of(cx, ct_format(cx, "%s %zu", digest, attempt));
        if (!is_listed(ledgers, key)) {
            return key;
        }
    }
}

/* One that another checkout or machine has kept while its site grew into this one. */
static const char *key_kept_elsewhere(ct_context *cx, struct ledgers ledgers, const char *digest) {
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        CT_EACH(key, ledger->keys) {
            if (ct_equal(present_digest(ledger, key), digest) && is_good_for(cx, ledgers, key, CT_LIST(digest))) {
                return key;
            }
        }
    }
    return NULL;
}

struct choice {
    const char *key;
    bool is_kept; /* it is not the site's own */
};

static struct choice choose(ct_context *cx, struct ledgers ledgers, ct_key_request request) {
    const char *last = request.last_key;
    bool has_grown = last && !ct_equal(request.last_digest, request.digest);
    if (last && !has_grown && !is_listed(ledgers, last)) {
        return (struct choice){last, false};
    }
    if (!request.has_remote_cache) {
        if (last && is_good_for(cx, ledgers, last, CT_LIST(request.last_digest, request.digest))) {
            return (struct choice){last, true};
        }
        const char *kept = key_kept_elsewhere(cx, ledgers, request.digest);
        if (kept) {
            return (struct choice){kept, true};
        }
    }
    return (struct choice){own_key(cx, ledgers, request.digest), false};
}

static bool lacks(const struct ledger *ledger, struct choice choice, const char *digest) {
    return choice.is_kept && !ct_equal(present_digest(ledger, choice.key), digest);
}

static bool append(ct_context *cx, const struct ledger *ledger, const char *key, const char *digest) {
    /* It starts with a line break, in case the line before was cut short. */
    const char *line = CT_CONCAT(cx, "\n", key, " ", digest, "\n");
    return write(ledger->file, line, strlen(line)) == (ssize_t)strlen(line);
}

/* Returns the path of a ledger that could not be written, or NULL. */
static const char *record(ct_context *cx, struct ledgers ledgers, struct choice choice, const char *digest) {
    /* A line that only some ledgers got would cost the others' users that key, so try to fail before writing. */
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        if (lacks(ledger, choice, digest) && ledger->file < 0) {
            return ledger->path;
        }
    }
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        if (lacks(ledger, choice, digest) && !append(cx, ledger, choice.key, digest)) {
            return ledger->path;
        }
    }
    return NULL;
}

ct_key_choice ct_ledger_choose_key(ct_context *cx, ct_list paths, ct_key_request request) {
    struct ledgers ledgers = load(cx, paths, false);
    struct choice choice = choose(cx, ledgers, request);
    bool has_to_write = false;
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        has_to_write |= lacks(ledger, choice, request.digest);
    }
    if (!has_to_write) {
        return (ct_key_choice){.key = choice.key};
    }
    ledgers = load(cx, paths, true);
    choice = choose(cx, ledgers, request);
    const char *unwritable = record(cx, ledgers, choice, request.digest);
    CT_EACH_ITEM(struct ledger, ledger, ledgers) {
        if (ledger->file >= 0) {
            close(ledger->file);
        }
    }
    return (ct_key_choice){unwritable ? own_key(cx, ledgers, request.digest) : choice.key, unwritable};
}
