"""Probes say what they wait for, end with us, and leave nothing behind."""

import contextlib
import os
import signal
import subprocess

import pytest

from harness import on, product, program
from harness.machine import mounted
from test_faults import is_running, wait_until

GENERATE = ("generate", "--bazel-version", "7.7.1")


@contextlib.contextmanager
def hanging(site):
    """A generation whose compiler never answers, and the ids of that compiler's processes."""
    pids = site.host / "pids"
    pids.unlink(missing_ok=True)
    site.env["CC"] = site.script("stuck-cc", f"sleep 600 &\necho $$ $! >>{pids}\nwait")
    site.env["TMPDIR"] = site.host / "tmp"
    site.env["TMPDIR"].mkdir(exist_ok=True)
    command = ["env", "--default-signal", product(), *GENERATE]
    with subprocess.Popen(
        command, cwd=site.root, env=site.env, stderr=subprocess.PIPE, text=True
    ) as generation:
        try:
            wait_until(pids.exists)
            yield generation
        finally:
            generation.kill()
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))


def test_a_probe_that_hangs_is_named_and_ends_with_us(site):
    with hanging(site) as generation:
        assert generation.stderr.readline().startswith(
            f"crosstie: waiting up to 120 seconds for {site.env['CC']} "
        )
        generation.terminate()
        assert generation.wait() == -signal.SIGTERM
    assert not list(site.env["TMPDIR"].iterdir())
    assert not list(site.toolchain.glob("*-*"))


def test_probes_end_even_when_we_are_killed(site):
    with hanging(site) as generation:
        generation.kill()
        assert generation.wait() == -signal.SIGKILL


def test_a_signal_ends_the_second_run_of_the_preprocessor(site):
    started = site.host / "started"
    body = f'case "$*" in *" -M "*slow.c*) touch {started}; exec sleep 600 ;; esac\nexec gcc "$@"'
    site.generate(env={"CC": site.script("cc", body), "CXX": "g++"}).succeeded()
    site.write({"slow.c": ""})
    with subprocess.Popen(
        [site.toolchain / "bin/cc", "-MMD", "-c", "slow.c"], cwd=site.root, env={}
    ) as wrapper:
        wait_until(started.exists)
        wrapper.terminate()
        assert wrapper.wait(timeout=300) == -signal.SIGTERM


@pytest.mark.usefixtures("machine")
def test_a_full_tmpdir_is_not_blamed_on_the_compiler(site):
    with mounted("-t", "tmpfs", "-o", "size=8k", "small", site.host / "small") as small:
        site.generate(env={"TMPDIR": small}).failed(f"no room in {small}", "TMPDIR", status=1)


def test_failed_generations_leave_no_parts(site):
    site.generate().succeeded()
    before = sorted(site.toolchain.iterdir())
    site.write({"crosstie.yaml": "repositories: {site: [nothing-of-the-kind]}"})
    site.generate(env={"CFLAGS": "-DNEW"}).failed("nothing-of-the-kind")
    (site.root / "crosstie.yaml").unlink()
    site.generate(env={"CFLAGS": "-DNEW", "LDFLAGS": "-lmissing"}).failed("cannot link")
    assert sorted(site.toolchain.iterdir()) == before


@on("7")
def test_a_read_only_workspace_builds(ws):
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"])', "a.c": "int main(void) { return STATUS; }"})
    ws.env["CFLAGS"] = "-DSTATUS=0"
    ws.generate().succeeded()
    as_user = [program("setpriv"), "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    ws.run("chmod", "-R", "a-w", ws.root).succeeded()
    try:
        ws.run(*as_user, product(), "generate", env={"UNRELATED": "1"}).succeeded()
        ws.run(*as_user, product(), "bazel", "run", "//:a", env={"CFLAGS": "-DSTATUS=42"}).failed(
            "Running", status=42
        )
    finally:
        ws.run("chmod", "-R", "u+w", ws.root).succeeded()
