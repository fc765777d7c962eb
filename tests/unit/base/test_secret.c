#include "unit.h"

#include "base/secret.h"

TEST(secrets_are_known_by_name_or_by_url) {
    ASSERT(ct_is_secret(cx, "SPACK_OIDC_TOKEN=a"));
    ASSERT(ct_is_secret(cx, "api_key=a"));
    ASSERT(ct_is_secret(cx, "CCACHE_REMOTE_STORAGE=file:/a http://me:word@cache/"));
    ASSERT(ct_is_secret(cx, "MIRROR=https://cache/a?token=b"));
    ASSERT(!ct_is_secret(cx, "LM_LICENSE_FILE=27000@server"));
    ASSERT(!ct_is_secret(cx, "CCACHE_REMOTE_STORAGE=http://cache/me@home"));
}
