#include "probe/trials.h"

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/include_search.h"
#include "inputs/id.h"
#include "inputs/program_digest.h"
#include "model/login.h"
#include "plan/dispatch.h"
#include "probe/env_bisect.h"
#include "probe/question.h"

struct trials {
    const ct_prober *prober;
    ct_toolset *toolset;
    const char *dir; /* also stands in for a component's bin */
    size_t link_count;
};

static const char *file(ct_context *cx, const struct trials *trials, const char *name) {
    return ct_path_join(cx, trials->dir, name);
}

static void prepare(ct_context *cx, struct trials *trials) {
    trials->dir = ct_question_make_bin(cx, trials->prober, trials->toolset->compilers);
    ct_file_put(cx, file(cx, trials, "trial.c"), "int main(void) { return 0; }\n");
    ct_file_put(cx, file(cx, trials, "open.c"), "extern int elsewhere;\nint *open_end = &elsewhere;\n");
    /* It uses the C++ library, since some linkers trace only the libraries that they keep. */
    ct_file_put(cx, file(cx, trials, "trial.cc"),
                trials->toolset->native ? "int *volatile kept;\nint main() { kept = new int; }\n" : "int main() {}\n");
}

static ct_process *start(ct_context *cx, const struct trials *trials, ct_compilers compilers, ct_list args) {
    compilers.id = "trial";
    ct_plan plan = {.entry = {.name = "cc", .bin = trials->dir, .compilers = &compilers}};
    ct_list env = ct_login_variables(cx, trials->prober->settings->env);
    ct_env_set(cx, &env, "TMPDIR", trials->prober->scratch);
    ct_plan_make(cx, &plan, args, ct_probe_env(cx, env));
    ct_process *process = CT_NEW(cx, ct_process);
    *process = (ct_process){
        .command = plan.command, .env = plan.env, .capture = CT_CAPTURE_ALL, .time_limit = CT_PROBE_TIME_LIMIT};
    ct_process_start(cx, process);
    return process;
}

/* `cure` is for a command that fails in the user's shell too. */
static _Noreturn void refuse(ct_context *cx, const struct trials *trials, const char *verb, const ct_driver *driver,
                             const ct_process *failed, const char *cure) {
    const char *missing = ct_compiler_misses(cx, trials->prober, failed);
    if (missing) {
        cure = ct_format(cx, "it can in your shell, where it has %s: " CT_KEEP_CURE, missing);
    }
    ct_fail(cx, CT_FAILED, "the compiler %s cannot %s an empty program\n  %s\n  %s",
            ct_quote_command(cx, driver->command), verb, ct_process_failure(cx, failed), cure);
}

/* What we pass to a compiler that takes it. One with no trait is a warning for Bazel to pass. */
static const struct optional_flag {
    const char *flags;
    bool for_gcc, for_clang;
    unsigned trait;
} optional_flags[] = {
    {"-ffile-prefix-map=/crosstie=/crosstie", .for_gcc = true, .for_clang = true, .trait = CT_TRAIT_PREFIX_MAP},
    {"-fno-canonical-system-headers", .for_gcc = true, .trait = CT_TRAIT_CANONICAL_HEADERS},
    {"-Xclang -fno-cxx-modules", .for_clang = true, .trait = CT_TRAIT_NO_CXX_MODULES},
    {"-Wthread-safety", .for_clang = true},
    {"-Wself-assign", .for_clang = true},
    {"-Wunused-but-set-parameter", .for_gcc = true, .for_clang = true},
    {"-Wno-free-nonheap-object", .for_gcc = true, .for_clang = true},
    {"-fcolor-diagnostics", .for_clang = true},
};

static bool suits(const struct optional_flag *flag, const ct_driver *driver) {
    return driver->kind == CT_CLANG ? flag->for_clang : flag->for_gcc;
}

