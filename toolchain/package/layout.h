/* Which files make up a package.
 *
 *   cc-ID/, py-ID/   components: what actions read, named by their ids and never changed
 *   key-ID/          components that stand for the site's files: see watch/site_keys.h
 *   .../NAME-ID/     components that Bazel takes in place of the project's repositories
 *   gen-ID/          a generation: the Starlark, bazelrc and bin/ that go with one set of components
 *   current          a symlink to a generation; replacing it is what publishes one
 *   kept/            what was in our way, and was not ours: see owned.h
 *   BUILD.bazel, bazelrc, bin, toolchain.yaml   symlinks through `current` */
#ifndef CT_PACKAGE_LAYOUT_H
#define CT_PACKAGE_LAYOUT_H

#include "bazel/version.h"
#include "inputs/inputs.h"
#include "model/toolchain.h"
#include "package/tree.h"
#include "watch/groups_file.h"

#define CT_KEY_DIR_PREFIX "key-"
/* No package can have this in its name, so `bazel build //...` passes over the BUILD files below it. */
#define CT_REPOSITORIES_DIR "..."

typedef struct {
    ct_trees components;
    ct_tree generation;
    bool holds_secret; /* so only its owner may enter it */
} ct_package;

/* The files that other modules write. */
typedef struct {
    const char *site_bzl, *python_rules_bzl, *bazelrc;
    const char *bazel_script; /* NULL for none */
    ct_trees pythons, repositories;
} ct_package_texts;

/* `home` is where crosstie is installed. */
ct_package ct_package_lay_out(ct_context *cx, ct_inputs *inputs, const char *home, const ct_toolchain *toolchain,
                              const ct_groups_file *watched, ct_bazel_version bazel, ct_package_texts texts);
/* The file of a key, relative to the package. */
const char *ct_key_file(ct_context *cx, const char *key);
/* The programs in the bin directory of one role's compilers. */
ct_list ct_wrapper_names(ct_context *cx);

#endif
