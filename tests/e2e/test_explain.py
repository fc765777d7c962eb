"""crosstie explain prints a command that does what the wrapper does."""

import pytest

from harness import program

SOURCE = """
    #include <site.h>
    #if __has_include(<llvm/Old.h>)
    #error the installed LLVM is visible
    #endif
    const char *text = TEXT, *file = SITE_FILE;
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_printed_command_gives_the_wrappers_own_object(site, compiler):
    headers = site.install("site's include", {"site.h": "#define SITE_FILE __FILE__", "llvm/Old.h": ""})
    site.env["CC"] = site.script(compiler, f'exec {program(compiler)} "-I{headers}" "$@"')
    site.env["CFLAGS"] = """-O2 '-DTEXT="a b $c; `d`"'"""
    site.write({"a.c": SOURCE})
    site.generate().succeeded()
    site.cc("-g", "-c", "a.c", "-o", "a.o").succeeded()
    wrappers = (site.root / "a.o").read_bytes()
    (site.root / "a.o").unlink()

    explained = site.crosstie("explain", "--", "cc", "-g", "-c", "a.c", "-o", "a.o")
    explained.succeeded("^# adds -O2 .*: from CFLAGS", "^# hides llvm in", "^# runs .*: from CC")
    assert not (site.root / "a.o").exists()
    site.run("sh", "-c", explained.stdout).succeeded()
    assert (site.root / "a.o").read_bytes() == wrappers


def test_tools_by_name_or_by_the_path_that_bazel_prints(site):
    site.env["PYTHONPATH"] = site.install("packages", {"motto.py": "print('tied')"})
    site.write({"sub/BUILD": "", "crosstie.yaml": "exec: {cflags: -DFOR_TOOLS}"})
    site.generate().succeeded()
    site.run("sh", "-c", site.crosstie("explain", "--", "python3", "-m", "motto").stdout).succeeded("tied")
    printed = (site.toolchain / "bin/exec/cc").resolve().relative_to(site.root)
    site.crosstie("explain", "--", printed, "-c", "a.c", cwd="sub").succeeded(
        "-DFOR_TOOLS: from exec.cflags in crosstie.yaml"
    )
    site.crosstie("explain", "--", "gcc").failed("gcc is not a tool of this toolchain", status=2)
