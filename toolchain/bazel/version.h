/* Bazel's version, and what it can do. */
#ifndef CT_BAZEL_VERSION_H
#define CT_BAZEL_VERSION_H

#include "base/process.h"

typedef struct {
    int major, minor;
    const char *text;
} ct_bazel_version;

enum ct_capability {
#define CT_CAPABILITY(id, name, major, minor) CT_BAZEL_##id,
#include "bazel/capabilities.def"
#undef CT_CAPABILITY
    CT_CAPABILITY_COUNT
};

bool ct_bazel_has(ct_bazel_version version, enum ct_capability capability);
const char *ct_capability_name(enum ct_capability capability);

/* Fails for one that is too old, and adds a note for one that is newer than we know. "7" means the latest 7. */
ct_bazel_version ct_bazel_version_parse(ct_context *cx, const char *text, ct_list *notes);

/* From what `bazel --version` prints after its first word. Version 0 if that starts with no number. */
ct_bazel_version ct_bazel_version_of_label(const char *label);
/* That text, or NULL if this Bazel does not give it. */
const char *ct_bazel_label_ask(ct_context *cx, const char *bazel, ct_list env);

/* Asks a Bazel, in two steps so that it answers while the compilers do. */
ct_process *ct_bazel_version_ask(ct_context *cx, const char *bazel, ct_list env);
const char *ct_bazel_version_answer(ct_context *cx, ct_process *asked);

#endif
