#include "unit.h"

#include "check/stub.h"

static ct_stub stub_of(const char *command) {
    ct_stub stub;
    ASSERT(ct_stub_make(cx, words(command), strstr(command, " -c "), &stub));
    return stub;
}

TEST(a_compile_loses_the_projects_files_and_keeps_its_flags) {
    ct_stub stub =
        stub_of("bin/cc -Wall -MD -MF out/a.d -iquote . -I/sw -include pre/h.h -DA=b/c -mavx2 -c a.cc -o a.o");
    ASSERT_LIST(stub.flags, "-Wall|-I/sw|-DA=b/c|-mavx2|-c");
    ASSERT_TEXT(stub.suffix, ".cc");
    ASSERT_LIST(stub.include_dirs, "/sw");
}

TEST(commands_that_differ_in_macros_and_files_share_a_key) {
    const char *key = stub_of("cc -O2 -DA -Ia -frandom-seed=out/a.o -c a.c -o a.o").key;
    ASSERT_TEXT(stub_of("cc -O2 -DB -Ib -frandom-seed=out/b.o -c b.c -o b.o").key, key);
    ASSERT(!ct_equal(stub_of("cc -O3 -c a.c").key, key));
    ASSERT(!ct_equal(stub_of("cc -O2 -c a.cc").key, key));
}

TEST(no_flag_is_kept_that_could_write_outside_the_trial) {
    ASSERT_LIST(stub_of("cc -Wl,-Map=/out/map -Wl,-Map,/out/map -Xlinker -Map -Xlinker ../map -Wl,-z,now").flags,
                "-Wl,-z|-Wl,now");
    ASSERT_LIST(stub_of("cc -fdump-tree-all=/out/dump -aux-info /out/aux -ftime-trace=../trace -c a.c").flags, "-c");
}

TEST(a_linker_option_goes_with_the_projects_file) {
    ASSERT_LIST(stub_of("cc -Wl,--version-script a/v.lds -Wl,--version-script=a/v.lds -Wl,--icf=all a.o").flags,
                "-Wl,--icf=all");
}

TEST(bazels_own_libraries_are_left_out_of_a_link) {
    ct_stub stub =
        stub_of("cc -Lbazel-out/bin/_solib_k8 -la_Slibb -l:libc_Slibd.so -lz -Wl,--start-lib a.o -Wl,--end-lib");
    ASSERT_LIST(stub.libraries, "-lz");
    ASSERT(stub.has_solibs && stub.has_start_lib);
}

TEST(a_trial_without_the_projects_tools_proves_nothing) {
    ASSERT(stub_of("cc --sysroot=external/root -c a.c").lacks_tools);
    ASSERT(stub_of("cc -fplugin=out/plugin.so -c a.c").lacks_tools);
    ASSERT(!stub_of("cc --sysroot=/root -c a.c").lacks_tools);
}

TEST(the_stub_is_blamed_for_symbols_and_its_own_text_only) {
    ASSERT(ct_stub_is_to_blame("ld: undefined reference to `entry'"));
    ASSERT(ct_stub_is_to_blame(CT_STUB_NAME ".c:1:5: error: redundant redeclaration"));
    ASSERT(!ct_stub_is_to_blame("ld: cannot find -lz\nld: undefined reference to `entry'"));
    ASSERT(!ct_stub_is_to_blame("gcc: error: unrecognized command-line option '-Qx'"));
}
