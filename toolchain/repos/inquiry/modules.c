#include "repos/inquiry/modules.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/queries.h"
#include "bazel/url.h"
#include "repos/inquiry/asking.h"
#include "repos/inquiry/hooks.h"
#include "repos/inquiry/outlines.h"
#include "repos/serve_sources.h"
#include "repos/site_match.h"
#include "starlark/file_search.h"
#include "starlark/module_file.h"

enum { MOST_ROUNDS = 1000 };

static bool dumps_mappings(const ct_session *session) {
    return ct_bazel_has(session->planner->bazel, CT_BAZEL_DUMPS_MAPPING);
}

/* WORKSPACE may load from any module, and none is served yet. */
static ct_list without_workspace(const ct_session *session) {
    return session->graph->has_workspace && dumps_mappings(session)
               ? ct_list_copy(session->cx, CT_LIST("--noenable_workspace"))
               : (ct_list){0};
}

ct_bazel_question ct_modules_question(const ct_session *session) {
    ct_list args = dumps_mappings(session) ? CT_LIST("dump_repo_mapping", "", "bazel_tools") : CT_LIST("set()");
    return (ct_bazel_question){dumps_mappings(session) ? "mod" : "query", ct_list_copy(session->cx, args),
                               .is_profiled = true};
}

static ct_repo *add_module(ct_session *session, const char *canonical) {
    ct_repo *repo = ct_graph_add(session->cx, session->graph, canonical);
    repo->kind = repo->kind == CT_OF_WORKSPACE ? CT_MODULE : repo->kind;
    return repo;
}

/* `version` is NULL for one that an override names. */
static const char *canonical_name(const ct_session *session, const char *name, const char *version, bool has_several) {
    ct_context *cx = session->cx;
    if (ct_equal(name, "platforms")) {
        return name;
    }
    if (!dumps_mappings(session)) {
        return CT_CONCAT(cx, name, "~", version ? version : "override");
    }
    return CT_CONCAT(cx, name, session->separator, has_several && version ? version : "");
}

/* The parts of modules/NAME/VERSION/source.json in a registry's URL, or none. */
static ct_list source_file_parts(ct_context *cx, const char *url) {
    ct_list parts = ct_list_split(cx, ct_url_registry_path(cx, url), "/");
    return parts.count == 4 && ct_equal(parts.items[3], "source.json") ? parts : (ct_list){0};
}

static bool add_selected(ct_session *session, const char *url, ct_list parts, bool has_several, bool may_rise) {
    ct_context *cx = session->cx;
    const char *canonical = canonical_name(session, parts.items[1], parts.items[2], has_several);
    const ct_repo *known = ct_graph_find(session->graph, canonical);
    if (known && known->version && !may_rise) {
        return false;
    }
    bool is_new = !known || !ct_equal(known->version, parts.items[2]);
    ct_repo *repo = add_module(session, canonical);
    const char *registry = ct_copy(cx, url, strlen(url) - strlen(ct_url_registry_path(cx, url)) - 1);
    repo->version = parts.items[2];
    repo->is_unlisted =
        session->registries.stubs && ct_equal(ct_url_file_path(cx, registry), session->registries.stubs);
    repo->registry = repo->is_unlisted ? NULL : registry;
    repo->origin = ct_session_is_overridden(session, repo) ? CT_OVERRIDDEN
                   : repo->origin                          ? repo->origin
                                                           : CT_DOWNLOADED;
    repo->is_unavailable = repo->is_unlisted || !ct_has_prefix(registry, "file:");
    return is_new;
}

static bool learn(ct_session *session, unsigned since, bool may_rise) {
    ct_context *cx = session->cx;
    const ct_own_server *server = session->inquiry->server;
    bool is_new = false;
    for (unsigned question = since + 1; question <= server->records.count; question++) {
        ct_list urls = ct_own_server_registry_reads(cx, server, question);
        ct_map once = {0}, several = {0};
        ct_list_sort(urls);
        CT_EACH(url, urls) {
            ct_list parts = source_file_parts(cx, url);
            if (parts.count && !ct_map_add_key(cx, &once, parts.items[1])) {
                ct_map_add_key(cx, &several, parts.items[1]);
            }
            ct_list_add_optional(cx, &session->graph->files, ct_url_file_path(cx, url));
        }
        CT_EACH(url, urls) {
            ct_list parts = source_file_parts(cx, url);
            is_new |= parts.count && add_selected(session, url, parts, ct_map_get(&several, parts.items[1]), may_rise);
        }
    }
    return is_new;
}

