#include "sample.h"

#include "base/file.h"
#include "probe/drivers.h"

static const ct_prober *prober;

static void install(const char *names) {
    ct_list all = words(names);
    CT_EACH(name, all) {
        put_script(CT_CONCAT(cx, "bin/", name), "");
    }
}

/* As "C COMMAND; C++ COMMAND". */
static const char *commands_of(ct_toolset toolset) {
    return CT_CONCAT(cx, shown(toolset.compilers.c.command), "; ", shown(toolset.compilers.cxx.command));
}

static const char *chosen(const char *yaml, const char *env) {
    prober = sample_prober(yaml, expanded(env));
    return commands_of(ct_drivers_choose(cx, prober, CT_TARGET_SCOPE, NULL));
}

TEST(with_nothing_set_the_drivers_come_from_path) {
    ASSERT_FAILS(chosen("", ""), CT_FAILED, "cannot use gcc as the C compiler");
    install("clang c++");
    ASSERT_TEXT(chosen("", ""), "~/bin/clang; ~/bin/c++");
    install("gcc g++");
    ASSERT_TEXT(chosen("", ""), "~/bin/gcc; ~/bin/g++");
}

static void assert_are_siblings(const char *c, const char *cxx) {
    put_script(CT_CONCAT(cx, "gcc/bin/", c), "");
    put_script(CT_CONCAT(cx, "gcc/bin/", cxx), "");
    const char *both = ct_format(
        cx, "~/bin/nice|-n|1|~/gcc/bin/%s|-DFLAG|-u|size; ~/bin/nice|-n|1|~/gcc/bin/%s|-DFLAG|-u|size", c, cxx);
    ASSERT_TEXT(chosen("", ct_format(cx, "CC=nice -n 1 ~/gcc/bin/%s -DFLAG -u size", c)), both);
    ASSERT_TEXT(chosen("", ct_format(cx, "CXX=nice -n 1 ~/gcc/bin/%s -DFLAG -u size", cxx)), both);
}

TEST(a_missing_driver_is_the_others_sibling) {
    install("nice size gcc g++");
    assert_are_siblings("gcc-13", "g++-13");
    assert_are_siblings("mpicc", "mpicxx");
    assert_are_siblings("mpiicx", "mpiicpx");
    assert_are_siblings("x-conda-cc", "x-conda-c++");
#ifndef __APPLE__
    put_script("gcc/bin/c++", "");
    assert_are_siblings("cc", "CC");
#endif
}

TEST(a_sibling_is_found_behind_a_symlink_and_gets_no_standard) {
    install("clang clang++");
    ct_file_symlink(cx, "clang", "bin/compiler");
    ASSERT_TEXT(chosen("", "CC=compiler -std=c11"), "~/bin/compiler|-std=c11; ~/bin/clang++");
    ASSERT_HAS(chosen("", "CXX=clang++ -std=c++20 -stdlib=libc++ -m64"), "~/bin/clang|-m64; ");
}

TEST(a_launcher_goes_in_front_once) {
    install("ccache env gcc g++");
    ASSERT_TEXT(chosen("target: {launcher: ccache}", "CC=ccache gcc|CXX=g++"),
                "~/bin/ccache|gcc; ~/bin/ccache|~/bin/g++");
    ASSERT_TEXT(chosen("", "CC=A=b gcc"), "~/bin/env|A=b|gcc; ~/bin/env|A=b|g++");
}

TEST(a_cxx_compiler_in_cc_gets_a_note) {
    install("g++");
    chosen("", "CC=g++");
    ASSERT_HAS(ct_list_first(notes_so_far()), "CC names a C++ compiler\n  it will compile C sources as C++");
}

static const char *chosen_for_tools(const char *env) {
    prober = sample_prober("", env);
    ct_toolset target = ct_drivers_choose(cx, prober, CT_TARGET_SCOPE, NULL);
    return commands_of(ct_drivers_choose(cx, prober, (ct_scope){CT_EXEC, true}, &target));
}

TEST(tools_inherit_cxx_only_with_the_same_c_compiler) {
    install("gcc g++ clang clang++");
    ASSERT_TEXT(chosen_for_tools("CXX=g++ -DA|CC=gcc"), "~/bin/gcc; ~/bin/g++|-DA");
    ASSERT_TEXT(chosen_for_tools("CXX=g++ -DA|CC=gcc|CC_FOR_BUILD=clang"), "~/bin/clang; ~/bin/clang++");
}
