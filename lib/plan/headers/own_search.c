#include "plan/headers/own_search.h"

#include "base/path.h"
#include "cc/include_search.h"

enum { TIME_LIMIT = 600 }; /* in seconds: more than at generation, since a build loads the machine */

static bool moves_search(const ct_call *call, const ct_arg *arg) {
    /* The site's own flags were there when the list was recorded. */
    if (!ct_arg_has(arg, CT_MOVES_SEARCH) || arg->origin) {
        return false;
    }
    /* Common in projects' flags, and every machine that we know is 64-bit already. */
    return !ct_equal(arg->text, "-m64") || ct_args_have(call->args, "-m32") ||
           ct_list_has(call->driver->command, "-m32");
}

/* Generation asked about C and C++. Another language may have directories of its own. */
static bool shares_the_c_search(const char *language) {
    return ct_equal(language, "c") || ct_equal(language, "c-header") || ct_has_prefix(language, "c++") ||
           ct_has_prefix(language, "objective-c") || ct_equal(language, "assembler-with-cpp");
}

bool ct_own_search_is_recorded(ct_context *cx, ct_plan *plan, const ct_call *call) {
    bool is_cxx_driver = call->driver == &call->compilers->cxx, is_cxx_source = strstr(call->language, "c++");
    if (call->on_gpu || is_cxx_driver != is_cxx_source || !shares_the_c_search(call->language)) {
        return false;
    }
    CT_EACH_ARG(arg, call->args) {
        if (!moves_search(call, arg)) {
            continue;
        }
        ct_plan_note(cx, plan, "asks the compiler for its include folders: %s may move them", arg->text);
        return false;
    }
    CT_EACH_ITEM(ct_search_entry, entry, call->driver->search) {
        if (entry->kind == CT_SEARCH_ABSENT && ct_path_is_dir(entry->path)) {
            return false;
        }
    }
    return true;
}

/* A site's wrapper may choose its directories by flags such as -fopenmp. */
static bool selects_a_feature(const ct_arg *arg) {
    if (!ct_arg_is(arg, CT_OTHER) || arg->passed_via != CT_DIRECT || arg->separate) {
        return false;
    }
    ct_list prefixes = CT_LIST("-m", "-std", "-q", "-fopen", "-fsycl");
    CT_EACH(prefix, prefixes) {
        if (ct_has_prefix(arg->text, prefix)) {
            return true;
        }
    }
    return false;
}

ct_search_list ct_own_search_ask(ct_context *cx, const ct_plan *plan, const ct_call *call) {
    ct_search_probe probe = {.driver = call->driver->command,
                             .env = plan->env,
                             .language = call->language,
                             .time_limit = TIME_LIMIT,
                             .refuses_wp = ct_driver_has(call->driver, CT_TRAIT_NO_WP_V)};
    /* Even under -fsyntax-only gcc would run the assembler, and leave null.o in the caller's directory. */
    if (ct_equal(probe.language, "assembler-with-cpp") && !ct_driver_is_clang(call->driver)) {
        probe.language = "c";
    }
    CT_EACH_ARG(arg, call->args) {
        if (ct_args_is_further_arch(call->args, arg)) {
            continue;
        }
        bool is_sites_option =
            arg->origin && ct_arg_is(arg, CT_OTHER) && !ct_arg_has(arg, CT_PREPROCESSES | CT_DEPENDENCIES);
        if (ct_arg_has(arg, CT_MOVES_SEARCH) || ct_arg_is(arg, CT_GPU) || selects_a_feature(arg) || is_sites_option) {
            ct_arg_spell(cx, &probe.flags, arg);
        }
    }
    if (call->on_gpu) {
        ct_list_add(cx, &probe.flags, "--cuda-host-only");
    }
    ct_search_start(cx, &probe);
    return ct_search_finish(cx, &probe);
}
