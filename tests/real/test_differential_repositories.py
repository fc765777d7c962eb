"""Random declarations: the repository from `sources`, and from a bundle, is the one that plain Bazel makes.

CROSSTIE_DRAWS is the number of projects for each Bazel, and CROSSTIE_SEED that of the first.
"""

import json
import os
import random
from pathlib import Path

import pytest

from bundles import LOADS, mirror
from harness import on
from upstreams import archive, change, integrity

REPOSITORIES = 9
SEEDS = [
    int(os.environ.get("CROSSTIE_SEED", "0")) + i for i in range(int(os.environ.get("CROSSTIE_DRAWS", "1")))
]
LISTS_ALL = 'filegroup(name = "all_files", srcs = glob(["**"]), visibility = ["//visibility:public"])\n'
OWN_RULE = """
def _own(ctx):
    if ctx.attr.in_two_steps:
        ctx.download(ctx.attr.url, "archive.tar.gz", ctx.attr.sha256)
        ctx.extract("archive.tar.gz", stripPrefix = "top")
        ctx.delete("archive.tar.gz")
    else:
        ctx.download_and_extract(ctx.attr.url, sha256 = ctx.attr.sha256, stripPrefix = "top")
    for fix in ctx.attr.fixes:
        ctx.patch(Label(fix), 1)
    ctx.delete("sub/unwanted")
    ctx.template("sub/made", "word", {"\\n": " from a template"})
    ctx.symlink(Label("//:lists_all.BUILD"), "BUILD.bazel")

_own_rule = repository_rule(_own, attrs = {"url": attr.string(), "sha256": attr.string(),
                                          "fixes": attr.string_list(), "in_two_steps": attr.bool()})

def own(**attributes):
    _own_rule(**attributes)
"""
# Bazel writes these into some repositories and not others, and never into one that is overridden.
NOT_COMPARED = ("WORKSPACE", "REPO.bazel", "MODULE.bazel")


class Draw:
    """A project, and a module that it has, each of which declares some repositories."""

    def __init__(self, seed, upstreams, ws):
        self.random, self.upstreams, self.ws = random.Random(seed), upstreams, ws
        self.folders, self.modules, self.registry = {}, [], None
        self.files = {
            owner: {"own.bzl": OWN_RULE, "lists_all.BUILD": LISTS_ALL} for owner in ("main", "outer")
        }
        self.calls = {"main": [], "outer": []}
        kinds = [self.archive, self.archive, self.clone, self.own_rule] + [self.module] * ws.server.bzlmod
        for number in range(REPOSITORIES):
            name = f"r{number}"
            contents = {
                "word": f"{name}\n",
                "sub/text": "old\n",
                "sub/unwanted": "",
                "sub/deep/kept": "kept\n",
            }
            self.folders[name] = ws.install(f"sources/{name}", contents)
            kinds[number % len(kinds)](name, contents, self.random.choice(["main", "outer"]))

    def maybe(self):
        return self.random.random() < 0.5

    def patches(self, name, owner):
        """Labels of none, one or two, of which the second needs the first."""
        texts = [change("sub/text", "old", "newer"), change("sub/text", "newer", f"newest {name}")]
        texts = texts[: self.random.randint(0, 2)]
        self.files[owner] |= {f"{name}-{i}.patch": text for i, text in enumerate(texts)}
        return [f"//:{name}-{i}.patch" for i in range(len(texts))]

    def common(self, name, owner):
        labels = ", ".join(f'Label("{label}")' for label in self.patches(name, owner))
        arguments = self.random.choice([["-p1"], ["--strip=1"], ["-p2", "-d", "sub"]])
        commands = self.random.sample(
            [
                "cp word copy",
                "rm sub/unwanted",
                "chmod +x word",
                "ln -s sub/text link",
                "printf 'a\\0b' >blob",
                "echo more >>word",
            ],
            self.random.randint(0, 3),
        )
        build = (
            'build_file = Label("//:lists_all.BUILD")'
            if self.maybe()
            else f"build_file_content = {LISTS_ALL!r}"
        )
        return f"name = {name!r}, patches = [] + [{labels}], patch_args = {arguments}, patch_cmds = {commands}, {build}"

    def put(self, name, contents):
        """Attributes for an archive with a hash or, to get a snapshot, with none."""
        url, sha256 = self.upstreams.put(f"{name}.tar.gz", archive(contents, "top"))
        return (
            f"url = {url!r}, sha256 = {sha256!r}"
            if self.maybe()
            else f'url = "https://upstream.invalid/{name}.tar.gz"'
        )

    def archive(self, name, contents, owner):
        common = self.common(name, owner)
        if "patches = [] + []" in common and "patch_cmds = []" in common:
            common += ', add_prefix = "inner/most"'
        self.calls[owner].append(f'http_archive({common}, strip_prefix = "top", {self.put(name, contents)})')

    def clone(self, name, contents, owner):
        remote, commit = self.upstreams.commit(name, contents)
        self.calls[owner].append(
            f"git_repository({self.common(name, owner)}, remote = {remote!r}, commit = {commit!r})"
        )

    def own_rule(self, name, contents, owner):
        attributes = f"fixes = {self.patches(name, owner)}, in_two_steps = {self.maybe()}"
        self.calls[owner].append(f"own(name = {name!r}, {attributes}, {self.put(name, contents)})")

    def module(self, name, contents, _owner):
        """Its BUILD file comes from the registry, by an overlay or a patch."""
        patch = change("sub/text", "old", "listed")
        has_overlay = self.ws.major > 6 and self.maybe()
        if not has_overlay:
            patch += f"diff --git a/BUILD b/BUILD\n--- /dev/null\n+++ b/BUILD\n@@ -0,0 +1 @@\n+{LISTS_ALL}"
        self.registry = self.upstreams.module(name, "1.0", contents, patch)
        self.ws.install(f"sources/{name}", {"MODULE.bazel": f'module(name = "{name}", version = "1.0")\n'})
        if has_overlay:
            entry = self.upstreams.folder / f"registry/modules/{name}/1.0"
            self.upstreams.put(f"registry/modules/{name}/1.0/overlay/BUILD", LISTS_ALL.encode())
            source = json.loads((entry / "source.json").read_text())
            (entry / "source.json").write_text(
                json.dumps(source | {"overlay": {"BUILD": integrity(LISTS_ALL.encode())}})
            )
        self.modules.append(name)

    def declarations(self, owner):
        """The files of that repository, and the lines of its MODULE.bazel."""
        names = [call.split("'")[1] for call in self.calls[owner]]
        body = "".join(f"    {call}\n" for call in self.calls[owner]) or "    pass\n"
        extension = "deps = module_extension(declare)\n" * self.ws.server.bzlmod
        labels = [f"@{name}//:all_files" for name in names + self.modules * (owner == "main")]
        labels += ["@outer//:everything"] * (owner == "main")
        files = self.files[owner] | {
            "deps.bzl": f'{LOADS}load(":own.bzl", "own")\ndef declare(_ = None):\n{body}{extension}',
            "BUILD": f'filegroup(name = "everything", srcs = {labels}, visibility = ["//visibility:public"])',
        }
        return files, f'use_repo(use_extension("//:deps.bzl", "deps"), *{names})\n'.replace("*[", "").replace(
            "])", ")"
        )

    def write(self):
        ws = self.ws
        files, uses = self.declarations("outer")
        self.folders["outer"] = ws.install("sources/outer", files)
        if ws.server.bzlmod:
            self.registry = self.upstreams.module("outer", "1.0", files, needs=uses)
            ws.install("sources/outer", {"MODULE.bazel": f'module(name = "outer", version = "1.0")\n{uses}'})
        else:
            url, sha256 = self.upstreams.put("outer.tar.gz", archive(files, "top"))
        files, uses = self.declarations("main")
        ws.write(files)
        mirror(ws, self.upstreams)
        if ws.server.bzlmod:
            deps = "".join(
                f'bazel_dep(name = "{name}", version = "1.0")\n' for name in [*self.modules, "outer"]
            )
            ws.append("MODULE.bazel", deps + uses)
            ws.append(".bazelrc", f"common --registry={self.registry}")
        else:
            outer = (
                f'http_archive(name = "outer", url = "{url}", sha256 = "{sha256}", strip_prefix = "top")\n'
            )
            loads = 'load("@outer//:deps.bzl", theirs = "declare")\nload("//:deps.bzl", "declare")\ntheirs()\ndeclare()\n'
            ws.write({"WORKSPACE": LOADS + outer + loads})