static ct_process *start_compile(ct_context *cx, const struct trials *trials, const ct_driver *driver, ct_list flags) {
    bool is_c = driver == &trials->toolset->compilers.c;
    ct_list args = ct_list_copy(cx, flags);
    CT_ADD(cx, &args, "-fPIC", "-c", file(cx, trials, is_c ? "trial.c" : "trial.cc"));
    CT_ADD(cx, &args, "-o", file(cx, trials, is_c ? "plain.o" : "trial.o"));
    return start(cx, trials, trials->toolset->compilers, args);
}

static ct_process *start_with_all_flags(ct_context *cx, const struct trials *trials, const ct_driver *driver) {
    ct_list flags = {0};
    for (size_t i = 0; i < CT_COUNT(optional_flags); i++) {
        if (suits(&optional_flags[i], driver)) {
            ct_list_extend(cx, &flags, ct_list_split(cx, optional_flags[i].flags, " "));
        }
    }
    return start_compile(cx, trials, driver, flags);
}

static void require_plain_compile(ct_context *cx, const struct trials *trials, const ct_driver *driver) {
    ct_process *plain = start_compile(cx, trials, driver, (ct_list){0});
    if (!ct_process_finish(cx, plain)) {
        const char *suffix = ct_toolset_suffix(trials->toolset);
        refuse(cx, trials, "compile", driver, plain,
               ct_format(cx, "correct its flags or AS%s, or name another compiler in CC%s and CXX%s", suffix, suffix,
                         suffix));
    }
}

/* A recent compiler takes them all at once; only an older one is asked flag by flag. Returns the warnings. */
static ct_list learn_flags(ct_context *cx, const struct trials *trials, ct_driver *driver, ct_process *with_all) {
    ct_list warnings = {0};
    bool took_all = ct_process_finish(cx, with_all);
    for (const struct optional_flag *flag = optional_flags; flag < optional_flags + CT_COUNT(optional_flags); flag++) {
        if (!suits(flag, driver)) {
            continue;
        }
        ct_list args = ct_list_split(cx, flag->flags, " ");
        ct_process *answer = took_all ? with_all : start_compile(cx, trials, driver, args);
        bool compiled = took_all || ct_process_finish(cx, answer);
        if (!compiled || strstr(answer->output, ct_list_pop(&args))) {
            continue;
        }
        driver->traits |= flag->trait;
        if (!flag->trait) {
            ct_list_add(cx, &warnings, flag->flags);
        }
    }
    if (!took_all) {
        require_plain_compile(cx, trials, driver);
    }
    return warnings;
}

/* The features of bzl/features.bzl that need something of the linker, or a run-time library. */
static const struct link_trial {
    const char *feature, *flags;
    bool needs_clang, needs_mac, from_source;
} link_trials[] = {
    {"asan", .flags = "-fsanitize=address"},
    {"lsan", .flags = "-fsanitize=leak"},
    {"msan", .flags = "-fsanitize=memory", .needs_clang = true},
    {"tsan", .flags = "-fsanitize=thread"},
    {"ubsan", .flags = "-fsanitize=undefined"},
    {"objc_runtime", .flags = "-fobjc-link-runtime", .needs_clang = true, .needs_mac = true},
    {"oso_prefix", .flags = "-ffile-compilation-dir=. -Wl,-oso_prefix,.", .needs_clang = true, .needs_mac = true},
    {"profile", .flags = "--coverage"}, /* one library serves coverage and FDO */
    {"start_end_lib", .flags = "-Wl,--start-lib -Wl,--end-lib -Wl,--gdb-index"},
    {"thin_lto", .flags = "-flto=thin -Wl,--start-lib -Wl,--end-lib", .needs_clang = true, .from_source = true},
    {"thin_lto_by_lld", .flags = "-flto=thin -fuse-ld=lld -Wl,--start-lib -Wl,--end-lib", .needs_clang = true,
     .from_source = true},
};

