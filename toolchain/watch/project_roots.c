#include "watch/project_roots.h"

#include <sys/stat.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "inputs/id.h"
#include "inputs/state_file.h"
#include "starlark/lexer.h"
#include "watch/output_base.h"

enum use { FOR_COMPILES = 'c', FOR_LINKS = 'l', BARE = 'b' };

static enum use use_after(const char *option) {
    if (ct_list_matches(CT_LIST("-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-f*-use",
                                "-fplugin", "-f*list", "-specs", "--specs"),
                        option)) {
        return FOR_COMPILES;
    }
    bool links = ct_list_matches(
        CT_LIST("-[LRTB]", "-*rpath", "-*rpath-link", "-*script", "-*-list", "--library-path", "@"), option);
    return links ? FOR_LINKS : BARE;
}

/* `before` is the last word so far, since an option and its value may be two strings. */
static void add_paths(ct_context *cx, const char *text, const char **before, ct_list *paths) {
    ct_list words = ct_list_split(cx, text, " \t\r\n\\\"'`,;:=()<>|&");
    CT_EACH(word, words) {
        const char *path = strchr(word, '/');
        if (path && (path == word || *word == '-' || (*word == '@' && path == word + 1))) {
            enum use use = use_after(path == word ? *before : ct_copy(cx, word, (size_t)(path - word)));
            /* A label starts with two slashes, and a folder such as /tmp is no prefix. */
            if (path[1] && path[1] != '/' && strchr(path + 1, '/') && (path == word || use != BARE)) {
                ct_list_add(cx, paths, ct_format(cx, "%c%s", use, ct_path_normalize(cx, path)));
            }
        }
        *before = word;
    }
}

ct_list ct_starlark_paths(ct_context *cx, const char *text) {
    ct_list paths = {0};
    const char *before = "";
    for (ct_lexeme token; (token = ct_lex(&text)).kind != CT_TOKEN_END;) {
        if (token.kind != CT_TOKEN_STRING) {
            continue;
        }
        bool is_label = *token.start == ':' || ct_has_prefix(token.start, "//");
        if (!is_label && (*token.start == '-' || memchr(token.start, '/', token.length))) {
            add_paths(cx, ct_copy(cx, token.start, token.length), &before, &paths);
        } else {
            before = "";
        }
    }
    return paths;
}

struct reading {
    ct_context *lasting;
    const char *path;
    ct_list *paths;
};

static void read_file(ct_context *cx, void *data) {
    struct reading *reading = data;
    ct_buffer text;
    if (ct_file_read(cx, reading->path, 16 * CT_MIB, &text)) {
        ct_list paths = ct_starlark_paths(cx, ct_buffer_text(text));
        CT_EACH(path, paths) {
            ct_list_add(reading->lasting, reading->paths, CT_CONCAT(reading->lasting, path));
        }
    }
}

/* A large project has megabytes of Starlark, so the paths are remembered beside the stat cache. */
static ct_list paths_under(ct_context *cx, ct_scanner *scanner, ct_root root, ct_list left_out) {
    ct_roots roots = {.hidden = left_out};
    CT_PUSH(cx, &roots, root);
    ct_scan scan = ct_scan_group(cx, scanner, &roots);
    const char *digest = ct_digest_text(cx, scan.digest);
    const char *memory = scanner->cache_dir ? ct_path_join(cx, scanner->cache_dir, ct_id_of(cx, root.path)) : NULL;
    ct_state state = memory ? ct_state_load(cx, memory) : (ct_state){0};
    if (state.count == 2 && ct_equal(ct_list_first(state.items[0]), digest)) {
        return state.items[1];
    }
    ct_list paths = {0};
    const ct_file_list *files = scan.snapshots[0];
    CT_EACH_ITEM(ct_node, node, *files) {
        if (node->type == CT_NODE_FILE) {
            ct_try_apart(cx, read_file,
                         &(struct reading){cx, ct_path_join(cx, root.path, ct_file_list_name(files, node)), &paths});
        }
    }
    paths = ct_list_sorted_set(cx, paths);
    if (memory) {
        state = (ct_state){0};
        ct_state_add(cx, &state, CT_LIST(digest));
        ct_state_add(cx, &state, paths);
        ct_state_save(cx, memory, state);
    }
    return paths;
}

