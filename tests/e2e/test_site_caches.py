"""What depends on a change runs again, and nothing else does."""

import pytest

from harness import BARE_ACTION, on, program
from sites import executed, printing, site_keys

PROJECT = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")
        cc_binary(name = "app", srcs = ["main.c"])
        cc_binary(name = "tuned", srcs = ["main.c"], copts = ["-march=native"])
        py_binary(name = "which", srcs = ["which.py"])
        bare_action(name = "python", tool = ":which")
    """,
    "main.c": printing('"%d", VERSION', "#ifndef VERSION\n#define VERSION 0\n#endif"),
    "which.py": "import os, sys; open(sys.argv[1], 'w').write(os.path.basename(sys.prefix))",
}


def ran(ws, bazel, *arguments, **options):
    """Builds with nothing but the disk cache, and returns the targets whose actions missed it."""
    ws.server.remove_outputs()
    log = ws.host / "executed.json"
    flags = (f"--disk_cache={ws.host}/cache", f"--execution_log_json_file={log}")
    bazel("build", *flags, *arguments, "//:app", "//:tuned", "//:python", **options).succeeded()
    return {
        label.partition(":")[2]
        for label in executed(log, "targetLabel")
        if label.lstrip("@").startswith("//:")
    }


@on("7")
def test_another_compiler_at_the_same_path_and_another_interpreter(ws):
    def install(version):
        ws.env["CC"] = str(ws.script("bin/gcc", f'exec /usr/bin/gcc -DVERSION={version} "$@"'))

    ws.write(PROJECT)
    for bazel, after_upgrade in (ws.stock, "1"), (ws.bazel, "2"):
        for version in (1, 2):
            install(version)
            missed = ran(ws, bazel)
        assert ws.run(ws.output("app")).stdout == after_upgrade
    assert missed == {"app", "tuned", "python"}
    assert ran(ws, ws.bazel, env={"PYTHON": ws.python("other")}) == {"python"}
    assert ws.output("python.txt").read_text() == "other"


@on("7")
def test_another_cpu_reruns_only_what_is_built_for_it(ws):
    """The compiler is the same file on both machines; only its answer for -march=native differs."""
    body = f'case " $* " in *" -march=native "*) set -- "$@" "-DVERSION=$(cat {ws.host}/cpu)" ;; esac\n'
    for name in ("gcc", "g++"):
        ws.script(f"bin/{name}", f'{body}exec /usr/bin/{name} "$@"')
    ws.env["CC"] = str(ws.host / "bin/gcc")
    ws.write(PROJECT)
    for cpu in "12":
        ws.install("", {"cpu": cpu})
        ws.generate().succeeded()
        missed = ran(ws, ws.bazel)
    assert missed == {"tuned"}
    assert ws.run(ws.output("tuned")).stdout == "2"


@on("6", "7")
def test_a_new_terminal_rebuilds_nothing(ws):
    ws.write(PROJECT)
    assert ran(ws, ws.bazel) == {"app", "tuned", "python"}
    ws.env |= {"TERM": "xterm", "SSH_AUTH_SOCK": "/run/9", "LANG": "C.utf8", "NIX_BUILD_TOP": "/run/shell-9"}
    ws.env["PATH"] = f"{ws.host}/gone:{ws.env['PATH']}:/usr/bin:.:"
    assert ran(ws, ws.bazel) == set()
    # A Python program may start any program on PATH, and a real compiler may not.
    ws.prepend_path(ws.script("editor/code", "").parent)
    assert ran(ws, ws.bazel) == {"python"}


def identity(site):
    libraries = site_keys(site)["libraries"]
    return (site.toolchain / "bin/cc").resolve().parents[1].name, libraries


def test_each_part_of_the_compiler_is_in_its_identity(site):
    cc1 = site.run("gcc", "-print-prog-name=cc1").stdout.strip()
    for name in ("as", "ar", "ld.gold"):
        site.script(f"bin/{name}", f'exec /usr/bin/{name} "$@"')
    site.script("bin/cc1", f'exec {cc1} "$@"')
    inner = site.script("bin/inner", 'exec /usr/bin/ld "$@"')
    site.script("bin/ld", f'. {inner.parent}/sourced\necho >>{site.host}/log\n{inner} "$@"')
    files = {"specs": "*site:\n\n\n", "clang.cfg": "-fno-common\n", "flags": "-g\n", "sourced": ""}
    folder = site.install("bin", files)
    site.prepend_path(folder)
    site.env |= {
        "CC": "gcc",
        "COMPILER_PATH": str(folder),
        "CFLAGS": f"-specs={folder}/specs @{folder}/flags",
        "CXX": f"{program('clang++')} --config {folder}/clang.cfg",
    }
    seen = {identity(site), identity(site)}
    assert len(seen) == 1
    for name in ("as", "ld", "ar", "ld.gold", "cc1", "inner", *files):
        with (folder / name).open("a") as file:
            file.write({"specs": "*other:\n\n\n", "flags": "-fcommon\n"}.get(name, "\n# changed\n"))
        now = identity(site)
        # A linker that only some projects ask for concerns only links.
        assert now[name == "ld.gold"] not in {part for each in seen for part in each}, name
        seen.add(now)


@on("7")
def test_an_edit_in_a_site_folder_inside_the_workspace_is_noticed(ws):
    ws.write({**PROJECT, "main.c": printing('"%d", VERSION', "#include <deep/version.h>")})
    ws.env |= {"CPPFLAGS": "-Iheaders", "PYTHONPATH": "."}
    ws.write({"headers/deep/version.h": "#define VERSION 1", "helper.py": ""})
    ws.generate().succeeded("headers is in the workspace")
    assert ran(ws, ws.bazel) == {"app", "tuned", "python"}
    ws.write({"headers/deep/version.h": "#define VERSION 2"})
    assert ran(ws, ws.bazel) == {"app", "tuned"}
    assert ws.run(ws.output("app")).stdout == "2"
    ws.write({"helper.py": "EDITED = True"})
    assert ran(ws, ws.bazel) == {"python"}
    ws.write({"build.log": "", "headers/notes.txt": ""})
    assert ran(ws, ws.bazel) == set()


@pytest.mark.parametrize(
    ("env", "file", "noticed"),
    [
        ({"LDFLAGS": "-Ldeps"}, "deps/libown.a", True),
        ({"CFLAGS": "-include config.txt"}, "config.txt", True),
        ({"CPATH": "."}, "a/b.hpp", True),
        ({"CPATH": "."}, "a/Core", True),
        ({"CPATH": "."}, "a/b.cc", False),
        ({"CPATH": "."}, "a/BUILD", False),
        ({"CPATH": "."}, ".cache/a.h", False),
        ({"CPATH": ".pixi/include"}, ".pixi/include/a.txt", True),
    ],
)
def test_which_files_inside_the_workspace_are_watched(site, env, file, noticed):
    def identity(text):
        site.write({file: text})
        return site_keys(site, env=env)

    first = identity("/* 1 */")
    assert identity("/* 1 */") == first
    assert (identity("/* 2 */") != first) == noticed