static ct_process *start_link(ct_context *cx, struct trials *trials, ct_compilers compilers, ct_list args) {
    args = ct_list_copy(cx, args);
    CT_ADD(cx, &args, "-o", file(cx, trials, ct_format(cx, "output%zu", trials->link_count++)));
    return start(cx, trials, compilers, args);
}

/* NULL for one that this compiler cannot pass. */
static ct_process *start_link_trial(ct_context *cx, struct trials *trials, const struct link_trial *trial) {
    ct_compilers compilers = trials->toolset->compilers;
    bool is_clang = compilers.cxx.kind == CT_CLANG;
    if ((trial->needs_clang && !is_clang) || (trial->needs_mac && !ct_machine_is_mac(trials->toolset->machine))) {
        return NULL;
    }
    ct_list args = ct_list_split(cx, trial->flags, " ");
    if (trial->from_source) {
        ct_list_add(cx, &args, file(cx, trials, "trial.cc"));
    } else if (compilers.c.kind != compilers.cxx.kind) {
        ct_list_add(cx, &args, file(cx, trials, "trial.o"));
    } else {
        /* Most of a link's time goes into reading the C++ library. */
        ct_list_add(cx, &args, file(cx, trials, "plain.o"));
        compilers.cxx = compilers.c;
    }
    /* gcc names its run-time libraries for a shared library too, and then ld need not read theirs. */
    if (!is_clang) {
        ct_list_add(cx, &args, "-shared");
    }
    return start_link(cx, trials, compilers, args);
}

/* The linker's trace names each library that it opened, some as "-lm (/lib/libm.so)". */
static ct_list shared_library_dirs(ct_context *cx, ct_inputs *inputs, const char *trace) {
    ct_list dirs = {0}, lines = ct_list_split(cx, trace, "\n");
    CT_EACH(line, lines) {
        const char *path = strchr(line, '/');
        if (path && ct_has_suffix(path, ")")) {
            path = ct_copy(cx, path, strlen(path) - 1);
        }
        if (!path || !(strstr(ct_path_name(path), ".so") || ct_has_suffix(path, ".dylib"))) {
            continue;
        }
        const char *real = ct_inputs_real(cx, inputs, path);
        if (real && (ct_has_suffix(real, ".dylib") || ct_inputs_has_prefix(cx, inputs, real, "\177ELF"))) {
            ct_list_add(cx, &dirs, ct_path_parent(cx, real));
        }
    }
    return dirs;
}

static void add_trait(ct_toolset *toolset, enum ct_trait trait) {
    toolset->compilers.c.traits |= trait;
    toolset->compilers.cxx.traits |= trait;
}

static ct_process *start_plain_link(ct_context *cx, struct trials *trials, ct_list flags) {
    ct_list args = ct_list_copy(cx, flags);
    ct_list_add(cx, &args, file(cx, trials, "trial.o"));
    return start_link(cx, trials, trials->toolset->compilers, args);
}

#define SWITCHES "-Wl,--push-state,-no-as-needed,--pop-state"

/* With the options that we would like the linker to take. */
static ct_process *start_traced_link(ct_context *cx, struct trials *trials) {
    bool is_mac = ct_machine_is_mac(trials->toolset->machine);
    return start_plain_link(cx, trials, is_mac ? CT_LIST("-Wl,-t") : CT_LIST("-Wl,--trace", SWITCHES));
}

/* Returns the first link that worked, or else one without any option of ours. zig takes none of them. */
static ct_process *finish_traced_link(ct_context *cx, struct trials *trials, ct_process *link) {
    if (ct_process_finish(cx, link) || ct_machine_is_mac(trials->toolset->machine)) {
        return link;
    }
    if (!ct_process_finish(cx, start_plain_link(cx, trials, CT_LIST(SWITCHES)))) {
        link = start_plain_link(cx, trials, (ct_list){0});
        if (!ct_process_finish(cx, link)) {
            return link;
        }
        add_trait(trials->toolset, CT_TRAIT_NO_LINKER_STATE);
    }
    link = start_plain_link(cx, trials, CT_LIST("-Wl,--trace"));
    if (!ct_process_finish(cx, link)) {
        link = start_plain_link(cx, trials, (ct_list){0});
        ct_process_finish(cx, link);
    }
    return link;
}

