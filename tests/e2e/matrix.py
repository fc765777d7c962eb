"""One small project, built by make and by Bazel on sites that differ in five ways."""

import itertools
import platform
import re
from typing import NamedTuple

from harness import conda_clang, conda_gcc, program, system_compilers


class Cell(NamedTuple):
    compiler: str
    linker: str
    lto: str
    launcher: str
    flags: str

    def __str__(self):
        return "-".join(self)


CHOICES = Cell(
    compiler=("gcc", "clang", "conda_gcc", "conda_clang", "mpicc"),
    linker=("bfd", "gold", "lld", "mold"),
    lto=("plain", "lto"),
    launcher=("direct", "ccache"),
    flags=("conda", "debian", "fedora", "easybuild"),
)


def links_in_a_shell(cell):
    """lld cannot read gcc's bytecode, and conda's clang comes with no plugin for the other linkers."""
    if cell.lto == "plain":
        return True
    if cell.compiler == "conda_clang":
        return cell.linker == "lld"
    return cell.compiler == "clang" or cell.linker != "lld"


def _pairs(cell):
    return set(itertools.combinations(cell, 2))


def pairwise():
    """Cells that link, such that any two choices meet in one."""
    cells = [cell for cell in map(Cell._make, itertools.product(*CHOICES)) if links_in_a_shell(cell)]
    missing, chosen = set().union(*map(_pairs, cells)), []
    while missing:
        chosen.append(max(cells, key=lambda cell: len(_pairs(cell) & missing)))
        missing -= _pairs(chosen[-1])
    return chosen


def _fedora(site, is_clang):
    """Its hardening comes from files, which turn position-independent programs on unless a flag says otherwise."""
    files = site.install(
        "rpm",
        {
            "cc1": "*cc1_options:\n+ %{!r:%{!fpie:%{!fPIE:%{!fpic:%{!fPIC:%{!fno-pic:-fPIE}}}}}}\n",
            "ld": "*self_spec:\n+ %{!static:%{!shared:%{!r:-pie}}}\n",
            "clang.cfg": "-fPIE\n",
        },
    )
    return (
        "-O2 -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror=format-security "
        "-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=2 -Wp,-D_GLIBCXX_ASSERTIONS -fstack-protector-strong "
        "-fasynchronous-unwind-tables -fstack-clash-protection "
        + (f"--config {files}/clang.cfg" if is_clang else f"-specs={files}/cc1"),
        "",
        "-Wl,-z,relro -Wl,--as-needed -Wl,-z,now -Wl,--build-id=sha1"
        + ("" if is_clang else f" -specs={files}/ld"),
    )


def _default_flags(site, cell, prefix):
    """The flags for compiles, for the preprocessor and for links."""
    if cell.flags == "fedora":
        return _fedora(site, "clang" in cell.compiler)
    return {
        "conda": (
            "-ftree-vectorize -fPIC -fstack-protector-strong -fno-plt -O2 -ffunction-sections -pipe "
            f"-isystem {prefix}/include",
            f"-DNDEBUG -D_FORTIFY_SOURCE=2 -O2 -isystem {prefix}/include",
            "-Wl,-O2 -Wl,--sort-common -Wl,--as-needed -Wl,-z,relro -Wl,-z,now -Wl,--disable-new-dtags "
            f"-Wl,--gc-sections -Wl,--allow-shlib-undefined -Wl,-rpath,{prefix}/lib -Wl,-rpath-link,{prefix}/lib "
            f"-L{prefix}/lib",
        ),
        "debian": (
            f"-g -O2 -ffile-prefix-map={site.root}=. -fstack-protector-strong -Wformat -Werror=format-security",
            "-Wdate-time -D_FORTIFY_SOURCE=2",
            "-Wl,-z,relro",
        ),
        "easybuild": (
            f"-O2 -ftree-vectorize -m{'arch' if platform.machine() == 'x86_64' else 'cpu'}=native -fno-math-errno",
            f"-I{prefix}/include",
            f"-L{prefix}/lib64 -L{prefix}/lib",
        ),
    }[cell.flags]


def _drivers(name):
    if name.startswith("conda"):
        return conda_gcc() if name == "conda_gcc" else conda_clang()
    return system_compilers(name)


def set_up_site(site, cell):
    prefix = site.library("site", "int site(void) { return 2; }", {"site.h": "int site(void);"})
    cflags, cppflags, ldflags = _default_flags(site, cell, prefix)
    lto = " -flto" if cell.lto == "lto" else ""
    launcher = "" if cell.launcher == "direct" else f"{program(cell.launcher)} "
    cc, cxx = _drivers(cell.compiler)
    program(f"ld.{cell.linker}")
    if cell.compiler.startswith("conda"):
        site.env["PATH"] = f"{cc.parent}:{site.env['PATH']}"
    if cell.compiler == "conda_gcc":
        site.env["AR"] = cc.with_name(cc.name + "-ar")
    if cell.flags != "conda":
        site.env |= {
            "CPATH": prefix / "include",
            "LIBRARY_PATH": prefix / "lib",
            "LD_LIBRARY_PATH": prefix / "lib",
        }
    site.env |= {
        "CC": f"{launcher}{cc}",
        "CXX": f"{launcher}{cxx}",
        "CFLAGS": cflags + lto,
        "CXXFLAGS": cflags + lto,
        "CPPFLAGS": cppflags,
        "LDFLAGS": f"{ldflags} -fuse-ld={cell.linker}{lto}",
    }


