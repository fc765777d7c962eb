#include "diagnose/line.h"
#include "unit.h"

static ct_line read_line(const char *text) {
    ct_line line = {.text = text};
    ct_line_find_signs(&line, ct_matcher_new(cx));
    return line;
}

static bool shows(const char *text, enum ct_sign sign) {
    ct_line line = read_line(text);
    return ct_line_shows(&line, sign);
}

TEST(an_installed_header_is_told_from_the_projects_copy) {
    ct_line installed = read_line("In file included from /usr/include/absl/a.h:1:");
    ct_line vendored = read_line("/out/external/com_google_absl/include/absl/a.h:1:2: error: a");
    ASSERT(ct_line_shows(&installed, CT_SIGN_INSTALLED_LIBRARY));
    ASSERT(installed.installed & vendored.vendored);
    ASSERT(!installed.vendored && !vendored.installed);
    ASSERT(!read_line("bazel-out/bin/external/absl/a.h:1:2: error: a").vendored);
    ASSERT(shows("$PREFIX/include/llvm/A.h:1:2: note: here", CT_SIGN_INSTALLED_LLVM));
}

TEST(in_a_home_directory_only_a_package_managers_header_is_the_hosts) {
    ASSERT(shows("'/opt/include/a.h'", CT_SIGN_HOST_HEADER));
    ASSERT(shows("'/home/me/miniconda/include/a.h'", CT_SIGN_HOST_HEADER));
    ASSERT(!shows("'/home/me/app/include/a.h'", CT_SIGN_HOST_HEADER));
}

TEST(a_command_shows_whose_compiler_it_runs) {
    ASSERT(shows("error executing CppLink command (from target //:a) /usr/bin/gcc @bazel-out/a", CT_SIGN_SITE_DRIVER));
    ASSERT(shows("external/local_config_cc/cc_wrapper.sh @bazel-out/a", CT_SIGN_SITE_DRIVER));
    ASSERT(shows("tools/cc -o bazel-out/a", CT_SIGN_PROJECT_DRIVER));
    ASSERT(!shows("external/ndk/clang -o bazel-out/a", CT_SIGN_PROJECT_DRIVER));
}

#define CANNOT_LOAD ": error while loading shared libraries: liba.so: cannot open"

TEST(a_loaders_error_shows_whose_program_failed) {
    ASSERT(shows("bazel-out/gen" CANNOT_LOAD, CT_SIGN_TOOL_UNLOADABLE));
    ASSERT(shows("/sw/bin/gen" CANNOT_LOAD, CT_SIGN_SITE_UNLOADABLE));
    ASSERT(shows("/sw/bin/python3" CANNOT_LOAD, CT_SIGN_PYTHON_BROKEN));
    ASSERT(!shows("external/sdk/gen" CANNOT_LOAD, CT_SIGN_SITE_UNLOADABLE));
}

TEST(a_source_error_needs_a_line_number) {
    ASSERT(shows("a.c:3: error: a", CT_SIGN_SOURCE_ERROR));
    ASSERT(shows("a.cu(3): error: a", CT_SIGN_SOURCE_ERROR));
    ASSERT(!shows("clang-18: error: a", CT_SIGN_SOURCE_ERROR));
}

TEST(a_warning_shows_background_but_no_symptom) {
    const char *text = "warning: CPATH=/sw: cannot find -lz";
    ASSERT(shows(text, CT_SIGN_INCLUDE_SETTING));
    ASSERT(!shows(text, CT_SIGN_NO_LIBRARY));
}

TEST(a_progress_line_is_no_failed_tool) { ASSERT(!shows("Compiling b.cc [for tool]; 1s local", CT_SIGN_FOR_TOOL)); }
