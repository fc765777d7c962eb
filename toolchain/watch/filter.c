#include "watch/filter.h"

#include <sys/stat.h>

#include "base/path.h"
#include "model/names.h"

/* A source tree may hold Bazel's outputs, our package and whole environments. */
static bool is_foreign_to_sources(ct_context *cx, const char *path) {
    const char *link = ct_path_link(cx, path), *name = ct_path_name(path);
    if (*name == '.' || (link && (ct_has_prefix(name, "bazel-") || strstr(link, "/execroot/")))) {
        return true;
    }
    ct_list markers = CT_LIST(CT_PACKAGE_MARKER, "pyvenv.cfg", "conda-meta", "DO_NOT_BUILD_HERE");
    CT_EACH(marker, markers) {
        if (ct_path_exists(ct_path_join(cx, path, marker))) {
            return true;
        }
    }
    return false;
}

bool ct_filter_enters_dir(ct_context *cx, const ct_root *root, const char *path) {
    const char *name = ct_path_name(path);
    /* glibc's loader prefers the builds for this CPU that it finds in there. */
    if (root->kind == CT_LIBRARY_DIR_ROOT) {
        return strstr(path, "/" CT_HWCAPS_DIR);
    }
    if (ct_list_has(CT_LIST(".git", ".hg", ".svn", "__pycache__"), name)) {
        return false;
    }
    /* Where Python searches one of these, it is a root of its own. */
    if (root->kind == CT_MODULE_TREE && ct_list_has(CT_LIST("site-packages", "dist-packages"), name)) {
        return false;
    }
    return !root->among_sources || !is_foreign_to_sources(cx, path);
}

/* Like Eigen/Core, and unlike BUILD, Makefile or a program. */
static bool is_header_without_suffix(const char *name, mode_t mode) {
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && !ct_has_suffix(name, "file") && !(mode & S_IXUSR);
}

bool ct_filter_takes_file(const ct_root *root, const char *name, mode_t mode) {
    if (!root->among_sources) {
        return true;
    }
    const char *suffix = strrchr(name, '.');
    switch (root->kind) {
    case CT_HEADER_TREE:
        return !suffix ? is_header_without_suffix(name, mode)
                       : ct_list_has(CT_LIST(".h", ".hh", ".hpp", ".hxx", ".h++", ".H", ".cuh", ".def", ".inc", ".inl",
                                             ".ipp", ".tcc", ".tpp", ".gch", ".pch", ".modulemap"),
                                     suffix);
    case CT_LIBRARY_DIR_ROOT:
        return strstr(name, ".so.") || ct_list_has(CT_LIST(".a", ".so", ".dylib", ".tbd", ".o", ".ld", ".lds"), suffix);
    case CT_MODULE_TREE:
        return ct_list_has(CT_LIST(".py", ".pyc", ".so", ".pth"), suffix);
    default:
        return true;
    }
}
