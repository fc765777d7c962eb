/* What repository rules did, from Bazel's --experimental_workspace_rules_log_file: WorkspaceEvent protocol buffers. */
#ifndef CT_BAZEL_WORKSPACE_LOG_H
#define CT_BAZEL_WORKSPACE_LOG_H

#include "base/buffer.h"
#include "base/list.h"

typedef struct {
    const char *owner; /* a repository's canonical name, or Bazel's words for a module extension */
    bool is_repository;
    ct_list urls;             /* of a download */
    const char *hash;         /* ALGORITHM-HEX; NULL for a download with none */
    const char *strip_prefix; /* of an archive, or NULL */
    ct_list command;          /* of a program that was run; empty for a download */
} ct_rule_event;

typedef struct {
    ct_rule_event *items;
    size_t count, capacity;
} ct_rule_events;

/* Adds the downloads and the programs. Fails if the log is cut short. */
void ct_workspace_log_parse(ct_context *cx, ct_buffer log, ct_rule_events *events);
/* Whether it is a download, or a program such as git or ssh that reaches another machine without a proxy. */
bool ct_rule_event_uses_network(const ct_rule_event *event);

#endif
