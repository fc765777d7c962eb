#include "inputs/program_digest.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

/* The file that a script's `word` runs or sources, or NULL. */
static const char *file_run_by(ct_context *cx, const ct_lookup *lookup, const char *before, const char *word) {
    bool is_sourced = ct_equal(before, ".") || ct_equal(before, "source");
    if (*word == '/' && !ct_path_is_stream(word) && (is_sourced || ct_path_is_program(word))) {
        return word;
    }
    return lookup && ct_equal(before, "exec") ? ct_which(cx, *lookup, word) : NULL;
}

ct_list ct_script_files(ct_context *cx, const ct_lookup *lookup, const char *path) {
    ct_list files = {0};
    ct_buffer text;
    if (!ct_file_has_prefix(path, "#!") || !ct_file_read(cx, path, CT_MIB, &text)) {
        return files;
    }
    ct_list words = ct_list_split(cx, text.data, " \t\n\"';=()");
    for (size_t i = 1; i < words.count; i++) {
        ct_list_add_optional(cx, &files, file_run_by(cx, lookup, words.items[i - 1], words.items[i]));
    }
    return files;
}

static void add_digests(ct_context *cx, ct_lookup lookup, const char *path, ct_map *seen, ct_list *digests) {
    ct_list_add(cx, digests, ct_inputs_digest(cx, lookup.inputs, path));
    ct_list files = ct_script_files(cx, &lookup, path);
    CT_EACH(file, files) {
        if (!ct_map_add_key(cx, seen, file)) {
            continue;
        }
        if (access(file, R_OK) == 0) {
            add_digests(cx, lookup, file, seen, digests);
        } else {
            /* A script may mention a program that can be run but not read, as sudo is on some systems. */
            ct_inputs_watch(cx, lookup.inputs, file);
            ct_list_add(cx, digests, ct_aspect_state(cx, CT_CONTENTS, file));
        }
    }
}

const char *ct_program_digest(ct_context *cx, ct_lookup lookup, const char *path) {
    ct_map seen = {0};
    ct_list digests = {0};
    add_digests(cx, lookup, path, &seen, &digests);
    return ct_list_join(cx, digests, " ");
}
