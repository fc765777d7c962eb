#include "probe/question.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "cc/args.h"
#include "cc/depfile.h"
#include "cc/include_search.h"
#include "inputs/invocation.h"
#include "model/login.h"
#include "model/names.h"
#include "model/toolchain_file.h"

#define CCACHE_LOG "/ccache.log"

ct_list ct_question_env(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers) {
    ct_list env = ct_env_merge(cx, ct_login_variables(cx, prober->settings->env), compilers->env);
    return ct_env_merge(cx, ct_probe_env(cx, env),
                        CT_LIST(CT_CONCAT(cx, "TMPDIR=", prober->scratch),
                                CT_CONCAT(cx, "CCACHE_LOGFILE=", prober->scratch, CCACHE_LOG)));
}

ct_list ct_question_flags(ct_context *cx, const ct_compilers *compilers, const ct_driver *driver) {
    ct_args args = {0};
    ct_list flags = {0};
    ct_args_parse(cx, &args, compilers->cppflags, "the site's flags");
    ct_args_parse(cx, &args, driver->flags, "the site's flags");
    CT_EACH_ARG(arg, args) {
        bool is_about_headers =
            ct_arg_has(arg, CT_DEPENDENCIES) || ct_arg_is_include_dir(arg) || ct_arg_is_forced_include(arg);
        if ((ct_arg_has(arg, CT_MOVES_SEARCH) || !is_about_headers) && !ct_args_is_further_arch(args, arg)) {
            ct_arg_spell(cx, &flags, arg);
        }
    }
    return flags;
}

ct_process *ct_question_start(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers,
                              const ct_driver *driver, ct_list args) {
    ct_process *process = CT_NEW(cx, ct_process);
    *process = (ct_process){.command = ct_list_copy(cx, driver->command),
                            .env = ct_question_env(cx, prober, compilers),
                            .capture = CT_CAPTURE_APART,
                            .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_extend(cx, &process->command, ct_question_flags(cx, compilers, driver));
    ct_list_extend(cx, &process->command, args);
    ct_process_start(cx, process);
    return process;
}

const char *ct_question_make_bin(ct_context *cx, const ct_prober *prober, ct_compilers compilers) {
    const char *dir = ct_dir_make_unique(cx, prober->scratch, "component-"), *bin = ct_path_join(cx, dir, "bin");
    const char *wrapper = ct_installed_file(cx, prober->inputs, prober->home, CT_WRAPPER_PATH);
    compilers.id = compilers.fingerprint = "trial";
    ct_dir_make(cx, bin);
    ct_file_put(cx, ct_path_join(cx, dir, CT_COMPONENT_FILE), ct_component_text(cx, &compilers));
    ct_file_symlink(cx, wrapper, ct_path_join(cx, bin, CT_CC1_FILTER));
    const enum ct_tool drivers_tools[] = {CT_AS, CT_LD};
    for (size_t i = 0; i < CT_COUNT(drivers_tools); i++) {
        if (compilers.tools[drivers_tools[i]].count) {
            ct_file_symlink(cx, wrapper, ct_path_join(cx, bin, ct_tools[drivers_tools[i]].name));
        }
    }
    return bin;
}

bool ct_questions_met_ccache(ct_context *cx, const ct_prober *prober) {
    return ct_path_exists(CT_CONCAT(cx, prober->scratch, CCACHE_LOG));
}

ct_buffer ct_question_read_file(ct_context *cx, const char *path) {
    ct_buffer bytes;
    return ct_file_read(cx, path, CT_MIB, &bytes) ? bytes : (ct_buffer){0};
}

ct_list ct_question_read_depfile(ct_context *cx, const char *path) {
    return ct_depfile_parse(cx, ct_buffer_text(ct_question_read_file(cx, path)));
}
