/* Every sign, with the messages that show it. To add a sign, add an entry here and nothing else.
 *
 *     CT_DEFINE_SIGN(name, .kind = ..., .patterns = ..., .unless = ...)
 *
 * ct_sign_definition in sign.h describes the fields. sign.h includes this file to make the enum, and sign.c to make
 * the table, so it has no include guard. */
#ifdef CT_DEFINE_SIGN

/* ---- The structure of Bazel's output ---- */

/* A path or an option that only Bazel prints. */
CT_DEFINE_SIGN(CT_SIGN_BAZEL_OUTPUT, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("bazel-out/", "/_bazel_", "^external/", "from external/", "--verbose_failures",
                                    "--sandbox_debug", "execroot/", ".bzl\", line", "Error in fail",
                                    "Error in download", "could not download Bazel"))
/* A line in the form of Bazel's errors. pip and others use it too. */
CT_DEFINE_SIGN(CT_SIGN_ERROR_LINE, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("ERROR: ", "FATAL: ", "^Loading: ", "^Analyzing: ", "bazel build", "bazel test"))
/* The ERROR line that comes before the output of a failed action or repository rule. */
CT_DEFINE_SIGN(CT_SIGN_ERROR_HEADING, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("ERROR: *BUILD", "ERROR: *.bzl:", "^ERROR: * failed", "^ERROR: An error occurred",
                                    "^ERROR: no such ", "^ERROR: Skipping", "^ERROR: Error computing",
                                    "^ERROR: error loading", "^ERROR: Failed to load", "^ERROR: While resolving",
                                    "^ERROR: cc_toolchain", "^ERROR: *WORKSPACE:", "^ERROR: *MODULE.bazel",
                                    "^ERROR: *module extension", "^ERROR: *no such package",
                                    "compilation of rule '*failed", "Linking of rule '*failed",
                                    "Executing genrule * failed", "inclusion(s) *in rule"))
/* Any other message from Bazel, which ends the output of the action before it. */
CT_DEFINE_SIGN(CT_SIGN_OTHER_MESSAGE, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^INFO: ", "^DEBUG: ", "^SUBCOMMAND: ", "^WARNING: /", "Starting local Bazel",
                                    "Extracting Bazel", "INFO: Analy", "INFO: Found "))
/* The line that comes before a command, or before the output of an action that passed. */
CT_DEFINE_SIGN(CT_SIGN_OUTPUT_HEADING, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("INFO: From ", "SUBCOMMAND: #"))
/* The summary at the end of a build. */
CT_DEFINE_SIGN(CT_SIGN_BUILD_ENDS, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("Target *failed to build", "Build did NOT complete", "Use --verbose_failures",
                                    "ERROR: Build failed. Not running", "Elapsed time: *Critical Path"))
/* The summary of a build that passed. */
CT_DEFINE_SIGN(CT_SIGN_BUILD_PASSED, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("Build completed successfully"))
/* The output of a test, or of `bazel run`, follows. */
CT_DEFINE_SIGN(CT_SIGN_PROGRAM_STARTS, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("INFO: Running command line", "= Test output for "))
/* A test failed or timed out. */
CT_DEFINE_SIGN(CT_SIGN_TEST_FAILED, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^FAIL: //", "^FAIL: @", "^TIMEOUT: //", " FAILED in ", "^Executed *fail*ly."))
/* A heading from Bazel before 0.4, which printed it after the action's output. */
CT_DEFINE_SIGN(CT_SIGN_HEADING_COMES_LAST, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("BadExitStatusException"))

/* ---- What failed, and how it was run ---- */

/* What failed is an action, and not loading, analysis or a download. */
CT_DEFINE_SIGN(CT_SIGN_ACTION, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("failed: (", "failed (Exit", "failed (Abort", "failed: error executing",
                                    "Executing genrule "))
/* The action compiles or links C or C++. */
CT_DEFINE_SIGN(CT_SIGN_C_ACTION, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS(": Compiling ", "C++ compilation of", ": Linking ", "Linking of rule", "CppCompile",
                                    "CppLink"))
/* The source is C, so it has no use for the C++ library's headers. */
CT_DEFINE_SIGN(CT_SIGN_C_SOURCE, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS(": Compiling *.c failed", ": Compiling *.c [for"))
/* The action builds a tool that the build itself runs. */
CT_DEFINE_SIGN(CT_SIGN_FOR_TOOL, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("[for tool]", "[for host]", "^bazel-out/host/*fatal error",
                                    "^bazel-out/*-exec*fatal error"))
/* --verbose_failures lists the action's environment, so a variable that is not listed was not set. */
CT_DEFINE_SIGN(CT_SIGN_ENVIRONMENT_SHOWN, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("exec env -"))
/* The command line of a compile or a link. */
CT_DEFINE_SIGN(CT_SIGN_COMPILER_COMMAND, .kind = CT_BACKGROUND, .patterns = CT_TEXTS(" @bazel-out/", " -o bazel-out/"))
/* One of crosstie's wrappers, so the build was made with crosstie. */
CT_DEFINE_SIGN(CT_SIGN_OUR_WRAPPER, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("_toolchain/cc-*-*-*-*-*/bin/", "_toolchain/py*-*-*-*-*/bin/python"))
/* Something else shows that the build was made with crosstie. */
CT_DEFINE_SIGN(CT_SIGN_OUR_BUILD, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^crosstie: * generated for Bazel", "^crosstie: * unchanged, for Bazel",
                                    "CROSSTIE_SHELL=", "crosstie_toolchain/bazelrc", "+ crosstie bazel ",
                                    "$ crosstie bazel "))
