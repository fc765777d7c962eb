#include "repos/inquiry/hooks.h"

#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/json_input.h"
#include "inputs/invocation.h"
#include "package/hooked.h"
#include "repos/graph/declaration.h"
#include "repos/inquiry/supplied.h"
#include "repos/serve_sources.h"

#define REPORT "crosstie reports "
#define BAZELS_RULES "tools/build_defs/repo/"

struct order {
    enum ct_task task;
    const char *name, *dir;
    bool skips_all;
    ct_list skipped;
    bool is_heard; /* its rule has reported, so it is hooked */
};

struct hooked_files {
    ct_list paths;
    const char *moved; /* where its folder in the output base has gone, or NULL */
};

static const char *order_path(const ct_session *session, const char *canonical) {
    return ct_path_join(session->cx, session->hooks.dir, canonical);
}

static bool add_file(ct_session *session, const char *repository, const char *inside) {
    ct_hooks *hooks = &session->hooks;
    struct hooked_files *files = ct_map_get(&hooks->files, repository);
    if (!files) {
        files = CT_NEW(session->cx, struct hooked_files);
        ct_map_set(session->cx, &hooks->files, repository, files);
        ct_list_add(session->cx, &hooks->repositories, repository);
    }
    bool is_new = !ct_list_has(files->paths, inside);
    ct_list_add_optional(session->cx, &files->paths, is_new ? inside : NULL);
    hooks->file_count += is_new;
    return is_new;
}

static void write_order(ct_session *session, const char *canonical, const struct order *order) {
    static const char *const tasks[] = {[CT_SUPPLY] = "supply", [CT_DESCRIBE] = "describe"};
    ct_context *cx = session->cx;
    /* Bazel reads and decodes bytes as Latin-1, so a path that is no UTF-8 survives only as it is. */
    ct_file_put(
        cx, order_path(session, canonical),
        ct_format(
            cx,
            "{\"task\": \"%s\", \"name\": %s, \"folder\": %s, \"crosstie\": %s, \"skips_all\": %s, \"skipped\": %s}\n",
            tasks[order->task], ct_quote_string(cx, order->name), ct_quote_string(cx, order->dir ? order->dir : ""),
            ct_quote_string(cx, session->inquiry->crosstie), order->skips_all ? "true" : "false",
            ct_starlark_list(cx, order->skipped)));
}

void ct_hooks_order(ct_session *session, const char *canonical, enum ct_task task, const char *name, const char *dir) {
    ct_context *cx = session->cx;
    ct_hooks *hooks = &session->hooks;
    const struct order *earlier = ct_map_get(&hooks->orders, canonical);
    if ((earlier && (earlier->task == CT_SUPPLY || earlier->task == task)) ||
        !ct_bazel_has(session->planner->bazel, CT_BAZEL_HAS_CLOSURES)) {
        return;
    }
    if (!hooks->dir) {
        hooks->dir = ct_path_join(cx, ct_session_scratch(session), "orders");
        ct_dir_make(cx, hooks->dir);
        add_file(session, "bazel_tools", BAZELS_RULES "http.bzl");
        add_file(session, "bazel_tools", BAZELS_RULES "git.bzl");
    }
    struct order *order = CT_NEW(cx, struct order);
    *order = (struct order){task, name, dir, .skips_all = ct_list_has(session->planner->config.skipped_patches, name)};
    CT_EACH(entry, session->planner->config.skipped_patches) {
        ct_list_add_optional(cx, &order->skipped,
                             ct_has_prefix(entry, CT_CONCAT(cx, name, "/")) ? ct_path_name(entry) : NULL);
    }
    ct_map_set(cx, &hooks->orders, canonical, order);
    write_order(session, canonical, order);
}

bool ct_hooks_have_stopped(const ct_session *session, const char *canonical) {
    const struct order *order = ct_map_get(&session->hooks.orders, canonical);
    return order && order->task == CT_DESCRIBE && order->is_heard;
}

void ct_hooks_end_describing(ct_session *session) {
    ct_list names = session->hooks.dir ? ct_dir_list(session->cx, session->hooks.dir) : (ct_list){0};
    CT_EACH(name, names) {
        const struct order *order = ct_map_get(&session->hooks.orders, name);
        if (order && order->task != CT_SUPPLY) {
            unlink(order_path(session, name));
            ct_map_set(session->cx, &session->hooks.orders, ct_copy(session->cx, name, strlen(name)), NULL);
        }
    }
}

bool ct_hooks_add_file(ct_session *session, const char *path) {
    const char *inside, *repository = path && session->hooks.dir ? ct_session_locate(session, path, &inside) : NULL;
    return repository && add_file(session, repository, inside);
}

