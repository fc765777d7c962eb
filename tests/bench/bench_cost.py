"""What crosstie costs, beside its peers. Run by `make bench`; it prints figures and asserts none of them."""

import json
import os
import platform
import re
import resource
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness import CHECKOUT, installed, on, product, program
from sites import spack_wrappers

sys.path.append(str(CHECKOUT / "tests/real"))
from projects import BUILD_TIMEOUT, set_up_abseil, set_up_llvm

SOURCE = "".join(
    f"#include <{name}>\n" for name in ("algorithm", "iostream", "map", "memory", "string", "vector")
)


def seconds_so_far(ws):
    """The clock, and the CPU of the commands that we waited for, of Bazel's server, and of its actions."""
    pid = (ws.server.output_base / "server/server.pid.txt").read_text()
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    server, actions = (sum(map(int, fields[at : at + 2])) / os.sysconf("SC_CLK_TCK") for at in (11, 13))
    return time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), server, actions


def report(what, figure):
    print(f"\n{what:62} {figure}", end="", file=sys.__stdout__, flush=True)


def measure(site, commands, runs=25, rounds=30, env=None):
    """Each command's CPU and wall milliseconds, from the round in which it was least disturbed."""
    results = site.host / "results.json"
    lines = [shlex.join(map(str, command)) for command in commands]
    seen = []
    for _ in range(rounds):
        hyperfine = (program("hyperfine"), "-N", "--warmup=2", f"--runs={runs}", "--export-json", results)
        site.run_bare(*hyperfine, *lines, env=env, timeout=BUILD_TIMEOUT).succeeded()
        seen.append(
            [
                (1000 * (each["user"] + each["system"]), 1000 * each["median"])
                for each in json.loads(results.read_text())["results"]
            ]
        )
    return [(min(cpu for cpu, _ in times), min(wall for _, wall in times)) for times in zip(*seen)]


def peak_memory(site, *command, env=None):
    return int(site.run_bare(program("time"), "-f", "%M", *command, env=env).stderr.split()[-1]) / 1024


def own_cpu(process):
    """Waits for a process without reaping it, and returns the seconds that it, less its children, ran."""
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def watch_memory(process):
    """Its peak in megabytes, once it has ended. wait4 would give the peak of the programs that it ran."""
    kilobytes = 0
    while peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
        kilobytes = max(kilobytes, int(peak[1]))  # an exec starts it again
        time.sleep(0.01)
    return kilobytes / 1024


def compile_arguments(site, scale=1):
    folders = [f"external/repository_{number}/include" for number in range(25 * scale)]
    site.write({f"{folder}/a.h": "" for folder in folders})
    flags = [
        word
        for folder in folders
        for word in ("-iquote", folder, "-isystem", folder, f"-DHAVE_{len(folder)}")
    ]
    flags += [f"-Wno-warning-{number}" for number in range(18 * scale)]
    return [*flags, "-MD", "-MF", "a.d", "-c", "a.cc", "-o", "a.o"]


@pytest.fixture
def idle(site):
    """A site whose compiler does nothing, and the environment in which it does so."""
    compiler = site.host / "g++"
    site.run("gcc", "-O2", Path(__file__).with_name("nothing.c"), "-o", compiler).succeeded()
    (site.host / "gcc").hardlink_to(compiler)
    site.env.update(CC=site.host / "gcc", CXX=compiler)
    site.write({"a.cc": SOURCE})
    site.run("g++", "-M", "-MF", "real.d", "a.cc").succeeded()
    return {"DEPFILE": "real.d", "CCACHE_DISABLE": "1", "CCACHE_DIR": site.host, "TMPDIR": site.host}


def easybuild_wrapper(site, compiler):
    """What EasyBuild puts before each compiler under --rpath, which is its default."""
    (scripts,) = installed("venv").glob("easybuild/scripts")
    values = {
        "orig_cmd": compiler,
        "python": sys.executable,
        "rpath_args_py": scripts / "rpath_args.py",
        "rpath_filter": "/lib.*,/usr.*",
        "rpath_include": "$ORIGIN",
        "rpath_wrapper_log": "/dev/null",
        "wrapper_dir": site.host / "easybuild",
    }
    return (
        site.install("easybuild", {"g++": (scripts / "rpath_wrapper_template.sh.in").read_text() % values})
        / "g++"
    )


def tensorflow_wrapper(site, compiler):
    """What TensorFlow's CUDA toolchain runs for every compile and link."""
    path = "third_party/gpus/crosstool/clang/bin/crosstool_wrapper_driver_is_not_gcc.tpl"
    text = re.sub(r"%\{\w+\}", str(compiler), installed(f"sources/tensorflow-sid/{path}").read_text())
    return site.install("tensorflow", {"gcc": "#!/usr/bin/python3\n" + text.split("\n", 1)[1]}) / "gcc"


