"""Projects whose downloads cannot succeed: whatever Bazel would download, crosstie has to serve."""

import pytest


def remove_rule_sets(ws):
    """Leaves a Bazel with no registry and no rule set, and an empty project.

    From Bazel 8 on the rule sets stay, since the rules are no longer Bazel's own.
    """
    if ws.major < 8:
        lines = ws.server.bazelrc.read_text().splitlines(keepends=True)
        ws.server.bazelrc.write_text(
            "".join(line for line in lines if line.startswith(("startup ", "common --noenable_bzlmod")))
        )
        ws.declarations = ""
        ws.write({"MODULE.bazel" if ws.server.bzlmod else "WORKSPACE": ""})
    return ws


@pytest.fixture
def bare(ws):
    """The shared server's workspace after remove_rule_sets, for one test."""
    assert not ws.server.has_stand_ins, "stand-ins prove nothing about repositories"
    before = ws.server.bazelrc.read_text()
    yield remove_rule_sets(ws)
    ws.server.bazelrc.write_text(before)


def debian_sources(rule_sets):
    """A value for repositories.sources, with each rule set that Debian packages."""
    return {name: str(rule_sets.debian.folder(name)) for name in rule_sets.debian.FOLDERS}


def archive(name, release, **attributes):
    """A declaration of a download that cannot succeed."""
    attributes = {"urls": [f"https://127.0.0.1:1/{release}.tar.gz"], "strip_prefix": release, **attributes}
    rest = "".join(f", {key} = {value!r}" for key, value in attributes.items())
    return f'http_archive(name = "{name}"{rest})\n'


def declare(ws, *, modules=(), archives=()):
    """modules holds (repository, module, version): a bazel_dep under Bzlmod, and otherwise an archive."""
    rule = '"@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive"'
    if ws.server.bzlmod:
        deps = [
            f'bazel_dep(name = "{module}", version = "{version}", repo_name = "{name}")\n'
            for name, module, version in modules
        ]
        ws.append("MODULE.bazel", "".join([*deps, f"http_archive = use_repo_rule({rule})\n", *archives]))
    else:
        deps = [archive(name, f"{module}-{version}") for name, module, version in modules]
        ws.append("WORKSPACE", "".join([f"load({rule})\n", *deps, *archives]))
