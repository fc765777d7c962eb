"""Each feature has its effect. One build holds many targets, since a Bazel command costs more than they do."""

import os
import re

import pytest

from harness import conda_clang, on, program

BAZELS = os.environ.get("CROSSTIE_FEATURE_BAZELS", "7 9").split()
MAIN = "int main(void) { return 0; }"
compilers = pytest.mark.parametrize("compiler", ["gcc", "clang"])


def needs_bazel(ws, major):
    if ws.major < major:
        pytest.skip(f"Bazel has this from version {major}")


def use(ws, compiler):
    ws.env["CC"] = program(compiler)


def elf(ws, name, *what):
    return ws.run("readelf", "--wide", *what, ws.output(name)).succeeded().stdout


def printed(ws, name, *arguments):
    return ws.run_bare(ws.output(name), *arguments).succeeded().stdout


LINKING = {
    "BUILD": """
        cc_library(name = "kept", srcs = ["kept.c"], alwayslink = True)
        cc_library(name = "unused", srcs = ["unused.c"])
        cc_library(name = "answer", srcs = ["answer.c"])
        cc_library(name = "stamp", linkstamp = "stamp.cc")
        cc_binary(name = "static", srcs = ["main.c"], deps = [":answer", ":kept", ":unused"])
        cc_binary(name = "dynamic", srcs = ["main.c"], deps = [":answer"], linkstatic = False)
        cc_binary(name = "whole", srcs = ["main.c"], deps = [":answer"], features = ["fully_static_link"])
        cc_binary(name = "stamped", srcs = ["stamped.cc"], deps = [":stamp"])
        cc_binary(name = "libnamed.so", srcs = ["answer.c"], linkshared = True, features = ["set_soname"])
        cc_binary(
            name = "quoted",
            srcs = ["quoted.c", "with space.c"],
            copts = ["'-DWORDS=\\"two words\\"'"],
            linkopts = ["'-Wl,-rpath,/two words'"],
            features = ["compiler_param_file"],
        )
        cc_library(name = "archive", srcs = ["with space.c"])
    """,
    "kept.c": '#include <stdio.h>\n__attribute__((constructor)) static void f(void) { printf("kept "); }',
    "unused.c": '#include <stdio.h>\n__attribute__((constructor)) static void f(void) { printf("unused "); }',
    "answer.c": "int value = 42;\nint answer(void) { return value; }",
    "with space.c": "int spaced(void) { return 0; }",
    "main.c": '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d", answer()); }',
    "stamp.cc": "const char *target = G3_TARGET_NAME;",
    "stamped.cc": '#include <cstdio>\nextern const char *target;\nint main() { printf("%s", target); }',
    "quoted.c": '#include <stdio.h>\nint main(void) { printf("%s %s", WORDS, __DATE__); }',
}


@on(*BAZELS)
@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_linking(ws, linker):
    ws.env["LDFLAGS"] = f"-fuse-ld={program(f'ld.{linker}').suffix[1:]}"
    ws.write(LINKING)
    # Before Bazel 6, ar splits a name at its spaces.
    targets = ["//:all"] if ws.major >= 6 else ["//:all", "-//:archive"]
    ws.bazel("build", "--min_param_file_size=0", "--force_pic", "--", *targets).succeeded()

    assert printed(ws, "static") == "kept 42"
    assert "(NEEDED)" in elf(ws, "static", "--dynamic") and "libanswer" not in elf(ws, "static", "--dynamic")
    assert "libstdc++" not in elf(ws, "static", "--dynamic")
    assert "Position-Independent" in elf(ws, "static", "--file-header")
    assert printed(ws, "dynamic") == "42"
    assert re.search(r"libanswer.*\[\$ORIGIN/", elf(ws, "dynamic", "--dynamic"), re.DOTALL)
    assert printed(ws, "stamped").endswith("//:stamped")
    assert printed(ws, "quoted") == "two words redacted"
    assert "[/two words]" in elf(ws, "quoted", "--dynamic")
    assert ws.output("_objs/quoted/quoted.pic.o.params").exists()
    if ws.major >= 6:
        ws.run("nm", ws.output("libarchive.a")).succeeded("T spaced")
    assert printed(ws, "whole") == "42" and "(NEEDED)" not in elf(ws, "whole", "--dynamic")
    if ws.major >= 7:
        assert "soname: [libnamed.so]" in elf(ws, "libnamed.so", "--dynamic")
    # A linker with --start-lib takes the objects of a library, and no archive.
    params = next(ws.output("").glob("static-*.params")).read_text()
    assert ("libanswer" in params) == (linker == "bfd")


