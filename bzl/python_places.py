"""Prints where this Python imports from, for crosstie to watch. Any Python 3 may run it.

crosstie-path=      an entry of sys.path
crosstie-later=     a folder that would be one if it existed
crosstie-hook=      a package or module that an import hook knows of, as after `pip install -e`
crosstie-checkout=  the project of an editable install whose hook names none of its sources
"""

import sys

sys.path = [entry for entry in sys.path if entry.startswith("/")]

import os  # noqa: E402
import site  # noqa: E402
import types  # noqa: E402

DEEPEST = 6


def say(kind: str, path: str) -> None:
    """Starts a new line, since a site's start-up files may print too."""
    sys.stdout.flush()
    sys.stdout.buffer.write(os.fsencode("\ncrosstie-" + kind + "=" + path + "\n"))


def is_within(path: str, folder: str) -> bool:
    """Compares by component."""
    return (path + "/").startswith(folder.rstrip("/") + "/")


def names_in(folder: str) -> list:
    """Has none for what cannot be listed."""
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def parts_of(value: object, home: str) -> list:
    """Returns what `value` holds. Of code, only that of the hook's own module `home` is followed."""
    if isinstance(value, dict):
        return [item for name, item in value.items() if not str(name).startswith("__") or callable(item)]
    if isinstance(value, (list, tuple, set, frozenset)):
        return list(value)
    if isinstance(value, types.CodeType):
        return list(value.co_consts)
    if isinstance(value, (classmethod, staticmethod)):
        return [value.__func__]
    if getattr(value, "__module__", None) != home:
        return []
    if isinstance(value, types.FunctionType):
        return [value.__code__, value.__defaults__, *(cell.cell_contents for cell in value.__closure__ or ())]
    return [dict(getattr(value, "__dict__", {})), type(value)]


def paths_in(value: object, home: str, depth: int = 0) -> set:
    """Asks no hook to find anything: some would start a build."""
    if isinstance(value, (str, getattr(os, "PathLike", str))):
        return {os.path.normpath(str(value))} if str(value).startswith("/") else set()
    parts = parts_of(value, home) if depth < DEEPEST else []
    return {path for part in parts for path in paths_in(part, home, depth + 1)}


def holds_modules(folder: str, depth: int = 2) -> bool:
    """Looks a level further down for a namespace package."""
    names = names_in(folder)
    if any(name.endswith((".py", ".so")) for name in names):
        return True
    return depth > 1 and any(holds_modules(os.path.join(folder, name), depth - 1) for name in names)


def module_at(path: str) -> str:
    """Returns the file or folder to watch, or "". setuptools leaves the suffix off a single module."""
    if os.path.basename(path) == "__init__.py":
        path = os.path.dirname(path)
    if os.path.isfile(path):
        return path if path.endswith((".py", ".pyc", ".so", ".zip")) else ""
    if os.path.isfile(path + ".py"):
        return path + ".py"
    is_general = (
        path.strip("/").count("/") < 1
        or is_within(sys.prefix, path)
        or is_within(os.path.expanduser("~"), path)
    )
    is_general = is_general or path.startswith(("/proc/", "/sys/", "/dev/"))
    return path if not is_general and holds_modules(path) else ""


def hooked_places() -> list:
    """Returns the modules outside sys.path whose paths the import hooks hold."""
    paths = set()
    for hook in sys.meta_path + sys.path_hooks:
        home = getattr(hook, "__module__", None) or ""
        if not home.startswith(("_frozen_importlib", "zipimport")):
            paths |= paths_in([hook, getattr(sys.modules.get(home), "__dict__", {})], home)
    places = {module_at(path) for path in paths} - {""}
    return sorted(each for each in places if not any(is_within(each, folder) for folder in sys.path))


def editable_projects() -> list:
    """Returns their folders, from the direct_url.json that installers write."""
    projects = []
    for entry in sys.path:
        for name in names_in(entry):
            record = os.path.join(entry, name, "direct_url.json")
            if name.endswith(".dist-info") and os.access(record, os.R_OK):
                projects += editable_project(record)
    return projects


def editable_project(record: str) -> list:
    """Imports its modules late: they take longer than all the rest, and most sites have no such record."""
    import json
    import urllib.parse

    try:
        with open(record, encoding="utf-8") as file:
            origin = json.load(file)
        return (
            [urllib.parse.unquote(origin["url"][len("file://") :])] if origin["dir_info"]["editable"] else []
        )
    except (ValueError, LookupError, TypeError):
        return []


def main() -> None:
    """Prints the answer."""
    for entry in sys.path:
        say("path", entry)
    if site.ENABLE_USER_SITE and site.USER_SITE:
        say("later", site.USER_SITE)
    places = hooked_places()
    for place in places:
        say("hook", place)
    sources = sys.path + [each for each in places if each.endswith(".py") or "__init__.py" in names_in(each)]
    for project in editable_projects():
        if project.startswith("/") and not any(is_within(each, project) for each in sources):
            say("checkout", project)


main()
