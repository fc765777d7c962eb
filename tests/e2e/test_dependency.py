"""A project names crosstie in its WORKSPACE or MODULE.bazel, and runs plain Bazel."""

import pytest

from harness import BARE_ACTION, CHECKOUT, on, product, program
from harness.site import Site
from harness.tools import SYSTEM_PATH

SOURCES = ["BUILD.bazel", "MODULE.bazel", "WORKSPACE", "WORKSPACE.bzlmod", ".bazelignore", "Makefile"]
SOURCES += ["extension.bzl", "repository.bzl", "bzl", "include", "lib", "recipes", "toolchain", "wrapper"]

PROJECT = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")

        cc_binary(name = "a", srcs = ["a.c"])
        py_binary(name = "script", srcs = ["script.py"])
        bare_action(name = "by_script", tool = ":script")
    """,
    "a.c": '#include <stdio.h>\nint main(void) { printf("%d", SITE); }',
    "script.py": "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.prefix)",
}


def depend(ws, command=""):
    path = ws.install("crosstie", {name: CHECKOUT / name for name in SOURCES})
    if ws.server.bzlmod:
        text = f"""
            bazel_dep(name = "crosstie", version = "0.1.0")
            local_path_override(module_name = "crosstie", path = "{path}")
            crosstie = use_extension("@crosstie//:extension.bzl", "crosstie")
            crosstie.use(command = "{command}")
            use_repo(crosstie, "crosstie_toolchain")
            register_toolchains("@crosstie_toolchain//:all")
        """
    else:
        text = f"""
            local_repository(name = "crosstie", path = "{path}")
            load("@crosstie//:repository.bzl", "crosstie_toolchain")
            crosstie_toolchain(command = "{command}")
        """
    ws.append("MODULE.bazel" if ws.server.bzlmod else "WORKSPACE", text)


def answer(ws):
    return ws.stock("run", "//:a").succeeded().stdout


@on("4", "6", "7-bzlmod", "9")
def test_plain_bazel_uses_the_site_and_follows_its_changes(ws):
    depend(ws)
    ws.write(PROJECT)
    compiler = f'exec {program("gcc")} "$@" '
    ws.env.update(CC=ws.script("cc", compiler), CFLAGS="-DSITE=1", PYTHON=ws.python())
    ws.stock("build", "//:all").succeeded()
    assert ws.run_bare(ws.output("a")).stdout == "1"
    assert ws.output("by_script.txt").read_text() == str(ws.host / "python")

    ws.env["CFLAGS"] = "-DSITE=2"
    assert answer(ws) == "2"

    ws.write({"crosstie.yaml": "target: {cflags: -DSITE=3}"})
    assert answer(ws) == "3"

    ws.script("cc", compiler + "-USITE -DSITE=5")
    assert answer(ws) == "5"


@on("4", "7", "9")
def test_plain_bazel_notices_upgrades_and_otherwise_keeps_its_analysis(ws):
    def install(header, library):
        return ws.library("v", f"int v(void) {{ return {library}; }}", {"v.h": f"#define V {header}"})

    depend(ws)
    prefix = install(1, 1)
    ws.env |= {"CPATH": prefix / "include", "LDFLAGS": f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib"}
    ws.write({"BUILD": 'cc_test(name = "t", srcs = ["t.c"], linkopts = ["-lv"])'})
    ws.write({"t.c": "#include <v.h>\nint v(void);\nint main(void) { return v() != V; }"})
    ws.stock("test", "//:t").succeeded()
    ws.stock("test", "//:t").succeeded(r"\(cached\) PASSED", "0 packages loaded, 0 targets configured")
    install(1, 2)
    ws.stock("test", "//:t").failed(r"//:t\s+FAILED")
    install(2, 2)
    ws.stock("test", "//:t").succeeded("v.h has changed")


@on("7")
def test_the_rule_passes_on_errors(ws):
    depend(ws, product())
    ws.write(PROJECT)
    ws.env["PATH"] = f"{ws.server.bin}:{SYSTEM_PATH}"
    ws.write({"crosstie.yaml": "target: {cflag: -O2}"})
    ws.stock("build", "//:a").failed(r"crosstie\.yaml:1", "cflags")
    workspace = ws.root / "WORKSPACE"
    workspace.write_text(workspace.read_text().replace(str(product()), "no-such-crosstie"))
    ws.stock("build", "//:a").failed("there is no no-such-crosstie")


@on("7-bzlmod", "9")
@pytest.mark.slow
def test_crosstie_builds_itself_under_its_own_toolchain(ws):
    """None is installed, so the repository rule starts by building one with make."""
    ws.write({name: CHECKOUT / name for name in [*SOURCES, "examples", "tests/standins"]})
    ws.write({"build/BUILD": "not for Bazel"})
    ws.env.update(PATH=f"{ws.server.bin}:{SYSTEM_PATH}", CFLAGS="-O0", LDFLAGS="-Wl,-rpath,/from/the/site")
    ws.stock("build", "//...").succeeded()
    built = ws.output("bin/crosstie")
    ws.run("readelf", "--dynamic", built).succeeded("/from/the/site")

    site = Site(ws.host / "project", ws.host / "second")
    site.write({"WORKSPACE": "", "a.c": "int main(void) { return SITE; }"})
    site.run(built, "generate", "--bazel-version", "7.7.1", env={"CFLAGS": "-DSITE=7"}).succeeded()
    site.cc("a.c", "-o", "a").succeeded()
    assert site.run_bare("./a").returncode == 7
    site.run(built, "--site", "zlib", "generate", "--bazel-version", "7.7.1").succeeded()
