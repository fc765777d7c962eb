"""Each built-in recipe compiles, links and runs against the real library."""

import platform
import re

from harness import CHECKOUT, on
from offline import archive, declare
from recipe_uses import LIBRARIES, PROGRAMS, PYTHON_PACKAGES

PYTHON = """
load("@pypi//:requirements.bzl", "requirement")
load("@python//:defs.bzl", "interpreter")
py_test(name = "requirement", srcs = ["pip.py"], main = "pip.py", deps = [requirement("NumPy")])
cc_library(name = "headers", srcs = ["headers.c"], deps = ["@python//:python_headers", "@pypi//numpy:numpy_headers"])
genrule(name = "python", outs = ["python.out"], tools = [interpreter], cmd = "$(location %s) -c 'print(6 * 7)' >$@" % interpreter)
"""


def test_every_recipe_is_used():
    elsewhere = (
        "boost",
        "bzip2",
        "freetype",
        "llvm-project",
        "mbedtls",
        "pip-internal",
        "python-host",
        "skylib",
    )  # in real and registry
    tested = {*LIBRARIES, *PROGRAMS, *PYTHON_PACKAGES, "python", *elsewhere}
    assert {path.stem for path in CHECKOUT.glob("recipes/*.yaml")} <= tested


@on("6-debian-workspace")
def test_each_recipe_serves_its_library(ws):
    libraries = {
        name: use for name, use in LIBRARIES.items() if name != "neon-2-sse" or platform.machine() == "x86_64"
    }
    build = [PYTHON]
    ws.write({"headers.c": "#include <Python.h>\n#include <numpy/npy_common.h>\nnpy_intp size;"})
    for name, use in libraries.items():
        ws.write({f"{name}.{use.suffix}": use.source})
        build.append(f'cc_test(name = "{name}", srcs = ["{name}.{use.suffix}"], deps = {use.deps.split()})')
    for name, (tool, arguments, text, _) in PROGRAMS.items():
        source = {"cython": "answer.pyx", "flatc": "flatc.fbs"}.get(name, f"{name}.in")
        ws.write({source: text})
        command = f"$(location {tool}) {arguments}"
        build.append(
            f'genrule(name = "{name}", srcs = ["{source}"], outs = ["{name}.out"], tools = ["{tool}"], cmd = "{command}")'
        )
    for name, (label, module) in PYTHON_PACKAGES.items():
        ws.write({f"{name}.py": f"import {module}"})
        build.append(f'py_test(name = "{name}", srcs = ["{name}.py"], deps = ["{label}"])')
    text = "\n".join(build)
    declare(ws, archives=[archive(name, "main") for name in sorted(set(re.findall(r"@(\w+)", text)))])
    ws.write({"BUILD": text, "crosstie.yaml": "repositories: {site: [all, openssl], absent: auto}"})

    ws.stock("build", "//...").failed("Error downloading")
    count = len(libraries) + len(PYTHON_PACKAGES) + 1
    # Sandboxes would double the time, and Bazel checks the headers that were read all the same.
    ws.bazel("test", "-k", "--spawn_strategy=local", "--test_output=errors", "//...").succeeded(
        f"{count} tests pass"
    )
    for name, (*_, expected) in PROGRAMS.items():
        assert expected.encode() in ws.output(f"{name}.out").read_bytes()
    assert ws.output("python.out").read_text() == "42\n"
