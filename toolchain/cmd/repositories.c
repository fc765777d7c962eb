#include "cmd/repositories.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/launch.h"
#include "cmd/bundle.h"
#include "cmd/say.h"
#include "package/rc_writer.h"
#include "repos/cuda.h"
#include "repos/inquiry_key.h"

static bool has_section(const ct_yaml_doc *settings) {
    for (const ct_yaml_entry *entry = settings->first; entry; entry = entry->next) {
        if (ct_has_prefix(entry->key, "repositories.")) {
            return true;
        }
    }
    return false;
}

ct_list ct_run_repository_flags(ct_context *cx, const ct_run *run) {
    if (!has_section(&run->settings.file) && !has_section(&run->settings.options) &&
        run->repositories_mode != CT_REPOS_SURVEY) {
        return (ct_list){0};
    }
    /* Always those of `build`, so that going from `build` to `test` and back asks Bazel nothing. */
    return ct_inquiry_flags(cx, ct_run_flags_for(cx, run, "build"));
}

/* With other startup options than the build's, Bazel would start its server twice. */
static ct_list bazel_command(ct_context *cx, const ct_run *run, const ct_prober *prober, const ct_site *site,
                             ct_bazel_version bazel, ct_list forced_flags) {
    ct_list command = {0}, notes = {0}, startup = ct_bazel_startup_options(cx, run->bazel_args);
    ct_list_add(cx, &command, ct_bazel_find(cx, run->lookup, run->request->options.bazel));
    bool includes_ours = run->bazel_args.count ? run->rc.includes_ours : ct_run_read_rc(cx, run, startup).includes_ours;
    if (!includes_ours) {
        const char *path = ct_path_join(cx, prober->scratch, "bazelrc");
        ct_file_put(
            cx, path,
            ct_rc_text(cx, &run->settings, prober->inputs, &notes, &run->workspace, site, bazel, NULL, forced_flags));
        ct_list_add(cx, &command, CT_CONCAT(cx, "--bazelrc=", path));
    }
    ct_list_extend(cx, &command, startup);
    return command;
}

static bool has_bazel(ct_context *cx, const ct_run *run) {
    return run->request->options.bazel || run->bazel_args.count ||
           ct_which_first(cx, run->lookup, CT_LIST("bazel", "bazelisk"));
}

static const ct_answers *find_answers(ct_context *cx, const ct_run *run, const ct_prober *prober, const ct_site *site,
                                      ct_list forced_flags, ct_run_repositories *result) {
    ct_answers *answers = CT_NEW(cx, ct_answers);
    ct_inquiry *inquiry = &result->inquiry;
    if (!has_bazel(cx, run)) {
        *answers = ct_inquiry_guess(cx, result->planner, inquiry->flags);
        ct_prober_note(
            cx, prober,
            "the project's repositories were read from its text alone\n  there is no Bazel to ask, so a pin or "
            "a patch may go unnoticed\n  generate again where Bazel is installed");
        return answers;
    }
    inquiry->bazel = bazel_command(cx, run, prober, site, result->planner->bazel, forced_flags);
    /* `crosstie generate` takes none of Bazel's arguments, and always asks. */
    const char *key = run->bazel_args.count ? ct_answers_load(cx, run->workspace.package_dir, answers) : NULL;
    if (!key || !ct_equal(key, ct_inquiry_key(cx, inquiry, result->planner, answers))) {
        *answers = ct_inquire(cx, inquiry, result->planner);
        result->answers_text = ct_answers_text(cx, ct_inquiry_key(cx, inquiry, result->planner, answers), answers);
    }
    return answers;
}

static void refuse_faults(ct_context *cx, const ct_repository_plan *plan) {
    CT_EACH_ITEM(ct_repository, repository, plan->repositories) {
        if (repository->fault && repository->is_named) {
            ct_fail(cx, CT_BAD_INPUT, "%s", repository->fault);
        }
    }
}

/* A library that only a .pc file leads to is in none of the folders that the probes found. */
static void watch_library_dirs(ct_context *cx, ct_inputs *inputs, ct_roots *roots, ct_list dirs) {
    if (!roots->count) {
        return;
    }
    ct_list known = {0};
    CT_EACH_ITEM(ct_root, root, *roots) {
        ct_list_add_optional(cx, &known, root->kind == CT_LIBRARY_DIR_ROOT ? root->path : NULL);
    }
    roots->capacity = roots->count; /* the other role may share these items */
    CT_EACH(dir, dirs) {
        if (!ct_dirs_have(cx, inputs, known, dir)) {
            ct_list_add(cx, &known, dir);
            CT_PUSH(cx, roots, (ct_root){.kind = CT_LIBRARY_DIR_ROOT, .path = dir});
        }
    }
}

