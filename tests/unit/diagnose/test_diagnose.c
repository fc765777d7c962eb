/* Whole logs in, the printed diagnosis out. Logs that Bazel really writes are in tests/e2e/test_diagnose.py. */
#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "diagnose/diagnose.h"
#include "unit.h"

/* Parts of the causes' summaries. */
#define SHADOWED_HEADER "an installed header was used"
#define LOST_HEADER "not told where a library's headers are"
#define LOST_LIBRARY "not told where a library is"
#define ABSENT_LIBRARY "the linker does not find a library"
#define NO_PYTHON "cannot find a Python"
#define ENVIRONMENT "compiler lost the environment"
#define UNLISTED_INCLUDE_DIR "folders that Bazel's toolchain does not list"
#define TOOL_LIBRARIES "that the build made cannot load"
#define NO_HELPER "as, ld or cc1plus"
#define C_DRIVER "without its standard library"

/* Parts of logs. */
#define COMPILE "ERROR: /src/app/BUILD:1:10: Compiling app/a.cc failed: (Exit 1): gcc failed: error executing command\n"
#define LINK "ERROR: /src/app/BUILD:1:10: Linking app/a failed: (Exit 1): gcc failed: error executing command\n"
#define GENRULE "ERROR: /src/app/BUILD:1:8: Executing genrule //app:g failed: (Exit 1): bash failed\n"
#define END                                                                                                            \
    "Target //app:a failed to build\n"                                                                                 \
    "ERROR: Build did NOT complete successfully\n"
#define PROBES                                                                                                         \
    "checking for zlib.h... no\n"                                                                                      \
    "conftest.c:9:10: fatal error: zlib.h: No such file or directory\n"                                                \
    "/usr/bin/ld: cannot find -lunwind\n"                                                                              \
    "./configure: line 12: python: command not found\n"
#define WRAPPER "crosstie_toolchain/cc-5f1c2a9e-0b7d-5c3e-9a41-7d2e6b8c0f13/bin/cc"
#define OUR_COMPILE                                                                                                    \
    "ERROR: /src/app/BUILD:1:10: Compiling app/a.cc failed: (Exit 1): gcc failed: error executing command " WRAPPER    \
    " -c app/a.cc\n"
#define OUR_LINK                                                                                                       \
    "ERROR: /src/app/BUILD:1:10: Linking app/a failed: (Exit 1): gcc failed: error executing command " WRAPPER         \
    " @bazel-out/k8-opt/bin/app/a-2.params\n"
#define NO_PYTHON_LOG GENRULE "/usr/bin/env: 'python3': No such file or directory\n"

typedef struct {
    enum ct_status status;
    const char *printed;
} result;

static result diagnose_file(const char *path) {
    ASSERT(freopen("printed", "w", stdout));
    enum ct_status status = ct_diagnose(cx, (ct_list){0}, path);
    ASSERT(fflush(stdout) == 0);
    return (result){status, text_of("printed")};
}

static void put_bytes(const char *bytes, size_t length) {
    ct_file_write(cx, "build.log", bytes, length, O_TRUNC, 0666);
}

static void put_gzip(const char *text) {
    gzFile file = gzopen("build.log", "wb");
    ASSERT(file && gzputs(file, text) >= 0 && gzclose(file) == Z_OK);
}

static result diagnose(const char *log) {
    put("build.log", log);
    return diagnose_file("build.log");
}

/* `pattern` is an extended regular expression, in which ^ and $ match at each line. */
static void assert_matches(const char *printed, const char *pattern) {
    regex_t regex;
    ASSERT(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0);
    bool matches = regexec(&regex, printed, 0, NULL, 0) == 0;
    regfree(&regex);
    if (!matches) {
        FAIL("nothing matches %s in:\n%s", pattern, printed);
    }
}

static const char *assert_names_cause(result found, const char *summary) {
    const char *first_line = ct_copy(cx, found.printed, strcspn(found.printed, "\n"));
    assert_matches(first_line, "^(likely )?cause: ");
    ASSERT_HAS(first_line, summary);
    assert_matches(found.printed, "^evidence:\n  [0-9]+: ");
    assert_matches(found.printed, "^cure: ");
    ASSERT_INT(found.status, CT_OK);
    return found.printed;
}

/* `summary` is a part of the cause's. These two return what was printed. */
static const char *assert_cause(const char *summary, const char *log) {
    return assert_names_cause(diagnose(log), summary);
}

static const char *assert_no_cause(const char *log) {
    result found = diagnose(log);
    assert_matches(found.printed, "^first error:\n");
    ASSERT(ct_has_prefix(found.printed, "no cause found"));
    ASSERT_INT(found.status, CT_FAILED);
    return found.printed;
}

/* ---- Causes, as other machines' tools word them ---- */

