"""Real Bazel modules, from Debian's packages or from git mirrors, in the shape that a registry gives them."""

import ast
import functools
import io
import json
import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

from harness.tools import installed, program

HOW_TO_PROVIDE = """\
these tests need the Bazel Central Registry and git mirrors of its modules:
  CROSSTIE_REGISTRY  a checkout of github.com/bazelbuild/bazel-central-registry
  CROSSTIE_MIRRORS   a mirror's path, with {owner} and {name} for its place on GitHub: /srv/git/{owner}/{name}.git
tests/registry/README.md lists the mirrors."""


def module_file(path):
    """Splits a registry's path `modules/NAME/[VERSION/]FILE`. What the path lacks is None."""
    found = re.fullmatch(r"modules/([^/]+)/(?:([^/]+)/)?(.+)", path)
    return found.groups() if found else (None, None, None)


def _tar(members):
    """Packs (name, mode, content), where the content of a symlink is its target. Equal members give equal bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, mode, content in members:
            header = tarfile.TarInfo(name)
            if mode == "120000":
                header.type, header.linkname = tarfile.SYMTYPE, content.decode()
                tar.addfile(header)
            else:
                header.mode, header.size = int(mode[-3:], 8), len(content)
                tar.addfile(header, io.BytesIO(content))
    return packed.getvalue()


class Debian:
    """Like any distribution, this has one release of each rule set, and gives it for whatever version is asked."""

    FOLDERS = {  # noqa: RUF012
        "bazel_features": "tools/features",
        "bazel_skylib": "tools/skylib",
        "platforms": "tools/platforms",
        "rules_cc": "rules/cc",
        "rules_java": "rules/java",
        "rules_license": "rules/license",
        "rules_proto": "rules/proto",
        "rules_python": "rules/python",
    }
    # Bazel 7 depends on these too, and resolves no graph that lacks them. They are listed, and have no archive.
    NOT_PACKAGED = ("apple_support", "buildozer", "protobuf", "zlib")

    def __init__(self):
        self._root = installed("debian-rule-sets/usr/share/bazel")

    def folder(self, name):
        return self._root / self.FOLDERS[name]

    def file(self, path):
        """The registry's file at that path, or None."""
        if path == "bazel_registry.json":
            return b'{"mirrors": []}'
        name, version, file = module_file(path)
        if name not in (*self.FOLDERS, *self.NOT_PACKAGED):
            return None
        if file != "MODULE.bazel":
            return {"metadata.json": b'{"versions": [], "yanked_versions": {}}', "source.json": b"{}"}.get(
                file
            )
        if name in self.NOT_PACKAGED:
            return f'module(name = "{name}", version = "{version}")\n'.encode()
        text = (self.folder(name) / file).read_text()
        return re.sub(r'\bversion = "[^"]*"', f'version = "{version}"', text, count=1).encode()

    def archive(self, name, _version):
        if name not in self.FOLDERS:
            return None
        folder, members = self.folder(name), []
        for path in sorted(folder.rglob("*")):
            relative = str(path.relative_to(folder))
            if path.is_symlink():
                members.append((relative, "120000", os.fsencode(path.readlink())))
            elif path.is_file():
                members.append((relative, f"{path.stat().st_mode:o}", path.read_bytes()))
        return _tar(members)

    def why_no_archive(self, name, _version):
        return f"Debian has no package of {name}"


def _without_registrations(text):
    """Blanks the statements of a MODULE.bazel that register toolchains or platforms."""
    lines = text.splitlines()
    for statement in ast.parse(text).body:
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        if names & {"register_toolchains", "register_execution_platforms"}:
            for index in range(statement.lineno - 1, statement.end_lineno):
                lines[index] = ""
    return "\n".join(lines) + "\n"


