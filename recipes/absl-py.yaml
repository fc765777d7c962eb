format: 1
repositories: [absl_py, abseil-py, io_abseil_py]
version: {python: absl-py}
targets:
  "//absl:app": &package {python: absl}
  "//absl/flags": *package
  "//absl/logging": *package
  "//absl/{package}:{name}": *package
  "//absl:{name}": *package
