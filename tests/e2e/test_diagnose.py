"""crosstie diagnose on logs that stock Bazel writes here. Written logs are in tests/unit/diagnose."""

import gzip
import html
import os
import pty
import re
import subprocess

import pytest

import cases
from cases import failures, library_per_prefix, python_run, python_tool, replaced_crosstool, shadowed_header
from harness import on, product

STRAY = "an installed header was used"
SWAPPED = "own toolchain replaced yours"
LOST_HEADER = "not told where a library's headers are"
NO_PYTHON = "cannot find a Python"
PYTHON_PARTS = "Python was started without"
ENVIRONMENT = "compiler lost the environment"
UNKNOWN_FOLDER = "folders that Bazel's toolchain does not list"
TOOL_LIBRARIES = "that the build made cannot load"
NO_HELPER = "as, ld or cc1plus"
C_DRIVER = "without its standard library"

GENRULE = "ERROR: /src/app/BUILD:1:8: Executing genrule //app:g failed: (Exit 1): bash failed\n"
NO_PYTHON_LOG = GENRULE + "/usr/bin/env: 'python3': No such file or directory\n"


def each_line(prefix, end="\n"):
    return lambda log: "".join(prefix + line + end for line in log.splitlines())


def on_a_terminal(log):
    log = re.sub(r"^(ERROR|INFO): ", "\033[31m\033[1m\\1: \033[0m", log, flags=re.MULTILINE)
    log = log.replace("error: ", "\033[01;31m\033[Kerror: \033[m\033[K")
    return each_line("\033[32m[7 / 9]\033[0m Compiling b.cc [for tool]; 1s local\r\033[1A\033[K")(log)


def in_spack(log):
    """Numbered, and wrapped in mid-word."""
    return "".join(
        f"     {number:<6}" + ("\n" + " " * 11).join(re.findall(".{1,68}", line)) + "\n"
        for number, line in enumerate(log.splitlines(), 10)
    )


PROBES = """\
checking for zlib.h... no
conftest.c:9:10: fatal error: zlib.h: No such file or directory
/usr/bin/ld: cannot find -lunwind
./configure: line 12: python: command not found
"""

DISGUISES = {
    "as written": lambda log: log,
    "gzip": lambda log: gzip.compress(log.encode()),
    "CRLF": each_line("", "\r\n"),
    "terminal": on_a_terminal,
    "GitHub": each_line("linux\tRun the build\t2025-03-04T05:06:07.1234567Z "),
    "Buildkite": each_line("\033_bk;t=1741064767123\a(05:06:07) "),
    "Docker": each_line("#12 345.6 "),
    "Nix": each_line("python3.12-jaxlib> "),
    "rattler-build": each_line("2025-03-04T05:06:07Z  \u2502 \u2502 "),
    "Spack": in_spack,
    "EasyBuild": lambda log: f'{PROBES}== 2025-03-04 05:06:07,123 run.py:1 ERROR cmd "bazel" output:\n{log}',
    "conda-build": lambda log: f"{PROBES}+ bazel build\n{log}Traceback (most recent call last):\n"
    "subprocess.CalledProcessError: Command 'conda_build.sh' returned non-zero exit status 1.\n",
    "web page": lambda log: "<pre>" + each_line("&gt;&nbsp;", "<br>")(html.escape(log)) + "</pre>",
    "pasted colours": lambda log: log.replace("ERROR: ", "[31m[1mERROR: [0m"),
    "start cut off": lambda log: log[
        re.search("^(ERROR: |FAIL: |INFO: Running)", log, re.MULTILINE).start() :
    ],
    "end cut off": lambda log: re.sub(r"(?s)\nINFO: Elapsed(?!.*(Running command|Test output)).*", "", log),
}


def diagnose(site, log):
    site.write({"build.log": log if isinstance(log, bytes) else log.encode()})
    return site.crosstie("diagnose", "build.log")


def assert_cause(site, log, cause):
    return diagnose(site, log).succeeded(rf"\A(likely )?cause: .*{cause}", r"^evidence:\n  \d+: ", "^cure: ")


def assert_no_cause(site, log, first_error):
    return diagnose(site, log).failed(
        r"\Ano cause found", rf"^first error:\n(.*\n)?.*{first_error}", status=1
    )


def name(value):
    return cases.name(value) if hasattr(value, "__name__") else value


