"""The site's Python under the real rules_python: its two ways to start a program, pins, and extensions."""

import json
import os
from pathlib import Path

import pytest

from harness import BARE_ACTION, on, program

SETTINGS = "--@rules_python//python/config_settings:"
OTHER_VERSION = "3.10"

CUSTOMIZE = "import sys; sys.customized = True"
REPORT = """
    import json, os, pathlib, subprocess, sys
    import both, in_site_path, in_venv, by_pth
    assert sys.customized
    child = [sys.executable, "-c", "import in_site_path, in_venv; print(in_venv.NAME, end='')"]
    pathlib.Path(sys.argv[1]).write_text(json.dumps({
        "prefix": sys.prefix,
        "both": both.NAME,
        "child": subprocess.run(child, check=True, stdout=subprocess.PIPE, text=True).stdout,
    }))
"""


@pytest.fixture
def real(ws, private_ws):
    """A workspace with the real rule sets, which Bazel 7 otherwise has stand-ins for."""
    if ws.major >= 8 and ws.has_python_rules:
        return ws
    return private_ws(ws.flavour).use_rule_sets()


def loads(*rules):
    return "".join(f'load("@rules_python//python:{rule}.bzl", "{rule}")\n' for rule in rules)


@on("7-bzlmod", "8", "8-bzlmod", "9")
@pytest.mark.parametrize("bootstrap", ["system_python", "script"])
def test_a_program_has_bazels_packages_and_then_the_sites(real, machine, bootstrap):
    ws = real
    in_venv = {
        "in_venv.py": 'NAME = "venv"',
        "both.py": 'NAME = "venv"',
        "a.pth": "more",
        "more/by_pth.py": "",
    }
    in_path = {"in_site_path.py": "", "both.py": 'NAME = "site"', "sitecustomize.py": CUSTOMIZE}
    ws.env.update(PYTHON=ws.python(packages=in_venv), PYTHONPATH=ws.install("path", in_path))
    machine.remove_python()
    build = [
        'load(":bare_action.bzl", "bare_action")',
        'py_library(name = "both", srcs = ["vendored/both.py"], imports = ["vendored"])',
        'py_binary(name = "report", srcs = ["report.py"], deps = [":both"])',
        'bare_action(name = "in_action", tool = ":report")',
    ]
    ws.write({"BUILD": loads("py_binary", "py_library") + "\n".join(build), **BARE_ACTION})
    ws.write({"report.py": REPORT, "vendored/both.py": 'NAME = "project"'})
    flag = f"{SETTINGS}bootstrap_impl={bootstrap}"
    ws.bazel("build", flag, "//:all").succeeded()
    ws.bazel("run", flag, "//:report", "--", ws.host / "run.txt").succeeded()
    ws.run_bare(ws.output("report"), ws.host / "bare.txt").succeeded()

    for path in ws.output("in_action.txt"), ws.host / "run.txt", ws.host / "bare.txt":
        report = json.loads(path.read_text())
        assert (report["both"], report["child"]) == ("project", "venv"), path
        if bootstrap == "script" and path.name != "in_action.txt":
            assert report["prefix"].endswith("_report.venv")


def pin(ws, version):
    ws.append(
        "MODULE.bazel",
        f"""
            WANTED = "{version}"
            python = use_extension("@rules_python//python/extensions:python.bzl", "python")
            python.toolchain(python_version = WANTED, is_default = True)
        """,
    )