/* The command runs the machine's compiler, directly or through a generated toolchain. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_SITE_DRIVER, .kind = CT_BACKGROUND)
/* The command runs a compiler script that belongs to the project. Also found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_PROJECT_DRIVER, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("crosstool_wrapper_driver"))
/* A part of a compiler, its wrapper or its licence manager is named. */
CT_DEFINE_SIGN(CT_SIGN_COMPILER_NAMED, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("cc1plus", "/cc1:", "'cc1'", "collect2", "cc_wrapper.sh", "from Spack", "FLEXlm"))
/* Autoconf or CMake is trying things, and some are meant to fail. */
CT_DEFINE_SIGN(CT_SIGN_CONFIGURE_PROBE, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^checking for ", "^checking whether ", "conftest", "CMakeFiles/cmTC",
                                    "Performing Test ", "Looking for *found",
                                    "^configure:", "rules_foreign_cc: Build failed"))

/* ---- What the user had set up ---- */

/* An rc file or a --config chooses a toolchain, other than one that was generated for this machine. */
CT_DEFINE_SIGN(CT_SIGN_RC_TOOLCHAIN, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("config definition *--crosstool_top", "' options: *--crosstool_top",
                                    "config definition *--extra_toolchains*cc"),
               .unless = CT_TEXTS("//bazel_toolchain", "//custom_toolchain", "//crosstie_toolchain"))
/* A variable or a flag says where headers are. */
CT_DEFINE_SIGN(CT_SIGN_INCLUDE_SETTING, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("CPATH=", "CPATH set to", "env=CPATH", "env CPATH",
                                    "_INCLUDE_PATH=", "CPPFLAGS=*-I/", "CPPFLAGS=*-isystem"))
/* A variable or a flag says where libraries are. */
CT_DEFINE_SIGN(CT_SIGN_LINK_SETTING, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^LIBRARY_PATH=", " LIBRARY_PATH", "=LIBRARY_PATH", "LDFLAGS=*-L",
                                    "LDFLAGS set to *-L"))
/* PYTHONPATH is set. */
CT_DEFINE_SIGN(CT_SIGN_PYTHON_PATH, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("PYTHONPATH=", "PYTHONPATH set to", "env=PYTHONPATH", "env PYTHONPATH"))
/* The user chose a Python other than the system's. */
CT_DEFINE_SIGN(CT_SIGN_CONFIGURED_PYTHON, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("PYTHON_BIN_PATH=", "Python binary path: "),
               .unless = CT_TEXTS("PYTHON_BIN_PATH=/usr/bin/", "path: /usr/bin/"))
/* Some flags ask for link-time optimisation. */
CT_DEFINE_SIGN(CT_SIGN_LTO_FLAG, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("-flto"))
/* The project builds its own LLVM. */
CT_DEFINE_SIGN(CT_SIGN_BUILDS_LLVM, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("external/llvm-project", "@llvm-project", "+llvm-project", "~llvm-project"))

/* ---- Errors in general ---- */

/* An error from any program. */
CT_DEFINE_SIGN(CT_SIGN_ANY_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: ", "Error: ", "Error in ", "ERROR: ", "FATAL: ", "error #",
                                    "undefined reference", ": cannot ", ": not found", "command not found",
                                    "No such file", "Segmentation fault", "Killed"))
