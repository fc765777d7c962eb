#include "repos/inquiry/asking.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/queries.h"
#include "repos/inquiry/hooks.h"
#include "repos/inquiry/registries.h"

bool ct_session_is_overridden(const ct_session *session, const ct_repo *repo) {
    return ct_env_get(session->overridden, repo->canonical) ||
           (repo->kind == CT_MODULE &&
            ct_env_get(session->overridden, CT_CONCAT(session->cx, "module ", repo->name))) ||
           (repo->is_direct && ct_bazel_has(session->planner->bazel, CT_BAZEL_LACKS_WORKSPACE) &&
            ct_env_get(session->overridden, repo->alias ? repo->alias : repo->name));
}

/* A source archive leaves each git submodule empty. */
static bool is_empty_folder(const ct_session *session, const ct_failed_fetch *failure) {
    const char *dir = ct_session_dir(session, failure->canonical);
    return failure->lacks_folder && !ct_dir_list(session->cx, dir).count;
}

bool ct_session_learn_unavailable(ct_session *session, const ct_bazel_errors *errors) {
    ct_context *cx = session->cx;
    bool is_new = false;
    CT_EACH_ITEM(ct_failed_fetch, failure, errors->failed_fetches) {
        if (failure->needs_network || is_empty_folder(session, failure)) {
            ct_repo *repo = ct_graph_add(cx, session->graph, failure->canonical);
            is_new |= !repo->is_unavailable;
            repo->is_unavailable = true;
            repo->origin = CT_DOWNLOADED;
            const char *real = ct_path_real(cx, ct_session_dir(session, repo->canonical));
            ct_list_add_optional(cx, &session->graph->files, failure->lacks_folder ? real : NULL);
        }
    }
    CT_EACH(name, errors->undeclared) {
        if (session->graph->has_workspace && !ct_graph_find(session->graph, name)) {
            ct_graph_add(cx, session->graph, name)->origin = CT_UNDECLARED;
            is_new = true;
        }
    }
    return is_new;
}

/* Bazel refuses an override of a module that is not in the graph. If it still does so once ours is gone, the override
 * is the project's. */
static bool learn_pruned(ct_session *session, ct_list names) {
    bool is_new = false, holds_more = false;
    CT_EACH(name, names) {
        ct_list canonicals = ct_graph_named(session->cx, session->graph, name);
        CT_EACH(canonical, canonicals) {
            ct_repo *repo = ct_graph_find(session->graph, canonical);
            if (repo->kind == CT_MODULE && !repo->is_held) {
                holds_more |= repo->is_held = repo->is_pruned;
                is_new = repo->is_pruned = true;
            }
        }
    }
    /* What it needs comes back with it. */
    CT_EACH_REPO(repo, session->graph) { repo->is_pruned &= !holds_more; }
    return is_new;
}

ct_bazel_answer ct_session_ask(ct_session *session, const ct_overrides *served, ct_step step, bool *has_learned) {
    ct_context *cx = session->cx;
    ct_list flags = ct_list_copy(cx, ct_hooks_flags(session, served));
    ct_list_extend(cx, &flags, step.flags);
    ct_bazel_client client = ct_session_client(session, served, flags, step.downloads);
    step.question.doing = step.question.doing ? step.question.doing : "asking Bazel about the repositories";
    ct_bazel_answer answer = ct_bazel_ask(cx, &client, step.question);
    ct_list_extend(cx, &session->needed,
                   session->inquiry->is_listing && answer.succeeded ? answer.errors.needed : (ct_list){0});
    bool has_news = ct_hooks_learn(session, &answer, step.is_only_a_try);
    has_news |= learn_pruned(session, answer.errors.foreign_modules);
    has_news |= session->graph->has_modules && ct_registries_learn(session, &answer.errors);
    /* A rule that has only now been hooked has not had its chance. */
    *has_learned = has_news || (!step.is_only_a_try && ct_session_learn_unavailable(session, &answer.errors));
    return answer;
}

void ct_session_fetch(ct_session *session, const ct_overrides *served, ct_list canonicals, ct_step step) {
    ct_context *cx = session->cx;
    step.question =
        ct_query_fetch(cx, session->planner->bazel, canonicals, ct_path_join(cx, ct_session_scratch(session), "query"));
    for (bool goes_on = canonicals.count; goes_on;) {
        size_t changes = session->hooks.file_count + session->faults.count;
        ct_bazel_answer answer = ct_session_ask(session, served, step, &goes_on);
        goes_on = session->hooks.file_count + session->faults.count > changes;
        if (!goes_on) {
            ct_session_learn_unavailable(session, &answer.errors);
        }
    }
}

void ct_session_refuse(ct_session *session, const ct_bazel_answer *answer) {
    ct_context *cx = session->cx;
    const char *cure = answer->errors.cure;
    CT_EACH_ITEM(ct_failed_fetch, failure, answer->errors.failed_fetches) {
        if (!cure && failure->needs_network && !session->planner->config.absent_auto) {
            cure = ct_format(cx, "supply @%s; `crosstie repos TARGETS` writes the lines of crosstie.yaml that would",
                             ct_canonical_plain_name(cx, failure->canonical));
        }
    }
    ct_fail(cx, CT_FAILED, "Bazel cannot read the project's repositories\n  %s\n  %s",
            answer->errors.own_error ? answer->errors.own_error : answer->errors.summary,
            cure ? cure : "if it needs what an absent repository really defines, put that under repositories.sources");
}
