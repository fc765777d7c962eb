#include "python/pins.h"

const char *ct_python_pin(ct_context *cx, const char *text) {
    const char *minor = text ? ct_skip_prefix(text, "3.") : NULL;
    size_t digits = minor ? strspn(minor, "0123456789") : 0;
    if (!digits) {
        return NULL;
    }
    const char *kind = minor + strspn(minor, "0123456789.");
    bool is_free_threaded = ct_equal(kind, "t") || strstr(kind, "-ft") || strstr(kind, "freethreaded");
    return ct_format(cx, "3.%.*s%s", (int)digits, minor, is_free_threaded ? "t" : "");
}
