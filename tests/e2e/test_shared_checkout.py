"""Several shells, an editor and other users in one checkout."""

import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import on, product
from sites import scripted_bazel, wait_until


@contextlib.contextmanager
def started(site, log, *argv, env=None):
    """A command that runs meanwhile, with its output in a file."""
    with log.open("w") as output:
        env = {**site.env, **(env or {})}
        with subprocess.Popen(argv, cwd=site.root, env=env, stdout=output, stderr=output) as process:
            try:
                yield process
            except BaseException:
                process.kill()
                raise


def remembered_value(site):
    """What plain `bazel` would compile V as, from any environment."""
    site.run(site.toolchain / "bin/bazel", "info").succeeded()
    return site.cc("-E", "-P", "-x", "c", "-", stdin="V").succeeded().stdout.strip()


@on("7")
def test_two_shells_that_wait_for_one_server_get_their_own_flags(ws):
    busy, go = ws.host / "busy", ws.host / "go"
    gate = f"touch {busy}; until [ -e {go} ]; do sleep 0.1; done; touch $@"
    ws.write(
        {
            "BUILD": f"""
                cc_binary(name = "app", srcs = ["app.c"])
                genrule(name = "slow", outs = ["s"], local = True, cmd = "{gate}")
            """,
            "app.c": "int main(void) { return V; }",
        }
    )
    with contextlib.ExitStack() as stack:

        def shell(value, *arguments):
            log = ws.host / f"log{value}"
            command = (product(), "bazel", *arguments)
            return log, stack.enter_context(started(ws, log, *command, env={"CFLAGS": f"-DV={value}"}))

        shell(0, "build", "//:slow")
        wait_until(busy.exists)
        waiting = [shell(value, "run", "//:app") for value in (11, 12)]
        wait_until(lambda: all("Another command" in log.read_text() for log, _ in waiting))
        go.touch()
    assert [process.returncode for _, process in waiting] == [11, 12]


def test_a_killed_build_takes_bazel_along_and_holds_nothing(site):
    pid_file = site.host / "pid"
    body = (
        f'case "$*" in *build) echo $$ >{pid_file}.new; mv {pid_file}.new {pid_file}; exec sleep 300 ;; esac'
    )
    site.prepend_path(scripted_bazel(site, "real/bazel", body).parent)
    with started(site, site.host / "log", product(), "bazel", "build") as build:
        wait_until(pid_file.exists)
        impatient = site.crosstie("bazel", "--noblock_for_lock", "info", env={"CFLAGS": "-DV=2"})
        impatient.failed(rf"Another command \(pid={build.pid}\)", "--noblock_for_lock", "--out", status=1)
        site.crosstie("bazel", "info").succeeded()
        build.send_signal(signal.SIGKILL)
    assert "Another command" not in site.crosstie("bazel", "info", env={"CFLAGS": "-DV=2"}).succeeded().log
    state = site.run("cat", f"/proc/{pid_file.read_text().strip()}/stat").stdout
    assert not state or ") Z " in state


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        (("check",), "-DV=3"),
        (("repos", "//:a"), "-DV=3"),
        (("compdb", "//:a"), "-DV=3"),
        (("compdb", "--action_env=CFLAGS=-DV=3", "//:a"), "-DV=2"),
        (("fetch", "bundle", "//:a"), "-DV=2"),
    ],
)
def test_a_command_that_only_looks_leaves_the_shells_toolchain(site, command, flags):
    site.prepend_path(scripted_bazel(site, "real/bazel", "").parent)
    site.crosstie("wrap", env={"CFLAGS": "-DV=2"}).succeeded()
    before = (site.toolchain / "current").readlink()
    site.crosstie(*command, env={"CFLAGS": flags})
    assert (site.toolchain / "current").readlink() == before
    assert remembered_value(site) == "2"
    site.crosstie("bazel", "info", env={"CFLAGS": "-DV=3"}).succeeded()
    assert remembered_value(site) == "3"


@pytest.mark.parametrize(
    ("built_with", "looked_with"), [("--repo_env=CFLAGS=-DV=2", "-k"), ("-k", "--remote_executor=unused")]
)
def test_looking_leaves_a_toolchain_that_bazels_flags_shaped(site, built_with, looked_with):
    site.prepend_path(scripted_bazel(site, "real/bazel", "").parent)
    site.crosstie("bazel", "build", built_with, "//:a").succeeded()
    before = (site.toolchain / "current").readlink()
    site.crosstie("compdb", built_with, "//:a")
    assert not (site.toolchain / "aside").exists()
    site.crosstie("compdb", looked_with, "//:a")
    assert (site.toolchain / "aside").exists()
    assert (site.toolchain / "current").readlink() == before


def test_a_wrapped_checkout_follows_crosstie_to_a_new_prefix(site):
    site.prepend_path(scripted_bazel(site, "real/bazel", "").parent)
    old = site.host / "old"
    shutil.copytree(Path(shutil.which("crosstie", path=site.env["PATH"])).parent.parent, old, symlinks=True)
    site.run(old / "bin/crosstie", "wrap", env={"CFLAGS": "-DV=2"}).succeeded()
    shutil.rmtree(old)
    site.run("tools/bazel", "info").succeeded()
    assert remembered_value(site) == "2"


