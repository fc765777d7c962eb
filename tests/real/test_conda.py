"""crosstie's conda package, and a recipe that uses it, under the real rattler-build and conda-build."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

import offline_recipe
from harness import CHECKOUT, command, files, installed, program
from harness.server import Server
from harness.tools import PREFIX, SYSTEM_PATH, TOOLS
from upstreams import Upstreams

RECIPES = Path(__file__).parent / "recipes"
GREETING = r"^LLVM 19, crc 3632233996$"

# What conda-forge's own toolchain loads from rules_cc.
RULES_CC = {
    "cc/toolchains/BUILD": "",
    "cc/toolchains/cc_toolchain.bzl": "def cc_toolchain(**attributes): native.cc_toolchain(**attributes)",
    "cc/toolchains/cc_toolchain_config_info.bzl": """
        load("//cc/common:builtin.bzl", "info")
        CcToolchainConfigInfo = info
        """,
    "cc/common/BUILD": "",
    "cc/common/builtin.bzl": "common = cc_common\ninfo = CcToolchainConfigInfo",
    "cc/common/cc_common.bzl": 'load(":builtin.bzl", "common")\ncc_common = common',
}


class Packager:
    """The local channel that scripts/setup.sh filled, and what has been built on top of it."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = installed("packagers/bin")
        self.output = folder / "output"
        self.channel = installed("channel/noarch/repodata.json").parents[1]
        self.env = {
            "PATH": SYSTEM_PATH,
            "HOME": folder,
            "CONDA_PKGS_DIRS": folder / "pkgs",
            "RATTLER_CACHE_DIR": folder / "rattler",
        }
        self.offline = Server("7", folder / "offline")
        files.write(folder / "offline/standins/rules_cc", RULES_CC)

    def run(self, *argv, **options):
        return command.run(*argv, env=self.env, cwd=self.folder, timeout=1800, **options)

    def rattler_build(self, recipe, *options, output=None):
        channels = [self.output, self.channel] if output else [self.channel]
        return self.run(
            *(self.bin / "rattler-build", "build", "--recipe", recipe, "--output-dir", output or self.output),
            *("--log-style=plain", "--color=never", "--wrap-log-lines=false", "--package-format=conda:1"),
            *(f"--channel={channel.as_uri()}" for channel in channels),
            *options,
        )

    def sample(self, folder, without):
        """A copy of the sample recipe for one of the two builders."""
        recipe = files.write(folder, {"recipe": RECIPES / "sample"}) / "recipe"
        (recipe / without).unlink()
        shutil.copy(self.offline.bazelrc, recipe / "project/offline.bazelrc")
        (folder / "report").mkdir()
        return recipe

    def build_sample(self, folder, *options, toolchain="crosstie", scope="full"):
        """Returns what the recipe reported."""
        recipe = self.sample(folder, without="meta.yaml")
        variants = [f"--variant=toolchain={toolchain}", f"--variant=scope={scope}"]
        tested = [] if "--no-test" in options else ["LLVM 19, crc 3632233996$", "all tests passed"]
        self.rattler_build(recipe, *variants, *options, output=folder / "output").succeeded(*tested)
        return {path.name: path.read_text() for path in (folder / "report").iterdir()}

    def install(self, prefix, *specs, channels=(), platform="linux-64"):
        channels = [f"--channel={path.as_uri()}" for path in (*channels, self.output, self.channel)]
        create = [self.bin / "conda", "create", "-qy", "--prefix", prefix, f"--platform={platform}"]
        self.run(*create, "--override-channels", *channels, *specs).succeeded()


def new_folder():
    """In the run's scratch folder, but not under pytest's: conda takes /t/NAME in a channel for a token."""
    return Path(tempfile.mkdtemp(prefix="conda-", dir=PREFIX.parent))


@pytest.fixture
def tmp_path():
    return new_folder()


@pytest.fixture(scope="module")
def packager():
    packager = Packager(new_folder())
    packager.rattler_build(offline_recipe.distribution(new_folder()) / "conda").succeeded("all tests passed")
    packager.rattler_build(RECIPES / "old-llvm").succeeded()
    return packager


@pytest.fixture(scope="module")
def plain_report(packager):
    return packager.build_sample(new_folder(), scope="plain")


def rpaths(report):
    return re.search(r"\(RPATH\).*\[(.*)\]", report["dynamic"])[1].split(":")


def test_rattler_build_builds_the_sample(packager, tmp_path):
    assert rpaths(packager.build_sample(tmp_path)) == ["PREFIX/lib"]


