"""crosstie fetch against real servers, and builds from its bundles once they are gone.

The slower cases are in ../real/test_downloads.py.
"""

import os
import re

import pytest

import bundles
from bundles import Project, contents
from harness import on
from upstreams import archive, change


@on(
    "6-debian-workspace",
    "7-debian",
    "6-registry",
    "7-registry",
    "8-registry-workspace",
    "8-registry",
    "9-registry",
)
def test_a_new_checkout_builds_from_the_moved_bundle(flavour, private_ws, upstreams, machine, tmp_path):
    bundles.fetch_move_and_test(flavour, private_ws, upstreams, tmp_path)


@on("7-debian-workspace")
def test_fetches_are_equal_and_a_snapshot_is_never_stale(ws, private_ws, upstreams, tmp_path):
    project, bundle = Project(upstreams), tmp_path / "bundle"
    project.check_out(ws).crosstie("fetch", bundle, "//:words").succeeded()

    # On another day, as far as git and the server's files can tell, and inside the workspace.
    other = project.check_out(private_ws(ws.flavour))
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
    assert "//downloads" not in ws.bazel("query", "//...").succeeded("^//:words$").stdout
    assert contents(ws.root / "downloads") == contents(bundle)

    # Under a plain override, Bazel would pass the test with the old patch.
    ws.write({"cloned.patch": change("word", "raw", "newer")})
    ws.bazel("test", "//:words").failed("snapshot of cloned is not used", "'http' not allowed")
    assert not upstreams.requests

    (pinned,) = (ws.root / "downloads/files").iterdir()
    pinned.write_bytes(pinned.read_bytes()[::-1])
    refused = ws.bazel("test", "//:words").failed(f"{pinned} has changed\n.*pinned, from {project.pinned[0]}")
    assert "Loading" not in refused.log


@pytest.mark.parametrize("recorded", bundles.RECORDED, ids=lambda path: path.name)
def test_a_bundle_of_an_earlier_release_is_whole_and_still_fits(site, recorded):
    site.run("tar", "-xf", recorded).succeeded()
    (site.root / "WORKSPACE").unlink(missing_ok=True)
    assert not site.generate("--bundle", "bundle").succeeded().stderr
    rc = (site.toolchain / "bazelrc").read_text()
    assert re.findall(r"--override_repository=\S*~(\w+)=", rc) == ["cloned", "computed", "loose"]


def test_a_packed_bundle_depends_only_on_its_contents(site):
    def packed(folder, *options, **env):
        site.crosstie("fetch", *options, "--pack", "out.tar", folder, env=env).succeeded()
        return (site.root / "out.tar").read_bytes()

    def names():
        return set(site.run("tar", "-tf", "out.tar").succeeded().stdout.split())

    site.run("tar", "-xf", bundles.RECORDED[0]).succeeded()
    first = packed("bundle")
    whole, downloads = names(), {f"bundle/files/{name}" for name in os.listdir(site.root / "bundle/files")}
    assert downloads and downloads < whole
    site.run(
        "sh", "-c", "umask 077 && cp -R bundle 'a copy' && touch -d yesterday a*/manifest.yaml"
    ).succeeded()
    snapshot = next((site.root / "a copy/snapshots").glob("*/*/"))
    site.write({"a copy/.git/config": "token", "a copy/files/notes": "", snapshot / "__pycache__/a.pyc": ""})
    assert packed("a copy", TAR_OPTIONS="--format=pax") == first
    packed("bundle", "--print=nix")
    assert names() == whole - downloads

    damaged = site.root / min(downloads)
    damaged.unlink()
    site.crosstie("fetch", "--pack", "out.tar", "bundle").failed(damaged.name)
    assert names() == whole - downloads


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fetch"], "no folder"),
        (["fetch", "//:a"], "no folder"),
        (["fetch", "bundle"], "no targets"),
        (["fetch", "--print=rpm", "bundle", "//:a"], "does not know `rpm`"),
        (["fetch", "--pack=bundle/b.tar", "bundle", "//:a"], "a file outside the bundle"),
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


@on("7-debian-workspace")
def test_a_generation_that_fails_on_a_damaged_bundle_leaves_the_toolchain(ws, upstreams, tmp_path):
    url, sha256 = upstreams.put("lib.tar.gz", archive({"word": "lib\n", "BUILD": bundles.EXPORTS}, "top"))
    call = f'http_archive(name = "lib", url = "{url}", sha256 = "{sha256}", strip_prefix = "top")'
    ws.write({"WORKSPACE": bundles.LOADS + call, **bundles.expect(lib="lib")})
    ws.crosstie("fetch", tmp_path / "bundle", "//:words").succeeded()
    ws.generate().succeeded()
    before = (ws.toolchain / "current").readlink(), (ws.toolchain / "bazelrc").read_text()

    (kept,) = (tmp_path / "bundle/files").iterdir()
    kept.chmod(0o644)
    kept.write_bytes(kept.read_bytes() + b"x")
    ws.generate("--bundle", tmp_path / "bundle").failed(f"{kept} has changed")
    assert ((ws.toolchain / "current").readlink(), (ws.toolchain / "bazelrc").read_text()) == before
