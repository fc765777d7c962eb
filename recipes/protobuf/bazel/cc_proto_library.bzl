"""Up to Bazel 7 this rule is Bazel's own."""

def cc_proto_library(**attributes):
    native.cc_proto_library(**attributes)
