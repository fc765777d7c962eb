#include "compdb/lasting_paths.h"

#include "base/file.h"
#include "base/path.h"

const char *ct_printed_bytes(ct_context *cx, const char *text) {
    if (!text[ct_ascii_length(text)]) {
        return text;
    }
    char *bytes = ct_alloc(cx, strlen(text) + 1), *end = bytes;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 0x80) {
            *end++ = (char)*at;
        } else if ((*at == 0xc2 || *at == 0xc3) && at[1]) {
            *end++ = (char)((at[0] & 3) << 6 | (at[1] & 0x3f));
            at++;
        } else {
            return text;
        }
    }
    const char *dir = ct_skip_prefix(bytes, "-I");
    return ct_is_utf8(bytes) || ct_path_exists(dir ? dir : bytes) ? bytes : text;
}

static const char *real_if_it_exists(ct_context *cx, const char *path) {
    const char *real = ct_path_real(cx, path);
    return real ? real : path;
}

const char *ct_lasting_path(ct_context *cx, const ct_build_dirs *dirs, const char *path) {
    const char *plain = ct_has_prefix(path, "./") ? path + strspn(path + 1, "/") + 1 : path;
    if (ct_path_within(plain, "bazel-out")) {
        return ct_path_join(cx, dirs->exec_root, plain);
    }
    if (ct_path_within(plain, "external")) {
        return ct_path_join(cx, dirs->output_base, plain);
    }
    /* Under --experimental_sibling_repository_layout. */
    if (ct_has_prefix(plain, "../")) {
        return CT_CONCAT(cx, dirs->output_base, "/external/", plain + strlen("../"));
    }
    /* The next generation may remove the component that links to Python's headers. */
    const char *package = ct_path_within(dirs->package, dirs->workspace);
    if (*plain != '/' && package && ct_path_within(plain, package)) {
        return real_if_it_exists(cx, ct_path_join(cx, dirs->workspace, plain));
    }
    return path;
}

const char *ct_opened_path(ct_context *cx, const ct_build_dirs *dirs, const char *path) {
    const char *lasting = ct_lasting_path(cx, dirs, path);
    /* A local repository, or an overlay like LLVM's, is symlinks to the files that people edit. */
    return *lasting == '/' ? real_if_it_exists(cx, lasting) : ct_path_anchor(cx, dirs->workspace, lasting);
}

/* It has the place of a real one, since that is how the plan tells the build's directories from the host's. */
void ct_enter_exec_root(ct_context *cx, const ct_build_dirs *dirs) {
    const char *parent = ct_path_parent(cx, dirs->exec_root);
    ct_dir_make(cx, parent);
    const char *root = ct_dir_make_temp(cx, parent, "crosstie-compdb-");
    ct_list bazels = CT_LIST("bazel-out", "external"), names = ct_dir_list(cx, dirs->workspace);
    CT_EACH(name, bazels) {
        ct_file_symlink(cx, ct_lasting_path(cx, dirs, name), ct_path_join(cx, root, name));
    }
    CT_EACH(name, names) {
        if (!ct_list_has(bazels, name)) {
            ct_file_symlink(cx, ct_path_join(cx, dirs->workspace, name), ct_path_join(cx, root, name));
        }
    }
    ct_dir_enter(cx, root);
}
