#include "inputs/id.h"

#include <string.h>
#include <uuid/uuid.h>

#ifdef __APPLE__
#include <CommonCrypto/CommonDigest.h>

/* Darwin's C library has all of libuuid but the name-based kinds. Homebrew's and conda's uuid.h declare that one,
 * so ours needs another name. */
#define uuid_generate_sha1 darwin_uuid_generate_sha1
static void uuid_generate_sha1(uuid_t id, const uuid_t space, const char *name, size_t length) {
    unsigned char digest[CC_SHA1_DIGEST_LENGTH];
    CC_SHA1_CTX sum;
    CC_SHA1_Init(&sum);
    CC_SHA1_Update(&sum, space, sizeof(uuid_t));
    CC_SHA1_Update(&sum, name, (CC_LONG)length);
    CC_SHA1_Final(digest, &sum);
    memcpy(id, digest, sizeof(uuid_t));
    id[6] = (id[6] & 0x0f) | 0x50;
    id[8] = (id[8] & 0x3f) | 0x80;
}
#endif

const char *ct_id_of(ct_context *cx, const char *text) {
    static const uuid_t crosstie = {0x6f, 0x1c, 0x52, 0x8e, 0x0b, 0x3d, 0x4a, 0x77,
                                    0x9c, 0x41, 0xd2, 0x58, 0x7e, 0xa0, 0x13, 0xc9};
    uuid_t id;
    char *spelled = ct_alloc(cx, 37);
    uuid_generate_sha1(id, crosstie, text, strlen(text));
    uuid_unparse_lower(id, spelled);
    return spelled;
}
