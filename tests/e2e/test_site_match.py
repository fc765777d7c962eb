"""An installed library with no recipe, in place of its download."""

import json

import pytest

from bundles import LOADS
from harness import on
from offline import archive as unreachable
from offline import declare
from upstreams import archive, change, integrity

HEADER = "enum side { LEFT }; struct pair { enum side a, b; }; int second(struct pair *);\n"
SOURCE = '#include "greeting/greeting.h"\nint second(struct pair *pair) { return pair->b + %d; }\n'
BUILD = """
cc_library(name = "core", srcs = ["greeting.c"], hdrs = ["include/greeting/greeting.h"], includes = ["include"],
           defines = ["GREETS=1"] + select({"@platforms//os:windows": ["ON_WINDOWS"], "//conditions:default": []}))
alias(name = "greeting", actual = ":core", visibility = ["//visibility:public"])
cc_library(name = "checks", testonly = True, srcs = ["checks.c"], hdrs = ["checks.h"], deps = [":core"],
           visibility = ["//visibility:public"])
"""
REAL = {
    "BUILD": BUILD,
    "include/greeting/greeting.h": HEADER,
    "greeting.c": SOURCE % 0,
    "checks.h": "int checked(void);\n",
    "checks.c": '#include "greeting/greeting.h"\nint checked(void) { return second(&(struct pair){0, 1}); }\n',
}
PROJECT = {
    "BUILD": 'cc_binary(name = "a", testonly = True, srcs = ["a.c"], deps = ["@greeting", "@greeting//:checks"])',
    "a.c": '#include <stdio.h>\n#include "checks.h"\nint main(void) { printf("got %d %d", checked(), GREETS); }',
    "crosstie.yaml": "repositories: {site: all}",
}


def install(ws, version="1.2", header="greeting/greeting.h"):
    """In a prefix that only PKG_CONFIG_PATH names, beside an LLVM. It adds 100 to what the source would answer."""
    prefix = ws.install("prefix", {f"include/{header}": HEADER, "include/llvm/Version.h": ""})
    source = ws.install("source", {"greeting/greeting.h": HEADER, "greeting.c": SOURCE % 100})
    flags = f"Cflags: -I{prefix}/include -fshort-enums\nLibs: -L{prefix}/lib -lgreeting"
    ws.install("prefix", {"lib/pkgconfig/libgreeting.pc": f"Name: greeting\nVersion: {version}\n{flags}"})
    ws.run(
        "gcc", "-shared", "-fPIC", "-fshort-enums", source / "greeting.c", "-o", prefix / "lib/libgreeting.so"
    ).succeeded()
    ws.env["PKG_CONFIG_PATH"] = f"{prefix}/lib/pkgconfig"
    return prefix


@on("7-debian", "8-registry", "9-registry")
@pytest.mark.slow
def test_the_real_module_gives_labels_defines_and_test_helpers(flavour, private_ws, upstreams, tmp_path):
    ws, bundle = private_ws(flavour), tmp_path / "bundle"
    needs = (
        'bazel_dep(name = "platforms", version = "0.0.9")\nbazel_dep(name = "rules_cc", version = "0.0.11")'
    )
    real = REAL | {"BUILD": 'load("@rules_cc//cc:defs.bzl", "cc_library")' + BUILD}
    ws.append(".bazelrc", f"common --registry={upstreams.module('greeting', '1.1', real, needs=needs)}")
    ws.append("MODULE.bazel", 'bazel_dep(name = "greeting", version = "1.1")')
    ws.write(PROJECT)
    prefix = install(ws)
    ws.stock("run", "//:a").succeeded("got 1 1")
    ws.crosstie("fetch", bundle, "//:a").succeeded("is enough")

    upstreams.stop()
    ws.lose_registry()
    ws.crosstie("--bundle", bundle, "bazel", "run", "//:a").succeeded("got 101 1")
    ws.run_bare(ws.output("a")).succeeded("got 101 1")
    assert not list(ws.toolchain.glob(".../greeting-*/include/llvm"))
    rows = json.loads(ws.crosstie("--bundle", bundle, "repos", "--json", "//:a").succeeded().stdout)[
        "repositories"
    ]
    assert [row["match"] for row in rows if row["name"] == "greeting"] == ["libgreeting.pc and its headers"]

    # Another library of that name.
    (prefix / "include/greeting/greeting.h").rename(prefix / "include/greeting/other.h")
    ws.crosstie("--bundle", bundle, "bazel", "run", "//:a").succeeded("got 1 1")
    ws.crosstie("--bundle", bundle, "--site", "greeting", "bazel", "run", "//:a").failed(
        "is not the library of @greeting\n  there is no greeting/greeting.h in "
    )


@on("7-debian-workspace")
def test_all_leaves_what_is_patched_or_newer_and_a_name_is_consent(ws, upstreams):
    url, sha256 = upstreams.put("greeting-1.1.tar.gz", archive(REAL, "greeting-1.1"))
    call = (
        f'http_archive(name = "greeting", url = "{url}", sha256 = "{sha256}", strip_prefix = "greeting-1.1",'
    )
    call += ' patches = %s, patch_args = ["-p1"])'
    patches = {"code.patch": change("checks.h", "int checked(void);", "int checked(void); /* patched */")}
    patches["build.patch"] = "--- /dev/null\n+++ b/more.bzl\n@@ -0,0 +1 @@\n+A = 1\n"
    ws.write(PROJECT | patches | {"WORKSPACE": LOADS + call % ["//:build.patch"]})
    install(ws)
    ws.bazel("run", "//:a").succeeded("got 101 1")

    ws.write({"WORKSPACE": LOADS + call % ["//:code.patch"]})
    ws.bazel("run", "//:a").succeeded("got 1 1")
    ws.write({"crosstie.yaml": "repositories: {site: greeting}"})
    for _ in range(2):
        ws.bazel("run", "//:a").succeeded("greeting: //:code.patch", "got 101 1")

    install(ws, version="1.0")
    ws.bazel("run", "//:a").failed("the site's greeting is 1.0, and the project pins @greeting at 1.1")


