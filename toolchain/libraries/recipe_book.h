/* All the recipes: the packager's own, and then the built-in ones. */
#ifndef CT_LIBRARIES_RECIPE_BOOK_H
#define CT_LIBRARIES_RECIPE_BOOK_H

#include "inputs/inputs.h"
#include "libraries/recipe.h"

#define CT_RECIPES_PATH "share/crosstie/recipes"
#define CT_SUPPORT_PATH CT_RECIPES_PATH "/support"

typedef struct {
    ct_recipe *items;
    size_t count, capacity;
} ct_recipe_book;

/* Each of `places` is a recipe or a folder of them. Of two recipes with one name, the first is kept. */
ct_recipe_book ct_recipe_book_read(ct_context *cx, ct_inputs *inputs, const char *home, ct_list places);
const ct_recipe *ct_recipe_book_find(const ct_recipe_book *book, const char *name); /* NULL if absent */
/* The recipe of that name, or a failure that suggests the nearest. `key` is the setting that has the name. */
const ct_recipe *ct_recipe_book_require(ct_context *cx, const ct_recipe_book *book, const char *name, const char *key);

/* That failure's text. */
const char *ct_recipe_book_unknown_error(ct_context *cx, const ct_recipe_book *book, const char *name, const char *key);

#endif
