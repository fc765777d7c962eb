"""Extensions and embedding with conda-forge's Pythons, NumPy, pybind11 and the real rules_python."""

import json
import os
import re
from pathlib import Path

import pytest

from harness import installed

SETTINGS = "--@rules_python//python/config_settings:"
FLAVOURS = ["7-bzlmod", "8", "8-bzlmod", "9"]

BUILD = """
    load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
    load("@rules_cc//cc:cc_test.bzl", "cc_test")
    load("@rules_python//python:py_test.bzl", "py_test")

    cc_binary(
        name = "total.so",
        srcs = ["total.cc"],
        copts = ["-O0"],
        linkshared = True,
        deps = ["@rules_python//python/cc:current_py_cc_headers", "//site:headers"],
    )
    py_test(name = "extension", srcs = ["extension.py"], data = [":total.so"], imports = ["."])
    cc_test(name = "embedding", srcs = ["embedding.c"], deps = ["@rules_python//python/cc:current_py_cc_libs"])
    cc_test(name = "plain", srcs = ["plain.c"])
"""

PROJECT = {
    "BUILD": BUILD,
    "total.cc": """
        #include <pybind11/pybind11.h>
        #define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
        #include <numpy/arrayobject.h>

        PYBIND11_MODULE(total, module) {
            if (_import_array() < 0) throw pybind11::error_already_set();
            module.attr("version") = PY_VERSION_HEX;
            module.def("of", [](pybind11::object given) {
                auto *array = reinterpret_cast<PyArrayObject *>(given.ptr());
                auto *items = static_cast<double *>(PyArray_DATA(array));
                double sum = 0;
                for (npy_intp i = 0; i < PyArray_SIZE(array); i++) sum += items[i];
                return sum;
            });
        }
    """,
    "extension.py": """
        import sys, numpy, total
        assert total.version == sys.hexversion and total.of(numpy.arange(4.0)) == 6
        print("ran in", sys.base_prefix)
    """,
    "embedding.c": """
        #include <Python.h>
        int main(void) {
            Py_Initialize();
            int status = PyRun_SimpleString("import numpy, sys; print('ran in', sys.prefix, flush=True)");
            return status || Py_Version != PY_VERSION_HEX;
        }
    """,
    "plain.c": "int main(void) { return 0; }",
}


def python(version):
    return installed(f"python-{version}/bin/python3")


def write_project(ws):
    """NumPy's and pybind11's headers are the same for each version."""
    packages = python("3.12").parents[1] / "lib/python3.12/site-packages"
    ws.write({**PROJECT, "site/numpy": packages / "numpy/_core/include/numpy"})
    ws.write(
        {
            "site/pybind11": packages / "pybind11/include/pybind11",
            "site/BUILD": """
                load("@rules_cc//cc:cc_library.bzl", "cc_library")
                cc_library(name = "headers", hdrs = glob(["*/**"]), includes = ["."], visibility = ["//:__pkg__"])
            """,
        }
    )


def prefixes_in(result):
    return re.findall(r"^ran in .*/python-(\S+)", result.log, re.MULTILINE)


@pytest.mark.parametrize("name", ["8", "9"])
def test_switching_the_version_rebuilds_what_uses_python_and_nothing_else(private_ws, machine, name):
    ws = private_ws(name).use_rule_sets()
    write_project(ws)
    machine.remove_python()
    ws.stock("test", "//:extension", "//:embedding").failed("Download|toolchain")
    log = ws.host / "log.json"
    for version in ("3.12", "3.13"):
        ws.write({"crosstie.yaml": f"python: {{interpreter: {python(version)}}}"})
        ran = ws.bazel("test", "--test_output=all", f"--execution_log_json_file={log}", "//:all").succeeded()
        assert prefixes_in(ran) == [version] * 2
    actions = json.loads("[" + re.sub(r"^}\s*{", "},{", log.read_text(), flags=re.MULTILINE) + "]")
    # Any test may run Python, so //:plain's runs again, though nothing of it is built.
    rerun = [each for each in actions if each["targetLabel"].startswith("//:")]
    assert {each["targetLabel"] for each in rerun} == {
        "//:total.so",
        "//:extension",
        "//:embedding",
        "//:plain",
    }
    assert {each["mnemonic"] for each in rerun if each["targetLabel"] == "//:plain"} == {"TestRunner"}


