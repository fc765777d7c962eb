"""Projects that would download, built with no network from the site, from folders and from what is absent."""

import re

import pytest

from harness import on
from offline import archive, debian_sources, declare

RECIPE = """
repositories: [answer]
headers: [answer.h]
version: {header: answer.h, macro: ANSWER_VERSION}
targets:
  "//:answer": {pkg-config: answer, library: answer}
"""

PROJECT = {
    "BUILD": """
        load("@rules_docs//docs:defs.bzl", "manual")
        cc_library(name = "core", srcs = ["core.c"], deps = ["@answer", "@com_google_absl//absl/strings", "@tiny"])
        cc_test(name = "test", srcs = ["test.cc"], deps = [":core"], args = ["42"])
        cc_binary(name = "other", srcs = ["other.c"])
        manual(name = "manual", srcs = ["core.c"])
        """,
    "core.c": "#include <answer.h>\n#include <tiny.h>\nint core(void) { return answer() + tiny() + TINY_EXTRA; }",
    "test.cc": """
        #include <absl/strings/string_view.h>
        extern "C" int core();
        int main(int, char **argv) { return absl::string_view(argv[1]).find(std::to_string(core())); }
        """,
    "other.c": "int main(void) { return 0; }",
    "third_party/BUILD": "",
    "third_party/tiny.patch": """
        --- a/tiny.c
        +++ b/tiny.c
        @@ -1 +1 @@
        -int tiny(void) { return 0; }
        +int tiny(void) { return 2; }
        """,
}

TINY = {"tiny.c": "int tiny(void) { return 0; }\n", "tiny.h": "int tiny(void);\n#define TINY_EXTRA 0\n"}
TINY_BUILD = """
package(default_visibility = ["//visibility:public"])
cc_library(name = "tiny", srcs = ["tiny.c"], hdrs = ["tiny.h"], includes = ["."])
"""


def install_answer(ws, value, version="2.0", **options):
    header = f'#define ANSWER_VERSION "{version}"\nint answer(void);\n'
    return ws.library("answer", f"int answer(void) {{ return {value}; }}", {"answer.h": header}, **options)


def set_up_project(ws):
    prefix = install_answer(ws, 40)
    ws.env.update(CPATH=prefix / "include", LIBRARY_PATH=prefix / "lib", LD_LIBRARY_PATH=prefix / "lib")
    load = 'load("@rules_cc//cc:cc_library.bzl", "cc_library")\n' if ws.major >= 9 else ""
    ws.write({**PROJECT, "third_party/tiny.BUILD": load + TINY_BUILD, "recipes/answer.yaml": RECIPE})
    tiny = archive(
        "tiny",
        "tiny-1.0",
        build_file="//third_party:tiny.BUILD",
        patches=["//third_party:tiny.patch"],
        patch_args=["-p1"],
    )
    modules = [
        ("com_google_absl", "abseil-cpp", "20210324.2"),
        ("answer", "answer", "2.0"),
        ("rules_docs", "rules_docs", "1.0"),
    ]
    declare(ws, modules=modules, archives=[tiny])
    return ws.install("tiny", TINY)


def rerun(result):
    return set(re.findall(r"^SUBCOMMAND: # (\S+)", result.log, re.MULTILINE))


