"""However a folder with an installed LLVM arrives, the compile is the clean machine's or is rejected."""

import os
import re

import pytest

from harness import program
from header_sites import (
    COMPILERS,
    INSTALLED_LLVM,
    VENDORED_LLVM,
    both,
    every,
    rejected,
    use_driver,
)

OTHERS = {
    "other.h": "static inline const char *other(void) { return __FILE__; }",
    "zconf.h": '#error "the host\'s zconf.h"',
}
SOURCE = """
    #include "zconf.h"
    #include <llvm/Version.h>
    #include <other.h>
    #ifdef __cplusplus
    #include <cstdlib>
    #endif
    #if VERSION != 19 || __has_include(<llvm/Old.h>)
    #error "the installed LLVM shows"
    #endif
    const char *name(void) { return other(); }
"""
PROJECT = {**VENDORED_LLVM, "vendor/zconf.h": "", "a.cc": SOURCE, "a.c": SOURCE}
PROJECT.update({f"stray.{suffix}": "#include <llvm/Old.h>" for suffix in ("c", "cc")})


def outputs(site, *flags, suffix="cc", env=None):
    site.cc(*flags, "-isystem", "vendor", "-g", "-MD", "-MF", "a.d", "-c", f"a.{suffix}", env=env).succeeded()
    return (site.root / "a.o").read_bytes(), set((site.root / "a.d").read_text().split())


def check(site, folder, *flags, named=None, way="", put=None, suffix="cc", env=None):
    """Installs LLVM in the folder, after generation, and compares with the compile before."""
    put = put or (lambda contents: site.install(folder, contents))
    site.write(PROJECT)
    put(OTHERS)
    clean = outputs(site, *flags, suffix=suffix, env=env)
    put(INSTALLED_LLVM)
    assert outputs(site, *flags, suffix=suffix, env=env) == clean

    stray = ("-c", f"stray.{suffix}")
    rejected(site.cc(*flags, *stray, env=env), "llvm/Old.h", named or folder, way)
    assert not (site.root / "stray.o").exists()


def shell_finds_it(site, *flags, env=None, suffix="cc"):
    compiler = site.env["CXX" if suffix == "cc" else "CC"]
    site.run(compiler, *flags, "-fsyntax-only", f"stray.{suffix}", env=env).succeeded()


SPELLINGS = [
    "-I{}",
    "-I {}",
    "-isystem{}",
    "-isystem {}",
    "-idirafter {}",
    "--include-directory={}",
    "--include-directory-after {}",
    "-Wp,-I{}",
    "-Wp,-DA,-isystem,{}",
    "-Wp,-I -Wp,{}",
    "-Xpreprocessor -I{}",
    "-iprefix / -iwithprefixbefore .{}",
    "-iprefix / -iwithprefix .{}",
]
CLANG_SPELLINGS = [
    "-Xclang -I{}",
    "-Xclang -isystem -Xclang {}",
    "-Xclang -internal-isystem -Xclang {}",
    "-cxx-isystem {}",
]


@pytest.mark.parametrize(
    ("compiler", "spelling"),
    [(compiler, spelling) for compiler in ("gcc", "clang") for spelling in SPELLINGS]
    + [("clang", spelling) for spelling in CLANG_SPELLINGS]
    + [("conda-gcc", "-I{}"), ("conda-clang", "-I{}")],
)
def test_by_a_flag(shared, compiler, spelling):
    site = shared(compiler)
    folder = site.folder("call")
    flags = [word.format(folder) for word in spelling.split()]
    check(site, folder, *flags, named=f"/.{folder}" if "-iprefix" in flags else None)
    shell_finds_it(site, *flags)


@both
def test_by_iquote(shared, compiler):
    site = shared(compiler)
    check(site, site.folder("call"), "-iquote", site.folder("call"), way="the flag -iquote adds")


@both
@pytest.mark.parametrize("flag", ["@outer", "-Wp,@outer"])
def test_by_a_nested_response_file(shared, compiler, flag):
    site = shared(compiler)
    folder = site.folder("call/a b")
    site.write({"outer": "-DA @sub/inner", "sub/inner": f"'-I{folder}'"})
    check(site, folder, flag, way="the flag -I adds that folder")


