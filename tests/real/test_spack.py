"""The base class and the manual's package, with Spack's real compiler wrapper. The rest of Spack is a stand-in."""

import os

import pytest

import offline_recipe
from harness import CHECKOUT, installed
from harness.tools import PREFIX
from sites import dynamic, spack_wrappers
from upstreams import Upstreams

# What `spack install` does with a package: it stages the resources, and then runs the builder's phases.
FETCH = """
    import hashlib, os, pathlib, urllib.request
    import package
    from spack.package import RESOURCES
    for each in RESOURCES:
        data = urllib.request.urlopen(each["url"]).read()
        assert hashlib.sha256(data).hexdigest() == each["sha256"]
        folder = pathlib.Path("app-1.0", each["destination"], each["placement"])
        folder.mkdir(parents=True)
        (folder / os.path.basename(each["url"])).write_bytes(data)
    """
INSTALL = """
    import os, sys
    from types import SimpleNamespace as Thing
    import package
    from spack_repo.crosstie.build_systems.bazel import BazelBuilder
    crosstie, zlib, prefix = sys.argv[1:]
    class Spec(dict):
        def dependencies(self, deptype):
            return [Thing(prefix=zlib)]
    pkg, builder = package.App(), BazelBuilder()
    pkg.package_dir, pkg.module = os.path.dirname(package.__file__), Thing(make_jobs=2)
    pkg.stage = Thing(path=os.getcwd(), source_path=os.path.abspath("app-1.0"))
    for name in set(builder.package_attributes) & set(dir(pkg)):
        setattr(builder, name, getattr(pkg, name))
    for phase in builder.phases:
        getattr(builder, phase)(pkg, Spec(crosstie=Thing(prefix=crosstie)), prefix)
    """


def test_the_manuals_package_builds_offline_through_spacks_wrapper(private_ws, tmp_path):
    if "CROSSTIE_SPACK_WRAPPER" not in os.environ:
        pytest.skip(
            "neither Debian nor conda-forge has Spack; CROSSTIE_SPACK_WRAPPER may name a copy of its cc.sh"
        )
    fetcher, ws = private_ws("7-debian"), private_ws("7-debian")
    zlib, stage = offline_recipe.copy_zlib(ws.host / "zlib"), ws.install("stage", {"fetch.py": FETCH})
    ws.install("stage", {"install.py": INSTALL})
    ws.env["PYTHONPATH"] = f"{tmp_path}/app:{CHECKOUT}/packaging/spack:{CHECKOUT}/tests/standins"
    python = installed("venv/bin/python3")
    with Upstreams(tmp_path / "upstreams") as upstreams:
        (tmp_path / "app").mkdir()
        (tmp_path / "app/package.py").write_text(
            offline_recipe.follow("Spack", fetcher, upstreams, tmp_path / "app")
        )
        ws.run("tar", "-xf", upstreams.folder / "app-1.0.tar.gz", cwd=stage).succeeded()
        ws.run(python, "-B", "fetch.py", cwd=stage).succeeded()
    fetcher.lose_registry()

    ws.env.update(
        spack_wrappers(ws, "/usr/bin/gcc", "/usr/bin/g++"), SPACK_STORE_INCLUDE_DIRS=zlib / "include"
    )
    ws.env.update(SPACK_STORE_LINK_DIRS=zlib / "lib", SPACK_STORE_RPATH_DIRS=zlib / "lib")
    ws.run(python, "-B", "install.py", PREFIX, zlib, ws.host / "app", cwd=stage).succeeded()
    ws.run_bare(ws.host / "app/bin/app").succeeded(offline_recipe.OUTPUT)
    assert f"{zlib}/lib" in dynamic(ws, ws.host / "app/bin/app", "RPATH", "RUNPATH")

    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"])', "a.c": "int main(void) { return 0; }"})
    fetcher.server.registry.reachable = True
    ws.stock("build", "//:a").failed("must be invoked from Spack")
