#include "bundle/fingerprint.h"

#include <fnmatch.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/secret.h"
#include "bazel/url.h"
#include "bundle/lockfile.h"
#include "bundle/snapshot.h"
#include "inputs/digest.h"
#include "inputs/source_dirs.h"
#include "inputs/which.h"
#include "starlark/label.h"
#include "starlark/lexer.h"

enum { STARLARK_LIMIT = 64 * CT_MIB, PYTHON_TIME_LIMIT = 120 };

#define MARKERS CT_LIST("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel", "WORKSPACE.bzlmod")

struct walk {
    ct_context *cx;
    const ct_project_state *project;
    const char *only;
    ct_list urls;   /* of the repository `only` */
    bool is_simple; /* one call declares it with them, and with nothing but literals */
    ct_map folders; /* of local repositories, by name */
    ct_map seen;
    ct_buffer text;
};

struct indexes {
    size_t *items;
    size_t count, capacity;
};

/* A Starlark file. Thousands of fingerprints may walk it, so what each would search for is listed once. */
struct file {
    const char *root; /* of its repository */
    const char *dir;
    ct_tokens tokens;
    struct indexes folders, other_names; /* the calls that give a repository one */
    struct indexes common;               /* the tokens outside the calls that concern only one repository, or none */
    ct_map own;                          /* from a repository's name to the struct indexes of the tokens of its calls */
};

/* The tokens of one call, from the function's name up to the closing bracket. */
struct call {
    const ct_token *first, *end;
};

static bool is_mark(const ct_token *token, const char *text) {
    return token->kind == CT_TOKEN_MARK && ct_equal(token->text, text);
}

/* `first` is NULL unless a statement that starts at `index` is a call. */
static struct call call_at(const ct_tokens *tokens, size_t index) {
    const ct_token *token = &tokens->items[index];
    if (!token->indent || token->kind != CT_TOKEN_WORD || index + 1 == tokens->count || !is_mark(token + 1, "(")) {
        return (struct call){0};
    }
    return (struct call){token, tokens->items + token[1].end};
}

/* The value of a keyword argument, if it is a string and no more. */
static const char *argument(struct call call, ct_list keywords) {
    for (const ct_token *at = call.first; call.end - at > 2; at++) {
        if (at->kind == CT_TOKEN_WORD && ct_list_has(keywords, at->text) && is_mark(at + 1, "=") &&
            at[2].kind == CT_TOKEN_STRING && (at + 3 == call.end || is_mark(at + 3, ","))) {
            return at[2].text;
        }
    }
    return NULL;
}

static const char *declared_name(struct call call) { return argument(call, CT_LIST("name", "module_name")); }

static bool declares_one_repository(struct call call) {
    ct_list functions = CT_LIST("http_archive", "http_file", "http_jar", "git_repository", "new_git_repository",
                                "local_repository", "new_local_repository", "bazel_dep", "archive_override",
                                "git_override", "single_version_override", "local_path_override");
    return ct_list_has(functions, call.first->text) && declared_name(call);
}

static bool concerns_none(struct call call) {
    if (ct_equal(call.first->text, "load")) {
        return call.end - call.first > 2 && ct_has_prefix(call.first[2].text, "@bazel_tools//");
    }
    return ct_has_prefix(call.first->text, "register_");
}

static struct indexes *tokens_for(ct_context *cx, struct file *file, struct call call) {
    if (!call.first || !declares_one_repository(call)) {
        return call.first && concerns_none(call) ? CT_NEW(cx, struct indexes) : NULL;
    }
    struct indexes *own = ct_map_get(&file->own, declared_name(call));
    if (!own) {
        own = CT_NEW(cx, struct indexes);
        ct_map_set(cx, &file->own, declared_name(call), own);
    }
    return own;
}

