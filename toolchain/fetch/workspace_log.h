/* What repository rules did, from Bazel's --experimental_workspace_rules_log_file: WorkspaceEvent protocol buffers. */
#ifndef CT_FETCH_WORKSPACE_LOG_H
#define CT_FETCH_WORKSPACE_LOG_H

#include "base/buffer.h"
#include "base/list.h"

typedef struct {
    const char *owner; /* a repository's canonical name, or Bazel's words for a module extension */
    bool is_repository;
    ct_list urls;          /* of a download */
    const char *file_name; /* in a bundle; NULL for a download with no hash */
    ct_list command;       /* of a program that was run; empty for a download */
} ct_rule_event;

typedef struct {
    ct_rule_event *items;
    size_t count, capacity;
} ct_rule_events;

/* The downloads and the programs. Fails if the log is cut short. */
ct_rule_events ct_workspace_log_parse(ct_context *cx, ct_buffer log);

#endif