class Mirrored:
    """The Bazel Central Registry, with each archive made again from its release's tag in a git mirror."""

    def __init__(self):
        if problem := self.not_configured():
            pytest.fail(problem, pytrace=False)
        self._registry = Path(os.environ["CROSSTIE_REGISTRY"])
        self._mirrors = os.environ["CROSSTIE_MIRRORS"]
        self._git = program("git")
        self._tags = functools.cache(self._read_tags)

    @staticmethod
    def not_configured():
        """Says what is wrong with the two variables, or returns None."""
        registry = os.environ.get("CROSSTIE_REGISTRY")
        if not (registry and os.environ.get("CROSSTIE_MIRRORS")):
            return HOW_TO_PROVIDE
        return (
            None
            if Path(registry, "modules").is_dir()
            else f"{registry} has no folder `modules`; {HOW_TO_PROVIDE}"
        )

    def file(self, path):
        """The registry's file at that path, or None."""
        if not (self._registry / path).is_file():
            return None
        content = (self._registry / path).read_bytes()
        name, version, file = module_file(path)
        # Every build would download each module that registers a toolchain, such as the rules for Kotlin.
        if file == "MODULE.bazel" and not self.release(name, version):
            return _without_registrations(content.decode()).encode()
        return content

    def archive(self, name, version):
        """The tag's files, in the top folder that the registry strips. None if no mirror has the tag."""
        release = self.release(name, version)
        if not release:
            return None
        top = self._source(name, version).get("strip_prefix", "").split("/")[0]
        return _tar((str(Path(top, path)), *rest) for path, *rest in self._files(*release))

    def unpack(self, name, version, folder):
        """Writes the release's own files, without the registry's patches, and returns the folder."""
        release = self.release(name, version) or pytest.fail(
            self.why_no_archive(name, version), pytrace=False
        )
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-xC", folder], input=_tar(self._files(*release)), check=True)
        return folder

    def why_no_archive(self, name, version):
        mirrors = " or ".join(map(str, self._candidates(name, version))) or "a git repository"
        return f"{name} {version} is not mirrored: CROSSTIE_MIRRORS needs {mirrors}, with that release's tag"

    def _source(self, name, version):
        path = self._registry / "modules" / name / version / "source.json"
        return json.loads(path.read_text()) if path.exists() else {}

    def _candidates(self, name, version):
        """A project that has moved has several places on GitHub, and a mirror of any will do."""
        metadata = json.loads((self._registry / "modules" / name / "metadata.json").read_text())
        url = self._source(name, version).get("url", "")
        places = re.findall(r"^https://github\.com/([^/]+/[^/]+)", url)
        places += [
            each[len("github:") :] for each in metadata.get("repository", []) if each.startswith("github:")
        ]
        pairs = (place.split("/", 1) for place in dict.fromkeys(places))
        return [Path(self._mirrors.format(owner=owner, name=project)) for owner, project in pairs]

    def release(self, name, version):
        """The mirror and the tag, or None. The tag is a part of the archive's URL, or else the version."""
        url = self._source(name, version).get("url", "")
        upstream_version = version.partition(".bcr.")[0]
        guesses = [
            *re.sub(r"\.(tar\.\w+|tgz|zip)$", "", url).split("/"),
            upstream_version,
            f"v{upstream_version}",
        ]
        for mirror in self._candidates(name, version):
            for guess in guesses:
                if guess in self._tags(mirror):
                    return mirror, guess
        return None

    def _ask(self, mirror, *arguments, stdin=b""):
        argv = [self._git, "-C", mirror, *arguments]
        return subprocess.run(argv, input=stdin, stdout=subprocess.PIPE, check=True).stdout

    def _read_tags(self, mirror):
        return set(self._ask(mirror, "tag").decode().split()) if mirror.is_dir() else set()

    def _files(self, mirror, tag):
        """Yields (path, mode, content). `git archive` would fail on a mirror that was cloned without large files."""
        listing = self._ask(mirror, "ls-tree", "-rz", f"refs/tags/{tag}").decode().split("\0")[:-1]
        blobs = [entry for entry in (line.split(None, 3) for line in listing) if entry[1] == "blob"]
        wanted = "".join(f"{digest}\n" for _, _, digest, _ in blobs).encode()
        answers = io.BytesIO(self._ask(mirror, "cat-file", "--batch", stdin=wanted))
        for mode, _, _, path in blobs:
            size = answers.readline().split()[-1]
            if size != b"missing":
                yield path, mode, answers.read(int(size))
                answers.readline()