TEST(cause_clang_names_an_installed_llvm) {
    assert_cause(SHADOWED_HEADER,
                 "ERROR: /out/external/llvm-project/llvm/BUILD.bazel:5:1: Compiling llvm/A.cpp failed: (Exit 1)\n"
                 "In file included from /usr/local/include/llvm/ADT/B.h:17:\n"
                 "external/llvm-project/llvm/A.cpp:4:3: error: use of undeclared identifier 'c'\n");
}

TEST(cause_bazel_lists_an_installed_protobuf) {
    assert_cause(SHADOWED_HEADER, "ERROR: /out/external/protobuf~/BUILD:2:1: absolute path inclusion(s) found in rule\n"
                                  "  '/opt/homebrew/include/google/protobuf/port.h'\n");
}

TEST(cause_bazel_lists_only_an_installed_library_that_may_be_vendored) {
    assert_cause("an installed library's header", COMPILE "is missing dependency declarations\n"
                                                          "'/usr/local/include/curl/easy.h'");
}

TEST(cause_bazel_lists_the_compilers_headers_too) {
    assert_cause(UNLISTED_INCLUDE_DIR, COMPILE "is missing dependency declarations\n"
                                               "'/sw/include/zlib.h'\n"
                                               "'/sw/lib/gcc/9/stddef.h'");
}

TEST(cause_another_rule_runs_the_compiler) {
    assert_cause(NO_HELPER, GENRULE "cc: fatal error: cannot execute 'cc1': execvp: No such file or directory");
}

TEST(cause_a_built_script_runs_a_built_tool) {
    assert_cause("another kind of machine",
                 GENRULE "bazel-out/bin/run: line 4: /out/bazel-out/bin/gen: cannot execute binary file");
}

TEST(cause_the_heading_is_cut_off) {
    assert_cause(UNLISTED_INCLUDE_DIR, "is missing dependency declarations\n"
                                       "'/opt/gcc/include/a.h'\n" END);
}

TEST(cause_output_before_its_heading) {
    assert_cause(NO_HELPER,
                 "INFO: From Compiling a.cc:\n"
                 "gcc: error trying to exec 'as': execvp: No such file or directory\n"
                 "ERROR: /src/BUILD:1:1: C++ compilation of rule '//:a' failed: BadExitStatusException: status 1.\n");
}

TEST(cause_a_newer_libstdcxx) {
    assert_cause(TOOL_LIBRARIES,
                 GENRULE "a: libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by bazel-out/a)");
}

TEST(cause_a_test_cannot_start) {
    assert_cause(TOOL_LIBRARIES,
                 "FAIL: //:t (see test.log)\n"
                 "==================== Test output for //:t:\n"
                 "/out/bazel-out/bin/t: error while loading shared libraries: liba.so: cannot open shared "
                 "object file\n");
}

TEST(cause_an_old_linker) {
    assert_cause("older than the compiler", LINK "/usr/bin/ld.gold: --push-state: unknown option");
}

TEST(cause_a_librarys_own_library) {
    assert_cause(LOST_LIBRARY,
                 LINK "ld: warning: libb.so, needed by /sw/liba.so, not found (try using -rpath or -rpath-link)\n"
                      "ld: /sw/liba.so: undefined reference to `b'");
}

TEST(cause_ld64_lacks_the_cxx_library) { assert_cause(C_DRIVER, LINK "  \"___gxx_personality_v0\", referenced from:"); }

TEST(cause_cpath_did_not_arrive) {
    assert_cause(LOST_HEADER, "export CPATH=/sw/z/include\n" COMPILE "  exec env - \\\n"
                              "a.cc:1:10: fatal error: 'zlib.h' file not found");
}

TEST(cause_the_systems_python) {
    assert_cause("the system's Python",
                 "PYTHON_BIN_PATH=/sw/bin/python\n" GENRULE "File \"/usr/lib64/python3.6/runpy.py\"\n"
                 "ImportError: No module named a");
}

TEST(cause_another_cpu) {
    assert_cause("another CPU",
                 GENRULE "/bin/bash: line 1: 77 Illegal instruction (core dumped) bazel-out/host/bin/gen");
}

TEST(cause_a_driver_whose_name_ends_in_a_digit) {
    assert_cause(NO_HELPER, LINK "collect2: fatal error: cannot find 'ld'");
}

TEST(cause_an_old_assembler) {
    assert_cause("older than", COMPILE "a.s:7: Error: no such instruction: `vpermq %ymm0'");
}

TEST(cause_a_tool_dies_by_a_signal) {
    assert_cause("another CPU", "ERROR: /a/BUILD:1:1: Gen a failed: (Illegal instruction): gen");
}

TEST(cause_a_generated_file_of_a_tool) {
    assert_cause(LOST_HEADER,
                 "bazel-out/host/bin/a.pb.h:9:2: fatal error: google/protobuf/b.inc: No such file or directory");
}

