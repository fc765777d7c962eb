#include "inputs/digest_cache.h"

#include "inputs/digest.h"
#include "inputs/file_status.h"

ct_digest_cache ct_digest_cache_make(ct_context *cx, ct_state earlier) {
    ct_digest_cache cache = {0};
    CT_EACH_ITEM(ct_list, row, earlier) {
        if (row->count == 2) {
            ct_map_set(cx, &cache.by_status, row->items[0], row->items[1]);
        }
    }
    return cache;
}

const char *ct_digest_cache_get(ct_context *cx, ct_digest_cache *cache, const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return NULL;
    }
    const char *status = ct_file_status_text(cx, ct_file_status_of(&info));
    const char *text = ct_map_get(&cache->by_status, status);
    if (!text) {

        ct_fail_if_interrupted(cx);
        text = ct_digest_file_text(cx, path);
        if (!text) {
            return NULL;
        }
        ct_map_set(cx, &cache->by_status, status, text);
    }
    ct_state_add(cx, &cache->used, CT_LIST(status, text));
    return text;
}