/* The folder that a mirror of the repository links to. NULL if Bazel has none now. */
static const char *original_dir(ct_session *session, const char *repository, const ct_overrides *served) {
    ct_context *cx = session->cx;
    struct hooked_files *files = ct_map_get(&session->hooks.files, repository);
    if (!*repository || ct_equal(repository, "bazel_tools")) {
        return *repository ? ct_path_join(cx, session->graph->install_base, "embedded_tools")
                           : session->planner->prober->workspace_root;
    }
    const char *dir = ct_env_get(ct_bazel_flag_values(cx, served->flags, "--override_repository"), repository);
    const ct_repo *repo = ct_graph_find(session->graph, repository);
    if (!dir && repo && repo->kind == CT_MODULE) {
        dir = ct_env_get(ct_bazel_flag_values(cx, served->flags, "--override_module"), repo->name);
    }
    /* An override takes the place of what Bazel has fetched. */
    const char *fetched = ct_session_dir(session, repository);
    if (!dir && !files->moved && ct_path_exists(fetched)) {
        files->moved = ct_path_link(cx, fetched) ? ct_path_real(cx, fetched)
                                                 : CT_CONCAT(cx, ct_session_scratch(session), "/moved-", repository);
        if (!ct_path_link(cx, fetched)) {
            ct_file_move(cx, fetched, files->moved);
        }
    }
    return dir ? dir : files->moved;
}

ct_list ct_hooks_flags(ct_session *session, const ct_overrides *served) {
    ct_context *cx = session->cx;
    const ct_prober *prober = session->planner->prober;
    ct_overrides mirrors = {0};
    ct_overrides_write(cx, served, ct_session_scratch(session));
    CT_EACH(repository, session->hooks.repositories) {
        const struct hooked_files *files = ct_map_get(&session->hooks.files, repository);
        const char *dir = original_dir(session, repository, served);
        if (!dir) {
            continue;
        }
        ct_hook hook = {"repository_rule", ct_installed_text(cx, prober->inputs, prober->home, CT_HOOK_PATH),
                        ct_quote_string(cx, session->hooks.dir)};
        const char *mirror = ct_overrides_add_tree(cx, &mirrors, ct_session_scratch(session),
                                                   ct_hooked_mirror(cx, &(ct_inputs){0}, dir, files->paths, &hook));
        if (!ct_list_has(session->hooks.mirrors, mirror)) {
            ct_list_add(cx, &session->hooks.mirrors, mirror);
            ct_list_add(cx, &session->hooks.originals, dir);
        }
        ct_list_add(cx, &mirrors.flags,
                    *repository ? CT_CONCAT(cx, "--override_repository=", repository, "=", mirror)
                                : CT_CONCAT(cx, "--package_path=", mirror, ":", session->inquiry->package_path));
    }
    ct_overrides_write(cx, &mirrors, ct_session_scratch(session));
    return mirrors.flags;
}

static _Noreturn void refuse(ct_session *session, const ct_repo *repo, const struct order *order, const char *error) {
    const char *mismatch = ct_sources_mismatch(session->cx, session->planner, repo, order->dir);
    ct_fail(session->cx, CT_BAD_INPUT, "%s", mismatch ? mismatch : error);
}

/* For a rule that takes its files from no archive. */
static void take_as_it_is(ct_session *session, ct_repo *repo, const struct order *order, const char *cause) {
    if (!order->skips_all) {
        refuse(session, repo, order,
               ct_format(session->cx,
                         "the rule of @%s cannot make it from %s\n  %s\n"
                         "  put the finished repository in that folder, and add %s to repositories.skip_patches",
                         order->name, order->dir, cause, order->name));
    }
    repo->supply = CT_SUPPLIED_AS_IT_IS;
}

static ct_list listed(ct_context *cx, json_t *facts, const char *key) {
    ct_list texts = {0};
    json_t *text;
    size_t index;
    json_array_foreach(json_object_get(facts, key), index, text) { ct_list_add(cx, &texts, ct_json_string(cx, text)); }
    return texts;
}

static void refuse_unknown_patches(ct_session *session, const struct order *order, json_t *facts) {
    ct_context *cx = session->cx;
    ct_list patches = listed(cx, facts, "patches");
    CT_EACH(skipped, order->skipped) {
        if (!ct_list_has(patches, skipped)) {
            ct_fail(
                cx, CT_BAD_INPUT,
                "repositories.skip_patches has %s/%s, which is no patch of @%s\n  it has %s\n  correct it or remove it",
                order->name, skipped, order->name, patches.count ? ct_list_join(cx, patches, ", ") : "none");
        }
    }
}