TEST(cause_an_earlier_warning_names_an_installed_llvm) {
    assert_cause(SHADOWED_HEADER, "INFO: From Compiling b.cc:\n"
                                  "/opt/include/llvm/B.h:1:2: warning: redefined\n" COMPILE
                                  "external/llvm-project/A.cpp:4:3: error: use of undeclared identifier 'c'");
}

TEST(cause_success_is_repeated_after_the_program_starts) {
    assert_cause(NO_PYTHON, "INFO: Running command line: a\n"
                            "INFO: Build completed successfully\n"
                            "env: ?python3?: No such file");
}

TEST(cause_only_the_time_follows) {
    assert_cause(NO_PYTHON, "env: python: gone\n"
                            "INFO: Elapsed time: 1s, Critical Path: 1s");
}

TEST(cause_the_second_of_two_failures) {
    assert_cause(NO_PYTHON, COMPILE "a.cc:1:2: error: expected ';'\n" NO_PYTHON_LOG);
}

/* ---- Ordinary failures that look like the toolchain's ---- */

TEST(no_cause_an_installed_llvm_used_on_purpose) {
    assert_no_cause(COMPILE "a.cc:3:4: error: too many arguments\n"
                            "/usr/include/llvm/IR/Type.h:5:6: note: declared here");
}

TEST(no_cause_clangs_own_headers) {
    assert_no_cause("Fetching @llvm-project\n" COMPILE
                    "/usr/include/clang/14/include/immintrin.h:5:6: error: expected ';'");
}

TEST(no_cause_the_projects_own_file) {
    assert_no_cause("ERROR: /src/BUILD:1:1: absolute path inclusion(s) found in rule\n"
                    "  '/tmp/bazel-source-roots/0/include/a.h'");
}

TEST(no_cause_cpath_did_arrive) {
    assert_no_cause(COMPILE "exec env - \\\n"
                            "CPATH=/sw/include \\\n"
                            "a.cc:1:10: fatal error: zlib.h: No such file or directory");
}

TEST(no_cause_no_c_library_headers) {
    assert_no_cause("ERROR: /src/app/BUILD:1:10: Compiling app/a.cc [for tool] failed: (Exit 1): gcc failed: "
                    "error executing command\n"
                    "a.cc:1:10: fatal error: stdio.h: No such file or directory\n"
                    "#include <stdio.h>");
}

TEST(no_cause_a_configure_scripts_probes) { assert_no_cause(GENRULE PROBES "configure: error: OpenSSL is too old"); }

TEST(no_cause_noise_from_an_action_that_passed) {
    assert_no_cause("INFO: From Executing genrule //:v:\n"
                    "python: command not found\n" GENRULE "sed: error: unknown command");
}

TEST(no_cause_noise_after_the_build) { assert_no_cause(GENRULE "sed: error: unknown command\n" END PROBES); }

TEST(no_cause_a_downloaded_compiler) {
    assert_no_cause(COMPILE
                    "external/llvm/bin/clang: error while loading shared libraries: libtinfo.so.5: cannot open");
}

TEST(no_cause_a_downloaded_compiler_without_a_sysroot) {
    assert_no_cause(COMPILE "external/arm/include/c++/9/cstdlib:5:6: fatal error: stdlib.h: No such file or directory");
}

TEST(cause_a_downloaded_linker_is_not_the_projects_toolchain) {
    assert_cause(ABSENT_LIBRARY,
                 "ERROR: /src/app/BUILD:1:10: Linking app/a failed: (Exit 1): gcc failed: error executing "
                 "command external/ndk/clang @bazel-out/a\n"
                 "ld: error: cannot find -lGL");
}

TEST(no_cause_a_built_script_runs_a_download_for_another_machine) {
    assert_no_cause(
        GENRULE "bazel-out/bin/run: line 4: /out/external/node/node: cannot execute binary file: Exec format error");
}

TEST(no_cause_a_program_that_is_not_the_compilers_is_missing) {
    assert_no_cause(GENRULE "sandbox: execvp(/opt/doc/render, ...): No such file or directory");
}

TEST(no_cause_the_projects_own_library) {
    assert_no_cause(GENRULE "bazel-out/a: error while loading shared libraries: libb_Slibc.so: cannot open");
}

TEST(no_cause_the_projects_include_folder) {
    assert_no_cause(COMPILE "is missing dependency declarations\n"
                            "'/home/me/app/include/a.h'");
}

TEST(no_cause_a_script_without_its_heading) { assert_no_cause("a.sh: error: line 3: OUT: unbound variable\n" END); }

TEST(no_cause_a_repository_rule) {
    assert_no_cause("ERROR: An error occurred during the fetch of repository 'pip':\n"
                    "ModuleNotFoundError: No module named 'pip'\n"
                    "python3: command not found");
}

TEST(no_cause_a_shell_command_that_is_too_long) {
    assert_no_cause(GENRULE "/bin/bash: /bin/cp: Argument list too long");
}

