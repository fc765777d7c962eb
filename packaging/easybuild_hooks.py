"""Makes every Bazel call of an EasyBuild installation use the toolchain that EasyBuild loaded.

    eb --hooks=PREFIX/share/crosstie/easybuild_hooks.py ...

The hook puts a `bazel` first on PATH. That runs this file as a program, which becomes `crosstie bazel`: only
then are the workspace and the environment that the easyblock and the easyconfig made for Bazel known.
"""

import inspect
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, List, MutableMapping, Optional  # noqa: UP035

# EasyBuild still runs on Python 3.6.
# ruff: noqa: UP006

_HERE = Path(__file__).resolve()
_CROSSTIE = _HERE.parent.parent.parent / "bin/crosstie"
# By these two lines crosstie knows the script from a real Bazel.
_SCRIPT_START = "#!/bin/sh\n# Bazel, with crosstie's toolchain selected.\n"
_MARKERS = ("WORKSPACE", "WORKSPACE.bazel", "MODULE.bazel")
_SEARCH_PATHS = {
    "-I": (["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"], ["include"]),
    "-L": (["LIBRARY_PATH"], ["lib", "lib64"]),
}

_fronts: Dict[Optional[str], str] = {}


def pre_run_shell_cmd_hook(cmd: Any, *_args: Any, work_dir: Optional[str] = None, **_kwargs: Any) -> None:
    """Changes the environment and never the command, so a site's own hook may call it and go on."""
    leave_environment()
    easyblock = _running_easyblock()
    if not shutil.which("bazel") or (easyblock and easyblock.name.lower() == "bazel"):
        return
    if "EBROOTBAZEL" in os.environ or "bazel" in str(cmd).lower() or _has_workspace(easyblock, work_dir):
        enter_environment()


def _error(message: str) -> Exception:
    from easybuild.tools.build_log import EasyBuildError

    return EasyBuildError("crosstie: %s", message)


def _running_easyblock() -> Any:
    """The outermost, since extensions and components belong to it. EasyBuild does not tell this hook."""
    from easybuild.framework.easyblock import EasyBlock

    frame, found = inspect.currentframe(), None
    while frame:
        if frame.f_code.co_name == "run_step" and isinstance(frame.f_locals.get("self"), EasyBlock):
            found = frame.f_locals["self"]
        frame = frame.f_back
    return found


def _has_workspace(easyblock: Any, work_dir: Optional[str]) -> bool:
    """Where Bazel is the system's and not a module, only the sources tell that a script may call it."""
    patterns = ["*/" * depth + marker for depth in range(4) for marker in _MARKERS] if easyblock else []
    return _workspace(Path(work_dir or ".").resolve()) is not None or any(
        any(Path(easyblock.builddir).glob(pattern)) for pattern in patterns
    )


def _workspace(folder: Path) -> Optional[Path]:
    return next((up for up in (folder, *folder.parents) if any((up / m).is_file() for m in _MARKERS)), None)


def leave_environment() -> None:
    for root, front in _fronts.items():
        folders = os.environ.get("PATH", "").split(":")
        os.environ["PATH"] = ":".join(folder for folder in folders if folder != f"{front}/bin")
        if root and os.environ.get("EBROOTBAZEL") == front:
            os.environ["EBROOTBAZEL"] = root


def enter_environment() -> None:
    """Our easyblocks call this and leave_environment too."""
    if not os.access(_CROSSTIE, os.X_OK):
        raise _error(f"{_CROSSTIE} is missing; use this hooks file where `make install` put it, not a copy")
    root = os.environ.get("EBROOTBAZEL")
    if root not in _fronts or not os.path.isdir(_fronts[root]):
        _fronts[root] = _make_front(root)
    os.environ["PATH"] = f"{_fronts[root]}/bin:{os.environ['PATH']}"
    # Some easyconfigs call $EBROOTBAZEL/bin/bazel.
    if root:
        os.environ["EBROOTBAZEL"] = _fronts[root]


