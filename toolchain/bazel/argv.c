#include "bazel/argv.h"

#include "base/env.h"
#include "base/path.h"

static bool takes_startup_value(const char *name) {
    return ct_list_has(CT_LIST("--bazelrc", "--output_base", "--output_user_root", "--install_base", "--host_jvm_args",
                               "--host_jvm_profile", "--server_javabase", "--server_jvm_out", "--max_idle_secs",
                               "--connect_timeout_secs", "--local_startup_timeout_secs", "--io_nice_level",
                               "--digest_function", "--unix_digest_hash_attribute_name", "--failure_detail_out",
                               "--command_port", "--macos_qos_class", "--invocation_policy",
                               "--experimental_cgroup_parent", "--extra_classpath"),
                       name);
}

static bool is_startup_option(const char *name) {
    return takes_startup_value(name) || ct_list_has(CT_LIST("--nohome_rc", "--nosystem_rc", "--noworkspace_rc"), name);
}

size_t ct_bazel_command_index(ct_list args) {
    size_t at = 0;
    while (at < args.count && *args.items[at] == '-') {
        at += takes_startup_value(args.items[at]) ? 2 : 1;
    }
    return at < args.count ? at : args.count;
}

ct_list ct_bazel_startup_options(ct_context *cx, ct_list args) {
    return ct_list_slice(cx, args, 0, ct_bazel_command_index(args));
}

ct_list ct_bazel_flag_values(ct_context *cx, ct_list args, const char *name) {
    ct_list values = {0};
    for (size_t i = 0; i < args.count && !ct_equal(args.items[i], "--"); i++) {
        const char *rest = ct_skip_prefix(args.items[i], name);
        if (rest && *rest == '=') {
            ct_list_add(cx, &values, rest + 1);
        } else if (rest && !*rest && i + 1 < args.count) {
            ct_list_add(cx, &values, args.items[++i]);
        }
    }
    return values;
}

static bool looks_like_label(const char *arg) {
    return strchr(":@", *arg) || ct_has_prefix(arg, "//") || ct_has_suffix(arg, "...") ||
           (strchr(arg, ':') && !strstr(arg, "://"));
}

/* We do not know which of Bazel's hundreds of flags take a value, so what follows one is judged by its looks. */
static bool is_target(const char *arg, const char *before) {
    if (*arg == '-') {
        return false;
    }
    bool may_be_value = *before == '-' && !strchr(before, '=') && !ct_has_prefix(before, "--no") &&
                        !ct_list_has(CT_LIST("-k", "-s"), before);
    ct_list take_labels =
        CT_LIST("--crosstool_top", "--host_crosstool_top", "--extra_toolchains", "--platforms", "--host_platform",
                "--extra_execution_platforms", "--run_under", "--aspects", "--action_env", "--repo_env", "--define");
    return !may_be_value || (looks_like_label(arg) && !ct_list_has(take_labels, before));
}

ct_bazel_args ct_bazel_args_sort(ct_context *cx, ct_list args) {
    ct_bazel_args sorted = {0};
    size_t at = ct_bazel_command_index(args);
    const char *command = at < args.count ? args.items[at] : NULL;
    if (ct_list_has(CT_LIST("build", "test", "run"), command)) {
        sorted.startup = ct_list_slice(cx, args, 0, at);
        args = ct_list_tail(cx, args, at + 1);
    }
    bool only_targets = false;
    for (size_t i = 0; i < args.count; i++) {
        const char *arg = args.items[i];
        if (ct_equal(arg, "--") && ct_equal(command, "run") && sorted.targets.count) {
            break; /* the rest is for the program */
        }
        if (ct_equal(arg, "--")) {
            only_targets = true;
        } else if (only_targets || is_target(arg, i ? args.items[i - 1] : "")) {
            ct_list_add(cx, &sorted.targets, arg);
        } else if (!is_startup_option(ct_pair_name(cx, arg))) {
            ct_list_add(cx, &sorted.flags, arg);
        } else {
            ct_list_add(cx, &sorted.startup, arg);
            if (takes_startup_value(arg) && i + 1 < args.count) {
                ct_list_add(cx, &sorted.startup, args.items[++i]);
            }
        }
    }
    return sorted;
}

const char *ct_bazel_flag_path(ct_context *cx, const char *workspace_root, ct_list env, const char *value) {
    const char *home = ct_env_get(env, "HOME"), *under_home = ct_skip_prefix(value, "~/");
    return under_home && home ? ct_path_join(cx, home, under_home) : ct_path_anchor(cx, workspace_root, value);
}

const char *ct_bazel_override_dir(ct_context *cx, ct_inputs *inputs, const char *workspace_root, ct_list env,
                                  const char *value) {
    const char *dir = ct_replace(cx, ct_pair_value(value), "%workspace%", workspace_root);
    if (ct_has_prefix(dir, "~/")) {
        return ct_bazel_flag_path(cx, workspace_root, env, dir);
    }
    return *dir ? ct_inputs_absolute(cx, inputs, dir) : NULL;
}
