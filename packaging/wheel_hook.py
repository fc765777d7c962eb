"""Fills the wheel with what `make install` makes, less the C library. pyproject.toml names this file."""

import os
import platform
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _is_static(program: Path) -> bool:
    """An ELF program that uses shared libraries names their loader at its start."""
    start = program.read_bytes()[:4096]
    return start.startswith(b"\x7fELF") and b"/ld-" not in start and b"/ld64" not in start


def _platform_tag(programs: list[Path]) -> str:
    if all(map(_is_static, programs)):
        return f"manylinux_2_17_{platform.machine()}.musllinux_1_1_{platform.machine()}"
    if os.environ.get("CROSSTIE_REQUIRE_PORTABLE"):
        raise SystemExit(
            "cannot make a wheel for other machines\n"
            "  it takes Linux, and static archives of the C library, libyaml, zlib, libuuid and Jansson\n"
            "  install those, or for this machine alone run `pip install .`"
        )
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


class MakeHook(BuildHookInterface):
    def initialize(self, _version: str, build_data: dict[str, Any]) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="crosstie-wheel-"))
        prefix = self.scratch / "prefix"
        settings = [f"BUILD={self.scratch}/build", f"PREFIX={prefix}", "DESTDIR=", "PORTABLE=1"]
        command = ["make", "-s", f"-j{os.cpu_count() or 1}", "install", *settings]
        # Under `make wheel`, these would hand on that make's own variables.
        env = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MFLAGS")}
        if (
            not shutil.which("make")
            or subprocess.run(command, cwd=self.root, env=env, check=False).returncode
        ):
            shutil.rmtree(self.scratch)
            raise SystemExit("cannot build crosstie; README.md lists what that needs, make included")
        # As data, and not as scripts, so that bin/ stays beside the rest under any of pip's schemes.
        paths = (path for name in ("bin", "libexec", "share") for path in sorted((prefix / name).rglob("*")))
        build_data["shared_data"] = {
            str(path): str(path.relative_to(prefix)) for path in paths if path.is_file()
        }
        programs = ["bin/crosstie", "libexec/crosstie/cc_wrapper", "libexec/crosstie/python_shim"]
        build_data["tag"] = f"py3-none-{_platform_tag([prefix / name for name in programs])}"
        build_data["pure_python"] = False

    def finalize(self, *_arguments: Any) -> None:
        shutil.rmtree(self.scratch)
