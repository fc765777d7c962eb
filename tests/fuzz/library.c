/* A site's library: an ELF file, a thin archive or a linker script. */
#include <fcntl.h>

#include "base/file.h"
#include "fuzz.h"
#include "watch/library_parts.h"
#include "watch/named_files.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    const char *dir = ct_dir_make_temp(cx, "/tmp", "crosstie-fuzz-");
    const char *path = CT_CONCAT(cx, dir, ct_has_prefix(input.data, "!") ? "/liba.a" : "/liba.so");
    ct_file_write(cx, path, input.data, input.length, O_TRUNC, 0600);
    ct_list parts = ct_library_parts(cx, path, (off_t)input.length);
    CT_EACH(part, parts) {
        require(*part == '/');
    }
    ct_quoted_includes(cx, input.data);
}