@on(*BAZELS)
def test_library_rules_and_link_map(ws):
    needs_bazel(ws, 7)
    ws.write(LINKING)
    load = 'load("@rules_cc//cc:cc_static_library.bzl", "cc_static_library")' if ws.major >= 9 else ""
    ws.write(
        {
            "BUILD": f"""
                {load}
                cc_library(name = "answer", srcs = ["answer.c"])
                cc_library(name = "again", srcs = ["answer.c"])
                cc_library(name = "top", srcs = ["with space.c"], deps = [":answer"])
                cc_shared_library(name = "shared", deps = [":answer"])
                cc_binary(name = "user", srcs = ["main.c"], deps = [":answer"], dynamic_deps = [":shared"])
                cc_static_library(name = "merged", deps = [":top"])
                cc_static_library(name = "clashing", deps = [":answer", ":again"])
                cc_binary(name = "mapped", srcs = ["main.c", "answer.c"], features = ["generate_linkmap"])
            """
        }
    )
    flags = ["-k", "--experimental_cc_static_library", "--output_groups=+linkmap"]
    ws.bazel("build", "//:all", *flags).failed("libclashing.a has duplicate symbols", "answer is defined in")

    assert printed(ws, "user") == "42" and "libshared.so" in elf(ws, "user", "--dynamic")
    ws.run("nm", ws.output("libmerged.a")).succeeded("T answer", "T spaced")
    assert re.search(r"0x\w+ +answer$", ws.output("mapped.map").read_text(), re.MULTILINE)


@on(*BAZELS)
def test_outputs_are_the_same_when_built_again(ws):
    ws.write(LINKING)
    builds = []
    for _ in range(2):
        ws.server.remove_outputs()
        ws.bazel("build", "-c", "dbg", "//:quoted", "//:archive").succeeded()
        builds.append([ws.output(name).read_bytes() for name in ("quoted", "libarchive.a")])
    assert builds[0] == builds[1]
    assert bytes(ws.server.output_base) not in builds[0][0]


BEFORE_BUGS = """
#include <pthread.h>
#include <stdlib.h>
#define DONE(more) __atomic_fetch_add(&done, more, __ATOMIC_RELAXED)
void *kept;
long done;
void *set(void *p) { kept = p; DONE(1); return 0; }
"""
BUGS = {
    "asan": ("int *p = malloc(4); return p[count];", "heap-buffer-overflow"),
    "lsan": ("for (int i = 0; i < 9; i++) kept = malloc(4); return 0;", "detected memory leaks"),
    "msan": ("int *p = malloc(4); if (*p) abort(); return 0;", "use-of-uninitialized-value"),
    "tsan": (
        "pthread_t t; pthread_create(&t, 0, set, 0); while (!DONE(0)) {} set(0); return 0;",
        "data race",
    ),
    "ubsan": ("int most = 2147483647; most += count; return most == 0;", "signed integer overflow"),
}


@on(*BAZELS)
@compilers
def test_sanitizers_report(ws, compiler):
    use(ws, compiler)
    names = [name for name in BUGS if name != "msan" or compiler == "clang"]
    ws.write(
        {f"{name}.c": f"{BEFORE_BUGS}int main(int count, char **v) {{ {BUGS[name][0]} }}" for name in names}
    )
    ws.write({"BUILD": f'[cc_binary(name = n, srcs = [n + ".c"], features = [n]) for n in {names}]'})
    ws.bazel("build", "//:all").succeeded()
    for name in names:
        # Older run-time libraries cannot live with the wider address randomisation of newer kernels.
        ws.run("setarch", "-R", ws.output(name)).failed(BUGS[name][1])


