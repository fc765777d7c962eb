"""crosstie as a dependency: a repository that holds the generated toolchain. See docs/commands.md.

Bazel cannot watch a whole site, so crosstie has to look before each command. That takes three repositories:

    NAME_clock  has a file that NAME_site reads and then rewrites, which makes Bazel fetch NAME_site for each command
    NAME_site   brings a package in the output base up to date, and names its generation in a file
    NAME        is a copy of that package. It reads that file, so Bazel keeps it and its analysis while nothing changes.
"""

_DEEPEST_FOLDER = 8

def _source_files(root):
    """Starlark has no recursion, and before Bazel 7 no test for a folder. Every source file's name has a dot."""
    files, folders = ["Makefile"], ["bzl", "include", "lib", "recipes", "toolchain", "wrapper"]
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

def _sibling(ctx, name, file):
    return Label(("@@" if hasattr(ctx, "workspace_root") else "@") + name + "//:" + file)

def _command(ctx, name):
    if not ctx.attr.command:
        # Only a repository that is asked for gets built.
        return ctx.which("crosstie") or ctx.path(_sibling(ctx, name + "_command", "build/bin/crosstie"))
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

def _in_output_base(ctx, name):
    """Bazel empties a repository before it fetches it, so what has to last lies beside external/."""
    return ctx.path(".").dirname.dirname.get_child("crosstie").get_child(name)

def _run(ctx, arguments, **options):
    result = ctx.execute(arguments, **options)
    if result.return_code:
        fail(result.stderr)
    return result

def _tick(ctx, name):
    path = _in_output_base(ctx, name + ".clock")
    _run(ctx, ["/bin/sh", "-c", '[ -d "${0%/*}" ] || mkdir "${0%/*}"; echo $$ >"$0"', path])
    return path

def _clock_impl(ctx):
    ctx.file("BUILD.bazel")
    ctx.symlink(_tick(ctx, ctx.name[:-len("_clock")]), "time")

_clock = repository_rule(implementation = _clock_impl, local = True)

def _site_impl(ctx):
    name = ctx.name[:-len("_site")]
    ctx.read(_sibling(ctx, name + "_clock", "time"))
    package = _in_output_base(ctx, name)
    arguments = [_command(ctx, name), "generate", "--as-dependency", "--out", package]
    _tick(ctx, name)

    # Debian's Bazel does not know its version, and takes it from bazel.version in crosstie.yaml.
    arguments += ["--bazel-version", native.bazel_version.split("-")[0].split("rc")[0]] if native.bazel_version else []
    said = _run(ctx, arguments, working_directory = str(_workspace(ctx))).stderr.strip()
    if said:
        # buildifier: disable=print
        print(said)
    ctx.file("BUILD.bazel")
    ctx.file("generation", package.get_child("current").realpath.basename)

_site = repository_rule(implementation = _site_impl, attrs = {"command": attr.string()}, local = True)

def _toolchain_impl(ctx):
    ctx.read(_sibling(ctx, ctx.name + "_site", "generation"))
    ctx.file("WORKSPACE")
    _run(ctx, ["cp", "-RPp", str(_in_output_base(ctx, ctx.name)) + "/.", ctx.path(".")])
    ctx.delete(".site")

_toolchain = repository_rule(implementation = _toolchain_impl, configure = True)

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
    _clock(name = name + "_clock")
    _site(name = name + "_site", command = command)
    _toolchain(name = name)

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
