"""The Python toolchains: the runtime, the headers and library, and the interpreter for rules_python's own tools."""

load(":GENERATION/python_cc.bzl", "declare_python_cc")
load(":GENERATION/python_choice.bzl", "ChoiceInfo", "declare_choice")
load(":GENERATION/python_rules.bzl", "python_rules")
load(":GENERATION/site.bzl", "SITE")

_RUNTIME_TYPE = "@bazel_tools//tools/python:toolchain_type"
_MANUAL = ["manual"]

# To sh this starts the shim from the program's own runfiles; to Python it is a docstring. A path into the
# checkout would keep two checkouts from sharing a cache, and a remote worker does not have it.
_SHEBANG = '''#!/bin/sh
""":"
for root in "$0.runfiles" "${0%.runfiles/*}.runfiles" "${RUNFILES_DIR:-.}" "${PWD%.runfiles/*}.runfiles"; do
    for shim in "$root"/*/SHIM; do [ -x "$shim" ] && exec "$shim" "$0" "$@"; done
done
LAST_RESORT
"""'''

def _runtime_pair_impl(ctx):
    choice = ctx.attr.choice[ChoiceInfo]
    if choice.version_error and SITE.python.fallback != "site":
        fail(choice.version_error)
    runtime = ctx.attr.runtimes[choice.index or 0]
    return [platform_common.ToolchainInfo(py2_runtime = None, py3_runtime = runtime[python_rules.PyRuntimeInfo])]

_runtime_pair = rule(
    implementation = _runtime_pair_impl,
    attrs = {"choice": attr.label(), "runtimes": attr.label_list()},
)

# The shim finds its settings beside itself, so a symlink would not do: a remote worker gets a copy of that.
_RUNNER = """#!/bin/sh
[ -x "$0.runfiles/{0}" ] && exec "$0.runfiles/{0}" "$@"
exec "{1}" "$@"
"""

def _interpreter_impl(ctx):
    toolchain = ctx.attr.pair[platform_common.ToolchainInfo]
    shim = toolchain.py3_runtime.interpreter
    runner = ctx.actions.declare_file(ctx.label.name + "/python3")
    ctx.actions.write(
        runner,
        _RUNNER.format(ctx.workspace_name + "/" + shim.short_path, shim.path),
        is_executable = True,
    )
    return [toolchain, DefaultInfo(executable = runner, runfiles = ctx.runfiles([shim], toolchain.py3_runtime.files))]

_interpreter = rule(implementation = _interpreter_impl, attrs = {"pair": attr.label()}, executable = True)

def _exec_tools_impl(ctx):
    runtime = ctx.attr.interpreter[platform_common.ToolchainInfo].py3_runtime

    # Bytecode of one version is of no use to another.
    precompiler = ctx.attr.precompiler if ctx.attr.choice[ChoiceInfo].index != None else None
    return [
        platform_common.ToolchainInfo(
            exec_tools = struct(
                exec_interpreter = ctx.attr.interpreter,
                exec_runtime = runtime,
                precompiler = precompiler,
            ),
        ),
    ]

_exec_tools = rule(
    implementation = _exec_tools_impl,
    attrs = {"choice": attr.label(), "interpreter": attr.label(cfg = "exec"), "precompiler": attr.label(cfg = "exec")},
)

def _declare_runtime(name, python):
    shim = python.id + "/bin/python3"
    give_up = 'echo "$0: its runfiles are missing" >&2; exit 1'
    last_resort = 'exec %s "$0" "$@"' % python.interpreter if python.interpreter_is_plain else give_up
    shim_in_runfiles = (native.package_name() + "/" + shim).lstrip("/")
    files = [python.id + name for name in ["/resolved.yaml", "/bin/python", "/site-packages/sitecustomize.py"]]
    python_rules.py_runtime(
        python,
        name = name,
        # Extension modules load the site's libraries, and a script can start any program on PATH.
        files = files + SITE.keys.python + SITE.keys.exec_libraries + SITE.keys.programs,
        interpreter = shim,
        python_version = "PY3",
        stub_shebang = _SHEBANG.replace("SHIM", shim_in_runfiles).replace("LAST_RESORT", last_resort),
        tags = _MANUAL,
    )

def _toolchain(name, implementation, type, condition):
    """A toolchain whose type does not exist fails every build, so one with no `type` gets one that nothing uses."""
    conditions = {"target_settings": [condition]} if type and condition else {}
    native.toolchain(
        name = name,
        tags = _MANUAL,
        toolchain = implementation,
        toolchain_type = type or ":unused_type",
        **conditions
    )

# buildifier: disable=unnamed-macro
def declare_python():
    """Declares py_toolchain and those that go with it."""
    python = SITE.python
    declare_choice()
    declare_python_cc()
    runtimes = ["py_%d_runtime" % index for index in range(len(python.interpreters))]
    for name, interpreter in zip(runtimes, python.interpreters):
        _declare_runtime(name, interpreter)
    _runtime_pair(name = "py_runtime_pair", choice = ":py_choice", runtimes = runtimes, tags = _MANUAL)

    # Without this, rules_python downloads an interpreter for its own tools.
    _interpreter(name = "py_interpreter", pair = ":py_runtime_pair", tags = _MANUAL)
    precompiler = python.rules + "//tools/precompiler" if python_rules.can_precompile else None
    _exec_tools(
        name = "py_exec_tools",
        choice = ":py_choice",
        interpreter = ":py_interpreter",
        precompiler = precompiler,
        tags = _MANUAL,
    )

    native.toolchain_type(name = "unused_type", tags = _MANUAL)
    runs = python.fallback == "project" and ":py_our_runtime"
    _toolchain("py_toolchain", ":py_runtime_pair", _RUNTIME_TYPE, runs)

    # Bazel evaluates a toolchain's condition in every build. With nothing to give way to, ours needs none, and a
    # project with only C++ then builds even where rules_python's flags cannot load, as beside an old skylib.
    gives_headers = python.has_cc_type and (python.may_have_toolchains or python.headers != "project")
    _toolchain(
        "py_cc_toolchain",
        ":py_cc",
        gives_headers and python.rules + "//python/cc:toolchain_type",
        python.may_have_toolchains and ":py_our_headers",
    )
    _toolchain(
        "py_exec_tools_toolchain",
        ":py_exec_tools",
        python.has_exec_type and python.rules + "//python:exec_tools_toolchain_type",
        runs,
    )
