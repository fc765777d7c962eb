#include "repos/inquiry/supplied.h"

#include <errno.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "repos/graph/declaration.h"
#include "starlark/file_search.h"

enum { CHANGES_LIMIT = 128 * CT_MIB, DEEPEST_FOLDER = 200 };

struct comparison {
    ct_session *session;
    ct_repo *repo;
    const char *root;
    size_t size; /* of the changed files so far */
    ct_tree inner_links;
};

void ct_supplied_add_file(ct_context *cx, ct_tree *tree, const char *path, const char *from) {
    ct_buffer bytes;
    if (from && ct_file_read(cx, from, CHANGES_LIMIT, &bytes)) {
        ct_tree_add_bytes(cx, tree, path, bytes, ct_path_is_program(from));
    } else if (from && errno != ENOENT) {
        ct_file_fail(cx, "read", from);
    }
}

static bool is_for_bazel(const char *path) {
    return ct_list_matches(CT_LIST("BUILD*", "WORKSPACE*", "*.bazel", "*.bzl", "*.BUILD", ".bazel*"),
                           ct_path_name(path));
}

static void mark_changed(struct comparison *comparison, const char *original) {
    if (original) {
        /* A file that the rule adds may later appear in the folder, and meet a patch that creates it. */
        ct_list_add(comparison->session->cx, &comparison->session->graph->files, original);
        comparison->repo->changes_originals |= !is_for_bazel(original) && ct_path_exists(original);
    }
}

static void add_file(struct comparison *comparison, const char *path, const char *made) {
    ct_context *cx = comparison->session->cx;
    ct_tree *changed = &comparison->repo->changed;
    ct_supplied_add_file(cx, changed, path, made);
    comparison->size += changed->count ? strlen(changed->items[changed->count - 1].content) : 0;
    if (comparison->size > CHANGES_LIMIT) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "the rule of @%s changes too much of its folder\n  the limit is 128 MiB of new, changed or moved files\n"
            "  put it in a bundle with `crosstie fetch`, in place of repositories.sources",
            comparison->repo->name);
    }
}

static void compare_dirs(struct comparison *comparison, const char *prefix, const char *made, const char *original,
                         int depth);

/* `original` is NULL outside the place that the folder was unpacked into. */
static void compare(struct comparison *comparison, const char *path, const char *made, const char *original,
                    int depth) {
    ct_session *session = comparison->session;
    ct_context *cx = session->cx;
    const char *link = ct_path_link(cx, made), *real = link ? ct_path_real(cx, made) : made;
    bool is_inner = link && *link != '/' && (!real || ct_path_within(real, comparison->root));
    if (is_inner && original && ct_equal(link, ct_path_link(cx, original))) {
        ct_tree_add(cx, &comparison->inner_links, path, CT_SYMLINK, link);
    } else if (is_inner || (link && !(real && ct_path_within(real, ct_session_scratch(session))))) {
        mark_changed(comparison, original);
        ct_tree_add(cx, &comparison->repo->changed, path, CT_SYMLINK, is_inner || !real ? link : real);
    } else if (ct_path_is_dir(made)) {
        compare_dirs(comparison, CT_CONCAT(cx, path, "/"), made, original, depth + 1);
    } else if (!original || !ct_file_same_bytes(made, original) ||
               ct_path_is_program(made) != ct_path_is_program(original)) {
        mark_changed(comparison, original);
        add_file(comparison, path, made);
    }
}

/* What the copy of a folder leaves out has not been removed by its rule. */
static bool was_copied(ct_context *cx, const char *path, bool is_at_top) {
    const char *name = ct_path_name(path);
    return !ct_list_has(CT_LIST(".git", "__pycache__"), name) && ct_path_exists(path) &&
           !(is_at_top && ct_has_prefix(name, "bazel-") && ct_path_link(cx, path));
}