@every
@pytest.mark.parametrize(
    ("name", "way"),
    [
        ("cpath", "CPATH"),
        ("symlinked", "CPATH"),
        ("c-path", "C_INCLUDE_PATH"),
        ("cplus-path", "CPLUS_INCLUDE_PATH"),
        ("cppflags", "CPPFLAGS"),
        ("cxxflags", "CXXFLAGS"),
        ("prefix/include", ".*prefixes.* in crosstie.yaml"),
    ],
)
def test_by_the_environment(shared, compiler, name, way):
    site = shared(compiler, "environment")
    named = site.host / "symlink" if name == "symlinked" else None
    suffix = "c" if name == "c-path" else "cc"
    check(site, site.folder(name), named=named, way=f"^  {way} adds that folder", suffix=suffix)


@both
@pytest.mark.parametrize("variable", ["CPATH", "CPLUS_INCLUDE_PATH"])
def test_by_the_actions_own_variable(shared, compiler, variable):
    site = shared(compiler)
    env = {variable: site.folder("call")}
    check(site, site.folder("call"), env=env, way=f"^  {variable} adds")
    shell_finds_it(site, env=env)


@every
@pytest.mark.parametrize("name", ["driver-I", "driver-isystem", "driver-after"])
def test_by_the_driver(shared, compiler, name):
    site = shared(compiler, "driver")
    check(site, site.folder(name), way="the compiler .*/site-CXX adds that folder itself")
    shell_finds_it(site)


@both
@pytest.mark.parametrize("name", ["driver-I", "driver-isystem"])
def test_by_the_driver_and_under_two_more_names(shared, compiler, name):
    site = shared(compiler, "driver")
    links = [site.folder("call") / each for each in "ab"]
    for link in links:
        link.symlink_to(site.folder(name))
    check(site, site.folder(name), f"-I{links[0]}", env={"CPATH": links[1]})


@both
@pytest.mark.parametrize("folder", ["/usr/include", "/usr/local/include"])
@pytest.mark.parametrize("kind", ["plain", "driver"])
def test_in_a_system_folder(shared, machine, compiler, folder, kind):
    site = shared(compiler, kind)
    check(site, folder, put=lambda contents: machine.put(folder, contents), way="adds that folder itself")
    shell_finds_it(site)


@pytest.mark.parametrize(
    ("compiler", "name"),
    [("conda-clang", "include"), ("conda-clang", "SYSROOT"), ("conda-gcc", "SYSROOT")],
)
def test_in_condas_own_folders(shared, machine, compiler, name):
    site = shared(compiler)
    prefix = COMPILERS[compiler]().cc.parents[1]
    folder = next(prefix.glob(name.replace("SYSROOT", "*-conda-*/sysroot/usr/include")))
    listed = site.run(site.env["CXX"], "-xc++", "-fsyntax-only", "-v", "/dev/null").stderr
    (named,) = (path for path in re.findall("^ (/\\S+)$", listed, re.M) if os.path.samefile(path, folder))
    mapped = f"-ffile-prefix-map={prefix}=/conda"
    check(site, folder, mapped, named=named, put=lambda contents: machine.put(folder, contents))
    shell_finds_it(site)


def make_sysroot(site):
    (site.host / "sysroot/usr/local/include").mkdir(parents=True, exist_ok=True)
    for name in ("usr/include", "usr/lib", "lib", "lib64"):
        (site.host / "sysroot" / name).symlink_to(f"/{name}")
    return site.host / "sysroot"


@both
@pytest.mark.parametrize("given", ["at generation", "by the call"])
def test_in_a_sysroot(site, compiler, given):
    sysroot = make_sysroot(site)
    site.env.update(COMPILERS[compiler]().env)
    flags = [f"--sysroot={sysroot}"] if given == "by the call" else []
    site.write({"crosstie.yaml": "" if flags else f"target: {{sysroot: {sysroot}}}"})
    site.generate().succeeded()
    check(site, sysroot / "usr/local/include", *flags, env={"TMPDIR": site.host})
    check(site, sysroot / "opt", f"--sysroot={sysroot}", "-I=/opt", env={"TMPDIR": site.host})


