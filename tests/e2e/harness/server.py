"""One offline Bazel server and the workspace folder that it belongs to."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from harness import command, files
from harness.tools import CHECKOUT, not_set_up

# A flavour is a major version of Bazel, and where its rule sets come from. ../README.md has the table.
_STAND_INS = ("4", "5", "6", "7", "7-bzlmod", "8", "8-bzlmod", "9")
_DEBIAN = ("6-debian-workspace", "7-debian-workspace", "7-debian")
_REGISTRY = ("6-registry", "7-registry", "8-registry-workspace", "8-registry", "9-registry")
FLAVOURS = (*_STAND_INS, *_DEBIAN, *_REGISTRY)

# Exit statuses of offline-bazel.sh.
_NOT_INSTALLED, _NO_RULE_SETS = 3, 4
# What an empty project depends on, at the versions that each Bazel asks for itself. Bazel 6 and 7 would otherwise
# download the same rule sets for their built-in WORKSPACE, past any registry.
_MODULES = {
    6: {"rules_cc": "0.0.9", "rules_java": "5.5.1"},
    7: {"bazel_skylib": "1.6.1", "rules_cc": "0.0.11", "rules_python": "0.22.1"},
    8: {"rules_cc": "0.1.1", "rules_python": "0.40.0"},
    9: {"platforms": "1.0.0", "rules_cc": "0.2.14", "rules_python": "1.7.0"},
}


def on(*flavours):
    """Runs a test once for each flavour, which the ws fixture then has."""
    assert flavours
    cases = []
    for flavour in flavours:
        assert flavour in FLAVOURS, f"flavours are {FLAVOURS}"
        marks = [pytest.mark.registry] if flavour in _REGISTRY else []
        cases.append(pytest.param(flavour, marks=marks, id=f"bazel{flavour}"))
    return pytest.mark.parametrize("flavour", cases)


class Server:
    """Bazel starts with the first command."""

    def __init__(self, flavour, folder, rule_sets=None):
        self.flavour = flavour
        self.major = int(flavour.split("-")[0])
        self.has_stand_ins = flavour in _STAND_INS
        self.bin = folder / "bin"
        self.bazelrc = folder / "bazelrc"
        self.output_base = folder / "output"
        self.workspace = folder / "workspace"
        self.registry, self.declarations = None, ""
        script = CHECKOUT / "tests/standins/offline-bazel.sh"
        kind = flavour if self.has_stand_ins else f"{self.major}-plain"
        made = command.run(script, kind, folder, env=os.environ, cwd=CHECKOUT)
        if made.returncode == _NOT_INSTALLED:
            not_set_up(made.stderr.strip())
        if made.returncode == _NO_RULE_SETS:
            pytest.skip(made.stderr.strip())
        made.succeeded()
        self.workspace.mkdir()
        if self.has_stand_ins:
            self.bzlmod = flavour.endswith("-bzlmod") or flavour == "9"
        else:
            self.bzlmod = not flavour.endswith("-workspace")
            self._use_real_rule_sets(rule_sets, origin=flavour.split("-")[1])

    def _use_real_rule_sets(self, rule_sets, origin):
        if self.bzlmod:
            self.registry = rule_sets.registry(origin)
            flags = ["--enable_bzlmod"] * (self.major == 6) + [f"--registry={self.registry.url}"]
        else:
            self.declarations = rule_sets.declarations(origin, self.major)
            flags = ["--noenable_bzlmod"] + ["--enable_workspace"] * (self.major == 8)
        with self.bazelrc.open("a") as rc:
            rc.writelines(f"common {flag}\n" for flag in flags)

    def reset(self):
        """Leaves an empty project and no outputs, so that no test gets another's cached action."""
        if self.bzlmod:
            modules = _MODULES[9 if self.has_stand_ins else self.major]
            lines = (
                f'bazel_dep(name = "{name}", version = "{version}")\n' for name, version in modules.items()
            )
            marker, text = "MODULE.bazel", "".join(lines)
        else:
            marker, text = "WORKSPACE", self.declarations
        if self.registry:
            self.registry.reachable = True
        for path in self.workspace.iterdir():
            # Touching the marker would make Bazel work out every repository again.
            if path.name != marker or path.read_text() != text:
                files.remove(path)
        if not (self.workspace / marker).exists():
            (self.workspace / marker).write_text(text)
        self.remove_outputs()

    def remove_outputs(self):
        """Unlike bazel clean, this keeps what the server has loaded and analysed."""
        for kind in ("bin", "testlogs"):
            for folder in self.output_base.glob(f"execroot/*/bazel-out/*/{kind}"):
                files.remove(folder)

    def stop(self):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            pid = int((self.output_base / "server/server.pid.txt").read_text())
            if bytes(self.output_base) in Path(f"/proc/{pid}/cmdline").read_bytes():
                os.kill(pid, signal.SIGKILL)
