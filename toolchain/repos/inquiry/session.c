#include "repos/inquiry/session.h"

#include "base/env.h"
#include "base/path.h"
#include "bazel/downloads_off.h"

const char *ct_session_scratch(const ct_session *session) { return session->inquiry->server->scratch; }

const char *ct_session_dir(const ct_session *session, const char *canonical) {
    return ct_bazel_repository_dir(session->cx, session->inquiry->server->output_base, canonical);
}

ct_bazel_client ct_session_client(ct_session *session, const ct_overrides *served, ct_list more_flags, bool downloads) {
    ct_context *cx = session->cx;
    ct_overrides_write(cx, served, ct_session_scratch(session));
    ct_list flags = ct_list_copy(cx, session->flags);
    ct_list_extend(cx, &flags, served->flags);
    if (!downloads) {
        ct_list_extend(cx, &flags,
                       ct_downloads_off_but_registries(cx, session->planner->bazel, session->registries.in_force,
                                                       session->bazel.env));
    }
    ct_list_extend(cx, &flags, more_flags);
    return ct_bazel_client_with(cx, session->bazel, flags);
}

const char *ct_session_original_path(const ct_session *session, const char *path) {
    for (size_t i = 0; path && i < session->hooks.mirrors.count; i++) {
        const char *inside = ct_path_within(path, session->hooks.mirrors.items[i]);
        if (inside) {
            return ct_path_normalize(session->cx,
                                     CT_CONCAT(session->cx, session->hooks.originals.items[i], "/", inside));
        }
    }
    return path;
}

const char *ct_session_lasting_dir(const ct_session *session, const char *canonical) {
    ct_context *cx = session->cx;
    if (!*canonical || ct_list_has(session->planner->root_files.own_names, canonical)) {
        return session->planner->prober->workspace_root;
    }
    const ct_repo *repo = ct_graph_find(session->graph, canonical);
    CT_EACH(source, session->planner->config.sources) {
        if (repo && ct_repo_is_among(repo, CT_LIST(ct_pair_name(cx, source)))) {
            return ct_pair_value(source);
        }
    }
    const char *real = ct_session_original_path(session, ct_path_real(cx, ct_session_dir(session, canonical)));
    if (!real || ct_path_within(real, ct_session_scratch(session))) {
        return repo ? repo->folder : NULL;
    }
    return real;
}

const char *ct_session_locate(const ct_session *session, const char *path, const char **inside) {
    ct_context *cx = session->cx;
    ct_label label;
    if (*path == '@' && ct_label_parse(cx, path, &label)) {
        *inside = ct_label_path(cx, label);
        return label.repository;
    }
    const char *rest = ct_path_within(path, ct_path_join(cx, session->inquiry->server->output_base, "external"));
    if (rest && strchr(rest, '/')) {
        *inside = strchr(rest, '/') + 1;
        return ct_copy(cx, rest, strcspn(rest, "/"));
    }
    *inside = ct_path_within(ct_session_original_path(session, path), session->planner->prober->workspace_root);
    return *inside ? "" : NULL;
}

const char *ct_session_file(ct_session *session, const char *label, const char *rule_file) {
    ct_context *cx = session->cx;
    const char *inside, *repository = "";
    ct_label parsed;
    if (!ct_label_parse(cx, label, &parsed)) {
        return NULL;
    }
    /* Bazel prints an attribute that is a label whole. A string, the rule resolves in its own repository. */
    if (parsed.repository) {
        repository = parsed.repository;
    } else if (rule_file && ct_session_locate(session, rule_file, &inside) &&
               !ct_equal(ct_session_locate(session, rule_file, &inside), "bazel_tools")) {
        repository = ct_session_locate(session, rule_file, &inside);
    }
    parsed.package = parsed.package ? parsed.package : "";
    const char *lasting = ct_session_lasting_dir(session, repository), *path = ct_label_path(cx, parsed);
    if (lasting) {
        ct_list_add(cx, &session->graph->files, ct_path_join(cx, lasting, path));
    }
    const char *fetched = ct_path_join(cx, ct_session_dir(session, repository), path);
    return (*repository && ct_path_exists(fetched)) || !lasting ? fetched : ct_path_join(cx, lasting, path);
}
