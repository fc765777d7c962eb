"""A fetch publishes no secret, and loses no file of the user's."""

import base64
import hashlib

import pytest

from bundles import EXPORTS, contents, expect
from harness import on
from sites import scripted_bazel
from upstreams import LOGIN

TOKEN = "xy-0b2e+4d5f"


def write_rule(ws, body):
    """@lib//:a is the file that this body of a repository rule makes."""
    rule = f"""
def _impl(ctx):
    {body}
    ctx.file("BUILD", 'exports_files(["a"])')
rule = repository_rule(_impl, environ = ["CONDA_TOKEN"])
"""
    ws.write({"rule.bzl": rule, "BUILD": ""})
    ws.append("MODULE.bazel", 'use_repo_rule("//:rule.bzl", "rule")(name = "lib")')


@on("7-debian")
def test_a_token_reaches_no_bundle_source_list_or_log(ws, upstreams, tmp_path):
    served = upstreams.folder / "t" / TOKEN / "a"
    served.parent.mkdir(parents=True)
    served.write_text("a")
    url = f'"{upstreams.url}/t/%s/a" % ctx.os.environ["CONDA_TOKEN"]'
    ws.env["CONDA_TOKEN"] = TOKEN
    module = (ws.root / "MODULE.bazel").read_text()
    write_rule(ws, f'ctx.download({url}, "a", sha256 = "{hashlib.sha256(b"a").hexdigest()}"); print({url})')
    bundle = tmp_path / "bundle"
    fetched = ws.crosstie("fetch", "--print", "conda", bundle, "@lib//:a")
    assert TOKEN not in fetched.succeeded("/t/<hidden>/a", "no URL without a credential").log

    login = base64.b64encode(f"me:{TOKEN}".encode()).decode()
    (ws.root / "MODULE.bazel").write_text(module)
    write_rule(
        ws,
        f'ctx.download("file://{served.parents[2]}/t/" + ctx.getenv("CONDA_TOKEN") + "/a", "a"); ctx.file("auth", "{login}")',
    )
    ws.crosstie("fetch", bundle, "@lib//:a").failed("its file auth holds a credential from CONDA_TOKEN")
    assert ws.run("grep", "-rF", "-e", TOKEN, "-e", login, bundle).returncode == 1


@on("7-debian", "8-registry", "9-registry")
def test_a_lockfile_that_changes_during_a_fetch_stays_so(ws, tmp_path):
    lockfile = ws.root / "MODULE.bazel.lock"
    # As `git pull` would, and only the first time: the proof runs this rule again.
    pull = f"mkdir {tmp_path}/pulled && echo '{{}}' >{lockfile}; sleep 0.2"
    write_rule(ws, f'ctx.execute(["sh", "-c", "{pull}"]); ctx.file("a")')
    ws.crosstie("fetch", tmp_path / "bundle", "@lib//:a").succeeded()
    assert lockfile.read_text() == "{}\n"


@pytest.mark.parametrize(
    "theirs",
    [
        {".partial/data.tar": "mine", "thesis.pdf": "mine"},
        {".partial/data.tar": "mine"},
        {".partial/cache/a": "mine"},
        {".partial/data.tar": "mine", "manifest.yaml": "format: 1"},
    ],
)
def test_another_tools_partial_folder_is_left_alone(site, theirs):
    site.prepend_path(scripted_bazel(site, "real/bazel", "").parent)
    folder = site.install("downloads", theirs)
    before = contents(folder)
    site.crosstie("fetch", folder, "//:a").failed("is not (a bundle|crosstie's)", status=2)
    assert contents(folder) == before


@on("7-debian")
def test_a_failed_proof_leaves_no_toolchain_that_uses_the_bundle(ws, tmp_path):
    write_rule(ws, 'ctx.file("a", "off" in ctx.getenv("http_proxy", "") and fail("offline") or "")')
    ws.crosstie("fetch", tmp_path / "bundle", "@lib//:a").failed("is not enough", status=1)
    assert "disable_download" not in (ws.toolchain / "bazelrc").read_text()


@on("7-debian", "8-registry")
def test_a_registrys_login_stays_out_of_the_arguments_that_all_users_see(ws, upstreams, tmp_path):
    registry = upstreams.module("modular", "1.0", {"word": "modular\n", "BUILD": EXPORTS})
    registry = registry.replace("://", f"://{LOGIN}@")
    ws.append(".bazelrc", f"common --registry={registry}")
    ws.append("MODULE.bazel", 'bazel_dep(name = "modular", version = "1.0")')
    ws.write({"crosstie.yaml": "repositories: {site: all}", **expect(modular="modular")})
    calls = tmp_path / "calls"
    bazel = ws.script("logging/bazel", f'echo "$@" >>{calls}; exec bazel "$@"')
    ws.crosstie("--bazel", bazel, "bazel", "test", "//:words").succeeded("PASSED")
    ws.crosstie("--bazel", bazel, "fetch", tmp_path / "bundle", "//:words").succeeded("is enough")
    assert " mod " in calls.read_text()
    assert LOGIN not in calls.read_text()
