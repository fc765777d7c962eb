"""What a fetch and a bundle cost. Run by `make bench`; it prints figures and asserts none of them."""

import ctypes
import hashlib
import os
import resource
import statistics
import subprocess
import time

from bench_cost import report

from harness import files, on, product
from upstreams import Upstreams


def declare_downloads(ws, upstreams, count, size):
    lines = ['load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_file")']
    upstreams.folder.mkdir()
    for number in range(count):
        path = upstreams.folder / str(number)
        with path.open("wb") as file:
            file.write(b"%d" % number)
            file.truncate(size)
        sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        lines.append(
            f'http_file(name = "file{number}", urls = ["{upstreams.url}/{number}"], sha256 = "{sha256}")'
        )
    build = f'filegroup(name = "files", srcs = ["@file%d//file" % number for number in range({count})])'
    ws.write({"WORKSPACE": "\n".join(lines), "BUILD": build})


def time_bazel_fetch(ws):
    """With a new server, output base and cache, as ours has."""
    folder, start = ws.host / "stock", time.monotonic()
    bazel = ("--max_idle_secs=1", f"--output_base={folder}/output")
    ws.stock(*bazel, "fetch", f"--repository_cache={folder}/cache", "//:files", timeout=1800).succeeded()
    seconds = time.monotonic() - start
    ws.stock(*bazel, "shutdown")
    files.remove(folder)
    return seconds


def time_our_fetch(ws, bundle):
    """The seconds until the proof starts, and those of the proof."""
    files.remove(bundle)
    command, start = [product(), "fetch", bundle, "//:files"], time.monotonic()
    with subprocess.Popen(command, cwd=ws.root, env=ws.env, stderr=subprocess.PIPE, text=True) as fetch:
        proofs = [time.monotonic() for line in fetch.stderr if "proving the bundle" in line]
    assert fetch.returncode == 0
    return proofs[0] - start, time.monotonic() - proofs[0]


@on("7-debian-workspace")
def test_fetch(ws, tmp_path):
    count, size = 20, 100_000
    with Upstreams(tmp_path / "upstreams") as upstreams:
        declare_downloads(ws, upstreams, count, size)
        ws.generate().succeeded()
        times = [(time_bazel_fetch(ws), *time_our_fetch(ws, tmp_path / "bundle")) for _ in range(3)]
    stock, ours, proof = map(min, zip(*times))
    what = f"fetch of {count} files, {count * size // 10**6} MB"
    report(what, f"{ours:.1f} s, {ours / stock:.2f}x bazel fetch; proof {proof:.1f} s")


class Digest(ctypes.Structure):
    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_uint64))


def write_bundle(bundle, count, size):
    """As a fetch would, which takes minutes for so much."""
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
    xxh3.restype = Digest
    digest = xxh3(bytes(size), ctypes.c_size_t(size))
    lines = ["format: 1"]
    for number in range(count):
        name = f"sha256-{number:064x}"
        files.write(bundle, {f"files/{name}": ""})
        os.truncate(bundle / "files" / name, size)
        lines += [
            f"files.{name}.repositories: [file{number}]",
            f"files.{name}.urls: [https://mirror.invalid/{name}, https://upstream.invalid/{name}]",
            f"files.{name}.canonical_ids: [f{number:063x}]",
            f"files.{name}.xxh3: {digest.high:016x}{digest.low:016x}",
        ]
    files.write(bundle, {"manifest.yaml": "\n".join(lines)})


def cpu_of_a_build(site, *options):
    """In milliseconds. hyperfine changes the environment for each run, which would make each one generate."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    site.crosstie("--bazel=/bin/true", "--bazel-version=7.7.1", *options, "bazel", "build").succeeded()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def test_unchanged_bundle(site, tmp_path):
    bundle = tmp_path / "bundle"
    write_bundle(bundle, 500, 4_000_000)
    plain, bundled = (
        statistics.median(cpu_of_a_build(site, *options) for _ in range(11))
        for options in ([], ["--bundle", bundle])
    )
    report("crosstie bazel, with a bundle of 500 files and 2 GB", f"+{bundled - plain:.1f} ms of CPU")
    for path in (bundle / "files").iterdir():
        path.touch()
    report(
        "  once, after Bazel has touched every file",
        f"{cpu_of_a_build(site, '--bundle', bundle):.0f} ms of CPU",
    )
