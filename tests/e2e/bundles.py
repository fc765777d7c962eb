"""A project with each kind of download, and the steps that the tests of bundles share."""

from harness import CHECKOUT
from harness.machine import mounted
from upstreams import archive, change

RECORDED = sorted((CHECKOUT / "tests/compat").glob("bundle-*.tar.gz"))
EXPORTS = 'exports_files(["word"])\n'
LOADS = """
load("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")
load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")
"""
USES = """
git_repository = use_repo_rule("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")
http_archive = use_repo_rule("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")
"""
# expect(name, srcs, words) is a test that the files hold those words.
EXPECT = """
def _expect(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    paths = " ".join([file.short_path for file in ctx.files.srcs])
    ctx.actions.write(script, '#!/bin/sh\\ncat %s; [ "$(cat %s | xargs)" = "%s" ]' % (paths, paths, ctx.attr.words))
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files.srcs))]

expect_test = rule(_expect, attrs = {"srcs": attr.label_list(allow_files = True), "words": attr.string()}, test = True)
"""


def expect(**words):
    """Files for a test //:words that each named repository has that word."""
    labels = [f"@{name}//:word" for name in words]
    return {
        "expect.bzl": EXPECT,
        "BUILD": 'load(":expect.bzl", "expect_test")\n'
        f'expect_test(name = "words", srcs = {labels}, words = "{" ".join(words.values())}")\n',
    }


def mirror(ws, upstreams):
    """Bazel wants https for a download with no hash, so https://upstream.invalid is sent to our server."""
    flag = "downloader_config" if ws.major >= 8 else "experimental_downloader_config"
    ws.write({"mirror.cfg": f"rewrite upstream.invalid/(.*) {upstreams.url}/$1"})
    ws.append(".bazelrc", f"common --{flag}=mirror.cfg")


class Project:
    """An archive with a patch, one with no hash, a git repository, a module, and an archive that nothing needs."""

    def __init__(self, upstreams):
        self.upstreams = upstreams
        self.pinned = upstreams.put("pinned.tar.gz", archive({"word": "raw\n", "BUILD": EXPORTS}, "top"))
        self.unused = upstreams.put("unused.tar.gz", archive({"word": "unused\n", "BUILD": EXPORTS}, "top"))
        upstreams.put("loose.tar.gz", archive({"word": "loose\n", "BUILD": EXPORTS}, "top"))
        self.remote, self.commit = upstreams.commit("cloned", {"word": "raw", "BUILD": EXPORTS})
        self.registry = upstreams.module(
            "modular", "1.0", {"word": "raw\n", "BUILD": EXPORTS}, change("word", "raw", "modular")
        )

    def declarations(self):
        return f"""
http_archive(name = "pinned", url = "{self.pinned[0]}", sha256 = "{self.pinned[1]}", strip_prefix = "top",
             patches = ["//:pinned.patch"], patch_args = ["-p1"])
http_archive(name = "unused", url = "{self.unused[0]}", sha256 = "{self.unused[1]}", strip_prefix = "top")
http_archive(name = "loose", url = "https://upstream.invalid/loose.tar.gz", strip_prefix = "top")
git_repository(name = "cloned", remote = "{self.remote}", commit = "{self.commit}",
               patches = ["//:cloned.patch"], patch_args = ["-p1"])
"""

    def check_out(self, ws):
        """A WORKSPACE cannot have the module. Bazel 6 has no use_repo_rule, so under Bzlmod it gets both files."""
        assert not ws.server.has_stand_ins, "stand-ins prove nothing about bundles"
        names = ["pinned", "loose", "cloned"]
        ws.write({f"{name}.patch": change("word", "raw", name) for name in ("pinned", "cloned")})
        mirror(ws, self.upstreams)
        if ws.server.bzlmod and ws.major > 6:
            ws.append("MODULE.bazel", USES + self.declarations())
        else:
            ws.write({"WORKSPACE": LOADS + self.declarations()})
        if ws.server.bzlmod:
            names.append("modular")
            ws.append("MODULE.bazel", 'bazel_dep(name = "modular", version = "1.0")')
            ws.append(".bazelrc", f"common --registry={self.registry}")
        ws.write(expect(**{name: name for name in names}))
        return ws


def contents(bundle):
    return {
        str(path.relative_to(bundle)): str(path.readlink()) if path.is_symlink() else path.read_bytes()
        for path in bundle.rglob("*")
        if path.is_symlink() or not path.is_dir()
    }


def fetch_move_and_test(flavour, private_ws, upstreams, tmp_path):
    project = Project(upstreams)
    first = project.check_out(private_ws(flavour))
    first.crosstie("fetch", tmp_path / "bundle", "//:words").succeeded("is enough .* snapshots: 2,")
    assert "/unused.tar.gz" not in upstreams.requests
    assert "disable_download" not in (first.toolchain / "bazelrc").read_text()

    second = project.check_out(private_ws(flavour))
    second.lose_registry()
    if second.major > 6:
        upstreams.on_request = upstreams.broken.add
        second.stock("test", "//:words").failed("404|not found in registries")
    upstreams.stop()

    moved = (tmp_path / "bundle").rename(tmp_path / "moved")
    with mounted("--bind", "-o", "ro", moved, tmp_path / "read only") as bundle:
        second.crosstie("--bundle", bundle, "bazel", "test", "//:words").succeeded("//:words +PASSED")
