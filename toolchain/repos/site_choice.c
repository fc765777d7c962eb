#include "repos/site_choice.h"

#include "base/file.h"
#include "base/path.h"
#include "libraries/library_version.h"

enum { MOST_PACKAGES_SHOWN = 12 };

static bool is_named(const ct_recipe *recipe, ct_list names) {
    return ct_list_has(names, recipe->name) || ct_list_has(names, recipe->part_of);
}

const char *ct_not_installed_error(ct_context *cx, const char *name, const char *cause) {
    return ct_format(cx,
                     "repositories.site has %s, which is not installed\n  %s\n"
                     "  install its development files, load its module, or name its prefix with --dep-prefix",
                     name, cause);
}

ct_list ct_site_plain_names(ct_context *cx, const ct_recipe_book *book, const ct_repo_config *config) {
    ct_list names = {0};
    CT_EACH(name, config->site) {
        const ct_recipe *own = ct_recipe_book_find(book, name);
        CT_EACH_ITEM(ct_recipe, recipe, *book) {
            if (!own && ct_recipe_serves(cx, recipe, name, &(ct_list){0})) {
                ct_recipe_book_require(cx, book, name, "repositories.site");
            }
        }
        ct_list_add_optional(cx, &names, own ? NULL : name);
    }
    return names;
}

struct search {
    ct_site_search *search;
    const ct_recipe *recipe;
    bool is_static;
    ct_library *library;
};

static void find(ct_context *cx, void *data) {
    struct search *search = data;
    search->library = ct_library_find(cx, search->search, search->recipe, search->is_static);
}

ct_choice ct_choice_of(ct_context *cx, const ct_repo_config *config, ct_library *library, bool has_name) {
    if (has_name || !library || library->missing) {
        return (ct_choice){library, has_name ? CT_NAMED : CT_SUGGESTED};
    }
    if (config->site_all && (!config->site_prefixes.count || ct_library_is_under(cx, library, config->site_prefixes))) {
        return (ct_choice){library, CT_AMONG_ALL};
    }
    return (ct_choice){config->site_suggested ? library : NULL, CT_SUGGESTED};
}

ct_choices ct_site_choose(ct_context *cx, ct_site_search *search, const ct_recipe_book *book,
                          const ct_repo_config *config) {
    ct_choices choices = {0};
    CT_EACH_ITEM(ct_recipe, recipe, *book) {
        struct search one = {search, recipe, .is_static = is_named(recipe, config->statics)};
        bool has_name = is_named(recipe, config->site);
        if (has_name) {
            find(cx, &one);
            if (one.library->missing) {
                ct_fail(cx, CT_BAD_INPUT, "%s", ct_not_installed_error(cx, recipe->name, one.library->missing));
            }
        } else if ((config->site_all || config->site_suggested) && ct_try(cx, find, &one) != CT_OK) {
            ct_fail_if_interrupted(cx); /* a broken library that is not named is just not offered */
        }
        ct_choice choice = ct_choice_of(cx, config, one.library, has_name);
        if (choice.library && !choice.library->missing) {
            CT_PUSH(cx, &choices, choice);
        }
    }
    return choices;
}

enum ct_order ct_library_compare(ct_context *cx, const ct_library *library, const char *pinned) {
    /* Pythons of one minor version stand for each other. */
    if (pinned && ct_equal(library->recipe->version.python, ".")) {
        pinned = ct_list_join(cx, ct_list_slice(cx, ct_list_split(cx, pinned, "."), 0, 2), ".");
    }
    return ct_version_compare(library->version, pinned, library->recipe->version.parts);
}

const char *ct_check_not_older(ct_context *cx, const ct_library *library, const ct_repo *repo) {
    const ct_recipe *recipe = library->recipe;
    /* A replacement counts its versions differently. */
    const char *needed = ct_repo_is_among(repo, recipe->replaces) ? NULL
                         : repo->own_pin                          ? repo->own_pin
                                                                  : repo->version;
    if (ct_library_compare(cx, library, needed) != CT_OLDER) {
        return NULL;
    }
    const char *dir = library->folder ? library->folder : library->units[CT_TARGET].installation.include_dir;
    return ct_format(cx,
                     "the site's %s is %s, and the project pins @%s at %s\n  the one%s%s is older, and may lack what "
                     "the project uses\n  install a newer one, or accept this one: add %s to repositories.waive",
                     recipe->name, library->version, repo->name, needed, dir ? " in " : " here", dir ? dir : "",
                     recipe->name);
}

const char *ct_split_stack_error(ct_context *cx, const ct_library *library, const ct_recipe *needed,
                                 const char *repository) {
    const char *name = library->recipe->name;
    return ct_format(cx,
                     "%s is the site's, but @%s is not\n"
                     "  %s is built against the site's %s, and a program with two copies of that is wrong\n"
                     "  add %s to repositories.site; if this %s does not use it, add %s to repositories.waive",
                     name, repository, name, needed->name, needed->name, name, name);
}

const char *ct_python_lock_note(ct_context *cx, ct_site_search *search, const char *workspace_root) {
    const ct_python_packages *python = ct_site_search_python(cx, search);
    const char *versioned = CT_CONCAT(cx, "requirements_lock_", ct_replace(cx, python->version, ".", "_"), ".txt");
    ct_list dirs = CT_LIST(workspace_root, ct_path_join(cx, workspace_root, "build"));
    const char *path = ct_dirs_find(cx, search->inputs, dirs, versioned);
    path = path ? path : ct_dirs_find(cx, search->inputs, dirs, "requirements_lock.txt");
    ct_buffer text;
    if (!path || !ct_inputs_read(cx, search->inputs, path, 16 * CT_MIB, &text)) {
        return NULL;
    }
    ct_list differences = ct_python_lock_differences(cx, python, ct_buffer_text(text));
    if (!differences.count) {
        return NULL;
    }
    return ct_format(cx,
                     "the site's Python packages are not those of %s\n  it has %s%s\n"
                     "  install the locked versions, or add python to repositories.waive",
                     ct_path_within(path, workspace_root),
                     ct_list_join(cx, ct_list_slice(cx, differences, 0, MOST_PACKAGES_SHOWN), "; "),
                     differences.count > MOST_PACKAGES_SHOWN ? "; and more" : "");
}
