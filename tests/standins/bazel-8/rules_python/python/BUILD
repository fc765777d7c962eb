package(default_visibility = ["//visibility:public"])

toolchain_type(name = "exec_tools_toolchain_type")

# Bazel registers this after every WORKSPACE file.
toolchain(
    name = "autodetecting_toolchain",
    toolchain = ":absent",
    toolchain_type = "@bazel_tools//tools/python:toolchain_type",
)
