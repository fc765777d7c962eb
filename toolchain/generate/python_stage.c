#include "generate/python_stage.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "inputs/state_file.h"
#include "python/rules_python.h"
#include "starlark/file_search.h"

#define ANSWER_FILE ".python"

ct_list ct_python_version_flags(ct_context *cx, const ct_run *run) {
    ct_list found = {0};
    /* The command line comes after our rc file anyway. */
    ct_flag_sources sources = ct_flags_of_rc_files(cx, ct_run_bazel_flags(cx, run));
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        CT_EACH(arg, source->args) {
            if (strstr(arg, "config_settings:python_version") || strstr(arg, "config_settings:py_freethreaded")) {
                ct_list_add(cx, &found, arg);
            }
        }
    }
    return found;
}

/* Asking reads all of WORKSPACE, and may download. A command that would not do so itself does not ask. */
static bool may_ask(ct_context *cx, const ct_run *run) {
    if (run->purpose == CT_FOR_LISTING) {
        return false;
    }
    if (!run->bazel_args.count) {
        return !run->request->options.flavor &&
               !ct_settings_text(cx, &run->settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_VERSION);
    }
    ct_list others = CT_LIST("canonicalize-flags", "clean", "config", "dump", "info", "mod", "query", "sync");
    return !ct_list_has(others, ct_run_command(run, NULL));
}

static const char *last_answer(ct_context *cx, const ct_run *run, const ct_python_clues *clues) {
    const char *path = ct_path_join(cx, run->workspace.package_dir, ANSWER_FILE);
    const char *answer = ct_list_first(ct_state_load_row(cx, path, "answer"));
    return answer && ct_python_rules_are_answered(cx, clues, answer) ? answer : NULL;
}

void ct_python_facts_save(ct_context *cx, const char *package_dir, const ct_python_facts *facts) {
    if (facts->answer) {
        ct_state_save_row(cx, ct_path_join(cx, package_dir, ANSWER_FILE), "answer", CT_LIST(facts->answer));
    }
}

static void refuse_old_rules(ct_context *cx, const ct_run *run, const ct_python_clues *clues, const char *answer) {
    ct_python_project project = ct_python_rules_read(cx, clues, answer);
    if (ct_bazel_has(clues->bazel, CT_BAZEL_USES_RULES_PYTHON) && project.python_features != CT_RULES_ALL) {
        ct_fail(cx, CT_FAILED,
                "the project's rules_python is too old for Bazel %s\n"
                "  it lacks toolchains or flags that the site's Python is given through\n"
                "  use rules_python 0.40.0 or later, or set python.interpreter to none in crosstie.yaml",
                clues->bazel.text);
    }
    if (clues->wants_headers && ct_list_has(clues->root_files.loaded, "rules_python") &&
        !(project.python_features & CT_RULES_CC_TYPE)) {
        ct_fail(cx, CT_FAILED,
                "python.headers is site, but the project's rules_python is too old\n"
                "  it has no toolchain for Python's headers\n"
                "  use rules_python 0.24.0 or later; or remove the key, and depend on %s",
                ct_workspace_label(cx, &run->workspace, "py_headers"));
    }
}

/* A pin may stand in a macro of a repository that WORKSPACE takes from this disk. */
static void watch_local_macros(ct_context *cx, const ct_run *run, const ct_python_clues *clues) {
    ct_inputs *inputs = run->request->inputs;
    ct_list places = {0}, overrides = ct_bazel_flag_values(cx, clues->flags, "--override_repository");
    CT_EACH(entry, overrides) {
        const char *dir = ct_bazel_override_dir(cx, inputs, run->workspace.root, run->request->invocation.env, entry);
        ct_list_add_optional(cx, &places, dir ? CT_CONCAT(cx, ct_pair_name(cx, entry), "=", dir) : NULL);
    }
    CT_EACH(text, clues->root_files.texts) {
        ct_starlark_calls calls =
            ct_starlark_read(cx, text, CT_LIST("local_repository", "native.local_repository")).calls;
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            const char *name = ct_call_string(call, "name"), *path = ct_call_string(call, "path");
            ct_list_add_optional(cx, &places, name && path ? CT_CONCAT(cx, name, "=", path) : NULL);
        }
    }
    CT_EACH(place, places) {
        if (!ct_list_has(clues->root_files.loaded, ct_pair_name(cx, place))) {
            continue;
        }
        ct_list files = ct_starlark_files(cx, inputs, ct_path_anchor(cx, run->workspace.root, ct_pair_value(place)));
        CT_EACH(file, files) {
            if (ct_has_suffix(file, ".bzl")) {
                ct_inputs_watch(cx, inputs, file);
            }
        }
    }
}