TEST(no_cause_a_script_with_crlf) { assert_no_cause(GENRULE "/usr/bin/env: 'python3\\r': No such file or directory"); }

TEST(no_cause_a_test_that_prints_a_bazel_log) {
    assert_no_cause("FAIL: //:t\n"
                    "==================== Test output for //:t:\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n"
                    "running\n" NO_PYTHON_LOG);
}

TEST(cause_an_idle_rc_line_is_not_blamed) {
    assert_cause(ABSENT_LIBRARY,
                 "INFO: Found applicable config definition build:c: --crosstool_top=//c\n"
                 "ERROR: /src/app/BUILD:1:10: Linking app/a failed: (Exit 1): gcc failed: error executing "
                 "command /usr/bin/gcc @bazel-out/a.params\n"
                 "ld: cannot find -lGL");
}

TEST(no_cause_crossties_debug_output) {
    assert_no_cause(OUR_LINK "crosstie: g++ -o a\n"
                             "  added -L/sw\n"
                             "ld: error: undefined symbol: f");
}

/* ---- A compiler, a linker and flags that do not suit each other ---- */

TEST(cause_a_linker_that_bazel_took_for_another) {
    assert_cause("wrong about the linker", LINK "/usr/bin/ld.bfd: unrecognized option '--start-lib'");
    assert_cause("wrong about the linker", LINK "ld: unknown option: --start-lib");
    assert_cause("wrong about the linker",
                 LINK "gcc: error: unrecognized command line option '-fuse-ld=--enable-gold=yes'");
}

TEST(cause_a_rejected_linker_flag) {
    assert_cause("linker rejects", OUR_LINK "/usr/bin/ld: unrecognized option '--icf=all'");
    assert_cause("linker rejects", LINK "ld.lld: error: unknown argument '--no-keep-files-mapped'");
    assert_cause("linker rejects", LINK "/usr/bin/ld.gold: --gdb-only: unknown option");
}

TEST(cause_a_rejected_compiler_flag) {
    assert_cause("compiler rejects", COMPILE "gcc: error: unrecognized command line option '-Wthread-safety'");
    assert_cause("compiler rejects",
                 OUR_COMPILE "gcc: error: unrecognized command-line option \u2018-mavx512fp16\u2019");
    assert_cause("compiler rejects", COMPILE "clang: error: unknown argument: '-fno-canonical-system-headers'");
    assert_cause("compiler rejects", COMPILE "cc1: error: bad value ('znver4') for '-march=' switch");
}

TEST(no_cause_a_flag_that_gcc_mentions_beside_an_error) {
    assert_no_cause(COMPILE "a.cc:1:2: error: expected ';'\n"
                            "cc1plus: error: unrecognized command line option '-Wno-self-assign' [-Werror]");
}

TEST(cause_an_old_standard) {
    assert_cause("later C++ standard", COMPILE
                 "absl/base/policy_checks.h:79:2: error: #error \"C++ versions less than C++14 are not supported.\"");
}

TEST(cause_an_old_or_crashed_linker) {
    assert_cause("older than the compiler", LINK "a.o:a.c:function f: error: unsupported reloc 42");
    assert_cause("older than the compiler",
                 LINK "ld.lld: error: a.o: Unknown attribute kind (86) (Producer: 'LLVM17.0.6' Reader: 'LLVM 14.0.0')");
    assert_cause("gold crashed", LINK "/usr/bin/ld.gold: internal error in relocate_tls, at x86_64.cc:4107");
}

TEST(cause_an_archiver_without_the_lto_plugin) {
    assert_cause("cannot read -flto",
                 "INFO: From Linking libf.a:\n"
                 "ar: f.o: plugin needed to handle lto object\n" LINK "a.cc:(.text+0x5): undefined reference to `f()'");
    assert_cause("cannot read -flto",
                 LINK "ld: bazel-out/bin/libf.a: error adding symbols: archive has no index; run ranlib");
}

TEST(cause_the_compilers_own_libraries_are_missing) {
    assert_cause("compiler's own libraries", LINK "/usr/bin/ld.gold: error: cannot find -lstdc++");
    assert_cause("compiler's own libraries", LINK "ld.lld: error: unable to find library -lc++abi");
}

TEST(cause_ubsan_under_the_c_driver) {
    assert_cause(C_DRIVER, LINK "a.o: undefined reference to `__ubsan_vptr_type_cache'");
}

TEST(cause_the_compilers_own_headers_are_missing) {
    assert_cause("its own headers", COMPILE "/usr/include/time.h:29:10: fatal error: 'stddef.h' file not found");
    assert_cause("its own headers", COMPILE "a.cc:1:10: fatal error: 'cstdint' file not found");
    assert_cause("its own headers", COMPILE "a.cc:1:10: fatal error: filesystem: No such file or directory");
}

