#include "probe/tools.h"

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "probe/drivers.h"
#include "probe/question.h"

ct_setting ct_tool_setting(ct_context *cx, const ct_prober *prober, ct_scope scope, enum ct_tool tool) {
    ct_key key = ct_key_of_tool(cx, tool);
    return ct_settings_get(cx, prober->settings, prober->inputs, scope, &key);
}

static ct_list named_tool(ct_context *cx, const ct_prober *prober, ct_scope scope, enum ct_tool tool) {
    ct_setting setting = ct_tool_setting(cx, prober, scope, tool);
    if (!setting.values.count) {
        return setting.values;
    }
    return ct_prober_require(cx, prober, setting, CT_CONCAT(cx, "tool ", ct_tools[tool].name));
}

static const char *beside(ct_context *cx, const char *program, const char *name) {
    return program ? ct_path_join(cx, ct_path_parent(cx, program), name) : NULL;
}

/* A driver's path around its own name: /usr/bin/aarch64-linux-gnu- and -12 around gcc. */
struct affixes {
    const char *prefix, *suffix; /* NULL for a name that we do not know */
};

static struct affixes affixes_of(ct_context *cx, const char *driver) {
    ct_list stems = CT_LIST("clang++", "clang", "g++", "gcc", "c++");
    CT_EACH(stem, stems) {
        const char *at = strstr(ct_path_name(driver), stem);
        if (at) {
            return (struct affixes){ct_copy(cx, driver, (size_t)(at - driver)), at + strlen(stem)};
        }
    }
    return (struct affixes){0};
}

/* Its data is good only for the compiler's own version, as in aarch64-linux-gnu-gcov-12. */
static const char *gcov_of(ct_context *cx, const char *driver) {
    struct affixes affixes = driver ? affixes_of(cx, driver) : (struct affixes){0};
    return affixes.prefix ? CT_CONCAT(cx, affixes.prefix, "gcov", affixes.suffix) : NULL;
}

static void add_binutils_names(ct_context *cx, const ct_toolset *toolset, const char *name, ct_list *names) {
    const ct_compilers *compilers = &toolset->compilers;
    const char *ld = ct_list_first(compilers->tools[CT_LD]), *prefix = affixes_of(cx, toolset->real_driver).prefix;
    ct_list_add(cx, names, toolset->native ? name : CT_CONCAT(cx, compilers->triple, "-", name));
    if (prefix && !ct_has_suffix(prefix, "/")) {
        ct_list_add(cx, names, CT_CONCAT(cx, prefix, name));
    }
    if (ld && ct_has_suffix(ld, "-ld")) {
        ct_list_add(cx, names, CT_CONCAT(cx, ct_copy(cx, ld, strlen(ld) - strlen("ld")), name));
    }
    /* A cross clang reports this machine's ld when it finds no other. */
    if (toolset->native || compilers->cxx.kind == CT_GCC) {
        ct_list_add_optional(cx, names, beside(cx, ld, name));
    }
}

/* The names and paths to try, best first. */
static ct_list candidates(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, enum ct_tool tool) {
    const char *name = ct_tools[tool].name, *real = ct_inputs_real(cx, prober->inputs, toolset->real_driver);
    const char *rocm = ct_settings_text(cx, prober->settings, CT_TARGET_SCOPE, CT_KEY_ROCM_PATH);
    bool is_clang = toolset->compilers.cxx.kind == CT_CLANG, is_llvm_tool = ct_has_prefix(name, "llvm-");
    const char *llvm_name = is_llvm_tool ? name : CT_CONCAT(cx, "llvm-", name);
    const char *clangs_own = is_clang ? beside(cx, real, llvm_name) : NULL;
    ct_list names = {0};
    if ((is_llvm_tool && !is_clang) || (tool == CT_GCOV && is_clang)) {
        return names;
    }
    if (tool == CT_HIPCC) {
        ct_list_add_optional(cx, &names, rocm ? ct_path_join(cx, rocm, "bin/hipcc") : NULL);
        ct_list_add(cx, &names, name);
    } else if (is_llvm_tool) {
        ct_list_add_optional(cx, &names, clangs_own);
        ct_list_add(cx, &names, name);
    } else if (tool == CT_GCOV) {
        ct_list_add_optional(cx, &names, gcov_of(cx, toolset->real_driver));
        ct_list_add_optional(cx, &names, gcov_of(cx, real));
        /* This machine's gcov belongs to another gcc than a cross compiler, and misreads its data. */
        ct_list_add(cx, &names, toolset->native ? name : CT_CONCAT(cx, toolset->compilers.triple, "-", name));
    } else {
        if (tool == CT_DWP) {
            ct_list_add_optional(cx, &names, clangs_own);
        }
        add_binutils_names(cx, toolset, name, &names);
        ct_list_add_optional(cx, &names, clangs_own);
    }
    return names;
}

