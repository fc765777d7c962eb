"""What `crosstie check` costs beyond Bazel's analysis, which a second run finds done."""

import re
import subprocess
import time

import pytest
from bench_cost import report, seconds_so_far, watch_memory

from harness import product
from large_targets import PROJECTS, assert_no_alarm


@pytest.mark.parametrize("set_up", PROJECTS, ids=lambda set_up: set_up.__name__)
def test_check_beyond_analysis(private_ws, set_up):
    ws = private_ws(PROJECTS[set_up])
    arguments = set_up(ws)
    assert_no_alarm(ws, arguments)
    env = {name: str(value) for name, value in ws.env.items()}
    start, before = time.monotonic(), seconds_so_far(ws)[1:3]
    with subprocess.Popen(
        [product(), *arguments],
        cwd=ws.root,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as check:
        megabytes, said = watch_memory(check), check.stdout.read()
    assert check.returncode == 0, said
    ours, servers = (after - earlier for after, earlier in zip(seconds_so_far(ws)[1:3], before))
    trials, *actions = map(int, re.findall(r"\d+", re.search("commands: .*", said)[0]))
    report(
        f"check {arguments[-1]}: {sum(actions)} actions, {trials} trials",
        f"{time.monotonic() - start:.1f} s; CPU: {ours:.1f} s, and {servers:.1f} s in Bazel; {megabytes:.0f} MB",
    )
