"""What the commands show on a terminal, what they give a program, and zsh's completion."""

import contextlib
import json
import os
import pty
import re
import select
import subprocess

import pytest

from harness import on, product, program
from offline import archive, declare

LOG = b"""ERROR: /w/BUILD:1:10: Compiling a.cc failed: (Exit 1): gcc failed: error executing command
crosstie: llvm/\xff"\\\x01.h came from /usr/include, not from this build
  CPATH adds that folder
  add llvm to headers.allow
FAILED: Build did NOT complete successfully
"""


@contextlib.contextmanager
def terminal(site, *command, env=None):
    ours, theirs = pty.openpty()
    env = {name: str(value) for name, value in {**site.env, "TERM": "xterm", **(env or {})}.items()}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, cwd=site.root, env=env, start_new_session=True, **streams) as process:
        os.close(theirs)
        try:
            yield ours
        finally:
            process.kill()
            os.close(ours)


def read_screen(screen, until=None):
    """The timeout only ends a hang."""
    shown = b""
    with contextlib.suppress(OSError):
        while not (until and until in shown) and select.select([screen], [], [], 120)[0]:
            shown += os.read(screen, 4096)
    return shown.decode(errors="replace")


@pytest.mark.parametrize(
    "command",
    [["generate"], ["explain", "--", "cc", "a.o"], ["diagnose", "log"], ["compdb"]],
    ids=lambda each: each[0],
)
def test_colour_is_for_terminals_that_want_it(site, command):
    site.write({"log": LOG, "crosstie.yaml": "bazel: {version: 7.7.1}\nsite: {watch: false}"})

    def shown(**env):
        with terminal(site, product(), *command, env=env) as screen:
            return read_screen(screen)

    assert re.search(r"\033\[3[123]m", shown())
    for plain in shown(NO_COLOR="1"), site.crosstie(*command).log:
        assert plain and "\033" not in plain


def test_diagnose_gives_valid_json_for_any_log(site):
    site.write({"log": LOG, "other": "hello"})
    found = json.loads(site.crosstie("diagnose", "--json", "log").succeeded().stdout)
    assert found["ok"] and found["cause"]["cure"] == "add llvm to headers.allow"
    assert found["cause"]["summary"].startswith('llvm/\ufffd"\\')
    assert 2 in [each["line"] for each in found["cause"]["evidence"]]
    none = json.loads(site.crosstie("--json", "diagnose", "other").failed("why_no_cause", status=1).stdout)
    assert not none["ok"] and none["cause"] is None
    error = json.loads(site.crosstie("diagnose", "missing", "--json").failed("^crosstie: ", status=2).stdout)
    assert "missing" in error["error"]["summary"]
    site.crosstie("--json", "generate").failed("generate does not take --json", status=2)


@on("7-debian-workspace")
def test_check_and_repos_as_json(ws):
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"], copts = ["-fno-such-flag"])', "a.c": ""})
    report = json.loads(ws.crosstie("check", "//:a", "--json").failed("findings", status=1).stdout)
    failures = [each for each in report["findings"] if each["verdict"] == "fail"]
    assert not report["ok"] and report["passed"] > 3 and report["failed"] == len(failures)
    assert "-fno-such-flag" in str(failures[0])

    declare(ws, archives=[archive("zlib", "zlib-1.2.13")])
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"], deps = ["@zlib"])'})
    report = json.loads(ws.crosstie("--site", "zlib", "repos", "--json", "//:a").succeeded().stdout)
    (zlib,) = (each for each in report["repositories"] if each["name"] == "zlib")
    assert report["ok"] and report["errors"] == []
    assert (zlib["use"], zlib["pinned"], zlib["served_by"], zlib["source"]) == (
        "built",
        "1.2.13",
        "site",
        "zlib",
    )


def test_zsh_completes_all_that_help_lists(site):
    overview = site.crosstie("--help").stdout
    folder = product("share/zsh/site-functions/_crosstie").parent
    rc = f"""fpath=({folder} $fpath); autoload -U compinit; compinit -uD
        marker() {{ zle complete-word; zle -R; print -n DONE }}; zle -N marker
        unsetopt listambiguous; LISTMAX=999; bindkey '^T' marker; PS1=READY"""
    site.install("home", {".zshrc": rc})

    def completed(line):
        with terminal(site, program("zsh"), "-di", env={"TERM": "vt100", "LINES": 99}) as screen:
            read_screen(screen, until=b"READY")
            os.write(screen, f"crosstie {line}\x14".encode())
            return set(
                re.findall(r"[\w+-]+", re.sub(r"\033\[\d*\w", " ", read_screen(screen, until=b"DONE")))
            )

    assert completed("--python none ") >= set(re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE))
    assert completed("generate --") >= set(re.findall(r"^  (--[a-z-]+) [A-Z]", overview, re.MULTILINE))
    assert completed("explain -- ") >= {"cc", "c++", "python3"}
    assert "--json" in completed("check --j")
