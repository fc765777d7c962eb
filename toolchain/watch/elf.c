#include "watch/elf.h"

#include <fcntl.h>
#include <unistd.h>

/* From the ELF specification, since macOS has no <elf.h>. */
#define MAGIC "\177ELF\2\1"
enum { HEADER_SIZE = 64, AT_SEGMENTS = 32, AT_SEGMENT_COUNT = 56 };
enum { SEGMENT_SIZE = 56, AT_OFFSET = 8, AT_ADDRESS = 16, AT_SIZE = 32, PT_LOAD = 1, PT_DYNAMIC = 2 };
enum { ENTRY_SIZE = 16, DT_NULL = 0, DT_NEEDED = 1, DT_STRTAB = 5, DT_RPATH = 15, DT_RUNPATH = 29 };
enum { MOST_SEGMENTS = 64, MOST_ENTRIES = 1024, LONGEST_STRING = 64 * 1024 };

struct elf {
    int file;
    unsigned char segments[MOST_SEGMENTS][SEGMENT_SIZE];
    unsigned char entries[MOST_ENTRIES][ENTRY_SIZE];
    size_t segment_count, entry_count;
};

static uint64_t number(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    while (size--) {
        value = value << 8 | bytes[size];
    }
    return value;
}

/* Returns how many bytes there were. */
static size_t read_at(const struct elf *elf, uint64_t offset, void *bytes, size_t size) {
    ssize_t length = pread(elf->file, bytes, size, (off_t)offset);
    return length > 0 ? (size_t)length : 0;
}

static void read_tables(struct elf *elf) {
    unsigned char header[HEADER_SIZE];
    if (read_at(elf, 0, header, sizeof header) != sizeof header || memcmp(header, MAGIC, strlen(MAGIC)) != 0) {
        return;
    }
    size_t stated = number(header + AT_SEGMENT_COUNT, 2);
    size_t present = read_at(elf, number(header + AT_SEGMENTS, 8), elf->segments, sizeof elf->segments) / SEGMENT_SIZE;
    elf->segment_count = stated < present ? stated : present;
    for (size_t i = 0; i < elf->segment_count; i++) {
        if (number(elf->segments[i], 4) == PT_DYNAMIC) {
            present = read_at(elf, number(elf->segments[i] + AT_OFFSET, 8), elf->entries, sizeof elf->entries);
            while (elf->entry_count < present / ENTRY_SIZE && number(elf->entries[elf->entry_count], 8) != DT_NULL) {
                elf->entry_count++;
            }
            return;
        }
    }
}

/* The offset of the dynamic strings in the file, or 0. */
static uint64_t find_strings(const struct elf *elf) {
    uint64_t address = 0;
    for (size_t i = 0; i < elf->entry_count; i++) {
        if (number(elf->entries[i], 8) == DT_STRTAB) {
            address = number(elf->entries[i] + 8, 8);
        }
    }
    for (size_t i = 0; address && i < elf->segment_count; i++) {
        const unsigned char *segment = elf->segments[i];
        uint64_t start = number(segment + AT_ADDRESS, 8);
        if (number(segment, 4) == PT_LOAD && address >= start && address - start < number(segment + AT_SIZE, 8)) {
            return number(segment + AT_OFFSET, 8) + (address - start);
        }
    }
    return 0;
}

static ct_list strings_of(ct_context *cx, const struct elf *elf, uint64_t tag) {
    ct_list strings = {0};
    uint64_t table = find_strings(elf);
    for (size_t i = 0; table && i < elf->entry_count; i++) {
        if (number(elf->entries[i], 8) == tag) {
            char text[LONGEST_STRING];
            size_t length =
                read_at(elf, table + number(elf->entries[i] + 8, 8), text, tag == DT_NEEDED ? 1024 : sizeof text);
            ct_list_add(cx, &strings, ct_copy(cx, text, strnlen(text, length)));
        }
    }
    return strings;
}

ct_elf_needs ct_elf_read_needs(ct_context *cx, const char *path) {
    struct elf elf = {.file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (elf.file < 0) {
        return (ct_elf_needs){0};
    }
    read_tables(&elf);
    ct_list rpaths = strings_of(cx, &elf, DT_RUNPATH);
    ct_list_extend(cx, &rpaths, strings_of(cx, &elf, DT_RPATH));
    ct_elf_needs needs = {strings_of(cx, &elf, DT_NEEDED), ct_list_split(cx, ct_list_join(cx, rpaths, ":"), ":")};
    close(elf.file);
    return needs;
}