@on(*BAZELS)
def test_a_mode_that_the_compiler_lacks_is_an_error_and_another_feature_is_ignored(ws):
    refuse = 'case "$*" in *-fsanitize=thread* | *--coverage*) exit 1 ;; esac\n'
    for variable, name in ("CC", "gcc"), ("CXX", "g++"):
        ws.env[variable] = ws.script(f"bin/{name}", f'{refuse}exec {program(name)} "$@"')
    features = ["tsan", "msan", "thin_lto", "layering_check", "unheard_of"]
    ws.write({"BUILD": f'[cc_binary(name = n, srcs = ["a.c"], features = [n]) for n in {features}]'})
    ws.write({"a.c": MAIN})
    lacks = f"the compiler {ws.env['CC']} cannot build with "
    ws.bazel("build", "-k", "//:all").failed(lacks + "tsan", lacks + "msan", lacks + "thin_lto")
    assert printed(ws, "layering_check") == printed(ws, "unheard_of") == ""
    ws.bazel("build", "--collect_code_coverage", "//:unheard_of").failed(lacks + "coverage")
    ws.bazel("build", "-c", "opt", "--fdo_instrument=/p", "//:unheard_of").failed(lacks + "fdo_instrument")


@on(*BAZELS)
def test_warnings_as_errors(ws):
    # conda's flags have this one, and a second definition of it is a warning.
    ws.env["CPPFLAGS"] = "-D_FORTIFY_SOURCE=2"
    ws.write(
        {
            "BUILD": """
                STRICT = ["treat_warnings_as_errors"]
                cc_binary(name = "lenient", srcs = ["unused.c"])
                cc_binary(name = "clean", srcs = ["clean.c"], features = STRICT)
                cc_binary(name = "compile", srcs = ["unused.c"], features = STRICT)
                cc_binary(name = "link", srcs = ["warned.c"], features = STRICT)
            """,
            "unused.c": "int main(void) { int unused; return 0; }",
            "warned.c": "#include <stdio.h>\nint main(void) { return !tmpnam(0); }",
            "clean.c": "int main(void) { return _FORTIFY_SOURCE - 2; }",
        }
    )
    ws.bazel("build", "-k", "-c", "opt", "//:all").failed("-Werror=unused-variable", "Linking link failed")
    assert printed(ws, "lenient") == printed(ws, "clean") == ""


@on(*BAZELS)
def test_external_include_paths_silence_other_repositories(ws):
    needs_bazel(ws, 6)
    library = 'cc_library(name = "a", hdrs = ["noisy.h"], visibility = ["//visibility:public"])'
    ws.write({"other/BUILD": library, "other/noisy.h": "static void unused(void) {}", "other/WORKSPACE": ""})
    if ws.server.bzlmod:
        ws.write({"other/MODULE.bazel": 'module(name = "other")\nbazel_dep(name = "rules_cc")'})
        ws.append("MODULE.bazel", 'bazel_dep(name = "other")')
        ws.append("MODULE.bazel", 'local_path_override(module_name = "other", path = "other")')
    else:
        ws.append("WORKSPACE", 'local_repository(name = "other", path = "other")')
    build = 'cc_binary(name = "a", srcs = ["a.c"], copts = ["-Werror"], deps = ["@other//:a"])'
    ws.write({"BUILD": build, "a.c": f'#include "noisy.h"\n{MAIN}'})
    ws.bazel("build", "//:a").failed("unused-function")
    ws.bazel("build", "//:a", "--features=external_include_paths").succeeded()


@on(*BAZELS)
@compilers
def test_fission(ws, compiler):
    use(ws, compiler)
    ws.write(LINKING)
    ws.bazel("build", "-c", "dbg", "--fission=yes", "//:static", "//:static.dwp").succeeded()
    assert ".debug_info.dwo" in elf(ws, "_objs/answer/answer.pic.dwo", "--sections")
    assert ".debug_info.dwo" in elf(ws, "static.dwp", "--sections")
    assert "answer" in elf(ws, "static.dwp", "--string-dump=.debug_str.dwo")
    assert printed(ws, "static") == "kept 42"


@on(*BAZELS)
@pytest.mark.parametrize(("compiler", "form"), [("gcc", "gcov"), ("clang", "gcov"), ("clang", "llvm")])
def test_coverage_counts_the_line(ws, compiler, form):
    use(ws, compiler)
    flags = []
    if form == "llvm":
        needs_bazel(ws, 5)
        ws.env["BAZEL_USE_LLVM_NATIVE_COVERAGE"] = "1"
        flags = ["--experimental_generate_llvm_lcov"]
    ws.write(
        {
            "BUILD": """
                cc_library(name = "sign", srcs = ["sign.c"])
                cc_test(name = "test", srcs = ["test.c"], deps = [":sign"])
            """,
            "sign.c": "int sign(int n) {\n  if (n < 0)\n    return -1;\n  return 1;\n}",
            "test.c": "int sign(int);\nint main(void) { return sign(1) + sign(2) + sign(3) - 3; }",
        }
    )
    ws.bazel("coverage", "--test_output=all", "--instrumentation_filter=//", *flags, "//:test").succeeded()
    report = (ws.root / "bazel-testlogs/test/coverage.dat").read_text()
    assert re.search(r"^SF:sign\.c$.*^DA:3,0$.*^DA:4,3$", report, re.MULTILINE | re.DOTALL), report


