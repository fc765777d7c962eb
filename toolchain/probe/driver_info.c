#include "probe/driver_info.h"

#include <stdlib.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/include_search.h"
#include "probe/banner.h"
#include "probe/drivers.h"
#include "probe/env_bisect.h"
#include "probe/question.h"

struct language {
    const char *option; /* for -x */
    const char *name, *variable;
    enum ct_field driver_field, flags_field;
};

static const struct language c_language = {"c", "C", "CC", CT_FIELD_CC, CT_FIELD_CFLAGS};
static const struct language cxx_language = {"c++", "C++", "CXX", CT_FIELD_CXX, CT_FIELD_CXXFLAGS};

/* The questions that one driver answers at the same time. */
struct questions {
    const struct language *language;
    ct_process *macros, *forced_files;
    const char *depfile;
    ct_search_probe search;
};

static ct_process *ask_macros(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset,
                              const ct_driver *driver, const struct language *language) {
    return ct_question_start(cx, prober, &toolset->compilers, driver,
                             CT_LIST("-v", "-w", "-E", "-dM", "-x", language->option, "/dev/null"));
}

static const char *cure_for_broken(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset,
                                   const struct language *language, const ct_process *failed) {
    const char *missing = ct_compiler_misses(cx, prober, failed);
    if (missing) {
        return ct_format(cx, "it works in your shell, where it has %s: " CT_KEEP_CURE, missing);
    }
    const char *const *origins = toolset->compilers.origins;
    const char *flags = origins[language->flags_field] ? origins[language->flags_field] : origins[CT_FIELD_CPPFLAGS];
    return ct_format(cx, "correct %s, or name another compiler in %s%s (this one is from %s)",
                     flags ? CT_CONCAT(cx, "its flags, as in ", flags) : "it", language->variable,
                     ct_toolset_suffix(toolset), origins[language->driver_field]);
}

/* Asks again without -v, whose output would bury the error. */
static _Noreturn void refuse(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset,
                             const ct_driver *driver, const struct language *language) {
    const char *name = ct_quote_command(cx, driver->command);
    ct_process *plain = ct_question_start(cx, prober, &toolset->compilers, driver,
                                          CT_LIST("-E", "-dM", "-x", language->option, "/dev/null"));
    if (ct_process_finish(cx, plain)) {
        ct_fail(cx, CT_FAILED,
                "%s is not a compiler that crosstie knows\n  it does not answer as gcc and clang do\n"
                "  name another in %s%s",
                name, language->variable, ct_toolset_suffix(toolset));
    }
    ct_fail(cx, CT_FAILED, "the %s compiler %s does not work\n  %s\n  %s", language->name, name,
            ct_process_failure(cx, plain), cure_for_broken(cx, prober, toolset, language, plain));
}

static ct_banner read_banner(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset,
                             const ct_driver *driver, const struct language *language, ct_process *macros) {
    if (!ct_process_finish(cx, macros) ||
        !(strstr(macros->output, "#define __GNUC__ ") || strstr(macros->output, "#define __clang__ "))) {
        refuse(cx, prober, toolset, driver, language);
    }
    ct_banner banner = ct_banner_parse(cx, macros->errors);
    if (!banner.triple) {
        ct_process *asked = ct_question_start(cx, prober, &toolset->compilers, driver, CT_LIST("-dumpmachine"));
        banner.triple = ct_process_finish(cx, asked) ? ct_trim(cx, asked->output) : "an unnamed machine";
    }
    return banner;
}

const char *ct_drivers_ask_triple(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_driver *driver = &toolset->compilers.c;
    ct_process *macros = ask_macros(cx, prober, toolset, driver, &c_language);
    return read_banner(cx, prober, toolset, driver, &c_language, macros).triple;
}

/* Most of a distribution's clang is in its libraries. glibc's loader lists them; elsewhere this is harmless. */
static void add_clang_libraries(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, const char *clang) {
    ct_process loader = {.command = CT_LIST(clang, "--version"),
                         .env = ct_question_env(cx, prober, &toolset->compilers),
                         .capture = CT_CAPTURE_ALL,
                         .time_limit = CT_PROBE_TIME_LIMIT};
    ct_env_set(cx, &loader.env, "LD_TRACE_LOADED_OBJECTS", "1");
    ct_process_run(cx, &loader);
    ct_list words = ct_list_split(cx, loader.output, " \t\n");
    CT_EACH(word, words) {
        const char *name = ct_path_name(word);
        if (*word == '/' && (ct_has_prefix(name, "libclang") || ct_has_prefix(name, "libLLVM"))) {
            ct_list_add(cx, &toolset->programs, word);
        }
    }
}

