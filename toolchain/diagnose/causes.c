#include "diagnose/causes.h"

static const ct_cause SHADOWED_HEADER = {
    .summary = "an installed header was used in place of the project's own",
    .reason = "CPATH, an -I flag or the compiler itself puts a host folder ahead of the project's -isystem folders.",
    .cure = "Build with `crosstie bazel ...`, which searches the project's folders first and hides an installed LLVM.",
    .cure_with_crosstie = "Add the header's folder, such as absl, to headers.hide in crosstie.yaml.",
};
static const ct_cause HEADER_ORDER = {
    .summary = "the C library's headers are searched before the C++ library's",
    .reason = "An -isystem or `includes` entry names the system's include folder, so #include_next finds nothing.",
    .cure = "Build with `crosstie bazel ...`, which leaves the compiler's own folders in their place.",
};
static const ct_cause UNLISTED_INCLUDE_DIR = {
    .summary = "the compiler searches folders that Bazel's toolchain does not list",
    .reason = "A symlink, a wrapper, a flag or an upgrade of the compiler gave it other folders than Bazel recorded.",
    .cure = "Build with `crosstie bazel ...`, which asks the real compiler for its folders and notices changes.",
    .cure_with_crosstie =
        "Add the library's prefix to target.prefixes in crosstie.yaml, in place of the project's own -I flag.",
};
static const ct_cause UNDECLARED_LIBRARY = {
    .summary = "the compiler read an installed library's header that the build does not declare",
    .reason = "Either it beat the project's own copy, or it is meant and Bazel's toolchain does not list its folder.",
    .cure = "Build with `crosstie bazel ...`, which searches the project's folders first and lists the compiler's own.",
    .cure_with_crosstie =
        "Add the library's prefix to target.prefixes in crosstie.yaml, in place of the project's own -I flag.",
};
static const ct_cause OUTSIDE_DIR = {
    .summary = "a rule's flags name an include folder that Bazel's toolchain does not list",
    .reason = "Bazel refuses an absolute -I or -isystem unless the compiler is known to search there.",
    .cure = "Add that folder to CPATH, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Add that folder to CPATH, and run `crosstie check TARGETS`.",
};
static const ct_cause NO_OWN_HEADER = {
    .summary = "the compiler does not find its own headers",
    .reason =
        "Under Bazel's -no-canonical-prefixes one that is reached through a symlink loses them, or they are missing.",
    .cure = "If C++ builds in your shell, build with `crosstie bazel ...`. If not, install the compiler's C++ library.",
    .cure_with_crosstie = "Install the compiler's C++ library, or name a compiler with a newer one in CXX.",
};
static const ct_cause UNMAPPED_HEADER = {
    .summary = "layering_check rejects a header of the standard library",
    .reason = "The toolchain's module map does not list the folder that the compiler found it in.",
    .cure =
        "Build with `crosstie bazel ...`, which lists the real compiler's folders, or with --features=-layering_check.",
    .cure_with_crosstie =
        "Move a -stdlib= or --sysroot from Bazel's flags to CXXFLAGS, or use --features=-layering_check.",
};
static const ct_cause REJECTED_FLAG = {
    .summary = "the compiler rejects one of the build's flags",
    .reason = "The flag is for another compiler, or for a newer version of this one.",
    .cure = "Name that compiler in CC, and run `crosstie check TARGETS`, which tries every flag before a build.",
    .cure_with_crosstie = "Name that compiler in CC, and run `crosstie check TARGETS`.",
};
static const ct_cause REJECTED_LINK_FLAG = {
    .summary = "the linker rejects one of the build's flags",
    .reason = "The flag is for another linker, or for a newer version of this one.",
    .cure = "Choose that linker, as with LDFLAGS=-fuse-ld=lld, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Choose that linker, as with LDFLAGS=-fuse-ld=lld, and run `crosstie check TARGETS`.",
};
static const ct_cause OTHER_LINKER = {
    .summary = "Bazel's toolchain is wrong about the linker",
    .reason = "It passes flags for gold or lld, and the compiler runs another linker.",
    .cure = "Build with `crosstie bazel ...`, which tries the real linker first.",
};
static const ct_cause GOLD = {
    .summary = "the linker gold crashed",
    .reason = "Bazel takes gold if it is installed, though your compiler may not.",
    .cure = "Build with `crosstie bazel ...`, which keeps the compiler's own linker.",
    .cure_with_crosstie = "Choose another linker, as with LDFLAGS=-fuse-ld=bfd.",
};
static const ct_cause OLD_STANDARD = {
    .summary = "the source needs a later C++ standard than it was compiled for",
    .reason = "Bazel passes a -std= of its own, and --cxxopt does not reach the tools that the build compiles.",
    .cure = "Build with `crosstie bazel ...`, which follows the compiler's default and CXXFLAGS.",
    .cure_with_crosstie = "Put that -std= in CXXFLAGS, or name a newer compiler in CXX.",
};
static const ct_cause NO_RUNTIME_LIBRARY = {
    .summary = "the linker does not find the compiler's own libraries",
    .reason = "Bazel links with the C driver and may name another C++ library than yours, or it is not installed.",
    .cure = "If C++ links in your shell, build with `crosstie bazel ...`. If not, install the compiler's libraries.",
    .cure_with_crosstie = "Install that library for the compiler, and run `crosstie check TARGETS`.",
};
static const ct_cause NO_LTO_PLUGIN = {
    .summary = "the archiver or the linker cannot read -flto objects",
    .reason = "Bazel takes ar and ld from the system, without the compiler's plugin.",
    .cure = "If -flto works in your shell, build with `crosstie bazel ...`, which gives ar the plugin.",
    .cure_with_crosstie = "Name the compiler's own archiver in AR, and with clang put -fuse-ld=lld in LDFLAGS.",
};
static const ct_cause LOST_HEADER = {
    .summary = "the compiler was not told where a library's headers are",
    .reason = "Bazel drops CPATH and CPPFLAGS, and --action_env does not reach the tools that the build compiles.",
    .cure = "If the header is found in your shell, build with `crosstie bazel ...`. If not, install the library.",
    .cure_with_crosstie = "Install the library, and add its prefix to target.prefixes in crosstie.yaml.",
};
static const ct_cause SWAPPED_TOOLCHAIN = {
    .summary = "the project's own toolchain replaced yours, and does not find a library",
    .reason = "A --config or an rc line chose a crosstool that has none of your -L folders.",
    .cure =
        "Build with `crosstie bazel ...`, which keeps your toolchain. `crosstie check TARGETS` tries each -l first.",
};
static const ct_cause LOST_LIBRARY = {
    .summary = "the linker was not told where a library is",
    .reason = "Bazel drops LIBRARY_PATH and LDFLAGS, and --action_env does not reach the tools that the build links.",
    .cure = "If the library links in your shell, build with `crosstie bazel ...`. If not, install it.",
    .cure_with_crosstie =
        "Install the library, add its prefix to target.prefixes in crosstie.yaml, and run `crosstie check TARGETS`.",
};
static const ct_cause COMPILER_ENVIRONMENT = {
    .summary = "the compiler lost the environment that it needs",
    .reason = "Bazel starts it under `env -`, without its licence, Spack or library variables.",
    .cure = "Build with `crosstie bazel ...`. Name a variable of your site's own under env.keep in crosstie.yaml.",
    .cure_with_crosstie = "Add the variable to env.keep in crosstie.yaml, and run `crosstie check`.",
};
static const ct_cause NO_COMPILER = {
    .summary = "Bazel cannot find the compiler",
    .reason = "It takes CC as one program on PATH, with no launcher and no flags.",
    .cure = "If $CC works in your shell, build with `crosstie bazel ...`. If not, install a compiler.",
};
static const ct_cause NO_HELPER = {
    .summary = "a program of the toolchain, such as as, ld or cc1plus, cannot be found",
    .reason = "Actions do not get your shell's PATH, and the toolchain may name a fixed path.",
    .cure = "If C++ builds in your shell, build with `crosstie bazel ...`. If not, install g++ and binutils.",
    .cure_with_crosstie = "Name the program under target.tools in crosstie.yaml, and run `crosstie check`.",
};
static const ct_cause OLD_BINUTILS = {
    .summary = "the assembler or linker is older than the compiler",
    .reason = "Bazel's toolchain takes them from /usr/bin, not from your PATH.",
    .cure = "Put the compiler's own binutils first on PATH, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Name the compiler's own as and ld under target.tools in crosstie.yaml.",
};
static const ct_cause LAUNCHER = {
    .summary = "the compiler's launcher does not work in Bazel's sandbox",
    .reason = "Actions get no HOME, cannot write outside the sandbox, and may see an empty /tmp.",
    .cure = "Build with `crosstie bazel ...`, which sets the sandbox up for ccache and for compilers under /tmp.",
    .cure_with_crosstie = "Run `crosstie check`, and see target.launcher in crosstie.yaml.",
};
static const ct_cause C_DRIVER = {
    .summary = "C++ was linked without its standard library",
    .reason = "Bazel links with the C driver, and this toolchain does not add the library that the compiler needs.",
    .cure = "Build with `crosstie bazel ...`, which links with the C++ driver.",
};
static const ct_cause BAD_QUOTING = {
    .summary = "a flag was mangled on its way into Bazel's toolchain",
    .reason = "Bazel splits BAZEL_CXXOPTS and its like at colons, and pastes them into Starlark unquoted.",
    .cure = "Put the flag in CXXFLAGS or LDFLAGS, and build with `crosstie bazel ...`, which passes it unchanged.",
};
static const ct_cause TOO_LONG = {
    .summary = "the compiler's command line is too long",
    .reason = "The system limits its size, and gcc hands all of it on in one variable of at most 128 KiB.",
    .cure = "Build with `crosstie bazel ...`, which moves long options into a response file.",
};
static const ct_cause TOOL_LIBRARIES = {
    .summary = "a program that the build made cannot load its libraries",
    .reason = "It has no rpath for them, and Bazel runs it without your LD_LIBRARY_PATH.",
    .cure = "Build with `crosstie bazel ...`, which gives tools an rpath and tests your LD_LIBRARY_PATH.",
    .cure_with_crosstie =
        "Add the library's prefix to exec.prefixes in crosstie.yaml, or set target.rpath for a target's program.",
};
static const ct_cause SITE_LIBRARIES = {
    .summary = "an installed program that the build runs cannot load its libraries",
    .reason = "Bazel runs it without your LD_LIBRARY_PATH.",
    .cure = "If it runs in your shell, `crosstie bazel ...` cures a genrule. For a rule that passes no environment,\n"
            "  which crosstie cannot reach, give the program an rpath or a wrapper script.",
    .cure_with_crosstie =
        "No toolchain reaches a rule that passes no environment: give the program an rpath or a wrapper script.",
};
static const ct_cause WRONG_MACHINE = {
    .summary = "a tool that the build runs was made for another kind of machine",
    .reason = "The target's toolchain also built the tools, or Bazel chose another than the one you named.",
    .cure = "Set CC_FOR_BUILD to the native compiler, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Name the native compiler as exec.cc in crosstie.yaml, and run `crosstie check TARGETS`.",
};
static const ct_cause WRONG_CPU = {
    .summary = "a tool that the build runs was compiled for another CPU",
    .reason = "It got the target's -march, or came from a cache that a different CPU filled under -march=native.",
    .cure = "Build with `crosstie bazel ...`, with flags for this machine in CFLAGS_FOR_BUILD and CXXFLAGS_FOR_BUILD.",
    .cure_with_crosstie = "Add -march=* to exec.drop in crosstie.yaml.",
};
static const ct_cause NO_PYTHON = {
    .summary = "Bazel cannot find a Python to start a script with",
    .reason = "The script looks for one on a PATH that is not your shell's, whatever interpreter you configured.",
    .cure = "Build with `crosstie bazel ...`, which uses PYTHON_BIN_PATH or the python3 on your PATH.",
    .cure_with_crosstie =
        "Name the interpreter as python.interpreter in crosstie.yaml, and run `crosstie check TARGETS`.",
};
static const ct_cause SYSTEM_PYTHON = {
    .summary = "a script ran with the system's Python, not the one you configured",
    .reason = "Bazel's launcher finds its interpreter on a PATH that is not your shell's.",
    .cure = "Build with `crosstie bazel ...`, which uses PYTHON_BIN_PATH at every stage.",
};
static const ct_cause PYTHON_PARTS = {
    .summary = "Python was started without its libraries or packages",
    .reason = "Bazel drops PYTHONPATH, PYTHONHOME and LD_LIBRARY_PATH.",
    .cure = "If it works in your shell, build with `crosstie bazel ...`. If not, install what is missing.",
    .cure_with_crosstie = "Install what is missing for python.interpreter in crosstie.yaml, and run `crosstie check`.",
};