def repositories(ws):
    """From each drawn repository and path to that file, as a build would read it."""
    found = {}
    for folder in (ws.server.output_base / "external").iterdir():
        name = next(
            (
                part
                for part in folder.name.replace("~", "+").split("+")
                if part[:1] == "r" and part[1:].isdigit()
            ),
            None,
        )
        if name and folder.is_dir():
            paths = [
                os.path.join(top, leaf)
                for top, _, leaves in os.walk(folder, followlinks=True)
                for leaf in leaves
            ]
            found |= {
                (name, os.path.relpath(path, folder)): (Path(path).read_bytes(), os.access(path, os.X_OK))
                for path in paths
                if os.path.relpath(path, folder) not in NOT_COMPARED
            }
    return found


@on("6-debian-workspace", "7-debian-workspace", "7-debian", "8-registry", "9-registry")
@pytest.mark.parametrize("seed", SEEDS)
def test_sources_and_a_bundle_give_what_bazel_makes(flavour, seed, private_ws, upstreams, tmp_path):
    ws = private_ws(flavour)
    draw = Draw(f"{seed} {flavour}", upstreams, ws)
    draw.write()
    ws.stock("build", "//:everything").succeeded()
    expected = repositories(ws)
    assert len({name for name, _ in expected}) == REPOSITORIES
    ws.crosstie("fetch", tmp_path / "bundle", "//:everything").succeeded("is enough")

    ws.stock("clean", "--expunge").succeeded()
    upstreams.requests.clear()
    sources = {name: str(folder) for name, folder in draw.folders.items()}
    ws.write({"crosstie.yaml": f"repositories: {{sources: {sources}}}"})
    ws.bazel("build", "//:everything").succeeded()
    assert sorted(repositories(ws).items() ^ expected.items()) == []
    assert all(path.startswith("/registry/") for path in upstreams.requests)

    ws.stock("clean", "--expunge").succeeded()
    upstreams.stop()
    ws.lose_registry()
    ws.write({"crosstie.yaml": f"repositories: {{bundle: {tmp_path / 'bundle'}}}"})
    ws.bazel("build", "//:everything").succeeded()
    assert sorted(repositories(ws).items() ^ expected.items()) == []
