#include "unit.h"

#include <errno.h>
#include <sys/stat.h>

#include "inputs/digest.h"

/* Ids are made from these, so another algorithm would rebuild every project. */
TEST(a_digest_is_xxh3_with_128_bits) {
    ASSERT_TEXT(ct_digest_text(cx, ct_digest_bytes("", 0)), "99aa06d3014798d86001c324468d497f");
}

TEST(a_file_is_digested_to_its_last_byte) {
    const char *text = ct_format(cx, "%200000s", "a"), *other = ct_format(cx, "%200000s", "b");
    put("big", text);
    ct_digest digest;
    ASSERT(ct_digest_file("big", &digest));
    ASSERT(ct_digest_equal(digest, ct_digest_bytes(text, strlen(text))));
    ASSERT(!ct_digest_equal(digest, ct_digest_bytes(other, strlen(other))));
}

TEST(only_a_regular_file_has_a_digest) {
    ct_digest digest;
    ASSERT(mkfifo("fifo", 0600) == 0);
    ASSERT(!ct_digest_file("fifo", &digest));
    ASSERT(!ct_digest_file(".", &digest));
    ASSERT(!ct_digest_file("absent", &digest) && errno == ENOENT);
}
