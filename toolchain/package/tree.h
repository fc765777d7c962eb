/* A directory that is yet to be written. */
#ifndef CT_PACKAGE_TREE_H
#define CT_PACKAGE_TREE_H

#include "base/buffer.h"

enum ct_item_kind { CT_TEXT_FILE, CT_SCRIPT, CT_SYMLINK, CT_PROGRAM, CT_BINARY_FILE, CT_BINARY_PROGRAM };

typedef struct {
    const char *path;
    enum ct_item_kind kind;
    /* The text, the symlink's target, the path of the program to copy, or a binary file's bytes in hexadecimal. */
    const char *content;
} ct_item;

typedef struct {
    const char *name;
    ct_item *items;
    size_t count, capacity;
    const char *id; /* optional: ct_tree_id of a large one that is finished */
} ct_tree;

typedef struct {
    ct_tree *items;
    size_t count, capacity;
} ct_trees;

void ct_tree_add(ct_context *cx, ct_tree *tree, const char *path, enum ct_item_kind kind, const char *content);

/* It stands for all that the tree holds. */
const char *ct_tree_id(ct_context *cx, const ct_tree *tree);

/* Adds a file with any bytes. */
void ct_tree_add_bytes(ct_context *cx, ct_tree *tree, const char *path, ct_buffer bytes, bool is_executable);
/* What a file of the tree will hold. */
ct_buffer ct_item_bytes(ct_context *cx, const ct_item *item);

/* Whether the file at `path` is already this item. */
bool ct_item_is_at(ct_context *cx, const ct_item *item, const char *path);
bool ct_tree_is_at(ct_context *cx, const ct_tree *tree, const char *dir);
void ct_item_write(ct_context *cx, const ct_item *item, const char *path);
void ct_tree_write(ct_context *cx, const ct_tree *tree, const char *dir);

#endif