@on(*BAZELS)
def test_thin_lto_inlines_across_libraries(ws):
    use(ws, "clang")
    program("ld.lld")
    ws.write(LINKING)
    ws.write({"answer.c": "int answer(void) { return 42; }"})
    flags = ["-c", "opt", "--features=thin_lto", "--copt=-Werror"]
    ws.bazel("build", *flags, "//:static", "//:dynamic", "//:stamped").succeeded()
    assert (printed(ws, "static"), printed(ws, "dynamic")) == ("kept 42", "42")
    assert printed(ws, "stamped").endswith("//:stamped")
    assert not re.search(r" answer$", elf(ws, "static", "--symbols"), re.MULTILINE)
    flags.append("--features=no_use_lto_indexing_bitcode_file")
    ws.bazel("build", *flags, "//:static").succeeded()
    assert printed(ws, "static") == "kept 42"
    # Only lld 17 and later can link with this one.
    commands = (
        ws.bazel("aquery", *flags, "--features=use_lto_native_object_directory", "//:static")
        .succeeded()
        .stdout
    )
    assert "static.lto-obj/" in commands
    assert "-fthin-link-bitcode" not in commands


@on(*BAZELS)
@compilers
def test_a_profile_guides_the_next_build(ws, compiler):
    use(ws, compiler)
    source = """
        volatile int sink;
        __attribute__((noinline)) void never(void) { sink = 1; }
        int main(int count, char **v) {
            for (int i = 0; i < 100000; i++) if (count > 5) never(); else sink++;
        }
    """
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"])', "a.c": source})
    profile = ws.host / "profile"
    ws.bazel("build", "-c", "opt", f"--fdo_instrument={profile}", "//:a").succeeded()
    assert "unlikely" not in elf(ws, "_objs/a/a.o", "--sections")
    printed(ws, "a")
    counts = next(profile.rglob("*.gcda" if compiler == "gcc" else "*.profraw"))
    if compiler == "gcc":
        flag = f"--fdo_optimize={counts.rename(ws.host / 'a.profdata')}"
        ws.bazel("build", "-c", "opt", flag, "//:a").failed("gcc cannot build with fdo_optimize")
        return
    ws.bazel("build", "-c", "opt", f"--fdo_optimize={counts}", "//:a").succeeded()
    assert re.search(r"\.text\.unlikely\.+never", elf(ws, "_objs/a/a.o", "--sections"))


@on(*BAZELS)
@pytest.mark.parametrize(
    ("stray", "library"), [("none", ""), ("site", ""), ("system", ""), ("site", "libc++")]
)
def test_layering_check(ws, machine, stray, library):
    use(ws, "clang")
    if library:
        ws.env.update(conda_clang().env, CXXFLAGS="-stdlib=libc++ -std=c++20")
    hidden = {"llvm/Version.h": "#error the installed LLVM"}
    prefix = ws.install("include", {"site.h": "", "deep/site.h": "", **(hidden if stray == "site" else {})})
    (prefix / "linked").symlink_to(ws.install("elsewhere", {"site.h": ""}))
    (prefix / "linked.h").symlink_to(ws.install("store", {"file.h": ""}) / "file.h")
    ws.env["CPATH"] = prefix
    if stray == "system":
        machine.put("/usr/include", hidden)
    host = (
        "vector",
        "stdio.h",
        "stddef.h",
        "sys/stat.h",
        "site.h",
        "deep/site.h",
        "linked/site.h",
        "linked.h",
    )
    ws.write(
        {
            "BUILD": """
                package(features = ["layering_check"])
                cc_library(name = "low", hdrs = ["in/llvm/Version.h"], includes = ["in"])
                cc_library(name = "middle", srcs = ["private.h"], hdrs = ["middle.h"], deps = [":low"])
                cc_binary(name = "good", srcs = ["good.cc", "good.c"], deps = [":middle"])
                cc_binary(name = "indirect", srcs = ["indirect.cc"], deps = [":middle"])
                cc_binary(name = "private", srcs = ["private.cc"], deps = [":middle"], copts = ["-Werror"])
            """,
            "in/llvm/Version.h": "#include <string>",
            "middle.h": "#include <llvm/Version.h>",
            "private.h": "",
            "good.cc": "".join(f"#include <{name}>\n" for name in host) + f'#include "middle.h"\n{MAIN}',
            "good.c": "".join(f"#include <{name}>\n" for name in host[1:]),
            "indirect.cc": f"#include <llvm/Version.h>\n{MAIN}",
            "private.cc": f'#include "private.h"\n{MAIN}',
        }
    )
    ws.bazel("build", "-k", "//:all").failed(
        "//:indirect does not depend on a module exporting 'llvm/Version.h'", "private header.*private.h"
    )
    assert printed(ws, "good") == ""
    if stray == "none":
        ws.crosstie("check", "//:good").succeeded()
        # With no sandbox, as jax builds, clang can see the maps of indirect dependencies.
        ws.bazel("build", "--spawn_strategy=local", "--copt=-DAGAIN", "//:good").succeeded()


