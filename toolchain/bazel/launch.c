#include "bazel/launch.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "bazel/argv.h"
#include "bazel/bazelisk.h"
#include "bazel/version.h"
#include "model/names.h"
#include "model/toolchain_file.h"

const char *ct_bazel_look_for(ct_context *cx, ct_lookup lookup, const char *named) {
    /* gen-bazel-toolchain gives a recipe's Bazel the first name, and takes its place. */
    return ct_which_first(cx, lookup, named ? CT_LIST(named) : CT_LIST("bazel-without-crosstie", "bazel", "bazelisk"));
}

const char *ct_bazel_find(ct_context *cx, ct_lookup lookup, const char *named) {
    const char *found = ct_bazel_look_for(cx, lookup, named);
    if (found) {
        return found;
    }
    const char *cause = ct_format(cx, "there is no %s on PATH", named ? named : "bazel");
    if (named && strchr(named, '/')) {
        cause = ct_format(cx, "%s is not an executable file, or is crosstie's own", named);
    }
    ct_fail(
        cx, CT_BAD_INPUT,
        "cannot find Bazel\n  %s\n  install it, name it with --bazel, or to generate without it give --bazel-version",
        cause);
}

void ct_bazel_watch_version_files(ct_context *cx, ct_inputs *inputs, const char *workspace_root, ct_list env) {
    const char *wrapper = ct_path_join(cx, ct_bazelisk_wrapper_dir(cx, workspace_root, env), "bazel");
    ct_list names = ct_list_copy(cx, CT_LIST(".bazelversion", ".bazeliskrc", wrapper));
    const char *home = ct_env_get(env, "HOME");
    ct_list_add_optional(cx, &names, home ? ct_path_join(cx, home, ".bazeliskrc") : NULL);
    CT_EACH(name, names) {
        ct_inputs_watch(cx, inputs, ct_path_join(cx, workspace_root, name));
    }
}

bool ct_bazel_needs_no_toolchain(ct_list args) {
    size_t at = ct_bazel_command_index(args);
    return at == args.count || ct_list_has(CT_LIST("version", "help", "license", "shutdown"), args.items[at]);
}

/* Where the user's own invocation policy is written, or NULL. */
static const char *find_policy(ct_context *cx, const ct_rc *rc, ct_list startup) {
    const char *place = ct_bazel_flag_values(cx, startup, "--invocation_policy").count ? "the command line" : NULL;
    CT_EACH_ITEM(ct_rc_line, line, *rc) {
        if (ct_equal(line->args.items[0], "startup") &&
            ct_bazel_flag_values(cx, line->args, "--invocation_policy").count) {
            place = ct_format(cx, "%s:%zu", line->file, line->number);
        }
    }
    return place;
}

void ct_bazel_refuse_bypass(ct_context *cx, const ct_rc *rc, ct_list startup, bool forces) {
    bool ignores_rc = false;
    CT_EACH(option, startup) {
        if (ct_has_suffix(option, "ignore_all_rc_files")) {
            ignores_rc = !ct_has_prefix(option, "--no");
        }
    }
    if (ignores_rc) {
        ct_fail(cx, CT_BAD_INPUT,
                "--ignore_all_rc_files would switch crosstie off\n  the toolchain is selected by an rc file\n"
                "  use --nosystem_rc, --noworkspace_rc and --nohome_rc instead");
    }
    const char *policy = find_policy(cx, rc, startup);
    if (policy && forces) {
        ct_fail(cx, CT_BAD_INPUT,
                "--invocation_policy in %s would switch crosstie off\n"
                "  Bazel takes one policy, and ours forces the toolchain\n"
                "  remove it, or set bazel.force to false in crosstie.yaml",
                policy);
    }
}

/* A file of the workspace by a relative path, because conda's bazel script splits its arguments at spaces. */
static const char *relative_path(ct_context *cx, const char *start_dir, const char *root, const char *name) {
    size_t depth = ct_list_split(cx, ct_path_within(start_dir, root), "/").count;
    for (size_t i = 0; i < depth; i++) {
        name = CT_CONCAT(cx, "../", name);
    }
    return name;
}

