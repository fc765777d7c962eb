/* What an object's .note.GNU-stack section tells the linker. It reads 64-bit little-endian ELF. */
#ifndef CT_CC_STACK_NOTE_H
#define CT_CC_STACK_NOTE_H

#include <stdbool.h>

enum ct_stack_note {
    CT_STACK_UNSAID = 1,     /* the object has no such section */
    CT_STACK_EXECUTABLE = 2, /* it asks for an executable stack, or may: a thin archive is not read */
};

/* The stack notes of an object, or of all that an archive holds. None for any other file, or for one that cannot be
 * read. `finds_lto` reads every section's name, for gcc's LTO objects: their code is yet to be made, so they may ask.
 */
unsigned ct_stack_notes_read(const char *path, bool finds_lto);

#endif
