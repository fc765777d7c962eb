"""The C++ toolchain's configuration: its tools. The site's own flags live in the wrapper."""

load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "artifact_name_pattern",
    "feature",
    "flag_group",
    "flag_set",
    "tool_path",
)
load(":GENERATION/cc_actions.bzl", "actions_for")
load(":GENERATION/features.bzl", "features_for")
load(":GENERATION/flags.bzl", "LINK")
load(":GENERATION/macos.bzl", "macos_actions")
load(":GENERATION/rules.bzl", "rules")
load(":GENERATION/site.bzl", "SITE")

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

def _tool_paths(role, archiver):
    """What $(CC) and its like stand for. Stock's are absolute, so genrules hand them to `make -C`."""
    for_rules = {name: name for name in ["ld", "nm", "objcopy", "objdump", "strip"]}
    for_rules.update(gcc = "cc", cpp = "cc", ar = archiver)

    # Bazel runs these itself. Its coverage script merges LLVM's profiles with whatever is named as gcov.
    for_bazel = {name: name for name in ["dwp", "llvm-cov", "llvm-profdata"]}
    for_bazel.update(gcov = "llvm-profdata" if role.llvm_coverage else "gcov")
    return [
        tool_path(name = name, path = root + role.id + "/bin/" + program)
        for root, programs in [(SITE.tools_root, for_rules), ("", for_bazel)]
        for name, program in programs.items()
    ]

def _libraries_key(role, is_tool):
    """Writes the key of the site's libraries into each tool and test.

    One that is linked again to a changed shared library has the same bytes, so Bazel would keep its old results.
    """
    files = SITE.keys.exec_libraries if is_tool else SITE.keys.target_libraries
    if not files:
        return []
    key = files[0].split("/")[0][len("key-"):].replace("-", "")

    # A symbol would not survive -s, and glibc's static PIE programs crash if they have an rpath.
    flag = "-Wl,-rpath,/nonexistent/" + key if role.os == "macos" else "-Wl,--build-id=0x" + key
    only = None if is_tool else "is_cc_test"
    group = flag_group(flags = [flag], expand_if_available = only, expand_if_true = only)
    flag_sets = [flag_set(actions = LINK, flag_groups = [group])]
    return [feature(name = "crosstie_libraries_key", enabled = True, flag_sets = flag_sets)]

def _cc_config_impl(ctx):
    role = SITE.exec if _builds_tools(ctx) else getattr(SITE, ctx.attr.role_of_target)
    macos = role.os == "macos"
    archiver = "libtool" if "libtool" in role.tools else "ar"
    dylib = artifact_name_pattern(category_name = "dynamic_library", prefix = "lib", extension = ".dylib")
    return rules.cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        abi_libc_version = "local",
        abi_version = "local",
        action_configs = actions_for(role, archiver) + (macos_actions(role) if macos else []),
        artifact_name_patterns = [dylib] if macos else [],
        compiler = role.compiler,
        cxx_builtin_include_directories = role.builtin_folders,
        features = features_for(SITE, role) + _libraries_key(role, _builds_tools(ctx)),
        host_system_name = SITE.exec.triple,
        target_cpu = role.legacy_cpu,
        target_libc = "macosx" if macos else "local",
        target_system_name = role.triple,
        tool_paths = _tool_paths(role, archiver),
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