@both
def test_in_folders_that_did_not_exist_at_generation(site, compiler):
    use_driver(site, compiler, f"-I{site.host}/later")
    site.env["CPATH"] = site.host / "later-still"
    site.generate().succeeded()
    check(site, site.host / "later", env={"TMPDIR": site.host})
    check(site, site.host / "later-still", env={"TMPDIR": site.host})


@both
def test_by_the_driver_behind_ccache(site, compiler):
    folder = site.install("include", {"other.h": ""})
    use_driver(site, compiler, f"-I{folder}")
    site.env["CCACHE_DIR"] = site.host / "ccache"
    site.write({"crosstie.yaml": f"target: {{launcher: {program('ccache')}}}"})
    site.generate().succeeded()
    # What the shell's compile leaves in the cache must not come back.
    site.install("include", INSTALLED_LLVM)
    site.write(PROJECT)
    site.run("ccache", site.env["CXX"], "-c", "stray.cc").succeeded()
    rejected(site.cc("-c", "stray.cc", env={"TMPDIR": site.host}), "llvm/Old.h", folder)
    check(site, folder, env={"TMPDIR": site.host})


def test_by_a_clang_whose_own_folders_go_up_through_a_symlink(site):
    """As /bin/clang's do where /bin leads to /usr/bin."""
    (site.host / "bin").symlink_to(program("clang").parent)
    folder = site.install("include", {"other.h": ""})
    for variable, name in (("CC", "clang"), ("CXX", "clang++")):
        site.env[variable] = site.script(f"site/{name}", f'exec {site.host}/bin/{name} -I{folder} "$@"')
    site.generate().succeeded()
    check(site, folder, env={"TMPDIR": site.host})


@both
@pytest.mark.parametrize("kind", ["plain", "driver"])
@pytest.mark.parametrize(
    "how",
    [
        "-include llvm/Old.h",
        "-include {absolute}/llvm/Old.h",
        "-Wp,-imacros,{relative}/llvm/Old.h",
        '#include "{absolute}//llvm/./Old.h"',
        '#include "{relative}/llvm/Old.h"',
        "#include <sub/../llvm/Old.h>",
        "#include <sub/climbs.h>",
        '#include "{absolute}/../alias/llvm/Old.h"',
    ],
)
def test_a_path_into_a_searched_folder_is_rejected(shared, compiler, kind, how):
    site = shared(compiler, kind)
    name = "call" if kind == "plain" else "driver-I"
    folder = site.folder(name, {**INSTALLED_LLVM, "sub/climbs.h": '#include "../llvm/Old.h"'})
    (folder.parent / "alias").symlink_to(folder)
    how = how.format(absolute=folder, relative=os.path.relpath(folder, site.root))
    site.write({"a.c": how if how[0] == "#" else "", "a.o": "an earlier object"})
    call = [
        *([f"-I{folder}"] if kind == "plain" else []),
        *(how.split() if how[0] == "-" else []),
        "-c",
        "a.c",
    ]
    site.run(site.env["CC"], *call).succeeded()
    rejected(site.cc(*call), "llvm/Old.h", folder)
    assert not (site.root / "a.o").exists()


@both
@pytest.mark.parametrize("inside", ["", "cpath"])
def test_a_folder_that_the_driver_adds_for_some_sources_only_is_rejected(site, compiler, inside):
    """Like /usr/include/llvm-14, it may lie inside another searched folder."""
    folder = site.install(f"{inside or '.'}/llvm-14", INSTALLED_LLVM)
    site.env["CPATH"] = site.install("cpath", {"other.h": ""})
    use_driver(site, compiler, f'$(case "$*" in *stray.c*) echo -I{folder};; esac)')
    site.generate().succeeded()
    site.write(PROJECT)
    rejected(site.cc("-c", "stray.c"), "llvm/Old.h", folder, "adds that folder itself")
    assert not (site.root / "stray.o").exists()
