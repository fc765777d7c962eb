#include "probe/machine.h"

#include <sys/utsname.h>

#include "model/toolchain.h"

enum { MOST_NAMES = 3 };

static const struct {
    const char *cpu_names[MOST_NAMES]; /* in triples, and from uname */
    ct_machine machine;
} machines[] = {
    {{"x86_64", "amd64"}, {"x86_64", "linux", "k8"}},
    {{"aarch64", "arm64"}, {"aarch64", "linux", "aarch64"}},
    {{"powerpc64le", "ppc64le"}, {"ppc64le", "linux", "ppc"}},
    {{"x86_64", "x86_64h"}, {"x86_64", "macos", "darwin_x86_64"}},
    {{"arm64", "aarch64", "arm64e"}, {"arm64", "macos", "darwin_arm64"}},
};

static const char *os_of(const char *triple) {
    if (ct_triple_is_darwin(triple)) {
        return "macos";
    }
    return strstr(triple, "-linux") && !strstr(triple, "android") ? "linux" : NULL;
}

const ct_machine *ct_machine_of(const char *triple) {
    for (size_t i = 0; i < CT_COUNT(machines); i++) {
        for (size_t j = 0; j < MOST_NAMES && machines[i].cpu_names[j]; j++) {
            const char *rest = ct_skip_prefix(triple, machines[i].cpu_names[j]);
            if (rest && *rest == '-' && ct_equal(machines[i].machine.os, os_of(triple))) {
                return &machines[i].machine;
            }
        }
    }
    return NULL;
}

const ct_machine *ct_machine_here(ct_context *cx) {
    struct utsname here;
    if (uname(&here) < 0) {
        return NULL;
    }
    return ct_machine_of(CT_CONCAT(cx, here.machine, ct_equal(here.sysname, "Darwin") ? "-darwin" : "-linux"));
}

bool ct_machine_is_mac(const ct_machine *machine) { return machine && ct_equal(machine->os, "macos"); }

const char *ct_machine_loader_path(const ct_machine *machine) {
    return ct_machine_is_mac(machine) ? "DYLD_LIBRARY_PATH" : "LD_LIBRARY_PATH";
}