@on(
    "6-debian-workspace",
    "7-debian",
    "8-registry-workspace",
)
@pytest.mark.slow
def test_repos_leads_to_an_offline_build(bare):
    tiny = set_up_project(bare)
    bare.stock("test", "//:test").failed("Error downloading|registr")

    bare.write({"crosstie.yaml": "repositories:\n  recipes: [recipes]\n"})
    listing = bare.crosstie("repos", "//:test").succeeded(
        r"^(com_google_absl|abseil-cpp) +built +20210324\.2 +2022\d+\.\d+ +the network$",
        r"^answer +built +2\.0 +2\.0 +the network$",
        r"^rules_docs +loaded +1\.0 +- +the network$",
        r"^    # tiny: FOLDER  # https://127\.0\.0\.1:1/tiny-1\.0\.tar\.gz$",
    )
    suggestion = listing.stdout[listing.stdout.index("repositories:\n") :]
    bare.write(
        {"crosstie.yaml": re.sub("# tiny: FOLDER", f"tiny: {tiny}", suggestion) + "  recipes: [recipes]\n"}
    )

    bare.bazel("test", "//:test").succeeded("//:test +PASSED", "newer libraries than the project pins")
    assert {path.name: path.read_text() for path in tiny.iterdir()} == TINY
    bare.bazel("test", "//:test").succeeded(
        r"\(0 packages loaded, 0 targets configured\)", r"\(cached\) PASSED"
    )
    bare.bazel("build", "//:manual").failed(
        "the build needs @rules_docs, which is absent", "repositories.sources.rules_docs"
    )


@on("7-debian")
@pytest.mark.slow
def test_the_first_repos_of_a_module_that_depends_on_rules_python(bare):
    declare(bare, modules=[("rules_python", "rules_python", "0.40.0"), ("zlib", "zlib", "1.2.11")])
    bare.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"], deps = ["@zlib"])', "a.c": "int main() {}"})
    bare.crosstie("repos", "//:a").succeeded(r"^  site: \[zlib\]$")
    bare.crosstie("repos", "//:b").failed("correct the target's name")
    bare.crosstie("--site=zlib", "bazel", "build", "//:a").failed(
        "registry is out of reach.*\n.*\n.*absent: auto"
    )
    bare.write({"crosstie.yaml": "repositories: {absent: auto}"})
    bare.crosstie("repos", "//:a").failed("^zlib .* NOTHING: it is absent$", "need what is absent\n  @zlib$")


@on("7-debian-workspace")
def test_a_change_to_the_site_or_a_folder_is_noticed(ws):
    tiny = set_up_project(ws)
    section = f"site: [abseil, answer], sources: {{tiny: {tiny}}}, absent: auto, recipes: recipes"
    ws.write({"crosstie.yaml": f"repositories: {{{section}}}"})
    ws.bazel("test", "//:test", "//:other").succeeded()
    ws.crosstie("repos", "//:test").succeeded(
        "^answer +built .* site: answer$", "^These targets need no network"
    )
    ws.crosstie("check", "//:test").succeeded()
    ws.crosstie("check", "//:manual").failed("the targets need what is absent", "@rules_docs")

    install_answer(ws, 50, "2.1")
    result = ws.bazel("test", "-s", "//:test").failed("//:test +FAILED", "answer 2.1, not 2.0")
    assert "//:core" in rerun(result)

    ws.install("tiny", {"tiny.h": TINY["tiny.h"].replace("EXTRA 0", "EXTRA -10")})
    ws.bazel("test", "//:test").succeeded("//:test +PASSED")

    ws.install("tiny", {"tiny.c": "int tiny(void) { return 1; }\n"})
    ws.bazel("test", "//:test").failed(r"tiny\.patch does not fit", status=2)


@on("7-debian-workspace")
def test_each_role_gets_its_own_copy_from_a_pc_file(ws):
    """One prefix a library, known only to PKG_CONFIG_PATH, with text that Starlark and a shell would both act on."""
    for role, value in {"target": 1, "exec": 2}.items():
        prefix = install_answer(ws, value, prefix=f"{role} $copy")
        pc = "prefix=${pcfiledir}/../..\nVersion: 2.0\nLibs: -L${prefix}/lib -lanswer\n"
        pc += f"Cflags: -I${{prefix}}/include -DSAID='\"$$(x) \\\\ {role}\"'\n"
        ws.install(prefix.name, {"lib/pkgconfig/answer.pc": pc})
        ws.env["PKG_CONFIG_PATH" + "_FOR_BUILD" * (role == "exec")] = prefix / "lib/pkgconfig"
    declare(ws, modules=[("answer", "answer", "2.0")])
    ws.write(
        {
            "BUILD": """
                cc_binary(name = "say", srcs = ["say.c"], deps = ["@answer"])
                genrule(name = "said", outs = ["said.txt"], tools = [":say"], cmd = "$(location :say) >$@")
                """,
            "say.c": '#include <answer.h>\n#include <stdio.h>\nint main(void) { printf("%d %s", answer(), SAID); }',
            "recipes/answer.yaml": RECIPE,
            "crosstie.yaml": "repositories: {site: answer, absent: auto, recipes: recipes}",
        }
    )
    ws.bazel("build", "//...").succeeded()
    assert ws.run_bare(ws.output("say")).succeeded().stdout == "1 $(x) \\ target"
    assert ws.output("said.txt").read_text() == "2 $(x) \\ exec"


