"""What a graph of modules and a machine full of libraries cost. Run by `make bench`; it asserts no figure."""

import time

from bench_cost import report

from harness import on, product
from offline import archive, declare
from upstreams import Upstreams

MODULES, USED = 100, 20  # gRPC's graph has about as many, and its C++ library uses about as many


def seconds(run, *arguments):
    start = time.monotonic()
    run(*arguments, timeout=1800).succeeded()
    return time.monotonic() - start


def write_graph(ws, upstreams):
    """Each module depends on the next three, and the first twenty build on each other."""
    for number in range(MODULES):
        later = range(number + 1, min(number + 4, MODULES))
        needs = "".join(f'bazel_dep(name = "m{other}", version = "1.0")\n' for other in later)
        deps = [f"@m{other}" for other in later if other < USED]
        build = f'cc_library(name = "m{number}", deps = {deps}, visibility = ["//visibility:public"])'
        registry = upstreams.module(f"m{number}", "1.0", {"BUILD": build}, needs=needs)
    ws.append(".bazelrc", f"common --registry={registry}")
    declare(ws, modules=[("m0", "m0", "1.0"), ("zlib", "zlib", "1.2.11")])
    ws.write({"BUILD": 'cc_library(name = "a", deps = ["@m0"])'})


@on("7-debian")
def test_a_graph_of_modules(flavour, private_ws, tmp_path):
    ws = private_ws(flavour)
    with Upstreams(tmp_path / "upstreams") as upstreams:
        write_graph(ws, upstreams)
        ws.stock("shutdown")
        stock = seconds(ws.stock, "build", "--nobuild", "--lockfile_mode=off", "--repository_cache=", "//:a")
        ws.stock("clean", "--expunge")
        ours = seconds(ws.crosstie, "repos", "//:a")
        report(
            f"repos, on {MODULES} modules", f"{ours:.1f} s, {ours / stock:.2f}x a cold bazel build --nobuild"
        )

        log = ws.host / "questions"
        bazel = ws.script("bazel", f'echo "$*" >>{log}\nexec {ws.server.bin}/bazel "$@"')
        ws.write({"crosstie.yaml": "repositories: {site: zlib}"})
        taken = seconds(ws.crosstie, f"--bazel={bazel}", "generate")
        asked = [
            line for line in log.read_text().splitlines() if not line.endswith(("--version", "shutdown"))
        ]
        report("a generation that serves one of them", f"{taken:.1f} s, {len(asked)} questions")


@on("7-debian-workspace")
def test_thousands_of_repositories(flavour, private_ws):
    for count in (300, 3000):
        ws = private_ws(flavour)
        declare(ws, archives=[archive(f"r{number}", "main") for number in range(count)])
        ws.write({"BUILD": "", "crosstie.yaml": "repositories: {site: all, absent: auto}"})
        timed = ws.run(
            "/usr/bin/time", "-f", "%e s, %U s of its own CPU, %M kB", product(), "generate", timeout=1800
        )
        [figures] = [line for line in timed.succeeded().log.splitlines() if "of its own CPU" in line]
        report(f"a generation with {count} absent archives", figures)


def test_thousands_of_pc_files(site):
    site.write({"WORKSPACE": "".join(archive(f"library{number}", "v-1.0") for number in range(20))})
    site.write({"crosstie.yaml": "repositories: {site: all}"})
    site.generate().succeeded()
    few = min(seconds(site.generate) for _ in range(5))
    files = {f"lib/pkgconfig/package{number}.pc": "Name: p\nVersion: 1\nLibs: -lm" for number in range(3000)}
    site.env["PKG_CONFIG_PATH"] = str(site.install("many", files) / "lib/pkgconfig")
    site.generate().succeeded()
    many = min(seconds(site.generate) for _ in range(5))
    report("3,000 more .pc files add to a generation under site: all", f"{many - few:.2f} s")
