"""Bazel 7 under Bzlmod with Debian's real rule sets: from a registry, and from their folders with no registry."""

import pytest

from harness import on
from offline import debian_sources, declare

PROJECT = {
    "BUILD": """
        load("@bazel_skylib//rules:write_file.bzl", "write_file")
        load("@rules_cc//cc:defs.bzl", "cc_test")
        load("@rules_python//python:defs.bzl", "py_test")
        write_file(name = "header", out = "expected.h", content = ["#define EXPECTED 42"])
        cc_test(name = "c", srcs = ["c.c", "expected.h"], deps = ["@zlib"])
        py_test(name = "python", srcs = ["python.py"])
        """,
    "c.c": '#include <zlib.h>\n#include "expected.h"\nint main(void) { return !zlibVersion() || SITE != EXPECTED; }',
    "python.py": "import from_the_site",
}


def set_up_project(ws):
    declare(ws, modules=[("zlib", "zlib", "1.2.11")])
    ws.write(PROJECT)
    ws.env["CFLAGS"] = "-DSITE=42"
    ws.prepend_path(ws.python(packages={"from_the_site.py": ""}).parent)


@on("7-debian")
def test_they_come_from_a_registry_and_a_library_from_the_site(ws):
    set_up_project(ws)
    ws.stock("build", "//:c").failed(r"zlib-1\.3\.1\S*\.tar.*404")
    ws.write({"crosstie.yaml": "repositories: {site: zlib, waive: zlib}"})
    ws.bazel("test", "//...").succeeded("2 tests pass")
    assert "--override" not in ws.server.bazelrc.read_text()


@on("7-debian")
@pytest.mark.slow
def test_they_come_from_their_folders_with_no_registry(ws, rule_sets):
    set_up_project(ws)
    ws.lose_registry()
    section = f"site: zlib, waive: zlib, sources: {debian_sources(rule_sets)}, absent: auto"
    ws.write({"crosstie.yaml": f"repositories: {{{section}}}"})
    ws.bazel("test", "//...").succeeded("2 tests pass")
    ws.crosstie("repos", "//...").succeeded(
        "^rules_python +loaded .* sources", "^These targets need no network"
    )
