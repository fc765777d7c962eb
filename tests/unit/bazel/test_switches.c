#include "unit.h"

#include "bazel/switches.h"

static bool is_on(const char *flags, bool by_default) {
    return ct_switch_is_on(words(flags), CT_LIST("a", "old_a"), by_default);
}

TEST(the_last_mention_of_a_switch_decides) {
    ASSERT(is_on("--ab=0 --noab", true) && !is_on("--ab", false));
    ASSERT(is_on("--noa --old_a", false) && is_on("--a=yes", false));
    ASSERT(!is_on("--a --noold_a", true) && !is_on("--a=no", true) && !is_on("--a=False", true));
}
