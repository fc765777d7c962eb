"""The same rules and providers for Bazel 9, which has them in rules_cc.

Canonical names work even when the project does not name that module, or renames it.
"""

load("@@rules_cc+//cc:cc_library.bzl", "cc_library")
load("@@rules_cc+//cc/common:cc_common.bzl", "cc_common")
load("@@rules_cc+//cc/common:cc_info.bzl", "CcInfo")
load("@@rules_cc+//cc/toolchains:cc_toolchain.bzl", "cc_toolchain")
load("@@rules_cc+//cc/toolchains:cc_toolchain_config_info.bzl", "CcToolchainConfigInfo")

rules = struct(
    cc_common = cc_common,
    cc_library = cc_library,
    cc_toolchain = cc_toolchain,
    CcInfo = CcInfo,
    CcToolchainConfigInfo = CcToolchainConfigInfo,
)
