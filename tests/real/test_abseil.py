"""Abseil builds, and passes its own tests."""

import pytest

from harness import system_compilers
from large_targets import assert_no_alarm
from projects import BUILD_TIMEOUT, set_up_abseil

TESTS = [f"//absl/strings:{name}_test" for name in ("ascii", "match", "str_cat", "strip")]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_string_tests_pass(private_ws, compiler):
    ws = private_ws("7")
    set_up_abseil(ws)
    ws.env.update(system_compilers(compiler).env)
    ws.bazel("test", *TESTS, timeout=BUILD_TIMEOUT).succeeded(*(f"^{test} +PASSED" for test in TESTS))
    comment = ws.run("readelf", "-p", ".comment", ws.output("absl/strings/ascii_test")).succeeded().stdout
    assert ("clang version" in comment) == (compiler == "clang")


@pytest.mark.parametrize("name", ["4", "8"])
def test_the_oldest_and_the_newest_bazel_build_it(private_ws, name):
    """This release has only a WORKSPACE file, which Bazel 9 does not read."""
    ws = private_ws(name)
    set_up_abseil(ws)
    source = '#include "absl/strings/str_cat.h"\nint main() { return absl::StrCat(4, "2") != "42"; }'
    ws.write(
        {"use/BUILD": 'cc_test(name = "t", srcs = ["t.cc"], deps = ["//absl/strings"])', "use/t.cc": source}
    )
    ws.bazel("test", "//use:t", timeout=BUILD_TIMEOUT).succeeded("//use:t +PASSED")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_check_raises_no_false_alarm(private_ws, compiler):
    ws = private_ws("7")
    set_up_abseil(ws)
    ws.env.update(system_compilers(compiler).env)
    # The benchmarks need a repository that is not here.
    listed = ws.stock(
        "query",
        "--keep_going",
        'kind("cc_(library|test)", //absl/...) except attr(deps, benchmark, //absl/...)',
    )
    targets = listed.stdout.split()
    assert len(targets) > 300
    assert_no_alarm(ws, ("check", *targets))