static ct_list ignored_dirs(ct_context *cx, const char *workspace_root) {
    ct_list dirs = {0};
    ct_buffer text;
    if (ct_file_read(cx, ct_path_join(cx, workspace_root, ".bazelignore"), CT_MIB, &text)) {
        ct_list lines = ct_list_split(cx, text.data, "\r\n");
        CT_EACH(line, lines) {
            ct_list_add(cx, &dirs, ct_path_normalize(cx, line));
        }
    }
    return dirs;
}

static bool is_library(const char *path) {
    return ct_list_matches(CT_LIST("*.a", "*.so", "*.so.*", "*.dylib", "*.o"), ct_path_name(path));
}

/* Repository rules write pkg-config's answers into BUILD files. Those that describe Bazel's own toolchains name much
 * that no action of ours reads, so only what is plainly for links counts. */
static ct_list fetched_paths(ct_context *cx, ct_scanner *scanner, const char *base, ct_list names) {
    ct_list paths = {0}, others = {0};
    CT_EACH(name, names) {
        ct_list_add_optional(cx, &others,
                             ct_list_matches(CT_LIST("*local_config_cc*", "bazel_tools"), name) ? name : NULL);
    }
    ct_list found =
        paths_under(cx, scanner, (ct_root){CT_FETCHED_REPOS, ct_path_join(cx, base, "external"), true}, others);
    CT_EACH(path, found) {
        if ((*path == FOR_LINKS || is_library(path)) && !ct_path_within(path + 1, base)) {
            ct_list_add(cx, &paths, path);
        }
    }
    return paths;
}

/* A key that misses a folder which the build then comes to name is withdrawn. Without this memory, that would be the
 * fate of every first build, and so of every build in CI. */
static ct_list fetched_or_remembered(ct_context *cx, ct_scanner *scanner, const ct_project_build *build,
                                     ct_list memory_dirs) {
    ct_list paths = {0}, bases = ct_output_bases(cx, build->workspace_root, build->rc, build->startup, build->env);
    bool has_fetched = false;
    CT_EACH(base, bases) {
        ct_list names = ct_dir_list(cx, ct_path_join(cx, base, "external"));
        if (names.count) {
            has_fetched = true;
            ct_list_extend(cx, &paths, fetched_paths(cx, scanner, base, names));
        }
    }
    CT_EACH(dir, memory_dirs) {
        const char *memory = CT_CONCAT(cx, dir, "/fetched-", ct_id_of(cx, build->workspace_root));
        if (!has_fetched) {
            ct_list_extend(cx, &paths, ct_state_load_row(cx, memory, "paths"));
        } else if (paths.count || ct_path_exists(memory)) {
            ct_state_save_row(cx, memory, "paths", paths);
        }
    }
    return paths;
}

ct_list ct_project_paths(ct_context *cx, ct_scanner *scanner, const ct_project_build *build, ct_list memory_dirs) {
    ct_root workspace = {CT_STARLARK_TREE, build->workspace_root, true};
    ct_list paths = ct_list_copy(cx, paths_under(cx, scanner, workspace, ignored_dirs(cx, build->workspace_root)));
    ct_list_extend(cx, &paths, fetched_or_remembered(cx, scanner, build, memory_dirs));
    ct_found_flags found =
        ct_flags_find(cx, build->flags,
                      CT_LIST("--copt", "--conlyopt", "--cxxopt", "--linkopt", "--per_file_copt", "--host_copt",
                              "--host_conlyopt", "--host_cxxopt", "--host_linkopt", "--host_per_file_copt", "--define",
                              "--run_under", "--action_env", "--host_action_env", "--test_env"));
    const char *before = "";
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        if (strchr(flag->text, '=')) {
            add_paths(cx, ct_pair_value(flag->text), &before, &paths);
        }
    }
    return ct_list_sorted_set(cx, paths);
}

