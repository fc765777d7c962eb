#include "base/map.h"

#include "base/str.h"

struct ct_slot {
    const char *key;
    const void *value;
};

static struct ct_slot *find_slot(const ct_map *map, const char *key) {
    size_t at = ct_hash(key) % map->capacity;
    while (map->slots[at].key && strcmp(map->slots[at].key, key) != 0) {
        at = (at + 1) % map->capacity;
    }
    return &map->slots[at];
}

void *ct_map_get(const ct_map *map, const char *key) { return map->count ? (void *)find_slot(map, key)->value : NULL; }

static void grow(ct_context *cx, ct_map *map) {
    ct_map old = *map;
    size_t capacity = 4 * old.count + 32;
    map->slots = ct_alloc(cx, capacity * sizeof *map->slots);
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *find_slot(map, old.slots[i].key) = old.slots[i];
        }
    }
}

void ct_map_set(ct_context *cx, ct_map *map, const char *key, const void *value) {
    if (2 * map->count >= map->capacity) {
        grow(cx, map);
    }
    struct ct_slot *slot = find_slot(map, key);
    if (!slot->key) {
        map->count++;
    }
    *slot = (struct ct_slot){key, value};
}

bool ct_map_add_key(ct_context *cx, ct_map *map, const char *key) {
    if (ct_map_get(map, key)) {
        return false;
    }
    ct_map_set(cx, map, key, key);
    return true;
}
