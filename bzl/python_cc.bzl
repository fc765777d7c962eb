"""Python's headers and library, for extension modules and for programs that embed it."""

load(":GENERATION/python_choice.bzl", "ChoiceInfo", "minor")
load(":GENERATION/rules.bzl", "rules")
load(":GENERATION/site.bzl", "SITE")

_MANUAL = ["manual"]

def _fail_without_library():
    lacking = [python for python in SITE.python.interpreters if not python.library]
    fail("crosstie: %s has no shared libpython\n" % " or ".join([python.interpreter for python in lacking]) +
         "  a program that embeds Python links that library\n" +
         "  install it, as by libpython%s-dev, " % minor(lacking[0].version) +
         "or name a Python that was configured with --enable-shared")

def _chosen(ctx):
    choice = ctx.attr.choice[ChoiceInfo]
    if choice.headers_error:
        fail(choice.headers_error)
    return choice.index

def _providers(target):
    return struct(providers_map = {"CcInfo": target[rules.CcInfo], "DefaultInfo": target[DefaultInfo]})

def _toolchain_impl(ctx):
    index = _chosen(ctx)
    python = SITE.python.interpreters[index]
    headers = _providers(ctx.attr.headers[index])

    # rules_python calls values() only for a target that wants the library, so extensions build without one.
    failing = struct(providers_map = struct(values = _fail_without_library))
    libs = _providers(ctx.attr.libraries[index]) if python.library else failing
    return [platform_common.ToolchainInfo(py_cc_toolchain = struct(
        abi_flags = python.abi_flags,
        headers = headers,
        headers_abi3 = headers,
        libs = libs,
        platform_machine = python.machine,
        platform_tag = "-".join(python.soabi.split("-")[2:]),
        python_version = minor(python.version),
        soabi = python.soabi,
        sys_platform = python.platform,
    ))]

_toolchain = rule(
    implementation = _toolchain_impl,
    attrs = {"choice": attr.label(), "headers": attr.label_list(), "libraries": attr.label_list()},
)

def _one_of_impl(ctx):
    choice = ctx.attr.choice[ChoiceInfo]
    if choice.version_error:
        fail(choice.version_error)
    python = SITE.python.interpreters[choice.index]
    if not python.has_headers:
        fail("crosstie: %s has no headers\n  there is no Python.h in %s\n" % (python.interpreter, python.include_dir) +
             "  install Python's development files")
    if ctx.attr.is_library and not python.library:
        _fail_without_library()
    return _providers(ctx.attr.targets[choice.index]).providers_map.values()

_one_of = rule(
    implementation = _one_of_impl,
    attrs = {"choice": attr.label(), "is_library": attr.bool(), "targets": attr.label_list()},
    provides = [rules.CcInfo],
)

# buildifier: disable=unnamed-macro
def declare_python_cc():
    """Declares py_cc, the toolchain's implementation, and py_headers and py_libs for a project with no rules_python."""
    headers, libraries = [], []
    for index, python in enumerate(SITE.python.interpreters):
        headers.append("py_%d_headers" % index)
        libraries.append("py_%d_libs" % index)
        include = python.id + "/include"
        rules.cc_library(
            name = headers[-1],
            hdrs = native.glob([include + "/**/*.h"], allow_empty = True),
            includes = [include],
            tags = _MANUAL,
        )
        rules.cc_library(
            name = libraries[-1],
            srcs = [python.id + "/embed.c", python.id + "/lib/" + python.library] if python.library else [],
            # A test's result depends on the packages that it can import.
            data = SITE.keys.python,
            deps = headers[-1:],
            linkstatic = True,
            alwayslink = True,
            tags = _MANUAL,
        )
    _toolchain(name = "py_cc", choice = ":py_choice", headers = headers, libraries = libraries, tags = _MANUAL)
    _one_of(name = "py_headers", choice = ":py_choice", tags = _MANUAL, targets = headers)
    _one_of(name = "py_libs", choice = ":py_choice", is_library = True, tags = _MANUAL, targets = libraries)
