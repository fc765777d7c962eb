#include "package/rc_writer.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/quote.h"
#include "base/secret.h"
#include "bazel/argv.h"
#include "model/toolchain_file.h"
#include "probe/sccache_server.h"
#include "settings/shell.h"
#include "settings/variables.h"

struct writer {
    ct_context *cx;
    ct_bazel_version bazel;
    ct_buffer text;
    ct_list policies;
};

void ct_rc_put_flag(ct_context *cx, ct_buffer *text, const char *command, const char *flag) {
    const char *quoted = ct_quote_bazelrc(cx, flag);
    if (!quoted) {
        /* Of a variable, only its name is shown. */
        ct_fail(cx, CT_BAD_INPUT,
                "cannot give Bazel %s=%s\n  an rc file cannot hold a line break\n  remove it from that value",
                ct_pair_name(cx, flag), ct_pair_name(cx, ct_pair_value(flag)));
    }
    ct_buffer_print(cx, text, "%s %s\n", command, quoted);
}

static void put_line(struct writer *out, const char *command, const char *flag, const char *value) {
    ct_rc_put_flag(out->cx, &out->text, command, CT_CONCAT(out->cx, "--", flag, "=", value));
}

enum behavior { FINAL, APPEND, DEFAULT };

static void add_policy(struct writer *out, const char *flag, ct_list values, enum behavior behavior) {
    static const struct {
        const char *current, *old;
    } spellings[] = {
        [FINAL] = {"behavior: FINAL_VALUE_IGNORE_OVERRIDES", ""},
        [APPEND] = {"behavior: APPEND", "append: true"},
        [DEFAULT] = {"behavior: ALLOW_OVERRIDES", "overridable: true"},
    };
    ct_context *cx = out->cx;
    ct_buffer policy = {0};
    ct_buffer_print(cx, &policy, "flag_policies { flag_name: \"%s\" set_value { ", flag);
    CT_EACH(value, values) {
        ct_buffer_print(cx, &policy, "flag_value: %s ", ct_quote_string(cx, value));
    }
    bool is_current = ct_bazel_has(out->bazel, CT_BAZEL_POLICY_BEHAVIOR);
    ct_buffer_print(cx, &policy, "%s } }", is_current ? spellings[behavior].current : spellings[behavior].old);
    ct_list_add(cx, &out->policies, policy.data);
}

/* A flag that is given twice gets both values. Of --repo_env the last wins, and the project needs its others. */
static void force_flags(struct writer *out, ct_list flags) {
    ct_list names = {0};
    CT_EACH(flag, flags) {
        ct_list_add(out->cx, &names, ct_pair_name(out->cx, flag));
    }
    names = ct_list_unique(out->cx, names);
    CT_EACH(name, names) {
        add_policy(out, name + strlen("--"), ct_bazel_flag_values(out->cx, flags, name),
                   ct_equal(name, "--repo_env") ? APPEND : FINAL);
    }
}

/* The command whose lines Bazel reads first. */
static const char *earliest_command(ct_bazel_version bazel) {
    return ct_bazel_has(bazel, CT_BAZEL_COMMON_FLAGS) ? "common" : "build";
}

static void select_suite(struct writer *out, const char *flag, const ct_workspace *workspace) {
    const char *suite = ct_workspace_label(out->cx, workspace, "toolchain");
    put_line(out, earliest_command(out->bazel), flag, suite);
    add_policy(out, flag, CT_LIST(suite), FINAL);
}

/* In the order in which they should win. */
static ct_list toolchain_labels(const struct writer *out, const ct_workspace *workspace, const ct_site *site) {
    ct_context *cx = out->cx;
    ct_list names = {0}, labels = {0};
    CT_ADD(cx, &names, "cc_toolchain", "exec_cc_toolchain");
    /* The project's version of @platforms decides what that CPU is called, so there are toolchains for both names. */
    bool has_ppc = ct_equal(site->target.machine->cpu, "ppc64le") || ct_equal(site->exec.machine->cpu, "ppc64le");
    if (has_ppc && ct_bazel_has(out->bazel, CT_BAZEL_HAS_BOTH_PPC)) {
        CT_ADD(cx, &names, "other_ppc_toolchain", "other_ppc_exec_toolchain");
    }
    if (site->python.id) {
        CT_ADD(cx, &names, "py_toolchain", "py_cc_toolchain", "py_exec_tools_toolchain");
    }
    CT_EACH(name, names) {
        ct_list_add(cx, &labels, ct_workspace_label(cx, workspace, name));
    }
    return labels;
}

