"""What pybind11_bazel's rules select on."""

def msvc_compiler(name):
    native.config_setting(name = name, flag_values = {"@bazel_tools//tools/cpp:compiler": "msvc-cl"})

def osx(name):
    native.config_setting(name = name, constraint_values = ["@platforms//os:osx"])