def _make_front(root: Optional[str]) -> str:
    """A stand-in for the Bazel module's folder, with our bin/bazel."""
    front = Path(tempfile.mkdtemp(prefix="crosstie-bazel-"))
    (front / "bin").mkdir()
    for name in os.listdir(root) if root else []:
        if name != "bin":
            (front / name).symlink_to(Path(str(root), name))
    restore = f"export EBROOTBAZEL={shlex.quote(root)}\n" if root else ""
    program = " ".join(map(shlex.quote, [sys.executable, "-ISB", str(_HERE)]))
    (front / "bin/bazel").write_text(f'{_SCRIPT_START}{restore}exec {program} "$@"\n')
    (front / "bin/bazel").chmod(0o755)
    return str(front)


def _rc_words(arguments: List[str]) -> List[str]:
    """Outside a workspace there are none, and a command that needs one will say so."""
    if not _workspace(Path.cwd()):
        return []
    command = [str(_CROSSTIE), "rc-words", *arguments]
    listed = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if listed.returncode:
        sys.exit(listed.returncode)
    return [os.fsdecode(word) for word in listed.stdout.split(b"\0")]


def _values(words: List[str], flag: str) -> List[str]:
    joined = [f"{flag}={word}" if before == flag else word for before, word in zip(["", *words], words)]
    return [word[len(flag) + 1 :] for word in joined if word.startswith(f"{flag}=")]


def _flags_for_some_files(arguments: List[str]) -> List[str]:
    """Flags that are given to all files but some, as the TensorFlow easyblock does with -mcpu."""
    words = arguments + _rc_words(arguments)
    filters = (value.partition("@") for value in _values(words, "--per_file_copt"))
    return [flag for files, _, flags in filters if re.search("(^|,)-", files) for flag in flags.split(",")]


def _filtered_folders(env: MutableMapping[str, str], arguments: List[str], option: str) -> List[str]:
    """Those of modules that were taken off the search path. EasyBuild names them in the flags as well."""
    variables, subfolders = _SEARCH_PATHS[option]
    given = dict(env)
    given.update(value.partition("=")[::2] for value in _values(arguments, "--action_env") if "=" in value)
    if not any(name in given for name in variables):
        return []
    folders = [f"{folder}/" for name in variables for folder in given.get(name, "").split(":")]
    roots = [f"{root.rstrip('/')}/" for name, root in env.items() if name.startswith("EBROOT")]
    return [
        f"{root}{subfolder}/"
        for root in roots
        for subfolder in subfolders
        # A module that EasyBuild did not write may never have been on the path.
        if os.path.isdir(f"{root}easybuild") and not any(folder.startswith(root) for folder in folders)
    ]


def _keep_filtering(env: MutableMapping[str, str], arguments: List[str]) -> None:
    """Stock Bazel reads none of these variables, so easyblocks do not filter them."""
    flags = _flags_for_some_files(arguments)
    starts = tuple(
        each + folder for each in _SEARCH_PATHS for folder in _filtered_folders(env, arguments, each)
    )
    for name in ("CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS"):
        try:
            words = shlex.split(env.get(name, ""))
        except ValueError:
            continue  # crosstie says what is wrong with it
        kept = [word for word in words if word not in flags and not f"{word}/".startswith(starts)]
        if kept != words:
            env[name] = " ".join(map(shlex.quote, kept))


def _become_bazel(arguments: List[str]) -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    # After `crosstie bazel`, these would ask for crosstie's help.
    if arguments[:1] in (["--help"], ["-h"]):
        arguments[0] = "help"
    _keep_filtering(os.environ, arguments)
    os.execv(_CROSSTIE, [str(_CROSSTIE), "bazel", *arguments])


def _check_easybuild() -> None:
    from easybuild.tools import hooks, version

    if "pre_run_shell_cmd_hook" not in hooks.KNOWN_HOOKS:
        raise _error(f"EasyBuild {version.VERSION} has no pre_run_shell_cmd_hook; use EasyBuild 5")


if __name__ == "__main__":
    _become_bazel(sys.argv[1:])
else:
    _check_easybuild()
