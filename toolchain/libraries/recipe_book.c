#include "libraries/recipe_book.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/invocation.h"
#include "settings/nearest.h"

static ct_buffer read_file(ct_context *cx, ct_inputs *inputs, const char *path) {
    ct_buffer text;
    if (!ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot read %s\n  %s\n  repositories.recipes names recipes of at most 1 MiB, or folders of them", path,
                strerror(errno));
    }
    return text;
}

static ct_list recipe_files(ct_context *cx, ct_inputs *inputs, const char *place) {
    if (!ct_inputs_is_dir(cx, inputs, place)) {
        return ct_list_copy(cx, CT_LIST(place));
    }
    ct_list names = ct_inputs_list(cx, inputs, place), paths = {0};
    CT_EACH(name, names) {
        if (*name != '.' && (ct_has_suffix(name, ".yaml") || ct_has_suffix(name, ".yml"))) {
            ct_list_add(cx, &paths, ct_path_join(cx, place, name));
        }
    }
    return paths;
}

ct_recipe_book ct_recipe_book_read(ct_context *cx, ct_inputs *inputs, const char *home, ct_list places) {
    ct_recipe_book book = {0}, additions = {0};
    places = ct_list_copy(cx, places);
    ct_list_add(cx, &places, ct_installed_file(cx, inputs, home, CT_RECIPES_PATH));
    CT_EACH(place, places) {
        ct_list paths = recipe_files(cx, inputs, place);
        CT_EACH(path, paths) {
            ct_recipe recipe = ct_recipe_parse(cx, path, read_file(cx, inputs, path));
            if (recipe.extends) {
                CT_PUSH(cx, &additions, recipe);
            } else if (!ct_recipe_book_find(&book, recipe.name)) {
                CT_PUSH(cx, &book, recipe);
            }
        }
    }
    CT_EACH_ITEM(ct_recipe, addition, additions) {
        const ct_recipe *base =
            ct_recipe_book_require(cx, &book, addition->extends, CT_CONCAT(cx, addition->path, ": extends"));
        ct_recipe whole = *addition;
        ct_recipe_extend(cx, &whole, base);
        book.items[base - book.items] = whole;
    }
    return book;
}

const ct_recipe *ct_recipe_book_find(const ct_recipe_book *book, const char *name) {
    CT_EACH_ITEM(ct_recipe, recipe, *book) {
        if (ct_equal(recipe->name, name)) {
            return recipe;
        }
    }
    return NULL;
}

const ct_recipe *ct_recipe_book_require(ct_context *cx, const ct_recipe_book *book, const char *name, const char *key) {
    const ct_recipe *found = ct_recipe_book_find(book, name);
    if (!found) {
        ct_fail(cx, CT_BAD_INPUT, "%s", ct_recipe_book_unknown_error(cx, book, name, key));
    }
    return found;
}

const char *ct_recipe_book_unknown_error(ct_context *cx, const ct_recipe_book *book, const char *name,
                                         const char *key) {
    ct_list names = {0}, captures = {0};
    CT_EACH_ITEM(ct_recipe, recipe, *book) {
        if (ct_recipe_serves(cx, recipe, name, &captures)) {
            return ct_format(cx, "%s has %s, which is no recipe\n  it is the name of a repository\n  write %s", key,
                             name, ct_recipe_site_name(recipe));
        }
        ct_list_add(cx, &names, recipe->name);
    }
    const char *nearest = ct_nearest(cx, name, names);
    const char *cause = nearest && ct_is_near(cx, name, nearest)
                            ? CT_CONCAT(cx, "the nearest one is ", nearest)
                            : CT_CONCAT(cx, "there are: ", ct_list_join(cx, ct_list_sorted_set(cx, names), " "));
    return ct_format(
        cx, "%s has %s, which is no recipe\n  %s\n  correct it, or add a recipe of your own under repositories.recipes",
        key, name, cause);
}
