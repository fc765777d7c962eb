"""Bundles of each way in which a project downloads. ../e2e/test_bundle.py has the basics."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import bundles
from bundles import EXPECT, EXPORTS, LOADS, USES, contents, expect
from harness import files, on, product
from harness.machine import mounted
from upstreams import LOGIN, archive, change, integrity

EXTENSION = """
load("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")
load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")

def _listed(ctx):
    ctx.download(url = "{}", sha256 = "{}", output = "index")
    remote, commit, url = ctx.read("index").split(" ")
    git_repository(name = "branch", remote = remote, commit = commit)
    http_archive(name = "latest", url = url, strip_prefix = "top")

listed = module_extension(_listed)
"""


def modules(upstreams):
    """The files of a project with overrides, a module's own dependency, and an extension that downloads."""

    def module(name):
        return {"MODULE.bazel": f'module(name = "{name}")', "word": f"{name}\n", "BUILD": EXPORTS}

    upstreams.module("inner", "1.0", {"word": "outer\n", "BUILD": EXPORTS})
    alias = 'alias(name = "word", actual = "@inner//:word", visibility = ["//visibility:public"])'
    needs = 'bazel_dep(name = "inner", version = "1.0")'
    registry = upstreams.module("outer", "1.0", {"BUILD": alias}, needs=needs)
    remote, commit = upstreams.commit("forked", module("forked"))
    for name in ("packed", "latest"):
        upstreams.put(f"{name}.tar.gz", archive(module(name), "top"))
    listed = [*upstreams.commit("branch", module("branch")), "https://upstream.invalid/latest.tar.gz"]
    declarations = f"""
        bazel_dep(name = "outer", version = "1.0")
        bazel_dep(name = "forked")
        git_override(module_name = "forked", remote = "{remote}", commit = "{commit}")
        bazel_dep(name = "packed")
        archive_override(module_name = "packed", urls = ["https://upstream.invalid/packed.tar.gz"], strip_prefix = "top")
        use_repo(use_extension("//:listed.bzl", "listed"), "branch", "latest")
        """

    def check_out(ws):
        words = expect(**{name: name for name in ("outer", "forked", "packed", "branch", "latest")})
        ws.write(
            {"listed.bzl": EXTENSION.format(*upstreams.put("index", " ".join(listed).encode())), **words}
        )
        ws.append("MODULE.bazel", declarations)
        ws.append(".bazelrc", f"common --registry={registry}")
        bundles.mirror(ws, upstreams)
        return ws

    return check_out


@on("7-debian", "7-registry", "8-registry", "9-registry")
def test_overrides_and_extensions_give_equal_bundles_that_suffice(flavour, private_ws, upstreams, tmp_path):
    check_out = modules(upstreams)
    first, second = check_out(private_ws(flavour)), check_out(private_ws(flavour))
    first.crosstie("fetch", tmp_path / "first", "//:words").succeeded("snapshots: 4,")
    second.crosstie("fetch", "bundle", "//:words").succeeded()
    assert contents(second.root / "bundle") == contents(tmp_path / "first")

    upstreams.stop()
    second.lose_registry()
    second.crosstie("--bundle", tmp_path / "first", "bazel", "test", "//:words").succeeded("PASSED")

    mine = second.install(
        "mine", {"MODULE.bazel": 'module(name = "forked")', "BUILD": EXPORTS, "word": "mine"}
    )
    second.append(".bazelrc", f"common --override_module=forked={mine}")
    second.crosstie("--bundle", "bundle", "bazel", "build", "@forked//:word").succeeded()
    assert [path.read_text() for path in second.server.output_base.glob("external/forked*/word")] == [
        "mine\n"
    ]