static void index_calls(ct_context *cx, struct file *file) {
    for (size_t i = 0; i < file->tokens.count; i++) {
        struct call call = call_at(&file->tokens, i);
        if (call.first && (argument(call, CT_LIST("path", "relpath")) ||
                           ct_list_has(CT_LIST("workspace", "module"), call.first->text))) {
            CT_PUSH(cx, &file->folders, i);
        }
        if (call.first && argument(call, CT_LIST("repo_name"))) {
            CT_PUSH(cx, &file->other_names, i);
        }
        struct indexes *apart = call.first ? tokens_for(cx, file, call) : NULL;
        size_t last = apart && call.first[1].end < file->tokens.count ? call.first[1].end
                      : apart                                         ? file->tokens.count - 1
                                                                      : i;
        for (size_t at = i; at <= last; at++) {
            CT_PUSH(cx, apart ? apart : &file->common, at);
        }
        i = last;
    }
}

static bool is_simple_call(const struct walk *walk, struct call call) {
    bool has_url = false;
    for (const ct_token *at = call.first + 1; at < call.end; at++) {
        bool is_keyword = at + 1 < call.end && is_mark(at + 1, "=");
        bool is_constant = ct_list_has(CT_LIST("True", "False", "None"), at->text) || strchr("0123456789", *at->text);
        bool is_foreign_label = *at->text == '@' && !ct_has_prefix(at->text + strspn(at->text, "@"), "//");
        if (at->kind == CT_TOKEN_WORD ? !is_keyword && !is_constant : is_foreign_label) {
            return false;
        }
        has_url |= at->kind == CT_TOKEN_STRING && ct_list_has(walk->urls, ct_url_clean(walk->cx, at->text, NULL));
    }
    return has_url && declares_one_repository(call) && ct_equal(declared_name(call), walk->only);
}

static void add_text(struct walk *walk, char kind, const char *text) {
    ct_buffer_print(walk->cx, &walk->text, "%c%zu %s", kind, strlen(text), text);
}

static void add_file(struct walk *walk, const char *root, const char *path);

/* A label that is filled in later, like "//:requirements_{}.txt", stands for every file that fits. */
static const char *as_pattern(ct_context *cx, const char *name) {
    ct_buffer pattern = {0};
    for (const char *at = name; *at; at++) {
        bool is_gap = (*at == '{' && strchr(at, '}')) || (*at == '%' && at[1]);
        ct_buffer_add(cx, &pattern, is_gap ? "*" : at, 1);
        if (is_gap) {
            at = *at == '{' ? strchr(at, '}') : at + 1;
        }
    }
    return ct_buffer_text(pattern);
}

static void add_matching_files(struct walk *walk, const char *root, const char *path) {
    ct_context *cx = walk->cx;
    const char *name = ct_path_name(path), *pattern = as_pattern(cx, name), *dir = ct_path_parent(cx, path);
    if (ct_equal(pattern, name) || !pattern[strspn(pattern, "*")]) {
        add_file(walk, root, path);
        return;
    }
    ct_list names = ct_inputs_list(cx, walk->project->inputs, dir);
    CT_EACH(each, names) {
        if (fnmatch(pattern, each, 0) == 0) {
            add_file(walk, root, ct_path_join(cx, dir, each));
        }
    }
}

/* The folder of the package that holds a file. */
static const char *package_of(const struct walk *walk, const struct file *file) {
    ct_context *cx = walk->cx;
    ct_inputs *inputs = walk->project->inputs;
    const char *dir = file->dir;
    while (strlen(dir) > strlen(file->root) && !ct_inputs_is_file(cx, inputs, ct_path_join(cx, dir, "BUILD")) &&
           !ct_inputs_is_file(cx, inputs, ct_path_join(cx, dir, "BUILD.bazel"))) {
        dir = ct_path_parent(cx, dir);
    }
    return dir;
}