/* A compiler's error about a line of source. line.c requires the line number. */
CT_DEFINE_SIGN(CT_SIGN_SOURCE_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS(": error: ", ": fatal error: ", "): error"))
/* A warning or a note. */
CT_DEFINE_SIGN(CT_SIGN_WARNING, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("warning: ", "Warning: ", "WARNING: ", ": note: "))
/* The program ran out of memory or disk space, or crashed. */
CT_DEFINE_SIGN(CT_SIGN_KILLED, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Killed", "out of memory", "memory exhausted", "Cannot allocate memory",
                                    "No space left on", "internal compiler error"))
/* The machine ran out of memory or disk space. A crash may be the compiler's fault, and this is not. */
CT_DEFINE_SIGN(CT_SIGN_EXHAUSTED, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Killed signal terminated", "out of memory allocating", "memory exhausted",
                                    "LLVM ERROR: out of memory", "No space left on", "Disk quota exceeded"))
/* Bazel could not download a file, or got another than the project expects. */
CT_DEFINE_SIGN(CT_SIGN_NO_DOWNLOAD, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Error downloading [", "Error accessing registry", "Checksum was * but wanted"))
/* A rule names a target that does not exist, or that it may not use. */
CT_DEFINE_SIGN(CT_SIGN_BAD_LABEL, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("no such target '", "rule '*' does not exist", "is not visible from",
                                    "missing input file '"),
               .unless = CT_TEXTS("local_config_", "toolchain", "crosstool", "platforms", "bazel_tools", "rules_cc"))
/* The first line of a message from crosstie. */
CT_DEFINE_SIGN(CT_SIGN_OUR_MESSAGE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("^crosstie: ", "^Error in fail: crosstie: "))
/* A message from crosstie that reports a success. */
CT_DEFINE_SIGN(CT_SIGN_OUR_REPORT, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("^crosstie: * generated for Bazel", "^crosstie: * unchanged, for Bazel",
                                    "^crosstie: the bundle is enough"))
/* No message of Bazel's follows it. Found by log_scan.c. */
CT_DEFINE_SIGN(CT_SIGN_LAST_WORD, .kind = CT_BACKGROUND)
/* Starlark called fail(). */
CT_DEFINE_SIGN(CT_SIGN_STARLARK_FAILED, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("^Error in fail:"))
/* crosstie rejected an installed header. */
CT_DEFINE_SIGN(CT_SIGN_OUR_HEADER_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("crosstie: * came from *not from this build"))
/* Bazel saw an input change under an action. */
CT_DEFINE_SIGN(CT_SIGN_MODIFIED_INPUT, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("modified during execution", "changed during the build"))

/* ---- Choosing the toolchain ---- */

/* No C++ toolchain fits the platform, and it is one that crosstie may serve. */
CT_DEFINE_SIGN(CT_SIGN_NO_TOOLCHAIN, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("does not contain a toolchain for", "Unable to find a CC toolchain",
                                    "toolchains found for types*cpp:toolchain_type", "No toolchain found for cpu"),
               .unless = CT_TEXTS("ios_", "android", "armeabi", "windows", "wasm", "C:/"))
/* A file of crosstie's package is gone. */
CT_DEFINE_SIGN(CT_SIGN_NO_PACKAGE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("no such package '*crosstie_toolchain'", "missing input file '*crosstie_toolchain:",
                                    "cannot load '*crosstie_toolchain:", ".bazelrc file '*crosstie_toolchain/"))
/* make or a shell does not find a toolchain's program. */
CT_DEFINE_SIGN(CT_SIGN_LOST_COMPILER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("_toolchain/cc-*/bin/*: No such file", "_toolchain/cc-*/bin/*: not found",
                                    "cc_wrapper.sh: No such file", "cc_wrapper.sh: not found",
                                    "^make*: external/*cc: No such file", "^make*: external/*clang: No such file"),
               .unless = CT_TEXTS("error: ", "error executing"))

/* ---- Repositories ---- */

/* A flag, a downloader's configuration or crosstie's false proxy forbids the download. */
CT_DEFINE_SIGN(CT_SIGN_DOWNLOADS_OFF, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("download is disabled", "fetching repositories is disabled", "rewriter blocked all",
                                    "downloads-are-off"))
/* A server's name does not resolve. */
CT_DEFINE_SIGN(CT_SIGN_NO_HOST, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Unknown host: ", "UnknownHostException", "Could not resolve host",
                                    "Could not resolve proxy", "unable to resolve host", "failure in name resolution",
                                    "Name or service not known", "dial tcp*no such host", "getaddrinfo E"))
/* A server does not answer. */
CT_DEFINE_SIGN(CT_SIGN_UNREACHABLE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("onnect timed out", "Connection timed out", "Connection refused",
                                    "Network is unreachable", "No route to host", "Failed to connect to",
                                    "Read timed out", "Connection reset", "Unable to tunnel through proxy", "dial tcp"))
/* It is the registry that failed. */
CT_DEFINE_SIGN(CT_SIGN_REGISTRY_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Error accessing registry", "Failed to fetch registry file"))
/* TLS rejects the server. */
CT_DEFINE_SIGN(CT_SIGN_BAD_CERTIFICATE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("PKIX path ", "SSL certificate problem", "certificate verification failed",
                                    "x509: certificate", "CERTIFICATE_VERIFY_FAILED", "trustAnchors parameter"))
/* A download has another hash than its pin. */
CT_DEFINE_SIGN(CT_SIGN_WRONG_CHECKSUM, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Checksum was * but wanted", "does not match expected SHA",
                                    "DO NOT MATCH THE HASHES"))
/* A server wants a login, or blocks the request. */
CT_DEFINE_SIGN(CT_SIGN_REFUSED, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("GET returned 401", "GET returned 403", "GET returned 429",
                                    "Authentication failed for", "could not read Username",
                                    "Permission denied (publickey", "returned error: 403",
                                    "Host key verification failed"))
/* A server has no such file, ref or module. */
CT_DEFINE_SIGN(CT_SIGN_GONE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("GET returned 404", "GET returned 410", "ouldn't find remote ref", "not our ref",
                                    "not found in registries", "Could not parse object"))
/* pip found nothing to install. */
CT_DEFINE_SIGN(CT_SIGN_NO_WHEEL, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("No matching distribution found"))
/* pip could not connect. It only warns of that. */
CT_DEFINE_SIGN(CT_SIGN_PIP_RETRIES, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("Retrying (Retry(*connection broken"))
/* Nothing declares a repository of that name. */
CT_DEFINE_SIGN(CT_SIGN_UNDECLARED_REPOSITORY, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("epository '*' is not defined", "epository '*' could not be resolved",
                                    "No repository visible as"))
/* A local repository's folder is missing or empty. */
CT_DEFINE_SIGN(CT_SIGN_NO_FOLDER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("repository's path is *does not exist", "No WORKSPACE file found in",
                                    "or WORKSPACE file found in", "is not an existing directory"))
/* A repository's patch does not apply. */
CT_DEFINE_SIGN(CT_SIGN_BAD_PATCH, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("Error applying patch"))
/* Bazel takes nothing over http without a hash. */
CT_DEFINE_SIGN(CT_SIGN_PLAIN_HTTP, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("No URLs left after removing plain http"))
/* Bazelisk could not get Bazel. */
CT_DEFINE_SIGN(CT_SIGN_NO_BAZEL, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("could not download Bazel"))

/* ---- Headers ---- */

/* The line is about a header of an installed LLVM. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_INSTALLED_LLVM, .kind = CT_BACKGROUND)
/* The line is about an installed header of another library in vendored.c. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_INSTALLED_LIBRARY, .kind = CT_BACKGROUND)
/* One action names both the installed and the project's copy of a library. Found by log_scan.c. */
CT_DEFINE_SIGN(CT_SIGN_ALSO_VENDORED, .kind = CT_SYMPTOM)
/* LLVM, MLIR or protobuf lacks a name, as when headers of two versions are mixed. */
CT_DEFINE_SIGN(CT_SIGN_NAME_MISSING, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("is not a member of 'llvm", "is not a member of 'mlir", "no member named *'llvm",
                                    "no member named *'mlir", "llvm-project/*undeclared identifier",
                                    "protobuf/*undeclared identifier", "protobuf/*unknown type name"))
/* The C++ library's #include_next finds no C header. Under external/, a downloaded compiler lacks its sysroot. */
CT_DEFINE_SIGN(CT_SIGN_INCLUDE_NEXT, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("/cstdlib:*stdlib.h: No such", "/cstdlib:*'stdlib.h' file not",
                                    "/cmath:*math.h: No such", "/cmath:*'math.h' file not",
                                    "tried including <*but didn't find libc++"),
               .unless = CT_TEXTS("external/"))
/* Bazel rejects a header that the action read. */
CT_DEFINE_SIGN(CT_SIGN_UNDECLARED_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("inclusion(s) *in rule", "is missing dependency declarations",
                                    "non-builtin files with"))
/* Bazel's list of rejected headers has one from the compiler or the machine. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_HOST_HEADER, .kind = CT_SYMPTOM)
/* An undeclared header is in a home, which log_scan.c finds to be outside the project. */
CT_DEFINE_SIGN(CT_SIGN_HOME_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("^'/home/*/include/", "^'/Users/*/include/"),
               .unless = CT_TEXTS("external/", "execroot/", "bazel-out/"))
/* An undeclared file is one of the module maps of layering_check. */
CT_DEFINE_SIGN(CT_SIGN_UNDECLARED_MAP, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("^'bazel-out/*.cppmap'"))
/* An error's note is about a header at a path such as repositories.site gives it. */
CT_DEFINE_SIGN(CT_SIGN_SERVED_HEADER, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("^external/*/include/*: note: "))
/* Bazel rejects an include folder in a rule's flags. */
CT_DEFINE_SIGN(CT_SIGN_OUTSIDE_DIR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("include path '/*outside of the execution root"))
/* A header that comes with the compiler was not found. */
CT_DEFINE_SIGN(CT_SIGN_NO_BUILTIN_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: 'stddef.h' file not", "error: stddef.h: No such",
                                    "error: 'stdarg.h' file not", "error: stdarg.h: No such",
                                    "no include path in which to search for"))
