"""The rules that Bazel 4 to 7 offer without a load."""

def _cc_library(**attributes):
    native.cc_library(**attributes)

def _py_library(**attributes):
    native.py_library(**attributes)

# buildifier: disable=native-cc-info
# buildifier: disable=native-cc-common
rules = struct(CcInfo = CcInfo, cc_common = cc_common, cc_library = _cc_library, py_library = _py_library)