static void finish_plain_link(ct_context *cx, struct trials *trials, ct_process *traced) {
    ct_toolset *toolset = trials->toolset;
    const char *suffix = ct_toolset_suffix(toolset);
    const ct_process *link = finish_traced_link(cx, trials, traced);
    if (!link->start_error && !link->wait_status) {
        toolset->runtime_dirs = shared_library_dirs(cx, trials->prober->inputs, link->output);
        if (toolset->runtime_dirs.count) {
            add_trait(toolset, CT_TRAIT_DYNAMIC);
        }
    } else if (toolset->native) {
        refuse(cx, trials, "link", &toolset->compilers.cxx, link,
               ct_format(cx, "correct LDFLAGS%s or LD%s, name a C++ compiler in CXX%s, or the same in crosstie.yaml",
                         suffix, suffix, suffix));
    } else {
        /* A project may link for another machine with a C library of its own. */
        ct_note(cx, "%s cannot link an empty program, so links need flags of their own\n  %s",
                toolset->compilers.cxx.command.items[0], ct_process_failure(cx, link));
    }
}

/* Under -### a driver prints each command on a line that starts with a space. The linker's is the last. */
static ct_list linker_args_in(ct_context *cx, const char *output) {
    ct_list lines = ct_list_split(cx, output, "\n");
    while (lines.count) {
        const char *line = ct_list_pop(&lines);
        if (*line == ' ') {
            return ct_list_tail(cx, ct_split_response(cx, ct_trim(cx, line)), 1);
        }
    }
    return lines;
}