/* A header of the C++ library was not found. line.c requires a standard name. */
CT_DEFINE_SIGN(CT_SIGN_NO_CXX_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("fatal error: '*' file not found", "fatal error: *: No such file"))
/* Under layering_check, a header is in no module map. line.c requires a standard name. */
CT_DEFINE_SIGN(CT_SIGN_UNMAPPED_HEADER, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("a module exporting '"))
/* A header was not found. */
CT_DEFINE_SIGN(CT_SIGN_NO_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("fatal error: *.h*: No such file", "fatal error: *.inc: No such file",
                                    "error: '*.h*' file not found", "error: '*.inc' file not found"))
/* The missing header is Python's. */
CT_DEFINE_SIGN(CT_SIGN_NO_PYTHON_HEADER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: Python.h: No such", "error: 'Python.h' file not"))
/* The header is included with <>, or line.c finds it in vendored.c. */
CT_DEFINE_SIGN(CT_SIGN_LIBRARY_HEADER, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("#include <*.h"))

/* ---- Flags ---- */

/* The compiler does not take a flag. gcc mentions an unknown -Wno- only beside another message. */
CT_DEFINE_SIGN(CT_SIGN_REJECTED_FLAG, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: unrecognized command*line option", "error: unknown argument",
                                    "error: unknown warning option", "error: unsupported option '",
                                    "error: bad value *-march=", "error: unknown target CPU",
                                    "error: invalid value '*' in '-std=", "error: '-Werror=*no option"),
               .unless = CT_TEXTS("line option '-Wno-", "line option \"-Wno-"))