def waiter_without_startup(site, compiler):
    """glibc starts by asking the CPU about itself, and a virtual machine traps each question. This skips that."""
    source = f"""
        #include <sys/syscall.h>
        #include <unistd.h>
        void start(long *stack) {{
            char **argv = (char **)stack + 1;
            *argv = "{compiler}";
            if (!vfork()) syscall(SYS_execve, *argv, argv, argv + *stack + 1);
            syscall(SYS_wait4, -1, 0, 0, 0);
            syscall(SYS_exit, 0);
        }}
        __asm__(".globl _start; _start: mov %rsp, %rdi; call start");
        """
    flags = ("-static", "-nostartfiles", "-fno-stack-protector", "-O2")
    site.run("gcc", *flags, "-xc", "-", "-o", site.host / "bare", stdin=source).succeeded()
    return site.host / "bare"


def test_one_call(site, idle):
    compiler, wrapper = site.env["CXX"], site.toolchain / "bin/cc"
    python = site.install(
        "", {"wrapper.py": f"#!/usr/bin/python3 -S\nimport os, sys\nos.execv('{compiler}', sys.argv)"}
    )
    # The least that any wrapper costs: one that execs, and one that waits, as an audit must.
    for name, body in (
        ("execs", "execv(*argv, argv);"),
        ("waits", "if (!vfork()) execv(*argv, argv); wait(0);"),
    ):
        source = f'#include <sys/wait.h>\n#include <unistd.h>\nint main(int n, char **argv) {{ *argv = "{compiler}"; {body} }}'
        site.run("gcc", "-static", "-O2", "-xc", "-", "-o", site.host / name, stdin=source).succeeded()
    peers = {
        "an empty static program that execs": [site.host / "execs"],
        "an empty static program that waits": [site.host / "waits"],
        "ccache, switched off": [program("ccache"), compiler],
        "a one-line shell wrapper": [site.script("wrapper.sh", f'exec {compiler} "$@"')],
    }
    if platform.machine() == "x86_64":
        peers["one that waits, without glibc's start-up"] = [waiter_without_startup(site, compiler)]
    slow_peers = {
        "a two-line Python wrapper": [python / "wrapper.py"],
        "EasyBuild's": [easybuild_wrapper(site, compiler)],
        "TensorFlow's": [tensorflow_wrapper(site, compiler)],
    }
    their_env = {**idle, "PATH": "/usr/bin:/bin"}
    if "CROSSTIE_SPACK_WRAPPER" in os.environ:
        variables = spack_wrappers(site, compiler, compiler)
        slow_peers["Spack's"] = [variables["CXX"]]
        their_env |= variables
    objects = (
        f"bazel-out/k8-opt/bin/some/package/_objs/library/file_{number}.pic.o\n" for number in range(5000)
    )
    site.write({"link.params": "-UCROSSTIE_SITE_FLAGS\n-o\nprogram\n" + "".join(objects)})
    site.generate().succeeded()
    site.generate("--out", "stray", env={"CPATH": "/usr/lib/llvm-14/include"}).succeeded()
    hiding = {"crosstie, hiding LLVM": [site.root / "stray/bin/cc"]}
    for name, arguments, callers in (
        ("compile", compile_arguments(site), {"crosstie": [wrapper], **hiding, **peers}),
        ("link", ["@link.params"], {"crosstie": [wrapper], **peers}),
    ):
        (direct, _), *others = measure(
            site, [[*caller, *arguments] for caller in ([compiler], *callers.values())], env=idle
        )
        report(f"{name}: the direct call", f"{direct:.2f} ms CPU")
        for (caller, command), (cpu, _) in zip(callers.items(), others):
            memory = (
                f", {peak_memory(site, *command, *arguments, env=idle):.1f} MB"
                if "crosstie" in caller
                else ""
            )
            report(f"{name}: {caller}", f"{cpu / direct:.2f}x{memory}")
        commands = [[*caller, *arguments] for caller in ([compiler], *slow_peers.values())]
        (direct, _), *others = measure(site, commands, runs=3, rounds=4, env=their_env)
        for caller, (cpu, _) in zip(slow_peers, others):
            report(f"{name}: {caller}", f"{cpu / direct:.0f}x")
    report("load average", f"{os.getloadavg()[0]:.1f}")

    shim = site.toolchain / "bin/python3"
    (direct, _), (ours, _) = measure(
        site, [[each, "-S", "-c", "pass"] for each in ("/usr/bin/python3", shim)], runs=8
    )
    report("python_shim, against python3 -S -c pass", f"{ours / direct:.2f}x of {direct:.1f} ms CPU")


