"""The rules and providers that Bazel 4 to 7 offer without a load."""

def _cc_library(**attributes):
    native.cc_library(**attributes)

def _py_library(**attributes):
    native.py_library(**attributes)

# buildifier: disable=native-cc-info
# buildifier: disable=native-cc-common
# buildifier: disable=native-proto-info
# buildifier: disable=native-java-info
# buildifier: disable=native-java-common
# buildifier: disable=native-py
rules = struct(
    cc_library = _cc_library,
    globals = {
        "CcInfo": CcInfo,
        "CcToolchainConfigInfo": CcToolchainConfigInfo,
        "JavaInfo": JavaInfo,
        "ProtoInfo": ProtoInfo,
        "PyInfo": PyInfo,
        "PyRuntimeInfo": PyRuntimeInfo,
        "cc_common": cc_common,
        "java_common": java_common,
    },
    py_library = _py_library,
)
