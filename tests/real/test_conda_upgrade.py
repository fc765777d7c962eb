"""A real conda environment, in which micromamba changes a library's version between two builds."""

import shutil

import pytest

from harness import installed, on
from sites import printed, printing, write_program


@on("7")
def test_an_upgraded_library_is_noticed(ws):
    micromamba = shutil.which("micromamba") or pytest.skip("micromamba is not installed")
    channel = installed("channel/noarch/repodata.json").parents[1]
    prefix = ws.host / "env"

    def install(verb, spec):
        places = ("--root-prefix", ws.host / "mamba", "--prefix", prefix)
        ws.run(
            micromamba, verb, "-y", *places, "--override-channels", "-c", channel.as_uri(), spec
        ).succeeded()

    def versions(bazel, *flags):
        bazel("build", f"--disk_cache={ws.host}/cache", *flags).succeeded()
        return ws.run(ws.output("app")).succeeded().stdout.split()

    source = printing('"%s %s", ZLIB_VERSION, zlibVersion()', "#include <zlib.h>")
    write_program(ws, source, attributes='linkopts = ["-lz"]')
    # What conda's activation scripts set.
    ws.env |= {"CPPFLAGS": f"-isystem {prefix}/include", "LDFLAGS": f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib"}
    stock = [f"--linkopt={flag}" for flag in ws.env["LDFLAGS"].split()]
    stock += [f"--action_env=CPLUS_INCLUDE_PATH={prefix}/include", "//:app"]

    install("create", "zlib=1.2.13")
    assert versions(ws.stock, *stock) == ["1.2.13", "1.2.13"]
    assert versions(ws.bazel, "//:app", "//:made") == ["1.2.13", "1.2.13"]

    install("install", "zlib>=1.3")
    header, library = versions(ws.stock, *stock)
    assert header == "1.2.13" and library.startswith("1.3"), "stock Bazel mixes the two"
    versions(ws.bazel, "//:app", "//:made")
    assert printed(ws) == (f"{library} {library}",) * 2
