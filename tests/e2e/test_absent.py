"""An absent repository stops just what needs it, and nothing is made up in its place."""

import hashlib

from bundles import EXPORTS, LOADS, USES, expect
from harness import on
from offline import archive as download
from upstreams import archive

AUTO = {"crosstie.yaml": "repositories: {absent: auto}"}
NEEDED = "the build needs @far, which is absent"


def package(name, symbols, text):
    return {f"{name}/BUILD": f'load("@far//:defs.bzl", {symbols})\n{text}\nfilegroup(name = "wanted")\n'}


@on("7-debian-workspace")
def test_no_value_output_or_test_is_made_up(ws):
    echo = 'genrule(name = "g", outs = ["g.txt"], cmd = "echo %s >$@" % {})'.format
    ws.write(
        {
            "WORKSPACE": LOADS + download("far", "far"),
            **package("constant", '"FAST"', echo("(1 if FAST else 0)")),
            **package("call", '"query"', echo('query("a")')),
            **package("field", '"features"', echo("features.cc.new")),
            **package("labels", '"query"', 'filegroup(name = "g", srcs = [query("a"), query("b")])'),
            **package("flags", '"COPTS"', 'cc_library(name = "g", copts = ["-g"] + COPTS)'),
            **package(
                "output", '"expand"', 'expand(name = "e", out = "a.h")\nfilegroup(name = "g", srcs = ["a.h"])'
            ),
            "output/a.h": "stale",
            **package("tests", '"lit", "checks"', 'lit(srcs = ["a"])\nchecks(name = "c")'),
            **AUTO,
        }
    )
    ws.bazel("build", *(f"//{name}:wanted" for name in ("labels", "flags", "output", "tests"))).succeeded()
    ws.bazel("build", "//constant:g").failed("@far//:defs.bzl.* does not contain symbol 'FAST'")
    for name in ("call", "field", "labels", "flags", "output"):
        ws.bazel("build", f"//{name}:g").failed(NEEDED)
    ws.bazel("test", "--build_tests_only", "-k", "//tests:all").failed(
        r"lit\.absent\.0", r"c\.absent_test", NEEDED
    )


@on("7-debian")
def test_what_nothing_needs_stops_nothing(bare):
    module = """
        bazel_dep(name = "far", version = VERSION)
        bazel_dep(name = "rules_license", version = "1.0")
        register_toolchains("@far//toolchains:one", "@far//more:all")
        get = use_repo_rule("@far//:get.bzl", "get")
        get(name = "got", release = 3)
        """
    bare.append("MODULE.bazel", 'VERSION = "1.0"')
    bare.append("MODULE.bazel", module)
    build = """
        load("@rules_license//rules:license.bzl", "license")
        package(default_applicable_licenses = [":license"])
        license(name = "license")
        cc_library(name = "a")
        filegroup(name = "b", srcs = ["@got//:file"])
        """
    bare.write({"BUILD": build, ".bazelrc": "build --@far//flags:on --@far//flags:level=3"})
    bare.stock("build", "//:a").failed("registr")
    bare.write(AUTO)
    bare.bazel("build", "//:a").succeeded()
    bare.bazel("build", "//:b").failed("the build needs @got, which is absent")


SYSTEM_OR_DOWNLOAD = """
def _get(ctx):
    if ctx.name not in ctx.os.environ.get("SYSTEM_LIBS", ""):
        ctx.download_and_extract(ctx.attr.url)
    ctx.file("word", "system")
    ctx.file("BUILD", 'exports_files(["word"])')

get = repository_rule(_get, attrs = {"url": attr.string()}, environ = ["SYSTEM_LIBS"])
"""


@on("7-debian")
def test_auto_leaves_what_needs_no_download(bare):
    data = archive({"word": "kept\n", "BUILD": EXPORTS}, "kept")
    calls = download("kept", "kept", sha256=hashlib.sha256(data).hexdigest()) + download("mine", "mine")
    own = 'get = use_repo_rule("//:get.bzl", "get")\nget(name = "own", url = "https://127.0.0.1:1/own.tar")'
    bare.append("MODULE.bazel", USES + calls + own)
    distdir = bare.install("distdir", {"kept.tar.gz": data})
    mine = bare.install("mine", {"word": "mine\n", "BUILD": EXPORTS, "WORKSPACE": ""})
    flags = f"build --distdir={distdir} --override_repository=_main~_repo_rules~mine={mine}"
    flags += " --repo_env=SYSTEM_LIBS=_main~_repo_rules~own"
    bare.write(
        {
            "get.bzl": SYSTEM_OR_DOWNLOAD,
            ".bazelrc": flags,
            **expect(kept="kept", mine="mine", own="system"),
            **AUTO,
        }
    )
    bare.bazel("test", "//:words").succeeded("PASSED")
    bare.crosstie("repos", "//:words").succeeded("^Made on this machine: .*kept.*own", "need no network")


@on("7-debian-workspace")
def test_what_a_fetched_repository_asks_of_an_absent_one_is_there(ws):
    """As with XLA, whose macros load from rule sets that jax itself never names."""
    macro = 'load("@far//deep:defs.bzl", "far_deps")\ndef deps():\n    far_deps()\n'
    build = f'load("@far//rules:defs.bzl", "pack")\n{EXPORTS}\npack(name = "unwanted")\n'
    data = archive({"word": "kept\n", "BUILD": build, "deps.bzl": macro}, "kept")
    kept = download("kept", "kept", sha256=hashlib.sha256(data).hexdigest())
    calls = download("far", "far") + kept + 'load("@kept//:deps.bzl", "deps")\ndeps()\n'
    flags = f"common --distdir={ws.install('distdir', {'kept.tar.gz': data})}"
    ws.write({"WORKSPACE": LOADS + calls, ".bazelrc": flags, **expect(kept="kept"), **AUTO})
    ws.bazel("test", "//:words").succeeded("PASSED")
    ws.bazel("build", "@kept//:unwanted").failed(NEEDED)


@on("7-debian-workspace")
def test_repos_names_the_download_that_workspace_cannot_do_without(ws):
    uses = 'load("@far//:defs.bzl", "VERSIONS")\nknown = "3" in VERSIONS\n'
    ws.write({"WORKSPACE": LOADS + download("far", "far-1.2") + uses, "BUILD": 'filegroup(name = "a")'})
    ws.crosstie("repos", "//:a").succeeded(
        "^far +loaded +1.2 ", r"# far: FOLDER +# https:.*/far-1\.2\.tar\.gz"
    )