def test_ten_times_the_input(site, idle):
    def cost(arguments, depfile="real.d", package="crosstie_toolchain"):
        command = [site.root / package / "bin/cc", *arguments]
        return measure(site, [command], runs=10, rounds=12, env={**idle, "DEPFILE": depfile})[0][0]

    def modules(count):
        prefixes = [
            site.install(f"module{number}", {"include/a.h": "", "lib/a": ""}) for number in range(count)
        ]
        env = {
            name: ":".join(f"{each}/{folder}" for each in prefixes)
            for name, folder in (("CPATH", "include"), ("LIBRARY_PATH", "lib"))
        }
        generate = [product(), "generate", "--bazel-version=7.7.1", f"--out=modules{count}"]
        generating = measure(site, [generate], runs=2, rounds=1, env={**site.env, **env})[0][0]
        return cost(usual, package=f"modules{count}"), generating

    site.generate().succeeded()
    usual = compile_arguments(site)
    site.write({"tenfold.d": (site.root / "real.d").read_bytes() * 10})
    report("ten times the arguments", f"{cost(compile_arguments(site, 10)) / cost(usual):.1f}x")
    report("ten times the headers", f"{cost(usual, 'tenfold.d') / cost(usual):.1f}x")
    few, many = modules(50), modules(500)
    report("500 modules against 50", f"{many[0] / few[0]:.1f}x a compile, {many[1] / few[1]:.1f}x generate")


@on("7")
def test_generate_check_and_bazel(ws):
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"])', "a.c": "int main(void) { return 0; }"})
    generate, check = measure(
        ws, [[product(), "generate"], [product(), "check"]], runs=2, rounds=8, env=ws.env
    )
    report("crosstie generate, native gcc", f"{generate[1]:.0f} ms")
    report("crosstie check, no targets", f"{check[1]:.0f} ms")
    # Bazel's own time varies by more than ours, so its place is taken by a program that ends at once.
    ours = [product(), "--bazel=/bin/true", "--bazel-version=7.7.1", "bazel", "build", "//:a"]
    # hyperfine changes this variable for each run, and any change makes crosstie probe again.
    same = ["env", "-u", "HYPERFINE_RANDOMIZED_ENVIRONMENT_OFFSET"]
    direct, through = measure(ws, [[*same, "/bin/true"], [*same, *ours]], rounds=5, env=ws.env)
    report("crosstie bazel with nothing changed", f"{through[1] - direct[1]:.1f} ms more than Bazel")
    ws.write({"crosstie.yaml": "site: {watch: false}"})
    direct, through = measure(ws, [[*same, "/bin/true"], [*same, *ours]], rounds=5, env=ws.env)
    report("the same, with site.watch off", f"{through[1] - direct[1]:.1f} ms more than Bazel")
    (generate,) = measure(ws, [[product(), "generate"]], runs=2, rounds=8, env=ws.env)
    report("crosstie generate, with site.watch off", f"{generate[1]:.0f} ms")


@pytest.mark.parametrize("count", [50_000, 500_000])
def test_watching_the_site(site, count):
    """The headers come on top of the machine's own files."""
    include = site.host / "include"
    for number in range(count):
        folder = include / f"library{number // 500}/part{number // 25 % 20}"
        if number % 25 == 0:
            folder.mkdir(parents=True)
        (folder / f"header_{number}.h").write_text(f"int header_{number};\n" * 20)
    os.sync()
    ours = [product(), "--bazel=/bin/true", "--bazel-version=7.7.1", "bazel", "build"]
    site.run(*ours).succeeded()
    site.env["CPATH"] = include

    def once(what):
        start = time.monotonic()
        with subprocess.Popen(ours, cwd=site.root, env=site.env, stderr=subprocess.DEVNULL) as process:
            memory = watch_memory(process)
        assert process.returncode == 0
        report(f"{count} site files: {what}", f"{time.monotonic() - start:.2f} s, {memory:.0f} MB")

    once("the first run")
    same = ["env", "-u", "HYPERFINE_RANDOMIZED_ENVIRONMENT_OFFSET"]
    ((_, wall),) = measure(site, [[*same, *ours]], runs=5, rounds=5, env=site.env)
    site.run_bare(*ours, env=site.env).succeeded()
    report(
        f"{count} site files: nothing changed",
        f"{wall:.0f} ms, {peak_memory(site, *ours, env=site.env):.0f} MB",
    )
    scripts = {
        name: site.script(f"bin/{each}", f'exec /usr/bin/{each} "$@"')
        for name, each in (("CC", "gcc"), ("CXX", "g++"))
    }
    ((_, wall),) = measure(site, [[*same, *ours]], runs=5, rounds=5, env={**site.env, **scripts})
    report(f"{count} site files: nothing changed, with compiler scripts", f"{wall:.0f} ms")
    site.run_bare(*ours, env=site.env).succeeded()
    (include / "new.h").write_text("")
    once("one added")
    (include / "new.h").write_text("edited")
    once("one changed")


