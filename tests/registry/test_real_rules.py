"""The real rules of a library, or of Python, over what is installed."""

import re
import sys

from harness import conda_libraries, installed, on
from offline import declare

PROTO = 'syntax = "proto3"; message Ask { int32 number = 1; } service Teller { rpc Tell(Ask) returns (Ask); }'


@on("7-registry", "8-registry", "9-registry")
def test_pybind11_bazel_builds_a_module_with_the_sites_pybind11(flavour, private_ws):
    ws = private_ws(flavour)
    declare(ws, modules=[("pybind11_bazel", "pybind11_bazel", "3.0.0")])
    if ws.major < 9:
        ws.append("MODULE.bazel", 'bazel_dep(name = "platforms", version = "0.0.10")')
    ws.write(
        {
            "sums.cc": '#include <pybind11/pybind11.h>\nPYBIND11_MODULE(sums, m) { m.def("one", [] { return 1; }); }',
            "t.py": "import sums\nassert sums.one() == 1",
            "BUILD": """
                load("@pybind11_bazel//:build_defs.bzl", "pybind_extension")
                pybind_extension(name = "sums", srcs = ["sums.cc"])
                py_test(name = "t", srcs = ["t.py"], data = [":sums"], imports = ["."])
                """,
            "crosstie.yaml": "repositories: {site: [pybind11, python], waive: pybind11}",
        }
    )
    ws.stock("build", "--nobuild", "//:sums").failed("Error downloading")
    ws.bazel("test", "//:t").succeeded("//:t +PASSED")


@on("8-registry")
def test_abseils_test_helpers_are_built_beside_the_installed_rest(flavour, private_ws):
    ws = private_ws(flavour)
    ws.env |= conda_libraries()
    declare(
        ws, modules=[("abseil-cpp", "abseil-cpp", "20260526.0"), ("googletest", "googletest", "1.17.0.bcr.2")]
    )
    ws.write(
        {
            "a.cc": '#include "absl/status/status_matchers.h"\n'
            'TEST(A, B) { EXPECT_THAT(absl::NotFoundError(""), absl_testing::StatusIs(absl::StatusCode::kNotFound)); }',
            "BUILD": 'cc_test(name = "a", srcs = ["a.cc"], '
            'deps = ["@abseil-cpp//absl/status:status_matchers", "@googletest//:gtest_main"])',
            "crosstie.yaml": "repositories: {site: all}",
        }
    )
    assert (
        "absl/status/status.cc" not in ws.bazel("aquery", "deps(//:a)").succeeded("status_matchers.cc").stdout
    )
    ws.bazel("test", "//:a").succeeded("//:a +PASSED")


@on("8-registry", "9-registry")
def test_a_hub_of_any_name_and_py_wheel_need_no_download(flavour, private_ws):
    ws = private_ws(flavour)
    ws.env["PYTHON"] = sys.executable  # it has pytest, and so packaging
    ws.append(
        "MODULE.bazel",
        f"""
        pip = use_extension("@rules_python//python/extensions:pip.bzl", "pip")
        pip.parse(hub_name = "wanted", python_version = "3.{sys.version_info.minor}", requirements_lock = "//:lock.txt")
        use_repo(pip, "wanted")
        """,
    )
    ws.write(
        {
            # For a marker, rules_python would download an interpreter.
            "lock.txt": 'pytest==8.4.0 ; python_version > "3"',
            ".bazelrc": "common --repo_env=RULES_PYTHON_ENABLE_PIPSTAR=0",
            "t.py": "import pytest",
            "BUILD": """
                load("@rules_python//python:packaging.bzl", "py_wheel")
                load("@wanted//:requirements.bzl", "all_requirements")
                load("@rules_python//python/entry_points:py_console_script_binary.bzl", "py_console_script_binary")
                py_console_script_binary(name = "pytest", pkg = "@wanted//pytest")
                py_library(name = "code", srcs = ["t.py"], deps = all_requirements)
                py_test(name = "t", srcs = ["t.py"], deps = [":code"])
                py_wheel(name = "wheel", distribution = "t", version = "1", deps = [":code"])
                """,
            "crosstie.yaml": "repositories: {site: python}",
        }
    )
    ws.stock("build", "--nobuild", "//:t").failed("Error downloading|rror evaluating|fetch")
    ws.bazel("test", "//:t", "//:wheel").succeeded("//:t +PASSED")
    ws.bazel("run", "//:pytest", "--", "--version").succeeded(r"^pytest \d")
    assert ws.output("t-1-py3-none-any.whl").exists()


