#include "unit.h"

TEST(a_buffer_holds_any_bytes_and_ends_with_a_nul) {
    ct_buffer buffer = {0};
    ASSERT_TEXT(ct_buffer_text(buffer), "");
    ct_buffer_put(cx, &buffer, "a");
    ct_buffer_print(cx, &buffer, "%d%s", 12, "b");
    ct_buffer_add(cx, &buffer, "\0cd", 2);
    ASSERT_INT(buffer.length, 6);
    ASSERT(memcmp(buffer.data, "a12b\0c", 7) == 0);
}
