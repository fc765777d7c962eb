#include "python/rules_python.h"

#include <stdlib.h>

#include "base/env.h"
#include "bazel/queries.h"
#include "bazel/switches.h"
#include "starlark/calls.h"

/* Every Bazel has it, so an answer without it is a failure. */
#define SENTINEL "@bazel_tools//tools/cpp:toolchain_type"
/* Every release has this package, whose file is called BUILD or BUILD.bazel. */
#define ANY_RELEASE "//python:BUILD"

static const struct {
    enum ct_python_feature feature;
    const char *label;
    long since; /* the first release that has it is 0.SINCE */
} features[] = {
    {CT_RULES_CC_TYPE, "//python/cc:toolchain_type", 24},
    {CT_RULES_VERSION_FLAG, "//python/config_settings:python_version", 29},
    {CT_RULES_EXEC_TYPE, "//python:exec_tools_toolchain_type", 33},
    {CT_RULES_CURRENT, "//python/config_settings:py_freethreaded", 39},
};

bool ct_python_rules_need_asking(const ct_python_clues *clues) {
    if (clues->is_repository || ct_bazel_has(clues->bazel, CT_BAZEL_LACKS_WORKSPACE)) {
        return false;
    }
    /* Its name depends on whether modules are on, which a script around Bazel may decide. */
    bool may_have_rules = ct_bazel_has(clues->bazel, CT_BAZEL_USES_RULES_PYTHON);
    CT_EACH(repository, clues->root_files.loaded) {
        may_have_rules |= !ct_equal(repository, "bazel_tools");
    }
    CT_EACH(text, clues->root_files.texts) {
        may_have_rules |= strstr(text, "rules_python") != NULL;
    }
    return may_have_rules;
}

ct_list ct_python_rules_query(ct_context *cx, ct_bazel_version bazel) {
    ct_list names = {0}, terms = {0}, args = {0};
    ct_list_add(cx, &names, "@rules_python");
    /* The root module may rename it, or have it only through another. */
    if (ct_bazel_has(bazel, CT_BAZEL_DEFAULTS_TO_MODULES)) {
        ct_list_add(cx, &names, "@@rules_python+");
        ct_list_add_optional(cx, &names, ct_bazel_has(bazel, CT_BAZEL_USES_RULES_PYTHON) ? NULL : "@@rules_python~");
    }
    CT_ADD(cx, &terms, SENTINEL, "kind('^(toolchains_repo|python_repository)',//external:*)");
    CT_EACH(name, names) {
        ct_list_add(cx, &terms, CT_CONCAT(cx, "filter('" ANY_RELEASE "','", name, "//python:*')"));
        for (size_t i = 0; i < CT_COUNT(features); i++) {
            ct_list_add(cx, &terms, CT_CONCAT(cx, "'", name, features[i].label, "'"));
        }
    }
    /* With no spaces, at which conda's bazel script splits its arguments. */
    const char *query = CT_CONCAT(cx, "(", ct_list_join(cx, terms, ")+("), ")");
    CT_ADD(cx, &args, "--keep_going", "--output=xml", "--noimplicit_deps", query);
    return args;
}

static const ct_query_target *find_target(ct_query_targets targets, const char *part) {
    CT_EACH_ITEM(ct_query_target, target, targets) {
        if (strstr(target->label, part)) {
            return target;
        }
    }
    return NULL;
}

static ct_list pins_of_kind(ct_context *cx, ct_query_targets targets, const char *kind) {
    ct_list pins = {0};
    CT_EACH_ITEM(ct_query_target, target, targets) {
        /* Such a toolchain is only for the targets that ask for its version. */
        bool needs_flag = ct_equal(ct_env_get(target->attributes, "set_python_version_constraint"), "true");
        if (ct_equal(target->kind, kind) && !needs_flag) {
            ct_list_add_optional(cx, &pins, ct_python_pin(cx, ct_env_get(target->attributes, "python_version")));
        }
    }
    return pins;
}

/* The root module's bazel_dep on rules_python, or NULL. */
static const ct_starlark_call *find_dependency(ct_context *cx, const ct_root_files *root_files) {
    ct_starlark_calls calls = ct_starlark_read(cx, root_files->module_text, CT_LIST("bazel_dep")).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        if (ct_equal(ct_call_string(call, "name"), "rules_python")) {
            return call;
        }
    }
    return NULL;
}

bool ct_python_rules_are_answered(ct_context *cx, const ct_python_clues *clues, const char *answer) {
    ct_query_targets targets = ct_query_xml_targets(cx, answer);
    bool is_expected = ct_bazel_has(clues->bazel, CT_BAZEL_USES_RULES_PYTHON) ||
                       ct_list_has(clues->root_files.loaded, "rules_python") || find_dependency(cx, &clues->root_files);
    /* A download that failed must not pass for a project with no rules_python. */
    return find_target(targets, SENTINEL) && (!is_expected || find_target(targets, ANY_RELEASE));
}

/* Bazel cannot say this without running every extension, and so downloading. A module has no macros to hide it in. */
static bool uses_extension(ct_context *cx, const ct_root_files *root_files) {
    ct_starlark_calls calls = ct_starlark_read(cx, root_files->module_text, CT_LIST("use_extension")).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        const char *file = ct_call_positional(call, 0);
        file = file ? file : ct_call_string(call, "extension_bzl_file");
        if (file &&
            (ct_has_suffix(file, "//python/extensions:python.bzl") ||
             ct_has_suffix(file, "//python/extensions:pip.bzl") || ct_has_suffix(file, "//python:extensions.bzl"))) {
            return true;
        }
    }
    return false;
}

