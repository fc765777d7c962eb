"""zig and Intel's icx, which are clang with drivers of their own."""

from harness import installed, not_set_up, on
from harness.tools import TOOLS

PROJECT = {
    "BUILD": """
        cc_library(name = "part", srcs = ["part.c"])
        cc_test(name = "test", srcs = ["test.cc"], deps = [":part"])
    """,
    "part.c": "int part(void) { return 0; }",
    "test.cc": """
        #include <cstdio>
        #if __has_include(<llvm/Installed.h>)
        #error "an installed LLVM is visible"
        #endif
        #include <site.h>
        extern "C" int part();
        int main() { return std::puts(__VERSION__) < 0 || part(); }
    """,
}


def assert_builds(ws, version):
    ws.write(PROJECT)
    ws.env["CPATH"] = ws.install("include", {"site.h": "", "llvm/Installed.h": ""})
    ws.stock("build", "//:test").failed("ERROR")
    ws.crosstie("check", "//:all", timeout=1800).succeeded(r"target .*\(clang \d+\.\d")
    ws.bazel("test", "--test_output=all", "//:all", timeout=1800).succeeded(version)


@on("7")
def test_zig(ws):
    zig = next(TOOLS.glob("venv/lib/python*/site-packages/ziglang/zig"), None) or not_set_up(
        "zig is not installed"
    )
    ws.env |= {"CC": f"{zig} cc", "CXX": f"{zig} c++"}
    # zig builds its own libraries on first use, which can take longer than a probe may.
    for flag in ("-O0", "-fsanitize=thread"):
        ws.run(zig, "c++", flag, "-xc++", "-", "-o", ws.host / "first", stdin="int main() {}", timeout=1800)
    assert_builds(ws, r"^Clang 20\.")


@on("7")
def test_icx(ws):
    ws.env["CC"] = installed("icx/bin/icx")
    assert_builds(ws, r"^Intel\(R\) oneAPI")
