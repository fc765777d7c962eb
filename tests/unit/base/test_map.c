#include "unit.h"

#include "base/map.h"

TEST(a_map_keeps_its_keys_as_it_grows) {
    ct_map map = {0};
    ASSERT(!ct_map_get(&map, "0"));
    for (int i = 0; i < 1000; i++) {
        ct_map_set(cx, &map, ct_format(cx, "%d", i), ct_format(cx, "%x", i));
    }
    for (int i = 0; i < 1000; i++) {
        ASSERT_TEXT(ct_map_get(&map, ct_format(cx, "%d", i)), ct_format(cx, "%x", i));
    }
    ct_map_set(cx, &map, "7", "other");
    ASSERT_TEXT(ct_map_get(&map, "7"), "other");
    ASSERT_INT(map.count, 1000);
    ASSERT(!ct_map_get(&map, "1000"));
}

TEST(a_key_is_new_only_once) {
    ct_map set = {0};
    ASSERT(ct_map_add_key(cx, &set, ""));
    ASSERT(!ct_map_add_key(cx, &set, ""));
}
