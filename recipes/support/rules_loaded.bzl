"""What rules_builtin.bzl offers, for Bazel 8 and later, which have the rules in rule sets."""

load("@@rules_cc+//cc:cc_library.bzl", "cc_library")
load("@@rules_cc+//cc/common:cc_common.bzl", "cc_common")
load("@@rules_cc+//cc/common:cc_info.bzl", "CcInfo")
load("@@rules_python+//python:py_library.bzl", "py_library")

rules = struct(CcInfo = CcInfo, cc_common = cc_common, cc_library = cc_library, py_library = py_library)
