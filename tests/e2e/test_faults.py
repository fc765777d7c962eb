"""Whatever happens to generation or to an action, what is left behind is whole."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from harness import on, product
from harness.files import remove
from harness.machine import mounted
from sites import wait_until


def generate(site, name):
    return site.generate(env={"CFLAGS": f"-DNAME={name}"})


def visible(package):
    """All that Bazel would read, and the parts that it names."""
    generation = (package / "current").resolve()
    folders = [generation, *(package / name for name in (generation / "parts").read_text().split())]
    entrances = {
        name: (package / name).resolve().relative_to(package) for name in ("BUILD.bazel", "bazelrc", "bin")
    }
    files = [path for folder in folders for path in folder.rglob("*") if not path.is_dir()]
    return entrances, {path.relative_to(package): path.stat().st_size for path in files}


def name_in(site):
    return site.cc("-E", "-P", "-x", "c", "-", stdin="NAME").succeeded().stdout.strip()


def folders(site, start):
    return list(site.toolchain.glob(f"{start}*"))


def test_a_kill_at_any_write_leaves_the_old_toolchain_or_the_new(site):
    killer = site.host / "killer.so"
    site.run(
        "gcc", "-shared", "-fPIC", Path(__file__).with_name("kill_at_each_write.c"), "-o", killer
    ).succeeded()
    for name in ("oldest", "older", "old"):
        generate(site, name).succeeded()
    old, backup, wreck = visible(site.toolchain), site.host / "backup", site.host / "wreck"
    site.run("cp", "-a", site.toolchain, backup).succeeded()

    env = {**site.env, "CFLAGS": "-DNAME=new", "LD_PRELOAD": killer, "TMPDIR": site.host}
    command = [product(), "generate", "--bazel-version", "7.7.1"]
    seen = []
    with subprocess.Popen(
        command, cwd=site.root, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        while run.stdout.readline() == "killed\n":
            seen.append(visible(site.toolchain))
            if len(seen) == 20:
                site.toolchain.rename(wreck)
            remove(site.toolchain)
            subprocess.run(["cp", "-al", backup, site.toolchain], check=True)
            print(file=run.stdin, flush=True)
    assert run.returncode == 0
    new = visible(site.toolchain)
    assert name_in(site) == "new"
    assert old != new
    assert len(seen) > 50
    assert seen == [old] * seen.count(old) + [new] * seen.count(new)
    assert seen[-1] == new

    remove(site.toolchain)
    wreck.rename(site.toolchain)
    assert folders(site, ".crosstie-draft-")
    assert name_in(site) == "old"
    generate(site, "new").succeeded()
    assert visible(site.toolchain) == new
    assert not folders(site, ".crosstie-draft-")


@pytest.mark.usefixtures("machine")
def test_a_full_disk_leaves_the_old_toolchain(site):
    with mounted("-t", "tmpfs", "-o", "size=16m", "small", site.toolchain):
        generate(site, "old").succeeded()
        with pytest.raises(OSError, match="No space"):
            (site.toolchain / "filler").write_bytes(bytes(16 << 20))
        generate(site, "new").failed("No space left", "make room", status=1)
        assert name_in(site) == "old"
        assert not folders(site, ".crosstie-draft-")


def test_sixteen_at_once_leave_one_whole_toolchain_and_no_pile(site):
    names = [f"n{number}" for number in range(16)]
    with ThreadPoolExecutor(len(names)) as pool:
        for result in pool.map(lambda name: generate(site, name), names):
            result.succeeded()
    assert name_in(site) in names
    assert f"-DNAME={name_in(site)}\n" in (site.toolchain / "toolchain.yaml").read_text()
    assert [len(folders(site, start)) for start in ("gen-", "cc-", "py-", ".crosstie-draft-")] == [2, 4, 1, 0]


@on("7")
def test_a_running_build_keeps_its_toolchain_and_the_cache_stays_right(ws):
    started, go = ws.host / "started", ws.host / "go"
    gate = f"touch {started}; until [ -e {go} ]; do sleep 0.1; done; touch $@"
    ws.write(
        {
            "BUILD": f"""
                genrule(name = "gate", outs = ["gate.h"], cmd = "{gate}")
                cc_binary(name = "say", srcs = ["say.c", "gate.h"])
            """,
            "say.c": "int main(void) { return NAME; }",
        }
    )
    build = ("build", "//:say", "--spawn_strategy=local", f"--disk_cache={ws.host}/cache")
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(ws.bazel, *build, env={"CFLAGS": "-DNAME=1"})
        wait_until(lambda: started.exists() or first.done())
        others = [pool.submit(generate, ws, name) for name in (2, 3, 4)]
        assert not wait(others, timeout=3).done
        go.touch()
        first.result().succeeded()
        for other in others:
            other.result().succeeded()
    assert ws.run_bare(ws.output("say")).returncode == 1
    for name in (4, 1):
        ws.bazel(*build, env={"CFLAGS": f"-DNAME={name}"}).succeeded()
        assert ws.run_bare(ws.output("say")).returncode == name
    assert len(folders(ws, "gen-")) == 2


@pytest.fixture
def misbehaving(site):
    """A compiler that runs $MISCHIEF, if that is set, and a temporary folder to watch."""
    site.env["CC"] = site.script("gcc", 'eval "$MISCHIEF"\nexec /usr/bin/gcc "$@"')
    site.script("g++", 'eval "$MISCHIEF"\nexec /usr/bin/g++ "$@"')
    site.write({"a.c": "int a;"})
    site.generate().succeeded()
    (site.host / "tmp").mkdir()
    return site.host / "tmp"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_a_signal_ends_the_compiler_and_its_children_and_leaves_no_file(site, misbehaving):
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        pids = site.host / number.name
        env = {"TMPDIR": misbehaving, "MISCHIEF": f"sh -c 'echo $PPID $$ >{pids}; exec sleep 600'"}
        command = ["env", "--default-signal", site.toolchain / "bin/cc", "-c", "a.c"]
        with subprocess.Popen(command, cwd=site.root, env=env) as wrapper:
            wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))  # noqa: B023
            assert list(misbehaving.iterdir())
            wrapper.send_signal(number)
        assert wrapper.returncode == -number
        wait_until(lambda: not any(map(is_running, pids.read_text().split())))  # noqa: B023
        assert not list(misbehaving.iterdir())


def test_the_wrapper_ends_as_the_compiler_did(site, misbehaving):
    for mischief, status in (
        ("kill -SEGV $$", -signal.SIGSEGV),
        ("kill -KILL $$", -signal.SIGKILL),
        ("exit 42", 42),
    ):
        for arguments in (("-c", "a.c"), ("a.o",)):
            assert site.cc(*arguments, env={"TMPDIR": misbehaving, "MISCHIEF": mischief}).returncode == status
    assert not list(misbehaving.iterdir())


def test_temporary_files_are_private(site, misbehaving):
    env = {"TMPDIR": misbehaving, "MISCHIEF": 'stat -c %a "$TMPDIR"/*'}
    assert site.cc("-c", "a.c", env=env).succeeded().stdout == "700\n"


def test_a_damaged_package_is_mended_and_an_unknown_format_refused(site):
    generate(site, "kept").succeeded()
    part = (site.toolchain / "bin/cc").resolve().parents[1]
    resolved = part / "resolved.yaml"
    resolved.write_text(resolved.read_text().replace("format: 1", "format: 99"))
    site.cc("--version").failed("has format version 99", "`crosstie generate`", status=1)
    os.unlink(part / "bin/ar")
    generate(site, "kept").succeeded()
    assert name_in(site) == "kept"
    assert (part / "bin/ar").exists()