static void follow_label(struct walk *walk, const struct file *file, const char *label) {
    ct_context *cx = walk->cx;
    const char *slashes = strstr(label, "//"), *root = file->root, *path;
    if (strpbrk(label, " \n")) {
        return;
    }
    if (slashes && (*label == '@' || slashes == label)) {
        const char *start = label + strspn(label, "@"), *name = ct_copy(cx, start, (size_t)(slashes - start));
        if (*label == '@') {
            root = *name ? ct_map_get(&walk->folders, name) : walk->project->root;
        }
        path = root ? CT_CONCAT(cx, root, "/", ct_replace(cx, slashes + 2, ":", "/")) : NULL;
    } else if (*label == ':' || (ct_has_suffix(label, ".bzl") && !slashes)) {
        path = CT_CONCAT(cx, package_of(walk, file), "/", label + (*label == ':'));
    } else {
        return;
    }
    if (path) {
        add_matching_files(walk, root, ct_path_normalize(cx, path));
    }
}

/* What a repository on this disk declares can change with no change to the workspace's own files. */
static void note_folder(struct walk *walk, struct call call) {
    ct_context *cx = walk->cx;
    const char *name = declared_name(call), *path = argument(call, CT_LIST("path", "relpath"));
    if (name && call.first && ct_list_has(CT_LIST("workspace", "module"), call.first->text) &&
        !ct_map_get(&walk->folders, name)) {
        ct_map_set(cx, &walk->folders, name, walk->project->root);
    } else if (name && path && !ct_map_get(&walk->folders, name)) {
        const char *dir = ct_path_normalize(cx, ct_path_join(cx, walk->project->root, path));
        ct_map_set(cx, &walk->folders, name, dir);
    }
}

static void add_module_file(struct walk *walk, struct call bazel_dep) {
    const char *dir = ct_map_get(&walk->folders, declared_name(bazel_dep));
    if (dir) {
        add_file(walk, dir, ct_path_join(walk->cx, dir, "MODULE.bazel"));
    }
}

static void note_other_name(struct walk *walk, struct call call) {
    const char *name = declared_name(call), *other = argument(call, CT_LIST("repo_name"));
    if (name && other && ct_map_get(&walk->folders, name)) {
        ct_map_set(walk->cx, &walk->folders, other, ct_map_get(&walk->folders, name));
    }
}

static void add_token(struct walk *walk, const struct file *file, size_t index) {
    const ct_token *token = &file->tokens.items[index];
    struct call call = call_at(&file->tokens, index);
    walk->is_simple |= call.first && walk->only && is_simple_call(walk, call);
    if (call.first && ct_equal(token->text, "bazel_dep") && declared_name(call)) {
        add_module_file(walk, call);
    }
    if (token->indent) {
        ct_buffer_print(walk->cx, &walk->text, "\n%zu", token->indent);
    }
    /* Two people with logins of their own have the same project. Only a query may say which file is meant. */
    bool has_login = ct_url_is_remote(token->text) && !strchr(token->text, '?');
    add_text(walk, "wsm"[token->kind], has_login ? ct_url_clean(walk->cx, token->text, NULL) : token->text);
    if (token->kind == CT_TOKEN_STRING) {
        follow_label(walk, file, token->text);
    }
}

static void add_starlark(struct walk *walk, const struct file *file) {
    CT_EACH_ITEM(size_t, index, file->folders) {
        note_folder(walk, call_at(&file->tokens, *index));
    }
    const struct indexes *found = walk->only ? ct_map_get(&file->own, walk->only) : NULL;
    struct indexes own = found ? *found : (struct indexes){0};
    size_t count = walk->only ? file->common.count + own.count : file->tokens.count;
    for (size_t i = 0, of_own = 0, of_names = 0; i < count; i++) {
        size_t of_common = i - of_own;
        bool is_own = of_own < own.count &&
                      (of_common == file->common.count || own.items[of_own] < file->common.items[of_common]);
        size_t index = !walk->only ? i : is_own ? own.items[of_own++] : file->common.items[of_common];
        for (; of_names < file->other_names.count && file->other_names.items[of_names] <= index; of_names++) {
            note_other_name(walk, call_at(&file->tokens, file->other_names.items[of_names]));
        }
        add_token(walk, file, index);
    }
}