TEST(no_cause_a_header_that_only_looks_standard) {
    assert_no_cause(COMPILE "a.cc:1:10: fatal error: 'strin' file not found");
    assert_no_cause(COMPILE "a.cc:1:10: fatal error: util/vector: No such file or directory");
    assert_no_cause("ERROR: /src/BUILD:1:10: Compiling a.c failed: (Exit 1): gcc failed\n"
                    "a.h:1:10: fatal error: vector: No such file or directory");
}

TEST(cause_a_module_map_lacks_a_standard_header_but_not_the_projects) {
    assert_cause("layering_check",
                 COMPILE "a.cc:1:10: error: module //:a does not depend on a module exporting 'cstdint'");
    assert_no_cause(COMPILE "a.cc:1:10: error: module //:a does not depend on a module exporting 'b.h'");
}

TEST(cause_a_module_map_is_undeclared_and_no_header) {
    const char *start = "ERROR: /src/BUILD:1:1: Compiling a.cc failed: undeclared inclusion(s) in rule '//:a':\n";
    assert_cause("outside a sandbox", CT_CONCAT(cx, start, "  'bazel-out/k8-opt/bin/low.cppmap'"));
    assert_no_cause(CT_CONCAT(cx, start, "  'bazel-out/k8-opt/bin/low.h'"));
}

TEST(hint_a_served_library_may_be_of_another_version) {
    const char *error = "a.cc:2:8: error: no matching function for call to 'Consume'\n"
                        "external/re2/include/re2/re2.h:432:15: note: candidate function template not viable\n";
    assert_matches(assert_no_cause(CT_CONCAT(cx, OUR_COMPILE, error)), "^to rule out: an installed library is not");
    ASSERT(!strstr(assert_no_cause(CT_CONCAT(cx, COMPILE, error)), "to rule out"));
}

TEST(cause_a_prefix_in_the_home_but_not_the_project_there) {
    const char *start = "ERROR: /home/u/app/BUILD:1:1: undeclared inclusion(s) in rule '//:a':\n";
    assert_cause(UNLISTED_INCLUDE_DIR, CT_CONCAT(cx, start, "  '/home/u/openmpi/include/mpi.h'"));
    assert_no_cause(CT_CONCAT(cx, start, "  '/home/u/app/include/a.h'"));
}

TEST(cause_an_absolute_folder_in_copts) {
    assert_cause("name an include folder", "ERROR: /src/BUILD:1:1: Compiling a.c failed: The include path '/opt/sdk' "
                                           "references a path outside of the execution root.");
}

TEST(cause_a_standard_that_only_a_note_or_a_missing_name_shows) {
    assert_cause("later C++ standard", COMPILE "a.cc:2:6: error: 'optional' in namespace 'std' does not name a type\n"
                                               "a.cc:2:1: note: 'std::optional' is only available from C++17 onwards");
    assert_cause("later C++ standard", COMPILE "a.cc:2:6: error: no type named 'string_view' in namespace 'std'");
    assert_no_cause(COMPILE "a.cc:1:2: warning: structured bindings only available with '-std=c++17'\n"
                            "a.cc:2:2: error: expected ';'");
}

TEST(cause_a_flag_of_the_shell_was_dropped) {
    assert_cause("warning is treated", COMPILE "a.cc:1:16: error: unused variable 'x' [-Werror=unused-variable]");
    assert_cause("warning is treated", COMPILE "external/z/a.c:1:2: error: implicit declaration of function 'read' "
                                               "[-Wimplicit-function-declaration]");
    assert_cause("instructions", COMPILE "avx2intrin.h:119:1: error: inlining failed: target specific option mismatch");
    assert_cause("library of the system", LINK "ld.lld: error: undefined symbol: omp_get_thread_num");
    assert_no_cause(LINK "ld: warning: pthread_create is deprecated\nld.lld: error: undefined symbol: f");
}

TEST(cause_a_missing_header_or_library_names_each_reason) {
    assert_cause("a library's header", COMPILE "a.cc:1:10: fatal error: site.h: No such file or directory\n"
                                               "    1 | #include <site.h>");
    assert_cause("Python.h", COMPILE "a.cc:1:10: fatal error: Python.h: No such file or directory");
    ASSERT_HAS(assert_cause(ABSENT_LIBRARY, OUR_LINK "ld: cannot find -lsite"), "cure: Install the library's");
}

TEST(cause_an_object_that_does_not_suit_the_link) {
    assert_cause("another machine", LINK "ld.lld: error: bazel-out/a.pic.o is incompatible with elf64-x86-64");
    assert_cause("without -fPIC", LINK "ld.lld: error: relocation R_X86_64_PC32 cannot be used; recompile with -fPIC");
    assert_cause("executable stack", LINK "ld: warning: k.o: missing .note.GNU-stack section implies executable stack\n"
                                          "collect2: error: ld returned 1 exit status");
    assert_cause("executable stack", GENRULE "ImportError: ext.so: cannot enable executable stack as shared object "
                                             "requires: Invalid argument");
    assert_cause("cannot read -flto", "+ bazel build --copt=-flto //:a\n" LINK "ld.lld: error: undefined symbol: main");
}

