/* The digests of files, by what stat says of them. A file is read only if that is new. */
#ifndef CT_INPUTS_DIGEST_CACHE_H
#define CT_INPUTS_DIGEST_CACHE_H

#include "base/map.h"
#include "inputs/state_file.h"

typedef struct {
    ct_map by_status;
    ct_state used; /* to be saved, and given to the next run's cache */
} ct_digest_cache;

ct_digest_cache ct_digest_cache_make(ct_context *cx, ct_state earlier);
/* NULL, with errno set, if the file cannot be read. */
const char *ct_digest_cache_get(ct_context *cx, ct_digest_cache *cache, const char *path);

#endif