/* NULL if there is no linker to ask. */
static ct_process *ask_linker_script(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    if (!toolset->compilers.tools[CT_LD].count || ct_machine_is_mac(toolset->machine)) {
        return NULL;
    }
    ct_process *asked = CT_NEW(cx, ct_process);
    *asked = (ct_process){.command = ct_list_copy(cx, toolset->compilers.tools[CT_LD]),
                          .env = ct_question_env(cx, prober, &toolset->compilers),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    /* A site's script around ld may add inputs, and then it links: the output must not land in the workspace. */
    CT_ADD(cx, &asked->command, "--verbose", "-o", ct_path_join(cx, prober->scratch, "unused"));
    ct_process_start(cx, asked);
    return asked;
}

static ct_process *start_open_link(ct_context *cx, struct trials *trials, ct_list flags) {
    ct_list args = ct_list_copy(cx, flags);
    CT_ADD(cx, &args, "-w", "-shared", "-fPIC", file(cx, trials, "open.c"));
    return start_link(cx, trials, trials->toolset->compilers, args);
}

/* For tests, Bazel links each library by itself, and leaves the symbols of its dependencies undefined. A site may
 * forbid that with --no-undefined or -z defs, in its flags, its specs or a script. */
static void finish_open_link(ct_context *cx, struct trials *trials, ct_process *link) {
    ct_list *features = &trials->toolset->features;
    if (ct_process_finish(cx, link) || !strstr(link->output, "elsewhere")) {
        return;
    }
    ct_list_add(cx, features, "forbid_undefined");
    if (ct_process_finish(cx, start_open_link(cx, trials, CT_LIST("-Wl,--unresolved-symbols=ignore-all")))) {
        ct_list_add(cx, features, "ignore_undefined");
    }
}

static void try_links(ct_context *cx, struct trials *trials) {
    ct_toolset *toolset = trials->toolset;
    ct_process *plain = start_traced_link(cx, trials), *shown = start_plain_link(cx, trials, CT_LIST("-###"));
    ct_process *version = start_plain_link(cx, trials, CT_LIST("-Wl,--version"));
    ct_process *open = ct_machine_is_mac(toolset->machine) ? NULL : start_open_link(cx, trials, (ct_list){0});
    ct_process *script = ask_linker_script(cx, trials->prober, toolset);
    ct_process *links[CT_COUNT(link_trials)];
    for (size_t i = 0; i < CT_COUNT(link_trials); i++) {
        links[i] = start_link_trial(cx, trials, &link_trials[i]);
    }
    /* This reads some 100 MB, so it runs beside the links. */
    CT_EACH(program, toolset->programs) {
        ct_list_add(cx, &toolset->facts, ct_program_digest(cx, trials->prober->lookup, program));
    }
    for (size_t i = 0; i < CT_COUNT(link_trials); i++) {
        if (links[i] && ct_process_finish(cx, links[i])) {
            ct_list_add(cx, &toolset->features, link_trials[i].feature);
        }
    }
    if (ct_process_finish(cx, shown)) {
        toolset->linker_args = linker_args_in(cx, shown->output);
    }
    /* A program that is linked so cannot take the shared libraries that Bazel makes for tests. */
    if (ct_list_has(toolset->linker_args, "-static")) {
        ct_list_add(cx, &toolset->features, "static");
    }
    /* zig finds each -l itself, and gives the linker its path. */
    if (ct_toolset_is_zig(toolset)) {
        ct_list_add(cx, &toolset->features, "link_by_path");
    }
    if (ct_process_finish(cx, version) && strstr(CT_CONCAT(cx, "\n", version->output), "\nGNU ld ")) {
        add_trait(toolset, CT_TRAIT_GNU_LD);
    }
    if (open) {
        finish_open_link(cx, trials, open);
    }
    if (script) {
        ct_process_finish(cx, script); /* some linkers print it, and then miss their inputs */
        toolset->linker_script = script->output;
    }
    finish_plain_link(cx, trials, plain);
}

static ct_process *ask_native_macros(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const char *flag = ct_equal(toolset->machine->cpu, "x86_64") ? "-march=native" : "-mcpu=native";
    return ct_question_start(cx, prober, &toolset->compilers, &toolset->compilers.cxx,
                             CT_LIST(flag, "-E", "-dM", "-x", "c++", "/dev/null"));
}

ct_toolset ct_trials_run(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    struct trials trials = {.prober = prober, .toolset = &toolset};
    ct_driver *c = &toolset.compilers.c, *cxx = &toolset.compilers.cxx;
    prepare(cx, &trials);
    ct_process *c_compile = start_with_all_flags(cx, &trials, c), *cxx_compile = start_with_all_flags(cx, &trials, cxx);
    ct_process *native_macros = toolset.native ? ask_native_macros(cx, prober, &toolset) : NULL;
    toolset.c_warnings = learn_flags(cx, &trials, c, c_compile);
    toolset.cxx_warnings = learn_flags(cx, &trials, cxx, cxx_compile);
    ct_process *optimized =
        ct_question_start(cx, prober, &toolset.compilers, c, CT_LIST("-O2", "-E", "-dM", "-x", "c", "/dev/null"));
    try_links(cx, &trials);
    /* Ubuntu's gcc, and some wrappers, harden only the calls that optimize. */
    if (!(toolset.c_hardening & CT_FORTIFIES) && ct_process_finish(cx, optimized) &&
        strstr(optimized->output, "#define _FORTIFY_SOURCE ")) {
        toolset.c_hardening |= CT_FORTIFIES;
        toolset.cxx_hardening |= CT_FORTIFIES;
    }
    if (native_macros && ct_process_finish(cx, native_macros)) {
        toolset.native_cpu = ct_id_of(cx, ct_sort_lines(cx, native_macros->output));
    }
    return toolset;
}
