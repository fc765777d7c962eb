#include "package/overrides.h"

#include "base/buffer.h"
#include "base/env.h"
#include "base/path.h"
#include "package/layout.h"
#include "package/rc_writer.h"

const char *ct_overrides_add_tree(ct_context *cx, ct_overrides *served, const char *package_dir, ct_tree tree) {
    tree.name = ct_format(cx, CT_REPOSITORIES_DIR "/%s-%s", tree.name, tree.id ? tree.id : ct_tree_id(cx, &tree));
    if (ct_map_add_key(cx, &served->tree_names, tree.name)) {
        CT_PUSH(cx, &served->trees, tree);
    }
    return ct_path_join(cx, package_dir, tree.name);
}

void ct_overrides_extend(ct_context *cx, ct_overrides *served, const ct_overrides *later) {
    ct_list_extend(cx, &served->flags, later->flags);
    ct_list_extend(cx, &served->build_flags, later->build_flags);
    ct_list_extend(cx, &served->forced_flags, later->forced_flags);
    ct_list_extend(cx, &served->startup_options, later->startup_options);
    ct_list_extend(cx, &served->names, later->names);
    CT_EACH_ITEM(ct_tree, tree, later->trees) {
        if (ct_map_add_key(cx, &served->tree_names, tree->name)) {
            CT_PUSH(cx, &served->trees, *tree);
        }
    }
}

void ct_overrides_write(ct_context *cx, const ct_overrides *served, const char *dir) {
    CT_EACH_ITEM(ct_tree, tree, served->trees) {
        ct_inputs unwatched = {0};
        const char *path = ct_path_join(cx, dir, tree->name);
        if (!ct_inputs_exists(cx, &unwatched, path)) {
            ct_tree_write(cx, tree, path);
        }
    }
}

static void put_lines(ct_context *cx, ct_buffer *text, const char *command, ct_list flags) {
    CT_EACH(flag, flags) {
        ct_rc_put_flag(cx, text, command, flag);
    }
}

const char *ct_overrides_rc_text(ct_context *cx, const ct_overrides *served) {
    ct_buffer text = {0};
    put_lines(cx, &text, "startup", served->startup_options);
    put_lines(cx, &text, "common", served->forced_flags);
    put_lines(cx, &text, "common", served->flags);
    put_lines(cx, &text, "build", served->build_flags);
    return ct_buffer_text(text);
}

ct_overrides ct_overrides_without(ct_context *cx, ct_overrides served, ct_list canonicals) {
    ct_list flags = {0};
    CT_EACH(flag, served.flags) {
        const char *entry = ct_skip_prefix(flag, "--override_repository=");
        ct_list_add_optional(cx, &flags, entry && ct_list_has(canonicals, ct_pair_name(cx, entry)) ? NULL : flag);
    }
    served.flags = flags;
    return served;
}
