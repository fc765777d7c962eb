#include "watch/library_parts.h"

#include "base/file.h"
#include "base/path.h"
#include "cc/elf.h"
#include "inputs/program_digest.h"
#include "watch/named_files.h"

enum { LARGEST_LINKER_SCRIPT = 8192 };

/* In a script that lies in a sysroot, an absolute path starts from there. Any directory above it may be one. */
static void add_under_sysroot(ct_context *cx, const char *script, const char *path, ct_list *parts) {
    for (const char *dir = ct_path_parent(cx, script); strlen(dir) > 1; dir = ct_path_parent(cx, dir)) {
        if (ct_path_exists(CT_CONCAT(cx, dir, path))) {
            ct_list_add(cx, parts, CT_CONCAT(cx, dir, path));
        }
    }
}

static ct_list of_linker_script(ct_context *cx, const char *path) {
    ct_list parts = {0};
    ct_buffer text;
    if (!ct_file_read(cx, path, LARGEST_LINKER_SCRIPT, &text) || strlen(text.data) != text.length) {
        return parts;
    }
    ct_list paths = ct_linker_script_paths(cx, text.data);
    CT_EACH(other, paths) {
        ct_list_add(cx, &parts, ct_path_anchor(cx, ct_path_parent(cx, path), other));
        if (*other == '/') {
            add_under_sysroot(cx, path, other, &parts);
        }
    }
    return parts;
}

/* The member named // lists the paths of the others, each ending in a slash and a line break. */
static ct_list of_thin_archive(ct_context *cx, const char *path) {
    ct_list parts = {0};
    ct_buffer bytes;
    if (!ct_file_read(cx, path, 256 * CT_MIB, &bytes)) {
        return parts;
    }
    const char *at = bytes.data, *end = bytes.data + bytes.length;
    while (at < end && !ct_has_prefix(at, "//              ")) {
        at++;
    }
    ct_list lines = ct_list_split(cx, at, "\n");
    for (size_t i = 1; i < lines.count && ct_has_suffix(lines.items[i], "/"); i++) {
        const char *member = ct_copy(cx, lines.items[i], strlen(lines.items[i]) - 1);
        ct_list_add(cx, &parts, ct_path_anchor(cx, ct_path_parent(cx, path), member));
    }
    return parts;
}

static ct_list of_shared_library(ct_context *cx, const char *path) {
    ct_elf_dynamic dynamic;
    ct_elf_read_dynamic(cx, path, &dynamic);
    ct_list parts = {0}, dirs = {0};
    CT_EACH(entry, dynamic.search) {
        const char *dir = ct_elf_expand_origin(cx, entry, path);
        if (*dir == '/') {
            ct_list_add(cx, &parts, dir);
            ct_list_add_optional(cx, &dirs, ct_path_real(cx, dir));
        }
    }
    CT_EACH(name, dynamic.needed) {
        const char *found = *name == '/' ? name : NULL;
        for (size_t i = 0; !found && i < dirs.count; i++) {
            const char *candidate = ct_path_join(cx, dirs.items[i], name);
            found = ct_path_exists(candidate) ? candidate : NULL;
        }
        ct_list_add_optional(cx, &parts, found);
    }
    return parts;
}

ct_list ct_program_parts(ct_context *cx, const char *path) {
    const char *real = ct_path_real(cx, path); /* $ORIGIN starts there */
    if (!real) {
        return (ct_list){0};
    }
    return ct_file_has_prefix(real, "#!") ? ct_script_files(cx, NULL, real) : of_shared_library(cx, real);
}

ct_list ct_library_parts(ct_context *cx, const char *path, off_t size) {
    bool is_archive = ct_has_suffix(path, ".a");
    if (!is_archive && !ct_has_suffix(path, ".so") && !strstr(ct_path_name(path), ".so.")) {
        return (ct_list){0};
    }
    if (is_archive && ct_file_has_prefix(path, "!<thin>\n")) {
        return of_thin_archive(cx, path);
    }
    ct_list parts = is_archive ? (ct_list){0} : of_shared_library(cx, path);
    if (size <= LARGEST_LINKER_SCRIPT && !ct_file_has_prefix(path, "!<arch>\n")) {
        ct_list_extend(cx, &parts, of_linker_script(cx, path));
    }
    return parts;
}
