#include "bazel/workspace_log.h"

#include <ctype.h>

#include "base/path.h"
#include "bazel/base64.h"
#include "starlark/label.h"

/* The numbers of the fields, from Bazel's workspace_log.proto. */
enum { CONTEXT = 2, EXECUTE = 3, DOWNLOAD = 4, DOWNLOAD_AND_EXTRACT = 5 };
enum { ARGUMENT = 2, URL = 1, SHA256 = 3, STRIP_PREFIX = 5, DOWNLOAD_INTEGRITY = 5, EXTRACT_INTEGRITY = 6 };
enum { VARINT = 0, FIXED64 = 1, BYTES = 2, FIXED32 = 5 };

struct bytes {
    const char *at;
    size_t left;
};

static _Noreturn void refuse(ct_context *cx) {
    ct_fail(cx, CT_FAILED,
            "cannot read Bazel's log of downloads\n  it is cut short or damaged\n"
            "  make room in TMPDIR, and run the command again");
}

static struct bytes take(ct_context *cx, struct bytes *from, uint64_t length) {
    if (length > from->left) {
        refuse(cx);
    }
    struct bytes taken = {from->at, (size_t)length};
    *from = (struct bytes){from->at + length, from->left - (size_t)length};
    return taken;
}

static uint64_t take_number(ct_context *cx, struct bytes *from) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        unsigned char byte = (unsigned char)*take(cx, from, 1).at;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    refuse(cx);
}

/* The number of the next field that is a text or a message, or 0 at the end. */
static uint64_t next_field(ct_context *cx, struct bytes *message, struct bytes *value) {
    while (message->left) {
        uint64_t tag = take_number(cx, message), type = tag & 7;
        if (type == BYTES) {
            *value = take(cx, message, take_number(cx, message));
            return tag >> 3;
        }
        if (type == VARINT) {
            take_number(cx, message);
        } else if (type == FIXED64 || type == FIXED32) {
            take(cx, message, type == FIXED64 ? 8 : 4);
        } else {
            refuse(cx);
        }
    }
    return 0;
}

/* "sha256-BASE64" as "sha256-HEX". */
static const char *name_of_integrity(ct_context *cx, const char *integrity) {

    size_t start = strcspn(integrity, "-");
    ct_buffer hash = ct_base64_decode(cx, integrity + start);
    return ct_format(cx, "%.*s-%s", (int)start, integrity, ct_hex_encode(cx, hash.data, hash.length));
}

static const char *name_of_sha256(ct_context *cx, const char *hex) {
    char *name = CT_CONCAT(cx, "sha256-", hex);
    for (char *at = name; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return name;
}

static void read_download(ct_context *cx, struct bytes message, uint64_t integrity_field, ct_rule_event *event) {
    struct bytes value;
    for (uint64_t field; (field = next_field(cx, &message, &value));) {
        const char *text = ct_copy(cx, value.at, value.left);
        if (field == URL) {
            ct_list_add(cx, &event->urls, text);
        } else if (*text && (field == SHA256 || field == integrity_field)) {
            event->hash = field == SHA256 ? name_of_sha256(cx, text) : name_of_integrity(cx, text);
        } else if (*text && field == STRIP_PREFIX) {
            event->strip_prefix = text;
        }
    }
}

static void read_command(ct_context *cx, struct bytes message, ct_rule_event *event) {
    struct bytes value;
    for (uint64_t field; (field = next_field(cx, &message, &value));) {
        if (field == ARGUMENT) {
            ct_list_add(cx, &event->command, ct_copy(cx, value.at, value.left));
        }
    }
}

static void read_owner(const char *context, ct_rule_event *event) {
    const char *name = ct_skip_prefix(context, "repository @");
    name = name ? name + strspn(name, "@") : NULL;
    event->is_repository = ct_is_repository_name(name);
    event->owner = event->is_repository ? name : context;
}

void ct_workspace_log_parse(ct_context *cx, ct_buffer log, ct_rule_events *events) {
    for (struct bytes rest = {log.data, log.length}; rest.left;) {
        struct bytes message = take(cx, &rest, take_number(cx, &rest)), value;
        ct_rule_event event = {.owner = ""};
        for (uint64_t field; (field = next_field(cx, &message, &value));) {
            if (field == CONTEXT) {
                read_owner(ct_copy(cx, value.at, value.left), &event);
            } else if (field == EXECUTE) {
                read_command(cx, value, &event);
            } else if (field == DOWNLOAD || field == DOWNLOAD_AND_EXTRACT) {
                read_download(cx, value, field == DOWNLOAD ? DOWNLOAD_INTEGRITY : EXTRACT_INTEGRITY, &event);
            }
        }
        if (event.urls.count || event.hash || event.command.count) {
            CT_PUSH(cx, events, event);
        }
    }
}

bool ct_rule_event_uses_network(const ct_rule_event *event) {
    ct_list command = event->command;
    if (!command.count) {
        return true;
    }
    const char *program = ct_path_name(command.items[0]);
    if (ct_equal(program, "git")) {
        return ct_list_has(command, "fetch") || ct_list_has(command, "clone");
    }
    return ct_list_has(CT_LIST("ssh", "scp", "sftp", "rsync", "svn", "hg", "p4"), program) &&
           !ct_list_has(command, "--version");
}
