#include "package/python_part.h"

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/invocation.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "package/rc_writer.h"

static const char *definition(ct_context *cx, const char *name, const char *value) {
    return ct_format(cx, "#define %s %s\n", name, ct_quote_string(cx, value ? value : ""));
}

static const char *embedding_source(ct_context *cx, ct_inputs *inputs, const char *home, const ct_python *python) {
    return CT_CONCAT(cx, definition(cx, "INTERPRETER", python->interpreter),
                     definition(cx, "SITE_HOME", ct_env_get(python->env, "PYTHONHOME")),
                     definition(cx, "SITE_PATH", ct_env_get(python->env, "PYTHONPATH")),
                     definition(cx, "OTHERS_HOME", ct_env_get(python->others_env, "PYTHONHOME")),
                     definition(cx, "OTHERS_PATH", ct_env_get(python->others_env, "PYTHONPATH")),
                     ct_installed_text(cx, inputs, home, CT_EMBEDDING_PATH));
}

ct_tree ct_python_component(ct_context *cx, ct_inputs *inputs, const char *home, const ct_found_python *found) {
    const ct_python *python = &found->python;
    const char *shim = ct_installed_file(cx, inputs, home, CT_SHIM_PATH);
    ct_tree tree = {.name = python->id};
    ct_tree_add(cx, &tree, CT_COMPONENT_FILE, CT_TEXT_FILE, ct_toolchain_text(cx, &(ct_toolchain){.python = *python}));
    ct_tree_add(cx, &tree, "bin/python3", CT_PROGRAM, shim);
    ct_tree_add(cx, &tree, "bin/python", CT_PROGRAM, shim);
    ct_tree_add(cx, &tree, "site-packages/sitecustomize.py", CT_TEXT_FILE,
                ct_installed_text(cx, inputs, home, CT_STARLARK_PATH "/sitecustomize.py"));
    if (python->headers) {
        ct_tree_add(cx, &tree, "include", CT_SYMLINK, python->headers);
    }
    if (python->library) {
        ct_tree_add(cx, &tree, ct_path_join(cx, "lib", ct_path_name(python->library)), CT_SYMLINK, python->library);
        ct_tree_add(cx, &tree, "embed.c", CT_TEXT_FILE, embedding_source(cx, inputs, home, python));
    }
    return tree;
}

/* A load statement cannot be conditional, so there are files to choose from. */
const char *ct_python_rules_bzl(ct_context *cx, ct_inputs *inputs, const char *home, const ct_site *site,
                                const ct_python_project *project, ct_bazel_version bazel) {
    if (!site->python.id) {
        return ct_installed_text(cx, inputs, home, CT_STARLARK_PATH "/rules_python_none.bzl");
    }
    if (!(project->python_features & CT_RULES_CURRENT) || !ct_bazel_has(bazel, CT_BAZEL_TAKES_PY_RUNTIME)) {
        return ct_installed_text(cx, inputs, home, CT_STARLARK_PATH "/rules_python_builtin.bzl");
    }
    const char *text = ct_installed_text(cx, inputs, home, CT_STARLARK_PATH "/rules_python_loaded.bzl");
    return ct_replace(cx, text, "@rules_python//", CT_CONCAT(cx, project->rules_python, "//"));
}

/* The one that runs a target which asks for no version. NULL if none meets the project's pins. */
static const ct_found_python *default_python(const ct_site *site, const ct_python_project *project) {
    CT_EACH_ITEM(ct_found_python, found, site->pythons) {
        if (!project->python_pins.count || ct_list_has(project->python_pins, found->abi.name)) {
            return found;
        }
    }
    return NULL;
}

const char *ct_python_rc_text(ct_context *cx, const ct_workspace *workspace, const ct_site *site,
                              const ct_python_project *project, ct_bazel_version bazel) {
    const ct_found_python *found = default_python(site, project);
    /* The project has headers only for the versions that it names itself. */
    if (!found || ct_equal(site->pythons.headers, "project")) {
        return "";
    }
    /* The python_configure rules of pybind11_bazel, gRPC and others take their headers from this interpreter. */
    ct_buffer text = {0};
    const char *variable = CT_CONCAT(cx, "--repo_env=PYTHON_BIN_PATH=", found->python.interpreter);
    if (ct_bazel_has(bazel, CT_BAZEL_COMMON_FLAGS)) {
        ct_rc_put_flag(cx, &text, "common", variable);
    }
    ct_rc_put_flag(cx, &text, "build", variable);
    if (!project->flag_is_free) {
        return ct_buffer_text(text);
    }
    const char *settings = CT_CONCAT(cx, "--", project->rules_python, "//python/config_settings:");
    const char *minor = ct_path_with_suffix(cx, found->python.version, "");
    ct_rc_put_flag(cx, &text, "build", CT_CONCAT(cx, settings, "python_version=", minor));
    ct_rc_put_flag(cx, &text, "build", CT_CONCAT(cx, "--", ct_workspace_label(cx, workspace, "py_version_is_set")));
    if (ct_has_suffix(found->abi.name, "t")) {
        ct_rc_put_flag(cx, &text, "build", CT_CONCAT(cx, settings, "py_freethreaded=yes"));
    }
    return ct_buffer_text(text);
}