bool ct_modules_learn(ct_session *session, unsigned since) { return learn(session, since, false); }

/* The modules that an override takes from elsewhere than a registry. Bazel has fetched each, to read its MODULE.bazel.
 */
static void add_fetched(ct_session *session) {
    ct_context *cx = session->cx;
    const char *external = ct_session_dir(session, "");
    ct_list names = ct_list_sorted_set(cx, ct_dir_list(cx, external));
    CT_EACH(name, names) {
        bool is_module =
            ct_equal(name, "platforms") || (*name != '@' && strpbrk(name, "~+") && !ct_canonical_is_of_extension(name));
        ct_repo *repo = is_module ? add_module(session, name) : NULL;
        if (!repo || repo->origin != CT_ORIGIN_UNKNOWN || repo->supply != CT_NOT_SUPPLIED) {
            continue;
        }
        const char *path = ct_path_join(cx, external, name);
        repo->folder = ct_path_link(cx, path) ? ct_path_real(cx, path) : NULL;
        repo->origin = ct_session_is_overridden(session, repo) ? CT_OVERRIDDEN
                       : repo->folder                          ? CT_LOCAL
                                                               : CT_DOWNLOADED;
        ct_list_add_optional(cx, &session->graph->folders, repo->folder);
    }
}

static void read_mapping(ct_session *session, const char *owner, const char *line) {
    ct_context *cx = session->cx;
    ct_list entries = ct_query_mapping(cx, line), sees = {0};
    CT_EACH(entry, entries) {
        const char *canonical = ct_pair_value(entry);
        if (!strpbrk(canonical, "~+") && !ct_equal(canonical, "platforms")) {
            continue;
        }
        ct_repo *repo = add_module(session, canonical);
        session->separator = session->separator || !strpbrk(canonical, "~+") ? session->separator
                                                                             : ct_copy(cx, strpbrk(canonical, "~+"), 1);
        ct_list_add(cx, &sees, entry);
        if (!*owner) {
            repo->is_direct = true;
            ct_graph_add_alias(cx, session->graph, repo, ct_pair_name(cx, entry));
        }
        if (repo->kind == CT_OF_EXTENSION && ct_session_is_overridden(session, repo)) {
            repo->origin = CT_OVERRIDDEN;
        }
    }
    if (*owner) {
        ct_repo *repo = add_module(session, owner);
        repo->sees = sees;
        repo->origin = ct_equal(owner, "bazel_tools") ? CT_LOCAL : repo->origin;
    }
}

static void read_mappings(ct_session *session, ct_list owners, const char *answer) {
    ct_list lines = ct_list_split(session->cx, answer, "\n");
    if (lines.count != owners.count) {
        ct_fail(session->cx, CT_FAILED,
                "%s does not say what the project calls its repositories\n"
                "  it dropped an empty argument, as a script does that passes on $*\n"
                "  make it pass on \"$@\", or name the real Bazel with --bazel",
                session->bazel.command.items[0]);
    }
    for (size_t i = 0; i < lines.count; i++) {
        read_mapping(session, owners.items[i], lines.items[i]);
    }
}

/* Before 7.1 Bazel cannot be asked. A wrong name here only keeps the settings from using it. */
static void read_names_from_text(ct_session *session) {
    ct_context *cx = session->cx;
    ct_module_file file = ct_module_file_read(cx, session->planner->root_files.module_text);
    CT_EACH_ITEM(ct_module_mention, dependency, file) {
        ct_list canonicals = ct_graph_named(cx, session->graph, dependency->name);
        CT_EACH(canonical, canonicals) {
            ct_repo *repo = ct_graph_find(session->graph, canonical);
            repo->is_direct = true;
            ct_graph_add_alias(cx, session->graph, repo, dependency->repo_name ? dependency->repo_name : repo->name);
        }
    }
}

/* An archive_override is fetched before Bazel has shown how it spells names. */
static void order_under_any_spelling(ct_session *session, const char *name, enum ct_task task, const char *dir) {
    ct_list suffixes = CT_LIST("+", "~", "~override");
    CT_EACH(suffix, suffixes) {
        if (!strpbrk(name, "{~+/")) {
            ct_hooks_order(session, CT_CONCAT(session->cx, name, suffix), task, name, dir);
        }
    }
}

