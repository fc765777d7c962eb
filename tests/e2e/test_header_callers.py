"""Calls that Bazel seldom makes keep every protection, and a project outside the current folder stays the project."""

import pytest

from harness import program
from header_sites import COMPILERS, both, rejected, use_driver

STRAY = {"llvm/V.h": '#define W "STRAY"'}
VENDORED = {"vendor/llvm/V.h": '#define W "vendored"'}
USES_IT = '#include "llvm/V.h"\nconst char *w = W;'


def holds(site, name="out"):
    text = (site.root / name).read_bytes()
    return [word for word in ("STRAY", "vendored") if word.encode() in text]


def compare(site, compiler, *arguments):
    """The plain compiler takes the installed header, and the wrapper the vendored one."""
    arguments = [*arguments, "-isystem", "vendor", "-o", "out"]
    site.run(compiler, *arguments).succeeded()
    assert holds(site) == ["STRAY"]
    site.cc(*arguments).succeeded()
    assert holds(site) == ["vendored"]


@pytest.mark.parametrize(
    ("compiler", "name", "text", "flags"),
    [
        ("clang", "k.cl", '#include "llvm/V.h"\n__constant char w[] = W;', "-S -emit-llvm"),
        ("clang", "k.txt", '#include "llvm/V.h"\n__constant char w[] = W;', "-S -emit-llvm -x cl"),
        ("clang", "a.CXX", USES_IT, "-c"),
        ("clang", "a.c", USES_IT, "-c -print-ivar-layout"),
        ("gcc", "a.c", USES_IT, "-c -fpreprocessed -fno-preprocessed"),
        ("gcc", "a.c", USES_IT, "-c -fpreprocessed -fdirectives-only"),
        ("gcc", "a.txt", USES_IT, "-c --lang c"),
    ],
)
def test_a_rare_language_or_flag_keeps_order_and_hiding(shared, compiler, name, text, flags):
    site = shared(compiler, "environment")
    site.folder("cpath", STRAY)
    site.write({**VENDORED, name: text})
    compare(site, compiler, *flags.split(), name)
    rejected(site.cc(*flags.split(), name, "-o", "out"), "llvm/V.h", site.folder("cpath"))


def test_a_preprocessed_file_that_reads_headers_after_all_finds_no_hidden_one(shared):
    site = shared("gcc", "environment")
    site.folder("cpath", STRAY)
    site.write({"a.i": USES_IT})
    site.run("gcc", "-c", "-fno-preprocessed", "a.i").succeeded()
    rejected(site.cc("-c", "-fno-preprocessed", "a.i"), "llvm/V.h", site.folder("cpath"))


@pytest.mark.parametrize(("name", "flags"), [("a.F90", []), ("a.f90", ["-cpp"])])
def test_fortran_is_protected_and_still_finds_its_modules(shared, name, flags):
    program("gfortran")
    site = shared("gcc")
    modules = site.folder("call", {**STRAY, "m.f90": "module m\nend module"})
    site.run("gcc", "-c", "m.f90", cwd=modules).succeeded()
    site.write({**VENDORED, name: '#include "llvm/V.h"\nprogram a\nuse m\nprint *, W\nend'})
    compare(site, "gcc", *flags, f"-I{modules}", "-c", name)


