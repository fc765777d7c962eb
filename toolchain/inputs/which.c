#include "inputs/which.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "model/entry.h"
#include "model/names.h"

static ct_list all_dirs(ct_context *cx, ct_lookup lookup) {
    return ct_list_split(cx, lookup.path ? lookup.path : "/usr/bin:/bin", ":");
}

static bool is_in_package(ct_lookup lookup, const char *dir) {
    return lookup.package_dir && ct_path_within(dir, lookup.package_dir);
}

static const char *program_at(ct_context *cx, ct_inputs *inputs, const char *name) {
    const char *path = ct_inputs_absolute(cx, inputs, name);
    ct_inputs_watch(cx, inputs, path);
    if (!ct_path_is_program(path)) {
        return NULL;
    }
    bool is_ours = ct_entry_locate(cx, path) || ct_file_has_prefix(path, CT_BAZEL_SCRIPT_START);
    return is_ours ? NULL : path;
}

const char *ct_which(ct_context *cx, ct_lookup lookup, const char *name) {
    if (strchr(name, '/')) {
        return program_at(cx, lookup.inputs, name);
    }
    ct_list dirs = all_dirs(cx, lookup);
    CT_EACH(dir, dirs) {
        if (is_in_package(lookup, dir)) {
            continue;
        }
        const char *path = ct_path_join(cx, dir, name);
        bool is_there = *name && ct_inputs_is_listed(cx, lookup.inputs, path);
        const char *found = is_there ? program_at(cx, lookup.inputs, path) : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

const char *ct_which_first(ct_context *cx, ct_lookup lookup, ct_list names) {
    CT_EACH(name, names) {
        const char *found = ct_which(cx, lookup, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static const char *why_not_found(const char *name) {
    if (!strchr(name, '/')) {
        return "there is no such program on PATH";
    }
    if (!ct_path_exists(name)) {
        return "there is no such file";
    }
    if (!ct_path_is_program(name)) {
        return "it is not an executable file";
    }
    return "it is crosstie's own wrapper, which cannot run itself";
}

ct_list ct_which_require(ct_context *cx, ct_lookup lookup, ct_list command, const char *what, const char *setting) {
    const char *name = command.count ? command.items[0] : "";
    const char *program = ct_which(cx, lookup, name);
    if (!program) {
        ct_fail(cx, CT_FAILED, "cannot use %s as the %s\n  %s\n  %s in %s", *name ? name : "nothing", what,
                why_not_found(name),
                strchr(name, '/') && ct_path_is_program(name) ? "name the real one" : "install it, or name another",
                setting);
    }
    ct_list found = {0};
    ct_list_add(cx, &found, program);
    ct_list_extend(cx, &found, ct_list_tail(cx, command, 1));
    return found;
}

static bool belongs_to_a_toolchain(ct_context *cx, const char *dir) {
    return ct_path_exists(CT_CONCAT(cx, dir, "/../" CT_COMPONENT_FILE)) ||
           (ct_path_exists(CT_CONCAT(cx, dir, "/../" CT_GENERATION_MARKER)) &&
            ct_path_exists(CT_CONCAT(cx, dir, "/../" CT_TOOLCHAIN_FILE)));
}

ct_list ct_lookup_usable_dirs(ct_context *cx, ct_lookup lookup) {
    ct_list dirs = ct_list_unique(cx, all_dirs(cx, lookup)), usable = {0};
    CT_EACH(dir, dirs) {
        if (*dir == '/' && !is_in_package(lookup, dir) && !belongs_to_a_toolchain(cx, dir)) {
            ct_list_add(cx, &usable, dir);
        }
    }
    return usable;
}

ct_list ct_lookup_filled_dirs(ct_context *cx, ct_lookup lookup) {
    ct_list dirs = ct_lookup_usable_dirs(cx, lookup), filled = {0};
    CT_EACH(dir, dirs) {
        ct_inputs_watch(cx, lookup.inputs, dir);
        bool cannot_be_listed = ct_path_is_dir(dir) && access(dir, R_OK) != 0;
        if (cannot_be_listed || ct_dir_list(cx, dir).count) {
            ct_list_add(cx, &filled, dir);
        }
    }
    return filled;
}
