"""What serving TensorFlow's repositories costs. Run by `make bench`; it prints figures and asserts none of them."""

import time

from bench_cost import measure, report

from harness import on, product
from projects import BUILD_TIMEOUT
from tensorflow_source import EXAMPLE, STATUS_TEST, set_up_tensorflow


@on("6")
def test_repositories(private_ws, flavour):
    ws = private_ws(flavour)
    set_up_tensorflow(ws)
    ws.write({"crosstie.yaml": "site: {watch: false}"})

    def timed(what, *arguments):
        start = time.monotonic()
        ws.crosstie(*arguments, timeout=BUILD_TIMEOUT).succeeded()
        report(what, f"{time.monotonic() - start:.0f} s")

    timed("crosstie repos on status_test, from a cold server", "repos", STATUS_TEST)

    # It is the real Bazel while crosstie generates, and then ends at once.
    bazel = ws.script("bazel", f'case $* in *" build") exit ;; esac\nexec {ws.server.bin}/bazel "$@"')
    ours = [
        "env",
        "-u",
        "HYPERFINE_RANDOMIZED_ENVIRONMENT_OFFSET",
        product(),
        f"--bazel={bazel}",
        "bazel",
        "build",
    ]
    # With nothing served, the question about the project's Python would fail, and be asked again each time.
    ws.write({"crosstie.yaml": "site: {watch: false}\npython: {interpreter: none}"})
    ((_, without),) = measure(ws, [ours], rounds=5, env=ws.env)
    ws.write({"crosstie.yaml": EXAMPLE.read_text() + "site: {watch: false}"})
    timed("the first generation with TensorFlow's repositories", *ours[4:])
    ((_, served),) = measure(ws, [ours], rounds=5, env=ws.env)
    report("they add to crosstie bazel, with nothing changed", f"{served - without:.1f} ms")
