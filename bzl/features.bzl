"""The features that Bazel's legacy ones lack, under the names that rules_cc gives them.

A flag that starts with -UCROSSTIE_ is a word to the wrapper, and harmless to any other compiler.
"""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", A = "ACTION_NAMES")
load(
    "@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl",
    "env_entry",
    "env_set",
    "feature",
    "feature_set",
    "flag_group",
    "flag_set",
    "variable_with_value",
)
load(
    ":GENERATION/flags.bzl",
    "C",
    "COMPILE",
    "CXX",
    "CXX20_MODULES",
    "LINK",
    "LTO_INDEX",
    "MODULAR",
    "SHARED",
    "SOURCE",
    "flags_for",
    "when_feature",
)
load(":GENERATION/macos.bzl", "macos_features")

_SITE_FLAGS = ["-UCROSSTIE_SITE_FLAGS"]

def _native_cpu(role):
    """Puts this machine's CPU into the key of just those actions that are built for it."""
    return [flag_set(
        actions = COMPILE,
        flag_groups = [flag_group(
            expand_if_available = "user_compile_flags",
            iterate_over = "user_compile_flags",
            flag_groups = [
                flag_group(
                    flags = ["-UCROSSTIE_CPU_" + role.native_cpu.replace("-", "")],
                    expand_if_equal = variable_with_value("user_compile_flags", flag),
                )
                for flag in ["-march=native", "-mcpu=native", "-mtune=native", "-xHost"]
            ],
        )],
    )] if role.native_cpu else []

def _env(values, actions = COMPILE + LINK + [A.cpp_link_static_library, A.strip], with_features = []):
    entries = [env_entry(key, value) for key, value in values.items()]
    return [env_set(actions = actions, env_entries = entries, with_features = with_features)] if values else []

def _hardening(actions, site_has):
    """Stock's, where the site has none: ours would weaken a stronger default, and a second -D warns in every file."""
    fortify = flags_for(actions, ["-U_FORTIFY_SOURCE"]) + flags_for(actions, ["-D_FORTIFY_SOURCE=1"], feature = "opt")
    protect = flags_for(actions, ["-fstack-protector"])
    return ([] if "fortify" in site_has else fortify) + ([] if "stack_protector" in site_has else protect)

