"""crosstie as a dependency: a repository that holds the generated toolchain. See docs/bazel.md."""

_FOR_EACH_ROLE = """
    CC CXX CPPFLAGS CFLAGS CXXFLAGS LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH
    DYLD_LIBRARY_PATH BAZEL_CONLYOPTS BAZEL_CXXOPTS BAZEL_LINKOPTS BAZEL_LINKLIBS BAZEL_LLVM_COV BAZEL_LLVM_PROFDATA
    BAZEL_COPTS AR AS GCOV LD LIBTOOL NM OBJCOPY OBJDUMP STRIP PKG_CONFIG_PATH
"""
_OTHERS = """
    PATH PYTHON_BIN_PATH PYTHON HERMETIC_PYTHON_VERSION TF_PYTHON_VERSION CUDA_HOME CUDA_PATH ROCM_PATH
    BAZEL_USE_LLVM_NATIVE_COVERAGE CONDA_BAZEL_TOOLCHAIN_PPC64LE_CPU CROSSTIE_PYTHON_FALLBACK TF_ROCM_AMDGPU_TARGETS
    PYTHONPATH PYTHONHOME EBPYTHONPREFIXES
"""

def _words(text):
    return [word for word in text.replace("\n", " ").split(" ") if word]

# Before Bazel 7.1, only variables that are listed in advance can rerun a rule.
_VARIABLES = [name + role for name in _words(_FOR_EACH_ROLE) for role in ["", "_FOR_BUILD"]] + _words(_OTHERS)

_NEW_CONFIG_GUARD = """
glob(["config/*"], allow_empty = True) and fail(
    "crosstie: crosstie.yaml is newer than this toolchain\\n" +
    "  before version 7.1, Bazel does not notice that the file has appeared\\n" +
    "  run `bazel shutdown`, and build again",
)
"""

_DEEPEST_FOLDER = 8

def _source_files(root):
    """Starlark has no recursion, and before Bazel 7 no test for a folder. Every source file's name has a dot."""
    files, folders = ["Makefile"], ["bzl", "include", "lib", "toolchain", "wrapper"]
    for _ in range(_DEEPEST_FOLDER):
        found = [(folder, path.basename) for folder in folders for path in root.get_child(folder).readdir()]
        files += [folder + "/" + name for folder, name in found if "." in name]
        folders = [folder + "/" + name for folder, name in found if "." not in name]
    return files

def _build_impl(ctx):
    names = _source_files(ctx.path(Label("//:Makefile")).dirname)

    # Reading a file by its label is what makes a change to it rerun the rule.
    sources = {name: ctx.read(Label("//:" + name)) for name in names}
    for name, text in sources.items():
        ctx.file(name, text, executable = False, legacy_utf8 = False)
    ctx.file("BUILD.bazel")

    # It has to run on this machine, whichever the target is.
    suffix = "_FOR_BUILD" if "CC_FOR_BUILD" in ctx.os.environ else ""
    defaults = {"AR": "ar", "CC": "cc", "CFLAGS": "-O2", "CPPFLAGS": "", "LDFLAGS": ""}
    env = {name: ctx.os.environ.get(name + suffix) or default for name, default in defaults.items()}
    ctx.report_progress("Building crosstie")
    result = ctx.execute(["make", "-s", "-j4", "all", "BUILD=build"], environment = env)
    if result.return_code:
        fail("crosstie: none is on PATH, and it cannot be built from its sources\n  %s\n" % result.stderr.strip() +
             "  install crosstie, or what it is built with: " +
             "make, a C compiler, libyaml, zlib, libuuid, xxHash and Jansson")

_build = repository_rule(implementation = _build_impl)