/* Where the first --extra_toolchains wins, our rc file has to be read before one that gives another. */
static bool must_come_first(ct_context *cx, const ct_workspace *workspace, const ct_rc *rc) {
    CT_EACH_ITEM(ct_rc_line, line, *rc) {
        if (ct_bazel_flag_values(cx, line->args, "--extra_toolchains").count) {
            const char *path = ct_path_join(cx, workspace->package_dir, CT_TOOLCHAIN_FILE);
            ct_bazel_version version = ct_bazel_version_of_text(ct_toolchain_read(cx, path)->bazel_version);
            return !ct_bazel_has(version, CT_BAZEL_LAST_TOOLCHAIN_WINS);
        }
    }
    return false;
}

static void read_later(ct_context *cx, ct_list *options, ct_list startup, const char *off_switch, const char *path) {
    if (!ct_list_has(startup, off_switch) && ct_path_exists(path)) {
        CT_ADD(cx, options, off_switch, CT_CONCAT(cx, "--bazelrc=", path));
    }
}

ct_list ct_bazel_rc_options(ct_context *cx, const ct_invocation *invocation, const ct_workspace *workspace,
                            const ct_rc *rc, ct_list startup, bool forces) {
    ct_list options = {0};
    /* Read twice, our rc file would give Bazel a second policy. */
    if (rc->includes_ours) {
        return options;
    }
    const char *start_dir = invocation->start_dir, *home = ct_env_get(invocation->env, "HOME");
    const char *ours = relative_path(cx, start_dir, workspace->root, CT_CONCAT(cx, workspace->package, "/bazelrc"));
    if (workspace->package_root) {
        ours = ct_path_join(cx, workspace->package_dir, "bazelrc");
    }
    ct_list_add(cx, &options, CT_CONCAT(cx, "--bazelrc=", ours));
    if (forces && must_come_first(cx, workspace, rc)) {
        read_later(cx, &options, startup, "--noworkspace_rc",
                   relative_path(cx, start_dir, workspace->root, ".bazelrc"));
        if (home) {
            read_later(cx, &options, startup, "--nohome_rc", ct_path_join(cx, home, ".bazelrc"));
        }
    }
    return options;
}

static void put_rc_lines(ct_context *cx, ct_buffer *text, const ct_rc *rc, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        CT_EACH(arg, rc->items[i].args) {
            ct_buffer_print(cx, text, "%s ", ct_quote_bazelrc(cx, arg));
        }
        ct_buffer_put(cx, text, "\n");
    }
}

ct_list ct_bazel_startup_with_rc(ct_context *cx, const ct_rc *rc, ct_list startup, const char *ours, const char *path) {
    ct_list options = {0};
    ct_list_add(cx, &options, CT_CONCAT(cx, "--bazelrc=", path));
    if (!rc->includes_ours) {
        ct_file_put(cx, path, ours);
        ct_list_extend(cx, &options, startup);
        return options;
    }
    /* Bazel cannot leave out one import. So it gets all the project's lines from us, and reads none of their files. */
    ct_buffer text = {0};
    put_rc_lines(cx, &text, rc, 0, rc->ours_at);
    ct_buffer_put(cx, &text, ours);
    put_rc_lines(cx, &text, rc, rc->ours_at, rc->count);
    ct_file_put(cx, path, text.data);
    for (size_t i = 0; i < startup.count; i++) {
        if (ct_equal(startup.items[i], "--bazelrc")) {
            i++;
        } else if (!ct_has_prefix(startup.items[i], "--bazelrc=")) {
            ct_list_add(cx, &options, startup.items[i]);
        }
    }
    CT_ADD(cx, &options, "--nosystem_rc", "--noworkspace_rc", "--nohome_rc");
    return options;
}
