/* A .pc file, or one of a CMake package. */
#include "fuzz.h"
#include "libraries/cmake_package.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_cmake_package package = {.name = "a"};
    ct_cmake_package_read(cx, &package, "/lib/cmake/a/a.cmake", input.data);
    CT_EACH(target, package.targets) {
        ct_pc_file file = ct_cmake_package_target(cx, &package, target);
        CT_EACH(flag, file.cflags) {
            require(*flag);
        }
    }
    ct_pc_file file = ct_pc_parse(cx, "/lib/pkgconfig/a.pc", input, input.length % 2 ? "/sysroot" : NULL);
    CT_EACH_ITEM(ct_requirement, need, file.public_needs) {
        require(*need->name && (ct_requirement_is_met(need, file.version) || need->comparison));
    }
}