TEST(cause_cuda_rejects_the_compiler_or_the_gpu) {
    assert_cause("host compiler's version", COMPILE "host_config.h:1:2: error: #error -- unsupported GNU version!");
    assert_cause("one of the GPUs", COMPILE "nvcc fatal   : Unsupported gpu architecture 'compute_35'");
}

TEST(cause_a_genrule_lacks_something_of_the_shell) {
    assert_cause("not on its PATH", GENRULE "/bin/bash: line 1: sitegen: command not found");
    assert_cause("lacks a variable", GENRULE "/bin/bash: line 1: HOME: unbound variable");
    assert_cause("lacks a variable", GENRULE "Package site was not found in the pkg-config search path.");
    assert_cause("Python was started without", GENRULE "  File \"/home/u/.local/bin/tool\", line 2, in <module>\n"
                                                       "ModuleNotFoundError: No module named 'tool'");
    assert_cause("does not find the compiler", GENRULE "make: " WRAPPER ": No such file or directory");
}

TEST(cause_no_toolchain_unless_crosstie_has_none_either) {
    const char *start = "ERROR: /out/external/local_config_cc/BUILD:72:19: cc_toolchain_suite '//:toolchain' does not "
                        "contain a toolchain for cpu ";
    assert_cause("no C++ toolchain", CT_CONCAT(cx, start, "'aarch64'"));
    assert_no_cause(CT_CONCAT(cx, start, "'ios_arm64'"));
}

TEST(cause_files_changed_under_the_build) {
    assert_cause("changed while", "ERROR: /src/BUILD:1:1: input dependency a.h was modified during execution");
    assert_cause("generated toolchain is missing", "ERROR: no such package 'crosstie_toolchain': BUILD file not found");
}

/* ---- Repositories ---- */

#define FETCH "ERROR: /out/http.bzl:136:45: An error occurred during the fetch of repository 'dep':\n"
#define DOWNLOAD "Error in download: java.io.IOException: Error downloading [https://a.example/a.zip] to /out/a.zip: "

TEST(cause_a_download_with_or_without_its_heading) {
    static const char *const cases[][2] = {
        {"cannot be reached", "Unknown host: a.example"},
        {"cannot be reached", "connect timed out"},
        {"not the file that the project pins", "Checksum was 01ba but wanted 1111"},
        {"certificate", "PKIX path building failed"},
        {"refuses a download", "GET returned 401 Unauthorized"},
        {"does not have", "GET returned 404 Not Found"},
    };
    for (size_t i = 0; i < CT_COUNT(cases); i++) {
        assert_cause(cases[i][0], CT_CONCAT(cx, FETCH DOWNLOAD, cases[i][1], "\n" END));
        assert_cause(cases[i][0], CT_CONCAT(cx, DOWNLOAD, cases[i][1]));
    }
}

TEST(cause_downloads_are_off) {
    assert_cause("downloads are off",
                 FETCH "Error in download: Failed to download repository @@dep: download is disabled.");
    assert_cause("downloads are off", FETCH "fatal: unable to access 'a': Could not resolve proxy: downloads-are-off");
}

TEST(cause_the_registry_or_bazel_itself_is_out_of_reach) {
    assert_cause("registry", "ERROR: Error computing the main repository mapping: Error accessing registry "
                             "https://r.example: Unknown host: r.example");
    assert_cause("Bazelisk", "2025/01/02 03:04:05 could not download Bazel: dial tcp: no such host");
}

TEST(cause_git_or_pip_cannot_fetch) {
    const char *no_wheel = "ERROR: No matching distribution found for six";
    assert_cause("cannot be reached", FETCH "fatal: unable to access 'a': Could not resolve host: a.example");
    assert_cause("cannot be reached",
                 CT_CONCAT(cx,
                           FETCH "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n",
                           no_wheel));
    assert_cause("pip finds no package", CT_CONCAT(cx, FETCH, no_wheel));
    assert_cause("an action of the build cannot reach", GENRULE "curl: (6) Could not resolve host: a.example");
}

TEST(cause_a_repository_is_not_there) {
    assert_cause("not declared", "ERROR: no such package '@@dep//': The repository '@@dep' could not be resolved");
    assert_cause("folder does not exist", "ERROR: /src/WORKSPACE:1:17: fetching local_repository rule //external:dep: "
                                          "The repository's path is \"/a\" but it does not exist");
}

TEST(cause_a_repository_is_declared_wrongly) {
    assert_cause("patch does not fit", FETCH "Error in patch: Error applying patch /src/p.patch: could not apply");
    assert_cause("neither https nor", FETCH "Error in download: No URLs left after removing plain http URLs");
}

