"""See builtin.bzl."""

load("//bazel:builtin.bzl", "builtin")

def proto_lang_toolchain(**attributes):
    builtin("proto_lang_toolchain", attributes)
