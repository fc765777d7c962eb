#include "cmd/pipeline.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/quote.h"
#include "bazel/launch.h"
#include "cmd/bundle.h"
#include "cmd/interrupt.h"
#include "cmd/python_project.h"
#include "cmd/report.h"
#include "cmd/say.h"
#include "cmd/watch.h"
#include "inputs/freshness.h"
#include "model/login.h"
#include "model/names.h"
#include "package/publish.h"
#include "package/python_part.h"
#include "package/rc_writer.h"
#include "package/site_bzl.h"

static const char *freshness_request(ct_context *cx, const ct_run *run) {
    ct_list arguments = {0};
    CT_ADD(cx, &arguments, run->request->invocation.self, run->workspace.package_dir);
    ct_list_extend(cx, &arguments, run->request->options.repeated);
    ct_list_extend(cx, &arguments, run->settings.recorded);
    ct_list_add(cx, &arguments, ct_format(cx, "%d", (int)run->repositories_mode));
    ct_list_extend(cx, &arguments, ct_run_repository_flags(cx, run));
    ct_list_extend(cx, &arguments, ct_run_bundle_flags(cx, run));
    ct_list_extend(cx, &arguments, ct_python_question_flags(cx, run));
    return ct_freshness_request(cx, run->settings.env, arguments);
}

/* bin/bazel repeats this run's options and variables: its caller's environment may have lost them. */
static const char *bazel_script(ct_context *cx, const ct_run *run) {
    ct_list command = ct_run_own_command(cx, run), recorded = ct_list_copy(cx, run->settings.recorded);
    ct_list_add(cx, &command, "--replay");
    ct_list_sort(recorded);
    CT_EACH(entry, recorded) {
        if (ct_has_prefix(entry, "PATH=")) {
            ct_lookup lookup = run->lookup;
            lookup.path = ct_env_value(entry);
            entry = CT_CONCAT(cx, "PATH=", ct_list_join(cx, ct_lookup_usable_dirs(cx, lookup), ":"));
        }
        CT_ADD(cx, &command, "--recorded", entry);
    }
    return ct_format(cx, CT_BAZEL_SCRIPT_START "exec %s bazel \"$@\"\n", ct_quote_command(cx, command));
}

static ct_process *ask_bazel_version(ct_context *cx, const ct_run *run) {
    const ct_request *request = run->request;
    ct_bazel_watch_version_files(cx, request->inputs, run->workspace.root);
    return ct_bazel_version_ask(cx, ct_bazel_find(cx, run->lookup, request->options.bazel), request->invocation.env);
}

static ct_generation *examine(ct_context *cx, const ct_run *run) {
    const ct_request *request = run->request;
    const ct_settings *settings = &run->settings;
    ct_generation *found = CT_NEW(cx, ct_generation);
    const char *version = ct_settings_text(cx, settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_VERSION);
    ct_process *asked = version ? NULL : ask_bazel_version(cx, run);
    ct_prober *prober = CT_NEW(cx, ct_prober); /* the repositories keep it */
    *prober = (ct_prober){
        .settings = settings,
        .home = request->invocation.home,
        .workspace_root = run->workspace.root,
        .scratch = ct_dir_make_temp(cx, ct_env_temp_dir(request->invocation.env), "crosstie-probe-"),
        .lookup = run->lookup,
        .inputs = request->inputs,
        .notes = &found->notes,
    };
    found->site = ct_site_probe(cx, prober);
    found->bazel = ct_bazel_version_parse(cx, version ? version : ct_bazel_version_answer(cx, asked), &found->notes);
    found->repositories = ct_run_serve_repositories(cx, run, prober, &found->site, found->bazel);
    return found;
}

/* What stays the same whatever Bazel says about the project's Python. */
struct draft {
    ct_toolchain toolchain;
    ct_site_keys keys;
    const char *rc;
    bool lacks_python_rules;
};

static ct_package lay_out(ct_context *cx, const ct_run *run, const ct_generation *found, const struct draft *draft) {
    const ct_request *request = run->request;
    const ct_site *site = &found->site;
    const ct_served *served = &found->repositories.served;
    const char *home = request->invocation.home;
    const char *python_rc = ct_settings_forces(cx, &run->settings)
                                ? ct_python_rc_text(cx, &run->workspace, site, &found->project, found->bazel)
                                : "";
    ct_package_texts texts = {
        .site_bzl = ct_site_bzl(cx, &run->settings, request->inputs, site, &found->project, found->bazel,
                                request->options.flavor, &draft->keys.watched),
        .python_rules_bzl = ct_python_rules_bzl(cx, request->inputs, home, site, &found->project, found->bazel),
        .bazelrc = CT_CONCAT(cx, draft->rc, python_rc, ct_served_rc_text(cx, served)),
        .repositories = served->trees,
        .bazel_script = request->options.is_repository ? NULL : bazel_script(cx, run),
    };
    CT_EACH_ITEM(ct_found_python, python, site->pythons) {
        CT_PUSH(cx, &texts.pythons, ct_python_component(cx, request->inputs, home, python));
    }
    return ct_package_lay_out(cx, request->inputs, home, &draft->toolchain, &draft->keys.watched, found->bazel, texts);
}

