#include "base/secret.h"

#include <ctype.h>

#include "base/env.h"

bool ct_is_secret(ct_context *cx, const char *entry) {
    static const char *const signs[] = {"TOKEN", "SECRET",     "PASSW", "PASSPHRASE",
                                        "KEY",   "CREDENTIAL", "AUTH",  "CONNECTION_STRING"};
    char *name = (char *)ct_env_name(cx, entry);
    for (char *at = name; *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    for (size_t i = 0; i < CT_COUNT(signs); i++) {
        if (strstr(name, signs[i])) {
            return true;
        }
    }
    if (strstr(entry, "bearer-token=")) { /* in ccache's remote storage */
        return true;
    }
    for (const char *url = entry; (url = strstr(url, "://"));) {
        url += 3;
        const char *query = url + strcspn(url, "? ");
        if (url[strcspn(url, "@/ ")] == '@' || (*query == '?' && ct_is_secret(cx, query))) {
            return true;
        }
        url += strcspn(url, "/ ");
    }
    return false;
}
