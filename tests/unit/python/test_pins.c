#include "unit.h"

#include "python/pins.h"

TEST(a_pin_is_the_minor_version_and_whether_it_is_free_threaded) {
    ASSERT(ct_equal(ct_python_pin(cx, "3.11"), "3.11"));
    ASSERT(ct_equal(ct_python_pin(cx, "3.9.18"), "3.9"));
    ASSERT(ct_equal(ct_python_pin(cx, "3.14.0rc1"), "3.14"));
    ASSERT(ct_equal(ct_python_pin(cx, "3.13-ft"), "3.13t"));
    ASSERT(ct_equal(ct_python_pin(cx, "3.13.1-freethreaded"), "3.13t"));
    ASSERT(ct_equal(ct_python_pin(cx, "3.13t"), "3.13t"));
}

TEST(other_texts_are_no_pin) {
    ASSERT(!ct_python_pin(cx, "system") && !ct_python_pin(cx, "PY3") && !ct_python_pin(cx, "3."));
    ASSERT(!ct_python_pin(cx, NULL));
}
