#include "repos/inquiry/registries.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/url.h"
#include "starlark/file_search.h"
#include "starlark/module_file.h"

static bool add_stub(ct_session *session, const char *name, const char *version) {
    ct_context *cx = session->cx;
    ct_registries *registries = &session->registries;
    if (!ct_is_repository_name(name) || !ct_is_repository_name(version) ||
        !ct_map_add_key(cx, &registries->stubbed, CT_CONCAT(cx, name, "@", version))) {
        return false;
    }
    const char *dir = CT_CONCAT(cx, registries->stubs, "/modules/", name, "/", version);
    ct_dir_make(cx, dir);
    ct_file_put(cx, ct_path_join(cx, dir, "MODULE.bazel"),
                ct_format(cx, "module(name = \"%s\", version = \"%s\")\n", name, version));
    ct_file_put(
        cx, ct_path_join(cx, dir, "source.json"),
        "{\"url\": \"https://stub.invalid/stub.tar\", \"integrity\": \"sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\"}\n");
    ct_file_put(cx, CT_CONCAT(cx, registries->stubs, "/modules/", name, "/metadata.json"),
                "{\"versions\": [], \"yanked_versions\": {}}\n");
    return true;
}

static void add_stubs_for(ct_session *session, const char *module_text) {
    ct_module_file file = ct_module_file_read(session->cx, module_text);
    CT_EACH_ITEM(ct_module_mention, dependency, file) {
        add_stub(session, dependency->name, dependency->version);
    }
}

/* These only spare questions: Bazel passes over a stub that it does not need, and names one that is lacking. */
static void add_likely_stubs(ct_session *session) {
    ct_context *cx = session->cx;
    const ct_planner *planner = session->planner;
    const char *external = ct_session_dir(session, "");
    ct_list dirs = ct_list_copy(cx, CT_LIST(ct_path_join(cx, session->graph->install_base, "embedded_tools")));
    ct_list fetched = ct_dir_list(cx, external);
    CT_EACH(name, fetched) {
        ct_list_add_optional(cx, &dirs, *name == '@' ? NULL : ct_path_join(cx, external, name));
    }
    CT_EACH(source, planner->config.sources) {
        ct_list_add(cx, &dirs, ct_pair_value(source));
    }
    CT_EACH_ITEM(ct_choice, choice, planner->choices) {
        ct_list_add_optional(cx, &dirs, choice->library->folder);
    }
    ct_list_extend(cx, &dirs, session->graph->folders);
    add_stubs_for(session, planner->root_files.module_text);
    CT_EACH(dir, dirs) {
        add_stubs_for(session, ct_starlark_file_text(cx, &(ct_inputs){0}, ct_path_join(cx, dir, "MODULE.bazel")));
    }
}

static ct_list folders_among(ct_context *cx, ct_list urls) {
    ct_list folders = {0};
    CT_EACH(url, urls) {
        ct_list_add_optional(cx, &folders, ct_has_prefix(url, "file:") ? url : NULL);
    }
    return folders;
}

/* Puts those and the stubs in force. Forcing them restarts the server, so a flag does it where it can. */
static void use(ct_session *session, ct_list urls) {
    ct_context *cx = session->cx;
    ct_registries *registries = &session->registries;
    const ct_inquiry *inquiry = session->inquiry;
    if (!registries->stubs) {
        registries->stubs = ct_path_join(cx, ct_session_scratch(session), "stubs");
        ct_dir_make(cx, registries->stubs);
        ct_file_put(cx, ct_path_join(cx, registries->stubs, "bazel_registry.json"), "{\"mirrors\": []}\n");
    }
    add_likely_stubs(session);
    registries->in_force = urls;
    bool only_adds = !inquiry->registries.count && ct_list_equal(urls, registries->given);
    ct_list all = ct_list_copy(cx, only_adds && !registries->is_default ? (ct_list){0} : urls), flags = {0};
    ct_list_add(cx, &all, ct_url_of_path(cx, registries->stubs));
    CT_EACH(url, all) {
        ct_list_add(cx, &flags, CT_CONCAT(cx, "--registry=", url));
    }
    session->bazel = only_adds || registries->is_default ? ct_bazel_client_with(cx, inquiry->bazel, flags)
                                                         : inquiry->with_registries(cx, inquiry->owner, all);
}

void ct_registries_start(ct_session *session, ct_list named, bool may_use_network) {
    ct_context *cx = session->cx;
    ct_registries *registries = &session->registries;
    named = session->inquiry->registries.count ? session->inquiry->registries : ct_list_unique(cx, named);
    registries->is_default = !named.count;
    registries->given = registries->in_force = named.count ? named : ct_list_copy(cx, CT_LIST(CT_DEFAULT_REGISTRY));
    /* A bundle's copy has all that its fetch needed, and adding to it would cost a second server. */
    if (!session->inquiry->registries.count) {
        use(session, may_use_network ? registries->given : folders_among(cx, registries->given));
    }
}

bool ct_registries_learn(ct_session *session, const ct_bazel_errors *errors) {
    ct_context *cx = session->cx;
    ct_registries *registries = &session->registries;
    ct_list folders = folders_among(cx, registries->in_force);
    if (errors->silent_registry && folders.count < registries->in_force.count) {
        /* A later one may have other versions, so nothing is taken from the network at all. */
        session->graph->silent_registry = errors->silent_registry;
        use(session, folders);
        return true;
    }
    const char *module = errors->silent_registry ? NULL : errors->missing_module,
               *mark = module ? strchr(module, '@') : NULL;
    if (!mark) {
        return false;
    }
    size_t known = registries->stubbed.count;
    use(session, registries->in_force);
    add_stub(session, ct_copy(cx, module, (size_t)(mark - module)), mark + 1);
    return registries->stubbed.count > known;
}

ct_list ct_registries_offline(const ct_session *session) {
    const ct_registries *registries = &session->registries;
    ct_list folders = folders_among(session->cx, registries->given);
    return folders.count < registries->given.count ? folders : (ct_list){0};
}
