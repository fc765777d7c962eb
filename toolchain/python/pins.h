/* What a project says about Python. python/rules_python.h finds it out. */
#ifndef CT_PYTHON_PINS_H
#define CT_PYTHON_PINS_H

#include "base/list.h"

/* What its rules_python has. */
enum ct_python_feature {
    CT_RULES_VERSION_FLAG = 1 << 0, /* //python/config_settings:python_version */
    CT_RULES_CC_TYPE = 1 << 1,      /* a toolchain for the headers and the library */
    CT_RULES_EXEC_TYPE = 1 << 2,    /* a toolchain for its own tools */
    CT_RULES_CURRENT = 1 << 3,      /* free threading, ABI flags, and the project's pin as the flag's default */
    CT_RULES_ALL = (1 << 4) - 1,
};

typedef struct {
    ct_list python_pins;      /* outside the flag, like "3.11" or "3.13t" */
    const char *rules_python; /* how our package's labels start, like "@rules_python"; NULL if there is none */
    unsigned python_features; /* of enum ct_python_feature */
    bool may_have_toolchains; /* of its own. If not, a C++ build need never load rules_python's flags. */
    bool default_is_pin;      /* the root module chooses the flag's default. Otherwise that is rules_python's own. */
    bool flag_is_free;        /* it has a default that nobody chose, and no rc file sets it */
} ct_python_project;

/* "3.13t" from "3.13.1-ft", "3.13-freethreaded" or "3.13t". NULL for a text that is no version of Python 3. */
const char *ct_python_pin(ct_context *cx, const char *text);

#endif
