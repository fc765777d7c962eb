#include "plan/headers/pch.h"

#include "base/file.h"
#include "base/path.h"

static bool has_gch(ct_context *cx, const char *dir, const char *header) {
    return ct_path_exists(CT_CONCAT(cx, ct_path_join(cx, dir, header), ".gch"));
}

static bool finds_gch(ct_context *cx, const ct_include_dirs *dirs, const char *first_dir, const char *header) {
    bool found = has_gch(cx, first_dir, header);
    ct_map seen = {0};
    CT_EACH_ARG(arg, dirs->workspace) {
        found = found || (ct_map_add_key(cx, &seen, arg->value) && has_gch(cx, arg->value, header));
    }
    CT_EACH(dir, dirs->relative) {
        found = found || has_gch(cx, dir, header);
    }
    CT_EACH_HOST_DIR(dir, dirs) {
        found = found || has_gch(cx, dir->path, header);
    }
    return found;
}

/* The word after the next # outside a comment, or NULL. */
static const char *next_directive(const char *at) {
    while (at && (at = strpbrk(at, "#/"))) {
        if (*at == '#') {
            return at + 1 + strspn(at + 1, " \t");
        }
        if (at[1] == '*') {
            at = strstr(at + 2, "*/");
            at = at ? at + 2 : NULL;
        } else {
            at = at[1] == '/' ? strchr(at, '\n') : at + 1;
        }
    }
    return NULL;
}

/* Tries each #include that may be the first. Whatever cannot be told counts as yes, which costs only time. */
static bool source_finds_gch(ct_context *cx, const ct_include_dirs *dirs, const char *source) {
    ct_buffer text;
    if (!ct_can_be_read_again(source) || !ct_file_read(cx, source, 64 * CT_MIB, &text)) {
        return true;
    }
    int depth = 0;
    for (const char *at = next_directive(text.data); at; at = next_directive(at)) {
        depth += ct_has_prefix(at, "if") - ct_has_prefix(at, "endif");
        if (!ct_has_prefix(at, "include") && !ct_has_prefix(at, "import")) {
            continue;
        }
        at += strcspn(at, "\"<\n");
        if (*at != '"' && *at != '<') {
            return true;
        }
        if (finds_gch(cx, dirs, ct_path_parent(cx, source), ct_copy(cx, at + 1, strcspn(at + 1, "\">\n")))) {
            return true;
        }
        if (depth == 0) {
            break;
        }
    }
    return false;
}

bool ct_pch_may_reach_gcc(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs) {
    bool only_preprocesses = ct_args_have(call->args, "-M") || ct_args_have(call->args, "-MM") ||
                             (ct_args_have(call->args, "-E") && !ct_args_have(call->args, "-fpch-preprocess"));
    if (ct_driver_is_clang(call->driver) || only_preprocesses || call->has_fortran) {
        return false;
    }
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is_forced_include(arg) && finds_gch(cx, dirs, ".", arg->value)) {
            return true;
        }
    }
    CT_EACH_ITEM(ct_search_entry, entry, call->driver->search) {
        if (entry->kind == CT_SEARCH_FORCED && has_gch(cx, ".", entry->path)) {
            return true;
        }
    }
    CT_EACH_ITEM(ct_source, source, call->sources) {
        if (source_finds_gch(cx, dirs, source->path)) {
            return true;
        }
    }
    return false;
}

bool ct_pch_is_given_to_clang(ct_context *cx, const ct_call *call) {
    if (!ct_driver_is_clang(call->driver)) {
        return false;
    }
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is_forced_include(arg) && (ct_equal(arg->text, "-include-pch") || has_gch(cx, ".", arg->value) ||
                                              ct_path_exists(CT_CONCAT(cx, arg->value, ".pch")))) {
            return true;
        }
    }
    return false;
}
