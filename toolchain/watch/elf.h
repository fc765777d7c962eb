/* What an ELF shared library needs, and where it tells the loader to look. Every machine that we build for is
 * 64-bit and little-endian; any other file needs nothing. */
#ifndef CT_WATCH_ELF_H
#define CT_WATCH_ELF_H

#include "base/list.h"

typedef struct {
    ct_list needed; /* DT_NEEDED */
    ct_list rpath;  /* the directories of DT_RUNPATH and DT_RPATH, with $ORIGIN as it stands */
} ct_elf_needs;

ct_elf_needs ct_elf_read_needs(ct_context *cx, const char *path);

#endif
