"""Lets the toolchain's package load. Only the real rules_python can build a Python program on Bazel 8."""

def py_exec_tools_toolchain(name, **_attributes):
    native.filegroup(name = name, tags = ["manual"])