/* The linker does not take a flag. */
CT_DEFINE_SIGN(CT_SIGN_REJECTED_LINK_FLAG, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("ld: unrecognized option", "ld.bfd: unrecognized option", "ld: unknown option",
                                    "ld.gold: *: unknown option", "ld.lld: error: unknown argument",
                                    "mold: *unknown command line option"))
/* A flag that Bazel's toolchain passes only to gold and lld, or its garbled choice of one, is rejected. */
CT_DEFINE_SIGN(CT_SIGN_OTHER_LINKER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("unrecognized option '--start-lib", "unknown option: --start-lib",
                                    "line option '-fuse-ld=--", "line option '-fuse-ld=/"))
/* A source says that it needs a later C++ standard. */
CT_DEFINE_SIGN(CT_SIGN_OLD_STANDARD, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS(
                   "error: *C++ versions less than C++", "error: *requires at least C++",
                   "error: *only available with *-std=c++", "error: *support for the ISO C++ 20",
                   "error: *requires C++1", "error: *requires C++2", "error: *C++* or later is required",
                   "error: *only supports C++", "error: no * named 'optional' in namespace 'std'",
                   "error: no * named 'string_view' in namespace 'std'",
                   "error: no * named 'variant' in namespace 'std'", "error: no * named 'span' in namespace 'std'",
                   "error: no * named 'filesystem' in namespace 'std'",
                   "error: no * named 'make_unique' in namespace 'std'",
                   "error: no template named '*_t' in namespace 'std'",
                   "error: no template named '*_v' in namespace 'std'", "error: unknown type name 'concept'"))
