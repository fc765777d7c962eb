"""`repositories.sources` gives what the repository's own rule makes of an archive of that folder.

../real/test_differential_repositories.py compares many more declarations with plain Bazel.
"""

import pytest

from bundles import EXPORTS, LOADS, USES, expect
from harness import on
from upstreams import archive, change

OWN_RULE = """
def _get(ctx):
    ctx.download_and_extract(ctx.attr.urls, stripPrefix = "lib-" + ctx.attr.release)
    for patch in ctx.attr.fixes:
        ctx.patch(Label(patch), 1)
    ctx.symlink(Label("//:lib.BUILD"), "BUILD.bazel")

_private = repository_rule(_get, attrs = {"urls": attr.string_list(), "release": attr.string(), "fixes": attr.string_list()})

def get(name, release):
    fixes = ["//:%s.patch" % each for each in ["first", "second"]]
    _private(name = name, urls = ["https://127.0.0.1:1/lib-%s.tar" % release], release = release, fixes = fixes)
"""


def settings(ws, section):
    ws.write({"crosstie.yaml": f"repositories: {{{section}}}"})


@on("7-debian-workspace")
@pytest.mark.slow
def test_another_repositorys_private_rule_patches_the_folder(ws):
    """As XLA declares most of jax's. The project has files of the same names, which are not the rule's."""
    patches = {"first.patch": change("word", "raw", "half"), "second.patch": change("word", "half", "whole")}
    outer = ws.install("outer", {"get.bzl": OWN_RULE, "lib.BUILD": EXPORTS, "BUILD": "", **patches})
    folder = ws.install("lib-1.0", {"word": "raw\n"})
    (folder / "submodule").mkdir()
    workspace = """
        http_archive(name = "outer", url = "https://127.0.0.1:1/outer.tar")
        load("@outer//:get.bzl", "get")
        get("lib", "1.0")
        """
    ws.write(
        {"WORKSPACE": LOADS + workspace.replace(" " * 8, ""), "lib.BUILD": "wrong", **expect(lib="whole")}
    )
    ws.stock("test", "//:words", "--experimental_scale_timeouts=0").failed("Error downloading")
    sources = f"absent: auto, sources: {{outer: {outer}, lib: {folder}}}"
    settings(ws, sources)
    ws.bazel("test", "//:words").succeeded("PASSED")
    assert {path.name: path.read_text() for path in folder.rglob("*") if path.is_file()} == {"word": "raw\n"}
    assert [path.is_dir() for path in ws.toolchain.glob(".../lib-*/submodule")] == [True]

    # A patch in the outer folder is watched, though Bazel read a copy of it.
    ws.install("outer", {"second.patch": change("word", "stale", "whole")})
    ws.bazel("test", "//:words").failed("second.patch does not fit", "add lib/second.patch to", status=2)
    ws.write(expect(lib="half"))
    settings(ws, f"{sources}, skip_patches: [lib/second.patch]")
    ws.bazel("test", "//:words").succeeded("PASSED")

    settings(ws, sources)
    ws.install("lib-1.0", {"word": "other\n"})
    ws.crosstie("repos", "//:words").failed(
        "^lib +built", "first.patch does not fit", "second.patch does not fit"
    )


@on("7-debian", "8-registry", "9-registry")
def test_a_module_gets_its_registrys_patch_and_an_extension_its_own(ws, upstreams):
    registry = upstreams.module(
        "modular", "1.0", {"word": "raw\n", "BUILD": EXPORTS}, change("word", "raw", "listed")
    )
    upstreams.broken.add("/modules/modular/v1.0.tar.gz")
    ws.append("MODULE.bazel", 'bazel_dep(name = "modular", version = "1.0", repo_name = "alias")')
    ws.append("MODULE.bazel", 'use_repo(use_extension("//:deps.bzl", "deps"), "lib", "twin")')
    ws.write(
        {
            ".bazelrc": f"common --registry={registry}",
            "get.bzl": OWN_RULE,
            "deps.bzl": 'load(":get.bzl", "get")\ndeps = module_extension(lambda _: get("lib", "1.0") or get("twin", "1.0"))',
            "first.patch": change("word", "raw", "half"),
            "second.patch": change("word", "half", "whole"),
            "lib.BUILD": EXPORTS,
            **expect(alias="listed", lib="whole", twin="whole"),
        }
    )
    ws.stock("build", "@alias//:word").failed("404")
    module = ws.install("module", {"word": "raw\n", "BUILD": EXPORTS})
    folder = ws.install("lib", {"word": "raw\n"})
    settings(ws, f"sources: {{alias: {module}, lib: {folder}, twin: {folder}}}")
    ws.bazel("test", "//:words").succeeded("PASSED")

    published = (ws.toolchain / "current").readlink()
    ws.install("module", {"word": "listed\n"})
    ws.bazel("test", "//:words").failed("has fix.patch already", "add alias/fix.patch to", status=2)
    assert (ws.toolchain / "current").readlink() == published


