/* Which Pythons the site has. */
#ifndef CT_PROBE_PYTHON_H
#define CT_PROBE_PYTHON_H

#include "probe/prober.h"

/* What an extension module or a .pyc file has to agree with. */
typedef struct {
    const char *name; /* what a project asks for it by: "3.12", or "3.13t" if it is free-threaded */
    const char *flags, *soabi, *cache_tag, *implementation, *platform, *machine;
} ct_python_abi;

typedef struct {
    ct_python python;
    ct_python_abi abi;
    const char *include_dir; /* where its headers are, or would be */
    ct_list sys_path;
    const char *library_dir; /* lib/ under its prefix, where its extensions find what they load */
} ct_found_python;

typedef struct {
    ct_found_python *items; /* python.interpreter, then python.others; none if the site has none, or wants none */
    size_t count, capacity;
    const char *headers;  /* python.headers: "site", "project", or NULL for the site's where it has the version */
    const char *fallback; /* python.fallback: "none", "project" or "site" */
} ct_found_pythons;

/* `is_native` is false where the target is another machine, which the interpreters' headers do not describe. */
ct_found_pythons ct_pythons_probe(ct_context *cx, const ct_prober *prober, bool is_native);

#endif