/* The first rule that fits an action wins, so a specific rule goes above a general one.
 * Many exclude CT_SIGN_SOURCE_ERROR: an error in the source shows that the compiler started and ran. */
static const ct_rule RULES[] = {
    /* crosstie's own message gives the cause. */
    {.certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_OUR_HEADER_ERROR)},
    {.certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_OUR_MESSAGE),
     .unless = CT_SIGNS(CT_SIGN_ANY_ERROR)},

    /* The wrong header was read. */
    {.cause = &HEADER_ORDER, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_INCLUDE_NEXT)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_INSTALLED_LLVM, CT_SIGN_ALSO_VENDORED)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_INSTALLED_LLVM, CT_SIGN_SOURCE_ERROR),
     .in_log = CT_SIGNS(CT_SIGN_BUILDS_LLVM)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_INSTALLED_LLVM, CT_SIGN_UNDECLARED_HEADER),
     .in_log = CT_SIGNS(CT_SIGN_BUILDS_LLVM)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_INSTALLED_LIBRARY, CT_SIGN_ALSO_VENDORED, CT_SIGN_SOURCE_ERROR)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_INSTALLED_LIBRARY, CT_SIGN_ALSO_VENDORED, CT_SIGN_UNDECLARED_HEADER)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_BUILDS_LLVM, CT_SIGN_NAME_MISSING, CT_SIGN_SOURCE_ERROR),
     .in_log = CT_SIGNS(CT_SIGN_INSTALLED_LLVM)},
    {.cause = &UNLISTED_INCLUDE_DIR,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_UNDECLARED_HEADER, CT_SIGN_HOST_HEADER)},
    {.cause = &UNDECLARED_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_UNDECLARED_HEADER, CT_SIGN_INSTALLED_LIBRARY)},
    {.cause = &UNLISTED_INCLUDE_DIR,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_UNDECLARED_HEADER, CT_SIGN_HOME_HEADER)},
    {.cause = &OUTSIDE_DIR, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_OUTSIDE_DIR)},
    {.cause = &UNMAPPED_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_UNMAPPED_HEADER)},

    /* The compiler or one of its helpers did not run. */
    {.cause = &TOO_LONG,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_COMMAND_TOO_LONG),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &LAUNCHER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_LAUNCHER_ERROR),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &COMPILER_ENVIRONMENT,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_VARIABLE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &NO_HELPER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HELPER),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &NO_HELPER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_COMPILER_NAMED, CT_SIGN_NO_HELPER),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &OLD_BINUTILS, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_OLD_BINUTILS)},
    {.cause = &OLD_BINUTILS, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NEW_INSTRUCTION)},
    {.cause = &NO_COMPILER, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_NO_COMPILER)},
    {.cause = &BAD_QUOTING, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_BAD_QUOTING)},

    /* The compiler, the linker and the flags do not suit each other. */
    {.cause = &OTHER_LINKER, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_OTHER_LINKER)},
    {.cause = &REJECTED_LINK_FLAG,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_REJECTED_LINK_FLAG)},
    {.cause = &REJECTED_FLAG,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_REJECTED_FLAG),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &OLD_STANDARD, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_OLD_STANDARD)},
    {.cause = &GOLD, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_GOLD_CRASHED)},
    {.cause = &NO_LTO_PLUGIN, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LTO_PLUGIN)},
    {.cause = &NO_LTO_PLUGIN,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_UNDEFINED_SYMBOL),
     .in_log = CT_SIGNS(CT_SIGN_NO_LTO_PLUGIN)},
    {.cause = &NO_LTO_PLUGIN, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_INDEX)},
    {.cause = &NO_OWN_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_BUILTIN_HEADER)},
    {.cause = &NO_OWN_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_CXX_HEADER),
     .unless = CT_SIGNS(CT_SIGN_C_SOURCE)},
    {.cause = &NO_RUNTIME_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_RUNTIME_LIBRARY)},

    /* A tool or a script did not start. */
    {.cause = &NO_PYTHON,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_PYTHON),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR, CT_SIGN_NO_MODULE)},
    {.cause = &PYTHON_PARTS,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_PYTHON_BROKEN),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &TOOL_LIBRARIES,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_TOOL_UNLOADABLE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &TOOL_LIBRARIES,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_DYLIB),
     .in_log = CT_SIGNS(CT_SIGN_LINK_SETTING),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &COMPILER_ENVIRONMENT,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_SITE_UNLOADABLE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &SITE_LIBRARIES,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_SITE_UNLOADABLE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &WRONG_MACHINE,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_WRONG_MACHINE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &WRONG_CPU,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_WRONG_CPU),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},

    /* A library, a header or a module is missing, and the log shows why. */
    {.cause = &SWAPPED_TOOLCHAIN,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY),
     .in_log = CT_SIGNS(CT_SIGN_RC_TOOLCHAIN, CT_SIGN_LINK_SETTING),
     .unless = CT_SIGNS(CT_SIGN_SITE_DRIVER)},
    {.cause = &SWAPPED_TOOLCHAIN,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY),
     .in_log = CT_SIGNS(CT_SIGN_RC_TOOLCHAIN),
     .unless = CT_SIGNS(CT_SIGN_SITE_DRIVER)},
    {.cause = &SWAPPED_TOOLCHAIN,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY, CT_SIGN_PROJECT_DRIVER)},
    {.cause = &LOST_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY, CT_SIGN_ENVIRONMENT_SHOWN),
     .in_log = CT_SIGNS(CT_SIGN_LINK_SETTING),
     .unless = CT_SIGNS(CT_SIGN_LINK_SETTING, CT_SIGN_OUR_WRAPPER)},
    {.cause = &LOST_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY, CT_SIGN_FOR_TOOL),
     .unless = CT_SIGNS(CT_SIGN_LINK_SETTING, CT_SIGN_OUR_WRAPPER)},
    {.cause = &LOST_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_NEEDED_LIBRARY, CT_SIGN_UNDEFINED_SYMBOL)},
    {.cause = &C_DRIVER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_CXX_RUNTIME_SYMBOL),
     .unless = CT_SIGNS(CT_SIGN_NO_LIBRARY)},
    {.cause = &LOST_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HEADER, CT_SIGN_LIBRARY_HEADER, CT_SIGN_ENVIRONMENT_SHOWN),
     .in_log = CT_SIGNS(CT_SIGN_INCLUDE_SETTING),
     .unless = CT_SIGNS(CT_SIGN_INCLUDE_SETTING, CT_SIGN_OUR_WRAPPER)},
    {.cause = &LOST_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HEADER, CT_SIGN_LIBRARY_HEADER, CT_SIGN_FOR_TOOL),
     .unless = CT_SIGNS(CT_SIGN_INCLUDE_SETTING, CT_SIGN_OUR_WRAPPER)},
    {.cause = &SYSTEM_PYTHON,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_MODULE, CT_SIGN_SYSTEM_PYTHON),
     .in_log = CT_SIGNS(CT_SIGN_CONFIGURED_PYTHON)},
    {.cause = &PYTHON_PARTS,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_NO_MODULE, CT_SIGN_ENVIRONMENT_SHOWN),
     .in_log = CT_SIGNS(CT_SIGN_PYTHON_PATH),
     .unless = CT_SIGNS(CT_SIGN_PYTHON_PATH)},

    /* Hints: an ordinary mistake leaves the same log. */
    {.cause = &LOST_HEADER,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HEADER, CT_SIGN_LIBRARY_HEADER)},
    {.cause = &LOST_LIBRARY, .certainty = CT_POSSIBLE, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY)},
    {.cause = &PYTHON_PARTS, .certainty = CT_POSSIBLE, .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_MODULE)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_SOURCE_ERROR, CT_SIGN_INSTALLED_LLVM),
     .unless = CT_SIGNS(CT_SIGN_OUR_WRAPPER)},
    {.cause = &SHADOWED_HEADER,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_SOURCE_ERROR, CT_SIGN_NAME_MISSING),
     .unless = CT_SIGNS(CT_SIGN_OUR_WRAPPER)},
};

