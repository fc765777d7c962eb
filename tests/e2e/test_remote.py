"""Bazel's own remote worker and cache, on a machine that has the site's software but not the checkout."""

import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

from cases import python_tool, shadowed_header, site_python
from harness import command, not_set_up, on, program

SERVER = Path("/usr/share/bazel/A-server.jar")
SOURCES = Path("/usr/src/bazel-bootstrap/src/tools/remote/src/main")


@pytest.fixture(scope="module")
def worker_classes(tmp_path_factory):
    if not SERVER.exists() or not SOURCES.exists():
        not_set_up("Debian's bazel-bootstrap-data or bazel-bootstrap-source is not installed")
    # The worker listens on every interface.
    if not os.environ.get("CROSSTIE_OFFLINE"):
        pytest.skip("a private network namespace cannot be had here")
    folder = tmp_path_factory.mktemp("worker-classes")
    javac = (program("javac"), "-nowarn", "-proc:none", "-cp", SERVER, "-d", folder)
    command.run(*javac, *SOURCES.rglob("*.java"), env={}, cwd=folder).succeeded()
    return folder


@pytest.fixture
def start_worker(ws, worker_classes):
    """Starts a worker that cannot see the workspace, and returns its address."""
    workers = []

    def start():
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
        opens = [f"--add-opens=java.base/java.{package}=ALL-UNNAMED" for package in ("lang", "nio")]
        java = [
            program("java"),
            *opens,
            "-XX:TieredStopAtLevel=1",
            "-Dio.bazel.EnableJni=0",
            "-cp",
            f"{worker_classes}:{SERVER}",
        ]
        worker = [
            "com.google.devtools.build.remote.worker.RemoteWorker",
            f"--listen_port={port}",
            f"--cas_path={ws.install('cas', {'.keep': ''})}",
            f"--work_path={ws.install('work', {'.keep': ''})}",
        ]
        hidden = ["unshare", "--mount", "sh", "-c", hide, "sh", ws.root, ws.server.output_base]
        ws.server.output_base.mkdir(exist_ok=True)
        workers.append(subprocess.Popen([*hidden, *java, *worker], cwd="/"))
        while workers[-1].poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"grpc://127.0.0.1:{port}"
            time.sleep(0.2)
        pytest.fail("the worker did not start")

    yield start
    for worker in workers:
        worker.kill()
        worker.wait()


@on("7")
def test_builds_run_remotely_and_a_second_checkout_shares_them(ws, machine, start_worker, private_ws):
    shadowed_header.set_up(ws, machine)
    cxx = (ws.root / "BUILD").read_text()
    python_tool.set_up(ws, machine)
    ws.append("BUILD", cxx)
    address = start_worker()
    targets = (*python_tool.COMMAND, "//:new_api")
    remotely = (f"--remote_executor={address}", "--spawn_strategy=remote")

    assert ws.bazel(*targets, *remotely).succeeded().runners == {"remote"}
    assert ws.run_bare(ws.output("new_api")).succeeded().stdout == "19 neighbour\n"
    for output in python_tool.OUTPUTS:
        assert ws.output(output).read_text() == site_python.prefix(ws)

    second = private_ws(ws.flavour)
    second.write(
        {path.name: path for path in ws.root.iterdir() if not path.name.startswith(("bazel-", "crosstie"))}
    )
    second.env = {**ws.env, "HOME": second.env["HOME"], "USER": "another"}
    cached = second.crosstie(
        "--bazel", second.server.bin / "bazel", "bazel", *targets, f"--remote_cache={address}"
    )
    assert cached.succeeded().runners == {"remote cache hit"}

    # Plain Bazel does not generate again, so to the worker's wrapper the compiler is simply another one.
    plain = ("--bazelrc=crosstie_toolchain/bazelrc", "build", "//:old_api", *remotely)
    ws.script("bin/g++", 'exec /usr/bin/g++ -DOTHER "$@"')
    ws.stock(*plain).failed(r"crosstie: the compiler .*/bin/g\+\+ has changed")
    ws.env["CXX"].unlink()
    ws.stock(*plain).failed(r"crosstie: the compiler .*/bin/g\+\+ is gone")
