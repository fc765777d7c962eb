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

/* "7" means the latest 7. A text that starts with no number gives version 0. */
ct_bazel_version ct_bazel_version_of_text(const char *text);
/* For a user's text. Fails for a version that is too old, and adds a note for one that is newer than we know. */
ct_bazel_version ct_bazel_version_parse(ct_context *cx, const char *text);

/* What `bazel --version` prints after its first word, or NULL if this Bazel does not give it. */
const char *ct_bazel_label_ask(ct_context *cx, const char *bazel, ct_list env);
/* Waits for ct_bazel_start_version, and returns the number. Fails if there is none. */
const char *ct_bazel_version_answer(ct_context *cx, ct_process *asked);

#endif
