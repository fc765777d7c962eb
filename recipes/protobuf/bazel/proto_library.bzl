"""See builtin.bzl."""

load("//bazel:builtin.bzl", "builtin")

def proto_library(**attributes):
    builtin("proto_library", attributes)
