"""crosstie check finds a broken toolchain before anything is built."""

import os
import pty
import re
import subprocess

import pytest

from cases import replaced_crosstool
from harness import BARE_ACTION, on, product, program

TOOL = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")
        cc_library(name = "own", srcs = ["own.c"])
        cc_binary(name = "tool", srcs = ["tool.c"], deps = [":own"], linkopts = ["-lproto", "-lm"], linkstatic = False)
        bare_action(name = "made", tool = ":tool")
        py_binary(name = "script", srcs = ["script.py"])
    """,
    "own.c": "int own;",
    "tool.c": "int main(void) { return 0; }",
    "script.py": "",
}


def check(site, *arguments, **options):
    return site.crosstie("--bazel-version", "7.7.1", "check", *arguments, **options)


def test_a_working_site_passes_each_check_and_lists_what_is_hidden(site):
    site.env["CPATH"] = site.install("include", {"llvm/Old.h": "", "mlir/Old.h": ""})
    result = check(site).succeeded(
        *(
            f"^ok +{role}: {step}"
            for role in ("target", "exec")
            for step in ("compile C ", r"compile C\+\+", "archive", "link")
        ),
        "^ok +python: start",
        f"llvm, mlir in {site.env['CPATH']} stays hidden; CPATH adds that folder",
        "^The toolchain works",
    )
    assert "\x1b" not in result.stdout
    assert not list(site.toolchain.glob(".crosstie-scratch-*"))


def test_a_tool_that_cannot_load_its_libraries_fails(site):
    prefix = site.library("dep", "int dep;")
    site.env["LDFLAGS"] = f"-L{prefix}/lib -ldep"
    site.write({"crosstie.yaml": "exec: {rpath: false}"})
    check(site).failed("^FAIL +exec: link a tool, and run it", "libdep.so: cannot open", status=1)


def test_a_missing_python_fails_unless_it_is_declined(site, machine):
    machine.remove_python()
    check(site).failed("^FAIL +python: there is no python3", status=1)
    site.write({"crosstie.yaml": "python: {interpreter: none}"})
    check(site).succeeded("python: none")


def test_a_compiler_that_an_rc_file_names_is_reported(site):
    site.write(
        {
            ".bazelrc": "try-import %workspace%/more.rc\nbuild:other --repo_env=CXX=clang++",
            "more.rc": "# from configure\nbuild:fast --config=llvm\nbuild:llvm \\\n --repo_env CC=clang\nbuild --repo_env=CC=gcc",
        }
    )
    result = check(site, "--config", "fast").succeeded(
        r"^note +more.rc:3 \(build:llvm\) names the compiler clang in CC"
    )
    assert len(re.findall("^note .*bazelrc|^note .*more.rc", result.stdout, re.MULTILINE)) == 1


def test_a_faster_linker_is_pointed_out_unless_one_was_chosen(site):
    program("ld.lld")
    check(site).succeeded("^note +target: links use GNU ld", "add -fuse-ld=lld to LDFLAGS")
    for linker in "bfd", "lld":
        site.env["LDFLAGS"] = f"-fuse-ld={linker}"
        assert "GNU ld" not in check(site).succeeded().stdout


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals(site, variables, coloured):
    ours, theirs = pty.openpty()
    command = [product(), "--bazel-version", "7.7.1", "check"]
    subprocess.run(command, stdout=theirs, cwd=site.root, env={**site.env, **variables}, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


@on("5", "6", "7", "9")
def test_libraries_that_links_ask_for_are_tried(ws):
    ws.write(TOOL)
    result = ws.crosstie("check", "-c", "opt", "//:made", ":script").failed(
        "^FAIL +exec: link -lproto, for @*//:tool", "cannot find -lproto", "^ok +exec: link -lm", status=1
    )
    assert ("ok    python: ours runs //:script" in result.stdout) == (ws.major >= 6)
    assert not re.search(r"link -l\S*own", result.stdout)
    ws.env["LIBRARY_PATH"] = ws.library("proto", "int proto;") / "lib"
    ws.crosstie("check", "build", "-c", "opt", "--", "//:all", "-//:script").succeeded(
        "^ok +exec: link -lproto", "would use it"
    )
    assert not list(ws.server.output_base.glob("execroot/*/bazel-out/*/bin/**/*.o"))


@on("6", "7")
def test_a_config_that_swaps_the_toolchain_is_named(ws, machine):
    replaced_crosstool.set_up(ws, machine)
    ws.crosstie("check", "--config=cuda", "//...").succeeded(
        r"^note +.bazelrc:\d+ \(build:cuda\) asks for --crosstool_top"
    )
    ws.write({"crosstie.yaml": "bazel: {force: false}"})
    ws.crosstie("check", "--config=cuda", "//...").failed(
        "^FAIL .* which is not ours, would build",
        r".bazelrc:\d+ \(build:cuda\) has --crosstool_top=",
        status=1,
    )


@on("7")
def test_real_commands_are_tried_and_equal_failures_make_one_finding(ws):
    program("ld.lld")
    ws.write(
        {
            "BUILD": f"""
                [cc_library(name = n, srcs = ["a.c"], copts = ["-mno-such", "-O" + n]) for n in ["1", "2", "3"]]
                cc_library(name = "nosuch", srcs = ["a.c"], linkopts = ["-lnosuch"])
                cc_library(name = "outside", srcs = ["a.c"], copts = ["-I{ws.host}"])
                cc_binary(name = "icf", srcs = ["a.c"], linkopts = ["-Wl,--icf=all"])
                cc_binary(name = "lto", srcs = ["a.c"], copts = ["-flto"], linkopts = ["-fuse-ld=lld"])
            """,
            "a.c": "int main(void) { return 0; }",
        }
    )
    result = ws.crosstie("check", "//:all").failed(
        r"^FAIL +target: compile, for //:\d and \d more\n.*unrecognized command-line option '-mno-such'",
        "^FAIL +target: link -lnosuch",
        f"^FAIL +target: compile, for //:outside.*\\n.*Bazel will refuse {ws.host}",
        "^FAIL +target: link, for //:icf\\n.*unrecognized option '--icf=all'",
        "^FAIL +target: link, for //:lto\\n.*undefined symbol: main",
        r"^Summary: \d+ passed, 5 failed\n(  .*\n){5}5 of these",
        status=1,
    )
    assert "\r" not in result.stderr


@on("7")
def test_a_stub_neither_fails_what_builds_nor_writes_anywhere(ws):
    ws.write(
        {
            "BUILD": f"""
                genrule(name = "header", outs = ["made.h"], cmd = "touch $@")
                genrule(name = "script", outs = ["made.lds"], cmd = "echo '{{ *; }};' >$@")
                cc_library(name = "forced", srcs = ["a.c", "made.h"], copts = ["-include", "$(location made.h)", "-save-temps"])
                cc_library(name = "strict", srcs = ["a.c"], copts = ["-Werror=redundant-decls"])
                cc_binary(name = "entry", srcs = ["a.c"], linkopts = ["-nostartfiles", "-Wl,--require-defined=start,-e,start"])
                cc_binary(
                    name = "libmap.so", srcs = ["a.c"], deps = ["made.lds"], linkshared = True,
                    linkopts = ["-Wl,--version-script", "$(location made.lds)", "-Wl,-Map={ws.host}/map"],
                )
            """,
            "a.c": "int start(void) { return 0; }",
        }
    )
    ws.crosstie("check", "//:all").succeeded("^note +commands: a stub says nothing about")
    written = {path.name for path in ws.root.iterdir() if not path.is_symlink()}
    assert written == {"BUILD", "WORKSPACE", "a.c", "crosstie_toolchain"}
    assert not list(ws.server.output_base.glob("execroot/*/bazel-out/*/bin/*"))
    assert not (ws.host / "map").exists()
    ws.bazel("build", "--spawn_strategy=local", "//:all").succeeded()
    assert (ws.host / "map").exists()


@on("7")
def test_a_failed_download_is_named_and_a_terminal_shows_progress(ws):
    ws.append("WORKSPACE", 'load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")')
    ws.append("WORKSPACE", 'http_archive(name = "gone", urls = ["https://127.0.0.1:1/gone.zip"])')
    ws.write({"BUILD": 'cc_library(name = "a", deps = ["@gone"])'})
    ours, theirs = pty.openpty()
    command = [product(), "check", "//:a"]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=theirs, cwd=ws.root, env=ws.env, text=True, check=False
    )
    assert done.returncode == 1
    assert re.search(
        r"(?s)\nnote +Bazel: Download from .*gone.zip.*\nFAIL +Bazel cannot analyse", done.stdout
    )
    assert b"\rtrying the target compilers" in os.read(ours, 4096)


@on("7")
def test_an_analysis_error_fails_with_bazels_words(ws):
    ws.write({"BUILD": 'cc_library(name = "a", deps = [":absent"])'})
    ws.crosstie("check", "//:a").failed("^FAIL +Bazel cannot analyse", "absent", status=1)


@on("4", "5", "6", "7", "7-bzlmod", "9")
def test_targets_with_no_actions_pass_and_a_lost_answer_does_not(ws):
    ws.write({"BUILD": 'filegroup(name = "files", srcs = ["a.c"])', "a.c": ""})
    assert ws.stock("aquery", "--output=textproto", 'mnemonic("Cpp.*", //:files)').succeeded().stdout == ""
    ws.crosstie("check", "//:files").succeeded("^note +these targets have no C.. or Python actions")
    mute = ws.script("mute", 'case "$*" in *aquery*) exec >/dev/null ;; esac; exec bazel "$@"')
    ws.crosstie("--bazel", mute, "check", "//:files").failed("^FAIL +Bazel did not say", status=1)


def test_a_tool_that_cannot_be_read_is_an_error(site):
    """Its checksum would be the same whatever it holds."""
    tool = site.install("", {"ar": program("ar")}) / "ar"
    tool.chmod(0o111)
    as_user = [program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    site.run(*as_user, tool, "--version").succeeded()
    check = site.run(*as_user, product(), "--bazel-version", "7.7.1", "check", env={"AR": tool})
    check.failed(f"cannot read {tool}\n  Permission denied", status=1)
