#include "libraries/pkg_config.h"
#include "fuzz.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_pc_file file = ct_pc_parse(cx, "/lib/pkgconfig/a.pc", input);
    CT_EACH_ITEM(ct_requirement, need, file.public_needs) {
        require(*need->name && (ct_requirement_is_met(need, file.version) || need->comparison));
    }
}