@on("7-bzlmod", "8-bzlmod", "9")
def test_the_site_never_stands_in_for_another_version(real):
    ws = real
    ours = ws.run("python3", "-c", "import sys; print(*sys.version_info[:2], sep='.', end='')").stdout
    assert ours != OTHER_VERSION
    build = [
        'py_binary(name = "a", srcs = ["a.py"])',
        f'py_binary(name = "same", srcs = ["a.py"], main = "a.py", python_version = "{ours}")',
        f'py_binary(name = "other", srcs = ["a.py"], main = "a.py", python_version = "{OTHER_VERSION}")',
    ]
    ws.write({"BUILD": loads("py_binary") + "\n".join(build), "a.py": "print(6 * 7)"})
    unpinned = (ws.root / "MODULE.bazel").read_text()
    both_named = f"pins Python {OTHER_VERSION}, but .* is Python {ours}"

    assert ws.bazel("run", "//:a").succeeded().stdout == "42\n"
    pin(ws, OTHER_VERSION)
    ws.bazel("build", "//:a").failed(both_named)
    assert ws.bazel("run", "//:same").succeeded().stdout == "42\n"
    (ws.root / "MODULE.bazel").write_text(unpinned)
    ws.bazel("build", "//:other").failed(both_named)
    ws.bazel("build", "//:a", f"{SETTINGS}python_version={OTHER_VERSION}").failed(both_named)


@on("6")
def test_a_pin_by_variable_stops_python_and_not_cxx(ws):
    build = 'py_binary(name = "a", srcs = ["a.py"])\ncc_library(name = "c", srcs = ["c.c"])'
    ws.write({"BUILD": build, "a.py": "", "c.c": "int c;"})
    flag = f"--repo_env=HERMETIC_PYTHON_VERSION={OTHER_VERSION}"
    ws.bazel("build", flag, "//:a").failed(f"pins Python {OTHER_VERSION}, but .* is Python 3")
    ws.bazel("build", flag, "//:c").succeeded()


EXTENSION = {
    "built.c": """
        #include <Python.h>
        static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "built"};
        PyMODINIT_FUNC PyInit_built(void) {
            PyObject *module = PyModule_Create(&definition);
            PyModule_AddIntConstant(module, "version", PY_VERSION_HEX);
            return module;
        }
    """,
    "embeds.c": """
        #include <Python.h>
        int main(void) {
            Py_Initialize();
            return PyRun_SimpleString("import marker, sys; print(sys.prefix, end='', flush=True)");
        }
    """,
    "test.py": "import sys, built\nassert built.version == sys.hexversion",
}


def check_extension(ws, start, headers, libraries):
    program("python3-config")
    venv = ws.host / "venv"
    ws.run("python3", "-m", "venv", "--without-pip", venv).succeeded()
    (next(venv.glob("lib/python*/site-packages")) / "marker.py").touch()
    ws.env["PYTHON"] = venv / "bin/python3"
    build = [
        f'cc_binary(name = "built.so", srcs = ["built.c"], linkshared = True, deps = ["{headers}"])',
        'py_test(name = "test", srcs = ["test.py"], data = [":built.so"], imports = ["."])',
        f'cc_binary(name = "embeds", srcs = ["embeds.c"], deps = ["{libraries}"])',
    ]
    ws.write({"BUILD": start + "\n".join(build), **EXTENSION})
    ws.bazel("test", "--test_output=errors", "//:all").succeeded("PASSED")
    assert ws.run_bare(ws.output("embeds")).succeeded().stdout == str(venv)


@on("7-bzlmod", "8", "8-bzlmod", "9")
def test_rules_python_gives_the_sites_headers_and_library(real):
    current = "@rules_python//python/cc:current_py_cc_"
    check_extension(real, loads("py_test"), current + "headers", current + "libs")


@on("4", "7")
def test_the_package_gives_them_without_rules_python(ws):
    check_extension(ws, "", "//crosstie_toolchain:py_headers", "//crosstie_toolchain:py_libs")


