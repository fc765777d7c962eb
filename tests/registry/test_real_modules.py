"""The smallest projects, on the real module graph of each Bazel. No module's own code is compiled."""

import json
from pathlib import Path

from harness import conda_gcc, installed, not_set_up, on
from offline import declare

SKYLIB = Path("/usr/share/bazel/tools/skylib")
PROGRAM = {"BUILD": 'cc_test(name = "a", srcs = ["a.c"])', "a.c": "int main(void) { return 0; }"}
WITH_ZLIB = {
    "BUILD": 'cc_test(name = "a", srcs = ["a.c"], deps = ["@zlib"])',
    "a.c": "#include <zlib.h>\nint main(void) { return !zlibVersion(); }",
}


@on("7-registry", "8-registry", "9-registry")
def test_the_toolchain_runs_c_and_python_and_analyses_a_real_module(ws):
    """Where this passes, a failure of the tests below is crosstie's and not the registry's."""
    declare(ws, modules=[("abseil", "abseil-cpp", "20250814.1")])
    build = PROGRAM["BUILD"] + '\npy_test(name = "b", srcs = ["b.py"])'
    ws.write(PROGRAM | {"BUILD": build, "b.py": "import from_the_site"})
    ws.prepend_path(ws.python(packages={"from_the_site.py": ""}).parent)
    ws.bazel("test", "//:a", "//:b").succeeded("2 tests pass")
    ws.bazel("aquery", "mnemonic(CppCompile, @abseil//absl/strings)").succeeded(
        r"crosstie_toolchain/\S*bin/cc"
    )


@on("7-registry", "8-registry", "9-registry")
def test_a_bundle_holds_the_rule_sets(flavour, private_ws, tmp_path):
    first, second = private_ws(flavour), private_ws(flavour)
    for ws in (first, second):
        ws.write(PROGRAM)
    first.crosstie("fetch", tmp_path / "bundle", "//:a").succeeded("is enough")
    second.lose_registry()
    second.crosstie("--bundle", tmp_path / "bundle", "bazel", "test", "//:a").succeeded("//:a +PASSED")


@on("7-registry", "8-registry", "9-registry")
def test_repos_lists_the_versions_that_bazel_selects(flavour, private_ws):
    ws = private_ws(flavour)
    declare(ws, modules=[("zlib", "zlib", "1.2.11")])  # Bazel itself asks for 1.3.1
    ws.write(WITH_ZLIB)
    report = json.loads(ws.crosstie("repos", "--json", "//:a").succeeded().stdout)
    pinned = {row["name"]: row["pinned"] for row in report["repositories"]}
    assert "rules_cc" in pinned or ws.major < 8
    assert [row["use"] for row in report["repositories"] if row["name"] == "zlib"] == ["built"]
    assert str(pinned.get("zlib")).startswith("1.3.1")
    # Only the registry knows this one: rules_cc asks for it.
    assert ws.major != 8 or pinned["protobuf"] == "29.0"


def links_the_sites_zlib(ws, site):
    declare(ws, modules=[("zlib", "zlib", "1.2.11")])
    ws.write(WITH_ZLIB | {"crosstie.yaml": f"repositories: {{site: {site}, waive: [zlib]}}"})
    # First, since a build with the module's own zlib would compile it.
    assert "adler32.c" not in ws.bazel("aquery", "deps(//:a)").succeeded(r"a\.c").stdout
    ws.bazel("test", "//:a").succeeded("//:a +PASSED")
    ws.run("ldd", ws.output("a")).succeeded(r"libz\.so")


@on("7-registry", "8-registry", "9-registry")
def test_a_named_library_of_the_site_replaces_its_module(ws):
    links_the_sites_zlib(ws, "zlib")


@on("7-registry", "8-registry", "9-registry")
def test_site_all_leaves_the_rule_sets_working(ws):
    if not SKYLIB.is_dir():
        not_set_up("Debian's bazel-skylib is not installed")
    links_the_sites_zlib(ws, "all")


@on("7-registry", "8-registry", "9-registry")
def test_rule_sets_from_folders_need_no_registry(flavour, private_ws, rule_sets):
    ws = private_ws(flavour)
    sources = {path.name: str(path) for path in rule_sets.of_bazel_9().iterdir()}
    ws.write(
        PROGRAM
        | {
            "crosstie.yaml": f"repositories: {{sources: {sources}, skip_patches: {list(sources)}, absent: auto}}"
        }
    )
    ws.lose_registry()
    ws.bazel("test", "//:a").succeeded("//:a +PASSED")


@on("8-registry", "9-registry")
def test_protobufs_own_rules_use_the_sites_protoc_and_library(flavour, private_ws):
    ws, prefix = private_ws(flavour), installed("bazel-8.7.0")  # which brings a protobuf 33
    declare(ws, modules=[("protobuf", "protobuf", "33.4")])
    ws.write(
        {
            "wait.proto": """
                syntax = "proto3";
                import "google/protobuf/duration.proto";
                message Wait { google.protobuf.Duration time = 1; }
                """,
            "a.cc": '#include "wait.pb.h"\nint main() { Wait w; w.mutable_time(); return w.ByteSizeLong() != 2; }',
            "BUILD": """
                load("@protobuf//bazel:cc_proto_library.bzl", "cc_proto_library")
                load("@protobuf//bazel:proto_library.bzl", "proto_library")
                proto_library(name = "wait", srcs = ["wait.proto"], deps = ["@protobuf//:duration_proto"])
                cc_proto_library(name = "wait_cc", deps = [":wait"])
                cc_test(name = "a", srcs = ["a.cc"], deps = [":wait_cc"])
                """,
            "crosstie.yaml": "repositories: {site: [abseil, protobuf]}",
        }
    )
    ws.env |= conda_gcc().env
    ws.env |= {
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        "LDFLAGS": f"-Wl,-rpath,{prefix}/lib -L{prefix}/lib",
    }
    assert "descriptor.cc" not in ws.bazel("aquery", "deps(//:a)").succeeded(r"wait\.pb\.cc").stdout
    ws.bazel("test", "//:a").succeeded("//:a +PASSED")
