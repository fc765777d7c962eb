#include "diagnose/causes.h"

#include "diagnose/fetch_causes.h"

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
    .cure = "Build with `crosstie bazel ...`, which asks the real compiler for its folders and notices changes.\n"
            "  If a rule's own flags name the folder, add it to CPATH too.",
    .cure_with_crosstie = "Add the header's include folder to CPATH, so that the toolchain lists it.",
};
static const ct_cause UNDECLARED_LIBRARY = {
    .summary = "the compiler read an installed library's header that the build does not declare",
    .reason = "Either it beat the project's own copy, or it is meant and Bazel's toolchain does not list its folder.",
    .cure =
        "Build with `crosstie bazel ...`, which searches the project's folders first and lists the compiler's own.\n"
        "  If a rule's own flags name the folder, add it to CPATH too.",
    .cure_with_crosstie = "Add the header's include folder to CPATH, so that the toolchain lists it.",
};
static const ct_cause OUTSIDE_DIR = {
    .summary = "a rule's flags name an include folder that Bazel's toolchain does not list",
    .reason = "Bazel refuses an absolute -I or -isystem unless the compiler is known to search there.",
    .cure = "Add that folder to CPATH, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Add that folder to CPATH, and build again.",
};
static const ct_cause NO_OWN_HEADER = {
    .summary = "the compiler does not find its own headers",
    .reason =
        "Under Bazel's -no-canonical-prefixes one that is reached through a symlink loses them, or they are missing.",
    .cure = "If C++ builds in your shell with the same -stdlib= and --sysroot, build with `crosstie bazel ...`.\n"
            "  If not, install that C++ library.",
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
static const ct_cause UNDECLARED_MAP = {
    .summary = "layering_check runs outside a sandbox",
    .reason = "clang then reads the module maps of indirect dependencies, which Bazel before 7.3 does not declare.",
    .cure = "Build with `crosstie bazel ...`, or with --features=-layering_check --host_features=-layering_check.",
};
#define TAKE_THE_PIN                                                                                                   \
    "If `crosstie repos TARGETS` shows that repository under `site`, serve it from its pinned source instead."
static const ct_cause OTHER_VERSION = {
    .summary = "an installed library is not the version that the project was written for",
    .reason = "Where a project pins a commit, crosstie cannot tell that the site's library is older.",
    .cure = TAKE_THE_PIN,
    .cure_with_crosstie = TAKE_THE_PIN,
};
static const ct_cause REJECTED_FLAG = {
    .summary = "the compiler rejects one of the build's flags",
    .reason = "The flag is for another compiler, or for a newer version of this one.",
    .cure = "Build with `crosstie bazel ...`, whose own flags suit your compiler.\n"
            "  If the flag is the project's or yours, also name a compiler that has it in CC and CXX.",
    .cure_with_crosstie =
        "Name a compiler that has it in CC and CXX, or take the flag out of your variables or the project's options.",
};
static const ct_cause REJECTED_LINK_FLAG = {
    .summary = "the linker rejects one of the build's flags",
    .reason = "The flag is for another linker, or for a newer version of this one.",
    .cure = "Choose that linker, as with LDFLAGS=-fuse-ld=lld, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Choose that linker, as with LDFLAGS=-fuse-ld=lld.",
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
    .cure = "Put the -std= that it needs in CXXFLAGS, and build with `crosstie bazel ...`.\n"
            "  If the project's rc file has a -std=, which beats that, pass yours to --cxxopt and --host_cxxopt.",
    .cure_with_crosstie =
        "Put the -std= that it needs in CXXFLAGS.\n"
        "  If the project's rc file has a -std=, which beats that, pass yours to --cxxopt and --host_cxxopt.",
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
    .cure =
        "If -flto works in your shell, build with `crosstie bazel ...`, which keeps your linker and gives ar the plugin.",
    .cure_with_crosstie =
        "Name gcc-ar or llvm-ar in AR. Put -fuse-ld=bfd in LDFLAGS for gcc, or -fuse-ld=lld for clang.",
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
    .cure = "If it is on your PATH or comes with your compiler, build with `crosstie bazel ...`. If not, install it:\n"
            "  cc1plus comes with g++, as and ld with binutils, and -fuse-ld=NAME needs ld.NAME.",
    .cure_with_crosstie =
        "Install it on your PATH: cc1plus comes with g++, as and ld with binutils, and -fuse-ld=NAME needs ld.NAME.",
};
static const ct_cause OLD_BINUTILS = {
    .summary = "the assembler or linker is older than the compiler",
    .reason = "Bazel's toolchain takes them from /usr/bin, not from your PATH.",
    .cure = "Put binutils or an lld as new as the compiler first on PATH, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Put binutils or an lld as new as the compiler first on PATH, or name them in AS and LD.",
};
static const ct_cause LAUNCHER = {
    .summary = "the compiler's launcher does not work in Bazel's sandbox",
    .reason = "Actions get no HOME, cannot write outside the sandbox, and may see an empty /tmp.",
    .cure = "Build with `crosstie bazel ...`, which sets the sandbox up for ccache and for compilers under /tmp.",
    .cure_with_crosstie = "Set CCACHE_DIR to a folder that you can write, or CCACHE_DISABLE=1.\n"
                          "  For a compiler under /tmp, pass --sandbox_add_mount_pair=/tmp.",
};
static const ct_cause C_DRIVER = {
    .summary = "C++ was linked without its standard library",
    .reason = "Bazel links with the C driver, and this toolchain does not add the library that the compiler needs.",
    .cure = "Build with `crosstie bazel ...`, which links with the C++ driver.",
};
static const ct_cause BAD_QUOTING = {
    .summary = "a flag was mangled on its way into Bazel's toolchain",
    .reason = "Bazel splits BAZEL_CXXOPTS and its like at colons, and pastes them into Starlark unquoted.",
    .cure = "Move the flag to CXXFLAGS or LDFLAGS, and build with `crosstie bazel ...`, which passes it unchanged.",
};
static const ct_cause TOO_LONG = {
    .summary = "the compiler's command line is too long",
    .reason = "The system limits its size, and gcc hands all of it on in one variable of at most 128 KiB.",
    .cure = "Build with `crosstie bazel ...`, which moves long options into a response file.",
};
static const ct_cause TOOL_LIBRARIES = {
    .summary = "a program that the build made cannot load its libraries",
    .reason = "It has no rpath for them, and Bazel runs it without your LD_LIBRARY_PATH.",
    .cure = "Put their folder in LD_LIBRARY_PATH, and build with `crosstie bazel ...`,\n"
            "  which gives it to tools as an rpath, and to tests.",
    .cure_with_crosstie =
        "Put their folder in LD_LIBRARY_PATH, or for a cross build's tools in LD_LIBRARY_PATH_FOR_BUILD.",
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
    .cure = "Build with `crosstie bazel ...`, with flags for this machine in CFLAGS_FOR_BUILD and CXXFLAGS_FOR_BUILD.\n"
            "  If a --host_copt has the -march, remove that.",
    .cure_with_crosstie = "Add -march=* to exec.drop in crosstie.yaml. If a --host_copt has the -march, remove that.",
};
static const ct_cause NO_PYTHON = {
    .summary = "Bazel cannot find a Python to start a script with",
    .reason = "The script looks for one on a PATH that is not your shell's, whatever interpreter you configured.",
    .cure = "Build with `crosstie bazel ...`, which uses PYTHON_BIN_PATH or the python3 on your PATH.\n"
            "  If a genrule or shell script calls Python by name, put that interpreter first on PATH, under that name.",
    .cure_with_crosstie =
        "Name the interpreter as python.interpreter in crosstie.yaml.\n"
        "  If a genrule or shell script calls Python by name, put that interpreter first on PATH, under that name.",
};
static const ct_cause SYSTEM_PYTHON = {
    .summary = "a script ran with the system's Python, not the one you configured",
    .reason = "Bazel's launcher finds its interpreter on a PATH that is not your shell's.",
    .cure = "Build with `crosstie bazel ...`, which uses PYTHON_BIN_PATH at every stage.\n"
            "  If a genrule or shell script calls Python by name, put that interpreter first on PATH, under that name.",
};
static const ct_cause PYTHON_PARTS = {
    .summary = "Python was started without its libraries or packages",
    .reason = "Bazel drops PYTHONPATH, PYTHONHOME and LD_LIBRARY_PATH.",
    .cure = "If it works in your shell, build with `crosstie bazel ...`. If not, install what is missing.",
    .cure_with_crosstie = "Install what is missing for python.interpreter in crosstie.yaml, and run `crosstie check`.",
};
static const ct_cause ABSENT_HEADER = {
    .summary = "the compiler does not find a library's header",
    .reason = "Bazel drops CPATH and CPPFLAGS. Or the library is not installed, or not in the rule's deps.",
    .cure = "If the header is found in your shell, build with `crosstie bazel ...`.\n"
            "  If not, install the library; if it is the project's own, add it to deps.",
    .cure_with_crosstie =
        "Install the library, and add its include folder to CPATH. If it is the project's own, add it to deps.",
};
static const ct_cause ABSENT_LIBRARY = {
    .summary = "the linker does not find a library",
    .reason = "Bazel drops LIBRARY_PATH and LDFLAGS. Or the library's development files are not installed.",
    .cure = "If the library links in your shell, build with `crosstie bazel ...`. If not, install it.",
    .cure_with_crosstie = "Install the library's development files, and add their folder to LIBRARY_PATH.",
};
static const ct_cause NO_PYTHON_HEADERS = {
    .summary = "the compiler does not find Python.h",
    .reason = "Python's development files are not installed, or the rule does not depend on them.",
    .cure = "Install them, add the folder that `python3-config --includes` prints to CPATH,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Install them, add the folder that `python3-config --includes` prints to CPATH.",
};
static const ct_cause WARNING_IS_ERROR = {
    .summary = "a warning is treated as an error",
    .reason =
        "The project's -Werror, or a recent compiler's default, makes it one. Each compiler warns of other things.",
    .cure = "Unless the source is yours to mend, add -Wno-error=NAME for that warning to CFLAGS and CXXFLAGS,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie =
        "Unless the source is yours to mend, add -Wno-error=NAME for that warning to CFLAGS and CXXFLAGS.",
};
static const ct_cause NO_CPU_FLAG = {
    .summary = "the source uses instructions that its flags do not allow",
    .reason = "Bazel drops CFLAGS and CXXFLAGS, and with them your -march.",
    .cure = "Put the -march= or -m flag for those instructions in CFLAGS and CXXFLAGS,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Put the -march= or -m flag for those instructions in CFLAGS and CXXFLAGS.",
};
static const ct_cause NO_SYSTEM_LIBRARY = {
    .summary = "the link lacks a library of the system or the compiler",
    .reason = "Bazel drops LDFLAGS, and the project counts on a system that needs no flag for this one.",
    .cure = "Add its flag to LDFLAGS, such as -fopenmp, -pthread, -ldl, -lrt, -latomic or -fsanitize=,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Add its flag to LDFLAGS, such as -fopenmp, -pthread, -ldl, -lrt, -latomic or -fsanitize=.",
};
static const ct_cause OTHER_ABI = {
    .summary = "a library was built for another ABI of the C++ library",
    .reason = "Bazel drops CXXFLAGS, and with them a -D_GLIBCXX_USE_CXX11_ABI or -stdlib=.",
    .cure = "Put the library's -D_GLIBCXX_USE_CXX11_ABI= or -stdlib= in CXXFLAGS,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Put the library's -D_GLIBCXX_USE_CXX11_ABI= or -stdlib= in CXXFLAGS.",
};
static const ct_cause OLD_CODE = {
    .summary = "the compiler rejects code that older ones took",
    .reason = "Bazel drops CFLAGS and CXXFLAGS, and with them a flag that allows it.",
    .cure = "Add -fpermissive to CXXFLAGS, or -Wno-error=NAME to CFLAGS, and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Add -fpermissive to CXXFLAGS, or -Wno-error=NAME to CFLAGS.",
};
static const ct_cause MIXED_MACHINES = {
    .summary = "an object is for another machine than the link",
    .reason =
        "A flag such as --target reached the compiles but not the link, or a prebuilt file is for another machine.",
    .cure = "Name a compiler for that machine in CC, with that flag, and build with `crosstie bazel ...`.\n"
            "  Replace a prebuilt file with one for that machine.",
    .cure_with_crosstie = "Move that flag from Bazel's options to CC and CXX, or get the file for this machine.",
};
static const ct_cause NOT_PIC = {
    .summary = "an object or archive was compiled without -fPIC",
    .reason = "A shared library, or a position-independent program, cannot hold such code.",
    .cure =
        "If it is prebuilt, compile it again with -fPIC, or link its shared library. If Bazel built it, pass --force_pic.",
    .cure_with_crosstie =
        "If it is prebuilt, compile it again with -fPIC, or link its shared library. If Bazel built it, pass --force_pic.",
};
static const ct_cause EXECUTABLE_STACK = {
    .summary = "a library or program asks for an executable stack",
    .reason = "GNU ld and gold assume that of an object with no .note.GNU-stack, and glibc 2.41 refuses to load it.",
    .cure =
        "If the build links it, build with `crosstie bazel ...`. If it is prebuilt, run `patchelf --clear-execstack` on it.",
    .cure_with_crosstie =
        "If the build links it, add -Wl,-z,noexecstack to LDFLAGS. If it is prebuilt, run `patchelf --clear-execstack` on it.",
};
static const ct_cause NO_TOOLCHAIN = {
    .summary = "Bazel has no C++ toolchain for the machine to build for",
    .reason = "Its own serves only this machine, and none under BAZEL_DO_NOT_DETECT_CPP_TOOLCHAIN.",
    .cure =
        "Name a compiler for that machine in CC, and build with `crosstie bazel ...`, without --cpu or --platforms.",
    .cure_with_crosstie = "Name a compiler for that machine in CC, and leave out --cpu and --platforms.",
};
static const ct_cause STALE_PACKAGE = {
    .summary = "crosstie's generated toolchain is missing or incomplete",
    .reason = "It was removed or replaced after the bazelrc that names it was read.",
    .cure = "Build with `crosstie bazel ...`, which generates it and holds it until Bazel ends.",
    .cure_with_crosstie = "Build with `crosstie bazel ...`, which generates it and holds it until Bazel ends.",
};
static const ct_cause MODIFIED_INPUT = {
    .summary = "a file changed while the build was reading it",
    .reason = "An editor, a package manager or another build wrote it.",
    .cure = "Build again when that has finished.",
    .cure_with_crosstie = "Build again when that has finished.",
};
static const ct_cause RELATIVE_COMPILER = {
    .summary = "a genrule does not find the compiler that it was given",
    .reason =
        "The toolchain's path is relative and the command changed folder, or a remote worker lacks an absolute one.",
    .cure = "Build with `crosstie bazel ...`, whose $(CC) is absolute. Or write $$(realpath -s $(CC)) before the cd.",
    .cure_with_crosstie =
        "Give --remote_executor to `crosstie bazel ...` itself, and write $$(realpath -s $(CC)) before any cd.",
};
static const ct_cause NEW_HOST_COMPILER = {
    .summary = "nvcc refuses the host compiler's version",
    .reason = "Each CUDA release takes only the compilers that it knows.",
    .cure = "Name an older compiler in CC and CXX, or a newer toolkit in CUDA_HOME,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Name an older compiler in CC and CXX, or a newer toolkit in CUDA_HOME.",
};
static const ct_cause UNKNOWN_GPU = {
    .summary = "the CUDA toolkit does not know one of the GPUs to build for",
    .reason = "Each CUDA release adds new architectures, and drops old ones.",
    .cure = "Take that GPU out of the project's list, or name a toolkit that has it in CUDA_HOME,\n"
            "  and build with `crosstie bazel ...`.",
    .cure_with_crosstie = "Take that GPU out of the project's list, or name a toolkit that has it in CUDA_HOME.",
};
static const ct_cause NO_PROGRAM = {
    .summary = "an action runs a program that is not on its PATH",
    .reason = "Bazel may give actions a fixed PATH. Or the program is not installed.",
    .cure =
        "If it runs in your shell, build with `crosstie bazel ...`, which gives genrules your PATH. If not, install it.",
    .cure_with_crosstie =
        "Install it on your PATH. A rule that passes no environment needs the program's absolute path.",
};
static const ct_cause LOST_VARIABLE = {
    .summary = "a program in an action lacks a variable of your shell",
    .reason = "Bazel drops HOME, PKG_CONFIG_PATH, PERL5LIB and all others. Or what they locate is not installed.",
    .cure = "If the command works in your shell, build with `crosstie bazel ...`, and name a variable that holds\n"
            "  no path under env.keep in crosstie.yaml. If not, install what is missing.",
    .cure_with_crosstie = "Name the variable under env.keep in crosstie.yaml, or install what is missing.",
};

static const ct_cause DUPLICATE_PROTO = {
    .summary = "two libraries of one program register the same .proto file",
    .reason = "They share one libprotobuf, where upstream links a private copy into each.",
    .cure =
        "Link protobuf statically: with crosstie, add it to repositories.static, or take it out of repositories.site.",
    .cure_with_crosstie = "Add protobuf to repositories.static, or take it out of repositories.site.",
};

/* The first rule that fits an action wins, so a specific rule goes above a general one.
 * Many exclude CT_SIGN_SOURCE_ERROR: an error in the source shows that the compiler started and ran. */
static const ct_rule RULES[] = {
    /* crosstie's own message gives the cause. */
    {.certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_OUR_HEADER_ERROR)},
    {.certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_OUR_MESSAGE),
     .unless = CT_SIGNS(CT_SIGN_ANY_ERROR)},
    {.certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_OUR_MESSAGE, CT_SIGN_STARLARK_FAILED)},
    {.certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_OUR_MESSAGE, CT_SIGN_LAST_WORD)},

    /* The toolchain is not there, or the build's files changed under it. */
    {.cause = &STALE_PACKAGE, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_NO_PACKAGE)},
    {.cause = &NO_TOOLCHAIN, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_NO_TOOLCHAIN)},
    {.cause = &MODIFIED_INPUT, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_MODIFIED_INPUT)},
    {.cause = &RELATIVE_COMPILER, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_LOST_COMPILER)},

    {.cause = &DUPLICATE_PROTO, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_DUPLICATE_PROTO)},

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
    {.cause = &UNDECLARED_MAP,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_UNDECLARED_HEADER, CT_SIGN_UNDECLARED_MAP)},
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
    {.cause = &OLD_STANDARD,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_SOURCE_ERROR, CT_SIGN_STANDARD_NOTE)},
    {.cause = &NEW_HOST_COMPILER,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NEW_HOST_COMPILER)},
    {.cause = &UNKNOWN_GPU, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_UNKNOWN_GPU)},
    {.cause = &NO_CPU_FLAG, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_CPU_FLAG)},
    {.cause = &MIXED_MACHINES,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_OTHER_OBJECT_FORMAT)},
    {.cause = &NOT_PIC, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NOT_PIC)},
    {.cause = &EXECUTABLE_STACK,
     .certainty = CT_CERTAIN,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_EXECUTABLE_STACK)},
    {.cause = &EXECUTABLE_STACK,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_STACK_WARNING),
     .unless = CT_SIGNS(CT_SIGN_UNDEFINED_SYMBOL, CT_SIGN_NO_LIBRARY, CT_SIGN_SOURCE_ERROR)},
    {.cause = &NO_LTO_PLUGIN,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_LLD_LACKS_MAIN),
     .in_log = CT_SIGNS(CT_SIGN_LTO_FLAG)},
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
    {.cause = &PYTHON_PARTS,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_MODULE, CT_SIGN_USERS_PROGRAM)},

    /* Something is missing or refused, and the log does not show why. These causes name each reason. */
    {.cause = &NO_PYTHON_HEADERS,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_PYTHON_HEADER)},
    {.cause = &ABSENT_HEADER,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HEADER, CT_SIGN_LIBRARY_HEADER),
     .unless = CT_SIGNS(CT_SIGN_INCLUDE_SETTING)},
    {.cause = &ABSENT_LIBRARY, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_LIBRARY)},
    {.cause = &NO_SYSTEM_LIBRARY,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_SYSTEM_SYMBOL)},
    {.cause = &WARNING_IS_ERROR,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_WARNING_IS_ERROR)},
    {.cause = &LOST_VARIABLE,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_LOST_VARIABLE),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR)},
    {.cause = &NO_PROGRAM,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_PROGRAM),
     .unless = CT_SIGNS(CT_SIGN_SOURCE_ERROR, CT_SIGN_NO_MODULE)},

    /* Hints: an ordinary mistake leaves the same log. */
    {.cause = &LOST_HEADER,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_NO_HEADER, CT_SIGN_LIBRARY_HEADER)},
    {.cause = &NO_LTO_PLUGIN,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_LLD_LACKS_MAIN)},
    {.cause = &OLD_CODE, .certainty = CT_POSSIBLE, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_OLD_CODE)},
    {.cause = &OTHER_ABI, .certainty = CT_POSSIBLE, .in_action = CT_SIGNS(CT_SIGN_C_ACTION, CT_SIGN_ABI_SYMBOL)},
    {.cause = &OTHER_VERSION,
     .certainty = CT_POSSIBLE,
     .in_action = CT_SIGNS(CT_SIGN_OUR_WRAPPER, CT_SIGN_SOURCE_ERROR, CT_SIGN_SERVED_HEADER)},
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

static const ct_rule *first_that_fits(const ct_rule *rules, size_t count, ct_sign_set in_action, ct_sign_set in_log) {
    for (const ct_rule *rule = rules; rule < rules + count; rule++) {
        if (fits(rule, in_action, in_log)) {
            return rule;
        }
    }
    return NULL;
}

const ct_rule *ct_causes_match(ct_sign_set in_action, ct_sign_set in_log) {
    /* A configure script's probes fail on purpose, and the errors of a compiler that was killed do not say why it
     * was. Only crosstie's rejection of a header can be trusted there. */
    if (ct_signs_has_any(&in_action, CT_SIGNS(CT_SIGN_CONFIGURE_PROBE, CT_SIGN_KILLED))) {
        ct_signs_keep_only(&in_action, CT_SIGNS(CT_SIGN_OUR_HEADER_ERROR));
    }
    const ct_rule *rule = first_that_fits(RULES, CT_COUNT(RULES), in_action, in_log);
    return rule ? rule : first_that_fits(ct_fetch_rules, ct_fetch_rule_count, in_action, in_log);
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
