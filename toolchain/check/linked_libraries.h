/* Whether the site has each library that the targets' links name by -l. */
#ifndef CT_CHECK_LINKED_LIBRARIES_H
#define CT_CHECK_LINKED_LIBRARIES_H

#include "check/actions.h"
#include "check/checker.h"

/* Returns those that other trials have to leave out, because they are missing or not built yet, as "target -lz". */
ct_map ct_check_libraries(ct_context *cx, ct_checker *checker, const ct_actions *actions);

/* A link's search flags as a trial can use them. Sets `has_unbuilt` if one is left out that the build will fill. */
ct_list ct_check_search_flags(ct_context *cx, const ct_checker *checker, ct_list flags, bool *has_unbuilt);

#endif