PROJECT = {
    "BUILD": """
        cc_library(name = "part", srcs = ["part.c"], linkopts = ["-lsite"], linkstatic = True)
        cc_binary(name = "libthrower.so", srcs = ["thrower.cc"], linkshared = True)
        cc_library(name = "cases", srcs = ["cases.cc"])
        cc_binary(name = "tool", srcs = ["tool.c"], deps = [":part"])
        genrule(name = "made", outs = ["made.h"], tools = [":tool"], cmd = "$(location :tool) >$@")
        cc_test(name = "test", srcs = ["test.cc", "made.h", ":libthrower.so"], deps = [":cases", ":part"])
    """,
    "Makefile": (
        b"test: test.o libpart.a libthrower.so libcases.so\n"
        b"\t$(CXX) $(CXXFLAGS) $(LDFLAGS) test.o libpart.a -L. -lthrower -Wl,--no-as-needed -lcases -lsite "
        b"'-Wl,-rpath,$$ORIGIN' -o $@\n"
        b"test.o: made.h\n"
        b"made.h: tool\n\t./tool >$@\n"
        b"tool: tool.o libpart.a\n\t$(CC) $(CFLAGS) $(LDFLAGS) $^ -lsite -o $@\n"
        b"libpart.a: part.o\n\t$(AR) rcs $@ $^\n"
        b"lib%.so: %.cc\n\t$(CXX) $(CPPFLAGS) $(CXXFLAGS) $(LDFLAGS) -fPIC -shared $< -o $@\n"
    ),
    "part.c": "#include <site.h>\nint part(void) { return 20 * site(); }\n",
    "tool.c": """
        #include <stdio.h>
        int part(void);
        int main(void) { return printf("#define MADE %d\\n", part() + 2) < 0; }
    """,
    "thrower.cc": "void thrower(int value) { throw value; }\n",
    "cases.cc": """
        #include <stdio.h>
        __attribute__((constructor)) static void add_cases() { puts("said: the cases are loaded"); }
    """,
    "test.cc": """
        #include <stdio.h>
        #include "made.h"
        #define TEXT(name) #name
        #define SHOW(name) puts("said: " #name " is " TEXT(name))
        extern "C" int part();
        void thrower(int);
        int main() {
            SHOW(__VERSION__), SHOW(__OPTIMIZE__), SHOW(NDEBUG), SHOW(_FORTIFY_SOURCE), SHOW(__SSP_STRONG__);
            SHOW(_GLIBCXX_ASSERTIONS), SHOW(__AVX2__), SHOW(__NO_MATH_ERRNO__), SHOW(__cplusplus);
            try {
                thrower(MADE + part());
            } catch (int value) {
                return printf("said: %d\\n", value) < 0;
            }
            return 1;
        }
    """,
}


def _said(result):
    return re.findall("^said: (.*)", result.log, re.MULTILINE)


def _linker_of(site, path):
    """GNU ld alone leaves no mark."""
    marks = site.run("readelf", "-p", ".comment", "-p", ".note.gnu.gold-version", path).succeeded().stdout
    return next(
        (name for name in ("mold", "lld", "gold") if re.search(rf"\b{name} \d", marks.lower())), "bfd"
    )


def assert_as_under_make(ws, cell):
    set_up_site(ws, cell)
    ws.write(PROJECT)
    by_hand = ws.install("by-hand", PROJECT)
    made = ws.run("make", cwd=by_hand)
    if not links_in_a_shell(cell):
        made.failed("undefined symbol|LLVMgold")
        ws.crosstie("check", "//:all").failed("cannot link|^FAIL", "undefined symbol|LLVMgold", status=1)
        ws.bazel("test", "//:all").failed("undefined symbol|LLVMgold")
        return
    made.succeeded()
    expected = _said(ws.run(by_hand / "test").succeeded("the cases are loaded", "^said: 82$"))
    ws.crosstie("check", "//:all").succeeded(r"^ok +commands: .* [1-9]\d* to compile, .* [1-9]\d* to link$")
    assert _said(ws.bazel("test", "--test_output=all", "//:all").succeeded()) == expected
    for path in (by_hand / "test", ws.output("test"), ws.output("libthrower.so")):
        assert _linker_of(ws, path) == cell.linker
