#include "model/entry.h"

#include "base/env.h"
#include "base/path.h"
#include "model/names.h"
#include "model/toolchain_file.h"

enum { LINK_LIMIT = 40 };

/* One link at a time, and not by realpath: a sandbox is a tree of symlinks, and only inside it are the
 * neighbouring files the action's declared inputs. */
const char *ct_entry_locate(ct_context *cx, const char *path) {
    for (int links = 0; links < LINK_LIMIT; links++) {
        const char *bin = ct_path_parent(cx, path);
        if (ct_path_exists(CT_CONCAT(cx, bin, "/../" CT_COMPONENT_FILE))) {
            return path;
        }
        const char *link = ct_path_link(cx, path);
        if (!link) {
            break;
        }
        path = ct_path_join(cx, bin, link);
    }
    return NULL;
}

static bool try_path(ct_context *cx, ct_entry *entry, const char *called_as) {
    const char *path = called_as ? ct_entry_locate(cx, called_as) : NULL;
    if (path) {
        *entry = (ct_entry){.name = ct_path_name(path), .bin = ct_path_parent(cx, path), .called_as = called_as};
    }
    return path != NULL;
}

static bool try_argv0(ct_context *cx, ct_entry *entry, const char *argv0, ct_list env) {
    if (strchr(argv0, '/')) {
        return try_path(cx, entry, argv0);
    }
    ct_list dirs = ct_env_dirs(cx, env, "PATH");
    CT_EACH(dir, dirs) {
        if (try_path(cx, entry, ct_path_join(cx, dir, argv0))) {
            return true;
        }
    }
    return false;
}

ct_entry ct_entry_load(ct_context *cx, const char *argv0, ct_list env) {
    ct_entry entry;
    /* Some callers start a program by its path and give it a bare name. */
    if (!try_argv0(cx, &entry, argv0, env) && !try_path(cx, &entry, ct_path_link(cx, "/proc/self/exe"))) {
        ct_fail(cx, CT_FAILED,
                "%s is not part of a toolchain\n  there is no " CT_COMPONENT_FILE " above its folder\n"
                "  run `crosstie generate`, and call the programs in crosstie_toolchain/bin or symlinks to them",
                argv0);
    }
    const ct_toolchain *toolchain = ct_toolchain_read(cx, CT_CONCAT(cx, entry.bin, "/../" CT_COMPONENT_FILE));
    entry.compilers = toolchain->exec.triple ? &toolchain->exec : &toolchain->target;
    entry.python = &toolchain->python;
    return entry;
}

struct origin_search {
    const char *bin;
    ct_compilers *compilers;
};

static void read_origins(ct_context *cx, void *data) {
    struct origin_search *search = data;
    /* A sandbox lacks toolchain.yaml, but its resolved.yaml is a symlink into the package. */
    const char *own = ct_path_real(cx, CT_CONCAT(cx, search->bin, "/../" CT_COMPONENT_FILE));
    if (!own) {
        return;
    }
    const ct_toolchain *toolchain =
        ct_toolchain_read(cx, CT_CONCAT(cx, ct_path_parent(cx, own), "/../" CT_TOOLCHAIN_FILE));
    const ct_compilers *whole = search->compilers->role == CT_EXEC ? &toolchain->exec : &toolchain->target;
    if (ct_equal(whole->id, search->compilers->id)) {
        memcpy(search->compilers->origins, whole->origins, sizeof whole->origins);
    }
}

const ct_compilers *ct_entry_with_origins(ct_context *cx, const char *bin, const ct_compilers *compilers) {
    struct origin_search search = {bin, CT_NEW(cx, ct_compilers)};
    *search.compilers = *compilers;
    ct_try(cx, read_origins, &search);
    return search.compilers;
}

bool ct_entry_is_public(const char *name) {
    return ct_list_has(CT_LIST("cc", "c++", "exec/cc", "exec/c++", "python3"), name);
}