static void register_toolchains(struct writer *out, const ct_workspace *workspace, const ct_site *site, bool forces) {
    ct_list labels = toolchain_labels(out, workspace, site);
    bool last_wins = ct_bazel_has(out->bazel, CT_BAZEL_LAST_TOOLCHAIN_WINS);
    /* Ours go where they win if they are forced, and where they lose if not. */
    bool goes_first = forces ? !last_wins : last_wins;
    CT_EACH(label, labels) {
        put_line(out, goes_first ? earliest_command(out->bazel) : "build", "extra_toolchains", label);
    }
    if (site->python.id && !ct_bazel_has(out->bazel, CT_BAZEL_USES_RULES_PYTHON)) {
        add_policy(out, "incompatible_use_python_toolchains", CT_LIST("true"), FINAL);
    }
    if (last_wins) {
        add_policy(out, "extra_toolchains", labels, APPEND);
    } else if (!ct_bazel_has(out->bazel, CT_BAZEL_COMMON_FLAGS)) {
        add_policy(out, "incompatible_enable_cc_toolchain_resolution", CT_LIST("false"), FINAL);
    }
}

static void set_default(struct writer *out, const char *flag, const char *value, bool forces) {
    if (forces) {
        add_policy(out, flag, CT_LIST(value), DEFAULT);
    } else {
        put_line(out, "build", flag, value);
    }
}

/* An rc line loses to the project's --config and to its `test` lines. A policy loses to nothing. */
static void select_toolchains(struct writer *out, const ct_workspace *workspace, const ct_site *site, bool forces) {
    if (!ct_bazel_has(out->bazel, CT_BAZEL_IGNORES_SUITES)) {
        select_suite(out, "crosstool_top", workspace);
        select_suite(out, "host_crosstool_top", workspace);
    }
    register_toolchains(out, workspace, site, forces);
    if (!site->target.native) {
        set_default(out, "platforms", ct_workspace_label(out->cx, workspace, "target_platform"), forces);
        set_default(out, "cpu", site->target.machine->legacy_cpu, forces);
    }
    if (forces) {
        put_line(out, "startup", "invocation_policy", ct_list_join(out->cx, out->policies, " "));
    }
}

static void put_variable(struct writer *out, const char *flag, const char *entry) {
    if (entry[ct_ascii_length(entry)] && !ct_bazel_has(out->bazel, CT_BAZEL_KEEPS_UTF8)) {
        ct_note(out->cx,
                "genrules and tests may not get %s intact\n"
                "  it is not ASCII, and this Bazel can garble that\n"
                "  reach its folders through a symlink with an ASCII name",
                ct_pair_name(out->cx, entry));
    }
    put_line(out, "build", flag, entry);
}

static void pass_variables_to_actions(struct writer *out, const ct_settings *settings, const ct_site *site) {
    ct_context *cx = out->cx;
    const char *loader_path = ct_machine_loader_path(site->exec.machine);
    ct_list env = ct_settings_variables(cx, settings, site->python.id ? site->python.env : settings->env,
                                        CT_LIST("PYTHONPATH", "PYTHONHOME", "EBPYTHONPREFIXES"));
    ct_env_set(cx, &env, loader_path, ct_env_get(site->exec.compilers.env, loader_path));
    CT_EACH(entry, env) {
        /* Bazel prints these in its log. */
        if (ct_reveals_secret(cx, entry)) {
            ct_note(cx,
                    "genrules and tests will not get %s\n  it looks like a secret, and Bazel logs their "
                    "variables\n  if they need it, pass its name to --action_env or --test_env",
                    ct_pair_name(cx, entry));
            continue;
        }
        /* An rc file cannot hold a line break, but Bazel can take the value from its caller. */
        const char *passed = strpbrk(entry, "\r\n") ? ct_pair_name(cx, entry) : entry;
        put_variable(out, "action_env", passed);
        put_variable(out, "host_action_env", passed);
    }
}

static ct_list shell_variables(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, const ct_site *site) {
    ct_list env =
        ct_env_merge(cx, settings->shell, ct_variables_matching(cx, site->exec.compilers.env, CT_LIST("CCACHE_*")));
    ct_lookup lookup = {.inputs = inputs, .path = ct_env_get(settings->env, "PATH")};
    ct_env_set_dirs(cx, &env, "PATH", ct_lookup_filled_dirs(cx, lookup));
    ct_env_set(cx, &env, "LANG", ct_shell_locale(settings->env));
    ct_list_sort(env);
    return env;
}

