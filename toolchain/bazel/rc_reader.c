#include "bazel/rc_reader.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/condition.h"
#include "bazel/version.h"

struct reader {
    const ct_workspace *workspace;
    const char *start_dir, *label;
    ct_map seen;
    ct_rc rc;
};

/* Quotes and backslashes work as in a response file. An unquoted # starts a comment. */
static ct_list split_line(ct_context *cx, char *line) {
    char quote = '\0';
    for (char *at = line; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else if (!quote && *at == '#') {
            *at = '\0';
            break;
        }
    }
    return ct_split_response(cx, line);
}

/* Ends the line at `text`, joining those that a backslash continues. Returns the start of the next. */
static char *end_line(char *text, size_t *number) {
    char *at = text, *end = text;
    while (*at && *at != '\n') {
        if (ct_has_prefix(at, "\\\n") || ct_has_prefix(at, "\\\r\n")) {
            at = strchr(at, '\n') + 1;
            ++*number;
        } else {
            *end++ = *at++;
        }
    }
    ++*number;
    at += *at != '\0';
    *end = '\0';
    return at;
}

static bool bazel_has(struct reader *reader, enum ct_capability capability) {
    reader->rc.depends_on_version = true;
    return reader->label && ct_bazel_has(ct_bazel_version_of_text(reader->label), capability);
}

/* The file that a line imports, or NULL. */
static const char *imported_file(struct reader *reader, ct_list args) {
    if (args.count == 2 && ct_list_has(CT_LIST("import", "try-import"), args.items[0])) {
        return args.items[1];
    }
    bool is_conditional = args.count == 3 && ct_equal(args.items[0], "try-import-if-bazel-version");
    if (is_conditional && bazel_has(reader, CT_BAZEL_IMPORTS_BY_VERSION) &&
        ct_bazel_label_meets(reader->label, args.items[1])) {
        return args.items[2];
    }
    return NULL;
}

static bool is_ours(ct_context *cx, const struct reader *reader, const char *path) {
    const char *dir = ct_path_join(cx, reader->start_dir, ct_path_parent(cx, path));
    return ct_equal(ct_path_name(path), "bazelrc") && ct_workspace_is_package(cx, reader->workspace, dir);
}

static void read_file(ct_context *cx, struct reader *reader, const char *path) {
    if (is_ours(cx, reader, path)) {
        reader->rc.includes_ours = true;
        reader->rc.ours_at = reader->rc.count;
        return;
    }
    const char *inode = ct_path_inode(cx, path);
    ct_buffer text;
    if (!inode || !ct_map_add_key(cx, &reader->seen, inode) || !ct_file_read(cx, path, 16 * CT_MIB, &text)) {
        return;
    }
    size_t number = 1;
    for (char *next = text.data; *next;) {
        ct_rc_line line = {.file = path, .number = number};
        char *start = next;
        next = end_line(start, &number);
        line.args = split_line(cx, start);
        const char *imported = imported_file(reader, line.args);
        if (imported) {
            const char *inside = ct_skip_prefix(imported, "%workspace%/");
            read_file(cx, reader, inside ? ct_path_join(cx, reader->workspace->root, inside) : imported);
        } else if (line.args.count) {
            CT_PUSH(cx, &reader->rc, line);
        }
    }
}

ct_rc ct_rc_read(ct_context *cx, const ct_invocation *invocation, const ct_workspace *workspace, ct_list startup,
                 const char *label) {
    struct reader reader = {.workspace = workspace, .start_dir = invocation->start_dir, .label = label};
    const char *home = ct_env_get(invocation->env, "HOME");
    if (!ct_list_has(startup, "--nosystem_rc")) {
        read_file(cx, &reader, "/etc/bazel.bazelrc");
    }
    if (!ct_list_has(startup, "--noworkspace_rc")) {
        read_file(cx, &reader, ct_path_join(cx, workspace->root, ".bazelrc"));
    }
    if (!ct_list_has(startup, "--nohome_rc") && home) {
        read_file(cx, &reader, ct_path_join(cx, home, ".bazelrc"));
    }
    ct_list listed = ct_list_split(cx, ct_env_get(invocation->env, "BAZELRC"), ",");
    for (size_t i = 0; i < listed.count && bazel_has(&reader, CT_BAZEL_READS_RC_VARIABLE); i++) {
        read_file(cx, &reader, listed.items[i]);
    }
    ct_list named = ct_bazel_flag_values(cx, startup, "--bazelrc");
    for (size_t i = 0; i < named.count && !ct_equal(named.items[i], "/dev/null"); i++) {
        read_file(cx, &reader, named.items[i]);
    }
    return reader.rc;
}
