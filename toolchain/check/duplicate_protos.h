/* Two shared libraries of the build that each hold the code of one .proto file. Upstream links a private protobuf into
 * each. An installed, shared one has a single registry, and aborts the process that loads the second. */
#ifndef CT_CHECK_DUPLICATE_PROTOS_H
#define CT_CHECK_DUPLICATE_PROTOS_H

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *input; /* an object or an archive */
    const char *outputs[2];
} ct_shared_input;

typedef struct {
    ct_map first_outputs; /* by input */
    ct_map proto_archives;
    struct {
        ct_shared_input *items;
        size_t count, capacity;
    } shared;
} ct_proto_links;

/* Takes an archiver's or a linker's command, in any order. `cx` holds what is kept. */
void ct_proto_links_add(ct_context *cx, ct_proto_links *links, ct_list command);
/* The first input with generated code that two such libraries have, or NULL. */
const ct_shared_input *ct_proto_links_duplicate(const ct_proto_links *links);

#endif