@on(*BAZELS)
@compilers
def test_parse_headers_finds_one_that_does_not_stand_alone(ws, compiler):
    use(ws, compiler)
    ws.write(
        {
            "BUILD": """
                package(features = ["parse_headers", "layering_check"])
                cc_library(name = "good", hdrs = ["good.h", "good.hpp"])
                cc_library(name = "bad", hdrs = ["bad.h"])
            """,
            "good.h": "#include <cstddef>\nstd::size_t size();",
            "good.hpp": "int other();",
            "bad.h": "undeclared size();",
        }
    )
    ws.bazel("build", "--process_headers_in_dependencies", "//:bad").failed(r"bad\.h:1.*undeclared")
    ws.bazel("build", "--process_headers_in_dependencies", "//:good").succeeded()
    assert len(list(ws.output("").rglob("good*.processed"))) == 2


@on(*BAZELS)
@compilers
def test_parse_headers_as_c(ws, compiler):
    use(ws, compiler)
    ws.write(
        {
            "BUILD": """
                package(features = ["parse_headers"])
                cc_library(name = "c", hdrs = ["c.h"], copts = ["-Werror"], features = ["parse_headers_as_c"])
                cc_library(name = "cxx", hdrs = ["c.h"])
            """,
            "c.h": "extern int class;",
        }
    )
    ws.bazel("build", "--process_headers_in_dependencies", "//:cxx").failed(r"c\.h:1")
    ws.bazel("build", "--process_headers_in_dependencies", "//:c").succeeded()


@on("9")
def test_cxx20_modules_are_refused(ws):
    ws.write(
        {"BUILD": 'cc_library(name = "a", module_interfaces = ["a.cppm"])', "a.cppm": "export module a;"}
    )
    flags = ["--experimental_cpp_modules", "--features=cpp_modules"]
    ws.bazel("build", *flags, "//:a").failed("crosstie: cannot build with the feature cpp_modules")


@on("9")
def test_serialized_diagnostics(ws):
    use(ws, "clang")
    ws.write({"BUILD": 'cc_library(name = "a", srcs = ["a.c"])', "a.c": "#warning noted"})
    ws.bazel("build", "--features=serialized_diagnostics_file", "//:a").succeeded()
    assert b"noted" in next(ws.output("").rglob("a*.dia")).read_bytes()


@on(*BAZELS)
@compilers
def test_make_variables_and_select(ws, compiler):
    use(ws, compiler)
    ws.env["CFLAGS"] = "-DSITE=7"
    tools = "@rules_cc//cc" if ws.major >= 9 else "@bazel_tools//tools/cpp"
    ws.write(
        {
            "BUILD": f"""
                [
                    config_setting(name = kind, flag_values = {{"@bazel_tools//tools/cpp:compiler": kind}})
                    for kind in ["gcc", "clang"]
                ]
                genrule(
                    name = "by_hand",
                    srcs = ["a.c"],
                    outs = ["program", "report"],
                    cmd = " && ".join([
                        "$(CC) $(CC_FLAGS) -c $< -o a.o",
                        "$(OBJCOPY) a.o b.o && $(AR) rcs a.a b.o && $(LD) -r b.o -o c.o",
                        "$(CC) a.a -o $(location program) && $(STRIP) $(location program)",
                        "($(NM) c.o && echo $(C_COMPILER) ",
                    ]) + select({{":gcc": "is gcc", ":clang": "is clang"}}) + ") >$(location report)",
                    toolchains = ["{tools}:current_cc_toolchain", "@bazel_tools//tools/cpp:cc_flags"],
                )
            """,
            "a.c": '#include <stdio.h>\nint main(void) { printf("%d", SITE); }',
        }
    )
    ws.bazel("build", "//:by_hand").succeeded()
    assert printed(ws, "program") == "7"
    assert re.search(f"T main\n.*{compiler} is {compiler}", ws.output("report").read_text(), re.DOTALL)