@on("7-registry", "8-registry", "9-registry")
def test_protobufs_rules_for_python_use_the_sites_protoc(flavour, private_ws):
    ws = private_ws(flavour)
    ws.env |= conda_libraries()
    ws.env["PYTHON"] = str(installed("libraries") / "bin/python3")
    declare(ws, modules=[("protobuf", "protobuf", "33.4")])
    ws.write(
        {
            "ask.proto": PROTO,
            "t.py": "import ask_pb2\nassert ask_pb2.Ask(number = 1).ByteSize() == 2",
            "BUILD": """
                load("@protobuf//bazel:proto_library.bzl", "proto_library")
                load("@protobuf//bazel:py_proto_library.bzl", "py_proto_library")
                load("@rules_python//python:py_test.bzl", "py_test")
                proto_library(name = "ask", srcs = ["ask.proto"])
                py_proto_library(name = "ask_py", deps = [":ask"])
                py_test(name = "t", srcs = ["t.py"], deps = [":ask_py"])
                """,
            "crosstie.yaml": "repositories: {site: all}",
        }
    )
    assert "descriptor.cc" not in ws.bazel("aquery", "deps(//:t)").succeeded(r"ask_pb2\.py").stdout
    ws.bazel("test", "//:t").succeeded("//:t +PASSED")


REAL_MODULES = {
    "abseil-cpp": "20260526.0",
    "google_benchmark": "1.9.1",
    "googletest": "1.15.2",
    "protobuf": "33.4",
    "re2": "2024-07-02.bcr.1",
    "zlib": "1.3.1.bcr.5",
}
NEVER_INSTALLED = "iterator_traits_test_helper|benchmark_internal_headers"


@on("8-registry")
def test_recipes_link_each_public_library_of_the_real_modules(flavour, private_ws):
    ws = private_ws(flavour)
    ws.env |= conda_libraries()
    declare(ws, modules=[(name, name, version) for name, version in REAL_MODULES.items()])
    packages = {"abseil-cpp": "absl/...", "protobuf": ":all"}
    everything = " + ".join(f"@{name}//{packages.get(name, ':all')}" for name in REAL_MODULES)
    ws.write({"BUILD": 'filegroup(name = "here")', "a.cc": "int main() {}"})
    public = f"visible(//:here, kind('cc_library|alias', {everything}))"
    query = f"let all = {public} in $all - attr(testonly, 1, $all)"
    query += " - (kind(alias, $all) - rdeps($all, kind(cc_library, deps($all, 1)), 1))"
    labels = ws.stock("query", "--keep_going", "--noimplicit_deps", query).stdout.split()
    assert len(labels) > 100

    programs = [f'cc_binary(name = "a{i}", deps = [":main", "{label}"])' for i, label in enumerate(labels)]
    ws.write(
        {"BUILD": "\n".join(['cc_library(name = "main", srcs = ["a.cc"], linkstatic = True)', *programs])}
    )
    ws.write({"crosstie.yaml": "repositories: {site: all}"})
    log = ws.bazel("build", "--keep_going", "--spawn_strategy=local", "//:all", timeout=1800).log
    assert "Linking" not in "".join(re.findall(r"^ERROR.*", log, re.MULTILINE))
    lacking = [label for i, label in enumerate(labels) if not ws.output(f"a{i}").exists()]
    assert [label for label in lacking if not re.search(NEVER_INSTALLED, label)] == []
