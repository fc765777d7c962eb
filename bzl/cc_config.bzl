"""The C++ toolchain's configuration: its tools and actions. The site's own flags live in the wrapper."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "action_config",
    "artifact_name_pattern",
    "feature",
    "flag_group",
    "flag_set",
    "tool",
    "tool_path",
)
load(":GENERATION/features.bzl", "features_for")
load(":GENERATION/flags.bzl", "LINK", "flags_for")
load(":GENERATION/macos.bzl", "macos_actions")
load(":GENERATION/rules.bzl", "rules")
load(":GENERATION/site.bzl", "SITE")

_PROGRAMS = ["ar", "dwp", "gcov", "ld", "llvm-cov", "llvm-profdata", "nm", "objcopy", "objdump", "strip"]

def _builds_tools(ctx):
    # Nothing public says so but the name of the output folder.
    folder = ctx.bin_dir.path.split("/")[1]
    return "-exec" in folder or folder == "host"

def _role_flag_impl(ctx):
    return [config_common.FeatureFlagInfo(value = "exec" if _builds_tools(ctx) else "target")]

role_flag = rule(
    implementation = _role_flag_impl,
    doc = "Lets select() tell the configuration of tools from the target's.",
)

def _action(name, program, flags = [], implies = []):
    return action_config(
        action_name = name,
        flag_sets = [flag_set(flag_groups = [flag_group(flags = flags)])] if flags else [],
        implies = implies,
        tools = [tool(path = program)],
    )

def _actions(folder):
    compile = [
        "legacy_compile_flags",
        "user_compile_flags",
        "sysroot",
        "unfiltered_compile_flags",
        "compiler_input_flags",
        "compiler_output_flags",
    ]
    return [
        _action(ACTION_NAMES.cpp_header_parsing, folder + "cc", ["-xc++-header", "-fsyntax-only"], compile),
        _action("llvm-cov", folder + "llvm-cov"),
        _action("objcopy_embed_data", folder + "objcopy"),
        _action("validate-static-library", folder + "validate-static-library"),
    ]

def _libraries_key(role):
    """Writes the key of the site's libraries into each tool.

    A tool that is linked again to a changed shared library has the same bytes, so Bazel would keep its outputs.
    """
    if not SITE.keys.exec_libraries:
        return []
    key = SITE.keys.exec_libraries[0].split("/")[0][len("key-"):].replace("-", "")

    # A symbol would not survive -s, and glibc's static PIE programs crash if they have an rpath.
    flag = "-Wl,-rpath,/nonexistent/" + key if role.os == "macos" else "-Wl,--build-id=0x" + key
    return [feature(name = "crosstie_libraries_key", enabled = True, flag_sets = flags_for(LINK, [flag]))]

def _cc_config_impl(ctx):
    role = SITE.exec if _builds_tools(ctx) else getattr(SITE, ctx.attr.role_of_target)
    folder = role.id + "/bin/"
    macos = role.os == "macos"
    programs = {name: name for name in _PROGRAMS}
    programs.update(gcc = "cc", cpp = "cc", ar = "libtool" if "libtool" in role.tools else "ar")

    # Bazel's coverage script merges LLVM's profiles with whatever is named as gcov.
    programs.update({"gcov": "llvm-profdata"} if role.llvm_coverage else {})
    dylib = artifact_name_pattern(category_name = "dynamic_library", prefix = "lib", extension = ".dylib")
    return rules.cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        abi_libc_version = "local",
        abi_version = "local",
        action_configs = _actions(folder) + (macos_actions(role) if macos else []),
        artifact_name_patterns = [dylib] if macos else [],
        compiler = role.compiler,
        cxx_builtin_include_directories = role.builtin_folders,
        features = features_for(SITE, role) + (_libraries_key(role) if _builds_tools(ctx) else []),
        host_system_name = SITE.exec.triple,
        target_cpu = role.legacy_cpu,
        target_libc = "macosx" if macos else "local",
        target_system_name = role.triple,
        tool_paths = [tool_path(name = name, path = folder + program) for name, program in programs.items()],
        toolchain_identifier = "crosstie",
    )

cc_config = rule(
    implementation = _cc_config_impl,
    attrs = {
        "role_of_target": attr.string(
            doc = "The role outside the configuration of tools.",
            values = ["target", "exec"],
        ),
    },
    provides = [rules.CcToolchainConfigInfo],
)