/* Returns the toolchain that was there before. While the question is open, no later run takes the package for fresh. */
static const ct_toolchain *publish(ct_context *cx, const ct_run *run, const struct draft *draft,
                                   const ct_python_question *question, ct_generation *result) {
    const char *package_dir = run->workspace.package_dir;
    ct_inputs unwatched = {0}, *inputs = question->is_open ? &unwatched : run->request->inputs;
    result->project = ct_python_question_project(cx, run, question);
    /* Whatever the project's text or an earlier answer says, a stand-in has none of the toolchain types and flags. */
    if (draft->lacks_python_rules) {
        result->project.python_features = 0;
        result->project.flag_is_free = false;
    }
    ct_package package = lay_out(cx, run, result, draft);

    ct_package_lock(cx, package_dir);
    const ct_toolchain *earlier = ct_report_read_earlier(cx, package_dir);
    result->wrote |= ct_package_publish(cx, inputs, package_dir, &package);
    ct_site_keys_save(cx, &draft->keys, package_dir);
    ct_login_save(cx, package_dir, run->settings.env);
    if (result->repositories.answers_text) {
        ct_answers_save(cx, package_dir, result->repositories.answers_text);
    }
    ct_freshness_record(cx, package_dir, question->is_open ? "unanswered" : freshness_request(cx, run), inputs);
    ct_clean_up(cx); /* lets go of the lock */
    return earlier;
}

ct_generation ct_pipeline_generate(ct_context *cx, const ct_run *run) {
    const ct_request *request = run->request;
    ct_inputs *inputs = request->inputs;
    ct_interrupt_catch(cx);
    ct_inputs_watch(cx, inputs, request->invocation.self);
    ct_generation result = *examine(cx, run);

    const ct_site *site = &result.site;
    struct draft draft = {.toolchain = ct_site_toolchain(site, result.bazel.text),
                          .keys = ct_run_site_keys(cx, run, &site->watched, &result.notes),
                          .lacks_python_rules = ct_run_is_absent(cx, &result.repositories, "rules_python")};
    /* People edit these between two builds, so a repository rule has to know of them too. */
    if (request->options.is_repository) {
        CT_EACH(path, draft.keys.source_files) {
            ct_inputs_watch(cx, inputs, path);
        }
    }
    result.new_layout_notes = draft.keys.new_layout_notes;
    draft.rc = ct_rc_text(cx, &run->settings, inputs, &result.notes, &run->workspace, site, result.bazel,
                          draft.keys.watched.keys[CT_TARGET_LIBRARIES], result.repositories.served.forced_flags);

    ct_python_question question = ct_python_question_start(cx, run, site, result.bazel);
    const ct_toolchain *earlier = publish(cx, run, &draft, &question, &result);
    ct_run_verify_bundle(cx, run);
    if (ct_python_question_ask(cx, run, &question, &result.notes)) {
        publish(cx, run, &draft, &question, &result);
    }
    result.report = ct_report_generation(cx, &run->workspace, site, &draft.toolchain, result.wrote, earlier);
    return result;
}

ct_generation ct_pipeline_generate_quietly(ct_context *cx, const ct_run *run) {
    ct_generation generation = ct_pipeline_generate(cx, run);
    if (generation.wrote) {
        ct_say(stderr, CT_GREEN, generation.report);
    }
    ct_report_notes(cx, generation.notes);
    return generation;
}

void ct_pipeline_refresh(ct_context *cx, const ct_run *run) {
    ct_freshness freshness = ct_freshness_check(cx, run->workspace.package_dir, freshness_request(cx, run));
    if (freshness.holds && ct_run_keys_hold(cx, run)) {
        ct_run_verify_bundle(cx, run);
        return;
    }
    ct_generation generation = ct_pipeline_generate(cx, run);
    if (generation.wrote) {
        ct_say(stderr, CT_GREEN, generation.report);
        ct_report_changed_files(cx, freshness.changed_files);
    }
    /* Someone who has changed a variable or an option knows why other folders are searched. */
    if (freshness.same_request) {
        ct_report_notes(cx, generation.new_layout_notes);
    }
    ct_report_notes(cx, generation.notes);
}
