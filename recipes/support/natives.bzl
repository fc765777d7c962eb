"""The providers and modules that Bazel 4 to 7 offer without a load. absent.yaml lists them too."""

# buildifier: disable=native-cc-info
# buildifier: disable=native-cc-common
# buildifier: disable=native-proto-info
# buildifier: disable=native-java-info
# buildifier: disable=native-java-common
# buildifier: disable=native-py
natives = {
    "CcInfo": CcInfo,
    "CcToolchainConfigInfo": CcToolchainConfigInfo,
    "JavaInfo": JavaInfo,
    "ProtoInfo": ProtoInfo,
    "PyInfo": PyInfo,
    "PyRuntimeInfo": PyRuntimeInfo,
    "cc_common": cc_common,
    "java_common": java_common,
}
