"""See builtin.bzl."""

load("//bazel:builtin.bzl", "builtin")

def cc_proto_library(**attributes):
    builtin("cc_proto_library", attributes)
