"""On a site with nothing to hide, a random call does through the wrapper what it does with the plain compiler.

Each difference that the comparison allows is under "Calling the wrapper yourself" in
docs/toolchain.md. CROSSTIE_CALLS sets the number of calls, and CROSSTIE_FIRST_CALL the first call's seed.
"""

import os
import random
import re
import shlex
import subprocess

from header_sites import COMPILERS, both

CALLS = int(os.environ.get("CROSSTIE_CALLS", "60"))
FIRST_SEED = int(os.environ.get("CROSSTIE_FIRST_CALL", "0"))

FOLDERS = ["one", "two", "with space"]
BODY = """
#include <stddef.h>
#if __has_include(<which.h>)
#include <which.h>
#elif __has_include("which.h")
#include "which.h"
#else
#define WHICH 0
#endif
#ifndef VALUE
#define VALUE 1
#endif
"""
FILES = {
    **{f"{name}/which.h": f"#define WHICH {number + 1}" for number, name in enumerate(FOLDERS)},
    "main.c": BODY + "int main(void) { return WHICH * 10 + VALUE; }",
    "main.cc": BODY + "int main() { return WHICH * 10 + VALUE; }",
    "main.txt": BODY + "int main(void) { return WHICH * 10 + VALUE; }",
    "sub/part.c": BODY + "int part(void) { int unused; return WHICH; }",
    "part.cpp": BODY + "int other() { return WHICH; }",
    "part.S": '#define NAME symbol\nNAME: .byte 1\n.section .note.GNU-stack,"",%progbits',
    "plain.s": '.byte 2\n.section .note.GNU-stack,"",%progbits',
    "done.i": "int done;",
    "header.h": BODY,
    "forced.h": "#define VALUE 7",
    "broken.c": "int broken = ;",
    "lost.c": '#include "absent.h"',
}
INPUTS = [
    *["main.c", "main.cc"] * 4,
    *("sub/part.c", "part.cpp", "part.S", "plain.s", "done.i", "header.h", "broken.c", "lost.c", "absent.c"),
    *("main.txt", "-x c main.txt", "-xc++ main.c", "-x c main.txt -x none", "-x c -", "-x nonsense main.c"),
]
MODES = [
    "-c",
    "-c",
    "-c",
    "-S",
    "-E",
    "-E -P",
    "-fsyntax-only",
    "-M",
    "-MM",
    "-M -MG",
    "",
    "",
    "-shared -fPIC",
]
DEPFILES = [
    *[""] * 5,
    "-MD",
    "-MMD",
    "-MD -MF deps",
    "-MMD -MP -MFdeps -MT target",
    "-Wp,-MD,deps",
    "-MF deps",
]
OPTIONS = [
    *(
        "-O2",
        "-g",
        "-g3",
        "-w",
        "-Wall",
        "-Wall -Werror",
        "-fPIC",
        "-pipe",
        "-pthread",
        "-std=c99",
        "-std=c++17",
    ),
    *("-DVALUE=2", "-D VALUE=3", "'-DVALUE=(2 + 2)'", "-UVALUE", "-Wp,-DVALUE=5", "-Xpreprocessor -DVALUE=6"),
    *("-include forced.h", "-imacros forced.h", "-include absent.h", "-nostdinc", "-ffreestanding", "-undef"),
    *(
        "-save-temps",
        "-ffile-prefix-map=sub=elsewhere",
        "-fpreprocessed",
        "-lm",
        "-Lone",
        "-Wl,-O1",
        "-fnonsense",
    ),
    *("-Iabsent", "-I.", "-I-", "-iprefix ./ -iwithprefix two", "-dM", "-H", "-trigraphs", "--sysroot=/"),
]
WAYS = ["-I{}", "-I {}", "-iquote {}", "-isystem {}", "-isystem{}", "-idirafter {}", "--include-directory={}"]
WAYS += ["-Wp,-I{}", "-Xpreprocessor -isystem -Xpreprocessor {}"]