static bool covers(ct_context *cx, const ct_root *root, enum ct_root_kind kind, const char *real) {
    bool is_flat = root->kind == CT_LIBRARY_DIR_ROOT || root->kind == CT_PROGRAM_DIR;
    if (root->kind != kind && kind != CT_SINGLE_FILE) {
        return false;
    }
    const char *own = ct_path_real(cx, root->path);
    if (!own || (root->among_sources && root->kind != kind)) {
        return false;
    }
    if (is_flat) {
        return ct_equal(own, kind == CT_SINGLE_FILE ? ct_path_parent(cx, real) : real);
    }
    return ct_path_within(real, own);
}

static void add_root(ct_context *cx, ct_roots *roots, enum ct_root_kind kind, const char *path) {
    const char *real = ct_path_real(cx, path);
    if (!real || !roots->count) {
        return;
    }
    CT_EACH_ITEM(ct_root, root, *roots) {
        /* A symlink from elsewhere may be turned. */
        if ((ct_path_within(path, root->path) || ct_equal(path, real)) && covers(cx, root, kind, real)) {
            return;
        }
    }
    /* The caller's groups share the array, so it must not grow in place. */
    roots->capacity = roots->count;
    CT_PUSH(cx, roots, (ct_root){kind, path, .among_sources = kind != CT_SINGLE_FILE});
}

static void add_for_links(ct_context *cx, ct_groups *groups, enum ct_root_kind kind, const char *path) {
    add_root(cx, &groups->of[CT_TARGET_LIBRARIES], kind, path);
    add_root(cx, &groups->of[CT_EXEC_LIBRARIES], kind, path);
}

static void add_prefix(ct_context *cx, ct_groups *groups, const char *prefix) {
    ct_list dirs = CT_LIST(prefix, ct_path_join(cx, prefix, "lib"), ct_path_join(cx, prefix, "lib64"));
    CT_EACH(dir, dirs) {
        ct_list names = ct_dir_list(cx, dir);
        CT_EACH(name, names) {
            if (ct_has_prefix(name, "lib") && is_library(name)) {
                add_for_links(cx, groups, CT_LIBRARY_DIR_ROOT, dir);
                break;
            }
        }
    }
    add_root(cx, &groups->of[CT_PROGRAMS], CT_PROGRAM_DIR,
             ct_has_suffix(prefix, "/bin") ? prefix : ct_path_join(cx, prefix, "bin"));
}

ct_groups ct_groups_with_paths(ct_context *cx, ct_groups groups, ct_list paths, const char *workspace_root) {
    CT_EACH(entry, paths) {
        const char *path = entry + 1;
        struct stat info;
        if (stat(path, &info) != 0 || !(S_ISDIR(info.st_mode) || S_ISREG(info.st_mode)) ||
            ct_is_bazels_output(cx, path) || ct_path_within(path, "/proc") ||
            (*entry == BARE && ct_equal(path, workspace_root))) {
            continue;
        }
        bool is_dir = S_ISDIR(info.st_mode);
        if (*entry == FOR_COMPILES) {
            add_root(cx, &groups.of[CT_TARGET_HEADERS], is_dir ? CT_HEADER_TREE : CT_SINGLE_FILE, path);
            add_root(cx, &groups.of[CT_EXEC_HEADERS], is_dir ? CT_HEADER_TREE : CT_SINGLE_FILE, path);
        } else if (*entry == FOR_LINKS || (!is_dir && is_library(path))) {
            add_for_links(cx, &groups, is_dir ? CT_LIBRARY_DIR_ROOT : CT_SINGLE_FILE, path);
        } else if (is_dir) {
            add_prefix(cx, &groups, path);
        } else if (info.st_mode & S_IXUSR) {
            /* Any other file may be one that the build writes, such as a log. */
            add_root(cx, &groups.of[CT_PROGRAMS], CT_SINGLE_FILE, path);
        }
    }
    return groups;
}
