#include "generate/pipeline.h"

#include <stdio.h>

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/secret.h"
#include "bazel/launch.h"
#include "console/interrupt.h"
#include "console/say.h"
#include "generate/aside.h"
#include "generate/bazel_script.h"
#include "generate/bundle_stage.h"
#include "generate/report.h"
#include "generate/watch_stage.h"
#include "inputs/freshness.h"
#include "model/login.h"
#include "package/locks.h"
#include "package/publish.h"
#include "package/python_part.h"
#include "package/rc_writer.h"
#include "package/site_bzl.h"
#include "repos/graph/graph_file.h"

#define NOTES_FILE ".notes"

static const char *freshness_request(ct_context *cx, const ct_run *run) {
    ct_list arguments = {0};
    CT_ADD(cx, &arguments, run->request->invocation.self, run->workspace.package_dir);
    ct_list_extend(cx, &arguments, run->request->options.repeated);
    ct_list_extend(cx, &arguments, run->settings.recorded);
    ct_list_extend(cx, &arguments, ct_run_shaping_flags(cx, run));
    return ct_freshness_request(cx, run->settings.env, arguments);
}

static ct_process *ask_bazel_version(ct_context *cx, const ct_run *run) {
    const ct_request *request = run->request;
    ct_bazel_watch_version_files(cx, request->inputs, run->workspace.root, request->invocation.env);
    return ct_bazel_start_version(cx, ct_bazel_find(cx, run->lookup, request->options.bazel), request->invocation.env);
}

ct_bazel_version ct_pipeline_bazel_version(ct_context *cx, const ct_run *run) {
    const char *version = ct_settings_text(cx, &run->settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_VERSION);
    return ct_bazel_version_parse(cx, version ? version : ct_bazel_version_answer(cx, ask_bazel_version(cx, run)));
}

static ct_probed probe_stage(ct_context *cx, const ct_run *run) {
    const ct_request *request = run->request;
    const char *version = ct_settings_text(cx, &run->settings, CT_TARGET_SCOPE, CT_KEY_BAZEL_VERSION);
    ct_process *asked = version ? NULL : ask_bazel_version(cx, run); /* it answers while the compilers do */
    ct_prober *prober = CT_NEW(cx, ct_prober);
    *prober = (ct_prober){
        .settings = &run->settings,
        .home = request->invocation.home,
        .workspace_root = run->workspace.root,
        .scratch = ct_dir_make_temp(cx, ct_env_temp_dir(request->invocation.env), "crosstie-probe-"),
        .lookup = run->lookup,
        .inputs = request->inputs,
    };
    ct_site *site = CT_NEW(cx, ct_site);
    *site = ct_site_probe(cx, prober);
    return (ct_probed){run, prober, site,
                       ct_bazel_version_parse(cx, version ? version : ct_bazel_version_answer(cx, asked))};
}

/* The result of each stage. */
struct stages {
    ct_probed probed;
    ct_state bundle_digests;
    ct_served_repositories repositories;
    ct_site_keys keys;
    ct_python_facts python;
};

static const char *rc_text(ct_context *cx, const struct stages *done) {
    const ct_probed *probed = &done->probed;
    const ct_run *run = probed->run;
    const ct_overrides *overrides = &done->repositories.overrides;
    const char *toolchain = ct_rc_text(cx, &run->settings, run->request->inputs, &run->workspace, probed->site,
                                       probed->bazel, done->keys.watched.flags, overrides->forced_flags);
    const char *python =
        ct_settings_forces(cx, &run->settings)
            ? ct_python_rc_text(cx, &run->workspace, probed->site, &done->python.project, probed->bazel)
            : "";
    return CT_CONCAT(cx, toolchain, python, ct_overrides_rc_text(cx, overrides));
}

/* A variable that the user names in full is recorded whatever it holds, and so are flags. */
static bool holds_secret(ct_context *cx, const ct_run *run, const ct_toolchain *toolchain) {
    ct_list entries = ct_list_copy(cx, run->settings.recorded);
    ct_list_extend(cx, &entries, ct_settings_variables(cx, &run->settings, run->settings.env, (ct_list){0}));
    const ct_compilers *roles[] = {&toolchain->target, &toolchain->exec};
    for (size_t i = 0; i < CT_COUNT(roles); i++) {
        ct_list lists[] = {roles[i]->c.command, roles[i]->cxx.command, roles[i]->c.flags,
                           roles[i]->cxx.flags, roles[i]->cppflags,    roles[i]->ldflags};
        for (size_t j = 0; j < CT_COUNT(lists); j++) {
            ct_list_add(cx, &entries, CT_CONCAT(cx, "WORDS=", ct_list_join(cx, lists[j], " ")));
        }
    }
    CT_EACH(entry, entries) {
        if (!ct_is_harmless(cx, entry)) {
            return true;
        }
    }
    return false;
}