/* NULL if Bazel cannot say. */
static const char *ask(ct_context *cx, const ct_probed *probed, const ct_served_repositories *served,
                       const ct_python_clues *clues) {
    watch_local_macros(cx, probed->run, clues);
    ct_bazel_client client = ct_staged_client(cx, probed, &served->overrides);
    if (probed->run->server) {
        client = ct_own_server_client(cx, probed->run->server, client, probed->bazel);
    }
    ct_bazel_question question = {"query", ct_python_rules_query(cx, probed->bazel),
                                  .doing = "asking Bazel about the project's Python"};
    ct_bazel_answer answer = ct_bazel_ask(cx, &client, question);
    if (!ct_python_rules_are_answered(cx, clues, answer.text)) {
        ct_note(cx,
                "Bazel cannot read the project\n  %s\n"
                "  until it can, a pin of Python's version may go unnoticed; the next build asks it again",
                answer.errors.summary);
        return NULL;
    }
    refuse_old_rules(cx, probed->run, clues, answer.text);
    return answer.text;
}

/* TensorFlow and jax choose their wheels by a variable, whatever else their files say. */
static const char *pin_by_variable(ct_context *cx, const ct_run *run, const ct_python_clues *clues) {
    ct_list env = ct_flags_repository_env(cx, run->settings.env, ct_flags_for_query(cx, clues->flags, clues->bazel));
    const ct_key *key = &ct_keys[CT_KEY_HERMETIC_PYTHON];
    const char *value = ct_env_get(env, key->variable);
    return ct_python_pin(cx, value ? value : ct_env_get(env, key->second_variable));
}

static ct_python_clues gather_clues(ct_context *cx, const ct_probed *probed) {
    const ct_run *run = probed->run;
    if (!probed->site->python.id) {
        return (ct_python_clues){probed->bazel, .root_files.module_text = ""};
    }
    return (ct_python_clues){
        .bazel = probed->bazel,
        .root_files = ct_root_files_read(cx, run->request->inputs, run->workspace.root),
        .flags = ct_flags_for_repositories(cx, ct_run_bazel_flags(cx, run)),
        .wants_headers = ct_equal(probed->site->pythons.headers, "site"),
        .is_repository = run->request->options.is_repository,
    };
}

ct_python_facts ct_python_stage(ct_context *cx, const ct_probed *probed, const ct_served_repositories *served) {
    const ct_run *run = probed->run;
    ct_python_clues clues = gather_clues(cx, probed);
    ct_python_facts facts = {0};
    const char *answer = NULL;
    if (probed->site->python.id && ct_python_rules_need_asking(&clues)) {
        if (may_ask(cx, run)) {
            answer = facts.answer = ask(cx, probed, served, &clues);
        } else if (run->bazel_args.count) {
            answer = last_answer(cx, run, &clues); /* it may be out of date, so the next build asks again */
        }
        facts.is_unanswered = !facts.answer;
    }
    facts.project = ct_python_rules_read(cx, &clues, answer);
    const char *pin = pin_by_variable(cx, run, &clues);
    if (pin) {
        facts.project.python_pins = ct_list_copy(cx, CT_LIST(pin));
    }
    /* Our rc file comes after the project's, and would overrule it. */
    facts.project.flag_is_free &= !ct_python_version_flags(cx, run).count;
    /* Whatever the project's text or an earlier answer says, a stand-in has none of the toolchain types and flags. */
    if (served->lacks_rules_python) {
        facts.project.python_features = 0;
        facts.project.flag_is_free = false;
    }
    return facts;
}
