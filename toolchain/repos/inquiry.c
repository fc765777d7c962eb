#include "repos/inquiry.h"

#include <stdio.h>

#include "base/env.h"
#include "base/path.h"
#include "bazel/argv.h"
#include "bazel/conda.h"
#include "bazel/launch.h"
#include "bazel/switches.h"
#include "repos/bazel_errors.h"

enum { MOST_ROUNDS = 1000 };

ct_list ct_inquiry_flags(ct_context *cx, ct_flag_sources sources) {
    ct_list with_values = CT_LIST("--override_repository", "--override_module", "--registry", "--repo_env", "--distdir",
                                  "--repository_cache", "--vendor_dir", "--experimental_downloader_config",
                                  "--downloader_config", "--credential_helper");
    ct_list switches = CT_LIST("enable_bzlmod", "experimental_enable_bzlmod", "enable_workspace",
                               "ignore_dev_dependency", "experimental_repo_remote_exec",
                               "incompatible_use_plus_in_repo_names", "incompatible_autoload_externally");
    ct_list flags = {0};
    CT_EACH_ITEM(ct_flag_source, source, sources) {
        CT_EACH(name, with_values) {
            ct_list values = ct_bazel_flag_values(cx, source->args, name);
            CT_EACH(value, values) {
                ct_list_add(cx, &flags, CT_CONCAT(cx, name, "=", value));
            }
        }
        CT_EACH(arg, source->args) {
            const char *name = ct_has_prefix(arg, "--") ? ct_env_name(cx, arg + 2) : "";
            if (ct_list_has(switches, name) || ct_list_has(switches, ct_skip_prefix(name, "no"))) {
                ct_list_add(cx, &flags, arg);
            }
        }
    }
    return flags;
}

bool ct_inquiry_run(ct_context *cx, const ct_inquiry *inquiry, const char *command, ct_list args, const char *doing,
                    ct_process *process) {
    *process = (ct_process){.command = ct_list_copy(cx, ct_bazel_past_conda(cx, inquiry->bazel)),
                            .env = inquiry->env,
                            .capture = CT_CAPTURE_APART};
    CT_ADD(cx, &process->command, command, "--color=no", "--curses=no");
    ct_list_extend(cx, &process->command, inquiry->flags);
    ct_list_extend(cx, &process->command, args);
    if (inquiry->shows_progress) {
        fprintf(stderr, "\r\033[Kcrosstie: %s", doing);
    }
    bool succeeded = ct_process_run(cx, process);
    if (inquiry->shows_progress) {
        fputs("\r\033[K", stderr);
    }
    if (process->start_error) {
        ct_bazel_fail_to_start(cx, process->command.items[0], process->start_error);
    }
    return succeeded;
}

void ct_inquiry_write(ct_context *cx, const ct_inquiry *inquiry, const ct_served *served) {
    CT_EACH_ITEM(ct_tree, tree, served->trees) {
        ct_inputs unwatched = {0};
        const char *dir = ct_path_join(cx, inquiry->scratch, tree->name);
        if (!ct_inputs_exists(cx, &unwatched, dir)) {
            ct_tree_write(cx, tree, dir);
        }
    }
}

static ct_answers from_flags(ct_bazel_version bazel, ct_list words) {
    bool has_workspace =
        !ct_bazel_has(bazel, CT_BAZEL_LACKS_WORKSPACE) &&
        ct_switch_is_on(words, CT_LIST("enable_workspace"), !ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_NO_WORKSPACE));
    bool has_modules = ct_modules_are_on(bazel, words, ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_MODULES));
    return (ct_answers){.has_modules = has_modules, .has_workspace = has_workspace};
}

ct_answers ct_inquiry_guess(ct_context *cx, const ct_planner *planner, ct_list flags) {
    if (planner->wishes.sources.count || planner->wishes.absent_auto) {
        ct_fail(
            cx, CT_BAD_INPUT,
            "%s needs Bazel\n  only Bazel can say how the project declares its repositories, and there is none on PATH\n"
            "  install it, or name it with --bazel",
            planner->wishes.sources.count ? "repositories.sources" : "`absent: auto`");
    }
    ct_answers answers = from_flags(planner->bazel, flags);
    answers.is_guess = true;
    return answers;
}

static _Noreturn void refuse(ct_context *cx, const ct_process *process, const char *cure) {
    ct_fail(cx, CT_FAILED, "Bazel cannot read the project's repositories\n  %s\n  %s",
            ct_errors_summary(cx, process->errors), cure);
}

static const char *info_value(ct_context *cx, const char *output, const char *key) {
    ct_list lines = ct_list_split(cx, output, "\n");
    CT_EACH(line, lines) {
        const char *value = ct_skip_prefix(line, key);
        if (value) {
            return value;
        }
    }
    return NULL;
}

/* Bazel's own account of its flags also has those of a script around it, and of rc files that we do not know of. */
static ct_answers ask_about_flags(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner) {
    ct_process info;
    bool succeeded = ct_inquiry_run(cx, inquiry, "info", CT_LIST("--announce_rc", "install_base", "output_base"),
                                    "starting Bazel", &info);
    ct_list words = ct_list_split(cx, info.errors, " \r\n");
    ct_list_extend(cx, &words, inquiry->flags);
    ct_answers answers = from_flags(planner->bazel, words);
    answers.install_base = info_value(cx, info.output, "install_base: ");
    answers.output_base = info_value(cx, info.output, "output_base: ");
    if (!succeeded || !answers.install_base || !answers.output_base) {
        refuse(cx, &info, "make `bazel info` work in this workspace");
    }
    ct_list overrides = ct_bazel_flag_values(cx, words, "--override_repository");
    ct_list modules = ct_bazel_flag_values(cx, words, "--override_module");
    ct_list_extend(cx, &overrides, modules);
    CT_EACH(entry, overrides) {
        const char *path = ct_env_value(entry);
        if (!ct_path_within(path, inquiry->package_dir) && !ct_path_within(path, inquiry->scratch)) {
            ct_list_add_optional(cx, &answers.overridden, *path ? entry : NULL);
        } else if (ct_path_within(path, inquiry->package_dir) && ct_list_has(modules, entry)) {
            /* The project imports our last rc file, so Bazel will not miss this module again. */
            ct_list_add(cx, &answers.unavailable, ct_env_name(cx, entry));
        }
    }
    answers.overridden = ct_list_unique(cx, answers.overridden);
    return answers;
}

