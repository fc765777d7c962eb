#include "settings/shell.h"

#include <locale.h>
#include <strings.h>

#include "base/env.h"
#include "base/path.h"
#include "base/secret.h"
#include "settings/keys.h"
#include "settings/plain_flags.h"
#include "settings/variables.h"

static ct_list left_out(void) {
    static const char *patterns[] = {
        /* the login, its terminal and its desktop */
        "_*", "HOME", "*PWD", "SHELL", "MAIL*", "HIST*", "*TMP*", "TEMP", "TEMPDIR", "XDG_*", "XAUTHORITY", "SSH_*",
        "SUDO_*", "DBUS_*", "KRB5*", "X509_*", "GPG_*", "GNUPG*", "GIT_*", "*TERM*", "TMUX*", "*EDITOR", "VISUAL",
        "*PAGER", "BROWSER", "LESS*", "LS_*", "MANPATH", "INFOPATH", "FPATH", "VSCODE_*", "GNOME_*", "KDE_*", "KITTY_*",
        "WSL*", "DIRENV_*", "ZSH*", "ZDOTDIR", "LC_*", "*SESSION*", "*_SOCK*", "*_LOG", "*LOGFILE", "CONDA_PREFIX_*",
        /* batch systems and CI */
        "SLURM*", "PBS_*", "LSB_*", "SGE_*", "CI_*", "GITHUB_*", "RUNNER_*", "JENKINS_*", "BUILDKITE*", "WORKSPACE",
        "NIX_BUILD_TOP",
        /* the program that started us */
        "BASH*", "ENV", "MAKEFLAGS", "MFLAGS", "LD_PRELOAD", "LD_AUDIT", "DYLD_*",
        /* Bazel's, and ours */
        "BAZEL*", "BUILD_WORK*", "TEST_*", "*RUNFILES*", "CROSSTIE*", "PYTHON*", NULL};
    return ct_list_from_array(patterns);
}

/* Whatever their values, as long as those are harmless. */
static ct_list named(void) {
    static const char *patterns[] = {"CMAKE_*", "PKG_CONFIG*", "OMP_*", "*_NUM_THREADS", "FC", "F77", "F90", NULL};
    return ct_list_from_array(patterns);
}

static bool is_identifier(const char *name) {
    static const char allowed[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return *name && !strchr("0123456789", *name) && !name[strspn(name, allowed)];
}

/* A session keeps its sockets and scratch files in these. */
static bool is_fleeting(const char *name, const char *path) {
    bool is_scratch = ct_path_within(path, "/tmp") || ct_path_within(path, "/dev");
    return ct_path_within(path, "/run") || ct_path_within(path, "/var/run") || ct_path_within(path, "/proc") ||
           ct_path_is_stream(path) || (is_scratch && !strstr(name, "PATH"));
}

static bool is_search_path(ct_context *cx, ct_inputs *inputs, const char *name, const char *value) {
    ct_list paths = ct_list_split(cx, value, ":;");
    CT_EACH(path, paths) {
        bool is_pattern = strpbrk(path, "?*") != NULL;
        if (*path == '/' && !is_fleeting(name, path) &&
            (is_pattern || ct_inputs_is_dir(cx, inputs, path) || ct_inputs_is_file(cx, inputs, path))) {
            return true;
        }
    }
    return false;
}

static bool is_flags(const char *name, const char *value) {
    return *value == '-' && ct_list_matches(CT_LIST("*FLAGS", "*OPTS", "*OPTIONS", "*ARGS", "*LIBS"), name);
}

/* Where `pip install --user` has put packages, or NULL. Python would look under HOME, which actions do not get. */
static const char *python_user_base(ct_context *cx, ct_inputs *inputs, ct_list env) {
    const char *home = ct_env_get(env, "HOME"), *named = ct_env_get(env, "PYTHONUSERBASE");
    if (!home || *home != '/' || (named && *named)) {
        return NULL;
    }
    ct_list names = ct_inputs_list(cx, inputs, ct_path_join(cx, home, ".local/lib"));
    CT_EACH(name, names) {
        if (ct_has_prefix(name, "python") || ct_has_prefix(name, "pypy")) {
            return ct_path_join(cx, home, ".local");
        }
    }
    return NULL;
}

ct_list ct_shell_variables(ct_context *cx, ct_inputs *inputs, ct_list env) {
    /* The compilers' own, such as CPATH, reach a genrule through $(CC), which also hides what has to be hidden. */
    ct_list ours = ct_keys_variables(cx), chosen = {0};
    ct_list for_programs_too = CT_LIST("CUDA_HOME", "CUDA_PATH", "ROCM_PATH", "PKG_CONFIG_PATH");
    ct_list for_compilers = ct_variables_matching(cx, env, ct_variables_for_compilers());
    /* The bazelrc passes Python's other variables one by one. */
    ct_list for_packages =
        CT_LIST("PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR", "NIX_PYTHONPATH", "GUIX_PYTHONPATH");
    CT_EACH(entry, env) {
        const char *name = ct_pair_name(cx, entry), *value = ct_pair_value(entry);
        if (*value && ct_list_has(for_packages, name) && ct_is_harmless(cx, entry)) {
            ct_list_add(cx, &chosen, entry);
        }
        if (!*value || !is_identifier(name) || ct_list_matches(left_out(), name) ||
            ct_list_matches(ct_variables_for_python(), name) ||
            (ct_list_has(ours, name) && !ct_list_has(for_programs_too, name))) {
            continue;
        }
        /* The path of a credential is left out too. */
        bool is_known = ct_list_has(for_compilers, entry);
        if (!ct_is_harmless(cx, entry) || (!is_known && ct_is_secret(cx, CT_CONCAT(cx, name, "=text")))) {
            continue;
        }
        bool has_words = *value == '-' || strstr(value, " -") || strstr(value, "://");
        if (!is_known && has_words && !ct_flags_are_plain(cx, name, value)) {
            continue;
        }
        if (is_known || ct_list_matches(named(), name) || is_flags(name, value) ||
            is_search_path(cx, inputs, name, value)) {
            ct_list_add(cx, &chosen, entry);
        }
    }
    const char *user_base = python_user_base(cx, inputs, env);
    if (user_base) {
        ct_env_set(cx, &chosen, "PYTHONUSERBASE", user_base);
    }
    ct_list_sort(chosen);
    return chosen;
}

const char *ct_shell_locale(ct_list env) {
    ct_list names = CT_LIST("LC_ALL", "LC_CTYPE", "LANG");
    const char *locale = NULL;
    CT_EACH(name, names) {
        locale = locale ? locale : ct_env_get(env, name);
    }
    const char *encoding = locale ? strchr(locale, '.') : NULL;
    if (!encoding ||
        (strncasecmp(encoding, ".UTF-8", strlen(".UTF-8")) && strncasecmp(encoding, ".utf8", strlen(".utf8")))) {
        return NULL;
    }
    locale_t neutral = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!neutral) {
        return locale;
    }
    freelocale(neutral);
    return "C.UTF-8";
}
