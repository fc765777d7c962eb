#include "cmd/python_project.h"

#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "cmd/say.h"
#include "repos/bazel_errors.h"
#include "repos/inquiry.h"

#define ANSWER_FILE ".python"

/* The flags of the run that name one of rules_python's two flags for the version. */
static ct_list version_flags(ct_context *cx, const ct_run *run) {
    ct_list found = {0};
    ct_flag_sources sources = ct_run_bazel_flags(cx, run);
    /* The last source is the command line, which comes after our rc file anyway. */
    sources.count -= sources.count > 0;
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        CT_EACH(arg, source->args) {
            if (strstr(arg, "config_settings:python_version") || strstr(arg, "config_settings:py_freethreaded")) {
                ct_list_add(cx, &found, arg);
            }
        }
    }
    return found;
}

ct_list ct_python_question_flags(ct_context *cx, const ct_run *run) {
    ct_list flags = ct_inquiry_flags(cx, ct_run_bazel_flags(cx, run));
    ct_list_extend(cx, &flags, version_flags(cx, run));
    return flags;
}

/* Asking reads all of WORKSPACE, and may download. A command that would not do so itself does not ask. */
static bool may_ask(ct_context *cx, const ct_run *run) {
    if (run->repositories_mode == CT_REPOS_SURVEY) {
        return false;
    }
    if (!run->bazel_args.count) {
        return !run->request->options.flavor &&
               !ct_settings_text(cx, &run->settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_VERSION);
    }
    ct_list others = CT_LIST("canonicalize-flags", "clean", "config", "dump", "info", "mod", "query", "sync");
    return !ct_list_has(others, ct_run_command(run, NULL));
}

ct_python_question ct_python_question_start(ct_context *cx, const ct_run *run, const ct_site *site,
                                            ct_bazel_version bazel) {
    ct_python_question question = {.clues = {.bazel = bazel, .manifest.module_text = ""}};
    if (!site->python.id) {
        return question;
    }
    question.clues.manifest = ct_manifest_read(cx, run->request->inputs, run->workspace.root);
    question.clues.is_repository = run->request->options.is_repository;
    question.clues.wants_headers = ct_equal(site->pythons.headers, "site");
    question.clues.flags = ct_inquiry_flags(cx, ct_run_bazel_flags(cx, run));
    question.is_open = ct_python_rules_need_asking(&question.clues);
    /* The last answer may be out of date, so it serves only until the next build asks again. */
    ct_buffer last;
    if (question.is_open && (run->bazel_args.count || may_ask(cx, run)) &&
        ct_file_read(cx, ct_path_join(cx, run->workspace.package_dir, ANSWER_FILE), 16 * CT_MIB, &last) &&
        ct_python_rules_are_answered(cx, &question.clues, ct_buffer_text(last))) {
        question.answer = ct_buffer_text(last);
    }
    return question;
}

static void refuse_old_rules(ct_context *cx, const ct_run *run, const ct_python_question *question) {
    ct_project project = ct_python_rules_read(cx, &question->clues, question->answer);
    if (ct_bazel_has(question->clues.bazel, CT_BAZEL_USES_RULES_PYTHON) && project.python_features != CT_RULES_ALL) {
        ct_fail(cx, CT_FAILED,
                "the project's rules_python is too old for Bazel %s\n"
                "  it lacks toolchains or flags that the site's Python is given through\n"
                "  use rules_python 0.40.0 or later, or set python.interpreter to none in crosstie.yaml",
                question->clues.bazel.text);
    }
    if (question->clues.wants_headers && ct_list_has(question->clues.manifest.loaded, "rules_python") &&
        !(project.python_features & CT_RULES_CC_TYPE)) {
        ct_fail(cx, CT_FAILED,
                "python.headers is site, but the project's rules_python is too old\n"
                "  it has no toolchain for Python's headers\n"
                "  use rules_python 0.24.0 or later; or remove the key, and depend on %s",
                ct_workspace_label(cx, &run->workspace, "py_headers"));
    }
}

bool ct_python_question_ask(ct_context *cx, const ct_run *run, ct_python_question *question, ct_list *notes) {
    if (!question->is_open || !may_ask(cx, run)) {
        return false;
    }
    ct_inquiry inquiry = {.bazel = ct_run_bazel_command(cx, run, ct_bazel_startup_options(cx, run->bazel_args)),
                          .flags = question->clues.flags,
                          .env = run->request->invocation.env,
                          .shows_progress = ct_can_show_progress(run->request->invocation.env)};
    ct_process query;
    ct_inquiry_run(cx, &inquiry, "query", ct_python_rules_query(cx, question->clues.bazel),
                   "asking Bazel about the project's Python", &query);
    if (!ct_python_rules_are_answered(cx, &question->clues, query.output)) {
        ct_list_add(
            cx, notes,
            ct_format(cx,
                      "Bazel cannot read the project\n  %s\n"
                      "  until it can, a pin of Python's version may go unnoticed; the next build asks it again",
                      ct_errors_summary(cx, query.errors)));
        question->answer = NULL;
        return true;
    }
    if (!ct_equal(question->answer, query.output) && access(run->workspace.package_dir, W_OK) == 0) {
        ct_file_put(cx, ct_path_join(cx, run->workspace.package_dir, ANSWER_FILE), query.output);
    }
    question->answer = query.output;
    question->is_open = false;
    refuse_old_rules(cx, run, question);
    return true;
}

/* TensorFlow and jax choose their wheels by a variable, whatever else their files say. */
static const char *pin_by_variable(ct_context *cx, const ct_run *run, ct_list flags) {
    ct_list in_rc_files = {0}, entries = ct_bazel_flag_values(cx, flags, "--repo_env");
    CT_EACH(entry, entries) {
        if (strchr(entry, '=') && *entry != '=') {
            ct_env_set(cx, &in_rc_files, ct_env_name(cx, entry), ct_env_value(entry));
        }
    }
    ct_list env = ct_env_merge(cx, run->settings.env, in_rc_files);
    const ct_key *key = &ct_keys[CT_KEY_HERMETIC_PYTHON];
    const char *value = ct_env_get(env, key->variable);
    return ct_python_pin(cx, value ? value : ct_env_get(env, key->second_variable));
}

ct_project ct_python_question_project(ct_context *cx, const ct_run *run, const ct_python_question *question) {
    ct_project project = ct_python_rules_read(cx, &question->clues, question->answer);
    const char *pin = pin_by_variable(cx, run, question->clues.flags);
    if (pin) {
        project.python_pins = ct_list_copy(cx, CT_LIST(pin));
    }
    /* Our rc file comes after the project's, and would overrule it. */
    project.flag_is_free &= !version_flags(cx, run).count;
    return project;
}