def _command(ctx):
    if not ctx.attr.command:
        # Only a repository that is asked for gets built.
        built = ("@@" if hasattr(ctx, "workspace_root") else "@") + ctx.name + "_command//:build/bin/crosstie"
        return ctx.which("crosstie") or ctx.path(Label(built))
    found = ctx.path(ctx.attr.command) if ctx.attr.command.startswith("/") else ctx.which(ctx.attr.command)
    if not found or not found.exists:
        fail("crosstie: there is no %s\n  the attribute `command` names it\n" % ctx.attr.command +
             "  give an absolute path or a name on PATH, or leave the attribute out")
    return found

def _workspace(ctx):
    # Before Bazel 6 only this file of the output base says where the project is.
    if not hasattr(ctx, "workspace_root"):
        return ctx.path(ctx.read("../../DO_NOT_BUILD_HERE").strip())
    return ctx.workspace_root

def _watch_config_by_label(ctx, workspace):
    """Does for crosstie.yaml what ctx.watch does from Bazel 7.1. Returns whether there is such a file."""
    if not workspace.get_child("crosstie.yaml").exists:
        return False
    if not workspace.get_child("BUILD").exists and not workspace.get_child("BUILD.bazel").exists:
        fail("crosstie: a change to crosstie.yaml would go unnoticed\n" +
             "  before version 7.1, Bazel watches only the files of a package\n" +
             "  add an empty BUILD file beside it")
    ctx.read(Label(("@@" if hasattr(ctx, "workspace_root") else "@") + "//:crosstie.yaml"))
    return True

def _toolchain_impl(ctx):
    workspace = _workspace(ctx)
    watches = hasattr(ctx, "watch")
    awaits_config = not watches and not _watch_config_by_label(ctx, workspace)
    arguments = [_command(ctx), "generate", "--repository", "--out", ctx.path(".")]

    # Debian's Bazel does not know its version, and takes it from bazel.version in crosstie.yaml.
    arguments += ["--bazel-version", native.bazel_version.split("-")[0].split("rc")[0]] if native.bazel_version else []
    result = ctx.execute(arguments, working_directory = str(workspace))
    if result.return_code:
        fail(result.stderr)

    # buildifier: disable=print
    print(result.stderr.strip())
    for line in result.stdout.splitlines() if watches else []:
        kind, _, name = line.partition(" ")
        if kind == "variable":
            ctx.getenv(name)
        elif kind == "file":
            ctx.watch(name)
    if awaits_config:
        build = ctx.read("BUILD.bazel")
        ctx.delete("BUILD.bazel")
        ctx.file("BUILD.bazel", build + _NEW_CONFIG_GUARD)
        ctx.symlink(workspace.get_child("crosstie.yaml"), "config/crosstie.yaml")

_toolchain = repository_rule(
    implementation = _toolchain_impl,
    attrs = {"command": attr.string()},
    configure = True,
    environ = _VARIABLES,
    # Each new server reruns it, which covers what cannot be watched.
    local = True,
)

def _default_suite_impl(ctx):
    ctx.file(
        "BUILD.bazel",
        'alias(name = "toolchain", actual = "%s", visibility = ["//visibility:public"])\n' % ctx.attr.suite,
    )

_default_suite = repository_rule(implementation = _default_suite_impl, attrs = {"suite": attr.string()})

def crosstie_repository(name, command = ""):
    """Declares the repository, and selects nothing.

    Args:
      name: of the repository.
      command: an installed crosstie, by absolute path or by name. The default is the one on PATH, or else
        one that is built from these sources.
    """
    _build(name = name + "_command")
    _toolchain(name = name, command = command)

def crosstie_toolchain(name = "crosstie_toolchain", command = ""):
    """For a WORKSPACE file: declares the repository, and selects its toolchains.

    Args:
      name: of the repository.
      command: as for crosstie_repository.
    """
    crosstie_repository(name, command)
    native.register_toolchains("@%s//:all" % name)

    # Before Bazel 7, C++ rules ignore registered toolchains and take the suite in this repository.
    if native.bazel_version.split(".")[0] in ["", "4", "5", "6"]:
        _default_suite(name = "local_config_cc", suite = "@%s//:toolchain" % name)