static void refuse_repository_rule(ct_context *cx, const ct_run *run) {
    if (run->request->options.is_repository) {
        ct_fail(cx, CT_BAD_INPUT,
                "crosstie.yaml has `repositories`, and crosstie runs as a dependency\n"
                "  a repository rule cannot replace other repositories\n  build with `crosstie bazel`");
    }
}

/* What is served with no question to Bazel. */
static ct_served serve_outright(ct_context *cx, const ct_run *run, const ct_prober *prober, const ct_site *site,
                                ct_bazel_version bazel, const ct_wishes *wishes, const char *package_dir,
                                ct_list *notes) {
    ct_served served = ct_run_serve_bundle(cx, run, bazel, package_dir, notes);
    if (wishes->cuda) {
        ct_search_paths paths = ct_search_paths_of(cx, prober, &site->target);
        const char *data = ct_installed_text(cx, prober->inputs, prober->home, CT_SUPPORT_PATH "/cuda.yaml");
        ct_served cuda = ct_cuda_serve(cx, &paths, data, package_dir, notes);
        ct_served_extend(cx, &served, &cuda);
    }
    return served;
}

ct_run_repositories ct_run_serve_repositories(ct_context *cx, const ct_run *run, const ct_prober *prober, ct_site *site,
                                              ct_bazel_version bazel) {
    ct_run_repositories result = {0};
    ct_wishes wishes = ct_wishes_read(cx, prober->inputs, &run->settings);
    bool is_survey = run->repositories_mode == CT_REPOS_SURVEY;
    wishes.absent_auto &= run->repositories_mode != CT_REPOS_FETCH;
    result.served = serve_outright(cx, run, prober, site, bazel, &wishes, run->workspace.package_dir, prober->notes);
    if (ct_wishes_any(&wishes) || result.served.trees.count) {
        refuse_repository_rule(cx, run);
    }
    if (!ct_wishes_any(&wishes) && !is_survey) {
        return result;
    }
    result.planner = ct_planner_start(cx, prober, site, bazel, run->workspace.package, wishes, is_survey);
    result.inquiry = (ct_inquiry){
        .flags = ct_run_repository_flags(cx, run),
        .env = run->request->invocation.env,
        .scratch = prober->scratch,
        .package_dir = run->workspace.package_dir,
        .explores = is_survey,
        .shows_progress = ct_can_show_progress(run->request->invocation.env),
    };
    /* The package is not written yet, so Bazel gets the same again in the scratch directory. */
    ct_list same_notes = {0};
    ct_served outright = serve_outright(cx, run, prober, site, bazel, &wishes, prober->scratch, &same_notes);
    ct_inquiry_write(cx, &result.inquiry, &outright);
    ct_list_extend(cx, &result.inquiry.flags, outright.forced_flags);
    ct_list_extend(cx, &result.inquiry.flags, outright.flags);
    result.planner->bundled = outright.names;
    result.answers = find_answers(cx, run, prober, site, outright.forced_flags, &result);
    result.plan = ct_planner_plan(cx, result.planner, result.answers, run->workspace.package_dir, false);
    if (!is_survey) {
        refuse_faults(cx, &result.plan);
    }
    ct_list_extend(cx, prober->notes, result.plan.notes);
    watch_library_dirs(cx, prober->inputs, &site->watched.of[CT_TARGET_LIBRARIES], result.plan.library_dirs[CT_TARGET]);
    watch_library_dirs(cx, prober->inputs, &site->watched.of[CT_EXEC_LIBRARIES], result.plan.library_dirs[CT_EXEC]);
    result.served.flags = ct_bundle_give_way(cx, result.served.flags, result.plan.served.flags);
    ct_served_extend(cx, &result.served, &result.plan.served);
    return result;
}

bool ct_run_is_absent(ct_context *cx, const ct_run_repositories *repositories, const char *name) {
    ct_repository_plan plan = repositories->plan;
    if (repositories->inquiry.explores) {
        plan = ct_planner_plan(cx, repositories->planner, repositories->answers, repositories->inquiry.scratch, true);
    }
    const ct_repository *repository = ct_repository_plan_find(&plan, name);
    return repository && repository->way == CT_AS_ABSENT;
}

ct_reach ct_run_reach(ct_context *cx, const ct_run *run, const ct_run_repositories *repositories, ct_bazel_args args,
                      ct_repository_plan *trial) {
    /* The generation's scratch directory is gone, and its rc file is now the package's. */
    ct_inquiry inquiry = repositories->inquiry;
    inquiry.scratch = ct_dir_make_temp(cx, ct_env_temp_dir(inquiry.env), "crosstie-probe-");
    inquiry.bazel = ct_run_bazel_command(cx, run, args.startup);
    inquiry.flags = ct_run_repository_flags(cx, run);
    return ct_reach_find(cx, &inquiry, repositories->planner, repositories->answers, args.flags, args.targets, trial);
}
