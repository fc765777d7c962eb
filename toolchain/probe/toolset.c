#include "probe/toolset.h"

#include "base/env.h"
#include "base/path.h"
#include "cc/args.h"
#include "cc/include_search.h"

void ct_toolset_add_origin(ct_context *cx, ct_toolset *toolset, enum ct_field field, const char *origin) {
    const char **origins = &toolset->compilers.origins[field];
    if (!origin || (*origins && strstr(*origins, origin))) {
        return;
    }
    *origins = *origins ? CT_CONCAT(cx, *origins, " or ", origin) : origin;
}

const char *ct_toolset_suffix(const ct_toolset *toolset) { return ct_role_variable_suffix(toolset->scope.role); }

bool ct_toolset_is_zig(const ct_toolset *toolset) { return ct_equal(ct_path_name(toolset->real_driver), "zig"); }

static ct_list named_includes(ct_context *cx, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_list paths = {0}, variables = ct_include_variables();
    ct_args flags = {0};
    ct_args_parse(cx, &flags, compilers->cppflags, "the site's flags");
    ct_args_parse(cx, &flags, compilers->c.flags, "the site's flags");
    ct_args_parse(cx, &flags, compilers->cxx.flags, "the site's flags");
    CT_EACH_ARG(arg, flags) {
        if (ct_arg_is_include_dir(arg) || ct_arg_is(arg, CT_FRAMEWORK_DIR) || ct_arg_is_forced_include(arg)) {
            ct_list_add(cx, &paths, arg->value);
        }
    }
    ct_list_extend(cx, &paths, compilers->prefix_dirs);
    CT_EACH(name, variables) {
        ct_list_extend(cx, &paths, ct_env_dirs(cx, compilers->env, name));
    }
    return paths;
}

ct_list ct_toolset_all_includes(ct_context *cx, const ct_toolset *toolset) {
    ct_list paths = {0};
    const ct_driver *drivers[] = {&toolset->compilers.c, &toolset->compilers.cxx};
    for (size_t i = 0; i < CT_COUNT(drivers); i++) {
        CT_EACH_ITEM(ct_search_entry, entry, drivers[i]->search) {
            ct_list_add(cx, &paths, entry->path);
        }
    }
    ct_list_extend(cx, &paths, named_includes(cx, toolset));
    return paths;
}