def test_the_manuals_offline_recipe_builds(packager, private_ws, tmp_path):
    folder = tmp_path / "recipe"
    with Upstreams(tmp_path / "upstreams") as upstreams:
        recipe = offline_recipe.follow("conda", private_ws("7-debian"), upstreams, folder)
        files.write(folder, {"recipe.yaml": recipe})
        built = packager.rattler_build(folder, output=tmp_path / "output")
    built.succeeded(offline_recipe.OUTPUT, "passed, 0 failed", "all tests passed")
    assert {agent.split("/")[0] for agent in upstreams.agents} == {"rattler_build_core"}


def test_conda_build_builds_the_sample(packager, tmp_path):
    recipe = packager.sample(tmp_path, without="recipe.yaml")
    packager.env["PATH"] = f"{SYSTEM_PATH}:{packager.bin}"
    try:
        built = packager.run(
            *(packager.bin / "conda-build", recipe, "--croot", tmp_path / "root", "--override-channels"),
            *(f"--channel={path.as_uri()}" for path in (packager.output, packager.channel)),
            *("--no-anaconda-upload", "--zstd-compression-level=1"),
        )
    finally:
        packager.env["PATH"] = SYSTEM_PATH
    built.succeeded(GREETING, "TEST END")


def test_a_cross_build_has_native_tools_and_python(packager, tmp_path):
    qemu = program("qemu-aarch64")
    report = packager.build_sample(tmp_path, "--target-platform=linux-aarch64", "--no-test")
    assert rpaths(report) == ["PREFIX/lib"]
    assert {"TARGET_CPU=aarch64", "BUILD_CPU=k8"} <= set(report["exports"].splitlines())

    prefix = tmp_path / "installed"
    specs = ["sample", "sysroot_linux-aarch64"]
    packager.env["CONDA_OVERRIDE_GLIBC"] = "2.34"
    packager.install(prefix, *specs, channels=[tmp_path / "output"], platform="linux-aarch64")
    sysroot = prefix / "aarch64-conda-linux-gnu/sysroot"
    packager.run(qemu, "-L", sysroot, prefix / "bin/sample").succeeded(GREETING)


def test_a_recipe_needs_no_python(plain_report):
    assert "//bazel_toolchain:cc_cf_toolchain" in plain_report["labels"]
    assert "py_toolchain" not in plain_report["labels"]


def test_labels_and_exports_are_those_of_conda_forge(packager, request, tmp_path):
    if not list(packager.channel.glob("*/bazel-toolchain-*")):
        pytest.skip("the conda mirror has no bazel-toolchain")
    ours = request.getfixturevalue("plain_report")
    theirs = packager.build_sample(tmp_path, toolchain="bazel-toolchain", scope="plain")

    def lines(report, name, private):
        return {line for line in report[name].splitlines() if not re.search(private, line)}

    parts = r":(cc-compiler-.*|cc_wrapper|compiler_deps|empty)$"
    assert len(lines(theirs, "labels", parts)) >= 8
    assert lines(theirs, "labels", parts) <= lines(ours, "labels", parts)
    # Theirs also squeezes the spaces out of the flags, and changes folder.
    incidental = r"^(PATH|OLDPWD|SHELLOPTS|\w+FLAGS)="
    assert "TARGET_CPU=k8" in theirs["exports"]
    assert lines(ours, "exports", incidental) == lines(theirs, "exports", incidental)
    assert "BUILD_PREFIX/lib" in rpaths(theirs)


def test_the_package_builds_the_demo_for_an_ordinary_user(packager):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        home = Path(name)
        packager.install(home / "env", "--copy", "crosstie")
        for part in ("scripts", "examples", "tests/standins"):
            files.write(home / "checkout", {part: CHECKOUT / part})
        bazel, tools = installed("bazel-7.7.1"), TOOLS
        user = []
        if os.stat("/").st_uid == os.getuid() == 0:
            # Another user cannot enter root's home, where the tools are.
            tools = home / "tools"
            (tools / bazel.name).mkdir(parents=True)
            subprocess.run(["chown", "-R", "nobody", home], check=True)
            script = 'mount --bind "$1" "$2" && shift 2 && exec "$@"'
            user = ["unshare", "--mount", "sh", "-c", script, "sh", bazel, tools / bazel.name]
            user += ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
        env = {"PATH": SYSTEM_PATH, "HOME": home, "CROSSTIE_SCRATCH": home, "CROSSTIE_TOOLS": tools}
        env["CROSSTIE_PREFIX"] = home / "env"
        demo = command.run(*user, home / "checkout/scripts/demo.sh", env=env, cwd=home)
        demo.succeeded("vendored LLVM 19", "Same project, same shell")