static void add_program(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, ct_driver *driver,
                        const char *path) {
    if (!path) {
        return;
    }
    ct_inputs_watch(cx, prober->inputs, path);
    if (ct_inputs_exists(cx, prober->inputs, path) && !ct_stamps_have(cx, driver->files, path)) {
        ct_list_add(cx, &toolset->programs, path);
        CT_PUSH(cx, &driver->files, ct_stamp_file(cx, path));
    }
}

/* One of clang's may name others as @FILE, which -v does not show. */
static void add_config_file(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, const char *path) {
    const char *real = ct_inputs_real(cx, prober->inputs, path);
    ct_buffer text;
    if (!real || ct_list_has(toolset->programs, real) || !ct_inputs_is_file(cx, prober->inputs, real)) {
        return;
    }
    ct_list_add(cx, &toolset->programs, real);
    ct_list words =
        ct_inputs_read(cx, prober->inputs, real, CT_MIB, &text) ? ct_split_response(cx, text.data) : (ct_list){0};
    const char *dir = ct_path_parent(cx, path);
    CT_EACH(word, words) {
        if (*word == '@') {
            add_config_file(cx, prober, toolset, ct_path_join(cx, dir, ct_replace(cx, word + 1, "<CFGDIR>", dir)));
        }
    }
}

static void record_identity(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, ct_driver *driver,
                            ct_banner banner, const char *macros) {
    const char *first = driver->command.items[0];
    const char *real = banner.driver ? ct_prober_which(cx, prober, banner.driver) : NULL;
    driver->kind = strstr(macros, "#define __clang__ ") ? CT_CLANG : CT_GCC;
    if (ct_inputs_is_script(cx, prober->inputs, first) || !ct_inputs_same(cx, prober->inputs, first, real)) {
        driver->traits |= CT_TRAIT_INDIRECT;
    }
    if (driver->kind == CT_GCC && strstr(macros, "#define _STDC_PREDEF_H ")) {
        driver->traits |= CT_TRAIT_STDC_PREDEF;
    }
    const char *programs[] = {first, ct_driver_program(cx, prober, driver->command), real, banner.compiler_proper};
    for (size_t i = 0; i < CT_COUNT(programs); i++) {
        add_program(cx, prober, toolset, driver, programs[i]);
    }
    CT_EACH(file, banner.config_files) {
        add_config_file(cx, prober, toolset, file);
    }
    /* gcc prints its macros in the order of a hash table. */
    ct_list_add(cx, &toolset->facts, ct_sort_lines(cx, macros));
    if (driver->kind == CT_CLANG && real && !ct_inputs_same(cx, prober->inputs, real, toolset->real_driver)) {
        add_clang_libraries(cx, prober, toolset, real);
    }
    toolset->real_driver = real ? real : first;
    toolset->version = banner.version ? banner.version : "";
    /* A wrapper that hardens, as Nix's and some sites' do, shows only here. */
    unsigned *hardening = driver == &toolset->compilers.c ? &toolset->c_hardening : &toolset->cxx_hardening;
    *hardening |= strstr(macros, "#define _FORTIFY_SOURCE ") ? CT_FORTIFIES : 0;
    *hardening |=
        strstr(macros, "#define __SSP_STRONG__ ") || strstr(macros, "#define __SSP_ALL__ ") ? CT_PROTECTS_STACK : 0;
}

/* A script may fall back on a default without a word, and build something else than in the shell. */
static void require_variables(ct_context *cx, const ct_prober *prober, const ct_driver *driver,
                              const ct_process *macros) {
    const char *missing = ct_compiler_misses(cx, prober, macros);
    if (missing) {
        ct_fail(cx, CT_FAILED,
                "the compiler %s will not do as it does in your shell\n  it reads %s, which actions lack\n"
                "  " CT_KEEP_CURE,
                ct_quote_command(cx, driver->command), missing);
    }
}

static bool is_in_search(ct_search_list search, const char *file) {
    CT_EACH_ITEM(ct_search_entry, entry, search) {
        if (ct_path_within(file, entry->path)) {
            return true;
        }
    }
    return false;
}

/* A script's -include, or a sanitizer's list, is read by every compile, and Bazel has to be told of it. */
static void add_forced_files(ct_context *cx, ct_search_list *search, ct_list files) {
    CT_EACH(file, files) {
        if (*file == '/' && !ct_equal(file, "/dev/null") && !ct_has_suffix(file, "/stdc-predef.h") &&
            !is_in_search(*search, file)) {
            CT_PUSH(cx, search, (ct_search_entry){CT_SEARCH_FORCED, file});
        }
    }
}