static void compare_dirs(struct comparison *comparison, const char *prefix, const char *made, const char *original,
                         int depth) {
    ct_context *cx = comparison->session->cx;
    ct_repo *repo = comparison->repo;
    ct_fail_if_interrupted(cx);
    if (depth > DEEPEST_FOLDER) {
        ct_fail(cx, CT_BAD_INPUT,
                "@%s has folders over %d deep\n  a symlink in it probably leads in a circle\n  remove that", repo->name,
                DEEPEST_FOLDER);
    }
    ct_list names = ct_list_sorted_set(cx, ct_dir_list(cx, made));
    ct_list old_names = original ? ct_list_sorted_set(cx, ct_dir_list(cx, original)) : (ct_list){0};
    ct_map kept = {0};
    CT_EACH(name, names) {
        const char *path = CT_CONCAT(cx, prefix, name);
        ct_map_add_key(cx, &kept, name);
        compare(comparison, path, ct_path_join(cx, made, name),
                ct_equal(path, repo->place) ? repo->folder
                : original                  ? ct_path_join(cx, original, name)
                                            : NULL,
                depth);
    }
    CT_EACH(name, old_names) {
        if (!ct_map_get(&kept, name) &&
            was_copied(cx, ct_path_join(cx, original, name), ct_equal(original, repo->folder))) {
            mark_changed(comparison, ct_path_join(cx, original, name));
            ct_list_add(cx, &repo->removed, CT_CONCAT(cx, prefix, name));
        }
    }
}

void ct_supplied_read(ct_session *session, ct_repo *repo, const char *dir, const char *place, ct_list reads) {
    ct_context *cx = session->cx;
    const char *made = ct_session_dir(session, repo->canonical);
    struct comparison comparison = {session, repo, .root = made};
    ct_marker_read(cx, session->inquiry->server->output_base, repo->canonical, &session->read);
    repo->supply = CT_SUPPLIED_BY_RULE;
    repo->folder = dir;
    repo->place = *place ? place : NULL;
    compare_dirs(&comparison, "", made, *place ? NULL : dir, 0);
    /* Through the folder's own symlink, a file would be reached as it was. */
    CT_EACH_ITEM(ct_item, link, comparison.inner_links) {
        if (repo->changes_originals) {
            CT_PUSH(cx, &repo->changed, *link);
        }
    }
    CT_EACH(path, reads) {
        const char *inside = *place ? ct_path_within(path, place) : path;
        inside = !*path || ct_path_within(place, path) ? "" : inside;
        bool counts = inside && !ct_equal(inside, ".git"); /* git_repository asks for that only to remove it */
        ct_list_add_optional(cx, &session->graph->trees, counts ? ct_path_anchor(cx, dir, inside) : NULL);
    }
}

static const char *text_of(ct_session *session, const char *label, const char *rule_file) {
    const char *path = label ? ct_session_file(session, label, rule_file) : NULL;
    return path ? ct_starlark_file_text(session->cx, &(ct_inputs){0}, path) : NULL;
}

/* One that cannot be read counts. */
static bool changes_code(ct_context *cx, const char *patch) {
    ct_list lines = ct_list_split(cx, patch, "\n");
    size_t files = 0;
    for (size_t i = 1; i < lines.count; i++) {
        if (ct_has_prefix(lines.items[i - 1], "--- ") && ct_has_prefix(lines.items[i], "+++ ")) {
            const char *name = lines.items[i - ct_has_prefix(lines.items[i], "+++ /dev/null")] + strlen("+++ ");
            if (!is_for_bazel(ct_copy(cx, name, strcspn(name, "\t\r ")))) {
                return true;
            }
            files++;
        }
    }
    return !files;
}

