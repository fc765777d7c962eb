"""Writes package.txt for each release that lacks one, with the product under test. README.md says how to run it."""

import os
import re

import pytest

from test_compat import RELEASES, lay_out, placeholders, standin  # noqa: F401

# Bazel alone reads the Starlark, and sitecustomize.py is the same in every package.
LEFT_OUT = re.compile(r".*\.(bzl|py)|BUILD\.in")


def entry(path):
    """The end of a file's heading, and its text."""
    if path.is_symlink():
        return f"link {os.readlink(path)}", ""
    if path.read_bytes().startswith(b"\x7fELF"):
        return f"program {'python_shim' if path.name.startswith('python') else 'cc_wrapper'}", ""
    return "text", path.read_text()


@pytest.mark.parametrize("release", [each for each in RELEASES if not (each / "package.txt").exists()])
def test_record(site, standin, release):  # noqa: F811
    lay_out(site, standin, release)
    site.crosstie("--keep-env", "OPTION_*", "generate").succeeded()
    archive = ""
    for path in sorted(site.toolchain.rglob("*")):
        if path.parent.name == ".site":  # binary, and tied to this machine's paths
            continue
        if (path.is_symlink() or path.is_file()) and not LEFT_OUT.fullmatch(path.name):
            heading, text = entry(path)
            archive += f"== {path.relative_to(site.toolchain)} {heading}\n{text}\n"
    for placeholder, value in placeholders(site).items():
        archive = archive.replace(value, placeholder)
    (release / "package.txt").write_text(archive)