/* gcc says so in a note to an error. */
CT_DEFINE_SIGN(CT_SIGN_STANDARD_NOTE, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("note: *only available from C++", "note: *only available with *-std="))
/* An error is a warning by nature. Without -Werror, only in another's code is it likely to be a new one. */
CT_DEFINE_SIGN(CT_SIGN_WARNING_IS_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: *[-Werror", "^external/*error: *[-W"),
               .unless = CT_TEXTS("[-Wtemplate-body", "line option '-Wno-"))
/* Older compilers took this code, and a flag makes a new one take it. */
CT_DEFINE_SIGN(CT_SIGN_OLD_CODE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: *[-fpermissive]", "error: *[-Wimplicit-", "error: *[-Wint-conversion",
                                    "error: *[-Wincompatible-"))
/* An intrinsic needs a -m flag. */
CT_DEFINE_SIGN(CT_SIGN_NO_CPU_FLAG, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("target specific option mismatch", "requires target feature",
                                    "needs target feature", "error: *instruction set not enabled",
                                    "error: *needs isa option"))
/* nvcc's headers reject the host compiler. */
CT_DEFINE_SIGN(CT_SIGN_NEW_HOST_COMPILER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("unsupported GNU version", "unsupported clang version"))
/* nvcc, ptxas or clang does not know a GPU. */
CT_DEFINE_SIGN(CT_SIGN_UNKNOWN_GPU, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("nsupported gpu architecture", "nsupported CUDA gpu architecture",
                                    "is not defined for option 'gpu-name'"))

/* ---- Linking ---- */

/* The linker did not find a -l library, other than the compiler's own. */
CT_DEFINE_SIGN(CT_SIGN_NO_LIBRARY, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("cannot find -l", "unable to find library -l", "library not found for -l",
                                    "ld: library '*' not found", "mold: *library not found"),
               .unless = CT_TEXTS("stdc++", "-lc++", "-lgcc"))
/* The linker did not find one of the compiler's own libraries or start files. */
CT_DEFINE_SIGN(CT_SIGN_NO_RUNTIME_LIBRARY, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("find -lstdc++", "find -l:libstdc++", "find -lc++", "find -lgcc",
                                    "library -lstdc++", "library -lc++", "library -lgcc", "cannot find crt*.o",
                                    "cannot open crt*.o", "cannot find Scrt1.o", "cannot open Scrt1.o",
                                    "libclang_rt.*No such file"),
               .unless = CT_TEXTS("c++fs", "c++exp"))
/* ar or the linker lacks the plugin for -flto objects. ar only warns of that. */
CT_DEFINE_SIGN(CT_SIGN_NO_LTO_PLUGIN, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS("plugin needed to handle lto", "LLVMgold.so: *load*plugin"))
/* An archive has no list of its symbols. */
CT_DEFINE_SIGN(CT_SIGN_NO_INDEX, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("bazel-out/*rchive has no index", "bazel-out/*no archive symbol table"))
/* gold crashed. */
CT_DEFINE_SIGN(CT_SIGN_GOLD_CRASHED, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("ld.gold: internal error"))
/* The linker did not find a library that another library needs. It only warns of that. */
CT_DEFINE_SIGN(CT_SIGN_NO_NEEDED_LIBRARY, .kind = CT_BACKGROUND,
               .patterns = CT_TEXTS(", needed by *not found (try using -rpath"))
/* The linker did not find a symbol. */
CT_DEFINE_SIGN(CT_SIGN_UNDEFINED_SYMBOL, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("undefined reference to", "undefined symbol: ", ", referenced from:"))
/* The undefined symbol belongs to the C++ runtime. */
CT_DEFINE_SIGN(CT_SIGN_CXX_RUNTIME_SYMBOL, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("__gxx_personality_v0", "std::ios_base::Init::Init()",
                                    "operator new(unsigned long)", "operator delete(void", "__cxa_begin_catch",
                                    "vtable for __cxxabiv1", "to 'std::cout'", "__ubsan_vptr_type_cache",
                                    "__ubsan_handle_dynamic_type", "__ubsan_handle_function_type"))
/* The undefined symbol belongs to a library of the system, or to OpenMP's or a sanitizer's. */
CT_DEFINE_SIGN(CT_SIGN_SYSTEM_SYMBOL, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("omp_get_", "GOMP_", "__kmpc_", "pthread_", "dlopen", "dlsym", "clock_gettime",
                                    "shm_open", "__atomic_", "__asan_", "__tsan_", "__gcov_"))
/* The undefined symbol's name depends on the C++ library's ABI. */
CT_DEFINE_SIGN(CT_SIGN_ABI_SYMBOL, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("std::__cxx11::", "[abi:cxx11]", "std::__1::", "std::string", "std::basic_string<"))
/* lld finds no main, as when it takes gcc's -flto objects for empty ones. */
CT_DEFINE_SIGN(CT_SIGN_LLD_LACKS_MAIN, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("ld.lld: error: undefined symbol: main"), .unless = CT_TEXTS("main(", "main_"))
/* An object is for another machine or word size than the link. */
CT_DEFINE_SIGN(CT_SIGN_OTHER_OBJECT_FORMAT, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("is incompatible with elf", "is incompatible with *output", "incompatible target",
                                    "file in wrong format"))
/* The linker rejects an absolute relocation. */
CT_DEFINE_SIGN(CT_SIGN_NOT_PIC, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("recompile with -fPI"))
/* GNU ld says why it makes the stack executable, which --fatal-warnings turns into a failure. */
CT_DEFINE_SIGN(CT_SIGN_STACK_WARNING, .kind = CT_BACKGROUND, .patterns = CT_TEXTS("implies executable stack"))

/* ---- Starting the compiler and its helpers ---- */

/* A program lacks an environment variable or its licence. */
CT_DEFINE_SIGN(CT_SIGN_NO_VARIABLE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("must be run from Spack", "checkout FLEXlm", "A license for *could not be",
                                    ": parameter not set", ": parameter null or not set", ": unbound variable",
                                    "variable * not set", "variable * must be set", "_LICENSE_FILE* not set",
                                    "Error: SDKROOT not set", "Error: DEVELOPER_DIR not set"))
/* Bazel found no compiler to make its default toolchain from. */
CT_DEFINE_SIGN(CT_SIGN_NO_COMPILER, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("Cannot find gcc or CC"))
/* The compiler or the sandbox cannot start a program such as as, ld or cc1plus. */
CT_DEFINE_SIGN(CT_SIGN_NO_HELPER, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error trying to exec '*No such file", "cannot execute '*No such file",
                                    "cannot find 'ld'", "invalid linker name in", "Executable \"*doesn't exist",
                                    "execvp(/*No such file"),
               .unless = CT_TEXTS("/bash", "/java"))
/* The assembler or the linker rejects what a newer compiler writes. */
CT_DEFINE_SIGN(CT_SIGN_OLD_BINUTILS, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("error: *unsupported reloc 4", "unrecognized relocation (0x2",
                                    "Unknown attribute kind *Producer: 'LLVM", "Invalid record *Producer: 'LLVM",
                                    "/usr/bin/ld*--push-state: unknown", "/usr/bin/ld*initialize decompress status",
                                    "/usr/bin/ld*unknown type [0x13] section", "as: unrecognized option '--gdwarf",
                                    "unknown .loc sub-directive"))
/* The assembler does not know an instruction of a recent CPU. */
CT_DEFINE_SIGN(CT_SIGN_NEW_INSTRUCTION, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("such instruction: 'v", "such instruction: v", "such instruction: 'shlx",
                                    "such instruction: 'mulx", "unsupported instruction 'v",
                                    "unknown architectural extension"))
/* ccache failed, or the sandbox hides a compiler under /tmp. */
CT_DEFINE_SIGN(CT_SIGN_LAUNCHER_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("ccache: *Read-only file system", "ccache: error: Could not find compiler",
                                    "ccache: error: *HOME", "ccache: error: *Permission denied",
                                    "execvp(/tmp/*No such file"))
/* The system refused a command for its length. */
CT_DEFINE_SIGN(CT_SIGN_COMMAND_TOO_LONG, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("Argument list too long"))
/* The BUILD file of Bazel's default toolchain does not parse. */
CT_DEFINE_SIGN(CT_SIGN_BAD_QUOTING, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("local_config_cc/BUILD:*syntax error", "local_config_cc/BUILD:*invalid escape"))

/* ---- Running a program ---- */

/* The dynamic loader lacks a library or a version of one, other than those that no toolchain supplies. */
CT_DEFINE_SIGN(CT_SIGN_LOADER_ERROR, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS(": error while loading shared libraries: *cannot open",
                                    "version *GLIBCXX_*not found", "version *CXXABI_*not found",
                                    "version 'GCC_*not found"),
               .unless = CT_TEXTS(": libcuda.so", ": libtensorflow", ": liblib", "_Slib", "libtinfo.so.5",
                                  "/androidsdk/"))
/* The loader's error is about a program that the build made. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_TOOL_UNLOADABLE, .kind = CT_SYMPTOM)
/* The loader's error is about an installed program. Found by line.c. */
CT_DEFINE_SIGN(CT_SIGN_SITE_UNLOADABLE, .kind = CT_SYMPTOM)
/* The loader refuses a library that asks for an executable stack. */
CT_DEFINE_SIGN(CT_SIGN_EXECUTABLE_STACK, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("cannot enable executable stack"))
/* A shell, env or make does not find a program by its name. */
CT_DEFINE_SIGN(CT_SIGN_NO_PROGRAM, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS(": command not found", "^/bin/sh: *: not found", "bin/env: *: No such file",
                                    "^make*: Command not found"),
               .unless = CT_TEXTS("python", "error executing"))
/* A program does not find what a variable of the shell would locate. */
CT_DEFINE_SIGN(CT_SIGN_LOST_VARIABLE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("HOME: unbound variable", "HOME is not defined", "HOME is not set",
                                    "KeyError: 'HOME'", "not found in the pkg-config search path",
                                    "Can't locate *.pm in @INC", "PATH: unbound variable", "ROOT: unbound variable"))
/* The loader of macOS lacks a library. */
CT_DEFINE_SIGN(CT_SIGN_NO_DYLIB, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("Library not loaded: @rpath/"))
/* A program that the build made is for another kind of machine. */
CT_DEFINE_SIGN(CT_SIGN_WRONG_MACHINE, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("bazel-out/*: cannot execute binary file", "bazel-out/*Exec format error",
                                    "bazel-out/*Bad CPU type in executable"))
/* A tool met an illegal instruction. In a compile that is a crash, and on Windows an exit status. */
CT_DEFINE_SIGN(CT_SIGN_WRONG_CPU, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("Illegal instruction*bazel-out/", "(Illegal instruction): "),
               .unless = CT_TEXTS(": Compiling ", "compilation of", ".exe"))

/* ---- Python ---- */

/* A script found no interpreter, and not because of its line endings or permissions. */
CT_DEFINE_SIGN(CT_SIGN_NO_PYTHON, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("bin/env: 'python", "bin/env: python", "^env: 'python", "^env: python",
                                    "^env: *python*: No such file", "bin/env: *python*: No such file",
                                    "python: command not found", "python3: command not found", "python: not found",
                                    "python3: not found", "bin/python*: bad interpreter",
                                    "Could not find python binary", "attempting to use the default Python toolchain"),
               .unless = CT_TEXTS("\\r", "^M", "Permission denied", "too long"))
/* Python cannot start. line.c adds the loader's errors about it. */
CT_DEFINE_SIGN(CT_SIGN_PYTHON_BROKEN, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("No module named 'encodings'", "Fatal Python error: *encoding"))
/* Python did not find a module. */
CT_DEFINE_SIGN(CT_SIGN_NO_MODULE, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("Error: No module named"))
/* A traceback goes through a program of `pip install --user`. */
CT_DEFINE_SIGN(CT_SIGN_USERS_PROGRAM, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("File \"*/.local/bin/"))
/* A traceback goes through the system's Python. */
CT_DEFINE_SIGN(CT_SIGN_SYSTEM_PYTHON, .kind = CT_SYMPTOM,
               .patterns = CT_TEXTS("File \"/usr/lib/python", "File \"/usr/lib64/python"))

/* protobuf aborts a process in which a .proto file is registered twice. */
CT_DEFINE_SIGN(CT_SIGN_DUPLICATE_PROTO, .kind = CT_SYMPTOM, .patterns = CT_TEXTS("File already exists in database"))

#endif
