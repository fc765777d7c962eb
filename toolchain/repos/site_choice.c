#include "repos/site_choice.h"

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "libraries/library_version.h"

enum { MOST_PACKAGES_SHOWN = 12 };

static bool is_named(const ct_recipe *recipe, ct_list names) {
    return ct_list_has(names, recipe->name) || ct_list_has(names, recipe->part_of);
}

static void require_installed(ct_context *cx, const ct_library *library) {
    const char *name = library->recipe->name;
    if (library->missing) {
        ct_fail(cx, CT_BAD_INPUT,
                "repositories.site has %s, which is not installed\n  %s\n"
                "  install its development files, load its module, or name its prefix with --dep-prefix",
                name, library->missing);
    }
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

static void note_if_not_served(ct_context *cx, ct_choices choices, const char *name) {
    CT_EACH_ITEM(ct_choice, choice, choices) {
        if (choice->reason != CT_SUGGESTED && is_named(choice->library->recipe, CT_LIST(name))) {
            return;
        }
    }
    ct_note(
        cx,
        "repositories.static has %s, to no effect\n  that key is about the site's libraries, and the site does not serve this one\n"
        "  add %s to repositories.site, or remove it",
        name, name);
}

ct_choices ct_site_choose(ct_context *cx, ct_site_search *search, const ct_recipe_book *book,
                          const ct_repo_config *config) {
    CT_EACH(name, config->site) {
        ct_recipe_book_require(cx, book, name, "repositories.site");
    }
    CT_EACH(name, config->statics) {
        ct_recipe_book_require(cx, book, name, "repositories.static");
    }
    ct_choices choices = {0};
    CT_EACH_ITEM(ct_recipe, recipe, *book) {
        struct search one = {search, recipe, .is_static = is_named(recipe, config->statics)};
        enum ct_choice_reason reason = config->site_all ? CT_AMONG_ALL : CT_SUGGESTED;
        if (is_named(recipe, config->site)) {
            reason = CT_NAMED;
            find(cx, &one);
            require_installed(cx, one.library);
        } else if (config->site_all) {
            find(cx, &one);
        } else if (config->site_suggested && ct_try(cx, find, &one) != CT_OK) {
            ct_fail_if_interrupted(cx); /* a broken library that nobody asked for is just not offered */
        }
        if (one.library && !one.library->missing) {
            CT_PUSH(cx, &choices, (ct_choice){one.library, reason});
        }
    }
    CT_EACH(name, config->statics) {
        note_if_not_served(cx, choices, name);
    }
    return choices;
}

const char *ct_check_not_older(ct_context *cx, const ct_library *library, const ct_repo *repo) {
    const ct_recipe *recipe = library->recipe;
    const char *needed = repo->own_pin ? repo->own_pin : repo->version;
    if (ct_version_compare(library->version, needed, recipe->version.parts) != CT_OLDER) {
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