static bool fits(const ct_rule *rule, ct_sign_set in_action, ct_sign_set in_log) {
    bool crosstie_prevents_it = rule->cause && !rule->cause->cure_with_crosstie;
    if (crosstie_prevents_it && ct_signs_has(&in_action, CT_SIGN_OUR_WRAPPER)) {
        return false;
    }
    return ct_signs_has_all(&in_action, rule->in_action) && ct_signs_has_all(&in_log, rule->in_log) &&
           !ct_signs_has_any(&in_action, rule->unless);
}

const ct_rule *ct_causes_match(ct_sign_set in_action, ct_sign_set in_log) {
    /* A configure script's probes fail on purpose, and the errors of a compiler that was killed do not say why it
     * was. Only crosstie's rejection of a header can be trusted there. */
    if (ct_signs_has_any(&in_action, CT_SIGNS(CT_SIGN_CONFIGURE_PROBE, CT_SIGN_KILLED))) {
        ct_signs_keep_only(&in_action, CT_SIGNS(CT_SIGN_OUR_HEADER_ERROR));
    }
    for (size_t i = 0; i < CT_COUNT(RULES); i++) {
        if (fits(&RULES[i], in_action, in_log)) {
            return &RULES[i];
        }
    }
    return NULL;
}

static const ct_other_cause OTHER_CAUSES[] = {
    {CT_SIGN_EXHAUSTED, "the machine ran out of memory or disk space"},
    {CT_SIGN_NO_DOWNLOAD, "a download failed"},
    {CT_SIGN_BAD_LABEL, "a label names nothing that it may use"},
};

const ct_other_cause *ct_causes_match_other(ct_sign_set in_action) {
    for (size_t i = 0; i < CT_COUNT(OTHER_CAUSES); i++) {
        if (ct_signs_has(&in_action, OTHER_CAUSES[i].sign)) {
            return &OTHER_CAUSES[i];
        }
    }
    return NULL;
}
