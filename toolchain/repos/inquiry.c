#include "repos/inquiry.h"

#include "base/env.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/flags_in_force.h"
#include "bazel/queries.h"
#include "bazel/switches.h"

enum { MOST_ROUNDS = 1000 };

static ct_repo_facts from_flags(ct_bazel_version bazel, ct_list words) {
    bool has_workspace =
        !ct_bazel_has(bazel, CT_BAZEL_LACKS_WORKSPACE) &&
        ct_switch_is_on(words, CT_LIST("enable_workspace"), !ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_NO_WORKSPACE));
    bool has_modules = ct_modules_are_on(bazel, words, ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_MODULES));
    return (ct_repo_facts){.has_modules = has_modules, .has_workspace = has_workspace};
}

ct_repo_facts ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags) {
    if (planner->config.sources.count || planner->config.absent_auto) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s needs Bazel\n  only Bazel can say how the project declares its repositories, and there is none on PATH\n"
            "  install it, or name it with --bazel",
            planner->config.sources.count ? "repositories.sources" : "`absent: auto`");
    }
    ct_repo_facts facts = from_flags(planner->bazel, flags);
    facts.is_guess = true;
    return facts;
}

static _Noreturn void refuse(ct_context *cx, const ct_bazel_answer *answer, const char *cure) {
    ct_fail(cx, CT_FAILED, "Bazel cannot read the project's repositories\n  %s\n  %s", answer->errors.summary, cure);
}

/* Bazel's own account of its flags also has those of a script around it, and of rc files that we do not know of. */
static ct_repo_facts ask_about_flags(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner) {
    ct_list args = CT_LIST("--announce_rc", "install_base", "output_base");
    ct_bazel_answer info =
        ct_bazel_ask(cx, &inquiry->bazel, (ct_bazel_question){"info", args, .doing = "starting Bazel"});
    ct_list words = ct_flags_announced(cx, info.log);
    ct_list_extend(cx, &words, inquiry->bazel.repository_flags);
    ct_repo_facts facts = from_flags(planner->bazel, words);
    facts.install_base = ct_info_value(cx, info.text, "install_base");
    facts.output_base = ct_info_value(cx, info.text, "output_base");
    if (!info.succeeded || !facts.install_base || !facts.output_base) {
        refuse(cx, &info, "make `bazel info` work in this workspace");
    }
    ct_list overrides = ct_bazel_flag_values(cx, words, "--override_repository");
    ct_list modules = ct_bazel_flag_values(cx, words, "--override_module");
    ct_list_extend(cx, &overrides, modules);
    CT_EACH(entry, overrides) {
        const char *path = ct_pair_value(entry);
        if (!ct_path_within(path, inquiry->package_dir) && !ct_path_within(path, inquiry->scratch)) {
            ct_list_add_optional(cx, &facts.overridden, *path ? entry : NULL);
        }
    }
    facts.overridden = ct_list_unique(cx, facts.overridden);
    return facts;
}

static ct_bazel_answer ask(ct_context *cx, const ct_bazel_client *client, ct_bazel_version bazel, const char *doing,
                           ct_repo_facts *facts) {
    ct_bazel_answer answer = {.succeeded = true};
    if (facts->has_modules && ct_bazel_has(bazel, CT_BAZEL_DUMPS_MAPPING)) {
        answer = ct_query_repo_mapping(cx, client, doing, &facts->canonical_names);
    }
    if (answer.succeeded && facts->has_workspace) {
        answer = ct_bazel_ask(cx, client,
                              (ct_bazel_question){"query", CT_LIST("--output=build", "//external:*"), .doing = doing});
        facts->workspace_rules = answer.succeeded ? answer.text : facts->workspace_rules;
    }
    return answer;
}

ct_bazel_client ct_inquiry_try(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                               const ct_repo_facts *facts, const ct_overrides *overrides) {
    ct_overrides_write(cx, overrides, inquiry->scratch);
    ct_list flags = ct_list_copy(cx, overrides->flags);
    if (facts->has_modules && ct_bazel_has(planner->bazel, CT_BAZEL_HAS_LOCK_FILE) && !planner->bundled.count) {
        ct_list_add(cx, &flags, "--lockfile_mode=off");
    }
    /* With any registry named, Bazel leaves its default one alone. */
    if (facts->has_modules && planner->config.absent_auto) {
        ct_list_add(cx, &flags, "--registry=file:///nonexistent");
    }
    return ct_bazel_client_with(cx, inquiry->bazel, flags);
}

static _Noreturn void refuse_failure(ct_context *cx, const ct_bazel_answer *answer) {
    const char *usual = "if it needs what an absent repository really defines, put that under repositories.sources";
    refuse(cx, answer, answer->errors.cure ? answer->errors.cure : usual);
}

ct_repo_facts ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner) {
    ct_repo_facts *facts = CT_NEW(cx, ct_repo_facts);
    *facts = ask_about_flags(cx, inquiry, planner);
    ct_bazel_answer answer = {0};
    ct_list last_flags = {0};
    for (unsigned count = 0; count < MOST_ROUNDS; count++) {
        ct_repository_plan plan = ct_planner_plan(cx, planner, &planner->config, facts, inquiry->scratch);
        ct_bazel_client client = ct_inquiry_try(cx, inquiry, planner, facts, &plan.served);
        if (answer.succeeded && ct_list_equal(client.repository_flags, last_flags)) {
            return *facts;
        }
        last_flags = client.repository_flags;
        const char *doing = ct_format(cx, "asking Bazel about the repositories (%zu served)", plan.repositories.count);
        answer = ask(cx, &client, planner->bazel, doing, facts);
        if (answer.succeeded || ct_repo_facts_learn(cx, &facts->foreign_modules, answer.errors.foreign_modules)) {
            continue;
        }
        ct_list missing = answer.errors.unavailable;
        if (!planner->config.absent_auto && missing.count) {
            refuse(cx, &answer,
                   ct_format(cx, "supply @%s; `crosstie repos TARGETS` writes the lines of crosstie.yaml that would",
                             missing.items[0]));
        }
        if (!ct_repo_facts_learn(cx, &facts->unavailable, missing)) {
            refuse_failure(cx, &answer);
        }
    }
    ct_fail(cx, CT_FAILED,
            "the project's repositories do not settle\n  Bazel had new ones in each of %d rounds\n"
            "  list them in repositories.absent, in place of auto",
            MOST_ROUNDS);
}
