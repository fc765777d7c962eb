#include "watch/filter.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "inputs/source_dirs.h"
#include "starlark/file_search.h"

/* A symlink in a workspace may as well lead to terabytes of data. */
static bool may_hold_packages(ct_context *cx, const char *path) {
    if (ct_path_link(cx, path)) {
        return ct_path_exists(CT_CONCAT(cx, path, "/BUILD")) || ct_path_exists(CT_CONCAT(cx, path, "/BUILD.bazel"));
    }
    return !ct_equal(ct_path_name(path), "node_modules") && access(path, R_OK) == 0;
}

bool ct_filter_enters_dir(ct_context *cx, const ct_root *root, const char *path) {
    const char *name = ct_path_name(path);
    /* glibc's loader prefers the builds for this CPU that it finds in there. */
    if (root->kind == CT_LIBRARY_DIR_ROOT) {
        return strstr(path, "/" CT_HWCAPS_DIR);
    }
    if (root->kind == CT_PROGRAM_DIR) {
        return false;
    }
    if (root->kind == CT_FETCHED_REPOS) {
        return ct_equal(ct_path_parent(cx, path), root->path);
    }
    if (root->kind == CT_STARLARK_TREE && !may_hold_packages(cx, path)) {
        return false;
    }
    if (ct_list_has(CT_LIST(".git", ".hg", ".svn", "__pycache__"), name)) {
        return false;
    }
    /* Where Python searches one of these, it is a root of its own. */
    if (root->kind == CT_MODULE_TREE && ct_list_has(CT_LIST("site-packages", "dist-packages"), name)) {
        return false;
    }
    return !root->among_sources || !ct_dir_holds_no_source(cx, path);
}

/* Like Eigen/Core, and unlike BUILD, Makefile or a program. */
static bool is_header_without_suffix(const char *name, mode_t mode) {
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && !ct_has_suffix(name, "file") && !(mode & S_IXUSR);
}

bool ct_filter_takes_file(const ct_root *root, const char *name, mode_t mode) {
    if (root->kind == CT_PROGRAM_DIR) {
        return mode & (S_IXUSR | S_IXGRP | S_IXOTH);
    }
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
    case CT_STARLARK_TREE:
    case CT_FETCHED_REPOS:
        return ct_may_be_starlark(name);
    default:
        return true;
    }
}
