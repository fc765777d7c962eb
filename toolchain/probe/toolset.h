/* One role's compilers, with the findings that only generation and Bazel need.
 *
 * It is made in steps, which site.c lists. Each takes the toolset so far, and returns it with more filled in. */
#ifndef CT_PROBE_TOOLSET_H
#define CT_PROBE_TOOLSET_H

#include "probe/machine.h"
#include "settings/settings.h"

/* What a driver does unasked, or under the site's flags. */
enum ct_hardening { CT_FORTIFIES = 1, CT_PROTECTS_STACK = 2 };

typedef struct {
    ct_scope scope;
    ct_compilers compilers; /* what actions get */

    /* From the settings. */
    ct_origin c_origin, cxx_origin; /* of the two commands */
    ct_list prefixes;
    ct_list link_dirs;    /* where links look for the site's libraries */
    bool has_loader_path; /* LD_LIBRARY_PATH is meant for its programs too, not just for its compiler */

    /* From asking the drivers. */
    const ct_machine *machine;
    bool native; /* its programs run here */
    const char *version, *real_driver;
    long cxx_standard;                   /* __cplusplus with the site's flags */
    const char *cache_dir;               /* a launcher, or the compiler, writes there */
    unsigned c_hardening, cxx_hardening; /* of enum ct_hardening */

    /* From trial compiles and links. */
    ct_list features, c_warnings, cxx_warnings;
    const char *native_cpu;    /* an id of what -march=native means here */
    ct_list runtime_dirs;      /* where the compiler's own shared libraries are */
    ct_list run_dirs;          /* where all the libraries of its programs are */
    ct_list linker_args;       /* that the driver gives the linker for an empty program */
    const char *linker_script; /* GNU ld's default one, or NULL */

    ct_list other_linkers; /* that a project may ask for with -fuse-ld */

    /* What its fingerprint is made from. */
    ct_list programs; /* by their digests */
    ct_list facts;
} ct_toolset;

/* Adds to the origins that messages give for a field. A NULL `origin` adds nothing. */
void ct_toolset_add_origin(ct_context *cx, ct_toolset *toolset, enum ct_field field, const char *origin);
/* "" or "_FOR_BUILD". */
const char *ct_toolset_suffix(const ct_toolset *toolset);
/* Known by its name, since its macros and its banner are clang's. */
bool ct_toolset_is_zig(const ct_toolset *toolset);
/* The directories that its drivers search of their own accord, and then the include directories and forced includes
 * that its flags, prefixes and variables name. */
ct_list ct_toolset_all_includes(ct_context *cx, const ct_toolset *toolset);

#endif