static ct_package lay_out(ct_context *cx, const struct stages *done, const ct_toolchain *toolchain) {
    const ct_run *run = done->probed.run;
    const ct_request *request = run->request;
    const ct_site *site = done->probed.site;
    const ct_python_project *project = &done->python.project;
    const char *home = request->invocation.home;
    ct_bazel_version bazel = done->probed.bazel;
    ct_package_texts texts = {
        .bazelrc = rc_text(cx, done),
        .site_bzl = ct_site_bzl(cx, &run->settings, request->inputs, site, project, bazel, request->options.flavor,
                                &done->keys.watched, ct_run_tools_dir(cx, run)),
        .python_rules_bzl = ct_python_rules_bzl(cx, request->inputs, home, site, project, bazel),
        .repositories = done->repositories.overrides.trees,
        .bazel_script = request->options.is_repository ? NULL : ct_bazel_script(cx, run),
    };
    CT_EACH_ITEM(ct_found_python, python, site->pythons) {
        CT_PUSH(cx, &texts.pythons, ct_python_component(cx, request->inputs, home, python));
    }
    ct_package package = ct_package_lay_out(cx, request->inputs, home, toolchain, &done->keys.watched, bazel, texts);
    package.holds_secret = holds_secret(cx, run, toolchain);
    return package;
}

/* What spares the next run from asking again. */
static void save_state(ct_context *cx, const struct stages *done) {
    const ct_run *run = done->probed.run;
    const char *package_dir = run->workspace.package_dir;
    ct_run_save_settings_id(cx, run);
    ct_site_keys_save(cx, &done->keys);
    ct_run_save_bundle_digests(cx, run, done->bundle_digests);
    ct_python_facts_save(cx, package_dir, &done->python);
    if (done->repositories.graph_id) {
        ct_repo_graph_save(cx, package_dir, done->repositories.graph_id, done->repositories.graph);
    }
    ct_state_save_row(cx, ct_path_join(cx, package_dir, NOTES_FILE), "notes", done->repositories.plan.standing_notes);
    /* Until Bazel has answered, no later run takes the package for fresh. */
    bool is_unanswered = done->python.is_unanswered || done->repositories.is_in_doubt;
    const char *request = is_unanswered ? "unanswered" : freshness_request(cx, run);
    ct_freshness_record(cx, package_dir, request, run->request->inputs);
}

static const char *why_not_wait(ct_context *cx, const ct_run *run) {
    if (run->request->is_under_bazel) {
        return "it may be the build that started this one, which would then never end";
    }
    bool blocks = !ct_list_has(ct_bazel_startup_options(cx, run->bazel_args), "--noblock_for_lock");
    return blocks ? NULL : "--noblock_for_lock forbids waiting for it";
}

ct_generation ct_pipeline_generate(ct_context *cx, const ct_run *run) {
    const char *package_dir = run->workspace.package_dir;
    ct_interrupt_catch(cx);
    const struct ct_cleanup *earlier_cleanups = cx->cleanups;
    ct_inputs_watch(cx, run->request->inputs, run->request->invocation.self);

    const ct_probed probed = probe_stage(cx, run);
    const ct_state bundle_digests = ct_run_verify_bundle(cx, run);
    const ct_served_repositories repositories = ct_repos_stage(cx, &probed);
    const ct_site_keys keys = ct_watch_stage(cx, &probed, &repositories.plan);
    const ct_python_facts python = ct_python_stage(cx, &probed, &repositories);
    const struct stages done = {probed, bundle_digests, repositories, keys, python};
    const ct_toolchain toolchain = ct_site_toolchain(probed.site, probed.bazel.text);
    const ct_package package = lay_out(cx, &done, &toolchain);

    bool has_waited = ct_package_lock(cx, package_dir, package.generation.name, why_not_wait(cx, run));
    const ct_toolchain *earlier = ct_report_read_earlier(cx, package_dir);
    bool wrote = ct_package_publish(cx, run->request->inputs, package_dir, &package);
    ct_login_save(cx, package_dir, run->settings.env);
    save_state(cx, &done);
    ct_package_use(cx, package_dir);
    ct_clean_up_since(cx, earlier_cleanups); /* lets go of the lock */

    return (ct_generation){
        .bazel = probed.bazel,
        .project = python.project,
        .site = *probed.site,
        .repositories = repositories,
        .wrote = wrote,
        .has_waited = has_waited,
        .report = ct_report_generation(cx, &run->workspace, probed.site, &toolchain, wrote, earlier),
        .notes = ct_notes_take(cx),
        .new_layout_notes = keys.new_layout_notes,
    };
}

ct_generation ct_pipeline_generate_quietly(ct_context *cx, const ct_run *run) {
    ct_generation generation = ct_pipeline_generate(cx, run);
    if (generation.wrote) {
        ct_say(stderr, CT_GREEN, generation.report);
    }
    ct_say_notes(cx, generation.notes);
    return generation;
}

void ct_pipeline_refresh(ct_context *cx, const ct_run *run) {
    ct_package_use(cx, run->workspace.package_dir);
    ct_freshness freshness = ct_freshness_check(cx, run->workspace.package_dir, freshness_request(cx, run));
    if (freshness.holds && ct_run_keys_hold(cx, run)) {
        ct_run_save_bundle_digests(cx, run, ct_run_verify_bundle(cx, run));
        ct_say_notes(cx, ct_state_load_row(cx, ct_path_join(cx, run->workspace.package_dir, NOTES_FILE), "notes"));
        return;
    }
    ct_package_end_use();
    ct_generation generation = ct_pipeline_generate(cx, run);
    if (generation.wrote) {
        ct_say(stderr, CT_GREEN, generation.report);
        ct_report_changed_files(cx, freshness.changed_files);
    }
    /* Someone who has changed a variable or an option knows why other folders are searched. */
    if (freshness.same_request) {
        ct_say_notes(cx, generation.new_layout_notes);
    }
    ct_say_notes(cx, generation.notes);
    /* The site may have changed during the wait. */
    if (generation.has_waited) {
        ct_pipeline_refresh(cx, run);
    }
}
