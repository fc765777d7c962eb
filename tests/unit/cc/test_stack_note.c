#include "unit.h"

#include <fcntl.h>

#include "base/file.h"
#include "cc/stack_note.h"

enum { TABLE = 64, NAMES = TABLE + 2 * 64, SIZE = NAMES + 16, IS_CODE = 4 };

/* An object with two sections: the table of names, and one with that name. */
static ct_buffer object(const char *name, char flags) {
    char *bytes = ct_alloc(cx, SIZE);
    strcpy(bytes, "\177ELF\2\1");
    bytes[16] = 1, bytes[40] = TABLE, bytes[60] = 2;
    bytes[TABLE] = 1, bytes[TABLE + 24] = (char)NAMES;
    bytes[TABLE + 64 + 8] = flags;
    strcpy(bytes + NAMES, name);
    return (ct_buffer){.data = bytes, .length = SIZE};
}

static unsigned notes_of(const char *path, ct_buffer bytes, size_t length) {
    ct_file_write(cx, path, bytes.data, length, O_TRUNC, 0666);
    return ct_stack_notes_read(path, true);
}

static void add_member(const char *path, ct_buffer bytes) {
    ct_file_write(cx, path, ct_format(cx, "%-48s%-10zu`\n", "a.o/", bytes.length), 60, O_APPEND, 0666);
    ct_file_write(cx, path, bytes.data, bytes.length, O_APPEND, 0666);
}

TEST(an_object_declines_asks_or_says_nothing) {
    ASSERT_INT(notes_of("a.o", object(".note.GNU-stack", 0), SIZE), 0);
    ASSERT_INT(notes_of("a.o", object(".note.GNU-stack", IS_CODE), SIZE), CT_STACK_EXECUTABLE);
    ASSERT_INT(notes_of("a.o", object(".text", IS_CODE), SIZE), CT_STACK_UNSAID);
}

TEST(an_archive_has_the_notes_of_all_its_members) {
    put("a.a", "!<arch>\n");
    add_member("a.a", buffer_of("no object "));
    add_member("a.a", object(".text", 0));
    ASSERT_INT(ct_stack_notes_read("a.a", true), CT_STACK_UNSAID);
    add_member("a.a", object(".note.GNU-stack", IS_CODE));
    ASSERT_INT(ct_stack_notes_read("a.a", true), CT_STACK_UNSAID | CT_STACK_EXECUTABLE);
}

TEST(an_object_that_is_cut_short_asks_for_nothing) {
    for (size_t length = 0; length < SIZE; length++) {
        ASSERT(!(notes_of("a.o", object(".note.GNU-stack", IS_CODE), length) & CT_STACK_EXECUTABLE));
    }
    ASSERT_INT(ct_stack_notes_read("absent.o", true), 0);
}
