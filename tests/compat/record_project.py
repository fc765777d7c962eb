"""Writes project.tar.gz for the release in CROSSTIE_RELEASE, with the product under test. See README.md."""

import os
import tarfile

from record_bundle import anonymous

import bundles
from harness import CHECKOUT, files, on, product
from offline import archive
from test_compat_repositories import lay_out
from upstreams import Upstreams, change

SETTINGS = """
repositories:
  recipes: [recipes, copied-recipes]
  site: [answer, words, zlib]
  static: [answer]
  waive: [answer]
  absent: [apple_support, buildozer, protobuf, rules_docs]
  bundle: bundle
  sources:
    tiny: /@HOST/tiny
"""

# With the copies of the built-in recipes, these have every key and every kind of target.
RECIPES = {
    "recipes/answer.yaml": """
        format: 1
        name: answer
        repositories: [answer]
        headers: ["answer*.h"]
        subfolders: [sub]
        needs: [zlib]
        variables: [ANSWER_VERSION]
        version: {header: answer.h, macro: [ANSWER_MAJOR, ANSWER_MINOR]}
        targets:
          "//:answer": {pkg-config: answer, library: answer, deps: ["//:headers"], defines: [EXTRA=2]}
          "//:headers": headers
          "//:tool": {program: [no-such-tool, answer-tool]}
          "//:word": {rule: "//:word.bzl%word"}
          "//:nothing": empty
          "//:notice": licence
          "//parts/{package}:{name}": {alias: "//:answer"}
        """,
    "recipes/answer/word.bzl": """
        def word(name):
            native.genrule(
                name = name,
                outs = ["word.txt"],
                tools = ["//:tool"],
                cmd = "$(location //:tool) >$@",
                visibility = ["//visibility:public"],
            )
        """,
    "recipes/words.yaml": "repositories: [words]\nfolder: share/words",
}

TARGETS = """
cc_test(name = "uses", srcs = ["uses.c"], deps = ["@answer//parts/a:b", "@answer//:nothing", "@zlib"])
manual(name = "manual")
"""
USES = """
    #include <answer.h>
    #include <zlib.h>
    int main(void) { return answer() + EXTRA != 42 || !zlibVersion(); }
    """


@on("7-debian")
def test_record_project(ws, rule_sets, tmp_path):
    target = CHECKOUT / "tests/compat" / os.environ["CROSSTIE_RELEASE"] / "project.tar.gz"
    settings = SETTINGS + "".join(f"    {name}: /@HOST/{name}\n" for name in rule_sets.debian.FOLDERS)
    with Upstreams(tmp_path / "upstreams") as upstreams:
        bundles.Project(upstreams).check_out(ws)
        patched = {"patches": ["//:tiny.patch"], "patch_args": ["-p1"], "build_file_content": bundles.EXPORTS}
        ws.append("MODULE.bazel", archive("tiny", "tiny-1.0", **patched) + archive("words", "main"))
        for name, version in {"answer": "2.0", "rules_docs": "1.0", "zlib": "1.2.11"}.items():
            ws.append("MODULE.bazel", f'bazel_dep(name = "{name}", version = "{version}")')
        names = ("pinned", "loose", "cloned", "modular", "tiny")
        project = bundles.expect(**{name: name for name in names}, answer="tool", words="folder")
        project["BUILD"] = 'load("@rules_docs//:defs.bzl", "manual")\n' + project["BUILD"] + TARGETS
        project |= {"uses.c": USES, "tiny.patch": change("word", "raw", "tiny"), "crosstie.yaml.in": settings}
        ws.write({**project, **RECIPES, "copied-recipes": product("share/crosstie/recipes")})
        files.remove(ws.root / "copied-recipes/support")
        lay_out(ws, rule_sets)
        ws.crosstie("fetch", "bundle", "//:words", "//:uses").succeeded()

    assert ws.server.registry.url not in (ws.root / "bundle/manifest.yaml").read_text()
    left_out = {ws.toolchain, ws.root / "crosstie.yaml", ws.root / "MODULE.bazel.lock"}
    with tarfile.open(target, "x:gz") as tar:
        for path in sorted(set(ws.root.iterdir()) - left_out):
            tar.add(path, path.name, filter=anonymous)