@on("7")
def test_an_editors_compdb_does_not_change_what_an_imported_rc_file_builds(ws):
    ws.write(
        {"BUILD": 'cc_binary(name = "app", srcs = ["app.c"])', "app.c": "int main(void) { return V + W; }"}
    )
    ws.generate(env={"CFLAGS": "-DV=20"}).succeeded()
    ws.write({".bazelrc": "import %workspace%/crosstie_toolchain/bazelrc\nbuild '--copt=-DW=(1 + 1)'"})
    ws.crosstie("compdb", "//:app", env={"CFLAGS": "-DV=30"}).succeeded()
    entries = (ws.root / "compile_commands.json").read_text()
    assert '"-DV=30"' in entries
    assert '"-DW=(1 + 1)"' in entries
    assert ws.stock("run", "//:app").returncode == 22


def test_a_program_under_bazel_run_takes_any_number_of_arguments(site):
    program = site.script("program", "set -- " + "argument " * 20000 + "\necho $#")
    body = f'cp {program} "${{3#*=}}"'
    site.prepend_path(scripted_bazel(site, "real/bazel", body).parent)
    assert site.crosstie("bazel", "run", "//:a").succeeded().stdout == "20000\n"


def test_a_program_under_bazel_run_keeps_its_own_shell(site):
    inner = f"""
        CFLAGS=-DV=3 {product()} generate >&2
        bazel info && echo V | {site.toolchain}/bin/cc -E -P -x c -
    """
    body = f'case "$3" in --script_path=*) cp {site.script("program", inner)} "${{3#*=}}" ;; esac'
    site.prepend_path(scripted_bazel(site, "real/bazel", body).parent)
    assert site.crosstie("bazel", "run", "//:a", env={"CFLAGS": "-DV=2"}).succeeded().stdout == "2\n"


@pytest.mark.parametrize("options", [(), ("--bazel-version=7.7.1",)])
def test_a_bazel_that_leads_back_to_crosstie_is_refused(site, options):
    calls = site.host / "calls"
    body = f"""echo >>{calls}; [ "$(wc -l <{calls})" -lt 9 ] || exit 9
        exec {product()} {" ".join(options)} bazel "$@"
    """
    site.prepend_path(site.script("mine/bazel", body).parent)
    site.run("bazel", "build").failed("mine/bazel leads back to crosstie", "crosstie wrap")
    assert len(calls.read_text()) <= 3


def reads_as_another_user(site, path):
    """The path is relative, since the folders above the workspace are this user's alone."""
    try:
        done = subprocess.run(
            ["cat", path], cwd=site.root, user=65534, group=65534, capture_output=True, check=False
        )
    except OSError:
        pytest.skip("a second user needs root, or a namespace with more than one id")
    return done.returncode == 0


@pytest.mark.parametrize(
    ("options", "env"),
    [
        (("--keep-env", "MY_TOKEN"), {"MY_TOKEN": "open-sesame"}),
        ((), {"MY_TOKEN": "open-sesame", "CFLAGS": "-DGREETING=open-sesame"}),
        ((), {"CFLAGS": "-DDB_PASSWORD=open-sesame"}),
    ],
)
def test_a_package_with_a_secret_is_its_owners_alone(site, options, env):
    previous = os.umask(0o022)
    try:
        site.root.chmod(0o755)
        site.generate().succeeded()
        assert reads_as_another_user(site, "crosstie_toolchain/toolchain.yaml")
        assert "open-sesame" not in site.generate(*options, env=env).succeeded().log
    finally:
        os.umask(previous)
    assert "open-sesame" in (site.toolchain / "toolchain.yaml").read_text()
    assert "open-sesame" not in (site.toolchain / "bazelrc").read_text()
    assert not reads_as_another_user(site, "crosstie_toolchain/toolchain.yaml")


def test_bin_bazel_gives_a_secret_to_actions_and_to_no_command_line(site):
    site.prepend_path(scripted_bazel(site, "real/bazel", "cat /proc/$PPID/cmdline").parent)
    site.crosstie("generate", "--keep-env", "MY_TOKEN", env={"MY_TOKEN": "open-sesame"}).succeeded()
    ran = site.run(site.toolchain / "bin/bazel", "build").succeeded("--recorded.MY_TOKEN")
    assert "open-sesame" not in ran.log
    assert "MY_TOKEN=open-sesame" in (site.toolchain / "toolchain.yaml").read_text()


def test_flags_that_nobody_asked_for_reach_no_file_with_a_login(site):
    env = {
        "CMAKE_ARGS": "-DDB_PASSWORD:STRING=FAKE",
        "CURL_OPTS": "-u me:FAKE",
        "CONDA_ARGS": "-c https://conda.invalid/t/FAKE/channel",
        "NPM_TOKEN": "npm-FAKE",
        "MESON_ARGS": "-Dgreeting=npm-FAKE",
        "FFLAGS": "-O2 -fplain",
    }
    site.generate(env=env).succeeded()
    assert "-fplain" in (site.toolchain / "bazelrc").read_text()
    assert site.run("grep", "-r", "FAKE", site.toolchain).returncode == 1
