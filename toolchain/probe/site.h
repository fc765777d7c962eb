/* The site: the target's compilers, those for the build's own tools, and Python. */
#ifndef CT_PROBE_SITE_H
#define CT_PROBE_SITE_H

#include "probe/prober.h"
#include "probe/python.h"
#include "probe/toolset.h"

typedef struct {
    ct_toolset target, exec;
    ct_found_pythons pythons;
    ct_python python;         /* the main one; its interpreter and id are NULL if there is none */
    const char *shell_script; /* bzl/shell_env.sh, where it is installed */
    const char *bash;         /* for genrules; NULL if there is none */
    bool bazel_lacks_bash;    /* it is not the one that Bazel would run */
} ct_site;

ct_site ct_site_probe(ct_context *cx, const ct_prober *prober);
/* As actions and the API get it. */
ct_toolchain ct_site_toolchain(const ct_site *site, const char *bazel_version);

#endif
