/* The names on which the generator, the wrappers and the Starlark in bzl/ agree. */
#ifndef CT_MODEL_NAMES_H
#define CT_MODEL_NAMES_H

#define CT_VERSION "0.1.0"

/* In a package. A component is a directory that actions read: one role's compilers, or Python. */
#define CT_DEFAULT_PACKAGE "crosstie_toolchain"
#define CT_ASIDE_PACKAGE "aside" /* inside a package: a second one, for commands that only look */
#define CT_TOOLCHAIN_FILE "toolchain.yaml"
#define CT_COMPONENT_FILE "resolved.yaml"  /* a component's own section of the toolchain, beside its bin */
#define CT_PACKAGE_MARKER ".crosstie"      /* also the lock */
#define CT_DRAFT_PREFIX ".crosstie-draft-" /* what is being written, or was when a process was killed */
#define CT_GENERATION_MARKER "parts"       /* lists a generation's components */
#define CT_NESTED_DIR "nested" /* in a generation: has only `bazel`, for the PATH of what `bazel run` starts */
#define CT_BAZEL_SCRIPT_START "#!/bin/sh\n# Bazel, with crosstie's toolchain selected.\n"

/* crosstie sets this for Bazel. It lists an id of each call of crosstie that led there. */
#define CT_CALLS_VARIABLE "CROSSTIE_STARTED_BAZEL"

/* The wrapper's names, beside those of the tools. */
#define CT_CC1_FILTER "cc1-filter"
#define CT_VALIDATE_STATIC_LIBRARY "validate-static-library"

/* In the installed tree. */
#define CT_WRAPPER_PATH "libexec/crosstie/cc_wrapper"
#define CT_SHIM_PATH "libexec/crosstie/python_shim"
#define CT_STARLARK_PATH "share/crosstie/bzl"
#define CT_EMBEDDING_PATH CT_STARLARK_PATH "/embed.c.in"

/* Directives: how the Starlark speaks to the wrapper. They are spelled as -U, so that a tool which gets Bazel's
 * flags without the wrapper, such as clangd, is not disturbed. */
#define CT_DIRECTIVE_PREFIX "-UCROSSTIE_"
#define CT_DIRECTIVE_SITE_FLAGS CT_DIRECTIVE_PREFIX "SITE_FLAGS"       /* the site's flags go here */
#define CT_DIRECTIVE_INSTALL_NAME CT_DIRECTIVE_PREFIX "INSTALL_NAME"   /* name the library after the output */
#define CT_DIRECTIVE_CXX20_MODULES CT_DIRECTIVE_PREFIX "CXX20_MODULES" /* the action is for those */
#define CT_DIRECTIVE_AS_NEEDED CT_DIRECTIVE_PREFIX "AS_NEEDED"         /* the next input is a library of the site's */
#define CT_DIRECTIVE_SERVED CT_DIRECTIVE_PREFIX "SERVED=" /* and the folders of the libraries that `site` serves */
#define CT_DIRECTIVE_LACKS CT_DIRECTIVE_PREFIX "LACKS_"   /* and a feature that the compiler lacks */

/* Only a macro reaches the dependents of a library. The rest of this one's name is a flag for them, in hexadecimal. */
#define CT_FLAG_MACRO "CROSSTIE_FLAG_"

#endif
