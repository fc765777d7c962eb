"""One offline Bazel server and the workspace folder that it belongs to."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from harness import command, files
from harness.tools import CHECKOUT

FLAVOURS = ("4", "5", "6", "7", "7-bzlmod", "8", "8-bzlmod", "9")

_UNAVAILABLE = 3
_MODULE = """\
bazel_dep(name = "platforms", version = "1.0.0")
bazel_dep(name = "rules_cc", version = "0.2.14")
bazel_dep(name = "rules_python", version = "1.7.0")
"""


def on(*flavours):
    """Runs a test once for each flavour, which the ws fixture then has."""
    assert flavours and set(flavours) <= set(FLAVOURS), f"flavours are {FLAVOURS}"
    return pytest.mark.parametrize("flavour", flavours, ids=lambda flavour: f"bazel{flavour}")


class Server:
    """Bazel starts with the first command."""

    def __init__(self, flavour, folder):
        self.flavour = flavour
        self.bin = folder / "bin"
        self.bazelrc = folder / "bazelrc"
        self.output_base = folder / "output"
        self.workspace = folder / "workspace"
        self.bzlmod = flavour.endswith("-bzlmod") or flavour == "9"
        script = CHECKOUT / "tests/standins/offline-bazel.sh"
        made = command.run(script, flavour, folder, env=os.environ, cwd=CHECKOUT)
        if made.returncode == _UNAVAILABLE:
            pytest.skip(made.stderr.strip())
        made.succeeded()
        self.workspace.mkdir()

    def reset(self):
        """Leaves an empty project and no outputs, so that no test gets another's cached action."""
        marker, text = ("MODULE.bazel", _MODULE) if self.bzlmod else ("WORKSPACE", "")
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