MODULE = """
    #include <Python.h>
    static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "built"};
    PyMODINIT_FUNC PyInit_built(void) {
        PyObject *module = PyModule_Create(&definition);
        PyModule_AddIntConstant(module, "version", PY_VERSION_HEX);
    #ifdef Py_GIL_DISABLED
        PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
    #endif
        return module;
    }
"""

SEVERAL = {
    "built.c": MODULE,
    "embedding.c": PROJECT["embedding.c"],
    "test.py": """
        import sys, built
        assert built.version == sys.hexversion
        assert "t" not in sys.abiflags or not sys._is_gil_enabled()
        print("ran in", sys.base_prefix)
    """,
    "BUILD": """
        load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
        load("@rules_cc//cc:cc_test.bzl", "cc_test")
        load("@rules_python//python:py_test.bzl", "py_test")

        HEADERS = ["@rules_python//python/cc:current_py_cc_headers"]
        cc_binary(name = "built.so", srcs = ["built.c"], linkshared = True, deps = HEADERS)
        cc_test(name = "embedding", srcs = ["embedding.c"], deps = ["@rules_python//python/cc:current_py_cc_libs"])
        py_test(name = "any", srcs = ["test.py"], main = "test.py", data = [":built.so"], imports = ["."])
        [py_test(name = "for_" + version, python_version = version, srcs = ["test.py"], main = "test.py",
                 data = [":built.so"], imports = ["."]) for version in ["3.11", "3.13"]]
    """,
}


def configure_several(ws, more=""):
    others = f"[{python('3.13')}, {python('3.13t')}]"
    ws.write(
        {**SEVERAL, "crosstie.yaml": f"python: {{interpreter: {python('3.12')}, others: {others}, {more}}}"}
    )


@pytest.mark.parametrize("name", FLAVOURS)
def test_each_target_gets_the_version_that_it_asks_for(private_ws, machine, name):
    ws = private_ws(name).use_rule_sets()
    configure_several(ws)
    ws.env["PYTHONPATH"] = ws.install(
        "for-3.12", {"sitecustomize.py": "import os, sys\nif sys.version_info[1] != 12: os._exit(9)"}
    )
    machine.remove_python()

    def prefixes(*arguments):
        return sorted(prefixes_in(ws.bazel("test", "--test_output=all", *arguments).succeeded()))

    assert prefixes("//:any", "//:for_3.13") == ["3.12", "3.13"]
    free_threaded = (f"{SETTINGS}python_version=3.13", f"{SETTINGS}py_freethreaded=yes")
    assert prefixes(*free_threaded, "//:any", "//:embedding") == ["3.13t"] * 2
    # This is rules_python's own default too.
    ws.bazel("build", "//:for_3.11").failed("pins Python 3.11, but .* is Python 3.12", "python.others")
    ws.crosstie("check", "//:any", "//:for_3.13").succeeded()


def test_the_abi_tags_are_the_interpreters(private_ws):
    ws = private_ws("9").use_rule_sets()
    rule = """
        def _tags(ctx):
            cc = ctx.toolchains["@rules_python//python/cc:toolchain_type"].py_cc_toolchain
            runtime = ctx.toolchains["@rules_python//python:toolchain_type"].py3_runtime
            tags = [cc.soabi, cc.abi_flags, runtime.abi_flags, runtime.pyc_tag]
            ctx.actions.write(ctx.outputs.out, json.encode(tags))

        tags = rule(_tags, attrs = {"out": attr.output()},
                    toolchains = ["@rules_python//python/cc:toolchain_type", "@rules_python//python:toolchain_type"])
    """
    ws.write({"tags.bzl": rule, "BUILD": 'load(":tags.bzl", "tags")\ntags(name = "tags", out = "tags.json")'})
    ws.bazel("build", "//:tags", env={"PYTHON": python("3.13t")}).succeeded()
    question = "import json, sys, sysconfig; print(json.dumps([sysconfig.get_config_var('SOABI'), "
    question += "sys.abiflags, sys.abiflags, sys.implementation.cache_tag]))"
    tags = json.loads(ws.output("tags.json").read_text())
    assert tags == json.loads(ws.run(python("3.13t"), "-c", question).stdout) and tags[1] == "t"


