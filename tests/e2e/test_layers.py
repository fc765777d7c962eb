"""scripts/check-layers.sh fails for each kind of violation."""

import pytest

from harness import CHECKOUT

# Enough of the tree for each rule to apply. The script looks only at includes, names and calls.
FOLDERS = ("lib/base", "wrapper", "toolchain/inputs", "toolchain/settings")

# The file that gets a line, the line, and the complaint.
VIOLATIONS = {
    "upward": ("lib/base/str.c", '#include "inputs/id.h"', "lib/base may not use inputs/id.h"),
    "sideways": ("wrapper/signals.c", '#include "inputs/id.h"', "wrapper may not use inputs/id.h"),
    "no folder": ("toolchain/inputs/id.c", '#include "str.h"', "include str.h by its folder"),
    "circle": ("lib/base/context.c", '#include "base/list.h"', "include each other in a circle"),
    "same name": ("toolchain/inputs/str.c", "", "lib/base/str.c has that name too"),
    "no header": ("lib/base/new.c", "", "new.c: a module needs a header of its own"),
    "new folder": ("toolchain/new/a.h", "", "does not say which layer toolchain/new is"),
    "our read": (
        "toolchain/settings/value.c",
        "ct_path_exists(path);",
        "value.c: read the site through inputs/",
    ),
    "libc's read": (
        "toolchain/settings/value.c",
        "stat(path, &info);",
        "value.c: read the site through inputs/",
    ),
}


@pytest.fixture
def check(site):
    site.write({name: CHECKOUT / name for name in FOLDERS})
    return lambda: site.run(CHECKOUT / "scripts/check-layers.sh", site.root)


def test_the_copy_passes_as_it_is(check):
    assert not check().succeeded().log


def test_an_edge_that_is_gone_is_named(site, check):
    for path in (site.root / "toolchain/settings").iterdir():
        path.write_text(path.read_text().replace('#include "cc/', '// "cc/'))
    check().failed("toolchain/settings no longer uses cc", status=1)


def test_the_library_and_the_wrappers_need_no_other_folder(site):
    names = ("Makefile", "include", "lib", "wrapper", "tests/unit")
    site.write({name: CHECKOUT / name for name in names})
    site.run("make", "-s", "check-library", "CFLAGS=-O0").succeeded(r"unit: \d{2,} passed, 0 failed")


@pytest.mark.parametrize("kind", VIOLATIONS)
def test_a_violation_is_named(site, check, kind):
    name, line, complaint = VIOLATIONS[kind]
    path = site.root / name
    path.parent.mkdir(exist_ok=True)
    with path.open("a") as file:
        file.write(line + "\n")
    check().failed(complaint, status=1)