def _defaults(site, role):
    linux = role.os == "linux"

    # Stock Bazel asks for this standard. A compiler whose own is as new keeps that, as in the shell.
    older = (201402, "c++14") if site.bazel.defaults_to_cxx14 else (201103, "c++11")
    year, standard = (201703, "c++17") if site.bazel.defaults_to_cxx17 else older

    # Under the site's -Werror, a warning that the shell does not ask for would fail a build that passes there.
    warnings = (["-Wall"], role.c_warnings, role.cxx_warnings)
    wall, c_warnings, cxx_warnings = ([], [], []) if role.has_werror else warnings
    cxx = cxx_warnings + (["-std=" + standard] if role.cxx_standard < year else [])
    compile = (
        _hardening(C, role.c_hardening) +
        _hardening(CXX, role.cxx_hardening) +
        flags_for(COMPILE, wall + ["-fno-omit-frame-pointer"]) +
        flags_for(C, c_warnings) +
        flags_for([action for action in CXX if action != A.cpp_header_parsing], cxx) +
        flags_for([A.cpp_header_parsing], cxx, feature = "parse_headers_as_c", is_on = False) +
        # The wrapper counts on this note in each object that Bazel compiles: see lib/plan/link/stack.h.
        flags_for([A.assemble, A.preprocess_assemble], ["-Wa,--noexecstack"] if linux else []) +
        flags_for(COMPILE, ["-g"], feature = "dbg") +
        flags_for(COMPILE, ["-g0", "-O2", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"], feature = "opt")
    )
    always = ["-Wl,-no-as-needed", "-Wl,-z,relro,-z,now"] if linux else ["-headerpad_max_install_names"]
    link = (
        flags_for(LINK, always, feature = "default_link_flags") +
        flags_for(LINK, ["-Wl,--gc-sections" if linux else "-Wl,-dead_strip"], feature = "opt")
    )

    # The wrapper has its own PATH and needs no Python, so the caller's stay out of the cache's keys. Rules that
    # run another build system with our variables do need the caller's, and they all turn module_maps off.
    fixed = _env(
        {
            "BASH_ENV": "/dev/null",
            "CROSSTIE_SHELL": "none",
            "CROSSTIE_SITE": "none",
            "PATH": "/bin:/usr/bin:/usr/local/bin",
            "PYTHONPATH": "/nonexistent",
        },
        with_features = when_feature("module_maps"),
    )

    # Before Bazel 6 a link's parameter file has no quoting, though a compile's has.
    plain_params = _env({} if site.bazel.quotes_params else {"CROSSTIE_PLAIN_PARAMS": "1"}, LINK)

    # A library that is linked without its dependencies leaves their symbols undefined.
    open_ended = flags_for(
        [A.cpp_link_nodeps_dynamic_library],
        ["-Wl,--unresolved-symbols=ignore-all"] if "ignore_undefined" in role.can else [],
    )
    return [
        # Bazel moves the features of these two names ahead of all others, the legacy ones included.
        feature(
            name = "legacy_compile_flags",
            enabled = True,
            env_sets = fixed + plain_params + _env({} if linux else {"ZERO_AR_DATE": "1"}),
            flag_sets = link + flags_for(LINK, _SITE_FLAGS) + open_ended + _native_cpu(role),
        ),
        feature(name = "default_compile_flags", enabled = True, flag_sets = compile + flags_for(COMPILE, _SITE_FLAGS)),
        feature(name = "default_link_flags", enabled = True),
    ]

def _last():
    """The project's flags, and then those that it must not undo."""
    undated = ["-Wno-builtin-macro-redefined"] + [
        '-D__%s__="redacted"' % name
        for name in ["DATE", "TIMESTAMP", "TIME"]
    ]
    return [
        feature(
            name = "user_compile_flags",
            enabled = True,
            flag_sets = flags_for(COMPILE, ["%{user_compile_flags}"], each = "user_compile_flags"),
        ),
        feature(name = "unfiltered_compile_flags", enabled = True, flag_sets = flags_for(COMPILE, undated)),
    ]

def _mode(name, able, flag_sets, **more):
    """A feature that would silently do nothing if it were ignored: without it, the wrapper stops the build."""
    return feature(
        name = name,
        flag_sets = flag_sets if able else flags_for(COMPILE + LINK, ["-UCROSSTIE_LACKS_" + name]),
        **more
    )

def _sanitizers(role):
    kinds = {"asan": "address", "lsan": "leak", "msan": "memory", "tsan": "thread", "ubsan": "undefined"}
    fatal = ["-fno-omit-frame-pointer", "-fno-sanitize-recover=all"]
    return [
        _mode(
            name,
            name in role.can,
            flags_for(COMPILE, fatal + (["-fno-common"] if name == "asan" else [])) +
            flags_for(COMPILE + LINK, ["-fsanitize=" + kind]),
        )
        for name, kind in kinds.items()
    ]

def _profiles(role):
    able = "profile" in role.can
    clang = role.compiler == "clang"
    coverage = flags_for(
        MODULAR + [A.preprocess_assemble],
        ["-fprofile-instr-generate", "-fcoverage-mapping"] if role.llvm_coverage else ["--coverage"],
    )
    coverage += flags_for(LINK, ["-fprofile-instr-generate" if role.llvm_coverage else "--coverage"])
    legacy = {
        "cs_fdo_instrument": able and clang,
        "cs_fdo_optimize": clang,
        "fdo_instrument": able,
        "fdo_prefetch_hints": clang,
    }
    return [
        _mode("coverage", able and (clang or not role.llvm_coverage), coverage, provides = ["profile"]),
        # Bazel can pass on only LLVM's profiles, and gcc would go on without one.
        _mode(
            "fdo_optimize",
            clang,
            flags_for(SOURCE, ["-fprofile-use=%{fdo_profile_path}", "-fprofile-correction"], "fdo_profile_path"),
            provides = ["profile"],
        ),
    ] + [
        # Bazel's own serve wherever the compiler has the mode.
        _mode(name, False, [])
        for name, has in legacy.items()
        if not has
    ]

def _thin_lto(role):
    plugin = "-Wl,-plugin-opt,"
    flag_sets = (
        flags_for(SOURCE + LINK, ["-flto=thin"]) +
        flags_for(LINK, [] if "thin_lto" in role.can else ["-fuse-ld=lld"]) +
        flags_for(
            SOURCE,
            ["-Xclang", "-fthin-link-bitcode=%{lto_indexing_bitcode_file}"],
            "lto_indexing_bitcode_file",
        ) +
        flags_for([A.linkstamp_compile], ["-DBUILD_LTO_TYPE=thin"]) +
        flags_for(
            LTO_INDEX,
            [
                plugin + "thinlto-index-only%{thinlto_optional_params_file}",
                plugin + "thinlto-emit-imports-files",
                plugin + "thinlto-prefix-replace=%{thinlto_prefix_replace}",
            ],
        ) +
        flags_for(
            LTO_INDEX,
            [plugin + "thinlto-object-suffix-replace=%{thinlto_object_suffix_replace}"],
            "thinlto_object_suffix_replace",
        ) +
        flags_for(LTO_INDEX, [plugin + "obj-path=%{thinlto_merged_object_file}"], "thinlto_merged_object_file") +
        flags_for(
            [A.lto_backend],
            [
                "-Qunused-arguments",
                "-c",
                "-fthinlto-index=%{thinlto_index}",
                "-o",
                "%{thinlto_output_object_file}",
                "-x",
                "ir",
                "%{thinlto_input_bitcode_file}",
            ],
        )
    )
    able = "thin_lto" in role.can or "thin_lto_by_lld" in role.can
    return [_mode("thin_lto", able, flag_sets, implies = ["supports_start_end_lib"])]

def _layering(role):
    if role.compiler != "clang" or role.c_compiler != "clang":
        return []
    own = ["-Xclang", "-fmodule-name=%{module_name}", "-Xclang", "-fmodule-map-file=%{module_map_file}"]
    return [
        # Outside a sandbox clang would follow those lines to maps that Bazel before 7.3 does not count as inputs.
        feature(name = "module_map_without_extern_module", enabled = True),
        feature(
            name = "use_module_maps",
            flag_sets = flags_for(
                MODULAR,
                own + (["-Xclang", "-fno-cxx-modules"] if "no-cxx-modules" in role.traits else []),
            ),
            requires = [feature_set(features = ["module_maps"])],
        ),
        feature(
            name = "layering_check",
            flag_sets = flags_for(MODULAR, ["-fmodules-strict-decluse", "-Wprivate-header"]) +
                        flags_for(
                            MODULAR,
                            ["-Xclang", "-fmodule-map-file=%{dependent_module_map_files}"],
                            each = "dependent_module_map_files",
                        ),
            implies = ["use_module_maps"],
        ),
    ]

def _linking(site, role):
    if role.os == "macos":
        return macos_features(site, role)

    # Given DWARF 5, binutils' dwp succeeds and leaves the debug information out.
    split = ["-gsplit-dwarf", "-g"] + ([] if role.has_llvm_dwp else ["-gdwarf-4"])
    indexes = "start_end_lib" in role.can
    leaves_undefined = "forbid_undefined" not in role.can or "ignore_undefined" in role.can
    lacks_soname = "link_by_path" in role.can and not site.bazel.sets_soname
    shares = leaves_undefined and "static" not in role.can and not lacks_soname
    return [
        # Without this, tests link their libraries statically.
        feature(name = "supports_dynamic_linker", enabled = shares),
        feature(name = "archive_param_file", enabled = True),

        # Without a soname, such a linker's programs would ask the loader for a path in the execution root.
        feature(
            name = "set_soname",
            enabled = "link_by_path" in role.can,
            flag_sets = flags_for(SHARED, ["-Wl,-soname,%{runtime_solib_name}"], "runtime_solib_name"),
        ),
        feature(
            name = "generate_linkmap",
            flag_sets = flags_for([A.cpp_link_executable], ["-Wl,-Map=%{output_execpath}.map"], "output_execpath"),
        ),
        feature(
            name = "per_object_debug_info",
            enabled = True,
            flag_sets = flags_for(C + [A.cpp_compile, A.cpp_module_codegen], split, "per_object_debug_info_file"),
        ),
        feature(
            name = "fission_support",
            flag_sets = flags_for(LINK, ["-Wl,--gdb-index"] if indexes else [], "is_using_fission"),
        ),
    ]

def features_for(site, role):
    """Lists the features.

    Args:
      site: SITE from site.bzl.
      role: its target or exec.

    Returns:
      Features for cc_common.create_cc_toolchain_config_info.
    """
    fatal_warnings = "-Wl,-fatal_warnings" if role.os == "macos" else "-Wl,-fatal-warnings"
    diagnostics = flags_for(
        MODULAR + [A.assemble, A.preprocess_assemble, A.objc_compile, A.objcpp_compile],
        ["--serialize-diagnostics", "%{serialized_diagnostics_file}"],
        "serialized_diagnostics_file",
    )
    switches = [
        "dbg",
        "fastbuild",
        "opt",
        "parse_headers",
        "parse_headers_as_c",
        "skip_virtual_includes",
        "no_use_lto_indexing_bitcode_file",
        "use_lto_native_object_directory",
        "no_dotd_file",
        "compiler_param_file",
        "prefer_pic_for_opt_binaries",
        "static_link_cpp_runtimes",
    ]
    return _defaults(site, role) + [feature(name = name) for name in switches] + [
        feature(name = "module_maps", enabled = True),
        feature(name = "supports_pic", enabled = True),
        feature(name = "supports_start_end_lib", enabled = "start_end_lib" in role.can),
        feature(name = "gcc_quoting_for_param_files", enabled = True),
        feature(name = "cpp_modules", flag_sets = flags_for(CXX20_MODULES, ["-UCROSSTIE_CXX20_MODULES"])),
        _mode("serialized_diagnostics_file", role.compiler == "clang" and role.c_compiler == "clang", diagnostics),
        feature(name = "symbol_check", implies = ["validate-static-library"]),
        feature(
            name = "external_include_paths",
            flag_sets = flags_for(
                MODULAR + [A.preprocess_assemble, A.linkstamp_compile],
                ["-isystem", "%{external_include_paths}"],
                each = "external_include_paths",
            ),
        ),
        feature(
            name = "treat_warnings_as_errors",
            flag_sets = flags_for(SOURCE, ["-Werror"]) + flags_for(LINK, [fatal_warnings]),
        ),
    ] + _linking(site, role) + _sanitizers(role) + _profiles(role) + _thin_lto(role) + _layering(role) + _last()
