format: 1
repositories: [com_google_absl, abseil-cpp]
headers: [absl]
test-helpers: true
version: {header: absl/base/config.h, macro: [ABSL_LTS_RELEASE_VERSION, ABSL_LTS_RELEASE_PATCH_LEVEL]}
targets:
  "//absl/base:base": {pkg-config: absl_base, library: "absl_*"}
  "//absl/flags:flag": {pkg-config: absl_flags, library: "absl_*"}
  "//absl/random:random": {pkg-config: absl_random_random, library: "absl_*"}
  "//absl/algorithm:container": {pkg-config: absl_algorithm_container, library: "absl_*"}
  "//absl/log:initialize": {pkg-config: absl_log_initialize, library: "absl_*"}
  "//absl/strings:string_view": {pkg-config: [absl_string_view, absl_strings], library: "absl_*"}
  "//absl/hash:hash_testing": {deps: ["//absl/hash", "//absl/strings", "//absl/types:variant"]}
  "//absl/{package}:{name}": {pkg-config: ["absl_{package}_{name}", "absl_{name}"], library: "absl_*"}
