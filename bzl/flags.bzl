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
SHARED = [A.cpp_link_dynamic_library, A.cpp_link_nodeps_dynamic_library]
LTO_INDEX = [A.lto_index_for_executable, A.lto_index_for_dynamic_library, A.lto_index_for_nodeps_dynamic_library]
LINK = [A.cpp_link_executable] + SHARED + LTO_INDEX

def flags_for(actions, flags, when = None, each = None, feature = None):
    """Flag sets, as a list to add to others. `when` and `each` name build variables."""
    if not flags:
        return []
    return [flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags, expand_if_available = when or each, iterate_over = each)],
        with_features = [with_feature_set(features = [feature])] if feature else [],
    )]