/* Each line is a JSON object of strings, which Starlark reads as a dictionary. */
static ct_list read_mappings(ct_context *cx, const char *output) {
    ct_list lines = ct_list_split(cx, output, "\n"), names = {0};
    CT_EACH(line, lines) {
        ct_starlark_calls calls =
            ct_starlark_read(cx, CT_CONCAT(cx, "mapping(names = ", line, ")"), CT_LIST("mapping")).calls;
        ct_list pairs = ct_call_texts(&calls.items[0], "names");
        for (size_t i = 0; i + 1 < pairs.count; i += 2) {
            if (*pairs.items[i] && *pairs.items[i + 1] && !ct_env_get(names, pairs.items[i])) {
                ct_list_add(cx, &names, CT_CONCAT(cx, pairs.items[i], "=", pairs.items[i + 1]));
            }
        }
    }
    ct_list_sort(names);
    return names;
}

static bool ask(ct_context *cx, const ct_inquiry *inquiry, ct_bazel_version bazel, ct_list flags, const char *doing,
                ct_answers *answers, ct_process *process) {
    if (answers->has_modules && ct_bazel_has(bazel, CT_BAZEL_DUMPS_MAPPING)) {
        ct_list args = ct_list_copy(cx, flags);
        CT_ADD(cx, &args, "dump_repo_mapping", "", "bazel_tools");
        if (!ct_inquiry_run(cx, inquiry, "mod", args, doing, process)) {
            return false;
        }
        if (ct_list_split(cx, process->output, "\n").count == 1) {
            ct_fail(cx, CT_FAILED,
                    "%s does not say what the project calls its repositories\n"
                    "  it dropped an empty argument, as a script does that passes on $*\n"
                    "  make it pass on \"$@\", or name the real Bazel with --bazel",
                    inquiry->bazel.items[0]);
        }
        answers->canonical_names = read_mappings(cx, process->output);
    }
    if (answers->has_workspace) {
        ct_list args = ct_list_copy(cx, flags);
        CT_ADD(cx, &args, "--output=build", "//external:*");
        if (!ct_inquiry_run(cx, inquiry, "query", args, doing, process)) {
            return false;
        }
        answers->workspace_rules = process->output;
    }
    return true;
}

ct_list ct_inquiry_prepare(ct_context *cx, const ct_inquiry *inquiry, const ct_planner *planner,
                           const ct_answers *answers, const ct_served *served) {
    ct_inquiry_write(cx, inquiry, served);
    ct_list flags = ct_list_copy(cx, served->flags);
    if (answers->has_modules && ct_bazel_has(planner->bazel, CT_BAZEL_HAS_LOCK_FILE) && !planner->bundled.count) {
        ct_list_add(cx, &flags, "--lockfile_mode=off");
    }
    /* With any registry named, Bazel leaves its default one alone. */
    if (answers->has_modules && (inquiry->explores || planner->wishes.absent_auto)) {
        ct_list_add(cx, &flags, "--registry=file:///nonexistent");
    }
    return flags;
}

ct_answers ct_inquire(ct_context *cx, const ct_inquiry *inquiry, ct_planner *planner) {
    ct_answers *answers = CT_NEW(cx, ct_answers);
    *answers = ask_about_flags(cx, inquiry, planner);
    bool is_auto = inquiry->explores || planner->wishes.absent_auto, was_read = false;
    ct_list last_flags = {0};
    for (unsigned count = 0; count < MOST_ROUNDS; count++) {
        ct_repository_plan plan = ct_planner_plan(cx, planner, answers, inquiry->scratch, inquiry->explores);
        ct_list flags = ct_inquiry_prepare(cx, inquiry, planner, answers, &plan.served);
        if (was_read && ct_list_equal(flags, last_flags)) {
            return *answers;
        }
        last_flags = flags;
        const char *doing = ct_format(cx, "asking Bazel about the repositories (%zu served)", plan.repositories.count);
        ct_process process;
        was_read = ask(cx, inquiry, planner->bazel, flags, doing, answers, &process);
        if (was_read ||
            ct_answers_learn(cx, &answers->foreign_modules, ct_errors_foreign_modules(cx, process.errors))) {
            continue;
        }
        ct_list missing = ct_errors_unavailable(cx, process.errors);
        if (!is_auto && missing.count) {
            refuse(cx, &process,
                   ct_format(cx, "supply @%s; `crosstie repos TARGETS` writes the lines of crosstie.yaml that would",
                             missing.items[0]));
        }
        if (!ct_answers_learn(cx, &answers->unavailable, missing)) {
            refuse(cx, &process,
                   ct_errors_cure(process.errors,
                                  "if it needs what an absent repository really defines, put that under "
                                  "repositories.sources"));
        }
    }
    ct_fail(cx, CT_FAILED,
            "the project's repositories do not settle\n  Bazel had new ones in each of %d rounds\n"
            "  list them in repositories.absent, in place of auto",
            MOST_ROUNDS);
}
