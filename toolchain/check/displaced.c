#include "check/displaced.h"

#include "base/env.h"

static void check_variable(ct_context *cx, ct_checker *checker, const char *entry, const char *place) {
    const ct_compilers *target = &checker->generation->site.target.compilers;
    const ct_python *python = &checker->generation->site.python;
    const char *variable = ct_pair_name(cx, entry), *named = ct_pair_value(entry);
    bool is_compiler = ct_list_has(
        CT_LIST("CC", "CXX", "GCC_HOST_COMPILER_PATH", "CLANG_COMPILER_PATH", "CLANG_CUDA_COMPILER_PATH"), variable);
    bool is_python = python->id && ct_equal(variable, "PYTHON_BIN_PATH");
    if (!*named || !(is_compiler || is_python)) {
        return;
    }
    const char *program = ct_which(cx, checker->run->lookup, named);
    if (is_compiler && !ct_stamps_have(cx, target->c.files, program) &&
        !ct_stamps_have(cx, target->cxx.files, program)) {
        ct_check_report(cx, checker, CT_REMARK,
                        "%s names the compiler %s in %s; %s displaces it\n"
                        "  to use that one, set CC, or target.cc in crosstie.yaml",
                        place, named, variable, target->c.command.items[0]);
    } else if (is_python && !ct_stamps_have(cx, python->files, program)) {
        ct_check_report(cx, checker, CT_REMARK,
                        "%s names the interpreter %s; %s displaces it\n"
                        "  to use that one, set PYTHON_BIN_PATH, or python.interpreter in crosstie.yaml",
                        place, named, python->interpreter);
    }
}

/* Bazel's own toolchain reads these when it is configured. */
static bool steers_stock_toolchain(const char *flag, const char *name) {
    if (ct_equal(name, "CPLUS_INCLUDE_PATH")) {
        return ct_has_prefix(flag, "--repo_env"); /* as an action's variable, it reaches the wrapper */
    }
    bool is_bazels = ct_has_prefix(name, "BAZEL_") &&
                     (ct_has_suffix(name, "OPTS") || ct_has_prefix(name, "BAZEL_TARGET_") || strstr(name, "_LLVM"));
    return is_bazels ||
           ct_list_has(CT_LIST("BAZEL_LINKLIBS", "BAZEL_COMPILER", "BAZEL_HOST_SYSTEM", "AR", "GCOV"), name);
}

static void check_stock_variable(ct_context *cx, ct_checker *checker, const ct_found_flag *flag) {
    const char *entry = ct_pair_value(flag->text), *name = ct_pair_name(cx, entry), *value = ct_pair_value(entry);
    if (!*value || !steers_stock_toolchain(flag->text, name)) {
        return;
    }
    bool is_setting = ct_list_has(ct_keys_variables(cx), name);
    if (!is_setting || !ct_equal(ct_env_get(checker->run->settings.env, name), value)) {
        ct_check_report(cx, checker, CT_REMARK, "%s asks the stock toolchain for %s; ours does not follow it\n  %s",
                        flag->place, entry,
                        is_setting ? "to have that, set it in your shell"
                                   : "if the build needs it, say so in CC, CFLAGS or CXXFLAGS");
    }
}

void ct_check_displaced(ct_context *cx, ct_checker *checker) {
    const char *our_labels = ct_workspace_label(cx, &checker->run->workspace, "");
    ct_found_flags found =
        ct_flags_find(cx, checker->flags, CT_LIST("--repo_env", "--action_env", "--client_env", "--crosstool_top"));
    CT_EACH_ITEM(ct_found_flag, flag, found) {
        const char *value = ct_pair_value(flag->text);
        if (!ct_has_prefix(flag->text, "--crosstool_top")) {
            check_variable(cx, checker, value, flag->place);
            check_stock_variable(cx, checker, flag);
        } else if (ct_settings_forces(cx, &checker->run->settings) && !ct_has_prefix(value, our_labels)) {
            ct_check_report(cx, checker, CT_REMARK, "%s asks for %s; our toolchain displaces it", flag->place,
                            flag->text);
        }
    }
    const ct_python *python = &checker->generation->site.python;
    ct_list pins = checker->generation->project.python_pins;
    if (python->id && pins.count) {
        ct_check_report(
            cx, checker, CT_REMARK,
            "the project pins Python %s; %s (%s) displaces it, or stops the build where the version differs",
            ct_list_join(cx, pins, " and "), python->interpreter, python->version);
    }
}
