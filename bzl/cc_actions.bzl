"""The program that each of Bazel's C++ actions runs, and the legacy features that give it its arguments.

Bazel would make most of these from the toolchain's tool paths. Those may be absolute, for $(CC), and a checkout's
path must not be in an action's key.
"""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", A = "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "action_config", "flag_group", "flag_set", "tool")
load(":GENERATION/flags.bzl", "CXX20_MODULES", "when_feature")

_COMPILES = [
    A.assemble,
    A.preprocess_assemble,
    A.linkstamp_compile,
    A.lto_backend,
    A.c_compile,
    A.cpp_compile,
    A.cpp_module_compile,
    A.cpp_module_codegen,
] + CXX20_MODULES
_PROGRAM_LINKS = [A.cpp_link_executable, A.lto_index_for_executable]
_LIBRARY_LINKS = [
    A.cpp_link_dynamic_library,
    A.cpp_link_nodeps_dynamic_library,
    A.lto_index_for_dynamic_library,
    A.lto_index_for_nodeps_dynamic_library,
]

_FOR_COMPILE = [
    "legacy_compile_flags",
    "user_compile_flags",
    "sysroot",
    "unfiltered_compile_flags",
    "compiler_input_flags",
    "compiler_output_flags",
]
_FOR_LINK = [
    "strip_debug_symbols",
    "linkstamps",
    "output_execpath_flags",
    "runtime_library_search_directories",
    "library_search_directories",
    "libraries_to_link",
    "user_link_flags",
    "legacy_link_flags",
    "linker_param_file",
    "fission_support",
    "sysroot",
]
_FOR_LIBRARY = ["build_interface_libraries", "dynamic_library_linker_tool", "shared_flag"]

def _action(name, program, implies = [], flag_sets = []):
    return action_config(action_name = name, flag_sets = flag_sets, implies = implies, tools = [tool(path = program)])

def _header_parsing(language, as_c):
    return flag_set(
        flag_groups = [flag_group(flags = ["-x%s-header" % language, "-fsyntax-only"])],
        with_features = when_feature("parse_headers_as_c", as_c),
    )

def _strip(role):
    return flag_set(flag_groups = [
        flag_group(flags = ["-S"] + (["-p"] if role.os == "linux" else []) + ["-o", "%{output_file}"]),
        flag_group(flags = ["%{stripopts}"], iterate_over = "stripopts"),
        flag_group(flags = ["%{input_file}"]),
    ])

def actions_for(role, archiver):
    """Lists the action configs.

    Args:
      role: the target or exec of SITE from site.bzl.
      archiver: the name of the program that makes archives.

    Returns:
      Action configs for cc_common.create_cc_toolchain_config_info.
    """
    folder = role.id + "/bin/"
    cc = folder + "cc"
    return (
        [_action(name, cc, _FOR_COMPILE) for name in _COMPILES] +
        [_action(name, cc, _FOR_LINK + ["force_pic_flags"]) for name in _PROGRAM_LINKS] +
        [_action(name, cc, _FOR_LINK + _FOR_LIBRARY) for name in _LIBRARY_LINKS]
    ) + [
        _action(A.cpp_header_parsing, cc, _FOR_COMPILE, [_header_parsing("c++", False), _header_parsing("c", True)]),
        _action(A.cpp_link_static_library, folder + archiver, ["archiver_flags", "linker_param_file"]),
        _action(A.strip, folder + "strip", flag_sets = [_strip(role)]),
        _action("llvm-cov", folder + "llvm-cov"),
        _action("objcopy_embed_data", folder + "objcopy"),
        _action("validate-static-library", folder + "validate-static-library"),
    ]