@on("7-debian", "7-registry", "8-registry", "9-registry")
def test_a_committed_lockfile_stays_as_it_is(flavour, private_ws, upstreams, tmp_path):
    project = bundles.Project(upstreams)
    first, second = project.check_out(private_ws(flavour)), project.check_out(private_ws(flavour))
    first.stock("build", "//:words").succeeded()
    lockfile = (first.root / "MODULE.bazel.lock").read_bytes()
    first.crosstie("fetch", tmp_path / "bundle", "//:words").succeeded()
    assert (first.root / "MODULE.bazel.lock").read_bytes() == lockfile

    upstreams.stop()
    second.lose_registry()
    second.write({"MODULE.bazel.lock": lockfile})
    second.crosstie("--bundle", tmp_path / "bundle", "bazel", "test", "//:words").succeeded("PASSED")
    assert (second.root / "MODULE.bazel.lock").read_bytes() == lockfile


@on("7-debian", "8-registry", "9-registry")
def test_a_project_with_no_lockfile_gets_none(ws, upstreams, tmp_path):
    bundles.Project(upstreams).check_out(ws).crosstie("fetch", tmp_path / "bundle", "//:words").succeeded()
    assert not (ws.root / "MODULE.bazel.lock").exists()


@on("7-debian-workspace", "7-debian")
def test_a_bundle_has_only_what_its_configurations_download(ws, upstreams, tmp_path):
    calls = ""
    for name in ("cpu", "gpu", "unpacked", "zlib"):
        url, sha256 = upstreams.put(
            f"{name}.tar.gz", archive({"word": "any\n", "BUILD": EXPORTS, name: ""}, "top")
        )
        calls += f'http_archive(name = "{name}", url = "{url}", sha256 = "{sha256}", strip_prefix = "top")\n'
    ws.append("MODULE.bazel", USES + calls) if ws.server.bzlmod else ws.append("WORKSPACE", LOADS + calls)
    unpacked = ws.install("unpacked", {"word": "any", "BUILD": EXPORTS})
    ws.write(
        {
            "expect.bzl": EXPECT,
            "BUILD": """
                load(":expect.bzl", "expect_test")
                config_setting(name = "on_gpu", values = {"define": "gpu=1"})
                expect_test(
                    name = "words",
                    srcs = ["@unpacked//:word"] + select({":on_gpu": ["@gpu//:word"], "//conditions:default": ["@cpu//:word"]}),
                    words = "any any",
                )
                cc_test(name = "version", srcs = ["version.c"], deps = ["@zlib"])
                """,
            "version.c": "#include <zlib.h>\nint main(void) { return !zlibVersion(); }",
            ".bazelrc": "build:gpu --define gpu=1",
            "crosstie.yaml": f"repositories: {{site: [zlib], sources: {{unpacked: {unpacked}}}, bundle: bundle}}",
        }
    )
    fetched = ws.crosstie("fetch", "bundle", ":all").succeeded("snapshots: 0")
    # The registry's files, which are never compressed.
    of_rule_sets = sum(
        not data.startswith(b"\x1f\x8b") for data in contents(ws.root / "bundle/files").values()
    )
    assert ws.server.bzlmod or not of_rule_sets
    fetched.succeeded(f"files: {of_rule_sets + 1},")
    ws.bazel("test", "--config=gpu", ":all").failed("gpu.*download is disabled")
    ws.crosstie("fetch", "bundle", "--config", "gpu", ":all").succeeded(
        f"files: {of_rule_sets + 2}, snapshots: 0, new: 1"
    )
    assert upstreams.requests == ["/cpu.tar.gz", "/gpu.tar.gz"]

    upstreams.stop()
    ws.lose_registry()
    for flags in ([], ["--config=gpu"]):
        ws.bazel("test", *flags, ":all").succeeded("2 tests pass")


@on("7-debian")
@pytest.mark.parametrize("recorded", bundles.RECORDED, ids=lambda path: path.name)
def test_a_bundle_of_an_earlier_release_builds(ws, recorded):
    """The bundle holds no rule set, and the test needs none."""
    ws.run("tar", "-xf", recorded).succeeded()
    ws.write({"crosstie.yaml": "repositories: {absent: auto}"})
    ws.lose_registry()
    ws.crosstie("--bundle", "bundle", "bazel", "test", "//:words").succeeded("PASSED")


