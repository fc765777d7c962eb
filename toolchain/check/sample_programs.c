#include "check/sample_programs.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "check/stub.h"
#include "console/progress.h"
#include "model/names.h"
#include "plan/dispatch.h"
#include "plan/headers/audit.h"

/* A compiler for another machine may come with no headers at all. */
#define INCLUDE(header) "#if !defined CROSS || __has_include(" header ")\n#include " header "\n#endif\n"

struct sample {
    const char *language, *source, *object, *text;
};

static const struct sample c_sample = {
    "C", "part.c", "part.o",
    INCLUDE("<stdio.h>") "#ifdef __cplusplus\nextern \"C\"\n#endif\nint part(void);\nint part(void) { return 0; }\n"};
static const struct sample cxx_sample = {"C++", "main.cc", "main.o",
                                         INCLUDE("<cstdlib>") "extern \"C\" int part();\n"
                                                              "#ifndef CROSS\nint *volatile kept = new int;\n#endif\n"
                                                              "int main() { return part(); }\n"};

/* Returns why it failed, or NULL. */
static const char *run_without_env(ct_context *cx, ct_list command) {
    ct_process process = {.command = command, .capture = CT_CAPTURE_ALL, .time_limit = CT_PROBE_TIME_LIMIT};
    return ct_process_run(cx, &process) ? NULL : ct_process_failure(cx, &process);
}

static const char *file(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset, const char *name) {
    return CT_CONCAT(cx, checker->dir, "/", ct_role_names[toolset->scope.role], "-", name);
}

static bool step(ct_context *cx, ct_checker *checker, const ct_toolset *toolset, const char *what,
                 const char *failure) {
    return ct_check_step(cx, checker, CT_CONCAT(cx, ct_role_names[toolset->scope.role], ": ", what), failure);
}

static ct_list link_command(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset, ct_list flags) {
    const char *output = file(cx, checker, toolset, "program");
    ct_list command = {0};
    CT_ADD(cx, &command, ct_check_program(cx, checker, toolset->compilers.id, "cc"), "-o", output);
    if (!ct_machine_is_mac(toolset->machine)) {
        /* A real tool may use any of the site's libraries, so this one has to load them all. */
        CT_ADD(cx, &command, "-Wl,--no-as-needed", CT_DIRECTIVE_SITE_FLAGS);
    }
    CT_ADD(cx, &command, file(cx, checker, toolset, "main.o"), file(cx, checker, toolset, "part.a"));
    ct_list_extend(cx, &command, flags);
    return command;
}

const char *ct_check_link(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset, ct_list flags) {
    const char *output = file(cx, checker, toolset, "program");
    const char *failure = run_without_env(cx, link_command(cx, checker, toolset, flags));
    /* A library may expect symbols of the program that links it. */
    if (failure && flags.count && ct_stub_is_to_blame(failure)) {
        return NULL;
    }
    if (failure && !flags.count) {
        return ct_format(cx, "%s\n  correct CXX, LD or LDFLAGS, or the same in crosstie.yaml", failure);
    }
    if (failure) {
        return ct_format(cx, "%s\n  give the library's folder in LDFLAGS or LIBRARY_PATH, or its prefix in %s.prefixes",
                         failure, ct_role_names[toolset->scope.role]);
    }
    failure = toolset->scope.role == CT_EXEC ? run_without_env(cx, CT_LIST(output)) : NULL;
    if (failure && !(flags.count && ct_stub_is_to_blame(failure))) {
        return ct_format(cx,
                         "it links, but cannot start with no environment:\n  %s\n"
                         "  put that library's folder in LD_LIBRARY_PATH, and leave exec.rpath on",
                         failure);
    }
    return NULL;
}

static bool compile(ct_context *cx, ct_checker *checker, const ct_toolset *toolset, const ct_driver *driver,
                    const struct sample *sample) {
    const char *source = file(cx, checker, toolset, sample->source);
    ct_file_put(cx, source, sample->text);
    ct_list command = {0};
    CT_ADD(cx, &command, ct_check_program(cx, checker, toolset->compilers.id, "cc"), "-w", "-fPIC", "-c", source, "-o",
           file(cx, checker, toolset, sample->object));
    if (!toolset->native) {
        ct_list_add(cx, &command, "-DCROSS");
    }
    const char *what = ct_format(cx, "compile %s with %s", sample->language, ct_quote_command(cx, driver->command));
    return step(cx, checker, toolset, what, run_without_env(cx, command));
}

static bool archive(ct_context *cx, ct_checker *checker, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    enum ct_tool tool = compilers->tools[CT_LIBTOOL].count ? CT_LIBTOOL : CT_AR;
    ct_list command = {0};
    CT_ADD(cx, &command, ct_check_program(cx, checker, compilers->id, ct_tools[tool].name),
           tool == CT_LIBTOOL ? "-o" : "rcs", file(cx, checker, toolset, "part.a"),
           file(cx, checker, toolset, "part.o"));
    if (tool == CT_LIBTOOL) {
        ct_list_add(cx, &command, "-static");
    }
    return step(cx, checker, toolset, CT_CONCAT(cx, "archive with ", compilers->tools[tool].items[0]),
                run_without_env(cx, command));
}

const char *ct_check_object(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset) {
    return file(cx, checker, toolset, c_sample.object);
}

