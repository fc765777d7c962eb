"""Up to Bazel 7 this rule is Bazel's own."""

def proto_library(**attributes):
    native.proto_library(**attributes)