def test_compdb(private_ws):
    ws = private_ws("7")
    set_up_llvm(ws)
    ws.env["CPATH"] = "/usr/lib/llvm-14/include"
    env = {name: str(value) for name, value in ws.env.items()}
    # It records when each command of Bazel's ends. The first is the analysis, with its answer.
    ends = ws.host / "ends"
    bazel = ws.script("bazel", f'{ws.server.bin}/bazel "$@" && date +%s.%N >>{ends}')
    options = ["--python=none", f"--bazel={bazel}", "--bazel-version=7.7.1"]
    command = [product(), *options, "compdb", "--@llvm-project//llvm:pfm=disable", "@llvm-project//llvm:all"]
    for run in ("the first run", "again", "again"):
        ends.write_text("")
        start = time.time()
        with subprocess.Popen(
            command, cwd=ws.root, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            megabytes, said = watch_memory(process), process.stdout.read()
        assert process.returncode == 0
        end, analysed = time.time(), float(ends.read_text().split()[0])
        report(
            f"crosstie compdb llvm:all, {said.split()[-2]} sources, {run}",
            f"{end - start:.1f} s, {end - analysed:.1f} s of them after the analysis; {megabytes:.0f} MB",
        )


def test_diagnose(site):
    lines = (
        "\033[32m[{0:,} / 15,254]\033[0m Compiling xla/service/pass_{0}.cc; 12s local ... (16 actions running)",
        "INFO: From Compiling xla/service/pass_{0}.cc:",
        "In file included from external/llvm-project/llvm/include/llvm/ADT/Hashing.h:48,",
        "external/absl/log/check.h:41:7: warning: comparison of 'int' and 'size_type' [-Wsign-compare]",
        "   41 |   for (int i = 0; i < dims.size(); ++i) {{",
        "      |                   ~~^~~~~~~~~~~~~",
    )
    block = "".join(
        f"2025-03-04T05:06:07.1234567Z {line.format(n)}\n" for n in range(2000) for line in lines
    ).encode()
    for name, piece, size in (
        ("a log of 1 GB", block, 10**9),
        ("a line of 100 MB", b"argument " * 10**5, 10**8),
    ):
        log = site.host / "build.log"
        with log.open("wb") as file:
            file.writelines([piece] * (size // len(piece)))
            os.fsync(file)
        runs = [
            site.run_bare(program("time"), "-f", "%e %M", product(), "diagnose", log).stderr.split()[-2:]
            for _ in range(3)
        ]
        seconds, kilobytes = min(float(run[0]) for run in runs), max(int(run[1]) for run in runs)
        report(f"diagnose, {name}", f"{size / 1e6 / seconds:.0f} MB/s, {kilobytes / 1024:.1f} MB")
        log.unlink()


@on("7")
def test_abseil(ws):
    """Builds once, then repeats each compile and link by hand, where the kernel can tell whose CPU is whose."""
    set_up_abseil(ws)
    libraries = "kind(cc_library, //absl/...) except attr(testonly, 1, //absl/...)"
    targets = [*ws.bazel("query", libraries).succeeded().stdout.split(), "//absl/strings:ascii_test"]
    ws.bazel("build", *targets, timeout=BUILD_TIMEOUT).succeeded()
    query = ws.bazel(
        "aquery", "--output=jsonproto", f'mnemonic("CppCompile|CppLink", deps(set({" ".join(targets)})))'
    )
    root, own, total, count = next(ws.server.output_base.glob("execroot/*/bazel-out")).parent, 0, 0, 0
    for action in json.loads(query.succeeded().stdout)["actions"]:
        words = action["arguments"]
        output = root / (words[words.index("-o") + 1] if "-o" in words else "absent")
        if not output.exists():
            continue
        output.unlink()
        with subprocess.Popen(words, cwd=root, env={}, stderr=subprocess.DEVNULL) as process:
            # A link's wrapper becomes the driver, so this counts the driver's own time against us too.
            own += own_cpu(process)
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        total, count = total + usage.ru_utime + usage.ru_stime, count + 1
    report(
        f"Abseil, {count} compiles and links: the wrappers' share",
        f"{100 * own / total:.2f}% of {total:.0f} s CPU",
    )
