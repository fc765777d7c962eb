"""Where the product and the tools that scripts/setup.sh installs are."""

import os
import platform
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

if "CROSSTIE_TOOLS" not in os.environ or "CROSSTIE_PREFIX" not in os.environ:
    raise pytest.UsageError("run these tests through scripts/run-e2e.sh")

CHECKOUT = Path(__file__).resolve().parents[3]
TOOLS = Path(os.environ["CROSSTIE_TOOLS"])
PREFIX = Path(os.environ["CROSSTIE_PREFIX"])
SYSTEM_PATH = "/usr/bin:/bin"


class Compilers(NamedTuple):
    cc: Path
    cxx: Path

    @property
    def env(self):
        return {"CC": str(self.cc), "CXX": str(self.cxx)}


def product(name="bin/crosstie"):
    """A file of the installed tree under test. Its absence is a failure, never a skip."""
    if not (PREFIX / name).exists():
        pytest.fail(f"the product has no {name}: run make stage, or set CROSSTIE_PREFIX", pytrace=False)
    return PREFIX / name


def not_set_up(what):
    """Ends a test that lacks a tool of scripts/setup.sh. CI has just run that script, so there it is a failure."""
    __tracebackhide__ = True
    reason = f"{what}; scripts/setup.sh installs it"
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need_private_network():
    """Servers run only where nothing else can reach them."""
    if not os.environ.get("CROSSTIE_OFFLINE"):
        pytest.skip("servers run only in a network namespace, which cannot be had here")


def installed(name):
    """A path in the tools folder."""
    if not (TOOLS / name).exists():
        not_set_up(f"{name} is not in {TOOLS}")
    return TOOLS / name


def program(name):
    """A program of the system."""
    found = shutil.which(name, path=SYSTEM_PATH)
    if not found:
        not_set_up(f"{name} is not installed")
    return Path(found)


def system_compilers(name):
    """The C compiler of that name with its C++ compiler."""
    return Compilers(program(name), program({"gcc": "g++", "clang": "clang++", "mpicc": "mpicxx"}[name]))


def conda_gcc():
    """A gcc whose libstdc++ is newer than the system's."""
    stem = f"gcc/bin/{platform.machine()}-conda-linux-gnu"
    return Compilers(installed(f"{stem}-gcc"), installed(f"{stem}-g++"))


def conda_libraries():
    """The variables of a shell that builds against conda-forge's current libraries, as a recipe's would."""
    prefix = installed("libraries")
    return conda_gcc().env | {
        "CPPFLAGS": f"-isystem {prefix}/include",
        "LDFLAGS": f"-Wl,--as-needed -Wl,-rpath,{prefix}/lib -Wl,-rpath-link,{prefix}/lib -L{prefix}/lib"
        " -Wl,--allow-shlib-undefined",
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig:{prefix}/share/pkgconfig",
    }


def conda_clang():
    """clang 20, with libc++ and lld beside it."""
    return Compilers(installed("clang20/bin/clang"), installed("clang20/bin/clang++"))