@on("7-debian-workspace")
def test_one_bundle_serves_a_patch_before_and_after_its_change(ws, upstreams):
    bundles.Project(upstreams).check_out(ws).crosstie("fetch", "bundle", "//:words").succeeded()
    upstreams.requests.clear()
    after = {"cloned.patch": change("word", "raw", "newer"), **expect(loose="loose", cloned="newer")}
    before = {name: (ws.root / name).read_bytes() for name in after}
    ws.write(after)
    ws.crosstie("fetch", "bundle", "//:words").succeeded("files: 1, snapshots: 3, new: 1")
    assert "/pinned.tar.gz" not in upstreams.requests
    upstreams.stop()
    for state in (after, before):
        ws.write(state)
        ws.crosstie("--bundle", "bundle", "bazel", "test", "//:words").succeeded("PASSED")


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


@on("7-debian-workspace")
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


@on("7-debian-workspace")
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

    with mounted("-t", "tmpfs", "-o", "size=128k", "tmpfs", tmp_path / "disk") as disk:
        bundle = disk / "bundle"
        fetch = ["fetch", bundle, "//:words"]
        killed = subprocess.Popen([product(), *fetch], cwd=ws.root, env=ws.env, start_new_session=True)
        upstreams.on_request = lambda path: "second" in path and os.killpg(killed.pid, signal.SIGKILL)
        assert killed.wait(timeout=300) == -signal.SIGKILL
        upstreams.on_request = lambda path: None
        upstreams.requests.clear()
        ws.generate("--bundle", bundle).succeeded()

        upstreams.broken.add("/second.tar.gz")
        ws.crosstie(*fetch).failed("404", "goes on from the files that have arrived", status=1)
        upstreams.broken.clear()
        ws.crosstie(*fetch).failed("No space left on device", status=1)
        ws.generate("--bundle", bundle).succeeded()

        subprocess.run(["mount", "-o", "remount,size=8m", disk], check=True)
        ws.crosstie(*fetch).succeeded("files: 2,")
        assert set(upstreams.requests) == {"/second.tar.gz"}
        assert sorted(contents(bundle)) == sorted(
            ["manifest.yaml", f"files/sha256-{first[1]}", f"files/sha256-{second[1]}"]
        )


@on("7-debian")
def test_a_registry_at_fault_is_named_and_the_bundle_stays_whole(ws, upstreams, tmp_path):
    bundle = tmp_path / "bundle"
    registry = upstreams.module("modular", "1.0", {"word": "modular\n", "BUILD": EXPORTS})
    upstreams.module("other", "2.0", {"word": "other\n", "BUILD": EXPORTS})
    ws.append(".bazelrc", f"common --registry={registry}")
    ws.append("MODULE.bazel", 'bazel_dep(name = "modular", version = "1.0")')
    ws.write(expect(modular="modular"))
    ws.crosstie("fetch", bundle, "//:words").succeeded()
    manifest = (bundle / "manifest.yaml").read_text()

    def refused(*patterns):
        ws.crosstie("fetch", bundle, "//:words").failed(*patterns, "is as it was")
        assert (bundle / "manifest.yaml").read_text() == manifest

    ws.append("MODULE.bazel", 'bazel_dep(name = "other", version = "2.0")')
    upstreams.broken.add("/registry/modules/other/2.0/MODULE.bazel")
    refused(r"other@2\.0")
    upstreams.broken.clear()
    metadata = {"versions": ["2.0"], "yanked_versions": {"2.0": "it loses data"}}
    files.write(upstreams.folder, {"registry/modules/other/metadata.json": json.dumps(metadata)})
    refused(r"other@2\.0", "it loses data", "allow_yanked_versions")
    upstreams.stop()
    refused(f"Error accessing registry {registry}", "the registry is out of reach")

    (bundle / "manifest.yaml").write_text(manifest[: manifest.rindex("\nfiles.", 0, len(manifest) // 2) + 1])
    ws.generate("--bundle", bundle).failed("manifest.yaml", "crosstie fetch")
