"""Random include layouts and flag spellings, against the real compiler called in the promised order.

CROSSTIE_SEEDS sets how many are drawn.
"""

import os
import random

import pytest

from header_sites import COMPILERS, both, rejected

SEEDS = range(int(os.environ.get("CROSSTIE_SEEDS", "15")))
NAMES = ("a.h", "b.h", "sub/c.h", "llvm-like/d.h")
FAMILY_NAMES = ("llvm/e.h", "mlir-c/f.h")

# Each has its rank among host folders, which is the one that the compiler gives it.
HOST_SPELLINGS = [
    (0, "-iquote {}"),
    (1, "-I{}"),
    (1, "-I {}"),
    (1, "--include-directory={}"),
    (2, "-Wp,-I,{}"),
    (2, "-Xpreprocessor -I{}"),
    (3, "CPATH"),
    (4, "-isystem {}"),
    (4, "-isystem{}"),
    (5, "-Wp,-isystem{}"),
    (6, "C_INCLUDE_PATH"),
    (9, "-idirafter {}"),
]
DRIVER_FOLDERS = [(7, "driver-I"), (7, "driver-isystem"), (8, "driver-after")]
WORKSPACE_SPELLINGS = ["-iquote {}", "-I{}", "-I {}", "-isystem {}", "-isystem{}", "-Wp,-isystem,{}"]


def headers(draw, label, names):
    """Each header says where it lies, and some go on to the next of their name."""
    onward = "\n#if __has_include_next(<{0}>)\n#include_next <{0}>\n#endif"
    return {
        name: f'"{label} {name}"' + (onward.format(name) if draw.random() < 0.5 else "")
        for name in names
        if draw.random() < 0.5
    }


class Layout:
    def __init__(self, draw, site, drivers_folders):
        self.flags, self.env, self.host = [], {}, []
        workspace = []
        for number in range(draw.randint(1, 8)):
            name = f"folder{number}"
            if draw.random() < 0.4:
                site.write(
                    {
                        f"{name}/{path}": text
                        for path, text in headers(draw, name, NAMES + FAMILY_NAMES).items()
                    }
                )
                words = draw.choice(WORKSPACE_SPELLINGS).format(name).split()
                workspace += words
            else:
                words = self._add_host(draw, site, name)
            for depth in range(draw.choice([0, 0, 1, 2])):
                site.write({f"{name}.{depth}": " ".join(words)})
                words = [f"@{name}.{depth}"]
            self.flags += words
        for rank, name in drivers_folders:
            self.host.append((rank, site.folder(name, headers(draw, name, NAMES))))
        self.host.sort(key=lambda each: each[0])
        self.in_order = workspace
        for rank, folder in self.host:
            self.in_order += [f"-Wp,{'-isystem' if rank < 8 else '-idirafter'},{folder}"]

    def _add_host(self, draw, site, name):
        folder = site.folder(name, {"present": "", **headers(draw, name, NAMES)})
        if draw.random() < 0.3:
            folder.with_suffix(".link").symlink_to(folder)
            folder = folder.with_suffix(".link")
        spelled = draw.choice(["{}", "{}/", "{}/.", f"{{}}/../{name}"]).format(folder)
        rank, spelling = draw.choice(HOST_SPELLINGS)
        self.host.append((rank, spelled))
        if spelling.endswith("PATH"):
            self.env[spelling] = ":".join(filter(None, [self.env.get(spelling), spelled]))
            return []
        return spelling.format(spelled).split()


@both
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_layout(shared, compiler, seed):
    draw = random.Random(seed)
    kind = draw.choice(["plain", "driver"])
    site = shared(compiler, kind)
    # No flag puts clang's own -I between the workspace and its own -isystem, so one of the two stays empty.
    unused = draw.choice(DRIVER_FOLDERS[:2]) if compiler == "clang" else None
    drivers_folders = [each for each in DRIVER_FOLDERS if each != unused and kind == "driver"]
    layout = Layout(draw, site, drivers_folders)
    spelled = [draw.choice(["<{}>", '"{}"']).format(name) for name in NAMES + FAMILY_NAMES]
    source = "".join(f"#if __has_include({name})\n#include {name}\n#endif\n" for name in spelled)
    site.write({"src/a.c": source})
    # gcc stumbles over __has_include_next in the very last folder.
    last = f"-Wp,-idirafter,{site.folder('call')}"
    call = (last, "-E", "-P", *draw.choice([(), ("-MD", "-MF", "a.d"), ("-MMD", "-MF", "a.d")]), "src/a.c")

    def through_wrapper():
        return site.cc(*layout.flags, *call, env=layout.env)

    clean = site.run(COMPILERS[compiler]().cc, *layout.in_order, *call).succeeded().stdout.split()
    assert through_wrapper().succeeded().stdout.split() == clean

    polluted = draw.sample([folder for _, folder in layout.host], min(2, len(layout.host)))
    for folder in polluted:
        site.install(folder, dict.fromkeys(FAMILY_NAMES, '"stray"'))
    assert through_wrapper().succeeded().stdout.split() == clean

    for folder in polluted[:1]:
        path = draw.choice([folder, os.path.relpath(folder, site.root / "src")])
        site.write({"src/a.c": f'{source}#include "{path}/llvm/e.h"'})
        rejected(through_wrapper(), "llvm/e.h", folder)
