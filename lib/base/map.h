/* A hash table from strings to pointers. It starts zeroed, grows in a context, and never copies its keys. */
#ifndef CT_BASE_MAP_H
#define CT_BASE_MAP_H

#include "base/context.h"

typedef struct {
    struct ct_slot *slots;
    size_t count, capacity;
} ct_map;

void *ct_map_get(const ct_map *map, const char *key); /* NULL if absent */
void ct_map_set(ct_context *cx, ct_map *map, const char *key, const void *value);
/* For a map that serves as a set. True if the key is new. */
bool ct_map_add_key(ct_context *cx, ct_map *map, const char *key);

#endif