static ct_list choose_tool(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, enum ct_tool tool) {
    /* On Linux that name is another program's. */
    if (tool == CT_LIBTOOL && !ct_machine_is_mac(toolset->machine)) {
        return (ct_list){0};
    }
    ct_list command = named_tool(cx, prober, toolset->scope, tool);
    if (!command.count) {
        ct_list_add_optional(cx, &command, ct_which_first(cx, prober->lookup, candidates(cx, prober, toolset, tool)));
    }
    /* GNU's libtool is a script, and no archiver. conda or MacPorts may put it first, and then ar serves. */
    if (tool == CT_LIBTOOL && command.count && ct_inputs_is_script(cx, prober->inputs, command.items[0])) {
        return (ct_list){0};
    }
    return command;
}

/* Some sites set LD or AS to the compiler, which would then call itself. */
static bool is_compiler(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list command) {
    const char *program = ct_driver_program(cx, prober, command);
    return ct_stamps_have(cx, compilers->c.files, program) ||
           ct_inputs_same(cx, prober->inputs, program, compilers->cxx.command.items[0]) ||
           ct_has_suffix(program, "cc") || ct_has_suffix(program, "++") || ct_has_suffix(program, "clang");
}

/* In the user's whole environment, so that a variable which only actions lack is reported as that. */
static bool builds_with(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, enum ct_tool tool,
                        ct_list command) {
    ct_compilers with_it = *compilers;
    with_it.tools[tool] = command;
    const char *dir = ct_question_make_bin(cx, prober, with_it), *source = ct_path_join(cx, dir, "empty.cc");
    ct_file_put(cx, source, "int main() {}\n");
    ct_process build = {.command = ct_list_copy(cx, compilers->cxx.command),
                        .env = ct_env_merge(cx, prober->settings->env, ct_question_env(cx, prober, compilers)),
                        .capture = CT_CAPTURE_ALL,
                        .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_add(cx, &build.command, CT_CONCAT(cx, "-B", dir, "/"));
    ct_list_extend(cx, &build.command, ct_question_flags(cx, compilers, &compilers->cxx));
    ct_list_extend(cx, &build.command, tool == CT_LD ? compilers->ldflags : CT_LIST("-c"));
    CT_ADD(cx, &build.command, source, "-o", ct_path_join(cx, dir, "empty"));
    return ct_process_run(cx, &build);
}

/* An assembler for another syntax still tells its version. */
static bool is_broken(ct_context *cx, const ct_prober *prober, const char *assembler) {
    ct_process asked = {.command = CT_LIST(assembler, "--version"),
                        .env = prober->settings->env,
                        .capture = CT_CAPTURE_ALL,
                        .time_limit = CT_PROBE_TIME_LIMIT};
    return !ct_process_run(cx, &asked);
}

/* No compiler reads AS or LD, so a shell may have LD=lld or AS=nasm and build all the same. */
static bool is_unusable_variable(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, enum ct_tool tool,
                                 const char *own) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_setting setting = ct_tool_setting(cx, prober, toolset->scope, tool);
    if (setting.origin.kind != CT_FROM_ENV || !setting.values.count) {
        return false;
    }
    const char *program = ct_prober_which(cx, prober, setting.values.items[0]);
    if (program &&
        (ct_inputs_same(cx, prober->inputs, program, own) || is_compiler(cx, prober, compilers, setting.values) ||
         builds_with(cx, prober, compilers, tool, named_tool(cx, prober, toolset->scope, tool)))) {
        return false;
    }
    if ((program && tool == CT_AS && is_broken(cx, prober, program)) ||
        !builds_with(cx, prober, compilers, tool, (ct_list){0})) {
        return false;
    }
    ct_note(cx, "%s=%s is passed over\n  the compiler cannot use it, and keeps its own %s, as in your shell\n  %s",
            setting.origin.text, setting.values.items[0], ct_tools[tool].name,
            tool == CT_LD ? "to choose a linker, put -fuse-ld=NAME in LDFLAGS" : "unset it, or name GNU as");
    return true;
}

/* as and ld, which the driver runs. `asked` is the driver, saying which it would find. */
static void choose_drivers_tool(ct_context *cx, const ct_prober *prober, ct_toolset *toolset, enum ct_tool tool,
                                ct_process *asked) {
    ct_compilers *compilers = &toolset->compilers;
    const char *own = ct_process_finish(cx, asked) ? ct_prober_which(cx, prober, ct_trim(cx, asked->output)) : NULL;
    bool is_passed_over = is_unusable_variable(cx, prober, toolset, tool, own);
    ct_list named = is_passed_over ? (ct_list){0} : named_tool(cx, prober, toolset->scope, tool);
    if (named.count && !is_compiler(cx, prober, compilers, named) &&
        (named.count > 1 || !ct_inputs_same(cx, prober->inputs, named.items[0], own))) {
        compilers->tools[tool] = named;
        compilers->binutils_named = true;
    } else {
        ct_list_add_optional(cx, &compilers->tools[tool], own ? own : ct_prober_which(cx, prober, ct_tools[tool].name));
    }
}

