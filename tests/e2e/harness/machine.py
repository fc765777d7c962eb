"""Changes to system folders that only this process and its children, Bazel's servers included, can see."""

import contextlib
import ctypes
import os
import stat
import subprocess
from pathlib import Path

from harness import files

CLONE_NEWNS = 0x20000
MS_RDONLY, MS_REC, MS_PRIVATE = 0x1, 0x4000, 0x40000
MNT_DETACH = 0x2

_libc = ctypes.CDLL(None, use_errno=True)


def _call(name, *arguments):
    if getattr(_libc, name)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{name}{arguments}: {os.strerror(ctypes.get_errno())}")


def enter_private_mounts():
    """Gives this process a mount namespace of its own, and says whether it could."""
    try:
        _call("unshare", CLONE_NEWNS)
        _call("mount", None, b"/", None, ctypes.c_ulong(MS_REC | MS_PRIVATE), None)
    except OSError:
        return False
    return True


@contextlib.contextmanager
def mounted(*arguments):
    """The last argument is the folder. The test needs the `machine` fixture, for mounts of its own."""
    arguments[-1].mkdir(exist_ok=True)
    subprocess.run(["mount", *arguments], check=True)
    try:
        yield arguments[-1]
    finally:
        subprocess.run(["umount", "--lazy", arguments[-1]], check=True)


class Machine:
    """Lays a scratch folder over each changed folder, read-only, so nothing can reach the real one."""

    def __init__(self, scratch):
        self._scratch = scratch
        self._layers = {}
        self._mounted = []

    def put(self, folder, contents):
        """Adds {relative name: text, or a Path to copy} to a folder that exists."""
        self._unmount()
        files.write(self._layer(folder), contents)
        self._mount()

    def remove(self, *paths):
        self._unmount()
        for path in map(Path, paths):
            whiteout = self._layer(path.parent) / path.name
            files.remove(whiteout)
            os.mknod(whiteout, stat.S_IFCHR, 0)
        self._mount()

    def remove_python(self):
        """Leaves no python or python3 where Bazel looks. Versioned names stay: Site.python needs one."""
        folders = ("/bin", "/usr/bin", "/usr/local/bin")
        paths = (Path(folder, name) for folder in folders for name in ("python", "python3"))
        self.remove(*filter(os.path.lexists, paths))

    def restore(self):
        self._unmount()
        for layer in self._layers.values():
            files.remove(layer)
        self._layers.clear()

    def _layer(self, folder):
        layer = self._layers.setdefault(Path(folder).resolve(), self._scratch / str(len(self._layers)))
        layer.mkdir(exist_ok=True)
        return layer

    # Each change mounts afresh: a layer must not change while mounted, and overlays stack only two deep.
    def _mount(self):
        for folder, layer in sorted(self._layers.items()):
            options = os.fsencode(f"lowerdir={layer}:{folder}")
            _call("mount", b"overlay", bytes(folder), b"overlay", ctypes.c_ulong(MS_RDONLY), options)
            self._mounted.append(folder)

    def _unmount(self):
        while self._mounted:
            _call("umount2", bytes(self._mounted.pop()), MNT_DETACH)