TEST(no_cause_a_mirror_failed_and_the_next_did_not) {
    assert_no_cause("WARNING: Download from https://a.example/a.zip failed: Unknown host: a.example\n" COMPILE
                    "a.cc:1:2: error: expected ';'");
}

/* ---- crosstie's own messages, outside an action ---- */

#define OUR_REPORT "crosstie: //crosstie_toolchain generated for Bazel 7.7.1\n  target  gcc\n  python  python3\n"

TEST(cause_crosstie_stopped_the_analysis) {
    const char *start = "ERROR: /src/BUILD:1:1: in _missing rule @dep//:a:\nError in fail: ";
    const char *message = "crosstie: this needs @dep, which is absent\n  why\n  supply it\n" END;
    ASSERT_HAS(assert_cause("cause: this needs @dep", CT_CONCAT(cx, start, message)), "cure: supply it");
    assert_cause("cause: this needs @dep", CT_CONCAT(cx, start, "\n", message));
}

TEST(cause_crosstie_has_the_last_word_but_not_with_a_report_or_an_earlier_note) {
    const char *message = "crosstie: bazel leads back to crosstie\n  why\n  name the real one\n";
    ASSERT_HAS(assert_cause("leads back", CT_CONCAT(cx, OUR_REPORT, message, "make: *** Error 2")),
               "cure: name the real");
    ASSERT_INT(diagnose(OUR_REPORT).status, CT_FAILED);
    assert_no_cause(CT_CONCAT(cx, message, COMPILE "a.cc:1:2: error: expected ';'\n" END));
}

TEST(a_build_with_crosstie_is_not_told_to_use_crosstie) {
    ASSERT_LACKS(assert_cause("not on its PATH", OUR_REPORT GENRULE "bash: m4: command not found"), "crosstie bazel");
}

/* ---- What is printed ---- */

TEST(an_error_line_is_never_called_another_programs) {
    ASSERT_LACKS(assert_no_cause("ERROR: dep must create a directory"), "does not look like");
    ASSERT_LACKS(assert_no_cause("FATAL: corrupt installation"), "does not look like");
}

TEST(the_toolchain_is_cleared_only_on_evidence) {
    ASSERT_HAS(assert_no_cause(COMPILE "a.cc:1:2: error: expected ';'"), "does not know whether");
    ASSERT_HAS(assert_no_cause(COMPILE "a.cc:1:2: internal compiler error: Segmentation fault"),
               "does not know whether");
    ASSERT_HAS(assert_no_cause("ERROR: /src/BUILD:1:1: no such target '@local_config_cc//:cc'"),
               "does not know whether");
    ASSERT_HAS(assert_no_cause("ERROR: /src/BUILD:1:1: no such target '//:b'"), "not the toolchain's: a label");
    ASSERT_HAS(assert_no_cause(COMPILE "gcc: fatal error: Killed signal terminated program cc1plus"),
               "not the toolchain's: the machine ran out");
    ASSERT_HAS(assert_no_cause("ERROR: An error occurred during the fetch of repository 'a':\n"
                               "Error in download: java.io.IOException: Error downloading [https://a.example/a.zip]"),
               "not the toolchain's: a download failed");
}

TEST(a_cause_comes_with_its_evidence_and_cure) {
    ASSERT_TEXT(
        diagnose("INFO: Analyzed target //app:g\n" NO_PYTHON_LOG END).printed,
        "cause: Bazel cannot find a Python to start a script with\n"
        "  The script looks for one on a PATH that is not your shell's, whatever interpreter you configured.\n"
        "evidence:\n"
        "  2: " GENRULE "  3: /usr/bin/env: 'python3': No such file or directory\n"
        "cure: Build with `crosstie bazel ...`, which uses PYTHON_BIN_PATH or the python3 on your PATH.\n"
        "  If a genrule or shell script calls Python by name, put that interpreter first on PATH, under that name.\n");
}

TEST(a_possible_cause_is_only_a_hint) {
    ASSERT_HAS(assert_no_cause(COMPILE "a.cc:1:26: error: invalid conversion [-fpermissive]"),
               "to rule out: the compiler rejects code");
    ASSERT_HAS(assert_no_cause(LINK "ld.lld: error: undefined symbol: main"),
               "to rule out: the archiver or the linker");
    ASSERT_HAS(assert_no_cause(LINK "a.o: undefined reference to `f[abi:cxx11]()'"),
               "to rule out: a library was built for another ABI");
}

TEST(a_build_that_passed_in_the_end_has_no_cause) {
    result found = diagnose(NO_PYTHON_LOG END "INFO: Build completed successfully, 3 total actions\n");
    ASSERT_HAS(found.printed, "the last Bazel build in this log succeeded");
    ASSERT_INT(found.status, CT_FAILED);
}

