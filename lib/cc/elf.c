#include "cc/elf.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

/* macOS has no <elf.h>, and links for Linux too. */
enum { PT_LOAD = 1, PT_DYNAMIC = 2, DT_NEEDED = 1, DT_STRTAB = 5, DT_RPATH = 15, DT_RUNPATH = 29 };
enum { MOST_SEGMENTS = 64, PIECE = 256 };

struct header {
    char magic[6], unused[26];
    uint64_t segments_at, sections_at;
    uint32_t flags;
    uint16_t size, segment_size, segment_count;
};

struct segment {
    uint32_t type, flags;
    uint64_t offset, address, physical_address, size, size_in_memory, alignment;
};

struct entry {
    uint64_t tag, value;
};

struct elf {
    int file;
    struct segment segments[MOST_SEGMENTS];
    size_t segment_count;
};

static bool read_at(const struct elf *elf, void *to, size_t size, uint64_t offset) {
    return pread(elf->file, to, size, (off_t)offset) == (ssize_t)size;
}

static const char *text_at(ct_context *cx, const struct elf *elf, uint64_t address) {
    ct_buffer text = {0};
    for (const struct segment *in = elf->segments; in < elf->segments + elf->segment_count; in++) {
        if (in->type != PT_LOAD || address - in->address >= in->size) {
            continue;
        }
        char piece[PIECE + 1] = {0};
        off_t start = (off_t)(in->offset + address - in->address);
        for (ssize_t got; (got = pread(elf->file, piece, PIECE, start + (off_t)text.length)) > 0;) {
            piece[got] = '\0';
            ct_buffer_put(cx, &text, piece);
            if (strlen(piece) < PIECE) {
                break;
            }
        }
        break;
    }
    return ct_buffer_text(text);
}

static bool read_entries(ct_context *cx, const struct elf *elf, const struct segment *segment,
                         ct_elf_dynamic *dynamic) {
    size_t count = segment->size < 16 * (uint64_t)CT_MIB ? segment->size / sizeof(struct entry) : 0;
    struct entry *entries = ct_alloc(cx, (count + 1) * sizeof *entries);
    if (!read_at(elf, entries, count * sizeof *entries, segment->offset)) {
        return false;
    }
    uint64_t strings = 0;
    for (const struct entry *entry = entries; entry->tag; entry++) {
        strings = entry->tag == DT_STRTAB ? entry->value : strings;
    }
    for (size_t i = 0; entries[i].tag; i++) {
        uint64_t tag = entries[i].tag;
        if (tag == DT_NEEDED) {
            ct_list_add(cx, &dynamic->needed, text_at(cx, elf, strings + entries[i].value));
        } else if (tag == DT_RUNPATH || (tag == DT_RPATH && !dynamic->runpath_at)) {
            dynamic->search = ct_list_split(cx, text_at(cx, elf, strings + entries[i].value), ":");
            dynamic->runpath_at = tag == DT_RUNPATH ? segment->offset + i * sizeof *entries : 0;
        }
    }
    return true;
}

static bool read_segments(ct_context *cx, struct elf *elf, ct_elf_dynamic *dynamic) {
    struct header header;
    if (!read_at(elf, &header, sizeof header, 0) || memcmp(header.magic, "\177ELF\2\1", sizeof header.magic) != 0 ||
        header.segment_count > MOST_SEGMENTS ||
        !read_at(elf, elf->segments, header.segment_count * sizeof(struct segment), header.segments_at)) {
        return false;
    }
    elf->segment_count = header.segment_count;
    for (size_t i = 0; i < elf->segment_count; i++) {
        if (elf->segments[i].type == PT_DYNAMIC) {
            return read_entries(cx, elf, &elf->segments[i], dynamic);
        }
    }
    return false;
}

bool ct_elf_read_dynamic(ct_context *cx, const char *path, ct_elf_dynamic *dynamic) {
    *dynamic = (ct_elf_dynamic){0};
    struct elf elf = {.file = ct_can_be_read_again(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1};
    if (elf.file < 0) {
        return false;
    }
    bool is_dynamic = read_segments(cx, &elf, dynamic);
    close(elf.file);
    return is_dynamic;
}

const char *ct_elf_expand_origin(ct_context *cx, const char *dir, const char *path) {
    const char *origin = ct_path_parent(cx, path);
    return ct_replace(cx, ct_replace(cx, dir, "${ORIGIN}", origin), "$ORIGIN", origin);
}

void ct_elf_make_rpath(ct_context *cx, const char *path, const ct_elf_dynamic *dynamic) {
    const uint64_t tag = DT_RPATH;
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0 || pwrite(file, &tag, sizeof tag, (off_t)dynamic->runpath_at) != sizeof tag || close(file) != 0) {
        ct_file_fail(cx, "write", path);
    }
}
