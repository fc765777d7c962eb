/* A recipe: how an installed library becomes the repository that projects expect. docs/library-recipes.md gives the
 * format. */
#ifndef CT_LIBRARIES_RECIPE_H
#define CT_LIBRARIES_RECIPE_H

#include "base/buffer.h"
#include "base/list.h"

/* With no field set, a target is only the library's headers. */
typedef struct {
    const char *label; /* "//package:name", perhaps with placeholders */
    bool is_empty, is_licence;
    ct_list pkg_config;     /* the first that is installed serves */
    ct_list libraries;      /* all are linked, if none of those is installed */
    ct_list optional;       /* libraries that only some releases have */
    bool is_always_linked;  /* it acts by being loaded, so --as-needed must not drop it */
    ct_list python_include; /* the first that exists; "." is the interpreter's own */
    ct_list source_files;   /* that nobody installs, and that it is built from */
    ct_list deps, defines;
    ct_list programs; /* the first that is installed serves; "." is the interpreter */
    const char *python, *python_metadata, *alias, *rule;
} ct_recipe_target;

/* Where the installed version is found. */
typedef struct {
    const char *header;
    ct_list macros;
    const char *pkg_config, *python;
    ct_list programs; /* with a header, the two must agree */
    size_t digits, parts;
} ct_recipe_version;

typedef struct {
    const char *name, *path;
    ct_list more_paths;  /* of the recipes that extend it */
    const char *part_of; /* the recipe that brings this one with it, or NULL */
    ct_list repositories, headers, subfolders, needs, variables;
    ct_list exceptions;    /* to the patterns among `repositories` */
    ct_list header_places; /* where its source has some of `headers`, if projects name them there */
    ct_list folders;       /* under a prefix: the whole repository, as for a rule set. It then has no targets. */
    ct_list
        rules; /* the folders and files of its real source that hold its own rules, which stay where that can be had */
    ct_list flags_on, flags_off; /* the switches among those rules whose defaults do not suit an installed library */
    bool has_test_helpers;       /* in its source, which nobody installs */
    ct_list replaces;            /* those of `repositories` that are another library, with the same interface */
    const char *extends;         /* the name of the recipe that this one adds to, or NULL */
    ct_recipe_version version;

    /* Only of one that match.h has made, which has no path. */
    ct_list keys;         /* that the settings may call it by */
    ct_list real_needs;   /* the repositories that the real targets which are asked for depend on */
    const char *package;  /* that it was found by, or NULL */
    const char *match;    /* how, in a few words */
    const char *mismatch; /* an error if it is another library, or NULL */
    const char *doubt;    /* one if it may be */

    struct {
        ct_recipe_target *items;
        size_t count, capacity;
    } targets;
} ct_recipe;

/* Fails, with the line, for a malformed one. */
ct_recipe ct_recipe_parse(ct_context *cx, const char *path, ct_buffer text);
/* Whether it serves a repository of that name. If so, this adds to `captures`. */
bool ct_recipe_serves(ct_context *cx, const ct_recipe *recipe, const char *repository, ct_list *captures);
/* Adds what `base` has. Its targets come after those of `recipe`, but for the first. */
void ct_recipe_extend(ct_context *cx, ct_recipe *recipe, const ct_recipe *base);
/* The name that brings it into repositories.site. */
const char *ct_recipe_site_name(const ct_recipe *recipe);

#endif