TEST(another_build_systems_log_has_no_cause) {
    result found = diagnose(PROBES);
    ASSERT_HAS(found.printed, "does not look like Bazel's");
    ASSERT_INT(found.status, CT_FAILED);
}

TEST(a_log_with_no_error_may_be_cut_off) {
    ASSERT_TEXT(diagnose("INFO: Analyzed target //app:a\n").printed,
                "no cause found: the log shows no error; it may be cut off\n");
}

TEST(crossties_own_error_is_the_cause) {
    const char *log = OUR_COMPILE "a.cc:1:2: error: no member named 'B' in namespace 'llvm'\n"
                                  "crosstie: llvm/A.h came from /opt/include, not from this build\n"
                                  "  the compiler adds it\n"
                                  "  allow llvm\n" END;
    assert_matches(assert_cause("llvm/A.h came from /opt/include", log), "^cure: allow llvm$");
}

TEST(a_build_made_with_crosstie_is_not_told_to_use_it) {
    const char *printed = assert_cause(ENVIRONMENT, OUR_COMPILE "cc: line 2: SITE_ROOT: unbound variable");
    ASSERT_HAS(printed, "env.keep");
    ASSERT_LACKS(printed, "crosstie bazel");
}

static const char *repeated(const char *text, size_t times) {
    ct_buffer all = {0};
    for (size_t i = 0; i < times; i++) {
        ct_buffer_put(cx, &all, text);
    }
    return ct_buffer_text(all);
}

TEST(control_characters_are_not_passed_on) {
    static const char start[] = COMPILE "a.cc:1:2: error: \033]0;title\a\033[2J\033c\b\0\x7f\xc2\x9b";
    ct_buffer log = {0};
    ct_buffer_add(cx, &log, start, sizeof start - 1);
    ct_buffer_put(cx, &log, repeated("\u00e9", 900));
    put_bytes(log.data, log.length);

    result found = diagnose_file("build.log");
    ASSERT_INT(found.status, CT_FAILED);
    ASSERT(ct_has_prefix(found.printed, "no cause found"));
    assert_matches(found.printed, "^first error:\n(.*\n)?.*\u00e9\\.\\.\\.$");
    /* Any other byte is a control character, or a part of a character that was cut in two. */
    for (const char *at = ct_replace(cx, found.printed, "\u00e9", ""); *at; at++) {
        ASSERT((*at >= ' ' && *at <= '~') || *at == '\n');
    }
}

/* ---- Awkward files ---- */

TEST(a_huge_line_hides_nothing_after_it) {
    const char *log = CT_CONCAT(cx, repeated("xxxxxxxxxx", 500000), "\n" NO_PYTHON_LOG);
    assert_matches(assert_cause(NO_PYTHON, log), "^  3: /usr/bin/env");
}

TEST(a_truncated_gzip_is_read_as_far_as_it_goes) {
    ct_buffer log = {0};
    ct_buffer_put(cx, &log, NO_PYTHON_LOG END);
    for (int i = 0; i < 9000; i++) {
        ct_buffer_print(cx, &log, "line %d\n", i);
    }
    put_gzip(log.data);
    struct stat packed;
    ASSERT(stat("build.log", &packed) == 0 && truncate("build.log", packed.st_size / 2) == 0);
    ASSERT_HAS(assert_names_cause(diagnose_file("build.log"), NO_PYTHON), "gzip data is truncated");
}

static void assert_refused(const char *message) {
    ASSERT_FAILS(diagnose_file("build.log"), CT_BAD_INPUT, message);
    ASSERT_HAS(cx->error, "build.log");
}

TEST(an_empty_file_is_refused) {
    put("build.log", "");
    assert_refused("is empty");
    put("build.log", "\n \n");
    assert_refused("is empty");
    put_gzip("");
    assert_refused("is empty");
}

TEST(random_bytes_are_refused) {
    char bytes[9000];
    uint32_t state = 1;
    for (size_t i = 0; i < sizeof bytes; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = (char)(state >> 24);
    }
    put_bytes(bytes, sizeof bytes);
    assert_refused("is binary");
}

TEST(utf16_is_refused) {
    ct_buffer log = {0};
    ct_buffer_put(cx, &log, "\xff\xfe");
    for (const char *at = NO_PYTHON_LOG; *at; at++) {
        ct_buffer_add(cx, &log, (char[]){*at, 0}, 2);
    }
    put_bytes(log.data, log.length);
    assert_refused("is binary");
}

TEST(a_gzip_header_alone_is_refused) {
    put_gzip("text");
    ASSERT(truncate("build.log", 10) == 0);
    assert_refused("truncated");
}

TEST(cause_a_proto_file_in_two_libraries) {
    assert_cause("register the same .proto", "[libprotobuf ERROR google/protobuf/descriptor_database.cc:642] File "
                                             "already exists in database: xla/xla_data.proto\n");
}
