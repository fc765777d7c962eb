#include "inputs/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* The header holds the whole library, so there is nothing more to link or to load. */
#define XXH_INLINE_ALL
#include <xxhash.h>

static ct_digest from_hash(XXH128_hash_t hash) { return (ct_digest){hash.high64, hash.low64}; }

ct_digest ct_digest_bytes(const void *bytes, size_t length) { return from_hash(XXH3_128bits(bytes, length)); }

ct_digest ct_digest_string(const char *text) { return ct_digest_bytes(text, strlen(text)); }

ct_digest ct_digest_chain(ct_digest first, ct_digest second) {
    XXH128_canonical_t both[2]; /* in one byte order on every machine */
    XXH128_canonicalFromHash(&both[0], (XXH128_hash_t){.high64 = first.high, .low64 = first.low});
    XXH128_canonicalFromHash(&both[1], (XXH128_hash_t){.high64 = second.high, .low64 = second.low});
    return ct_digest_bytes(both, sizeof both);
}

static bool digest_open_file(int file, ct_digest *digest) {
    struct stat info;
    if (fstat(file, &info) != 0) {
        return false;
    }
    if (!S_ISREG(info.st_mode)) {
        errno = EINVAL;
        return false;
    }
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    char block[64 * 1024];
    ssize_t length;
    while ((length = read(file, block, sizeof block)) > 0) {
        XXH3_128bits_update(&state, block, (size_t)length);
    }
    *digest = from_hash(XXH3_128bits_digest(&state));
    return length == 0;
}

bool ct_digest_file(const char *path, ct_digest *digest) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    bool whole = digest_open_file(file, digest);
    int cause = errno;
    close(file);
    errno = cause;
    return whole;
}

const char *ct_digest_text(ct_context *cx, ct_digest digest) {
    return ct_format(cx, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}

const char *ct_digest_file_text(ct_context *cx, const char *path) {
    ct_digest digest;
    return ct_digest_file(path, &digest) ? ct_digest_text(cx, digest) : NULL;
}
