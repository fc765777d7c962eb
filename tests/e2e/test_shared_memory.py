"""Clusters build in /dev/shm, whose files are no devices."""

import os
import tempfile
from pathlib import Path

import pytest

from harness.site import Site


@pytest.fixture
def site():
    if not os.access("/dev/shm", os.W_OK) or os.statvfs("/dev/shm").f_flag & os.ST_NOEXEC:
        pytest.skip("this machine has no /dev/shm in which programs run")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as top:
        site = Site(Path(top, "workspace"), Path(top, "host"))
        site.write({"WORKSPACE": ""})
        yield site


def test_a_change_to_what_a_compiler_script_runs_is_noticed(site):
    site.env.update(CC=site.script("bin/gcc", f'{site.host}/inner "$@"'), CXX="g++")
    wrappers = set()
    for flag in "-fno-plt", "-fno-ident":
        site.script("inner", f'exec gcc {flag} "$@"')
        site.generate().succeeded()
        wrappers.add((site.toolchain / "bin/cc").resolve())
    assert len(wrappers) == 2


def test_a_source_is_audited_and_its_depfile_has_real_paths(site):
    include = site.install("include", {"llvm/a.h": "", "z.h": ""})
    site.generate(env={"CPATH": include}).succeeded()
    site.write({"a.c": "#include <z.h>"})
    site.cc("-c", site.root / "a.c", "-MMD").succeeded()
    site.cc("-c", site.root / "a.c", "-MD", "-MF", site.root / "a.d").succeeded()
    assert f" {include}/z.h" in (site.root / "a.d").read_text()


def test_the_projects_starlark_is_read(site):
    site.write({"BUILD": 'load("@rules_docs//:defs.bzl", "manual")'})
    site.write({"crosstie.yaml": "repositories: {absent: [rules_docs]}"})
    site.generate().succeeded()
    (stand_in,) = site.toolchain.glob(".../rules_docs-*/defs.bzl")
    assert "manual" in stand_in.read_text()
