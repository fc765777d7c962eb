#include "bazel/marker.h"

#include "base/file.h"
#include "inputs/inputs.h"

enum { MARKER_LIMIT = 64 * CT_MIB };

/* Bazel's versions write //dir:name, @//dir:name or @@//dir/name. */
static const char *file_name(ct_context *cx, const char *name) {
    bool is_label = *name == '@' || ct_has_prefix(name, "//");
    return is_label ? ct_replace(cx, ct_replace(cx, name + strspn(name, "@"), "//:", "//"), ":", "/") : name;
}

void ct_rule_inputs_extend(ct_context *cx, ct_rule_inputs *inputs, ct_rule_inputs more) {
    ct_list_extend(cx, &inputs->files, more.files);
    ct_list_extend(cx, &inputs->listings, more.listings);
    ct_list_extend(cx, &inputs->trees, more.trees);
    ct_list_extend(cx, &inputs->variables, more.variables);
}

/* A line is KIND:NAME VALUE, with a space in the name written as \s. */
void ct_marker_parse(ct_context *cx, const char *text, ct_rule_inputs *inputs) {
    ct_list lines = ct_list_split(cx, text, "\n");
    CT_EACH(line, lines) {
        const char *start = strchr(line, ':');
        const char *name = start ? ct_replace(cx, ct_copy(cx, start + 1, strcspn(start + 1, " ")), "\\s", " ") : "";
        if (ct_has_prefix(line, "ENV:")) {
            ct_list_add(cx, &inputs->variables, name);
        } else if (ct_has_prefix(line, "FILE:")) {
            ct_list_add(cx, &inputs->files, file_name(cx, name));
        } else if (ct_has_prefix(line, "DIRENTS:")) {
            ct_list_add(cx, &inputs->listings, file_name(cx, name));
        } else if (ct_has_prefix(line, "DIRTREE:")) {
            ct_list_add(cx, &inputs->trees, file_name(cx, name));
        }
    }
}

bool ct_marker_read(ct_context *cx, const char *output_base, const char *canonical, ct_rule_inputs *inputs) {
    ct_buffer text;
    if (!ct_inputs_read(cx, &(ct_inputs){0}, CT_CONCAT(cx, output_base, "/external/@", canonical, ".marker"),
                        MARKER_LIMIT, &text)) {
        return false;
    }
    ct_marker_parse(cx, ct_buffer_text(text), inputs);
    return true;
}