def random_call(pick):
    """Returns the arguments, and the variables."""
    inputs = pick.sample(INPUTS, pick.choice([1, 1, 1, 2]))
    groups = [pick.choice(MODES), pick.choice(DEPFILES), pick.choice(["", "-o out", "-o out", "-osub/out.x"])]
    groups += pick.sample(OPTIONS, pick.randint(0, 3))
    groups += [pick.choice(WAYS).format(shlex.quote(pick.choice(FOLDERS))) for _ in range(pick.randint(0, 3))]
    groups += inputs
    pick.shuffle(groups)
    for_one_language = ["C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"] if len(inputs) == 1 else []
    variable = pick.choice([None] * 6 + ["CPATH", *for_one_language])
    return shlex.split(" ".join(groups)), {variable: pick.choice(FOLDERS)} if variable else {}


def outcome(site, program, arguments, variables):
    """All that a call printed and wrote. A program that it linked stands for the status that it exits with."""
    env = {"PATH": "/usr/bin:/bin", "TMPDIR": str(site.tmp), **variables}
    done = subprocess.run(
        [program, *arguments],
        cwd=site.root,
        env=env,
        input=FILES["main.c"].encode(),
        capture_output=True,
        check=False,
    )
    seen = {"status": done.returncode, "stdout": done.stdout, "stderr": done.stderr}
    for path in (*site.root.iterdir(), *(site.root / "sub").iterdir()):
        name = str(path.relative_to(site.root))
        if path.is_file() and name not in (*FILES, "WORKSPACE", "arguments"):
            seen[name] = path.read_bytes()
            if path.suffix in (".gch", ".pch") or seen[name].startswith((b"gpch", b"CPCH")):
                seen[name] = "a precompiled header"
            elif os.access(path, os.X_OK):
                runs = "-shared" not in arguments
                seen[name] = subprocess.run([path], check=False).returncode if runs else "a library"
            path.unlink()
    return seen


def comparable(seen):
    """Without the driver's name, temporary files, clang's unused arguments, and gcc's copies of a response file."""
    text = re.sub(rb"/\S+/tmp/\S+", b"TEMPORARY", seen["stderr"]).replace(b"g++:", b"gcc:")
    lines = [line for line in text.splitlines() if b"-Wunused-command-line-argument" not in line]
    return {name: value for name, value in seen.items() if not re.search("[._]args", name)} | {
        "stderr": lines
    }


def is_refused_as_the_manual_says(found, expected):
    message = b"\n".join(found["stderr"])
    if b"does not list its include folders" in message:
        return found["status"] == 1 and expected["status"] != 0
    return found["status"] == 1 and b"cannot tell which headers - read" in message


@both
def test_a_random_call_gives_what_the_plain_compiler_gives(shared, compiler):
    site = shared(compiler)
    site.write(FILES)
    differences = []
    for seed in range(FIRST_SEED, FIRST_SEED + CALLS):
        pick = random.Random(seed)
        arguments, variables = random_call(pick)
        name, plain = pick.choice(list(zip(["cc", "c++"], COMPILERS[compiler]())))
        shown = f"seed {seed}: {variables} {name} {shlex.join(arguments)}"
        given = arguments
        if pick.random() < 0.15:
            site.write({"arguments": shlex.join(arguments)})
            given = ["@arguments"]
        added = ["-fno-canonical-system-headers"] if compiler == "gcc" else []
        expected = comparable(outcome(site, plain, [*given, *added], variables))
        found = comparable(outcome(site, site.toolchain / "bin" / name, given, variables))
        if found != expected and compiler == "clang":
            expected = comparable(outcome(site, plain, [*given, "-Qunused-arguments"], variables))
        if is_refused_as_the_manual_says(found, expected):
            continue
        differences += [
            f"{shown}\n  {key}: {str(found.get(key))[:300]}\n  plain: {str(expected.get(key))[:300]}"
            for key in sorted(expected | found)
            if found.get(key) != expected.get(key)
        ][:1]
    assert not differences, "\n".join(differences)
