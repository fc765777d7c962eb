/* What a compiler prints for -v. */
#include "cc/include_search.h"
#include "fuzz.h"
#include "probe/banner.h"
#include "probe/machine.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_list found = {0};
    ct_search_parse(cx, input.data, &found, &found);
    ct_banner banner = ct_banner_parse(cx, input.data);
    const char *parts[] = {banner.triple, banner.version, banner.driver, banner.compiler_proper};
    for (size_t i = 0; i < CT_COUNT(parts); i++) {
        ct_list_add_optional(cx, &found, parts[i]);
    }
    CT_EACH(part, found) {
        require(strstr(input.data, part) && !strchr(part, '\n'));
    }
    if (banner.triple) {
        ct_machine_of(banner.triple);
    }
}
