format: 1
repositories: [com_google_googletest, googletest]
headers: [gtest, gmock]
version: {pkg-config: gtest}
targets:
  # Under Bazel, gtest has gmock in it.
  "//:gtest": {pkg-config: gmock, library: [gmock, gtest, pthread]}
  "//:gtest_main": {pkg-config: gmock_main, library: [gmock_main, gmock, gtest, pthread]}
  "//:gtest_prod": headers