/* bzl/shell_env.sh says how, and why. */
static void pass_shell_to_actions(struct writer *out, ct_list env, const char *script) {
    enum { SIZE_LIMIT = 96 * 1024 }; /* Linux limits one variable to 128 KiB */
    ct_context *cx = out->cx;
    ct_list words = {0}, too_long = {0};
    size_t size = 0;
    CT_EACH(entry, env) {
        const char *word = ct_quote_bash(cx, entry);
        bool fits = size + strlen(word) < SIZE_LIMIT;
        ct_list_add(cx, fits ? &words : &too_long, fits ? word : ct_pair_name(cx, entry));
        size += fits ? strlen(word) + 1 : 0;
    }
    if (too_long.count) {
        ct_note(cx,
                "genrules and tests will not get %s\n  the shell's variables come to more than 96 KiB\n"
                "  if they need one, name it with --keep-env, or in env.keep in crosstie.yaml",
                ct_list_join(cx, too_long, ", "));
    }
    /* bash expands this value as if it were between double quotes. */
    script = ct_replace(cx, ct_replace(cx, ct_replace(cx, script, "\\", "\\\\"), "$", "\\$"), "`", "\\`");
    ct_list entries =
        CT_LIST(CT_CONCAT(cx, "BASH_ENV=", script), CT_CONCAT(cx, "CROSSTIE_SHELL=", ct_list_join(cx, words, " ")));
    CT_EACH(entry, entries) {
        put_variable(out, "action_env", entry);
        put_line(out, "build", "host_action_env", entry);
    }
}

/* Tests run the target's programs, which have no rpath that was not asked for. */
static void pass_libraries_to_tests(struct writer *out, const ct_toolset *target) {
    ct_context *cx = out->cx;
    const char *loader_path = ct_machine_loader_path(target->machine);
    ct_list dirs = target->compilers.loader_dirs;
    if (dirs.count) {
        put_variable(out, "test_env", CT_CONCAT(cx, loader_path, "=", ct_list_join(cx, dirs, ":")));
    }
}

/* `more` is text with other paths that actions need. */
static bool uses_tmp(ct_context *cx, ct_inputs *inputs, const ct_site *site, const char *more) {
    ct_toolchain toolchain = ct_site_toolchain(site, NULL);
    ct_list words = ct_list_split(cx, CT_CONCAT(cx, ct_toolchain_text(cx, &toolchain), more), " \n\"',:=");
    CT_EACH(word, words) {
        const char *path = strchr(word, '/'), *real = path ? ct_inputs_real(cx, inputs, path) : NULL;
        if ((path && ct_path_within(path, "/tmp")) || (real && ct_path_within(real, "/tmp"))) {
            return true;
        }
    }
    return false;
}

static void open_sandbox(struct writer *out, ct_inputs *inputs, const ct_site *site, ct_list more_paths) {
    /* sccache's server, outside the sandbox, has to see the views and files that the wrapper makes in /tmp. */
    bool has_server = ct_sccache_of(&site->target.compilers) || ct_sccache_of(&site->exec.compilers);
    if (ct_bazel_has(out->bazel, CT_BAZEL_PRIVATE_TMP) && !ct_machine_is_mac(site->exec.machine) &&
        (has_server || uses_tmp(out->cx, inputs, site, ct_list_join(out->cx, more_paths, " ")))) {
        put_line(out, "build", "sandbox_add_mount_pair", "/tmp");
    }
    if (site->target.cache_dir) {
        put_line(out, "build", "sandbox_writable_path", site->target.cache_dir);
    }
    if (site->exec.cache_dir && !ct_equal(site->exec.cache_dir, site->target.cache_dir)) {
        put_line(out, "build", "sandbox_writable_path", site->exec.cache_dir);
    }
}

const char *ct_rc_text(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, const ct_workspace *workspace,
                       const ct_site *site, ct_bazel_version bazel, ct_list key_flags, ct_list forced_flags) {
    struct writer out = {.cx = cx, .bazel = bazel};
    ct_buffer_put(cx, &out.text, "# Written by crosstie. Lasting settings go in crosstie.yaml.\n");
    force_flags(&out, forced_flags);
    select_toolchains(&out, workspace, site, ct_settings_forces(cx, settings));
    pass_variables_to_actions(&out, settings, site);
    pass_libraries_to_tests(&out, &site->target);
    ct_list shell = shell_variables(cx, settings, inputs, site), paths = ct_list_copy(cx, settings->shell);
    pass_shell_to_actions(&out, shell, site->shell_script);
    ct_list_add(cx, &paths, site->shell_script);
    if (site->bazel_lacks_bash) {
        put_line(&out, earliest_command(bazel), "shell_executable", site->bash);
        ct_list_add(cx, &paths, site->bash);
    }
    ct_list_add_optional(cx, &paths, workspace->package_root);
    open_sandbox(&out, inputs, site, paths);
    if (workspace->package_root) {
        put_line(&out, earliest_command(bazel), "package_path", CT_CONCAT(cx, workspace->package_root, ":%workspace%"));
    }
    CT_EACH(flag, key_flags) {
        ct_rc_put_flag(cx, &out.text, "build", flag);
    }
    return out.text.data;
}