OWN_TOOLCHAINS = {
    "own/include/Python.h": "#define THE_PROJECTS_OWN",
    "own/python": "#!/bin/sh\necho the project runs it",
    "own/BUILD": """
        load("@rules_cc//cc:cc_library.bzl", "cc_library")
        load("@rules_python//python:py_runtime.bzl", "py_runtime")
        load("@rules_python//python:py_runtime_pair.bzl", "py_runtime_pair")
        load("@rules_python//python/cc:py_cc_toolchain.bzl", "py_cc_toolchain")

        cc_library(name = "headers", hdrs = ["include/Python.h"], includes = ["include"])
        py_cc_toolchain(name = "cc", headers = ":headers", python_version = "3.9")
        toolchain(name = "a", toolchain = ":cc", toolchain_type = "@rules_python//python/cc:toolchain_type")
        py_runtime(name = "runtime", interpreter = "python")
        py_runtime_pair(name = "pair", py3_runtime = ":runtime")
        toolchain(name = "b", toolchain = ":pair", toolchain_type = "@rules_python//python:toolchain_type")
    """,
    "built.c": "#include <Python.h>\n#ifndef THE_PROJECTS_OWN\n#error\n#endif",
    "test.py": "import sys; print('ran in', sys.base_prefix)",
}


def test_a_project_builds_for_another_version_on_purpose(private_ws):
    ws = private_ws("9").use_rule_sets()
    ws.append("MODULE.bazel", 'register_toolchains("//own:all")')
    flags = (
        f"{SETTINGS}python_version=3.9",
        f"{SETTINGS}bootstrap_impl=script",
        f"{SETTINGS}exec_tools_toolchain=disabled",
    )

    def run(more, *arguments):
        configure_several(ws, more)
        ws.write(OWN_TOOLCHAINS)
        return ws.bazel(*arguments)

    run("", "build", *flags, "//:built.so").succeeded()
    run("", "build", *flags, "//:any").failed("pins Python 3.9")
    run("fallback: site", "run", *flags, "//:any").succeeded("ran in .*python-3.12")
    run("fallback: project", "run", *flags, "//:any").succeeded("the project runs it")
    run("headers: project", "build", "//:built.so").failed(
        "headers are those of Python 3.11", "python.headers to site"
    )


def test_missing_headers_and_library_stop_only_what_needs_them(private_ws, machine):
    ws = private_ws("9").use_rule_sets()
    configure_several(ws)
    prefix = python("3.12").parents[1]
    machine.remove(*prefix.glob("lib/libpython3*"))
    ws.bazel("build", "//:built.so").succeeded()
    ws.bazel("build", "//:embedding").failed("python3 has no shared libpython", "--enable-shared")
    machine.remove(prefix / "include/python3.12/Python.h")
    ws.bazel("build", "//:built.so").failed("python3 has no headers", "install Python's development files")


def other_releases():
    """Each is a folder like CROSSTIE_RULE_SETS, with just the modules that differ."""
    return [
        pytest.param(Path(folder), id=Path(folder).name)
        for folder in os.environ.get("CROSSTIE_OTHER_RULE_SETS", "").split(":")
        if folder
    ]


@pytest.mark.parametrize("folder", other_releases())
def test_another_release_of_rules_python(private_ws, machine, folder):
    ws = private_ws("8-bzlmod").use_rule_sets(**{path.name: path for path in folder.iterdir()})
    configure_several(ws)
    build = SEVERAL["BUILD"].partition("[py_test")[0]
    ws.write({"BUILD": build.replace('name = "any"', 'name = "any", precompile = "enabled"')})
    machine.remove_python()
    for flags, version in [
        ((), "3.12"),
        ((f"{SETTINGS}python_version=3.13", f"{SETTINGS}py_freethreaded=yes"), "3.13t"),
    ]:
        assert (
            prefixes_in(ws.bazel("test", "--test_output=all", *flags, "//:all").succeeded()) == [version] * 2
        )
    ws.append(
        "MODULE.bazel", 'python = use_extension("@rules_python//python/extensions:python.bzl", "python")'
    )
    ws.append("MODULE.bazel", "python.toolchain(python_version = '3.' + '10')")
    ws.bazel("build", "//:any").failed("pins Python 3.10")
