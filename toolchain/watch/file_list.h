/* A list of files with their digests, and its form on disk. It serves as the stat cache of one root, and as a
 * workspace's memory of a group. The form is this machine's own, and a file in any other is simply made again. */
#ifndef CT_WATCH_FILE_LIST_H
#define CT_WATCH_FILE_LIST_H

#include "base/buffer.h"
#include "base/map.h"
#include "inputs/digest.h"
#include "inputs/file_status.h"

enum ct_node_type {
    CT_NODE_FILE,
    CT_NODE_DIR,
    CT_NODE_IDLE,   /* a file on PATH that is no program, until chmod makes it one */
    CT_NODE_UNREAD, /* absent, a FIFO, a directory that is not searched, and so on */
};

typedef struct {
    ct_file_status status; /* zero for one that is unread */
    ct_digest digest;      /* of a file */
    int64_t written;       /* of a file: its ctime, or an earlier one if only hard links have changed it since */
    uint64_t name_at;      /* in `names` */
    uint16_t format;       /* the S_IFMT bits, or 0 if stat fails */
    uint16_t links;        /* of a file: its number of hard links */
    uint16_t type;         /* an enum ct_node_type */
    uint16_t is_settled;   /* it had been unchanged for so long that any later change alters its status */
} ct_node;

enum { CT_LAYOUT_ID_SIZE = 48 };

typedef struct {
    ct_node *items;
    size_t count, capacity;
    ct_buffer names;
    ct_digest digest;               /* of the files' names and contents */
    char layout[CT_LAYOUT_ID_SIZE]; /* of a group */
} ct_file_list;

/* An empty one with room for that much. Growing step by step would leave as much again unused in the context. */
ct_file_list ct_file_list_make(ct_context *cx, size_t count, size_t names_length);
ct_file_list ct_file_list_copy(ct_context *cx, const ct_file_list *snapshot);
void ct_file_list_add(ct_context *cx, ct_file_list *snapshot, const char *name, ct_node node);
static inline const char *ct_file_list_name(const ct_file_list *snapshot, const ct_node *node) {
    return snapshot->names.data + node->name_at;
}
ct_map ct_file_list_by_name(ct_context *cx, const ct_file_list *snapshot); /* to its nodes */

/* False if the file is missing or damaged. */
bool ct_file_list_load(ct_context *cx, const char *path, ct_file_list *snapshot);
/* Loads only `digest` and `layout`. */
bool ct_file_list_load_summary(const char *path, ct_file_list *snapshot);
/* A reader sees the old file or the new one, whole. */
void ct_file_list_save(ct_context *cx, const char *path, const ct_file_list *snapshot);

#endif
