/* compile_commands.json, from Bazel's list of compiles. It is written as it is read, one action at a time. */
#ifndef CT_COMPDB_DATABASE_H
#define CT_COMPDB_DATABASE_H

#include <stdio.h>

#include "compdb/editor_command.h"

typedef struct {
    size_t entries, foreign_entries;
    size_t left_out;
    const char *first_left_out; /* a message */
    bool holds_secret;
    bool lacks_arguments; /* Bazel gave a compile's arguments only as a file that it has yet to write */
    bool is_whole;        /* Bazel's answer has an action, and does not end in the middle of one */
    ct_map output_dirs;   /* those of the entries, such as "bazel-out/k8-opt" */
} ct_database;

/* A source gets one entry. If it is compiled for the target and for the build's own tools, that is the target's. */
ct_database ct_database_write(ct_editor *editor, FILE *answer, FILE *out);
/* The directory of a configuration that holds `path`, or "". */
const char *ct_output_dir(ct_context *cx, const char *path);

#endif
