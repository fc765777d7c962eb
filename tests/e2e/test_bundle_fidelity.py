"""A build from a bundle gives what the build with a network gave, or stops."""

import pytest

from bundles import EXPORTS, LOADS, expect, mirror
from harness import on
from upstreams import archive

READS_AN_INDEX = """
def _hub(ctx):
    ctx.file("word", ctx.attr.release)
    ctx.file("BUILD", 'exports_files(["word"])')

hub = repository_rule(_hub, attrs = {"release": attr.string()})

def _newest(ctx):
    ctx.download("https://upstream.invalid/index", "index")
    hub(name = "hub", release = ctx.read("index") + ctx.getenv("SUFFIX", ""))
    return ctx.extension_metadata(reproducible = True)

newest = module_extension(_newest)
"""
RUNS_CURL = """
def _careless(ctx):
    ctx.file("word", ctx.execute(["curl", "-fsS", ctx.attr.url]).stdout)
    ctx.file("BUILD", 'exports_files(["word"])')

careless = repository_rule(_careless, attrs = {"url": attr.string()})
"""
CURLS_STARLARK = """
def _curled(ctx):
    if ctx.execute(["curl", "-fsSo", "word.bzl", ctx.attr.url]).return_code and ctx.attr.checks:
        fail("no word")
    ctx.file("word", "curled\\n")
    ctx.file("BUILD", 'exports_files(["word"])')

curled = repository_rule(_curled, attrs = {"url": attr.string(), "checks": attr.bool()})

def _dated(ctx):
    ctx.file("date.bzl", "DATE = %r" % ctx.execute(["date", "+%s%N"]).stdout)
    ctx.file("BUILD")

dated = repository_rule(_dated)
"""
READS_A_FOLDER = """
def _joined(ctx):
    ctx.download("https://upstream.invalid/word", "first")
    top = ctx.path(Label("//:rules.bzl")).dirname
    ctx.watch_tree(top.get_child("whole"))
    names = [path.basename for path in top.get_child("names").readdir()]
    ctx.file("word", " ".join([ctx.read("first")] + sorted(names)))
    ctx.file("BUILD", 'exports_files(["word"])')

joined = repository_rule(_joined)

def _other(ctx):
    ctx.file("word", ctx.getenv("WORD", "other"))
    ctx.file("BUILD", 'exports_files(["word"])')

other = repository_rule(_other)
"""


@on("7-debian", "8-registry", "9-registry")
@pytest.mark.slow
def test_what_an_extension_downloads_with_no_hash_is_kept(flavour, private_ws, upstreams, tmp_path):
    ws, bundle = private_ws(flavour), tmp_path / "bundle"
    upstreams.put("index", b"second")
    mirror(ws, upstreams)
    ws.write({"newest.bzl": READS_AN_INDEX, **expect(hub="second")})
    ws.append("MODULE.bazel", 'use_repo(use_extension("//:newest.bzl", "newest"), "hub")')
    ws.crosstie("fetch", bundle, "//:words").succeeded("is enough")

    upstreams.stop()
    ws.stock("test", "//:words").failed("upstream.invalid|Connection refused")
    ws.lose_registry()
    ws.crosstie("--bundle", bundle, "bazel", "test", "//:words").succeeded("PASSED")
    ws.write(expect(hub="second-rc"))
    ws.crosstie("--bundle", bundle, "bazel", "test", "//:words", env={"SUFFIX": "-rc"}).succeeded("PASSED")


@on("7-debian-workspace")
def test_a_branch_moves_and_a_failed_curl_goes_unchecked(ws, upstreams, tmp_path):
    bundle = tmp_path / "bundle"
    url, _ = upstreams.put("word", b"curled\n")
    remote, _ = upstreams.commit("branch", {"word": "first", "BUILD": EXPORTS})
    workspace = f"""
load(":careless.bzl", "careless")
careless(name = "curled", url = "{url}")
git_repository(name = "branch", remote = "{remote}", branch = "main")
"""
    ws.write({"careless.bzl": RUNS_CURL, "WORKSPACE": LOADS + workspace})
    ws.write(expect(curled="curled", branch="second"))
    ws.crosstie("fetch", bundle, "//:words").succeeded("snapshots: 2,")
    upstreams.commit("branch", {"word": "second"})
    ws.crosstie("fetch", bundle, "//:words").succeeded("snapshots: 2,")
    upstreams.stop()
    ws.crosstie("--bundle", bundle, "bazel", "test", "//:words").succeeded("PASSED")


