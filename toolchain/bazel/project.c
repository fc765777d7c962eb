#include "bazel/project.h"

#include <ctype.h>

#include "base/file.h"
#include "base/path.h"

/* "3.11" from a text that starts with "3.11". */
static const char *minor_version(ct_context *cx, const char *text) {
    return ct_copy(cx, text, 2 + strspn(text + 2, "0123456789"));
}

static void add_quoted_versions(ct_context *cx, ct_list *pins, const char *code) {
    for (const char *at = strstr(code, "\"3."); at; at = strstr(at + 1, "\"3.")) {
        if (isdigit((unsigned char)at[3])) {
            ct_list_add(cx, pins, minor_version(cx, at + 1));
        }
    }
}

/* A pin is any "3.N" on the line after python_version, or in a list that starts there. */
static void read_manifest(ct_context *cx, ct_project *project, const char *text) {
    bool mentions_rules = strstr(text, "rules_python");
    /* XLA's projects get rules_python from python_init. */
    project->has_rules_python |= mentions_rules || strstr(text, "python_init");
    ct_list lines = ct_list_split(cx, text, "\n");
    bool in_list = false;
    CT_EACH(line, lines) {
        const char *code = ct_copy(cx, line, strcspn(line, "#"));
        const char *versions = in_list ? code : strstr(code, "python_version");
        if (!versions) {
            continue;
        }
        project->names_python_versions |= mentions_rules;
        in_list = (in_list || strchr(versions, '[')) && !strchr(versions, ']');
        add_quoted_versions(cx, &project->python_pins, versions);
    }
}

ct_project ct_project_read(ct_context *cx, ct_inputs *inputs, const char *workspace_root, const char *hermetic_python) {
    ct_project project = {0};
    ct_list names = CT_LIST("MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE");
    CT_EACH(name, names) {
        ct_buffer text;
        if (ct_inputs_read(cx, inputs, ct_path_join(cx, workspace_root, name), 16 * CT_MIB, &text)) {
            read_manifest(cx, &project, text.data);
        }
    }
    /* TensorFlow and jax choose their wheels by this, whatever else their files list. */
    if (hermetic_python && ct_has_prefix(hermetic_python, "3.")) {
        project.python_pins = ct_list_copy(cx, CT_LIST(minor_version(cx, hermetic_python)));
    }
    project.python_pins = ct_list_unique(cx, project.python_pins);
    return project;
}
