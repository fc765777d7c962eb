/* Nothing that a recipe names may lead out of the library's folders. */
#include "libraries/recipe.h"
#include "fuzz.h"
#include "libraries/pattern.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_recipe recipe = ct_recipe_parse(cx, "a.yaml", input);
    CT_EACH(header, recipe.headers) {
        require(*header != '/' && !strstr(header, "/../"));
    }
    CT_EACH_ITEM(ct_recipe_target, target, recipe.targets) {
        ct_list captures = {0};
        if (ct_pattern_match(cx, target->label, "//a/b:c", &captures)) {
            require(!strchr(ct_pattern_fill(cx, target->label, captures), '{'));
        }
    }
}