ct_toolset ct_tools_choose(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_compilers *compilers = &toolset.compilers;
    ct_list *tools = compilers->tools;
    ct_list about_ld = ct_list_copy(cx, compilers->ldflags); /* a -B there chooses the linker */
    ct_list_add(cx, &about_ld, "-print-prog-name=ld");
    ct_process *as = ct_question_start(cx, prober, compilers, &compilers->c, CT_LIST("-print-prog-name=as"));
    ct_process *ld = ct_question_start(cx, prober, compilers, &compilers->cxx, about_ld);
    choose_drivers_tool(cx, prober, &toolset, CT_AS, as);
    choose_drivers_tool(cx, prober, &toolset, CT_LD, ld);
    for (enum ct_tool tool = 0; tool < CT_TOOL_COUNT; tool++) {
        if (tool != CT_AS && tool != CT_LD) {
            tools[tool] = choose_tool(cx, prober, &toolset, tool);
        }
    }
    if (!tools[CT_GCOV].count && tools[CT_LLVM_COV].count) {
        CT_ADD(cx, &tools[CT_GCOV], tools[CT_LLVM_COV].items[0], "gcov");
    }
    if (!tools[CT_AR].count && !tools[CT_LIBTOOL].count) {
        ct_fail(cx, CT_FAILED,
                "there is no ar for %s\n  none is on PATH or beside %s\n  install binutils, or name it in AR%s",
                compilers->triple, toolset.real_driver, ct_toolset_suffix(&toolset));
    }
    return toolset;
}

static ct_list find_all(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset, ct_list names) {
    ct_list programs = {0};
    CT_EACH(name, names) {
        ct_list places = CT_LIST(name, beside(cx, toolset->real_driver, name));
        ct_list_add_optional(cx, &programs, ct_which_first(cx, prober->lookup, places));
    }
    return programs;
}

/* Every program but the compilers that an action may run. */
static ct_list tool_programs(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_list programs = {0}, flags = ct_list_copy(cx, compilers->cxx.flags);
    for (enum ct_tool tool = 0; tool < CT_TOOL_COUNT; tool++) {
        CT_EACH(arg, compilers->tools[tool]) {
            ct_list_add_optional(cx, &programs, ct_prober_which(cx, prober, arg));
        }
    }
    ct_list_add_optional(cx, &programs, ct_list_first(compilers->nvcc));
    ct_list_add_optional(cx, &programs, ct_list_first(compilers->cuda_clang));
    ct_list_extend(cx, &flags, compilers->ldflags);
    CT_EACH(flag, flags) {
        if (ct_has_prefix(flag, "--ld-path=") || ct_has_prefix(flag, "-fuse-ld=/")) {
            ct_list_add_optional(cx, &programs, ct_prober_which(cx, prober, ct_pair_value(flag)));
        } else if (ct_has_prefix(flag, "-fuse-ld=")) {
            ct_list_extend(cx, &programs,
                           find_all(cx, prober, toolset, CT_LIST(CT_CONCAT(cx, "ld.", ct_pair_value(flag)))));
        }
    }
    /* gcc-ar and gcc-nm run these. */
    ct_list_extend(cx, &programs, find_all(cx, prober, toolset, CT_LIST("ar", "nm")));
    return programs;
}

static bool may_run_anything(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list programs) {
    CT_EACH(program, programs) {
        bool is_known = ct_has_suffix(program, "hipcc") || ct_has_suffix(program, "nvcc");
        if (!is_known && ct_inputs_is_script(cx, prober->inputs, program)) {
            return true;
        }
    }
    return ct_driver_has(&compilers->c, CT_TRAIT_INDIRECT) || ct_driver_has(&compilers->cxx, CT_TRAIT_INDIRECT);
}

/* A real compiler needs only its tools' directories, so a new terminal rebuilds nothing. A script may need any. */
ct_toolset ct_tools_narrow_path(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_compilers *compilers = &toolset.compilers;
    ct_list programs = tool_programs(cx, prober, &toolset);
    ct_list_extend(cx, &toolset.programs, programs);
    /* Other linkers are watched with the libraries, so that installing one recompiles nothing. */
    toolset.other_linkers = find_all(cx, prober, &toolset, CT_LIST("ld.bfd", "ld.gold", "ld.lld", "ld.mold"));
    ct_list_extend(cx, &programs, toolset.other_linkers);
    ct_list_add(cx, &programs, compilers->c.command.items[0]);
    if (may_run_anything(cx, prober, compilers, programs)) {
        return toolset;
    }
    /* nvcc and hipcc call the shell's usual programs. */
    if (compilers->nvcc.count || compilers->tools[CT_HIPCC].count) {
        const char *rm = ct_prober_which(cx, prober, "rm");
        ct_list_add(cx, &programs, rm ? rm : "/bin/rm");
    }
    ct_list needed = {0}, dirs = {0}, whole = ct_env_dirs(cx, compilers->env, "PATH");
    CT_EACH(program, programs) {
        ct_list_add(cx, &needed, ct_path_normalize(cx, ct_path_parent(cx, program)));
    }
    CT_EACH(dir, whole) {
        if (ct_list_has(needed, ct_path_normalize(cx, dir))) {
            ct_list_add(cx, &dirs, dir);
        }
    }
    ct_list_extend(cx, &dirs, needed);
    ct_env_set_dirs(cx, &compilers->env, "PATH", dirs);
    return toolset;
}
