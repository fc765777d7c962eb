"""crosstie fetch against real servers, and builds from its bundles once they are gone."""

import os
import re
import signal
import subprocess
import sys

import pytest

import bundles
from bundles import EXPORTS, LOADS, Project, contents, expect
from harness import on, product
from upstreams import LOGIN, Upstreams, archive, change, integrity


@pytest.fixture
def upstreams(tmp_path):
    with Upstreams(tmp_path / "upstreams") as upstreams:
        yield upstreams


@on("6", "7-bzlmod")
def test_a_new_checkout_builds_from_the_moved_bundle(flavour, private_ws, upstreams, machine, tmp_path):
    bundles.fetch_move_and_test(flavour, private_ws, upstreams, tmp_path)


@on("7")
def test_fetches_are_equal_and_a_snapshot_is_never_stale(ws, private_ws, upstreams, tmp_path):
    project, bundle = Project(upstreams), tmp_path / "bundle"
    project.check_out(ws).crosstie("fetch", bundle, "//:words").succeeded()

    # On another day, as far as git and the server's files can tell, and inside the workspace.
    other = project.check_out(private_ws("7"))
    for path in upstreams.folder.rglob("*"):
        os.utime(path, (86400, 86400))
    env = {"TZ": "Pacific/Kiritimati", "TMPDIR": other.install("temp", {"other": ""})}
    other.crosstie("fetch", "downloads", "//:words", env=env).succeeded()
    assert contents(other.root / "downloads") == contents(bundle)
    assert os.listdir(env["TMPDIR"]) == ["other"]

    ws.write({"downloads": bundle, "crosstie.yaml": "repositories: {bundle: downloads}"})
    upstreams.requests.clear()
    ws.append("WORKSPACE", '# Unrelated.\nlocal_repository(name = "other", path = "/nonexistent")')
    ws.bazel("test", "//...").succeeded("PASSED")
    assert (
        ws.bazel("query", "//...").stdout
        == "//:words\n" + ws.bazel("query", "//crosstie_toolchain:all").stdout
    )
    assert contents(ws.root / "downloads") == contents(bundle)

    # Under a plain override, Bazel would pass the test with the old patch.
    ws.write({"cloned.patch": change("word", "raw", "newer")})
    ws.bazel("test", "//:words").failed("snapshot of cloned is not used", "'http' not allowed")
    assert not upstreams.requests

    ws.write(expect(pinned="pinned", loose="loose", cloned="newer"))
    ws.crosstie("fetch", "downloads", "//:words").succeeded("new: 1")
    assert all(path.startswith("/cloned.git/") for path in upstreams.requests)
    ws.bazel("test", "//:words").succeeded("PASSED")

    (pinned,) = (ws.root / "downloads/files").iterdir()
    pinned.write_bytes(pinned.read_bytes()[::-1])
    refused = ws.bazel("test", "//:words").failed(f"{pinned} has changed\n.*pinned, from {project.pinned[0]}")
    assert "Loading" not in refused.log


PIP = """
def _wheel(ctx):
    pip = [ctx.attr.python, "-m", "pip", "install", "--no-cache-dir", "--disable-pip-version-check", "--target=."]
    done = ctx.execute(pip + ["--index-url", ctx.attr.index, ctx.name])
    if done.return_code:
        fail(done.stderr)
    ctx.symlink(ctx.name + ".py", "word")
    ctx.file("BUILD", 'exports_files(["word"])')

wheel = repository_rule(_wheel, attrs = {"python": attr.string(), "index": attr.string()})

def _machine(ctx):
    ctx.file("word", ctx.execute(["echo", "local"]).stdout)
    ctx.file("BUILD", 'exports_files(["word"])')

machine = repository_rule(_machine)
"""


