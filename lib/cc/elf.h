/* What a linked file tells the loader. It reads 64-bit little-endian ELF, as all our Linux machines have. */
#ifndef CT_CC_ELF_H
#define CT_CC_ELF_H

#include "base/list.h"

typedef struct {
    ct_list needed;
    ct_list search;      /* the directories of its RUNPATH, or else of its RPATH */
    uint64_t runpath_at; /* where the RUNPATH entry is in the file; 0 for none */
} ct_elf_dynamic;

/* False for any other file, and for one that needs no loader. */
bool ct_elf_read_dynamic(ct_context *cx, const char *path, ct_elf_dynamic *dynamic);
/* A directory of an rpath, with $ORIGIN replaced by that of the file at `path`. */
const char *ct_elf_expand_origin(ct_context *cx, const char *dir, const char *path);
/* Turns the RUNPATH into an RPATH, in place. */
void ct_elf_make_rpath(ct_context *cx, const char *path, const ct_elf_dynamic *dynamic);

#endif
