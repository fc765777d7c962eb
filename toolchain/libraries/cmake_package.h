/* The files that CMake's install(EXPORT) writes. They are read, and never run. */
#ifndef CT_LIBRARIES_CMAKE_PACKAGE_H
#define CT_LIBRARIES_CMAKE_PACKAGE_H

#include "base/map.h"
#include "libraries/pkg_config.h"

typedef struct {
    const char *name;    /* set by the caller */
    const char *failure; /* these three may be NULL */
    const char *version;
    const char *prefix;
    ct_list targets; /* its libraries, without their namespace */
    ct_map by_name;  /* from those, private to cmake_package.c */
} ct_cmake_package;

/* Adds what one file of the package's folder says. No text is an error. */
void ct_cmake_package_read(ct_context *cx, ct_cmake_package *package, const char *path, const char *text);
/* One of `targets`, which requires others as PACKAGE::TARGET. It has a failure if it takes CMake to evaluate. */
ct_pc_file ct_cmake_package_target(ct_context *cx, const ct_cmake_package *package, const char *target);

#endif
