#include "unit.h"

#include "probe/machine.h"

static const char *described(const char *triple) {
    const ct_machine *machine = ct_machine_of(triple);
    return machine ? CT_CONCAT(cx, machine->cpu, " ", machine->os, " ", machine->legacy_cpu) : NULL;
}

TEST(a_triple_gives_bazels_names_for_its_machine) {
    ASSERT_TEXT(described("x86_64-conda-linux-gnu"), "x86_64 linux k8");
    ASSERT_TEXT(described("powerpc64le-linux-gnu"), "ppc64le linux ppc");
    ASSERT_TEXT(described("arm64-linux-musl"), "aarch64 linux aarch64");
    ASSERT_TEXT(described("aarch64-apple-darwin21"), "arm64 macos darwin_arm64");
    ASSERT_TEXT(described("x86_64h-apple-darwin21"), "x86_64 macos darwin_x86_64");
    ASSERT(ct_machine_of("amd64-linux") == ct_machine_of("x86_64-pc-linux-gnu"));
}

TEST(a_similar_triple_is_no_known_machine) {
    ASSERT_TEXT(described("aarch64-linux-android"), NULL);
    ASSERT_TEXT(described("aarch64_be-linux-gnu"), NULL);
    ASSERT_TEXT(described("x86_64-w64-mingw32"), NULL);
}

TEST(only_a_mac_has_dylds_variable) {
    ASSERT_TEXT(ct_machine_loader_path(ct_machine_of("arm64-apple-darwin21")), "DYLD_LIBRARY_PATH");
    ASSERT_TEXT(ct_machine_loader_path(NULL), "LD_LIBRARY_PATH");
}
