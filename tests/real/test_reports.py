"""Situations from public bug reports. Each builds in the shell, and so has to build with crosstie."""

from typing import NamedTuple

import pytest

from harness import on, program

MAIN = "int part();\nint main() { return part(); }\n"
LIBRARY_AND_TEST = {
    "BUILD": """
        cc_library(name = "part", srcs = ["part.cc"])
        cc_test(name = "test", srcs = ["main.cc"], deps = [":part"])
    """,
    "part.cc": "int zero;\nint part() { return zero; }\n",
    "main.cc": MAIN,
}
STATIC = "$CXX $CXXFLAGS -c part.cc && ar rcs libpart.a part.o && $CXX $CXXFLAGS $LDFLAGS main.cc libpart.a"
SHARED = "$CXX $CXXFLAGS $LDFLAGS -fPIC -shared part.cc -o libpart.so && $CXX $CXXFLAGS $LDFLAGS main.cc ./libpart.so"


class Report(NamedTuple):
    by_hand: str
    """A shell command that makes a.out."""
    flags: tuple = ()
    stock_error: str = ""
    """Empty if stock Bazel builds it too, if only by ignoring the site's flags."""


def pie_in_ldflags(ws):
    """https://github.com/bazelbuild/bazel/issues/5069"""
    ws.env |= {"CXXFLAGS": "-fPIE", "LDFLAGS": "-pie"}
    return Report(SHARED)


def no_pie(ws):
    """https://github.com/bazelbuild/bazel/issues/10918"""
    ws.env |= {"CXXFLAGS": "-fno-pie", "LDFLAGS": "-no-pie"}
    return Report(SHARED)


def static_in_ldflags(ws):
    """https://github.com/bazelbuild/bazel/issues/3831"""
    ws.env["LDFLAGS"] = "-static"
    return Report(STATIC)


def ubsan_with_clang(ws):
    """https://github.com/bazelbuild/bazel/issues/12797"""
    ws.env |= {"CC": program("clang"), "CXX": program("clang++")}
    ws.write(
        {
            "main.cc": "struct A { virtual int f() { return 0; } };\nA a, *p = &a;\nint main() { return p->f(); }"
        }
    )
    flags = ("--copt=-fsanitize=undefined", "--linkopt=-fsanitize=undefined")
    return Report("$CXX -fsanitize=undefined main.cc", flags, "__ubsan")


def libstdcxx_is_a_linker_script(ws):
    """https://github.com/bazelbuild/bazel/issues/10327"""
    prefix = ws.library("newer", "int newer(void) { return 0; }", static=True)
    real = ws.run("g++", "-print-file-name=libstdc++.so.6").stdout.strip()
    (prefix / "lib/libstdc++.so").write_text(f"INPUT ( {real} -lnewer )\n")
    for variable, name in (("CC", "gcc"), ("CXX", "g++")):
        ws.env[variable] = ws.script(f"toolset/{name}", f'exec /usr/bin/{name} -L{prefix}/lib "$@"')
    ws.write({"part.cc": 'extern "C" int newer();\nint part() { return newer(); }'})
    return Report(STATIC)


def the_compilers_own_standard(ws):
    """https://github.com/bazelbuild/bazel/issues/18181"""
    ws.write({"part.cc": '#if __cplusplus < 201703\n#error "too old"\n#endif\nint part() { return 0; }'})
    return Report(STATIC, stock_error="too old")


def lto_in_bazels_flags(ws):
    """https://github.com/bazelbuild/bazel/issues/22551"""
    ws.env |= {"CC": program("clang"), "CXX": program("clang++")}
    flags = ("--copt=-flto", "--linkopt=-flto", "--dynamic_mode=off")
    return Report("$CXX -flto part.cc main.cc", flags)


def clang_behind_ccache(ws):
    """https://github.com/tensorflow/runtime/issues/52"""
    (ws.host / "ccache").mkdir()
    for name in ("clang", "clang++"):
        program(name)
        (ws.host / "ccache" / name).symlink_to(program("ccache"))
    ws.prepend_path(ws.host / "ccache")
    ws.env |= {"CC": "clang", "CXX": "clang++"}
    ws.write({"part.cc": "#include <stddef.h>\nint part() { return 0; }"})
    return Report(STATIC, ("--copt=-no-canonical-prefixes",), "ccache: invalid option")


def a_compiler_finds_its_parts_by_variables(ws):
    """https://github.com/bazel-contrib/rules_foreign_cc/issues/1367"""
    for variable, name in (("CC", "gcc"), ("CXX", "g++")):
        ws.script(f"sdk/host/{name}", f'exec /usr/bin/{name} "$@"')
        ws.env[variable] = ws.script(f"sdk/bin/q{name}", f'exec "${{QNX_HOST:?}}/{name}" "$@"')
    ws.env["QNX_HOST"] = ws.host / "sdk/host"
    return Report(STATIC, stock_error="QNX_HOST")


REPORTS = [
    pie_in_ldflags,
    no_pie,
    static_in_ldflags,
    ubsan_with_clang,
    libstdcxx_is_a_linker_script,
    the_compilers_own_standard,
    lto_in_bazels_flags,
    clang_behind_ccache,
    a_compiler_finds_its_parts_by_variables,
]


@on("7")
@pytest.mark.parametrize("set_up", REPORTS, ids=lambda set_up: set_up.__name__)
def test_it_builds_as_in_the_shell_and_check_agrees(ws, set_up):
    ws.write(LIBRARY_AND_TEST)
    ws.env |= {"CC": "gcc", "CXX": "g++"}
    report = set_up(ws)
    by_hand = ws.install("by-hand", {path.name: path for path in ws.root.glob("*.cc")})
    ws.run("sh", "-c", f"{report.by_hand} && ./a.out", cwd=by_hand).succeeded()
    arguments = (*report.flags, "//:all")
    if report.stock_error:
        ws.stock("test", *arguments).failed(report.stock_error)
    checked = ws.crosstie("check", *arguments)
    ws.bazel("test", *arguments).succeeded()
    checked.succeeded()


@on("7")
def test_an_absolute_folder_in_copts_is_bazels_to_refuse_and_check_gives_the_cure(ws):
    """https://github.com/bazelbuild/bazel/issues/23325"""
    folder = ws.install("kernel/include", {"zero.h": "#define ZERO 0"})
    ws.write({**LIBRARY_AND_TEST, "part.cc": "#include <zero.h>\nint part() { return ZERO; }"})
    arguments = (f"--copt=-I{folder}", "//:all")
    ws.stock("test", *arguments).failed("outside of the execution root")
    ws.crosstie("check", *arguments).failed(f"Bazel will refuse {folder}", f"add {folder} to CPATH", status=1)
    ws.crosstie("diagnose", "-", stdin=ws.bazel("test", *arguments).log).succeeded("Add that folder to CPATH")
    ws.env["CPATH"] = folder
    ws.crosstie("check", *arguments).succeeded()
    ws.bazel("test", *arguments).succeeded()
