"""The targets of a generated package."""

load(":GENERATION/cc_config.bzl", "cc_config", "role_flag")
load(":GENERATION/python.bzl", "declare_python")
load(":GENERATION/rules.bzl", "rules")

# Keeps `//...` from analysing the toolchain's own targets.
_MANUAL = ["manual"]

_OTHER_PPC = {"ppc": "ppc64le", "ppc64le": "ppc"}

def _constraints(site, role, cpus = {}):
    platforms = "@@platforms" if site.bazel.canonical_labels else "@platforms"
    return [platforms + "//cpu:" + cpus.get(role.cpu, role.cpu), platforms + "//os:" + role.os]

def _by_role(for_target, name):
    return select({":builds_tools": ":exec_" + name, "//conditions:default": ":%s_%s" % (for_target, name)})

def _declare_files(name, role, programs, headers_key, libraries_key):
    """The keys stand for the site's headers and libraries: an action that has one runs again when those change."""
    files = [role.id + "/resolved.yaml"] + [role.id + "/bin/" + program for program in programs]
    keys = {
        "_all_files": headers_key + libraries_key,
        "_compile_files": headers_key,
        "_files": [],
        "_link_files": libraries_key,
    }
    for suffix, key_files in keys.items():
        native.filegroup(name = name + suffix, srcs = files + key_files, tags = _MANUAL)
    native.filegroup(name = name + "_module_map", srcs = [role.id + "/module.modulemap"], tags = _MANUAL)

def _declare_cc(name, for_target):
    """A cc_toolchain that is `for_target`'s, except where Bazel builds tools."""

    files = _by_role(for_target, "files")
    compile_files = _by_role(for_target, "compile_files")
    cc_config(name = name + "_config", role_of_target = for_target, tags = _MANUAL)
    rules.cc_toolchain(
        name = name,
        all_files = _by_role(for_target, "all_files"),
        ar_files = files,
        as_files = compile_files,
        compiler_files = compile_files,
        coverage_files = files,
        dwp_files = files,
        linker_files = _by_role(for_target, "link_files"),
        # Even for gcc: without one Bazel turns module_maps off, and with it our fixed PATH.
        module_map = _by_role(for_target, "module_map"),
        objcopy_files = files,
        strip_files = files,
        supports_header_parsing = True,
        supports_param_files = True,
        tags = _MANUAL,
        toolchain_config = name + "_config",
    )

def _declare_toolchain(name, site, role, implementation, cpus = {}):
    native.toolchain(
        name = name,
        exec_compatible_with = _constraints(site, site.exec, cpus),
        tags = _MANUAL,
        target_compatible_with = _constraints(site, role, cpus),
        toolchain = implementation,
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )

def _declare_suite(site, exec_implementation):
    toolchains = {}
    for role, implementation in [(site.exec, exec_implementation), (site.target, ":target_cc")]:
        # Before Bazel 7 an Intel Mac calls itself darwin, and recipes still do.
        for cpu in [role.legacy_cpu] + (["darwin"] if role.legacy_cpu == "darwin_x86_64" else []):
            for compiler in ["", "|compiler", "|" + role.compiler]:
                toolchains[cpu + compiler] = implementation
    if not site.bazel.ignores_suites:
        rules.cc_toolchain_suite(name = "toolchain", tags = _MANUAL, toolchains = toolchains)
    else:
        # Recipes still pass --crosstool_top, and the label has to exist.
        native.alias(name = "toolchain", actual = ":target_cc", tags = _MANUAL)

def _declare_conda_forge_names(site, exec_implementation):
    native.constraint_setting(name = "conda_platform")
    native.constraint_value(name = "conda_build_platform", constraint_setting = ":conda_platform")
    native.constraint_value(name = "conda_target_platform", constraint_setting = ":conda_platform")
    native.platform(
        name = "build_platform",
        constraint_values = _constraints(site, site.exec) + [":conda_build_platform"],
    )
    _declare_toolchain("cc_cf_toolchain", site, site.target, ":target_cc")
    _declare_toolchain("cc_cf_host_toolchain", site, site.exec, exec_implementation)

# buildifier: disable=unnamed-macro
def declare_targets(site):
    """Declares the toolchains and platforms.

    Args:
      site: SITE from site.bzl.
    """
    role_flag(name = "role", tags = _MANUAL)
    native.config_setting(name = "builds_tools", flag_values = {":role": "exec"})
    _declare_files("target", site.target, site.programs, site.keys.target_headers, site.keys.target_libraries)
    _declare_files("exec", site.exec, site.programs, site.keys.exec_headers, site.keys.exec_libraries)

    # In a native build both roles have the same platform, so either toolchain may be picked for either.
    native_build = _constraints(site, site.target) == _constraints(site, site.exec)
    exec_implementation = ":target_cc" if native_build else ":exec_cc"
    _declare_cc("target_cc", "target")
    if not native_build:
        _declare_cc("exec_cc", "exec")
    _declare_toolchain("cc_toolchain", site, site.target, ":target_cc")
    _declare_toolchain("exec_cc_toolchain", site, site.exec, exec_implementation)
    if site.bazel.has_both_ppc and (site.target.cpu in _OTHER_PPC or site.exec.cpu in _OTHER_PPC):
        _declare_toolchain("other_ppc_toolchain", site, site.target, ":target_cc", _OTHER_PPC)
        _declare_toolchain("other_ppc_exec_toolchain", site, site.exec, exec_implementation, _OTHER_PPC)
    _declare_suite(site, exec_implementation)

    conda = site.flavor == "conda-forge"
    native.platform(name = "exec_platform", constraint_values = _constraints(site, site.exec))
    native.platform(
        name = "target_platform",
        constraint_values = _constraints(site, site.target) + ([":conda_target_platform"] if conda else []),
    )
    if conda:
        _declare_conda_forge_names(site, exec_implementation)
    if site.python.interpreters:
        declare_python()
