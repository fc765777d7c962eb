#include "settings/families.h"

#include <strings.h>

#include "base/path.h"
#include "model/toolchain.h"

/* Allowing llvm allows llvm-c too. */
static bool is_allowed(const char *family, ct_list allow) {
    CT_EACH(allowed, allow) {
        if (ct_path_within(family, allowed) || ct_equal(ct_skip_prefix(family, allowed), "-c")) {
            return true;
        }
    }
    return false;
}

static void refuse_near_misses(ct_context *cx, const char *family, ct_list allow) {
    CT_EACH(allowed, allow) {
        if (strcasecmp(allowed, family) == 0) {
            ct_fail(cx, CT_BAD_INPUT, "headers.allow has %s\n  the hidden family is spelled %s\n  write that", allowed,
                    family);
        }
        if (ct_path_within(allowed, family)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "headers.allow has %s\n  that is part of the hidden family %s, which goes whole\n"
                    "  allow %s, or hide its other parts by name",
                    allowed, family, family);
        }
    }
}

ct_list ct_families_hidden(ct_context *cx, ct_list hide, ct_list allow) {
    ct_list named = ct_list_copy(cx, ct_llvm_families()), hidden = {0};
    ct_list_extend(cx, &named, hide);
    CT_EACH(family, named) {
        if (!is_allowed(family, allow)) {
            refuse_near_misses(cx, family, allow);
            ct_list_add(cx, &hidden, family);
        }
    }
    ct_list_sort(hidden);
    return ct_list_unique(cx, hidden);
}