static void start_questions(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, const ct_driver *driver,
                            struct questions *questions) {
    const ct_compilers *compilers = &toolset->compilers;
    const char *language = questions->language->option;
    questions->macros = ask_macros(cx, prober, toolset, driver, questions->language);
    questions->search = (ct_search_probe){.driver = driver->command,
                                          .flags = ct_question_flags(cx, compilers, driver),
                                          .env = ct_question_env(cx, prober, compilers),
                                          .language = language,
                                          .time_limit = CT_PROBE_TIME_LIMIT};
    ct_search_start(cx, &questions->search);
    questions->depfile = ct_path_join(cx, ct_dir_make_unique(cx, prober->scratch, "forced-"), "empty.d");
    questions->forced_files = ct_question_start(
        cx, prober, compilers, driver,
        CT_LIST("-w", "-c", "-fsyntax-only", "-MD", "-MF", questions->depfile, "-x", language, "/dev/null"));
}

struct search {
    ct_search_probe *probe;
    ct_search_list found;
};

static void try_search(ct_context *cx, void *data) {
    struct search *search = data;
    search->found = ct_search_finish(cx, search->probe);
}

static ct_search_list finish_search(ct_context *cx, ct_driver *driver, ct_search_probe *probe) {
    struct search search = {.probe = probe};
    if (ct_try(cx, try_search, &search) == CT_OK) {
        return search.found;
    }
    bool was_refused = probe->usual.wait_status != 0;
    if (driver->kind != CT_CLANG || !was_refused) {
        ct_fail(cx, cx->status, "%s", cx->error);
    }
    ct_process_finish(cx, &probe->without_builtins);
    driver->traits |= CT_TRAIT_NO_WP_V;
    probe->refuses_wp = true;
    ct_search_start(cx, probe);
    return ct_search_finish(cx, probe);
}

/* Returns the driver's triple. */
static const char *finish_questions(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, ct_driver *driver,
                                    struct questions *questions) {
    ct_banner banner = read_banner(cx, prober, toolset, driver, questions->language, questions->macros);
    record_identity(cx, prober, toolset, driver, banner, questions->macros->output);
    if (ct_driver_has(driver, CT_TRAIT_INDIRECT)) {
        require_variables(cx, prober, driver, questions->macros);
    }
    driver->search = finish_search(cx, driver, &questions->search);
    ct_process_finish(cx, questions->forced_files);
    add_forced_files(cx, &driver->search, ct_question_read_depfile(cx, questions->depfile));
    /* The list changes when one of its directories appears or goes. */
    CT_EACH_ITEM(ct_search_entry, entry, driver->search) {
        ct_inputs_exists(cx, prober->inputs, entry->path);
    }
    return banner.triple;
}

static void set_machine(ct_context *cx, ct_toolset *toolset, const char *c_triple, const char *cxx_triple) {
    const char *suffix = ct_toolset_suffix(toolset), *cc = toolset->compilers.c.command.items[0];
    toolset->compilers.triple = c_triple;
    toolset->machine = ct_machine_of(c_triple);
    if (!toolset->machine) {
        ct_fail(cx, CT_FAILED,
                "%s builds for %s\n"
                "  crosstie knows x86_64, aarch64 and ppc64le on Linux, and x86_64 and arm64 on macOS\n"
                "  name a compiler for one of those in CC%s",
                cc, c_triple, suffix);
    }
    if (ct_machine_of(cxx_triple) != toolset->machine) {
        ct_fail(cx, CT_FAILED,
                "the C and C++ compilers build for different machines\n  %s is for %s, and %s for %s\n"
                "  set CC%s and CXX%s, and their flags, to match",
                cc, c_triple, toolset->compilers.cxx.command.items[0], cxx_triple, suffix, suffix);
    }
    toolset->native = toolset->machine == ct_machine_here(cx);
}

ct_toolset ct_drivers_identify(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    /* A program that appears in one of these changes what the driver runs. */
    ct_list tool_dirs = ct_env_dirs(cx, toolset.compilers.env, "COMPILER_PATH");
    CT_EACH(dir, tool_dirs) {
        ct_inputs_watch(cx, prober->inputs, dir);
    }
    struct questions c = {.language = &c_language}, cxx = {.language = &cxx_language};
    start_questions(cx, prober, &toolset, &toolset.compilers.c, &c);
    start_questions(cx, prober, &toolset, &toolset.compilers.cxx, &cxx);
    const char *c_triple = finish_questions(cx, prober, &toolset, &toolset.compilers.c, &c);
    const char *cxx_triple = finish_questions(cx, prober, &toolset, &toolset.compilers.cxx, &cxx);
    set_machine(cx, &toolset, c_triple, cxx_triple);
    const char *standard = strstr(cxx.macros->output, "#define __cplusplus ");
    toolset.cxx_standard = standard ? strtol(ct_skip_prefix(standard, "#define __cplusplus "), NULL, 10) : 0;
    return toolset;
}
