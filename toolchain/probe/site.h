/* The site: the target's compilers, those for the build's own tools, and Python. */
#ifndef CT_PROBE_SITE_H
#define CT_PROBE_SITE_H

#include "probe/prober.h"
#include "probe/toolset.h"

typedef struct {
    ct_toolset target, exec;
    ct_python python;
    const char *shell_script; /* bzl/shell_env.sh, where it is installed */
    ct_groups watched;        /* empty under `site.watch: false` */
} ct_site;

ct_site ct_site_probe(ct_context *cx, const ct_prober *prober);
/* As actions and the API get it. */
ct_toolchain ct_site_toolchain(const ct_site *site, const char *bazel_version);

#endif
