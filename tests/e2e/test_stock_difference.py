"""The commands that reach the compiler differ from stock Bazel's only as ONLY_IN says."""

import fnmatch
import re
from collections import Counter

import pytest

from harness import on, program

ONLY_IN = {
    "stock": [
        # A compiler whose default is at least that new keeps it, as it did for the site's libraries.
        *("-std=c++14", "-std=c++17"),
        # Stock prefers lld or gold, and gives them objects in place of archives.
        *("-fuse-ld=*", "-B*", "-Wl,--start-lib", "-Wl,--end-lib", "*/_objs/*.o"),
        # crosstie links with the C++ driver, which adds its own library.
        *("-lstdc++", "-lm", "-Wl,--push-state,-as-needed", "-Wl,--pop-state"),
        # This is for compilers inside the workspace, and breaks a gcc that is reached through a symlink.
        "-no-canonical-prefixes",
        # Bazel treats every failed link alike.
        "-pass-exit-codes",
    ],
    "crosstie": [
        # GNU ld gets archives, which in a group may refer to each other, as under lld.
        *("*/lib*.a", "-Wl,--start-group", "-Wl,--end-group"),
        # A C program must not need the C++ library.
        "-Wl,--as-needed",
        # This keeps the site's linker switches off the project's libraries.
        "-Wl,--no-whole-archive,-Bdynamic",
        # Assembly then leaves the stack as it does under lld.
        "-Wa,--noexecstack",
        # With clang, the site's flags reach steps that do not use them.
        "-Qunused-arguments",
    ],
}

PROJECT = {
    "BUILD": """
        cc_library(
            name = "parts",
            srcs = ["part.c", "other.S"],
            hdrs = ["in/part.h"],
            defines = ["PART=0"],
            includes = ["in"],
            linkopts = ["-pthread"],
        )
        cc_binary(name = "static", srcs = ["main.cc"], copts = ["-O1", "-Wno-unused"], deps = [":parts"])
        cc_binary(name = "dynamic", srcs = ["main.cc"], deps = [":parts"], linkstatic = False)
    """,
    "in/part.h": 'extern "C" int part();',
    "part.c": "int part(void) { return PART; }",
    "other.S": '.section .note.GNU-stack, "", %progbits',
    "main.cc": "#include <part.h>\nint main() { return part(); }",
}

RECORDER = """
    case "$*" in *bazel-out/*)
        for word; do
            case $word in @*) cat "${word#@}" ;; *) printf '%s\\n' "$word" ;; esac
        done >"$(mktemp -p LOG)"
    esac
    exec COMPILER "$@"
"""


def commands(log):
    """{output: words}, without what Bazel's quoting of parameter files adds."""
    found = {}
    for path in log.iterdir():
        words = [re.sub(r"\\(.)", r"\1", word) for word in path.read_text().splitlines()]
        found[words[words.index("-o") + 1]] = words
        path.unlink()
    return found


@on("7", "9")
@pytest.mark.parametrize(("cc", "cxx"), [("gcc", "g++"), ("clang", "clang++")])
def test_every_difference_has_a_reason(ws, cc, cxx):
    log = ws.host / "log"
    log.mkdir()
    for variable, name in ("CC", cc), ("CXX", cxx):
        body = RECORDER.replace("LOG", str(log)).replace("COMPILER", str(program(name)))
        ws.env[variable] = ws.script(f"bin/{name}", body)
    ws.write(PROJECT)
    modes = ["fastbuild", "dbg", "opt"]
    builds = []
    for bazel in ws.stock, ws.bazel:
        for mode in modes:
            bazel("build", "--spawn_strategy=local", "-c", mode, "//:all").succeeded()
            ws.run_bare(ws.output("dynamic")).succeeded()
        builds.append(commands(log))
    stock, ours = builds

    assert stock.keys() == ours.keys()
    assert {output.split("/")[1].split("-")[-1] for output in ours} == set(modes)
    unexplained = set()
    for side, one, other in ("stock", stock, ours), ("crosstie", ours, stock):
        patterns = ONLY_IN[side]
        for output, words in one.items():
            extra = Counter(words) - Counter(other[output])
            unexplained |= {(side, w) for w in extra if not any(fnmatch.fnmatch(w, p) for p in patterns)}
    assert not unexplained, sorted(unexplained)

    # Among flags of one kind the last wins, and among folders the first.
    for output, words in ours.items():
        for kind in "-O", "-g", "-[DU]", "-W[a-z-]+$", "-i|-I|bazel-out/[^.]*$":
            mine, theirs = ([w for w in each if re.match(kind, w)] for each in (words, stock[output]))
            assert [w for w in mine if w in theirs] == [w for w in theirs if w in mine], output