@on("7-bzlmod", "8", "8-bzlmod", "9")
def test_precompiled_files_are_the_interpreters(real, machine):
    ws = real
    ws.env["PYTHON"] = ws.python()
    machine.remove_python()
    build = [
        'py_library(name = "lib", srcs = ["lib.py"], precompile = "enabled")',
        'py_binary(name = "a", srcs = ["a.py"], deps = [":lib"], pyc_collection = "include_pyc")',
    ]
    script = """
        import importlib.util, lib
        assert open(lib.__cached__, "rb").read(4) == importlib.util.MAGIC_NUMBER
    """
    ws.write({"BUILD": loads("py_binary", "py_library") + "\n".join(build), "lib.py": "", "a.py": script})
    ws.bazel("run", "--run_under=env PYTHONDONTWRITEBYTECODE=1", "//:a").succeeded()
    assert list(ws.output("__pycache__").glob("lib.cpython-3*.pyc"))


@on("8", "8-bzlmod")
def test_bazel_8_needs_no_autoloads(ws):
    build = 'load("@rules_cc//cc:cc_test.bzl", "cc_test")\ncc_test(name = "c", srcs = ["c.c"])\n'
    if ws.has_python_rules:
        build = loads("py_test") + build + 'py_test(name = "p", srcs = ["p.py"])'
    ws.write({"BUILD": build, "c.c": "int main(void) { return 0; }", "p.py": ""})
    ws.write({".bazelrc": "common --incompatible_autoload_externally="})
    ws.bazel("test", "//:all").succeeded("//:c +PASSED")


# Registers a toolchain as rules_python's macro does, in a way that no reading of the text would find.
HIDDEN_PIN = """
    def _toolchains_repo(ctx):
        ctx.file("BUILD")

    toolchains_repo = repository_rule(_toolchains_repo, attrs = {"python_version": attr.string()})

    def set_up():
        toolchains_repo(name = "python_toolchains", **{"python" + "_version": ".".join(['3', '%s', '4'])})
"""


@on("4", "7")
def test_bazel_is_asked_for_a_pin_in_another_repositorys_macro(ws):
    macros = ws.install("macros", {"WORKSPACE": "", "BUILD": "", "defs.bzl": HIDDEN_PIN % 7})
    ws.write({"BUILD": 'py_binary(name = "a", srcs = ["a.py"])', "a.py": ""})
    ws.append("WORKSPACE", f'local_repository(name = "macros", path = "{macros}")')
    ws.append("WORKSPACE", 'load("@macros//:defs.bzl", "set_up")\n# python_version = "3.8"')
    ws.bazel("build", "//:a").succeeded()
    ws.append("WORKSPACE", "set_up()")
    ws.bazel("build", "//:a").failed("pins Python 3.7, but .* is Python 3", "python.others")
    ws.write({"crosstie.yaml": "python: {fallback: site}"})
    ws.bazel("build", "//:a").succeeded()


@on("8")
def test_the_real_macro_of_a_workspace_is_a_pin(real):
    ws = real
    ws.write({"BUILD": loads("py_binary") + 'py_binary(name = "a", srcs = ["a.py"])', "a.py": ""})
    macro = f"""
        load("@rules_python//python:repositories.bzl", "python_register_toolchains")

        def set_up(version = '{OTHER_VERSION}'):
            python_register_toolchains("python", version)
    """
    ws.write({"set_up.bzl": macro})
    ws.append(
        "WORKSPACE", 'load("@rules_python//python:repositories.bzl", "py_repositories")\npy_repositories()'
    )
    ws.append("WORKSPACE", 'load("//:set_up.bzl", "set_up")\nset_up()')
    ws.bazel("build", "//:a").failed(f"pins Python {OTHER_VERSION}, but .* is Python 3")


@on("8")
def test_a_rules_python_that_is_too_old_is_named(ws):
    sets = Path(os.environ.get("CROSSTIE_RULE_SETS", ws.server.bin.parent / "standins"))
    old = ws.install("old", {".": sets / "rules_python"})
    (old / "python/config_settings/BUILD.bazel").write_text("")
    ws.bazel("build", f"--override_repository=rules_python={old}", "//...").failed(
        "rules_python is too old for Bazel 8", "0.40.0 or later"
    )