static void order_ahead(ct_session *session) {
    const ct_planner *planner = session->planner;
    CT_EACH(source, planner->config.sources) {
        order_under_any_spelling(session, ct_pair_name(session->cx, source), CT_SUPPLY, ct_pair_value(source));
    }
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        CT_EACH(name, choice->library->recipe->repositories) {
            order_under_any_spelling(session, name, CT_DESCRIBE, NULL);
        }
    }
}

/* The folders, and an empty module for each override that has not been fetched. */
static ct_overrides overrides_so_far(ct_session *session) {
    ct_context *cx = session->cx;
    ct_repository_plan plan =
        ct_planner_plan_module_folders(cx, session->planner, session->graph, ct_session_scratch(session));
    CT_EACH_REPO(repo, session->graph) {
        bool is_unfetched = repo->is_unavailable || ct_hooks_have_stopped(session, repo->canonical);
        if (repo->kind == CT_MODULE && !repo->version && is_unfetched && !repo->is_pruned &&
            !ct_repository_plan_find(&plan, repo->canonical)) {
            ct_draft stub = ct_draft_start(repo->name);
            const char *dir =
                ct_overrides_add_tree(cx, &plan.served, ct_session_scratch(session), ct_draft_finish(cx, &stub));
            ct_list_add(cx, &plan.served.flags, CT_CONCAT(cx, "--override_module=", repo->name, "=", dir));
        }
    }
    return plan.served;
}

static ct_overrides select_modules(ct_session *session, bool downloads) {
    ct_context *cx = session->cx;
    ct_overrides served = overrides_so_far(session);
    unsigned since = 0;
    for (unsigned count = 0; count < MOST_ROUNDS; count++) {
        bool has_learned;
        ct_bazel_answer answer = ct_session_ask(
            session, &served, (ct_step){ct_modules_question(session), downloads, .flags = without_workspace(session)},
            &has_learned);
        if (!answer.succeeded && !has_learned) {
            ct_session_refuse(session, &answer);
        }
        if (answer.succeeded && dumps_mappings(session)) {
            read_mappings(session, CT_LIST("", "bazel_tools"), answer.text);
        }
        if (answer.succeeded) {
            learn(session, since, true);
            since = session->inquiry->server->records.count;
            add_fetched(session);
        }
        ct_list last = served.flags;
        served = overrides_so_far(session);
        if (answer.succeeded && ct_list_equal(last, served.flags)) {
            return served;
        }
    }
    ct_fail(
        cx, CT_FAILED,
        "the project's modules do not settle\n  Bazel lacked another in each of %d rounds\n  name a registry that has them, with --registry",
        MOST_ROUNDS);
}

static const char *version_asked(ct_context *cx, const char *module_text, const char *name) {
    ct_module_file file = ct_module_file_read(cx, module_text);
    CT_EACH_ITEM(ct_module_mention, dependency, file) {
        if (ct_equal(dependency->name, name)) {
            return dependency->version;
        }
    }
    return NULL;
}

/* Bazel's own tools ask for a new zlib, which says nothing of what the project's code needs. */
static void find_own_pins(ct_session *session) {
    ct_context *cx = session->cx;
    const char *tools = ct_starlark_file_text(
        cx, &(ct_inputs){0}, ct_path_join(cx, session->graph->install_base, "embedded_tools/MODULE.bazel"));
    CT_EACH_REPO(repo, session->graph) {
        bool is_candidate = repo->kind == CT_MODULE && ct_site_candidate(cx, session->planner, repo);
        if (is_candidate && repo->version && ct_equal(version_asked(cx, tools, repo->name), repo->version)) {
            const char *pin =
                repo->is_direct ? version_asked(cx, session->planner->root_files.module_text, repo->name) : "0";
            repo->own_pin = ct_equal(pin, repo->version) ? NULL : pin;
        }
    }
}

/* Another module that uses it may need the selected version. So may one of which nothing is known. */
static void drop_shared_pins(ct_session *session, bool is_known) {
    CT_EACH_REPO(user, session->graph) {
        user->own_pin = is_known ? user->own_pin : NULL;
        CT_EACH(entry, user->sees) {
            ct_repo *used = ct_graph_find(session->graph, ct_pair_value(entry));
            if (used && used != user && !ct_equal(user->canonical, "bazel_tools")) {
                used->own_pin = NULL;
            }
        }
    }
}

