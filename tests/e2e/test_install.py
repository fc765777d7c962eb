"""crosstie installs like any Unix tool, and needs nothing from its checkout afterwards."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from harness import CHECKOUT, installed, on, program
from harness.files import remove
from harness.tools import PREFIX, SYSTEM_PATH, TOOLS
from sites import dynamic, scripted_bazel

CLIENT = r"""
    #include <crosstie.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>

    int main(int argc, char **argv) {
        char *error;
        close(STDIN_FILENO); /* as a daemon does */
        ct_toolchain *toolchain = ct_toolchain_load(argv[1], &error);
        const char *const *args = (const char *const *)argv + 3;
        ct_plan *plan = toolchain ? ct_plan_create(toolchain, argv[2], args, NULL, &error) : NULL;
        if (!plan) {
            puts(error);
            free(error);
        }
        for (int list = 0; plan && list < 3; list++) {
            const char *const *word = (list == 0   ? ct_plan_command
                                       : list == 1 ? ct_plan_environment
                                                   : ct_plan_reasons)(plan);
            while (*word)
                printf("%s|", *word++);
            puts("");
        }
        ct_plan_free(plan);
        ct_toolchain_free(toolchain);
        return !plan;
    }
"""


def test_a_program_compiles_against_the_library_with_pkg_config(site):
    site.write({"client.c": CLIENT})
    flags = site.run(
        "pkg-config", "--cflags", "--libs", "crosstie", env={"PKG_CONFIG_PATH": PREFIX / "lib/pkgconfig"}
    )
    site.run(
        "gcc", "-fsanitize=address", "client.c", *flags.succeeded().stdout.split(), "-o", "client"
    ).succeeded()
    site.generate(env={"CXXFLAGS": "-DSITE"}).succeeded()
    for path in ("crosstie_toolchain", "crosstie_toolchain/toolchain.yaml"):
        site.run("./client", path, "cc", "-c", "a.cc").succeeded(
            r"^/usr/bin/g\+\+\|-DSITE\|-c\|a.cc\|", r"PATH=/usr/bin", "from CXXFLAGS"
        )
    site.run("./client", "crosstie_toolchain", "cc", "-nostdinc", "-c", "a.c").succeeded()
    site.run("gcc", "-fPIC", "-shared", "client.c", *flags.stdout.split(), "-o", "plugin.so").succeeded()
    site.run("./client", "crosstie_toolchain", "cc", "@absent").failed("response file absent", status=1)
    site.run("./client", "absent", "cc").failed("cannot read the toolchain", status=1)


def test_a_tilde_that_the_shell_left_in_the_prefix_is_the_home(site):
    shown = site.run("make", "-n", "install", "PREFIX=~/.local", cwd=CHECKOUT).succeeded(
        f"{site.env['HOME']}/.local"
    )
    assert "~" not in shown.stdout


def clone_checkout(site, folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout, so there is nothing to clone")
    site.run(program("git"), "clone", "-q", f"file://{CHECKOUT}", folder).succeeded()


@pytest.fixture
def home(site):
    """A folder that an ordinary user owns, and a way to run commands there as that user."""
    folder = Path(
        tempfile.mkdtemp(prefix="crosstie-user.", dir=os.environ.get("CROSSTIE_SCRATCH", "/var/tmp"))
    )
    # In a user namespace, root is the ordinary user who started the tests.
    is_root = Path("/proc/self/uid_map").read_text().split()[2] != "1" and os.geteuid() == 0
    become = ("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") if is_root else ()
    tools = folder / "tools"
    tools.mkdir()
    site.run("mount", "--bind", TOOLS, tools).succeeded()
    if is_root:
        shutil.chown(folder, 65534, 65534)

    def run(*argv, cwd=".", **env):
        env = {"PATH": SYSTEM_PATH, "HOME": folder, "CROSSTIE_TOOLS": tools, **env}
        return site.run_bare(*become, *argv, env=env, cwd=folder / cwd).succeeded()

    yield folder, run
    site.run("umount", tools).succeeded()
    remove(folder)


@pytest.mark.usefixtures("machine")
def test_an_ordinary_user_installs_from_an_archive_and_builds_the_demo(site, home):
    folder, run = home
    clone_checkout(site, folder / "clone")
    site.run("chown", "-R", f"--reference={folder}", folder / "clone").succeeded()
    run("make", "dist", cwd="clone")
    run("mkdir", "archive")
    run(
        "tar",
        "-xf",
        next(folder.glob("clone/build/crosstie-*.tar.gz")),
        "--strip-components=1",
        cwd="archive",
    )
    run(
        "make", "-j2", "install", "CFLAGS=-O0", f"DESTDIR={folder}/from archive", "prefix=/opt", cwd="archive"
    )
    run("cp", "-R", "--parents", "scripts", "examples", "tests/standins", folder, cwd="archive")
    run("mv", "from archive/opt", "moved")
    run("rm", "-r", "clone", "archive", "from archive")
    shown = run("scripts/demo.sh", CROSSTIE_PREFIX=folder / "moved").stdout.splitlines()
    assert len(shown) <= 24
    assert max(map(len, shown)) <= 110


@pytest.mark.parametrize("variable", ["DEB_BUILD_ARCH", "SPACK_SHORT_SPEC"])
def test_under_a_packagers_tool_make_installs_nothing_and_takes_its_prefix(site, variable):
    def planned(*arguments, **env):
        return site.run("make", "-n", "MAKE=:", *arguments, cwd=CHECKOUT, env=env).succeeded().stdout

    assert "setup.sh" in planned("test")
    assert "setup.sh" not in planned("test", "all", "install", **{variable: "x"})
    assert "run-tests.sh" in planned("test", **{variable: "x"})
    assert '"/stage/usr/bin"' in planned("install", "prefix=/usr", "DESTDIR=/stage", PREFIX="/elsewhere")


@on("7")
def test_each_install_by_pip_builds_a_project_once_the_checkout_is_gone(ws):
    clone = ws.host / "clone"
    clone_checkout(ws, clone)
    env = {"CFLAGS": "-O0", "CROSSTIE_TOOLS": TOOLS, "PIP_NO_INDEX": 1, "PIP_FIND_LINKS": installed("wheels")}
    ws.run("make", "-s", "dist", cwd=clone).succeeded()
    ws.run("scripts/wheel.sh", "build", cwd=clone, env=env).succeeded("manylinux")
    origins = {"git": f"git+file://{clone}", "archive": next(clone.glob("build/*.tar.gz"))}
    for name, origin in {**origins, "wheel": next(clone.glob("build/*.whl"))}.items():
        ws.run(installed("venv/bin/python3"), "-m", "venv", ws.host / name).succeeded()
        ws.run(ws.host / name / "bin/pip", "install", "--no-cache-dir", origin, env=env).succeeded()
    remove(clone)

    ws.library("answer", "int answer(void) { return 0; }")
    ws.env["LIBRARY_PATH"] = ws.host / "answer/lib"
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"], linkopts = ["-lanswer"])'})
    ws.write({"a.c": "int answer(void);\nint main(void) { return answer(); }"})
    ws.stock("build", "//:a").failed("-lanswer")
    for name in (*origins, "wheel"):
        path = {"PATH": f"{ws.host / name}/bin:{ws.server.bin}:{SYSTEM_PATH}"}
        ws.run("crosstie", "bazel", "build", "//:a", env=path).succeeded()
        assert f"{ws.host / name}/share" in (ws.toolchain / "bazelrc").read_text()
        conda = {"CC": "gcc", "CXX": "g++", "HOST": "x86_64-conda-linux-gnu", "CONDA_PREFIX": ws.host / name}
        ws.run("gen-bazel-toolchain", env=path | conda).succeeded("//bazel_toolchain")
    assert dynamic(ws, ws.host / "wheel/bin/crosstie", "NEEDED") == []


def test_a_moved_installation_is_found_on_path_or_named(site):
    site.prepend_path(scripted_bazel(site, "bin/bazel", "echo real").parent)
    site.env["PATH"] = site.env["PATH"].replace(f"{PREFIX}/bin:", "")
    first = site.install("", {"first": PREFIX}) / "first"
    site.run(first / "bin/crosstie", "generate").succeeded()
    moved = first.rename(site.host / "moved")
    site.run(site.toolchain / "bin/bazel", "build").failed(f"{first}/bin/crosstie is gone", status=2)
    site.prepend_path(moved / "bin")
    site.run(site.toolchain / "bin/bazel", "build").succeeded("^real$")


@pytest.mark.parametrize("home", ["", "/proc/none"])
def test_a_check_needs_no_home_that_can_be_written(site, home):
    site.prepend_path(scripted_bazel(site, "bin/bazel", "echo real").parent)
    env = {"HOME": home, "XDG_CACHE_HOME": ""}
    site.crosstie("check", env=env).succeeded("0 failed")
    site.crosstie("bazel", "build", env=env).succeeded("^real$")
