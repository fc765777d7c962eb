"""What the tests of sites' compilers, libraries and Python share."""

import os
import re
import time
from pathlib import Path

import pytest

from harness import BARE_ACTION

# Writes its TEXT to the file that it is given, or else prints it.
_MAIN = """
#include <stdio.h>
int main(int argc, char **argv) {
    FILE *out = argc > 1 ? fopen(argv[1], "w") : stdout;
    return fprintf(out, TEXT) < 0;
}
"""


def printing(arguments, before=""):
    """A C or C++ program that prints with these arguments of printf."""
    return before + "\n" + _MAIN.replace("TEXT", arguments)


def write_program(ws, source, name="main.cc", attributes="", more=""):
    """//:app is built for the target, and //:made by running the same program as a tool in a bare action."""
    ws.write(BARE_ACTION)
    build = f"""\
load(":bare_action.bzl", "bare_action")
cc_binary(name = "app", srcs = ["{name}"], {attributes})
bare_action(name = "made", tool = ":app")
{more}
"""
    ws.write({"BUILD": build, name: source})


def printed(ws):
    """What write_program's program gave for the target, and as a tool."""
    return ws.run(ws.output("app")).succeeded().stdout, ws.output("made.txt").read_text()


def dynamic(site, path, *tags):
    """The values of an ELF file's dynamic entries of these kinds, with search paths taken apart."""
    listing = site.run("readelf", "-d", path).succeeded().stdout
    values = re.findall(rf"\((?:{'|'.join(tags)})\).*?\[(.*)\]", listing)
    return [part for value in values for part in value.split(":")]


def scripted_bazel(site, name, body):
    """A script that tells its version as Bazel does, and runs `body` for any other call."""
    return site.script(name, f'[ "$*" != --version ] || exec echo bazel 7.7.1\n{body}')


def spack_wrappers(site, cc, cxx):
    """Installs the copy of Spack's cc.sh that CROSSTIE_SPACK_WRAPPER names, and returns the variables of a build."""
    script = Path(os.environ["CROSSTIE_SPACK_WRAPPER"])
    folder = site.install("spack", {"gcc": script, "g++": script})
    for path in folder.iterdir():
        path.chmod(0o755)
    return {
        "CC": folder / "gcc",
        "CXX": folder / "g++",
        "SPACK_CC": cc,
        "SPACK_CXX": cxx,
        "SPACK_COMPILER_WRAPPER_PATH": folder,
        "SPACK_DEBUG_LOG_DIR": folder,
        "SPACK_DEBUG_LOG_ID": "a",
        "SPACK_SHORT_SPEC": "a@1.0 arch=linux-debian12-x86_64 /abcdefg",
        "SPACK_SYSTEM_DIRS": '"/usr/include"|"/usr/lib"',
        "SPACK_MANAGED_DIRS": '"/spack/opt"/*',
        **{f"SPACK_{language}_RPATH_ARG": "-Wl,-rpath," for language in ("CC", "CXX")},
        **{f"SPACK_{language}_LINKER_ARG": "-Wl," for language in ("CC", "CXX")},
    }


def logging_tool(site, name, real):
    """A script that notes each call in a file beside itself, and becomes the real tool."""
    return site.script(name, f'echo "$*" >>"{site.host}/{name}.log"\nexec {real} "$@"')


def calls(script):
    """Takes the calls that a logging_tool has noted."""
    log = script.with_name(script.name + ".log")
    lines = log.read_text().splitlines() if log.exists() else []
    log.unlink(missing_ok=True)
    return lines


def executed(log, field):
    """That field of each action in a JSON execution log, but for those that came from a cache."""
    actions = re.split(r"^\}", log.read_text(), flags=re.MULTILINE)
    missed = (action for action in actions if "cache hit" not in action)
    return {value for action in missed for value in re.findall(f'"{field}": "(.*)"', action)}


def recorded(site):
    """All the text in the generated package."""
    files = (path for path in site.toolchain.rglob("*") if path.is_file())
    texts = (path.read_bytes() for path in files)
    return "".join(text.decode(errors="replace") for text in texts if not text.startswith(b"\x7fELF"))


def site_keys(site, **options):
    """Generates, and returns the keys that stand for the target's headers and libraries, Python and programs."""
    site.generate(**options).succeeded()
    text = (site.toolchain / "current/site.bzl").read_text()
    return dict(
        re.findall(
            r'^ +(?:target_)?(headers|libraries|python|programs) = \["key-(.*)/key"\]', text, re.MULTILINE
        )
    )


def wait_until(condition):
    """The bound only ends a hang."""
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")
