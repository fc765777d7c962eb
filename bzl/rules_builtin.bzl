"""The C++ rules and providers that Bazel 4 to 8 offer without a load."""

def _cc_toolchain(**attributes):
    native.cc_toolchain(**attributes)

def _cc_toolchain_suite(**attributes):
    native.cc_toolchain_suite(**attributes)

def _cc_library(**attributes):
    native.cc_library(**attributes)

# buildifier: disable=native-cc-info
rules = struct(
    cc_common = cc_common,
    cc_library = _cc_library,
    cc_toolchain = _cc_toolchain,
    cc_toolchain_suite = _cc_toolchain_suite,
    CcInfo = CcInfo,
    CcToolchainConfigInfo = CcToolchainConfigInfo,
)