@on("7-debian-workspace")
@pytest.mark.slow
def test_workspace_loads_what_curl_fetched_though_other_repositories_are_served(ws, upstreams, tmp_path):
    bundle = tmp_path / "bundle"
    url, _ = upstreams.put("word.bzl", b'WORD = "a"\n')
    unpacked = ws.install("unpacked", {"word": "unpacked\n", "BUILD": EXPORTS})
    workspace = f"""
load(":curled.bzl", "curled", "dated")
dated(name = "needs_no_snapshot")
load("@needs_no_snapshot//:date.bzl", "DATE")
http_archive(name = "archive", url = "https://upstream.invalid/a.tar")
curled(name = "checked", url = "{url}", checks = True)
load("@checked//:word.bzl", FIRST = "WORD")
curled(name = "unchecked", url = "{url}")
load("@unchecked//:word.bzl", SECOND = "WORD")
"""
    config = f"repositories: {{sources: {{archive: {unpacked}}}, absent: auto}}"
    ws.write({"curled.bzl": CURLS_STARLARK, "WORKSPACE": LOADS + workspace, "crosstie.yaml": config})
    ws.write(expect(archive="unpacked", checked="curled", unchecked="curled"))
    ws.crosstie("fetch", bundle, "//:words").succeeded("snapshots: 2,")
    upstreams.stop()
    ws.stock("test", "//:words").failed("no word")
    ws.crosstie("--bundle", bundle, "bazel", "test", "//:words").succeeded("PASSED")


@on("7-debian-workspace")
@pytest.mark.slow
def test_bazel_trusts_the_certificates_that_curl_does(flavour, private_ws, upstreams):
    ws = private_ws(flavour)
    _, sha256 = upstreams.put("safe.tar.gz", archive({"word": "safe\n", "BUILD": EXPORTS}, "top"))
    url, certificate = upstreams.also_over_https()
    call = (
        f'http_archive(name = "safe", url = "{url}/safe.tar.gz", sha256 = "{sha256}", strip_prefix = "top")'
    )
    ws.write({"WORKSPACE": LOADS + call, **expect(safe="safe")})
    ws.env["SSL_CERT_FILE"] = str(certificate)
    ws.stock("test", "//:words").failed("PKIX path building failed")
    ws.bazel("test", "//:words").succeeded("PASSED")

    ws.append(".bazelrc", "startup --host_jvm_args=-Djavax.net.ssl.trustStore=/etc/ssl/certs/java/cacerts")
    ws.bazel("test", "//:words").succeeded("PASSED")
    assert "trustStore" not in (ws.toolchain / "bazelrc").read_text()


@on("7-debian", "8-registry", "9-registry")
def test_a_snapshot_follows_its_folders_and_the_newest_fetch(ws, upstreams, tmp_path):
    def test(word):
        ws.write(expect(joined=word))
        return ws.crosstie("--bundle", bundle, "bazel", "test", "//:words")

    bundle = tmp_path / "bundle"
    mirror(ws, upstreams)
    ws.write({"rules.bzl": READS_A_FOLDER, "names/a": "", "whole/deep/b": "", **expect(joined="")})
    for name in ("joined", "other"):
        ws.append(
            "MODULE.bazel", f'{name} = use_repo_rule("//:rules.bzl", "{name}")\n{name}(name = "{name}")'
        )
    # The second fetch has another fingerprint, since one more rule has run.
    for word, more in (("old", []), ("new", ["@other//:word"])):
        upstreams.put("word", word.encode())
        ws.crosstie("fetch", bundle, "//:words", *more).succeeded("snapshots: 1, new: [1-9]")
    upstreams.stop()
    ws.write({"names/a": "only its name counts"})
    test("new a").succeeded("PASSED")

    for path in ("names/c", "whole/deep/c"):
        ws.write({path: ""})
        test("new a").failed("snapshot of .*joined is not used")
        (ws.root / path).unlink()
