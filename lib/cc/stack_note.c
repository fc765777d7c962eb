#include "cc/stack_note.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOTE ".note.GNU-stack"
#define LTO_PREFIX ".gnu.lto_"
#define THIN_ARCHIVE "!<thin>\n"
#define ARCHIVE "!<arch>\n"

struct bytes {
    const char *start;
    uint64_t size;
};

/* A little-endian number, or 0 past the end. */
static uint64_t number_at(struct bytes file, uint64_t at, unsigned width) {
    uint64_t number = 0;
    while (at < file.size && width <= file.size - at && width--) {
        number = number << 8 | (unsigned char)file.start[at + width];
    }
    return number;
}

static bool has_at(struct bytes file, uint64_t at, const char *text, size_t length) {
    return at < file.size && length <= file.size - at && memcmp(file.start + at, text, length) == 0;
}

static unsigned note_of_object(struct bytes file, bool finds_lto) {
    enum { TYPE = 16, SECTIONS = 40, COUNT = 60, NAMES_INDEX = 62, RELOCATABLE = 1, ELSEWHERE = 0xffff };
    enum { SECTION = 64, FLAGS = 8, OFFSET = 24, SIZE = 32, LINK = 40, IS_CODE = 4 };
    if (!has_at(file, 0, "\177ELF\2\1", 6) || number_at(file, TYPE, 2) != RELOCATABLE) {
        return 0;
    }
    /* Section 0 holds the numbers that are too large for the header. */
    uint64_t table = number_at(file, SECTIONS, 8), count = number_at(file, COUNT, 2);
    uint64_t index = number_at(file, NAMES_INDEX, 2);
    count = count ? count : number_at(file, table + SIZE, 8);
    index = index == ELSEWHERE ? number_at(file, table + LINK, 4) : index;
    if (count > file.size / SECTION) {
        return 0;
    }
    uint64_t names = number_at(file, table + index * SECTION + OFFSET, 8);
    for (uint64_t i = 0; finds_lto && i < count; i++) {
        if (has_at(file, names + number_at(file, table + i * SECTION, 4), LTO_PREFIX, strlen(LTO_PREFIX))) {
            return CT_STACK_EXECUTABLE;
        }
    }
    /* Compilers put the note near the end. */
    while (count--) {
        uint64_t section = table + count * SECTION;
        if (has_at(file, names + number_at(file, section, 4), NOTE, sizeof NOTE)) {
            return number_at(file, section + FLAGS, 8) & IS_CODE ? CT_STACK_EXECUTABLE : 0;
        }
    }
    return CT_STACK_UNSAID;
}

static unsigned notes_of_archive(struct bytes file, bool finds_lto) {
    enum { HEADER = 60, SIZE = 48, SIZE_WIDTH = 10 };
    unsigned notes = 0;
    for (uint64_t at = strlen(ARCHIVE); at + HEADER <= file.size;) {
        char digits[SIZE_WIDTH + 1] = {0};
        memcpy(digits, file.start + at + SIZE, SIZE_WIDTH);
        struct bytes member = {file.start + at + HEADER, strtoull(digits, NULL, 10)};
        if (member.size > file.size - at - HEADER) {
            break;
        }
        notes |= note_of_object(member, finds_lto);
        at += HEADER + member.size + member.size % 2;
    }
    return notes;
}

unsigned ct_stack_notes_read(const char *path, bool finds_lto) {
    struct stat info;
    int descriptor = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return 0;
    }
    void *mapped = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (mapped == MAP_FAILED) {
        return 0;
    }
    struct bytes file = {mapped, (uint64_t)info.st_size};
    unsigned notes =
        has_at(file, 0, ARCHIVE, strlen(ARCHIVE)) ? notes_of_archive(file, finds_lto) : note_of_object(file, finds_lto);
    notes |= has_at(file, 0, THIN_ARCHIVE, strlen(THIN_ARCHIVE)) ? CT_STACK_EXECUTABLE : 0;
    munmap(mapped, (size_t)info.st_size);
    return notes;
}