@on(*BAZELS)
def test_a_foreign_build_keeps_the_callers_path(ws):
    """The rule asks for tools, flags and variables as rules_foreign_cc does."""
    ws.env["CFLAGS"] = "-DSITE=7"
    ws.prepend_path(ws.script("bin/site-make", 'cd "$(mktemp -d)" && exec "$@"').parent)
    load = 'load("@rules_cc//cc/common:cc_common.bzl", "cc_common")' if ws.major >= 9 else ""
    ws.write(
        {
            "foreign.bzl": f"""
                {load}
                def _foreign(ctx):
                    cc = ctx.attr._cc[cc_common.CcToolchainInfo]
                    features = cc_common.configure_features(
                        ctx = ctx, cc_toolchain = cc, unsupported_features = ["module_maps"])
                    action = dict(feature_configuration = features, action_name = "c-compile")
                    call = dict(action, variables = cc_common.create_compile_variables(
                        feature_configuration = features, cc_toolchain = cc))
                    out = ctx.actions.declare_file("a")
                    env = cc_common.get_environment_variables(**call)
                    ctx.actions.run_shell(
                        command = "".join(["export %s=%s; " % entry for entry in env.items()]) +
                                  'site-make "$PWD/$1" "$PWD/$2" -o "$PWD/$3" "${{@:4}}"',
                        arguments = [cc_common.get_tool_for_action(**action), ctx.file.src.path, out.path] +
                                    cc_common.get_memory_inefficient_command_line(**call),
                        inputs = depset([ctx.file.src], transitive = [cc.all_files]),
                        outputs = [out],
                        use_default_shell_env = True,
                    )
                    return [DefaultInfo(files = depset([out]))]

                foreign = rule(_foreign, fragments = ["cpp"], attrs = {{
                    "src": attr.label(allow_single_file = True),
                    "_cc": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
                }})
            """,
            "BUILD": 'load(":foreign.bzl", "foreign")\nforeign(name = "foreign", src = "a.c")',
            "a.c": '#include <stdio.h>\nint main(void) { printf("%d", SITE); }',
        }
    )
    ws.bazel("build", "//:foreign", "--noincompatible_strict_action_env").succeeded()
    assert printed(ws, "a") == "7"


@on(*BAZELS)
def test_bazels_own_variables(ws):
    ws.env.update(
        BAZEL_CONLYOPTS="-DFROM_C=1",
        BAZEL_CXXOPTS='-std=c++11:-DWORDS="a%:b c"',
        BAZEL_LINKOPTS="-Wl,-rpath,/from/linkopts",
        BAZEL_LINKLIBS="-l%:libstdc++.a:-lm",
    )
    ws.write(
        {
            "BUILD": 'cc_binary(name = "a", srcs = ["a.cc", "b.c"])',
            "a.cc": """
                #include <iostream>
                extern "C" int from_c;
                int main() { std::cout << __cplusplus << ' ' << WORDS << ' ' << from_c; }
            """,
            "b.c": "#ifndef WORDS\nint from_c = FROM_C;\n#endif",
        }
    )
    ws.bazel("build", "//:a").succeeded()
    assert printed(ws, "a") == "201103 a:b c 1"
    assert "/from/linkopts" in elf(ws, "a", "--dynamic") and "libstdc++" not in elf(ws, "a", "--dynamic")


def test_a_newer_bazel_gets_the_newest_form_and_one_line(site):
    result = site.generate("--bazel-version", "12.0.0").succeeded()
    assert len([line for line in result.stderr.splitlines() if "12.0.0 is newer" in line]) == 1
    assert "@@rules_cc+" in (site.toolchain / "current/rules.bzl").read_text()
