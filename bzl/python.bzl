"""The Python toolchains: the runtime, and on request the interpreter's headers."""

load(":GENERATION/rules.bzl", "rules")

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

_FlagDefaultInfo = provider("What a build setting is when nothing sets it.", fields = ["value"])

def _flag_default_impl(_target, ctx):
    return [_FlagDefaultInfo(value = getattr(ctx.rule.attr, "build_setting_default", ""))]

_flag_default = aspect(implementation = _flag_default_impl)

def _minor(version):
    return ".".join(version.split(".")[:2])

def _pinned(ctx):
    """The versions that the project would accept here; none if it pins none."""
    flag = ctx.attr.version_flag
    if not flag or config_common.FeatureFlagInfo not in flag:
        return ctx.attr.pins
    value = _minor(flag[config_common.FeatureFlagInfo].value)

    # rules_python has a default of its own, which is a pin only if the project's files speak of versions.
    if value and (value != _minor(flag[_FlagDefaultInfo].value) or ctx.attr.names_versions):
        return [value]
    return ctx.attr.pins

def _runtime_pair_impl(ctx):
    pinned = _pinned(ctx)
    if pinned and _minor(ctx.attr.version) not in pinned:
        fail("crosstie: the project pins Python %s, but %s is Python %s\n" % (" or ".join(pinned), ctx.attr.interpreter, ctx.attr.version) +
             "  wheels for one version do not load in the other\n" +
             "  name an interpreter of that version in python.interpreter in crosstie.yaml, or write none to use the project's")
    return [platform_common.ToolchainInfo(py2_runtime = None, py3_runtime = ctx.attr.runtime[rules.PyRuntimeInfo])]

_runtime_pair = rule(
    implementation = _runtime_pair_impl,
    attrs = {
        "interpreter": attr.string(),
        "names_versions": attr.bool(),
        "pins": attr.string_list(),
        "runtime": attr.label(),
        "version": attr.string(),
        "version_flag": attr.label(aspects = [_flag_default]),
    },
)

def _headers_toolchain_impl(ctx):
    def_info = ctx.attr.headers[DefaultInfo]
    headers = struct(providers_map = {"CcInfo": ctx.attr.headers[rules.CcInfo], "DefaultInfo": def_info})

    # An extension takes the interpreter's symbols from the process that loads it.
    libs = struct(providers_map = {"CcInfo": rules.CcInfo(), "DefaultInfo": DefaultInfo()})
    return [platform_common.ToolchainInfo(py_cc_toolchain = struct(headers = headers, headers_abi3 = headers, libs = libs, python_version = ctx.attr.version))]

_headers_toolchain = rule(implementation = _headers_toolchain_impl, attrs = {"headers": attr.label(), "version": attr.string()})

def _toolchain(name, implementation, type):
    native.toolchain(name = name, tags = _MANUAL, toolchain = implementation, toolchain_type = type)

# buildifier: disable=unnamed-macro
def declare_python(site):
    """Declares py_toolchain and those that go with it.

    Args:
      site: SITE from site.bzl.
    """
    python = site.python
    shim = python.id + "/bin/python3"
    last_resort = 'exec %s "$0" "$@"' % python.interpreter if python.interpreter_is_plain else 'echo "$0: its runfiles are missing" >&2; exit 1'
    major, minor, micro = python.version.split(".")
    rules.py_runtime(
        name = "py_runtime",
        # Extension modules load the site's libraries.
        files = [python.id + "/resolved.yaml", python.id + "/bin/python", python.id + "/site-packages/sitecustomize.py"] + site.keys.python + site.keys.exec_libraries,
        interpreter = shim,
        python_version = "PY3",
        stub_shebang = _SHEBANG.replace("SHIM", (native.package_name() + "/" + shim).lstrip("/")).replace("LAST_RESORT", last_resort),
        tags = _MANUAL,
        **({"interpreter_version_info": {"major": major, "micro": micro, "minor": minor}} if site.bazel.uses_rules_python else {})
    )

    # Before Bazel 8, a project may have a rules_python that is too old to have the flag.
    has_flag = python.has_rules_python if site.bazel.uses_rules_python else python.names_versions
    _runtime_pair(
        name = "py_runtime_pair",
        interpreter = python.interpreter,
        names_versions = python.names_versions,
        pins = python.pins,
        runtime = ":py_runtime",
        tags = _MANUAL,
        version = python.version,
        version_flag = rules.rules_python + "//python/config_settings:python_version" if has_flag else None,
    )
    _toolchain("py_toolchain", ":py_runtime_pair", "@bazel_tools//tools/python:toolchain_type")
    if rules.py_exec_tools_toolchain:
        # Without this, rules_python downloads an interpreter for its own tools.
        rules.py_exec_tools_toolchain(name = "py_exec_tools", exec_interpreter = rules.rules_python + "//python:none", tags = _MANUAL)
        _toolchain("py_exec_tools_toolchain", ":py_exec_tools", rules.rules_python + "//python:exec_tools_toolchain_type")
    if python.headers:
        rules.cc_library(name = "py_headers", hdrs = native.glob([python.id + "/include/**/*.h"]), includes = [python.id + "/include"], tags = _MANUAL)
        _headers_toolchain(name = "py_cc", headers = ":py_headers", tags = _MANUAL, version = _minor(python.version))
        native.toolchain_type(name = "unused_type")
        _toolchain("py_cc_toolchain", ":py_cc", rules.rules_python + "//python/cc:toolchain_type" if python.has_rules_python else ":unused_type")
