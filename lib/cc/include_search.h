/* The include directories that a compiler searches of its own accord, learnt by asking it. */
#ifndef CT_CC_INCLUDE_SEARCH_H
#define CT_CC_INCLUDE_SEARCH_H

#include "base/process.h"
#include "model/toolchain.h"

typedef struct {
    ct_list driver, flags, env;
    const char *language;
    unsigned time_limit;
    bool refuses_wp; /* see ct_search_flags */

    ct_process usual, without_builtins;
} ct_search_probe;

/* The variables that add include directories. The first holds for every language. */
ct_list ct_include_variables(void);
/* `env`, changed so that a compiler answers in English and no cache answers for it. */
ct_list ct_probe_env(ct_context *cx, ct_list env);

/* The flags that make a compiler print its list. zig's clang refuses the usual one, -Wp,-v. */
ct_list ct_search_flags(bool refuses_wp);

/* In two steps, so that several probes can run at once. */
void ct_search_start(ct_context *cx, ct_search_probe *probe);
ct_search_list ct_search_finish(ct_context *cx, ct_search_probe *probe);

/* Reads what -v printed: the searched directories, and the absent ones. False if there is no list in it. */
bool ct_search_parse(ct_context *cx, const char *output, ct_list *searched, ct_list *absent);

#endif
