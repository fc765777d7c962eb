/* The packages that say how to use an installed library. A package's name is that of a .pc file, or PACKAGE::TARGET for
 * one of CMake's. */
#ifndef CT_LIBRARIES_PACKAGES_H
#define CT_LIBRARIES_PACKAGES_H

#include "libraries/pkg_config.h"
#include "libraries/search_paths.h"

/* What stays of a name whoever spells it: "yamlcpp" for yaml-cpp, libyaml_cpp and YAML-CPP. */
const char *ct_name_key(ct_context *cx, const char *name);
/* The same without a version at its end: "glib" for glib-2.0, and "eigen" for Eigen3. */
const char *ct_name_stem(ct_context *cx, const char *name);

/* NULL if there is none. A .pc file is looked for in `dirs`. */
const ct_pc_file *ct_package_find(ct_context *cx, const ct_search_paths *paths, ct_list dirs, const char *name);
/* The name of the package that stands for one which is not there: by its Provides, or the .pc file of a library that
 * CMake would find by itself. NULL if there is none. Sets `version` if it provides another than its own. */
const char *ct_package_provider(ct_context *cx, const ct_search_paths *paths, ct_list dirs, const char *name,
                                const char **version);
/* The name of the first package with that key, or else with that stem. NULL if there is none. */
const char *ct_package_called(ct_context *cx, const ct_search_paths *paths, const char *key);
/* The names of that package and of those that were installed with it: its CMake package's other targets, or the .pc
 * files beside it that start with its name and have its version. */
ct_list ct_package_family(ct_context *cx, const ct_search_paths *paths, const char *name);

/* From each key to the name that -l takes, for the libraries in a folder. */
const ct_map *ct_libraries_in(ct_context *cx, const ct_search_paths *paths, const char *dir);

#endif