@on("7-debian")
def test_a_rule_never_writes_through_a_symlink_in_the_folder(ws, upstreams):
    """A folder of symlinks is what Nix, Spack and Bazel's own external/ have."""
    url, _ = upstreams.put("lib.tar.gz", archive({"word": "raw\n"}, "top"))
    changes = f"build_file_content = '{EXPORTS.strip()}', patch_cmds = ['echo more >>word']"
    call = f"http_archive(name = 'lib', url = '{url}', {changes})"
    ws.append("MODULE.bazel", USES + call)
    store = ws.install("store", {"word": "raw\n"})
    folder = ws.install("lib", {"other": ""})
    (folder / "word").symlink_to(store / "word")
    ws.write(expect(lib="raw more"))
    settings(ws, f"sources: {{lib: {folder}}}")
    ws.bazel("test", "//:words").succeeded("PASSED")
    assert (store / "word").read_text() == "raw\n"
    assert not upstreams.requests


@on("7-debian-workspace")
@pytest.mark.slow
def test_a_rule_with_two_archives_takes_the_finished_repository(ws):
    """As rules_m4 has one for m4 and one for gnulib."""
    rule = OWN_RULE.replace(
        "    for patch in", '    ctx.download_and_extract(ctx.attr.urls, "more")\n    for patch in'
    )
    ws.write({"get.bzl": rule, **expect(lib="whole")})
    ws.append("WORKSPACE", 'load("//:get.bzl", "get")\nget("lib", "1.0")')
    ws.stock("test", "//:words", "--experimental_scale_timeouts=0").failed("Error downloading")
    folder = ws.install("lib", {"word": "whole\n", "BUILD": EXPORTS})
    sources = f"sources: {{lib: {folder}}}"
    settings(ws, sources)
    ws.bazel("test", "//:words").failed("several archives", "add lib to repositories.skip_patches")
    settings(ws, sources + ", skip_patches: [lib]")
    ws.bazel("test", "//:words").succeeded("PASSED")


REARRANGES = """
def _get(ctx):
    ctx.download_and_extract("https://127.0.0.1:1/lib.tar")
    ctx.symlink("src/word", "linked")
    names = sorted([path.basename for path in ctx.path("parts").readdir()])
    ctx.file("listed", " " + " ".join(names) + "\\n")
    ctx.patch(Label("//:fix.patch"), 1)
    ctx.file("BUILD", 'filegroup(name = "word", srcs = ["linked", "listed", "patched"], visibility = ["//visibility:public"])')

get = repository_rule(_get)
"""


@on("7-debian-workspace")
def test_what_a_rule_links_lists_or_patches_is_never_stale(ws):
    def test(words, *options):
        ws.write(expect(lib=words))
        ws.crosstie(*options, "bazel", "test", "//:words").succeeded("PASSED")

    folder = ws.install("lib", {"src/word": "one", "parts/a": "", "patched": "raw\n"})
    ws.write({"get.bzl": REARRANGES, "fix.patch": change("patched", "raw", "fixed")})
    ws.append("WORKSPACE", 'load("//:get.bzl", "get")\nget(name = "lib")')
    settings(ws, f"sources: {{lib: {folder}}}")
    test("one a fixed")
    ws.install("lib", {"src/word": "two"})
    test("two a fixed")
    ws.install("lib", {"parts/b": ""})
    test("two a b fixed")
    for word in ("edited", "fixed"):
        ws.write({"fix.patch": change("patched", "raw", word)})
        test(f"two a b {word}")

    # An editor saves the patch once the rule has run, while crosstie is still asking.
    saved = ws.install("editor", {"fix.patch": change("patched", "raw", "saved")}) / "fix.patch"
    body = f"""
        bazel "$@"; status=$?
        case "$*" in *query*) base=$(echo "$*" | sed -n 's/.*--output_base=\\([^ ]*\\).*/\\1/p')
            [ ! -e "$base/external/lib/listed" ] || [ ! -e {saved} ] || mv {saved} fix.patch ;; esac
        exit $status"""
    bazel = ws.script("saving/bazel", body)
    test("two a b fixed", "--bazel", bazel)
    assert not saved.exists()
    test("two a b saved", "--bazel", bazel)


@on("7-debian-workspace")
def test_a_patch_beside_a_rule_of_an_overridden_repository_is_watched(ws):
    folder = ws.install("lib", {"src/word": "one", "parts/a": "", "patched": "raw\n"})
    rules = ws.install("rules", {"WORKSPACE": "", "BUILD": "", "get.bzl": REARRANGES})
    ws.append("WORKSPACE", 'local_repository(name = "rules", path = "nowhere")')
    ws.append("WORKSPACE", 'load("@rules//:get.bzl", "get")\nget(name = "lib")')
    settings(ws, f"sources: {{lib: {folder}}}")
    for word in ("fixed", "edited"):
        ws.install("rules", {"fix.patch": change("patched", "raw", word)})
        ws.write(expect(lib=f"one a {word}"))
        ws.bazel("test", f"--override_repository=rules={rules}", "//:words").succeeded("PASSED")