@on("7")
def test_pip_gets_a_snapshot_and_no_credential_gets_out(ws, upstreams, tmp_path):
    data = archive({"word": "private\n", "BUILD": EXPORTS}, "top")
    url, _ = upstreams.put("private/netrc.tar.gz", data)
    signed, sha256 = upstreams.put("signed.tar.gz", archive({"word": "signed\n", "BUILD": EXPORTS}, "top"))
    index = upstreams.wheel("motto", "wheel\n").replace("//", "//packager:pip-password@")
    login = signed.replace("//", "//packager:url-password@")
    ws.install("home", {".netrc": "machine 127.0.0.1 login {} password {}".format(*LOGIN.split(":"))})
    workspace = f"""
load(":pip.bzl", "machine", "wheel")
wheel(name = "motto", python = "{sys.executable}", index = "{index}")
machine(name = "here")
http_archive(name = "netrc", url = "{url}", integrity = "{integrity(data, "sha512")}", strip_prefix = "top")
http_archive(name = "signed", urls = ["{login}.gone?token=query-token", "{login}?token=query-token"],
             sha256 = "{sha256}", strip_prefix = "top", type = "tar.gz")
"""
    words = expect(motto="wheel", here="local", netrc="private", signed="signed")
    ws.write({"pip.bzl": PIP, "WORKSPACE": LOADS + workspace, **words})
    bundle = tmp_path / "bundle"
    fetched = ws.crosstie("fetch", "--print", "conda", bundle, "//:words")
    fetched.succeeded(
        "proving it again", "files: 2, snapshots: 1,", "from http://<hidden>", "the list lacks files/sha256"
    )
    assert [path.name[:6] for path in (bundle / "snapshots").iterdir()] == ["motto-"]
    assert not re.search("sesame|-password|query-token", fetched.log + str(contents(bundle)))

    upstreams.stop()
    ws.crosstie("--bundle", bundle, "bazel", "test", "//:words").succeeded("PASSED")


@on("7")
def test_a_fetch_that_is_stopped_leaves_a_bundle_and_resumes(ws, upstreams, machine, tmp_path):
    # The first holds a .bzl file, so Bazel has it before it asks for the second.
    first = upstreams.put("first.tar.gz", archive({"BUILD": "", "a.bzl": "A = 1"}, "top"))
    padding = os.urandom(300_000).hex()
    second = upstreams.put(
        "second.tar.gz", archive({"BUILD": EXPORTS, "word": "second", "pad": padding}, "top")
    )
    call = 'http_archive(name = "{}", url = "{}", sha256 = "{}", strip_prefix = "top")\n'
    workspace = (
        call.format("first", *first) + 'load("@first//:a.bzl", "A")\n' + call.format("second", *second)
    )
    ws.write({"WORKSPACE": LOADS + workspace, **expect(second="second")})
    ws.env["TMPDIR"] = str(ws.install("temp", {"other": ""}))

    with bundles.mounted("-t", "tmpfs", "-o", "size=128k", "tmpfs", tmp_path / "disk") as disk:
        bundle = disk / "bundle"
        fetch = ["fetch", bundle, "//:words"]
        killed = subprocess.Popen([product(), *fetch], cwd=ws.root, env=ws.env, start_new_session=True)
        upstreams.on_request = lambda path: "second" in path and os.killpg(killed.pid, signal.SIGKILL)
        assert killed.wait(timeout=300) == -signal.SIGKILL
        upstreams.on_request = lambda path: None
        ws.generate("--bundle", bundle).succeeded()

        upstreams.broken.add("/second.tar.gz")
        ws.crosstie(*fetch).failed("404", "goes on from the files that have arrived", status=1)
        upstreams.broken.clear()
        ws.crosstie(*fetch).failed("No space left on device", status=1)
        ws.generate("--bundle", bundle).succeeded()

        subprocess.run(["mount", "-o", "remount,size=8m", disk], check=True)
        ws.crosstie(*fetch).succeeded("files: 2,")
        assert upstreams.requests.count("/first.tar.gz") == 1
        assert sorted(contents(bundle)) == sorted(
            ["manifest.yaml", f"files/sha256-{first[1]}", f"files/sha256-{second[1]}"]
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fetch"], "no folder"),
        (["fetch", "//:a"], "no folder"),
        (["fetch", "bundle"], "no targets"),
        (["fetch", "--print=spack", "bundle", "//:a"], "does not know `spack`"),
        (["fetch", "bundle", "--print", "conda"], "goes before the folder"),
        (["fetch", "bundle", "--site=zlib", "//:a"], "go before the command"),
        (["fetch", "--print", "conda", "bundle"], "no such folder"),
        (["--bazel-version=7", "fetch", "notes", "//:a"], "holds other things"),
        (["--bazel-version=5", "fetch", "bundle", "//:a"], "takes Bazel 6.3"),
        (["--bazel-version=7", "--bundle=notes", "generate"], "has no manifest.yaml"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(site, arguments, message):
    site.write({"notes/mine": ""})
    site.crosstie(*arguments).failed(message, status=2)
    assert os.listdir(site.root / "notes") == ["mine"]
    assert not (site.root / "bundle").exists()