@on("7-debian", "8-registry", "9-registry")
def test_all_leaves_a_module_that_the_project_takes_from_its_own_archive(ws, upstreams):
    module = 'module(name = "greeting")\nbazel_dep(name = "platforms", version = "0.0.9")\n'
    module += 'bazel_dep(name = "rules_cc", version = "0.0.11")\n'
    real = REAL | {"BUILD": 'load("@rules_cc//cc:defs.bzl", "cc_library")' + BUILD, "MODULE.bazel": module}
    url, _ = upstreams.put("fork.tar.gz", data := archive(real | {"greeting.c": SOURCE % 7}, "fork"))
    override = f'urls = ["{url}"], integrity = "{integrity(data)}", strip_prefix = "fork"'
    ws.append(
        "MODULE.bazel",
        f'bazel_dep(name = "greeting")\narchive_override(module_name = "greeting", {override})',
    )
    ws.write(PROJECT)
    install(ws)
    ws.bazel("run", "//:a").succeeded("got 8 1")
    ws.crosstie("--site", "greeting", "bazel", "run", "//:a").succeeded("got 101 1")


SPLITS = """
def _rest(ctx):
    taken = ctx.attr.minus[CcInfo].linking_context.linker_inputs.to_list()
    mine = [each for each in ctx.attr.dep[CcInfo].linking_context.linker_inputs.to_list() if each not in taken]
    return CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset(mine)))

rest = rule(_rest, attrs = {"dep": attr.label(), "minus": attr.label()})
"""


@on("6-debian-workspace")
def test_a_served_library_links_as_in_the_shell_under_any_name(ws):
    build_file = 'cc_library(name = "packer", defines = ["PACKS=1"])'
    declare(
        ws,
        archives=[
            unreachable("my_packer", "zlib-1.2.11", build_file_content=build_file),
            unreachable("gif", "main"),
        ],
    )
    calls = "#include <zlib.h>\nconst char *%s(void) { return zlibVersion() + PACKS; }"
    ws.write(
        {
            "splits.bzl": SPLITS,
            "BUILD": """
                load(":splits.bzl", "rest")
                cc_library(name = "a", srcs = ["a.c"], deps = ["@my_packer//:packer", "@gif"], alwayslink = True)
                cc_library(name = "b", srcs = ["b.c"], deps = [":a"], alwayslink = True)
                rest(name = "rest", dep = ":b", minus = ":a")
                cc_binary(name = "libfirst.so", deps = [":a"], linkshared = True)
                cc_binary(name = "libsecond.so", srcs = [":libfirst.so"], deps = [":rest"], linkshared = True,
                          linkopts = ["-Wl,-z,defs"])
                """,
            "a.c": calls % "a",
            "b.c": calls % "b",
            "crosstie.yaml": "repositories: {site: all, absent: auto}",
        }
    )
    ws.env["LDFLAGS"] = "-Wl,--as-needed"
    ws.bazel("build", "//:libsecond.so").succeeded()
    for name in ("libfirst.so", "libsecond.so"):
        assert "libgif" not in ws.run("readelf", "-d", ws.output(name)).succeeded(r"libz\.so").stdout


@on("7-debian", "8-registry")
def test_the_project_may_override_a_module_that_only_a_served_one_needs(flavour, private_ws, upstreams):
    ws = private_ws(flavour)
    upstreams.module("inner", "1.0", {})
    registry = upstreams.module("giflib", "5.0", {}, needs='bazel_dep(name = "inner", version = "1.0")')
    ws.append(".bazelrc", f"common --registry={registry}")
    ws.append("MODULE.bazel", 'bazel_dep(name = "giflib", version = "5.0")')
    ws.append("MODULE.bazel", 'single_version_override(module_name = "inner", version = "1.0")')
    ws.write(
        {"BUILD": 'cc_library(name = "a", deps = ["@giflib"])', "crosstie.yaml": "repositories: {site: gif}"}
    )
    ws.bazel("build", "//:a").succeeded()


@on("7-debian-workspace")
def test_a_recipe_takes_what_nobody_installs_from_the_pinned_source(ws, upstreams):
    url, sha256 = upstreams.put("greeting-1.1.tar.gz", archive(REAL, "greeting-1.1"))
    call = (
        f'http_archive(name = "greeting", url = "{url}", sha256 = "{sha256}", strip_prefix = "greeting-1.1")'
    )
    recipe = """
        repositories: [greeting]
        headers: [greeting]
        targets:
          "//:greeting": {pkg-config: libgreeting, defines: GREETS=2}
          "//:checks": {source: [checks.c, checks.h]}
        """
    settings = "repositories: {site: greeting, recipes: recipes}"
    ws.write(
        PROJECT | {"WORKSPACE": LOADS + call, "recipes/greeting.yaml": recipe, "crosstie.yaml": settings}
    )
    install(ws)
    ws.bazel("run", "//:a").succeeded("got 101 2")
