#include "plan/interpreter.h"

#include <stdlib.h>

#include "base/env.h"
#include "base/map.h"
#include "base/path.h"
#include "model/login.h"

static void append_dirs(ct_context *cx, ct_plan *plan, const char *name, ct_list more) {
    ct_list dirs = ct_env_dirs(cx, plan->env, name);
    ct_list_extend(cx, &dirs, more);
    if (more.count) {
        ct_env_set_dirs(cx, &plan->env, name, dirs);
    }
}

/* Directories that only the caller has were added on purpose, so they come before the site's. */
static void set_path(ct_context *cx, ct_plan *plan, ct_list site) {
    const char *bin = ct_path_join(cx, ct_path_current(cx), plan->entry.bin);
    ct_list given = ct_env_dirs(cx, plan->env, "PATH"), dirs = {0};
    ct_map in_site = {0};
    CT_EACH(dir, site) {
        ct_map_add_key(cx, &in_site, dir);
    }
    /* A colon would split it, and the site's PATH may still lead to the interpreter. */
    if (!strchr(bin, ':')) {
        ct_list_add(cx, &dirs, bin);
    }
    CT_EACH(dir, given) {
        if (strstr(dir, plan->entry.python->id) && ct_path_is_dir(dir)) {
            return;
        }
        if (!ct_map_get(&in_site, dir)) {
            ct_list_add(cx, &dirs, dir);
        }
    }
    ct_list_extend(cx, &dirs, site);
    ct_env_set_dirs(cx, &plan->env, "PATH", dirs);
}

/* rules_python may call us through a virtual environment of its own, which Python finds by its name. */
static void enter_callers_venv(ct_context *cx, ct_plan *plan) {
    const ct_python *python = plan->entry.python;
    const char *called_as = ct_path_join(cx, ct_path_current(cx), plan->entry.called_as);
    if (!ct_path_exists(CT_CONCAT(cx, ct_path_parent(cx, ct_path_parent(cx, called_as)), "/pyvenv.cfg"))) {
        return;
    }
    ct_plan_note(cx, plan, "stays in the virtual environment of %s", called_as);
    append_dirs(cx, plan, "PYTHONPATH", python->venv_packages);
    /* From 3.11 the name can be given apart, and the standard library is still found from the real one. */
    const char *minor = ct_skip_prefix(python->version, "3.");
    if (minor && strtol(minor, NULL, 10) >= 11) {
        ct_env_set(cx, &plan->env, "__PYVENV_LAUNCHER__", called_as);
    } else {
        plan->command.items[0] = called_as;
    }
}

/* Newer rules_python adds a program's packages after all of PYTHONPATH. Our sitecustomize.py moves the directories
 * that follow its own behind them. */
static void put_site_packages_last(ct_context *cx, ct_plan *plan) {
    const ct_python *python = plan->entry.python;
    ct_list given = ct_env_dirs(cx, plan->env, "PYTHONPATH"), site = ct_env_dirs(cx, python->env, "PYTHONPATH");
    ct_list first = {0}, later = {0};
    ct_list_extend(cx, &site, python->venv_packages);
    CT_EACH(dir, given) {
        if (!strstr(dir, python->id)) {
            ct_list_add(cx, ct_list_has(site, dir) ? &later : &first, dir);
        }
    }
    const char *hook = ct_path_join(cx, ct_path_current(cx), CT_CONCAT(cx, plan->entry.bin, "/../site-packages"));
    if (!later.count || !(hook = ct_path_real(cx, hook)) || strchr(hook, ':')) {
        return;
    }
    ct_list_add(cx, &first, hook);
    ct_list_extend(cx, &first, later);
    ct_env_set_dirs(cx, &plan->env, "PYTHONPATH", first);
    ct_plan_note(cx, plan, "puts the site's packages after the program's own");
}

/* Genrules and tests get the main interpreter's directories, whose packages are for its version. */
static void drop_others_dirs(ct_context *cx, ct_plan *plan) {
    ct_list others = plan->entry.python->others_env;
    CT_EACH(entry, others) {
        const char *name = ct_pair_name(cx, entry);
        ct_list given = ct_env_dirs(cx, plan->env, name), unwanted = ct_env_dirs(cx, others, name), kept = {0};
        CT_EACH(dir, given) {
            ct_list_add_optional(cx, &kept, ct_list_has(unwanted, dir) ? NULL : dir);
        }
        if (kept.count < given.count) {
            ct_env_set_dirs(cx, &plan->env, name, kept);
            ct_plan_note(cx, plan, "takes the site's directories out of %s: they are for python.interpreter", name);
        }
    }
}

void ct_python_plan(ct_context *cx, ct_plan *plan, ct_list args) {
    const ct_python *python = plan->entry.python;
    if (!python->interpreter) {
        ct_fail(cx, CT_FAILED,
                "this toolchain has no Python\n  none was found, or python.interpreter is none\n"
                "  name one with --python or python.interpreter");
    }
    ct_stamps_verify(cx, python->files, "interpreter");
    plan->program = python->interpreter;
    ct_list_add(cx, &plan->command, python->interpreter);
    ct_list_extend(cx, &plan->command, args);
    ct_plan_note(cx, plan, "runs Python %s: recorded at generation", python->version);
    drop_others_dirs(cx, plan);
    CT_EACH(entry, python->env) {
        const char *name = ct_pair_name(cx, entry);
        ct_list dirs = ct_env_dirs(cx, python->env, name);
        if (ct_equal(name, "PATH")) {
            set_path(cx, plan, dirs);
        } else if (ct_equal(name, "PYTHONPATH") || ct_has_suffix(name, "LIBRARY_PATH") ||
                   ct_has_prefix(name, "DYLD_")) {
            append_dirs(cx, plan, name, dirs);
        } else if (!ct_env_get(plan->env, name)) {
            ct_env_set(cx, &plan->env, name, ct_pair_value(entry));
        }
        ct_plan_note(cx, plan, "gives %s the site's value: recorded at generation", name);
    }
    plan->env = ct_login_restore(cx, plan->entry.bin, plan->env);
    enter_callers_venv(cx, plan);
    CT_EACH(arg, args) {
        if (ct_has_suffix(arg, "_stage2_bootstrap.py")) {
            put_site_packages_last(cx, plan);
        }
    }
}
