#include "watch/file_list.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

#define MAGIC UINT64_C(0x0474736e70616e73) /* differs with the byte order; the top byte is the version */
enum { SIZE_LIMIT = 1024 * CT_MIB };

/* The nodes and then the names follow it. */
struct header {
    uint64_t magic, count, names_length;
    ct_digest digest;
    char layout[CT_LAYOUT_ID_SIZE];
    ct_digest of_nodes, of_names, of_header;
};

ct_file_list ct_file_list_make(ct_context *cx, size_t count, size_t names_length) {
    return (ct_file_list){.items = ct_alloc(cx, count * sizeof(ct_node)),
                          .capacity = count,
                          .names = {.data = ct_alloc(cx, names_length + 1), .capacity = names_length + 1}};
}

ct_file_list ct_file_list_copy(ct_context *cx, const ct_file_list *snapshot) {
    ct_file_list copy = ct_file_list_make(cx, snapshot->count, snapshot->names.length);
    CT_EACH_ITEM(ct_node, node, *snapshot) {
        ct_file_list_add(cx, &copy, ct_file_list_name(snapshot, node), *node);
    }
    copy.digest = snapshot->digest;
    return copy;
}

void ct_file_list_add(ct_context *cx, ct_file_list *snapshot, const char *name, ct_node node) {
    node.name_at = snapshot->names.length;
    ct_buffer_add(cx, &snapshot->names, name, strlen(name) + 1);
    CT_PUSH(cx, snapshot, node);
}

ct_map ct_file_list_by_name(ct_context *cx, const ct_file_list *snapshot) {
    ct_map nodes = {0};
    CT_EACH_ITEM(ct_node, node, *snapshot) {
        ct_map_set(cx, &nodes, ct_file_list_name(snapshot, node), node);
    }
    return nodes;
}

static ct_digest digest_header(const struct header *header) {
    return ct_digest_bytes(header, offsetof(struct header, of_header));
}

static bool take_header(const struct header *header, ct_file_list *snapshot) {
    if (header->magic != MAGIC || !ct_digest_equal(header->of_header, digest_header(header))) {
        return false;
    }
    *snapshot = (ct_file_list){.digest = header->digest};
    memcpy(snapshot->layout, header->layout, sizeof snapshot->layout - 1);
    return true;
}

static int open_without_waiting(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

bool ct_file_list_load_summary(const char *path, ct_file_list *snapshot) {
    int file = open_without_waiting(path);
    if (file < 0) {
        return false;
    }
    struct header header;
    bool whole = read(file, &header, sizeof header) == sizeof header;
    close(file);
    return whole && take_header(&header, snapshot);
}

static bool take_contents(ct_buffer bytes, ct_file_list *snapshot) {
    struct header header;
    if (bytes.length < sizeof header) {
        return false;
    }
    memcpy(&header, bytes.data, sizeof header);
    size_t nodes_size = header.count * sizeof(ct_node);
    if (!take_header(&header, snapshot) || bytes.length != sizeof header + nodes_size + header.names_length) {
        return false;
    }
    char *nodes = bytes.data + sizeof header, *names = nodes + nodes_size;
    if (!ct_digest_equal(header.of_nodes, ct_digest_bytes(nodes, nodes_size)) ||
        !ct_digest_equal(header.of_names, ct_digest_bytes(names, header.names_length))) {
        return false;
    }
    snapshot->items = (ct_node *)(void *)nodes;
    snapshot->count = header.count;
    snapshot->names = (ct_buffer){.data = names, .length = header.names_length};
    return true;
}

bool ct_file_list_load(ct_context *cx, const char *path, ct_file_list *snapshot) {
    int file = open_without_waiting(path);
    if (file < 0) {
        return false;
    }
    ct_buffer bytes;
    bool whole = ct_file_read_open(cx, file, SIZE_LIMIT, &bytes);
    close(file);
    return whole && take_contents(bytes, snapshot);
}

void ct_file_list_save(ct_context *cx, const char *path, const ct_file_list *snapshot) {
    size_t nodes_size = snapshot->count * sizeof(ct_node);
    struct header header = {
        .magic = MAGIC,
        .count = snapshot->count,
        .names_length = snapshot->names.length,
        .digest = snapshot->digest,
        .of_nodes = ct_digest_bytes(snapshot->items, nodes_size),
        .of_names = ct_digest_bytes(snapshot->names.data, snapshot->names.length),
    };
    memcpy(header.layout, snapshot->layout, sizeof header.layout);
    header.of_header = digest_header(&header);

    const char *dir = ct_path_parent(cx, path);
    ct_dir_make(cx, dir);
    const char *draft = ct_file_make_temp(cx, dir, "draft-");
    ct_file_write(cx, draft, (const char *)&header, sizeof header, O_APPEND, 0666);
    ct_file_write(cx, draft, (const char *)snapshot->items, nodes_size, O_APPEND, 0666);
    ct_file_write(cx, draft, snapshot->names.data, snapshot->names.length, O_APPEND, 0666);
    if (ct_path_is_dir(path)) {
        ct_tree_remove(path);
    }
    ct_file_move(cx, draft, path);
}
