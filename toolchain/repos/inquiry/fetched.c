#include "repos/inquiry/fetched.h"

#include "base/file.h"
#include "base/path.h"
#include "starlark/file_search.h"

/* Bazel writes a repository's marker once its rule has ended well. */
bool ct_has_fetched(const ct_session *session, const char *canonical) {
    ct_context *cx = session->cx;
    const char *real = ct_path_real(cx, ct_session_dir(session, canonical));
    bool is_stand_in = real && ct_path_within(real, ct_path_join(cx, ct_session_scratch(session), "..."));
    return real && !is_stand_in && ct_path_exists(ct_session_dir(session, CT_CONCAT(cx, "@", canonical, ".marker")));
}

void ct_fetched_keep_asking(ct_session *session, ct_repo *repo, ct_list spellings) {
    ct_context *cx = session->cx;
    const char *dir = ct_session_dir(session, repo->canonical);
    ct_list paths = ct_starlark_files(cx, &(ct_inputs){0}, dir);
    CT_EACH(path, paths) {
        const char *text = ct_starlark_file_text(cx, &(ct_inputs){0}, path);
        bool asks = false;
        CT_EACH(spelling, spellings) {
            asks |= text && strstr(text, spelling);
        }
        if (asks) {
            ct_tree_add(cx, &repo->asking, ct_path_within(path, dir), CT_TEXT_FILE, text);
        }
    }
}

/* A folder that lasts is read where it is, and a registry's module only for the libraries that it depends on. */
static bool is_unread(ct_session *session, const char *canonical) {
    const ct_repo *known = ct_graph_find(session->graph, canonical);
    bool is_of_registry = known && known->kind == CT_MODULE && known->registry;
    return !is_of_registry && ct_has_fetched(session, canonical) && !ct_session_lasting_dir(session, canonical) &&
           ct_map_add_key(session->cx, &session->read_users, canonical);
}

bool ct_fetched_read_new(ct_session *session) {
    ct_context *cx = session->cx;
    ct_list canonicals = ct_list_sorted_set(cx, ct_dir_list(cx, ct_session_dir(session, "")));
    bool has_news = false;
    CT_EACH(canonical, canonicals) {
        if (is_unread(session, canonical)) {
            ct_repo *repo = ct_graph_add(cx, session->graph, canonical);
            ct_fetched_keep_asking(session, repo, CT_LIST("\"@", "'@"));
            has_news |= repo->asking.count;
        }
    }
    return has_news;
}