/* Only where a name may mean a repository of another module's extension, or a module's files are scanned. */
static void ask_what_modules_see(ct_session *session, const ct_overrides *served) {
    ct_context *cx = session->cx;
    const ct_repo_config *config = &session->planner->config;
    bool is_needed = session->inquiry->is_listing || config->site.count || config->site_all || config->sources.count ||
                     config->absent.count ||
                     (config->absent_auto && (served->flags.count || session->graph->folders.count));
    ct_list owners = {0}, args = ct_list_copy(cx, CT_LIST("dump_repo_mapping"));
    CT_EACH_REPO(repo, session->graph) {

        bool is_in_graph = repo->kind == CT_MODULE && !repo->is_pruned && !repo->sees.count;
        ct_list_add_optional(cx, &owners,
                             is_in_graph && (!repo->is_unlisted || served->flags.count) ? repo->canonical : NULL);
    }
    if (!is_needed || !owners.count || !dumps_mappings(session)) {
        drop_shared_pins(session, !owners.count);
        return;
    }
    ct_list_extend(cx, &args, owners);
    bool has_learned;
    ct_bazel_answer answer = ct_session_ask(
        session, served, (ct_step){{"mod", .args = args}, .flags = without_workspace(session)}, &has_learned);
    if (answer.succeeded) {
        read_mappings(session, owners, answer.text);
    }
    session->knows_what_modules_see = answer.succeeded;
    drop_shared_pins(session, answer.succeeded);
}

static const char *folder_of(const ct_session *session, const ct_repo *repo, const char **name) {
    CT_EACH(source, session->planner->config.sources) {
        *name = ct_pair_name(session->cx, source);
        if (ct_repo_is_among(repo, CT_LIST(*name))) {
            return ct_pair_value(source);
        }
    }
    return NULL;
}

/* The first question runs rules that download only a registry's patches, if anything. The second finds what can be had
 * with the settings' own downloads. */
static void run_rules(ct_session *session, const ct_overrides *served, bool downloads) {
    ct_context *cx = session->cx;
    ct_list ordered = {0}, tried = {0};
    CT_EACH_REPO(repo, session->graph) {
        const char *name, *dir = repo->kind == CT_MODULE ? folder_of(session, repo, &name) : NULL;
        const ct_library *library =
            repo->kind == CT_MODULE && !dir ? ct_site_candidate(cx, session->planner, repo) : NULL;
        bool is_listed = repo->registry && repo->origin == CT_DOWNLOADED;
        if (dir && is_listed && ct_sources_await_rule(repo)) {
            ct_hooks_order(session, repo->canonical, CT_SUPPLY, name, dir);
            ct_list_add(cx, &ordered, repo->canonical);
        } else if ((library || session->inquiry->is_listing) && is_listed) {
            ct_hooks_order(session, repo->canonical, CT_DESCRIBE, repo->name, NULL);
            ct_list_add(cx, &ordered, repo->canonical);
        }
        if (!downloads && !dir && is_listed && !repo->is_unavailable && !ct_is_bundled(session->planner, repo)) {
            ct_list_add(cx, &tried, repo->canonical);
        }
    }

    ct_session_fetch(session, served, ordered, (ct_step){.downloads = true, .flags = without_workspace(session)});
    ct_hooks_end_describing(session);
    ct_session_fetch(session, served, tried, (ct_step){.flags = without_workspace(session)});

    CT_EACH(canonical, tried) {
        ct_list_add_optional(cx, &session->graph->folders, ct_session_lasting_dir(session, canonical));
    }
}

void ct_modules_find(ct_session *session) {
    bool downloads = !session->planner->config.absent_auto;
    order_ahead(session);
    ct_overrides served = select_modules(session, downloads);
    if (!dumps_mappings(session)) {
        read_names_from_text(session);
    }
    find_own_pins(session);
    ask_what_modules_see(session, &served);
    run_rules(session, &served, downloads);
    /* Before any stand-in takes a module's dependencies out of the graph. */
    for (bool goes_on = true; goes_on;) {
        ct_repository_plan plan = ct_planner_plan(session->cx, session->planner, &session->planner->config,
                                                  session->graph, ct_session_scratch(session));
        goes_on = ct_outlines_find(session, &plan, &served, without_workspace(session), true);
    }
    if (session->inquiry->on_module_graph) {
        ct_bazel_client client = ct_session_client(session, &served, without_workspace(session), downloads);
        session->inquiry->on_module_graph(session->cx, session->inquiry->owner, &client);
    }
}
