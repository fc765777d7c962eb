"""The py_runtime of rules_python. Generation puts the name that the project has for it in these loads."""

load("@rules_python//python:py_runtime.bzl", "py_runtime")
load("@rules_python//python:py_runtime_info.bzl", "PyRuntimeInfo")

def _py_runtime(python, **attributes):
    major, minor, micro = python.version.split(".")
    py_runtime(
        abi_flags = python.abi_flags,
        implementation_name = python.implementation,
        interpreter_version_info = {"major": major, "micro": micro, "minor": minor},
        pyc_tag = python.cache_tag,
        **attributes
    )

python_rules = struct(can_precompile = True, py_runtime = _py_runtime, PyRuntimeInfo = PyRuntimeInfo)
