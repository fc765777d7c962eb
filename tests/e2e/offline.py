"""Bazel with none of the stand-ins: whatever it would download, crosstie has to serve."""

import pytest


def remove_stand_ins(ws):
    """From Bazel 8 on the rule sets stay, since the rules are no longer Bazel's own."""
    if ws.major < 8:
        lines = ws.server.bazelrc.read_text().splitlines(keepends=True)
        ws.server.bazelrc.write_text(
            "".join(line for line in lines if line.startswith(("startup ", "common --noenable_bzlmod")))
        )
    return ws


@pytest.fixture
def bare(ws):
    """That, for one test on the shared server."""
    before = ws.server.bazelrc.read_text()
    if ws.server.bzlmod and ws.major < 8:
        ws.write({"MODULE.bazel": ""})
    yield remove_stand_ins(ws)
    ws.server.bazelrc.write_text(before)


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