static void finish(ct_session *session, ct_repo *repo, const struct order *order, json_t *facts) {
    ct_context *cx = session->cx;
    const json_t *place = json_object_get(facts, "place");
    if (order->task == CT_DESCRIBE) {
        repo->origin = CT_LOCAL;
    } else if (!place) {
        take_as_it_is(session, repo, order, "it unpacks no archive, and clones nothing");
    } else {
        refuse_unknown_patches(session, order, facts);
        repo->origin = CT_DOWNLOADED;
        ct_supplied_read(session, repo, order->dir, ct_json_string(cx, place), listed(cx, facts, "reads"));
    }
}

static bool read_report(ct_session *session, json_t *report) {
    ct_context *cx = session->cx;
    const char *canonical = ct_json_string(cx, json_object_get(report, "repository"));
    struct order *order = ct_map_get(&session->hooks.orders, canonical);
    if (!order) {
        return false;
    }
    ct_repo *repo = ct_graph_add(cx, session->graph, canonical);
    bool is_new = !order->is_heard;
    order->is_heard = true;
    if (json_object_get(report, "attributes")) {
        ct_starlark_call call = ct_declaration_of_report(cx, json_object_get(report, "attributes"));
        ct_declaration_read(cx, repo, &call);
        if (order->task != CT_SUPPLY) {
            ct_supplied_read_for_site(session, repo, &call, NULL);
        }
    } else if (json_object_get(report, "downloads")) {
        repo->origin = CT_DOWNLOADED;
    } else if (repo->supply == CT_NOT_SUPPLIED) {
        finish(session, repo, order, json_object_get(report, "finished"));
        is_new |= order->task == CT_SUPPLY;
    }
    return is_new;
}

/* A listing goes on without that patch, to find the other faults too. */
static void refuse_patch(ct_session *session, const ct_repo *repo, struct order *order, const char *error) {
    ct_context *cx = session->cx;
    const char *cure = strstr(error, CT_CONCAT(cx, "add ", order->name, "/"));
    const char *patch =
        cure ? ct_path_name(ct_copy(cx, cure + strlen("add "), strcspn(cure + strlen("add "), " "))) : NULL;
    if (!patch || !session->inquiry->is_listing || ct_list_has(order->skipped, patch) ||
        ct_sources_mismatch(cx, session->planner, repo, order->dir)) {
        refuse(session, repo, order, error);
    }
    ct_list_add(cx, &session->faults, error);
    ct_list_add(cx, &order->skipped, patch);
    write_order(session, repo->canonical, order);
}

/* `hooked` is how many files were hooked when Bazel was asked. Several repositories may have one rule. */
static bool read_failure(ct_session *session, const ct_failed_fetch *failure, size_t hooked, bool is_only_a_try) {
    ct_context *cx = session->cx;
    struct order *order = ct_map_get(&session->hooks.orders, failure->canonical);
    if (!order) {
        return false;
    }
    if (!order->is_heard && !failure->lacks_folder &&
        (ct_hooks_add_file(session, failure->rule_file) || session->hooks.file_count > hooked)) {
        return true;
    }
    ct_repo *repo = ct_graph_add(cx, session->graph, failure->canonical);
    if (order->task != CT_SUPPLY || repo->supply != CT_NOT_SUPPLIED || is_only_a_try) {
        return false;
    }
    if (failure->lacks_folder) {
        repo->supply = CT_SUPPLIED_AS_IT_IS;
    } else if (failure->own_error) {
        refuse_patch(session, repo, order, failure->own_error);
    } else if (strstr(failure->cause, "Error applying patch ") && !strstr(failure->cause, "patch command")) {
        const char *patch = strstr(failure->cause, "Error applying patch ") + strlen("Error applying patch ");
        patch = ct_path_name(ct_copy(cx, patch, strcspn(patch, ":\n")));
        refuse_patch(
            session, repo, order,
            ct_format(
                cx,
                "%s does not fit %s\n  %s\n  unpack the version of %s that the project pins; or leave that patch out: add %s/%s to repositories.skip_patches",
                patch, order->dir, failure->cause, order->name, order->name, patch));
    } else {
        take_as_it_is(session, repo, order, failure->cause);
    }
    return true;
}

bool ct_hooks_learn(ct_session *session, const ct_bazel_answer *answer, bool is_only_a_try) {
    ct_context *cx = session->cx;
    bool is_new = false;
    size_t hooked = session->hooks.file_count;
    for (const char *at = answer->log; (at = strstr(at, REPORT));) {
        at += strlen(REPORT);
        is_new |= read_report(session, ct_json_parse(cx, ct_copy(cx, at, strcspn(at, "\r\n"))));
    }
    CT_EACH_ITEM(ct_failed_fetch, failure, answer->errors.failed_fetches) {
        is_new |= read_failure(session, failure, hooked, is_only_a_try);
    }
    return is_new;
}