/* The versions that calls are given in so many words. */
static ct_list written_pins(ct_context *cx, ct_list texts) {
    ct_list pins = {0};
    CT_EACH(text, texts) {
        ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            ct_list_add_optional(cx, &pins, ct_python_pin(cx, ct_call_string(call, "python_version")));
            ct_list_add_optional(cx, &pins, ct_python_pin(cx, ct_call_string(call, "default_python_version")));
            ct_list listed = ct_call_texts(call, "python_versions");
            CT_EACH(version, listed) {
                ct_list_add_optional(cx, &pins, ct_python_pin(cx, version));
            }
        }
    }
    return pins;
}

static ct_python_project from_answer(ct_context *cx, const ct_python_clues *clues, const char *answer) {
    ct_query_targets targets = ct_query_xml_targets(cx, answer);
    const ct_query_target *any = find_target(targets, ANY_RELEASE);
    ct_python_project project = {.python_pins = pins_of_kind(cx, targets, "toolchains_repo")};
    if (!project.python_pins.count) {
        project.python_pins = pins_of_kind(cx, targets, "python_repository");
    }
    if (!any) {
        return project;
    }
    project.rules_python = ct_copy(cx, any->label, (size_t)(strstr(any->label, ANY_RELEASE) - any->label));
    for (size_t i = 0; i < CT_COUNT(features); i++) {
        const ct_query_target *target = find_target(targets, features[i].label);
        /* What stands in for an absent repository has every label, and none of the right kind. */
        if (target && (!strstr(features[i].label, "_type") || ct_equal(target->kind, "toolchain_type"))) {
            project.python_features |= features[i].feature;
        }
    }
    if (!(project.python_features & CT_RULES_CC_TYPE)) {
        project.python_features = 0;
    }
    const ct_query_target *flag = find_target(targets, "config_settings:python_version");
    project.flag_is_free = (project.python_features & CT_RULES_CURRENT) && flag &&
                           ct_python_pin(cx, ct_env_get(flag->attributes, "build_setting_default"));
    /* Before that release, only the module's text has its pin. */
    if (!project.flag_is_free && uses_extension(cx, &clues->root_files)) {
        ct_list_extend(cx, &project.python_pins, written_pins(cx, CT_LIST(clues->root_files.module_text)));
    }
    return project;
}

/* The version of a bazel_dep is the least that the module will get. */
static unsigned features_of_release(const char *version) {
    const char *minor = version ? ct_skip_prefix(version, "0.") : "0";
    unsigned found = 0;
    for (size_t i = 0; i < CT_COUNT(features); i++) {
        found |= !minor || strtol(minor, NULL, 10) >= features[i].since ? features[i].feature : 0;
    }
    return found;
}

/* Directly, or through the python_init macros that the projects around XLA share. */
static bool loads_rules(ct_context *cx, const ct_root_files *root_files) {
    bool does = ct_list_has(root_files->loaded, "rules_python");
    CT_EACH(text, root_files->texts) {
        does |= ct_starlark_read(cx, text, CT_LIST("python_init_rules")).calls.count > 0;
    }
    return does;
}

static ct_python_project from_text(ct_context *cx, const ct_python_clues *clues) {
    bool by_default = ct_bazel_has(clues->bazel, CT_BAZEL_DEFAULTS_TO_MODULES) && *clues->root_files.module_text;
    bool has_modules = ct_modules_are_on(clues->bazel, clues->flags, by_default);
    ct_list pins = written_pins(cx, clues->root_files.texts);
    const ct_starlark_call *dependency = has_modules ? find_dependency(cx, &clues->root_files) : NULL;
    const char *renamed = dependency ? ct_call_string(dependency, "repo_name") : NULL;
    /* crosstie's own module depends on rules_python, so its repository sees that name. */
    ct_python_project project = {.rules_python =
                                     renamed && !clues->is_repository ? CT_CONCAT(cx, "@", renamed) : "@rules_python"};
    if (ct_bazel_has(clues->bazel, CT_BAZEL_USES_RULES_PYTHON)) {
        project.python_features = CT_RULES_ALL;
        project.flag_is_free = has_modules;
        if (has_modules && !dependency && !clues->is_repository) {
            project.rules_python = "@@rules_python+";
        }
    } else if (dependency) {
        /* The built-in py_runtime serves with any release, and is the safer guess. */
        project.python_features = features_of_release(ct_call_string(dependency, "version")) & ~CT_RULES_CURRENT;
    } else if (loads_rules(cx, &clues->root_files)) {
        /* A label that does not exist would fail every build, so assume only what the user relies on. */
        project.python_features =
            (clues->wants_headers ? CT_RULES_CC_TYPE : 0) | (pins.count ? CT_RULES_VERSION_FLAG : 0);
    } else {
        project.rules_python = NULL;
    }
    if (!project.flag_is_free) {
        project.python_pins = pins;
    }
    return project;
}

ct_python_project ct_python_rules_read(ct_context *cx, const ct_python_clues *clues, const char *answer) {
    ct_python_project project = answer ? from_answer(cx, clues, answer) : from_text(cx, clues);
    project.python_pins = ct_list_unique(cx, project.python_pins);
    project.default_is_pin = uses_extension(cx, &clues->root_files);
    project.may_have_toolchains = project.flag_is_free || project.default_is_pin || project.python_pins.count ||
                                  loads_rules(cx, &clues->root_files) || find_dependency(cx, &clues->root_files);
    project.flag_is_free &= !project.default_is_pin;
    return project;
}