static const struct file *starlark_at(const struct walk *walk, const char *root, const char *path) {
    ct_context *cx = walk->cx;
    ct_map *files = walk->project->starlark;
    const char *key = CT_CONCAT(walk->cx, root, "\n", path);
    struct file *file = ct_map_get(files, key);
    if (!file) {
        ct_buffer text;
        if (!ct_inputs_read(cx, walk->project->inputs, path, STARLARK_LIMIT, &text)) {
            ct_file_fail(walk->cx, "read", path);
        }
        file = CT_NEW(cx, struct file);
        *file = (struct file){root, ct_path_parent(cx, path), .tokens = ct_tokens_of(cx, ct_buffer_text(text))};
        index_calls(cx, file);
        ct_map_set(cx, files, key, file);
    }
    return file;
}

static void add_file(struct walk *walk, const char *root, const char *path) {
    ct_context *cx = walk->cx;
    ct_inputs *inputs = walk->project->inputs;
    if (!ct_map_add_key(cx, &walk->seen, path) || !ct_inputs_is_file(cx, inputs, path)) {
        return;
    }
    if (!ct_has_suffix(path, ".bzl") && !ct_has_suffix(path, "MODULE.bazel") &&
        !ct_list_has(MARKERS, ct_path_name(path))) {
        add_text(walk, 'f', ct_inputs_digest(cx, inputs, path));
    } else {
        add_starlark(walk, starlark_at(walk, root, path));
    }
}

/* Without what a checkout gains by being edited or built in. */
static void add_folder(struct walk *walk, const char *path, bool is_whole) {
    ct_context *cx = walk->cx;
    ct_inputs *inputs = walk->project->inputs;
    const char *dir = ct_path_anchor(cx, walk->project->root, path);
    ct_list gained = CT_LIST(CT_LOCKFILE, "compile_commands.json", ".*.sw?", "*~", ".#*", "#*#", ".DS_Store");
    add_text(walk, 'd', path);
    ct_list names = ct_inputs_list(cx, inputs, dir);
    CT_EACH(name, names) {
        const char *entry = ct_path_join(cx, dir, name);
        bool is_link = ct_inputs_is_link(cx, inputs, entry), is_dir = ct_inputs_is_dir(cx, inputs, entry);
        if (ct_snapshot_leaves_out(name) || ct_list_matches(gained, name) ||
            (is_dir && ct_inputs_same(cx, inputs, entry, walk->project->bundle)) ||
            ((is_dir || is_link) && ct_dir_holds_no_source(cx, entry))) {
            continue;
        }
        add_text(walk, 'n', name);
        if (is_whole && !is_dir) {
            add_text(walk, 'f', ct_inputs_digest(cx, inputs, entry));
        } else if (is_whole && ct_map_add_key(cx, &walk->seen, CT_CONCAT(cx, ct_inputs_real(cx, inputs, entry), "/"))) {
            add_folder(walk, ct_path_join(cx, path, name), true);
        }
    }
}

static void add_project(struct walk *walk) {
    const ct_project_state *project = walk->project;
    CT_EACH(entry, project->folders) {
        ct_map_set(walk->cx, &walk->folders, ct_pair_name(walk->cx, entry), ct_pair_value(entry));
    }
    ct_list markers = MARKERS;
    CT_EACH(name, markers) {
        add_file(walk, project->root, ct_path_join(walk->cx, project->root, name));
    }
}

/* A variable that says where things are, or how to reach them, differs between the fetch and every build. */
static bool belongs_to_machine(ct_context *cx, const char *name, const char *value) {
    ct_list patterns = CT_LIST("USER", "HOME", "TMPDIR", "*_PROXY", "*_proxy", "GIT_ALLOW_PROTOCOL", "GIT_ASKPASS",
                               "GIT_CONFIG*", "GIT_SS[HL]*", "GIT_TERMINAL_PROMPT", "SSH_*", "SSL_CERT_*",
                               "*_CA_BUNDLE", "BAZEL_HTTP_RULES_*", "BAZEL_SH", "PATH", "LD_LIBRARY_PATH", "NETRC");
    return ct_list_matches(patterns, name) || ct_is_secret(cx, CT_CONCAT(cx, name, "=", value));
}

