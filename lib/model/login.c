#include "model/login.h"

#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "model/names.h"

#define LOGIN_FILE ".login"

ct_list ct_login_variables(ct_context *cx, ct_list env) {
    ct_list names = CT_LIST("HOME", "LOGNAME", "USER"), login = {0};
    CT_EACH(name, names) {
        ct_env_set(cx, &login, name, ct_env_get(env, name));
    }
    return login;
}

void ct_login_save(ct_context *cx, const char *package_dir, ct_list env) {
    ct_list login = ct_login_variables(cx, env);
    ct_buffer text = {0}, old;
    CT_EACH(entry, login) {
        ct_buffer_print(cx, &text, "%s\n", ct_quote_response(cx, entry));
    }
    const char *path = ct_path_join(cx, package_dir, LOGIN_FILE);
    bool is_same = ct_file_read(cx, path, CT_MIB, &old) && ct_equal(old.data, ct_buffer_text(text));
    if (is_same || access(package_dir, W_OK) != 0) {
        return;
    }
    /* A running build may read it at any moment. */
    const char *draft = ct_path_join(cx, ct_dir_make_temp(cx, package_dir, CT_DRAFT_PREFIX), LOGIN_FILE);
    ct_file_put(cx, draft, ct_buffer_text(text));
    ct_file_move(cx, draft, path);
}

static bool read_beside(ct_context *cx, const char *component_file, ct_buffer *text) {
    return component_file &&
           ct_file_read(cx, CT_CONCAT(cx, ct_path_parent(cx, component_file), "/../" LOGIN_FILE), CT_MIB, text);
}

ct_list ct_login_restore(ct_context *cx, const char *bin, ct_list env) {
    /* A sandbox lacks the file, but its resolved.yaml is a symlink into the package. One link is nearly always the
     * whole way, and realpath costs a system call for each part of a path. */
    const char *own = CT_CONCAT(cx, bin, "/../" CT_COMPONENT_FILE), *link = ct_path_link(cx, own);
    ct_buffer text;
    if (!read_beside(cx, link ? ct_path_join(cx, ct_path_parent(cx, own), link) : own, &text) &&
        !read_beside(cx, ct_path_real(cx, own), &text)) {
        return env;
    }
    return ct_env_merge(cx, ct_split_response(cx, text.data), env);
}
