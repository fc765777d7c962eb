"""GoogleTest under conda's activated compilers, whose LDFLAGS have --as-needed."""

import shlex

from harness import installed
from projects import BUILD_TIMEOUT, set_up_abseil

# The cases register themselves, so nothing refers to their library.
PROJECT = {
    "own/BUILD": """
        cc_library(
            name = "cases",
            testonly = True,
            srcs = ["cases.cc"],
            deps = ["@com_google_googletest//:gtest"],
            alwayslink = True,
        )
        cc_test(name = "test", deps = [":cases", "@com_google_googletest//:gtest_main"])
    """,
    "own/cases.cc": """
        #include <gtest/gtest.h>
        TEST(Own, Passes) { EXPECT_EQ(1, 1); }
        TEST(Own, Fails) { EXPECT_EQ(1, 2); }
    """,
}


def activate(ws):
    prefix = installed("gcc")
    script = 'for each in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$each" >/dev/null; done; env -0'
    ws.prepend_path(prefix / "bin")
    entries = ws.run("bash", "-c", script, env={"CONDA_PREFIX": prefix}).succeeded().stdout
    ws.env |= dict(entry.split("=", 1) for entry in entries.split("\0") if entry)


def test_a_failing_test_fails(private_ws):
    ws = private_ws("7")
    set_up_abseil(ws)
    ws.write(PROJECT)
    activate(ws)
    assert "-Wl,--as-needed" in ws.env["LDFLAGS"]
    result = ws.bazel("test", "--test_output=all", "//own:test", timeout=BUILD_TIMEOUT)
    result.failed("Running 2 tests", r"FAILED +\] Own.Fails", status=3)

    # The plain compiler, with the same libraries after the same flags.
    folder = next(ws.output("").glob("_solib_*")).resolve()
    libraries = [*folder.glob("libown_*.so"), *sorted(folder.glob("libexternal_*.so"), reverse=True)]
    flags = [*shlex.split(ws.env["LDFLAGS"]), f"-Wl,-rpath,{folder}"]
    ws.run(ws.env["CXX"], *flags, *libraries, "-o", "by_hand").succeeded()
    ws.run("./by_hand").succeeded("Running 0 tests")
