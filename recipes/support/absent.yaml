# Repositories that Bazel itself reaches for, and what stands in for each when it is absent.

# Up to Bazel 7 their main rules only pass their arguments on to Bazel's own.
native: [rules_cc, rules_java, rules_proto, rules_python, rules_shell]
natives: [CcInfo, CcToolchainConfigInfo, JavaInfo, ProtoInfo, PyInfo, PyRuntimeInfo, cc_common, java_common]

# From Bazel 8 on the rules themselves are in these, so they cannot be absent. They compute with the values of the others.
essential: [rules_cc, rules_python]
essential_with: [bazel_features, bazel_skylib, platforms]

# Bazel analyses their targets for every test or package, and builds them only for coverage or a licence report.
late: [remote_coverage_tools, rules_license]

# Bazel carries a copy, which lacks these lines of its MODULE.bazel.
bundled:
  platforms:
    - bazel_dep(name = "rules_license", version = "0.0.3")
    - use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")