@pytest.mark.parametrize("place", ["call", "site"])
def test_a_vendors_cpu_flag_and_suffix_are_not_mistaken(site, place):
    """The script takes -xHost as Intel's compilers do, and compiles a suffix of its own."""
    body = """
        for word; do
            shift
            case $word in -xHost) ;; *.own) set -- "$@" -x c "$word" ;; *) set -- "$@" "$word" ;; esac
        done
        exec %s "$@"
    """
    icx = site.script("icx", body % "gcc")
    site.script("icpx", body % "g++")
    site.env |= {"CC": icx, "CPATH": site.install("include", STRAY), "CFLAGS": "-xHost" * (place == "site")}
    site.generate().succeeded()
    site.write({**VENDORED, "a.c": USES_IT, "a.own": USES_IT})
    for name in "a.c", "a.own":
        compare(site, icx, *["-xHost"] * (place == "call"), "-c", name)


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ('#include "p.h"', []),
        ('/* #include "other.h" */\n#ifdef NO\n#include "other.h"\n#endif\n# include <p.h>', ["-I."]),
        ('#define NAME "p.h"\n#include NAME', []),
        ("", ["-include", "p.h"]),
    ],
)
def test_gcc_reads_the_header_itself_and_not_its_precompiled_form(shared, source, flags):
    site = shared("gcc", "environment")
    site.folder("cpath", STRAY)
    site.write({**VENDORED, "p.h": "#include <llvm/V.h>", "a.c": source + "\nconst char *w = W;"})
    site.run("gcc", "p.h").succeeded()
    compare(site, "gcc", *flags, "-c", "a.c", "-MD", "-MF", "a.d")
    assert "/dev/null" not in (site.root / "a.d").read_text()


@pytest.mark.parametrize("depfile", ["-MD", "-MMD"])
@pytest.mark.parametrize("flags", ["-include p.h", "-include-pch p.h.pch"])
def test_clangs_precompiled_header_is_judged_by_what_it_holds(shared, flags, depfile):
    site = shared("clang", "environment")
    site.folder("cpath", STRAY)
    site.write({**VENDORED, "p.h": "#include <llvm/V.h>", "a.c": "const char *w = W;"})
    site.run("clang", "p.h", "-o", "p.h.pch").succeeded()
    call = [*flags.split(), depfile, "-MF", "a.d", "-isystem", "vendor", "-c", "a.c", "-o", "out"]
    rejected(site.cc(*call), "llvm/V.h", site.folder("cpath"))
    site.cc("-isystem", "vendor", "p.h", "-o", "p.h.pch").succeeded()
    site.cc(*call).succeeded()
    assert holds(site) == ["vendored"]


@both
@pytest.mark.parametrize("layout", ["workspace", "cmake", "unmarked"])
def test_a_caller_in_a_build_folder_gets_what_the_plain_compiler_gives(shared, compiler, layout):
    site = shared(compiler)
    top = site.root if layout == "workspace" else site.folder("project")
    include = top / ("src/include" if layout == "unmarked" else "include")
    source = '#include <config.h>\n#include "llvm/V.h"\nconst char *w = W, *c = CONFIG;'
    site.install(top, {"src/a.c": source} | ({"CMakeLists.txt": ""} if layout == "cmake" else {}))
    site.install(include, {"config.h": '#define CONFIG "first"', "llvm/V.h": '#define W "vendored"'})
    build = site.folder("build", {"generated/config.h": '#define CONFIG "second"'})
    for mode in "-E", "-MM":
        call = [mode, f"-I{include}", "-Igenerated", top / "src/a.c"]
        plain = site.run(COMPILERS[compiler]().cc, *call, cwd=build).succeeded()
        assert site.cc(*call, cwd=build).succeeded().stdout == plain.stdout


@pytest.mark.parametrize("sign", ["conda", "driver", "variable"])
def test_installed_software_inside_a_project_stays_the_hosts(site, sign):
    include = site.root / "env/include"
    site.install(include, STRAY)
    site.write({"a.c": USES_IT, "build/empty": ""})
    if sign == "conda":
        site.write({"env/conda-meta/history": ""})
    elif sign == "driver":
        use_driver(site, "gcc", f"-isystem {include}")
    else:
        site.env["CPATH"] = include
    site.generate().succeeded()
    rejected(site.cc(f"-I{include}", "-c", "../a.c", cwd="build"), "llvm/V.h", include)


def test_c_and_cxx_get_the_same_folder_from_the_files_compiler(site):
    source = "#include <v.h>\nV"
    site.write({"crosstie.yaml": "target: {cc: gcc -Iinc}", "a.c": source, "a.cc": source})
    site.write({"inc/v.h": "#define V 1", "sub/inc/v.h": "#define V 2"})
    site.generate(cwd="sub").succeeded()
    assert [site.cc("-E", "-P", name).succeeded().stdout.strip() for name in ("a.c", "a.cc")] == ["1", "1"]
