#include "unit.h"

#include "probe/banner.h"

TEST(gccs_banner_names_its_programs_and_specs) {
    ct_banner banner = ct_banner_parse(cx, "Reading specs from /my sw/specs\n"
                                           "COLLECT_GCC=/my sw/g++\r\n"
                                           "Target: x86_64-linux-gnu\n"
                                           "Configured with: ../configure --with-pkgversion='site version 3'\n"
                                           "gcc version 12.2.0 (Debian 12.2.0-14)\n"
                                           " /my sw/12/cc1plus -E -quiet -v\n"
                                           "GNU C++17 (Debian) version 0.0\n"
                                           " /opt/cc1-headers\n");
    ASSERT_TEXT(banner.triple, "x86_64-linux-gnu");
    ASSERT_TEXT(banner.version, "12.2.0");
    ASSERT_TEXT(banner.driver, "/my sw/g++");
    ASSERT_TEXT(banner.compiler_proper, "/my sw/12/cc1plus");
    ASSERT_LIST(banner.config_files, "/my sw/specs");
}

TEST(clang_is_its_own_compiler_proper) {
    ct_banner banner = ct_banner_parse(cx, "Debian clang version 14.0.6\n"
                                           "Configuration file: /etc/clang.cfg\n"
                                           " \"/my sw/clang\" -cc1 -triple x86_64-pc-linux-gnu -E\n");
    ASSERT_TEXT(banner.version, "14.0.6");
    ASSERT_TEXT(banner.driver, "/my sw/clang");
    ASSERT_TEXT(banner.compiler_proper, "/my sw/clang");
    ASSERT_LIST(banner.config_files, "/etc/clang.cfg");
    ASSERT_TEXT(banner.triple, NULL);
}

TEST(icx_gives_its_version_without_the_word) {
    ASSERT_TEXT(ct_banner_parse(cx, "Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)\n").version,
                "2025.3.2");
}