void ct_supplied_read_for_site(ct_session *session, ct_repo *repo, const ct_starlark_call *call,
                               const char *rule_file) {
    ct_context *cx = session->cx;
    ct_list links = ct_declaration_starlark(cx, call), patches = {0};
    CT_EACH(label, repo->patches) {
        ct_list_add_optional(cx, &patches,
                             changes_code(cx, strchr(label, ' ') ? NULL : text_of(session, label, rule_file)) ? label
                                                                                                              : NULL);
    }
    repo->patches = patches;
    repo->build_file = text_of(session, ct_call_string(call, "build_file"), rule_file);
    repo->build_file = repo->build_file ? repo->build_file : ct_call_string(call, "build_file_content");
    if (repo->has_own_rules) {
        return;
    }
    repo->starlark = (ct_tree){0};
    CT_EACH(link, links) {
        ct_label place;
        if (ct_label_parse(cx, CT_CONCAT(cx, "//:", ct_pair_name(cx, link)), &place)) {
            ct_supplied_add_file(cx, &repo->starlark, place.name,
                                 ct_session_file(session, ct_pair_value(link), rule_file));
        }
    }
}

static bool leads_to_any(const char *path, ct_list folders) {
    CT_EACH(folder, folders) {
        if (ct_path_within(folder, path)) {
            return true;
        }
    }
    return false;
}

/* A symlink to a folder may lead anywhere, so it is followed only for `folders`: an overlay is made of such. */
static void keep_rules(ct_session *session, ct_repo *repo, ct_list folders, const char *dir, const char *prefix,
                       bool is_whole) {
    ct_context *cx = session->cx;
    ct_list names = ct_list_sorted_set(cx, ct_dir_list(cx, dir));
    CT_EACH(name, names) {
        const char *from = ct_path_join(cx, dir, name), *path = CT_CONCAT(cx, prefix, name);
        bool is_wanted = is_whole || leads_to_any(path, folders);
        if (*name == '.' || (ct_path_is_dir(from) && ct_path_link(cx, from) && !is_wanted)) {
            continue;
        }
        if (ct_path_is_dir(from)) {
            keep_rules(session, repo, folders, from, CT_CONCAT(cx, path, "/"), is_whole || ct_list_has(folders, path));
        } else if (is_whole || ct_list_matches(CT_LIST("*.bzl", "*.patch", "*.BUILD"), name)) {
            ct_supplied_add_file(cx, &repo->starlark, path, from);
            repo->has_own_rules |= is_whole || ct_list_has(folders, path);
        }
    }
}

/* It keeps its registry's MODULE.bazel, so the toolchains that this registers and the files that it hands to extensions
 * have to exist. */
static void keep_what_module_names(ct_context *cx, ct_repo *repo, const char *dir) {
    const char *text = ct_starlark_file_text(cx, &(ct_inputs){0}, ct_path_join(cx, dir, "MODULE.bazel"));
    text = ct_replace(cx, text ? text : "", "\"//", CT_CONCAT(cx, "\"@", repo->name, "//"));
    ct_tree_add(cx, &repo->asking, "MODULE.bazel", CT_TEXT_FILE, text);
    ct_list labels = ct_list_unique(cx, ct_starlark_read(cx, text, CT_LIST("load")).at_strings);
    CT_EACH(each, labels) {
        ct_label label;
        if (ct_label_parse(cx, each, &label) && ct_equal(label.repository, repo->name)) {
            const char *path = ct_label_path(cx, label), *from = ct_path_join(cx, dir, path);
            ct_supplied_add_file(cx, &repo->starlark, path, ct_path_is_dir(from) ? NULL : from);
        }
    }
}

void ct_supplied_keep_rules(ct_session *session, ct_repo *repo, ct_list folders) {
    const char *lasting = ct_session_lasting_dir(session, repo->canonical);
    const char *dir = ct_session_dir(session, repo->canonical);
    keep_rules(session, repo, folders, dir, "", false);
    if (!repo->has_own_rules) {
        repo->starlark = (ct_tree){0};
    } else if (repo->kind == CT_MODULE) {
        keep_what_module_names(session->cx, repo, dir);
    }
    CT_EACH_ITEM(ct_item, item, repo->starlark) {
        ct_list_add_optional(session->cx, &session->graph->files,
                             lasting ? ct_path_join(session->cx, lasting, item->path) : NULL);
    }
}
