/* The checks that need no Bazel: small programs, built and run through the real wrappers with no environment. */
#ifndef CT_CHECK_SAMPLE_PROGRAMS_H
#define CT_CHECK_SAMPLE_PROGRAMS_H

#include "check/checker.h"

/* Compiles, archives and links. */
void ct_check_toolset(ct_context *cx, ct_checker *checker, const ct_toolset *toolset);
/* The path of an object that this compiled. It has no main. */
const char *ct_check_object(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset);
/* Links those objects again with `flags`, and runs the result if it is a tool. Returns why it failed, or NULL. */
const char *ct_check_link(ct_context *cx, const ct_checker *checker, const ct_toolset *toolset, ct_list flags);
/* Runs a command as a genrule's would be run. */
void ct_check_genrule(ct_context *cx, ct_checker *checker);
/* Says which hidden families the site has. */
void ct_check_families(ct_context *cx, ct_checker *checker);
void ct_check_python(ct_context *cx, ct_checker *checker, bool is_needed);

#endif