@on("7")
@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (replaced_crosstool, SWAPPED),
        (library_per_prefix, LOST_HEADER),
        (python_run, NO_PYTHON),
        (python_tool, NO_PYTHON),
    ],
    ids=name,
)
def test_a_founding_failure_is_named(ws, machine, case, cause):
    log = cases.stock_failure(case, ws, machine).log
    for disguise in DISGUISES.values():
        assert_cause(ws, disguise(log), cause)


@on("7")
def test_a_shadowed_header_that_the_log_does_not_name_is_only_a_hint(ws, machine):
    log = cases.stock_failure(shadowed_header, ws, machine).log
    assert f"to rule out: {STRAY}" in assert_no_cause(ws, log, "TableGen").stdout


@on("7")
@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (failures.installed_llvm_is_named, STRAY),
        (failures.compiler_needs_a_variable, ENVIRONMENT),
        (failures.compiler_adds_a_folder, UNKNOWN_FOLDER),
        (failures.system_folder_comes_too_early, "searched before the C\\+\\+ library's"),
        (failures.compiler_needs_a_library, ENVIRONMENT),
        (failures.python_needs_a_library, PYTHON_PARTS),
        (failures.site_program_needs_a_library, "an installed program"),
        (failures.tool_needs_a_library, TOOL_LIBRARIES),
        (failures.installed_header_beats_the_vendored, STRAY),
        (failures.assembler_is_off_path, NO_HELPER),
        (failures.tool_is_for_another_machine, "another kind of machine"),
        (failures.launcher_cannot_write, "launcher"),
        (failures.c_driver_links_cxx, C_DRIVER),
        (failures.flag_is_mangled, "mangled"),
        (failures.too_many_includes, "too long"),
        (failures.library_not_installed, "the linker does not find a library"),
    ],
    ids=name,
)
def test_a_toolchain_failure_is_named(ws, failure, cause):
    log = failure(ws).log
    for disguise in DISGUISES.values():
        assert_cause(ws, disguise(log), cause)


@on("7")
@pytest.mark.parametrize(
    ("failure", "first_error"),
    [
        (failures.syntax_error, "error: expected ';'"),
        (failures.misused_standard_library, "bits/.*error: "),
        (failures.forgotten_header, "util/own.h"),
        (failures.undeclared_own_header, "undeclared inclusion"),
        (failures.undefined_function, "undefined"),
        (failures.failed_test, "FAIL: //:t"),
        (failures.failed_download, "Error downloading"),
        (failures.killed_compiler, "Killed"),
        (failures.analysis_error, "'//:absent' does not exist"),
    ],
    ids=name,
)
def test_an_ordinary_failure_gets_its_first_error_and_no_cause(ws, failure, first_error):
    log = failure(ws).log
    for disguise in DISGUISES.values():
        assert_no_cause(ws, disguise(log), first_error)


@on("7")
def test_an_rc_line_is_tied_to_a_library_missing_much_later(ws):
    start, error, rest = failures.rc_line_swaps_the_toolchain(ws).log.partition("ERROR: ")
    log = start + "INFO: From Compiling b.cc:\nb.cc:1:2: warning: unused\n" * 20000 + error + rest
    result = assert_cause(ws, log, SWAPPED)
    result.succeeded(r"^  \d\d?: .*build:cuda.*--crosstool_top", r"^  400\d\d: .*cannot find -lproto")


@on("7")
def test_a_missing_module_is_a_cause_only_when_the_log_shows_a_python_path(ws):
    log = failures.python_needs_its_path(ws).log
    assert_cause(ws, log, PYTHON_PARTS)
    assert_no_cause(ws, DISGUISES["start cut off"](log), "No module named")


def test_standard_input(site):
    site.crosstie("diagnose", "-", stdin=NO_PYTHON_LOG).succeeded(NO_PYTHON)


@pytest.mark.parametrize(("path", "message"), [("absent", "No such file"), (".", "Is a directory")])
def test_an_unreadable_file_is_refused(site, path, message):
    site.crosstie("diagnose", path).failed("cannot read", message, status=2)


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal(env, coloured):
    reader, writer = pty.openpty()
    command = [product(), "diagnose", "-"]
    subprocess.run(command, input=NO_PYTHON_LOG.encode(), stdout=writer, env=env, check=True)
    printed = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    assert b"cause:" in printed
    assert (b"\033[" in printed) == coloured