/* Stock Bazel takes lld unasked, so a user who comes from there would blame crosstie for the slower links. */
static void suggest_faster_linker(ct_context *cx, ct_checker *checker, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    const char *flags =
        CT_CONCAT(cx, ct_list_join(cx, compilers->cxx.flags, " "), ct_list_join(cx, compilers->ldflags, " "));
    if (!ct_driver_has(&compilers->cxx, CT_TRAIT_GNU_LD) || compilers->binutils_named || strstr(flags, "-fuse-ld=") ||
        strstr(flags, "-flto")) {
        return;
    }
    ct_list names = CT_LIST("lld", "mold");
    CT_EACH(name, names) {
        const char *flag = CT_CONCAT(cx, "-fuse-ld=", name);
        bool is_installed = strstr(ct_list_join(cx, toolset->other_linkers, " "), CT_CONCAT(cx, "/ld.", name));
        if (is_installed && !run_without_env(cx, link_command(cx, checker, toolset, CT_LIST(flag)))) {
            ct_check_report(
                cx, checker, CT_REMARK,
                "target: links use GNU ld, as in your shell\n  %s is installed, and links several times as fast\n"
                "  to use it, add %s to LDFLAGS",
                name, flag);
            return;
        }
    }
}

void ct_check_toolset(ct_context *cx, ct_checker *checker, const ct_toolset *toolset) {
    ct_progress_show(cx, "trying the %s compilers", ct_role_names[toolset->scope.role]);
    bool compiled_c = compile(cx, checker, toolset, &toolset->compilers.c, &c_sample);
    bool compiled_cxx = compile(cx, checker, toolset, &toolset->compilers.cxx, &cxx_sample);
    bool is_exec = toolset->scope.role == CT_EXEC;
    bool linked = compiled_c && compiled_cxx && archive(cx, checker, toolset) &&
                  step(cx, checker, toolset, is_exec ? "link a tool, and run it" : "link a program",
                       ct_check_link(cx, checker, toolset, (ct_list){0}));
    if (linked && !is_exec) {
        suggest_faster_linker(cx, checker, toolset);
    }
}

void ct_check_genrule(ct_context *cx, ct_checker *checker) {
    const ct_site *site = &checker->generation->site;
    const char *shell = site->bash, *cure = "install bash, and put it on PATH or name it in BAZEL_SH";
    ct_found_flags flags = ct_flags_find(cx, checker->flags, CT_LIST("--shell_executable"));
    if (flags.count) {
        shell = ct_pair_value(flags.items[flags.count - 1].text);
        cure = ct_format(cx, "correct or remove --shell_executable in %s", flags.items[flags.count - 1].place);
    }
    if (!shell) {
        ct_check_report(cx, checker, CT_FAILS, "genrules: there is no bash\n  %s", cure);
        return;
    }
    const char *script = "set -e -u -o pipefail; echo word >\"$0\"";
    const char *found = ct_which(cx, checker->run->lookup, shell);
    ct_process process = {.command =
                              CT_LIST(found ? found : shell, "-c", script, ct_path_join(cx, checker->dir, "out")),
                          .env = CT_LIST(CT_CONCAT(cx, "BASH_ENV=", site->shell_script)),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    ct_check_step(cx, checker, CT_CONCAT(cx, "genrules: run a command with ", shell),
                  ct_process_run(cx, &process) ? NULL : CT_CONCAT(cx, ct_process_failure(cx, &process), "\n  ", cure));
}

static void report_families(ct_context *cx, ct_checker *checker, const ct_compilers *compilers, const char *source,
                            ct_map *seen) {
    ct_plan plan = {
        .entry = {.name = "cc", .bin = ct_check_program(cx, checker, compilers->id, "."), .compilers = compilers}};
    ct_plan_make(cx, &plan, CT_LIST("-E", source), (ct_list){0});
    if (!plan.audit) {
        return;
    }
    CT_EACH_HOST_DIR(dir, &plan.audit->dirs) {
        if (!dir->hidden.count || !ct_map_add_key(cx, seen, dir->path)) {
            continue;
        }
        const char *reason = dir->origin ? CT_CONCAT(cx, dir->origin, " adds that folder")
                                         : CT_CONCAT(cx, plan.command.items[0], " adds that folder itself");
        ct_check_report(cx, checker, CT_PASSES, "headers: %s in %s stays hidden; %s",
                        ct_list_join(cx, dir->hidden, ", "), dir->path, reason);
    }
}

void ct_check_families(ct_context *cx, ct_checker *checker) {
    const ct_site *site = &checker->generation->site;
    const ct_compilers *roles[] = {&site->target.compilers, &site->exec.compilers};
    ct_map seen = {0};
    for (size_t i = 0; i < CT_COUNT(roles); i++) {
        report_families(cx, checker, roles[i], "any.c", &seen);
        report_families(cx, checker, roles[i], "any.cc", &seen);
    }
    if (!seen.count) {
        ct_check_report(cx, checker, CT_PASSES, "headers: no hidden family is in a searched folder");
    }
}

void ct_check_python(ct_context *cx, ct_checker *checker, bool is_needed) {
    const ct_python *python = &checker->generation->site.python;
    if (python->id) {
        ct_list command =
            CT_LIST(ct_check_program(cx, checker, python->id, "python3"), "-B", "-c", "import os, subprocess");
        ct_check_step(cx, checker, ct_format(cx, "python: start %s (%s)", python->interpreter, python->version),
                      run_without_env(cx, command));
    } else if (ct_settings_text(cx, &checker->run->settings, CT_TARGET_SCOPE, CT_KEY_PYTHON)) {
        ct_check_report(cx, checker, CT_PASSES, "python: none; that is left to the project");
    } else if (!is_needed) {
        ct_check_report(cx, checker, CT_PASSES, "python: none; these targets need none");
    } else {
        ct_check_report(cx, checker, CT_FAILS,
                        "python: there is no python3 on PATH\n"
                        "  name one with --python or PYTHON, or leave Python to the project with --python none");
    }
}
