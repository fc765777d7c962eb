#include "watch/trust.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "inputs/id.h"

#define DISTRUSTED "/distrusted/"
#define RUNNING "/running/"

enum { KEY, MACHINE, STAMPS, PACKAGE, PROCESS, FIELD_COUNT };

typedef struct {
    const char *path;
    ct_list fields;
} record;

typedef struct {
    record *items;
    size_t count, capacity;
} records;

static const char *this_machine(ct_context *cx) {
    struct utsname machine;
    return ct_id_of(cx, uname(&machine) < 0 ? "" : machine.nodename);
}

/* Another machine's stamps say nothing about this one's files, so its records are left out. */
static records records_of(ct_context *cx, ct_list dirs, const char *key) {
    records found = {0};
    const char *start = CT_CONCAT(cx, key, ".", this_machine(cx), ".");
    CT_EACH(dir, dirs) {
        ct_list names = ct_dir_list(cx, CT_CONCAT(cx, dir, RUNNING));
        CT_EACH(name, names) {
            ct_list fields = ct_has_prefix(name, start) ? ct_list_split(cx, name, ".") : (ct_list){0};
            if (fields.count == FIELD_COUNT) {
                CT_PUSH(cx, &found, (record){CT_CONCAT(cx, dir, RUNNING, name), fields});
            }
        }
    }
    return found;
}

static void create(ct_context *cx, void *data) {
    const char *path = *(const char **)data;
    ct_dir_make(cx, ct_path_parent(cx, path));
    ct_file_put(cx, path, "");
}

/* A cache that cannot be written gets no results either, so that is no error. */
static void create_in_each(ct_context *cx, ct_list dirs, const char *name) {
    CT_EACH(dir, dirs) {
        const char *path = CT_CONCAT(cx, dir, name);
        ct_try(cx, create, &path);
    }
}

void ct_trust_withdraw(ct_context *cx, ct_list dirs, const char *key) {
    create_in_each(cx, dirs, CT_CONCAT(cx, DISTRUSTED, key));
}

static bool is_trusted(ct_context *cx, ct_list dirs, const char *key, ct_list stamps) {
    CT_EACH(dir, dirs) {
        if (ct_path_exists(CT_CONCAT(cx, dir, DISTRUSTED, key))) {
            return false;
        }
    }
    records unfinished = records_of(cx, dirs, key);
    CT_EACH_ITEM(record, each, unfinished) {
        bool is_unwritten = false;
        CT_EACH(stamp, stamps) {
            is_unwritten |= strstr(each->fields.items[STAMPS], stamp) != NULL;
        }
        if (!is_unwritten) {
            ct_note(cx, "the site was written to after the start of a build whose end crosstie did not see: "
                        "what could read those files runs again");
            ct_trust_withdraw(cx, dirs, key);
            return false;
        }
    }
    return true;
}

const char *ct_trust_choose_key(ct_context *cx, ct_list dirs, const char *digest, ct_list stamps) {
    const char *key = ct_id_of(cx, digest);
    while (!is_trusted(cx, dirs, key, stamps)) {
        key = ct_id_of(cx, key);
    }
    return key;
}

void ct_trust_begin(ct_context *cx, ct_list dirs, const char *key, ct_list stamps, const char *package_dir,
                    long process) {
    create_in_each(cx, dirs,
                   ct_format(cx, RUNNING "%s.%s.%s.%s.%ld", key, this_machine(cx), ct_list_join(cx, stamps, "+"),
                             ct_id_of(cx, package_dir), process));
}

void ct_trust_end(ct_context *cx, ct_list dirs, const char *key, const char *package_dir) {
    const char *package = ct_id_of(cx, package_dir);
    records unfinished = records_of(cx, dirs, key);
    CT_EACH_ITEM(record, each, unfinished) {
        pid_t process = (pid_t)strtol(each->fields.items[PROCESS], NULL, 10);
        bool is_over = process == getpid() || (process > 0 && kill(process, 0) != 0 && errno == ESRCH);
        if (is_over && ct_equal(each->fields.items[PACKAGE], package)) {
            unlink(each->path);
        }
    }
}