/* A file counts by what it holds, so that it may be elsewhere on another machine. */
static const char *value_that_counts(const struct walk *walk, const ct_fingerprint *fingerprint, const char *name) {
    ct_context *cx = walk->cx;
    const char *value = ct_env_get(walk->project->env, name);
    value = value ? ct_url_clean(cx, value, NULL) : "";
    if (!fingerprint->counts_paths) {
        ct_list patterns =
            CT_LIST("USER", "*_PROXY", "*_proxy", "GIT_*", "SSH_*", "BAZEL_HTTP_RULES_*", "*PATH", "NETRC");
        return ct_list_matches(patterns, name) || *value == '/' || ct_is_secret(cx, CT_CONCAT(cx, name, "=", value))
                   ? ""
                   : value;
    }
    if (belongs_to_machine(cx, name, value)) {
        return "";
    }
    return *value == '/' && ct_inputs_is_file(cx, walk->project->inputs, value)
               ? ct_inputs_digest(cx, walk->project->inputs, value)
               : value;
}

/* What decides which wheels fit. */
static const char *python_tag(ct_context *cx, const ct_project_state *project, const char *name) {
    const char *tag = ct_map_get(project->answers, name);
    const char *program =
        tag ? NULL : ct_which(cx, (ct_lookup){project->inputs, .path = ct_env_get(project->env, "PATH")}, name);
    if (program) {
        ct_process process = {.command = CT_LIST(program, "-I", "-S", "-c",
                                                 "import sys; print(sys.implementation.cache_tag, sys.abiflags)"),
                              .env = project->env,
                              .capture = CT_CAPTURE_APART,
                              .time_limit = PYTHON_TIME_LIMIT};
        ct_inputs_watch(cx, project->inputs, program);
        tag = ct_process_run(cx, &process) ? process.output : NULL;
    }
    ct_map_set(cx, project->answers, name, tag ? tag : "");
    return tag ? tag : "";
}

const char *ct_fingerprint_digest(ct_context *cx, const ct_project_state *project, const ct_fingerprint *fingerprint) {
    struct walk walk = {.cx = cx, .project = project, .only = fingerprint->only};
    add_text(&walk, 'o', fingerprint->only ? fingerprint->only : "");
    add_project(&walk);
    CT_EACH(path, fingerprint->files) {
        add_text(&walk, 'p', path);
        add_file(&walk, project->root, ct_path_join(cx, project->root, path));
    }
    CT_EACH(path, fingerprint->listings) {
        add_folder(&walk, path, false);
    }
    CT_EACH(path, fingerprint->trees) {
        add_folder(&walk, path, true);
    }
    CT_EACH(name, fingerprint->variables) {
        add_text(&walk, 'v', CT_CONCAT(cx, name, "=", value_that_counts(&walk, fingerprint, name)));
    }
    CT_EACH(name, fingerprint->programs) {
        add_text(&walk, 'x', python_tag(cx, project, name));
    }
    return ct_digest_text(cx, ct_digest_bytes(walk.text.data, walk.text.length));
}

ct_map ct_fingerprint_digests(ct_context *cx, const ct_project_state *project, const ct_bundle_manifest *manifest) {
    ct_map digests = {0};
    CT_EACH_ITEM(ct_fingerprint, fingerprint, manifest->fingerprints) {
        ct_map_set(cx, &digests, fingerprint->digest, ct_fingerprint_digest(cx, project, fingerprint));
    }
    return digests;
}

const char *ct_fingerprint_only(ct_context *cx, const ct_project_state *project, const char *repository, ct_list urls) {
    struct walk walk = {.cx = cx, .project = project, .only = ct_canonical_plain_name(cx, repository), .urls = urls};
    add_project(&walk);
    return walk.is_simple ? walk.only : NULL;
}
