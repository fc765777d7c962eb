format: 1
repositories: [pybind11]
headers: [pybind11]
version:
  header: pybind11/detail/common.h
  macro: [PYBIND11_VERSION_MAJOR, PYBIND11_VERSION_MINOR, PYBIND11_VERSION_PATCH]
targets:
  "//:pybind11": {python-include: .}
  "//:msvc_compiler": {rule: "//:conditions.bzl%msvc_compiler"}
  "//:osx": {rule: "//:conditions.bzl%osx"}
