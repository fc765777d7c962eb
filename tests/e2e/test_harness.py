"""The harness itself: other tests would pass for the wrong reason if these did not hold."""

from pathlib import Path

import pytest

from harness import FLAVOURS, installed, on, program


@on(*FLAVOURS)
def test_stock_bazel_runs_a_test_offline(ws):
    ws.write({"BUILD": 'cc_test(name = "t", srcs = ["t.cc"])', "t.cc": "int main() {}"})
    ws.stock("test", "//:t").succeeded("//:t +PASSED")


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
@pytest.mark.parametrize("find", [installed, program])
def test_a_missing_tool_is_a_failure_only_in_ci(monkeypatch, ci, outcome, find):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(BaseException, match=r"no-such-tool.*scripts/setup.sh") as ended:
        find("no-such-tool")
    assert ended.type is outcome


@on("7")
def test_a_running_server_sees_the_machine_change_and_change_back(ws, machine):
    ws.write({"BUILD": 'cc_library(name = "a", srcs = ["a.c"])', "a.c": "#include <stray/a.h>"})
    ws.stock("build", "//:a").failed("stray/a.h: No such file")
    machine.put("/usr/local/include", {"stray/a.h": "#include <stray_b.h>"})
    machine.put("/usr/include", {"stray_b.h": "#include <stdio.h>"})
    ws.stock("build", "//:a").succeeded()
    machine.restore()
    ws.server.remove_outputs()
    ws.stock("build", "//:a").failed("stray/a.h: No such file")


def test_a_site_python_outlives_the_system_one(site, machine):
    machine.remove_python()
    site.run("env", "python3", "-V").failed("No such file")
    python = site.python(packages={"marker.py": "print('found')"})
    site.run_bare(python, "-c", "import marker").succeeded("found")
    machine.restore()
    assert Path("/usr/bin/python3").exists()
