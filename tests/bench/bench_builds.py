"""What users feel: whole builds beside stock Bazel's, taking turns on warm servers of their own."""

import os
import statistics

from bench_cost import BUILD_TIMEOUT, report, seconds_so_far, set_up_abseil

from harness import program

ROUNDS = int(os.environ.get("CROSSTIE_BENCH_ROUNDS", "0"))

# Stock Bazel takes lld by itself, and both toolchains read BAZEL_CXXOPTS.
SAME_STANDARD = {"BAZEL_CXXOPTS": "-std=c++17"}
CONTENDERS = {
    "stock Bazel": SAME_STANDARD,
    "crosstie with lld": {**SAME_STANDARD, "LDFLAGS": "-fuse-ld=lld"},
    "crosstie with GNU ld": SAME_STANDARD,
}


def workspaces(private_ws, set_up):
    program("ld.lld")
    made = {}
    for name, env in CONTENDERS.items():
        made[name] = ws = private_ws("7")
        ws.env.update(env)
        set_up(ws)
    return made


def bazel(name, ws, *arguments):
    return (ws.stock if name == "stock Bazel" else ws.bazel)(*arguments, timeout=BUILD_TIMEOUT).succeeded()


def compare(what, contenders, prepare, rounds):
    """Times `bazel build //:app` after `prepare`, and reports the medians."""
    seen = {name: [] for name in contenders}
    for number in range(ROUNDS or rounds):
        for name in sorted(contenders, reverse=number % 2):
            ws = contenders[name]
            prepare(name, ws, number)
            before = seconds_so_far(ws)
            bazel(name, ws, "build", "//:app")
            seen[name].append([now - earlier for now, earlier in zip(seconds_so_far(ws), before)])
    medians = {name: [statistics.median(each) for each in zip(*times)] for name, times in seen.items()}
    stock_wall, *stock_cpu = medians["stock Bazel"]
    for name, (wall, *cpu) in medians.items():
        parts = "client {:.2f} s, server {:.2f} s, actions {:.2f} s".format(*cpu)
        report(
            f"{what}: {name}",
            f"{wall:.2f} s, {wall / stock_wall:.3f}x; CPU {sum(cpu) / sum(stock_cpu):.3f}x: {parts}",
        )
    cost = medians["crosstie with GNU ld"][0] - medians["crosstie with lld"][0]
    report(f"{what}: GNU ld costs", f"{cost:.2f} s")


def clean(name, ws, _):
    bazel(name, ws, "clean")


def edit(_, ws, number):
    ws.append("app.cc", f"int edit_{number}() {{ return {number}; }}\n")


def warm_up(contenders, *arguments):
    for name, ws in contenders.items():
        bazel(name, ws, "build", *arguments, "//:app")


def set_up_small_project(ws):
    """Seven compiles and a link. With Bazel's own four, that makes twelve actions."""
    text = (
        "#include <string>\n#include <vector>\nint {}() {{ return std::vector<std::string>(1)[0].size(); }}\n"
    )
    parts = {f"part{number}.cc": text.format(f"part{number}") for number in range(6)}
    build = 'cc_binary(name = "app", srcs = glob(["*.cc"]))'
    ws.write({"BUILD": build, "app.cc": text.format("main"), **parts})


def test_twelve_actions(private_ws):
    contenders = workspaces(private_ws, set_up_small_project)
    for _ in range(3):
        warm_up(contenders)
        for name, ws in contenders.items():
            bazel(name, ws, "clean")
    compare("12 actions", contenders, clean, rounds=15)


def set_up_abseil_program(ws):
    set_up_abseil(ws)
    deps = ["//absl/container:flat_hash_map", "//absl/strings", "//absl/strings:str_format"]
    ws.append("BUILD.bazel", f'cc_binary(name = "app", srcs = ["app.cc"], deps = {deps})')
    source = """
        #include "absl/container/flat_hash_map.h"
        #include "absl/strings/str_format.h"
        int main() { return absl::flat_hash_map<std::string, int>()[absl::StrFormat("%d", 1)]; }
    """
    ws.write({"app.cc": source})


def test_abseil_beside_stock(private_ws):
    contenders = workspaces(private_ws, set_up_abseil_program)
    warm_up(contenders, "--nobuild")
    compare("Abseil, clean", contenders, clean, rounds=2)
    compare("Abseil, one edit", contenders, edit, rounds=7)
    report("load average", f"{os.getloadavg()[0]:.1f}")
