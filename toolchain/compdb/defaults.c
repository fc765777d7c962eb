#include "compdb/defaults.h"

#include <limits.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/quote.h"
#include "plan/headers/own_search.h"
#include "probe/prober.h"

/* The flags that differ from target to target, and move no directory of the compiler's. */
static bool is_irrelevant(const ct_arg *arg) {
    if (ct_arg_has(arg, CT_MOVES_SEARCH) || ct_arg_is(arg, CT_GPU)) {
        return false;
    }
    return !ct_arg_is(arg, CT_OTHER) || ct_arg_has(arg, CT_PREPROCESSES | CT_DEPENDENCIES) ||
           ct_has_prefix(arg->text, "-W") || ct_has_prefix(arg->text, "-frandom-seed=");
}

static ct_list question_about(ct_context *cx, const ct_call *call) {
    ct_list question = ct_list_copy(cx, call->driver->command);
    CT_ADD(cx, &question, call->compilers->id, call->language);
    return question;
}

ct_search_list ct_default_search(ct_context *cx, ct_defaults *known, ct_plan *plan, const ct_call *call) {
    if (ct_own_search_is_recorded(cx, plan, call)) {
        return call->driver->search;
    }
    ct_list question = question_about(cx, call);
    CT_EACH_ARG(arg, call->args) {
        if (!is_irrelevant(arg)) {
            ct_arg_spell(cx, &question, arg);
        }
    }
    const char *key = ct_quote_command(cx, question);
    ct_search_list *search = ct_map_get(&known->searches, key);
    if (search) {
        return *search;
    }
    ct_search_list asked = ct_own_search_ask(cx, plan, call);
    search = CT_NEW(known->cx, ct_search_list);
    CT_EACH_ITEM(ct_search_entry, entry, asked) {
        CT_PUSH(known->cx, search, (ct_search_entry){entry->kind, CT_CONCAT(known->cx, entry->path)});
    }
    ct_map_set(known->cx, &known->searches, CT_CONCAT(known->cx, key), search);
    return *search;
}

const char *ct_standard_of_macros(ct_context *cx, const char *macros) {
    /* By the names that the oldest clang knows them by. A draft's date lies between two standards'. */
    static const struct {
        const char *macro;
        long up_to;
        const char *name;
    } standards[] = {
        {"__cplusplus", 199711, "++98"},      {"__cplusplus", 201103, "++11"},    {"__cplusplus", 201402, "++14"},
        {"__cplusplus", 201703, "++17"},      {"__cplusplus", 202002, "++2a"},    {"__cplusplus", LONG_MAX, "++2b"},
        {"__STDC_VERSION__", 199901, "99"},   {"__STDC_VERSION__", 201112, "11"}, {"__STDC_VERSION__", 201710, "17"},
        {"__STDC_VERSION__", LONG_MAX, "2x"},
    };
    for (size_t i = 0; i < CT_COUNT(standards); i++) {
        const char *start = CT_CONCAT(cx, "#define ", standards[i].macro, " "), *line = strstr(macros, start);
        if (line && strtol(line + strlen(start), NULL, 10) <= standards[i].up_to) {
            return CT_CONCAT(cx, "-std=", strstr(macros, "#define __STRICT_ANSI__ ") ? "c" : "gnu", standards[i].name);
        }
    }
    return NULL;
}

static bool names_a_standard(const ct_call *call) {
    CT_EACH_ARG(arg, call->args) {
        if (ct_has_prefix(arg->text, "-std=") || ct_has_prefix(arg->text, "--std") || ct_equal(arg->text, "-ansi")) {
            return true;
        }
    }
    return false;
}

const char *ct_default_standard(ct_context *cx, ct_defaults *known, const ct_plan *plan, const ct_call *call) {
    if (ct_has_prefix(call->language, "assembler") || call->has_fortran || names_a_standard(call)) {
        return NULL;
    }
    const char *key = ct_quote_command(cx, question_about(cx, call)), *flag = ct_map_get(&known->standards, key);
    if (flag) {
        return *flag ? flag : NULL;
    }
    ct_process compiler = {.command = ct_list_copy(cx, call->driver->command),
                           .env = plan->env,
                           .capture = CT_CAPTURE_APART,
                           .time_limit = CT_PROBE_TIME_LIMIT};
    bool is_cxx = call->on_gpu || strstr(call->language, "c++");
    CT_ADD(cx, &compiler.command, "-dM", "-E", "-x", is_cxx ? "c++" : "c", "/dev/null");
    if (!ct_process_run(cx, &compiler)) {
        ct_fail(cx, CT_FAILED, "%s does not list its macros\n  %s\n  run `crosstie check`", compiler.command.items[0],
                ct_process_failure(cx, &compiler));
    }
    flag = ct_standard_of_macros(cx, compiler.output);
    ct_map_set(known->cx, &known->standards, CT_CONCAT(known->cx, key), CT_CONCAT(known->cx, flag ? flag : ""));
    return flag;
}
