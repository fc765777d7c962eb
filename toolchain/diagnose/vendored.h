/* The libraries that projects often vendor and that machines often have installed too. */
#ifndef CT_DIAGNOSE_VENDORED_H
#define CT_DIAGNOSE_VENDORED_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t ct_library_set; /* a bit for each */

/* The libraries that have this header, named as in an #include. */
ct_library_set ct_libraries_with_header(const char *header);
/* The libraries whose name occurs in the name of a repository or a directory, such as com_google_absl. */
ct_library_set ct_libraries_named_in(const char *name);
bool ct_libraries_has_llvm(ct_library_set libraries);

#endif
