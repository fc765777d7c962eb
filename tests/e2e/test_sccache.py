"""The real sccache and its server, with the sandbox and a hidden LLVM."""

import json
import socket

import pytest

from harness import installed, on, program

PROJECT = {
    "BUILD": """
        cc_library(name = "llvm", hdrs = ["third_party/llvm/Version.h"], includes = ["third_party"])
        cc_binary(name = "a", srcs = ["a.c", "b.c"], deps = [":llvm"])
        """,
    "third_party/llvm/Version.h": "#define LLVM 19",
    "a.c": "#include <llvm/Version.h>\n#include <site.h>\nint main(void) { return LLVM + SITE; }",
    "b.c": "#if __has_include(<llvm/OnlyInstalled.h>)\n#error it is not hidden\n#endif",
}
HEADERS = {"llvm/Version.h": "#define LLVM 14", "llvm/OnlyInstalled.h": "", "site.h": "#define SITE 1"}
SOURCES = {"debian": lambda: program("sccache"), "conda": lambda: installed("sccache/bin/sccache")}


class Sccache:
    def __init__(self, site, source, compiler):
        self.site, self.program = site, SOURCES[source]()
        with socket.create_server(("127.0.0.1", 0)) as free:
            site.env["SCCACHE_SERVER_PORT"] = free.getsockname()[1]
        site.env |= {"CC": f"{self.program} {compiler}", "CPATH": site.install("include", HEADERS)}
        site.write(PROJECT)

    def run(self, *arguments):
        return self.site.run(self.program, *arguments)

    def hits(self):
        stats = json.loads(self.run("--show-stats", "--stats-format=json").succeeded().stdout)["stats"]
        return sum(stats["cache_hits"]["counts"].values())


@pytest.fixture
def sccache():
    made = []
    yield lambda *arguments: made.append(Sccache(*arguments)) or made[-1]
    for each in made:
        each.run("--stop-server")


@on("7")
@pytest.mark.parametrize(("source", "compiler"), [("debian", "gcc"), ("conda", "clang")])
def test_hits_in_the_sandbox_with_hiding(ws, sccache, source, compiler):
    cache = sccache(ws, source, compiler)

    def build():
        ws.server.remove_outputs()
        assert ws.bazel("build", "--copt=-g", "//:a").succeeded().runners == {"linux-sandbox"}
        return ws.run_bare(ws.output("a")).returncode

    assert build() == 20
    # Nothing has changed, so only `crosstie bazel` can start the server again.
    cache.run("--stop-server").succeeded()
    assert build() == 20
    assert cache.hits() == len(list(ws.output("").rglob("*.o"))) >= 2
    ws.install("include", {"site.h": "#define SITE 2"})
    assert build() == 21


@pytest.mark.parametrize("source", SOURCES)
def test_a_hit_is_audited_and_a_call_never_starts_a_server(site, sccache, source):
    cache = sccache(site, source, "gcc")
    if source == "conda":
        site.env["SCCACHE_SERVER_UDS"] = f"\\x00crosstie-{site.env['SCCACHE_SERVER_PORT']}"
    site.generate().succeeded()
    site.write({"stray.c": f'#include "{site.env["CPATH"]}/llvm/OnlyInstalled.h"'})
    before = cache.hits()
    for _ in range(2):
        site.cc("-c", "stray.c", "-MD", "-MF", "stray.d", "-o", "stray.o").failed("not from this build")
    assert cache.hits() == before + 1

    cache.run("--stop-server").succeeded()
    call = ("-isystem", "third_party", "-c", "a.c", "-o", "a.o")
    site.cc(*call, env={"CROSSTIE_DEBUG": "1", "TMPDIR": site.host}).succeeded("leaves out sccache")
    cache.run("--stop-server").failed("connect")
