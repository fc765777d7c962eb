"""Groups of actions, and the short way to give them flags."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", A = "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "flag_group", "flag_set", "with_feature_set")

CXX = [
    A.cpp_compile,
    A.linkstamp_compile,
    A.cpp_header_parsing,
    A.cpp_module_compile,
    A.cpp_module_codegen,
    A.lto_backend,
    A.objcpp_compile,
]
C = [A.c_compile, A.assemble, A.preprocess_assemble, A.objc_compile]
COMPILE = C + CXX
SOURCE = [A.c_compile, A.cpp_compile]
MODULAR = SOURCE + [A.cpp_header_parsing, A.cpp_module_compile]

# By their text, since Bazel before 8 has no names for them.
CXX20_MODULES = ["c++-module-deps-scanning", "c++20-module-compile", "c++20-module-codegen"]
SHARED = [A.cpp_link_dynamic_library, A.cpp_link_nodeps_dynamic_library]
LTO_INDEX = [A.lto_index_for_executable, A.lto_index_for_dynamic_library, A.lto_index_for_nodeps_dynamic_library]
LINK = [A.cpp_link_executable] + SHARED + LTO_INDEX

def when_feature(name, is_on = True):
    return [with_feature_set(features = [name]) if is_on else with_feature_set(not_features = [name])]

def flags_for(actions, flags, when = None, each = None, feature = None, is_on = True):
    """Flag sets, as a list to add to others. `when` and `each` name build variables; `is_on` is about `feature`."""
    if not flags:
        return []
    return [flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags, expand_if_available = when or each, iterate_over = each)],
        with_features = when_feature(feature, is_on) if feature else [],
    )]
