"""What differs when the target is macOS."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", A = "ACTION_NAMES")
load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "action_config",
    "feature",
    "flag_group",
    "flag_set",
    "tool",
    "variable_with_value",
)
load(":GENERATION/flags.bzl", "COMPILE", "LINK", "SHARED", "flags_for")

_OBJC = [A.objc_compile, A.objcpp_compile]

def _archiver_flags(role):
    """Bazel's own suit only libtool, and differ between its versions."""
    members = flag_group(
        expand_if_available = "libraries_to_link",
        iterate_over = "libraries_to_link",
        flag_groups = [
            flag_group(
                flags = ["%{libraries_to_link.name}"],
                expand_if_equal = variable_with_value("libraries_to_link.type", "object_file"),
            ),
            flag_group(
                flags = ["%{libraries_to_link.object_files}"],
                expand_if_equal = variable_with_value("libraries_to_link.type", "object_file_group"),
                iterate_over = "libraries_to_link.object_files",
            ),
        ],
    )
    start = ["-D", "-no_warning_for_no_symbols", "-static", "-o"] if "libtool" in role.tools else ["rcs"]
    archive = [A.cpp_link_static_library]
    return flags_for(
        archive,
        start + ["%{output_execpath}"],
        "output_execpath",
    ) + [flag_set(actions = archive, flag_groups = [members])]

def _objective_c():
    """The flags that Bazel's legacy features give only to C and C++."""
    return (
        flags_for(_OBJC, ["-D%{preprocessor_defines}"], each = "preprocessor_defines") +
        flags_for(_OBJC, ["-fobjc-arc"], "objc_arc") +
        flags_for(_OBJC, ["-fno-objc-arc"], "no_objc_arc") +
        flags_for(_OBJC, ["-include", "%{pch_file}"], "pch_file") +
        flags_for(_OBJC, ["%{user_compile_flags}"], each = "user_compile_flags")
    )

def macos_features(site, role):
    """Lists the features.

    Args:
      site: SITE from site.bzl.
      role: its target or exec.

    Returns:
      Features for cc_common.create_cc_toolchain_config_info.
    """

    # Projects rely on both from Bazel's own toolchain: Abseil for CoreFoundation, and Python's extensions for its
    # symbols.
    runtime = flags_for(LINK, ["-fobjc-link-runtime"] if "objc_runtime" in role.can else [])
    open_ended = flags_for(SHARED, [] if site.bazel.refuses_undefined else ["-Wl,-undefined,dynamic_lookup"])
    reproducible = flags_for(COMPILE, ["-ffile-compilation-dir=."]) + flags_for(LINK, ["-Wl,-oso_prefix,."])
    return [
        feature(name = "macos_default_link_flags", enabled = True, flag_sets = runtime + open_ended),
        feature(name = "archive_param_file", enabled = True),
        feature(
            name = "runtime_library_search_directories",
            flag_sets = flags_for(
                LINK,
                ["-Xlinker", "-rpath", "-Xlinker", "@loader_path/%{runtime_library_search_directories}"],
                each = "runtime_library_search_directories",
            ),
        ),
        feature(name = "macos_reproducible", enabled = "oso_prefix" in role.can, flag_sets = reproducible),
        feature(name = "shared_flag", flag_sets = flags_for(SHARED, ["-dynamiclib"])),
        feature(name = "set_install_name", enabled = True, flag_sets = flags_for(SHARED, ["-UCROSSTIE_INSTALL_NAME"])),
        feature(
            name = "generate_linkmap",
            flag_sets = flags_for([A.cpp_link_executable], ["-Wl,-map,%{output_execpath}.map"], "output_execpath"),
        ),
        feature(name = "archiver_flags", flag_sets = _archiver_flags(role)),
        feature(name = "objective_c", enabled = True, flag_sets = _objective_c()),
    ]

def macos_actions(role):
    implies = ["legacy_compile_flags", "compiler_input_flags", "compiler_output_flags"]
    return [
        action_config(action_name = name, enabled = True, implies = implies, tools = [tool(path = role.id + "/bin/cc")])
        for name in _OBJC
    ]
