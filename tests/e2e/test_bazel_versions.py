"""Every basic action works on every Bazel, however the toolchain is selected, and results can be shared."""

import pytest

from cases import python_tool, site_python
from harness import BARE_ACTION, on

# The SITE_ macros come only from the user's variables, so none of this compiles with another toolchain.
PROJECT = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")

        cc_library(name = "parts", srcs = ["part.c", "preprocessed.S", "plain.s"])
        cc_binary(name = "static", srcs = ["main.cc"], deps = [":parts"])
        cc_binary(name = "dynamic", srcs = ["main.cc"], deps = [":parts"], linkstatic = False)
        cc_binary(name = "libplugin.so", srcs = ["part.c"], linkshared = True)
        cc_binary(name = "mode", srcs = ["mode.c"])
        bare_action(name = "by_cc_tool", tool = ":static")
        py_binary(name = "script", srcs = ["script.py"])
        bare_action(name = "by_py_tool", tool = ":script")
    """,
    "part.c": "int from_c(void) { int class = SITE_C; return class; }",
    "preprocessed.S": """
        #define VALUE 3
        .data
        .globl from_preprocessed
        from_preprocessed: .long VALUE
        .type from_preprocessed, %object
        .size from_preprocessed, 4
        .section .note.GNU-stack, "", %progbits
    """,
    "plain.s": """
        .data
        .globl from_plain
        from_plain: .long 4
        .type from_plain, %object
        .size from_plain, 4
        .section .note.GNU-stack, "", %progbits
    """,
    "main.cc": """
        #include <fstream>
        extern "C" { int from_c(); extern int from_preprocessed, from_plain; }
        int main(int, char **argv) {
            std::ofstream(argv[1]) << from_c() << SITE_CXX << from_preprocessed << from_plain;
        }
    """,
    "mode.c": """
        #include <stdio.h>
        int main(void) {
        #ifdef __OPTIMIZE__
            printf("optimised ");
        #endif
        #ifndef NDEBUG
            printf("asserting ");
        #endif
            return SITE_C - 1;
        }
    """,
    "script.py": "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.prefix)",
}


def through_crosstie(ws):
    return ws.bazel


def through_bazelrc(ws):
    ws.generate().succeeded()
    return lambda *arguments: ws.stock(f"--bazelrc={ws.toolchain}/bazelrc", *arguments)


def through_crosstool_top(ws):
    ws.generate().succeeded()
    flags = [
        "--crosstool_top=//crosstie_toolchain:toolchain",
        "--extra_toolchains=//crosstie_toolchain:py_toolchain",
    ]
    if ws.major == 7:
        flags.append("--noincompatible_enable_cc_toolchain_resolution")
    return lambda command, *arguments: ws.stock(command, *flags, *arguments)


def written_by(ws, program):
    ws.run_bare(ws.output(program), ws.host / "written").succeeded()
    return (ws.host / "written").read_text()


def elf(ws, name):
    return ws.run("readelf", "--wide", "--sections", "--dynamic", ws.output(name)).succeeded().stdout


@on("4", "5", "6", "7", "7-bzlmod", "9")
@pytest.mark.parametrize("way", [through_crosstie, through_bazelrc])
def test_basic_actions(ws, way):
    check_basic_actions(ws, way)


@on("4", "5", "6", "7")
def test_basic_actions_through_crosstool_top(ws):
    check_basic_actions(ws, through_crosstool_top)


def check_basic_actions(ws, way):
    ws.env.update(CFLAGS="-DSITE_C=1", CXXFLAGS="-DSITE_CXX=2", PYTHON_BIN_PATH=ws.python())
    ws.write(PROJECT)
    bazel = way(ws)
    bazel("build", "//:all", "//:static.stripped").succeeded()

    for program in ("static", "dynamic", "static.stripped"):
        assert written_by(ws, program) == "1234"
    assert "libparts" in elf(ws, "dynamic")
    assert "libparts" not in elf(ws, "static")
    assert ws.output("static.stripped").stat().st_size < ws.output("static").stat().st_size
    ws.run("nm", ws.output("libparts.a")).succeeded(" T from_c$", " D from_preprocessed$", " D from_plain$")
    ws.run("nm", "--dynamic", ws.output("libplugin.so")).succeeded(" T from_c$")
    assert ws.output("by_cc_tool.txt").read_text() == "1234"
    assert ws.output("by_py_tool.txt").read_text() == site_python.prefix(ws)
    assert written_by(ws, "script") == site_python.prefix(ws)

    for mode, traits in {"fastbuild": "asserting ", "dbg": "asserting ", "opt": "optimised "}.items():
        assert bazel("run", "-c", mode, "//:mode").succeeded().stdout == traits
        assert (".debug_info" in elf(ws, "mode")) == (mode == "dbg")


@on("6", "7", "7-bzlmod", "9")
def test_a_second_checkout_builds_wholly_from_the_firsts_disk_cache(ws, private_ws, machine):
    python_tool.set_up(ws, machine)
    ws.write(
        {
            "cxx/BUILD": 'cc_binary(name = "hello", srcs = ["hello.cc"])',
            "cxx/hello.cc": '#include <cstdio>\nint main() { std::puts("hello"); }',
        }
    )
    second = private_ws(ws.flavour)
    second.write({path.name: path for path in ws.root.iterdir()})
    second.env = ws.env
    command = (*python_tool.COMMAND, "//cxx:hello", f"--disk_cache={ws.host}/cache")

    assert ws.bazel(*command).succeeded().runners - {"disk cache hit"}
    cached = second.crosstie("--bazel", second.server.bin / "bazel", "bazel", *command).succeeded()
    assert cached.runners == {"disk cache hit"}
    assert second.run_bare(second.output("cxx/hello")).succeeded().stdout == "hello\n"
    for output in python_tool.OUTPUTS:
        assert second.output(output).read_text() == site_python.prefix(ws)


@on("4", "5", "6", "7", "7-bzlmod", "9")
def test_a_py_binary_starts_another(ws, machine):
    site_python.set_up(ws, machine)
    ws.write(BARE_ACTION)
    ws.write(
        {
            "BUILD": """
                load(":bare_action.bzl", "bare_action")

                py_binary(name = "inner", srcs = ["inner.py"])
                py_binary(name = "outer", srcs = ["outer.py"], data = [":inner"])
                bare_action(name = "nested", tool = ":outer")
            """,
            "outer.py": """
                import os, subprocess, sys
                subprocess.run([os.path.join(os.path.dirname(__file__), "inner"), sys.argv[1]], check=True)
            """,
            "inner.py": "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.prefix)",
        }
    )
    ws.bazel("build", "//:nested").succeeded()
    assert ws.output("nested.txt").read_text() == site_python.prefix(ws)
    ws.bazel("run", "//:outer", "--", ws.host / "written").succeeded()
    assert (ws.host / "written").read_text() == site_python.prefix(ws)