@on("7-debian")
@pytest.mark.parametrize("rules", ["absent", "debian"])
def test_protos_shared_libraries_and_static_linking(bare, rules, rule_sets):
    sources = debian_sources(rule_sets) if rules == "debian" else {}
    modules = [("com_google_protobuf", "protobuf", "21.7"), ("zlib", "zlib", "1.2.11")]
    declare(bare, modules=modules)
    bare.write(
        {
            "BUILD": """
                proto_library(name = "row", srcs = ["row.proto"], deps = ["@com_google_protobuf//:empty_proto"])
                cc_proto_library(name = "row_cc", deps = [":row"])
                cc_test(name = "row_test", srcs = ["row_test.cc"], deps = [":row_cc"])
                cc_library(name = "sum", srcs = ["sum.c"], deps = ["@zlib"])
                cc_shared_library(name = "shared", deps = [":sum"], user_link_flags = ["-Wl,--no-undefined"])
                cc_binary(name = "lacking", srcs = ["sum.c"], deps = ["@zlib//:minizip"], tags = ["manual"])
                """,
            "row.proto": """
                syntax = "proto3";
                import "google/protobuf/empty.proto";
                message Row { google.protobuf.Empty cell = 1; }
                """,
            "row_test.cc": '#include "row.pb.h"\nint main() { Row row; row.mutable_cell(); return row.ByteSizeLong() != 2; }',
            "sum.c": "#include <zlib.h>\nunsigned long sum(void) { return crc32(0, 0, 0); }",
            "crosstie.yaml": f"repositories: {{site: [protobuf, zlib], static: protobuf, sources: {sources}, absent: auto}}",
        }
    )
    bare.bazel("test", "//...").succeeded("row_test +PASSED")
    assert "libprotobuf" not in bare.run("ldd", bare.output("row_test")).succeeded().stdout
    bare.run("ldd", bare.output("libshared.so")).succeeded(r"libz\.so")
    bare.bazel("build", "//:lacking").failed(
        r"@zlib//:minizip is not in the site's zlib 1\.\d+\.\d+; the project pins 1\.2\.11"
    )


CONFIGURE = """
def _configure(ctx):
    ctx.file("BUILD")
    ctx.file("value.bzl", "VALUE = %r" % (ctx.os.environ.get("NEEDED") or fail("NEEDED is not set")))

configure = repository_rule(_configure, environ = ["NEEDED"])
"""


@on("7-debian-workspace")
def test_a_repository_rule_gets_the_action_env_of_a_build_line_when_crosstie_asks_bazel(ws):
    """Up to Bazel 8 it does in a build, and TensorFlow's configure writes such lines. `query` reads none."""
    ws.write(
        {
            "configure.bzl": CONFIGURE,
            "WORKSPACE": """
                load("//:configure.bzl", "configure")
                configure(name = "configured")
                load("@configured//:value.bzl", "VALUE")
                """,
            ".bazelrc": "build --action_env=NEEDED=7",
            "BUILD": """
                load("@configured//:value.bzl", "VALUE")
                genrule(name = "value", outs = ["value.txt"], cmd = "echo %s >$@" % VALUE)
                """,
            "crosstie.yaml": "repositories: {site: [zlib]}",
        }
    )
    ws.bazel("build", "//:value").succeeded()
    assert ws.output("value.txt").read_text() == "7\n"
