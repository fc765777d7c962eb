"""A change to the site's files runs again what can read them, and nothing else."""

import os
import pty
import random
import re
import shutil
import subprocess

import pytest

from harness import BARE_ACTION, conda_gcc, on, product, program, system_compilers
from sites import executed, printing, site_keys

PROJECT = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")
        cc_binary(name = "app", srcs = ["main.c"], linkopts = ["-lshared", "-lstatic"])
        cc_test(name = "test", srcs = ["test.c"], linkopts = ["-lshared"])
        py_binary(name = "script", srcs = ["script.py"])
        bare_action(name = "by_tool", tool = ":app")
        bare_action(name = "by_python", tool = ":script")
    """,
    "main.c": printing(
        '"%d %d %d", HEADER, shared(), archived()', "#include <site.h>\nint shared(void), archived(void);"
    ),
    "test.c": "int shared(void);\nint main(void) { return shared() != 1; }",
    "script.py": "import package, sys; open(sys.argv[1], 'w').write(str(package.VERSION))",
}
TARGETS = ("//:app", "//:by_tool", "//:by_python")


class Software:
    """A header, two libraries and a Python package. Every version has the same size and date, as under Nix."""

    def __init__(self, ws):
        self.ws, self.prefix = ws, ws.host / "sw"
        for install in (self.header, self.shared, self.archived, self.package):
            install(1)
        ws.env |= {
            "CPATH": f"{ws.host}/ahead/include:{self.prefix}/include",
            "LIBRARY_PATH": f"{self.prefix}/lib",
            "LD_LIBRARY_PATH": f"{self.prefix}/lib",
            "PYTHONPATH": f"{self.prefix}/python",
        }
        ws.write(PROJECT)

    def put(self, name, content):
        os.utime(self.ws.install("sw", {name: content}) / name, (1, 1))

    def header(self, version):
        self.put("include/site.h", f"#define HEADER {version}\n")

    def shared(self, version):
        built = self.ws.library("shared", f"int shared(void) {{ return {version}; }}", prefix="built")
        self.put("lib/libshared.so", (built / "lib/libshared.so").read_bytes())

    def archived(self, version):
        source = f"int archived(void) {{ return {version}; }}"
        built = self.ws.library("static", source, prefix="built", static=True)
        self.put("lib/libstatic.a", (built / "lib/libstatic.a").read_bytes())

    def package(self, version):
        self.put("python/package.py", f"VERSION = {version}\n")
        # Python itself trusts size and date.
        shutil.rmtree(self.prefix / "python/__pycache__", ignore_errors=True)


def build(ws, *flags):
    """Returns the mnemonics of the actions that ran, and the result."""
    log = ws.host / "executed.json"
    result = ws.bazel("build", f"--execution_log_json_file={log}", *flags, *TARGETS).succeeded()
    return executed(log, "mnemonic"), result


def outputs(ws):
    return (
        ws.run(ws.output("app")).succeeded().stdout,
        ws.output("by_tool.txt").read_text(),
        ws.output("by_python.txt").read_text(),
    )


@on("7")
def test_stock_bazel_keeps_its_old_results(ws):
    software = Software(ws)
    passed = [f"--action_env={name}" for name in ("CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH")]
    flags = (*passed, f"--test_env=LD_LIBRARY_PATH={software.prefix}/lib", "//:app", "//:test")
    ws.stock("test", *flags).succeeded()
    for upgrade in (software.header, software.shared, software.archived):
        upgrade(2)
    ws.stock("test", *flags).succeeded(r"\(cached\) PASSED")
    assert ws.run(ws.output("app")).stdout == "1 2 1"


@on("4", "6", "7", "9")
def test_each_upgrade_reruns_what_reads_it(ws):
    software = Software(ws)
    build(ws)
    assert outputs(ws) == ("1 1 1", "1 1 1", "1")

    software.header(2)
    _, result = build(ws)
    result.succeeded(r"^crosstie: \S+/sw/include/site.h has changed: compiles run again$")
    assert outputs(ws) == ("2 1 1", "2 1 1", "1")

    software.shared(2)
    ran, _ = build(ws)
    assert outputs(ws) == ("2 2 1", "2 2 1", "1")
    assert "CppLink" in ran and "CppCompile" not in ran

    software.package(2)
    ran, _ = build(ws)
    assert outputs(ws) == ("2 2 1", "2 2 1", "2")
    assert ran and not ran & {"CppCompile", "CppLink"}


@on("7")
def test_a_cached_test_result_is_not_used_with_another_library(ws):
    software = Software(ws)
    command = ("test", f"--disk_cache={ws.host}/cache", "//:test")
    ws.bazel(*command).succeeded()
    software.package(2)
    ws.bazel(*command).succeeded(r"\(cached\) PASSED")
    software.shared(2)
    ws.bazel(*command).failed(r"//:test\s+FAILED")


@on("7")
def test_additions_and_the_same_bytes_keep_the_finished_work(ws):
    software = Software(ws)
    cache = f"--disk_cache={ws.host}/cache"
    build(ws, cache)
    software.header(1)
    software.shared(1)
    software.put("python/other.py", "")
    ws.library("extra", "int extra(void) { return 0; }", {"extra.h": "", "llvm/Stray.h": ""}, prefix="sw")
    ran, result = build(ws, cache)
    assert ran == set() and "crosstie" not in result.log

    ws.install("ahead", {"include/site.h": "#define HEADER 3"})
    _, result = build(ws, cache)
    result.succeeded(r"ahead/include/site.h is new and shadows \S+/sw/include/site.h")
    assert outputs(ws)[0] == "3 1 1"


@on("7")
def test_another_machine_shares_a_disk_cache_and_gets_nothing_stale_from_it(ws):
    def become_another_machine(name):
        ws.server.remove_outputs()
        shutil.rmtree(ws.toolchain)
        ws.env["XDG_STATE_HOME"] = str(ws.host / name)

    software = Software(ws)
    cache = f"--disk_cache={ws.host}/cache"
    (software.prefix / "include/site.h").unlink()
    ws.bazel("build", cache, "//:app").failed("site.h: No such file")
    software.header(1)
    build(ws, cache)

    become_another_machine("with the header")
    assert build(ws, cache)[0] == set()

    become_another_machine("without it")
    (software.prefix / "include/site.h").unlink()
    ws.bazel("build", cache, "//:app").failed("site.h: No such file")
    software.header(2)
    build(ws, cache)
    assert outputs(ws)[:2] == ("2 1 1", "2 1 1")


@on("7")
def test_the_watching_can_be_turned_off(ws):
    software = Software(ws)
    ws.write({"crosstie.yaml": "site: {watch: false}"})
    build(ws)
    software.header(2)
    assert build(ws)[0] == set()


SCRIPT = "SECTIONS {} INSERT AFTER .text;\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_what_flags_and_wrappers_name_is_watched(site, compiler):
    """Each file, when edited, renews the keys of its own group alone."""
    folder = site.host / "sw"
    files = {
        "forced.h": ('#include "beside.h"\n', "headers"),
        "beside.h": ("", "headers"),
        "by-wrapper/a.h": ("", "headers"),
        "after/a.h": ("", "headers"),
        "prefix/include/deep/a.h": ("", "headers"),
        "prefix/lib/liba.so": ("", "libraries"),
        "wrappers-lib/libb.a": ("", "libraries"),
        "loaded/libc1.so.1": ("", "libraries"),
        "rpath/libd.so.1": ("", "libraries"),
        "outer.ld": (f"INCLUDE {folder}/inner.ld\n", "libraries"),
        "inner.ld": (SCRIPT, "libraries"),
        "versions.map": ("{ global: *; };\n", "libraries"),
        "by-rsp/libe.a": ("", "libraries"),
        "python/package/data.txt": ("", "python"),
    }
    site.install("sw", {name: text for name, (text, _) in files.items()})
    site.install("sw", {"outer.rsp": f"@{folder}/inner.rsp", "inner.rsp": f"-L{folder}/by-rsp"})
    added = f"-I{folder}/by-wrapper -L{folder}/wrappers-lib -Wno-unused-command-line-argument"
    cc, cxx = system_compilers(compiler)
    site.env |= {
        "CC": site.script("bin/mycc", f'exec {cc} {added} "$@"'),
        "CXX": site.script("bin/mycxx", f'exec {cxx} {added} "$@"'),
        "CPPFLAGS": f"-include {folder}/forced.h -idirafter {folder}/after",
        "LDFLAGS": f"-Wl,-T,{folder}/outer.ld,--version-script={folder}/versions.map -Wl,@{folder}/outer.rsp"
        f" -Wl,-rpath,{folder}/rpath -Wl,-Map={folder}/written.map",
        "LD_LIBRARY_PATH": folder / "loaded",
        "PYTHONPATH": folder / "python",
    }
    site.write({"crosstie.yaml": f"target: {{prefixes: {folder}/prefix}}"})
    before = site_keys(site)
    # Only these depend on the driver, and each generation with a script takes a second.
    names = files if compiler == "gcc" else ("by-wrapper/a.h", "wrappers-lib/libb.a", "inner.ld")
    for name in names:
        with (folder / name).open("a") as file:
            file.write("\n")
        after = site_keys(site)
        assert {each for each in after if after[each] != before[each]} == {files[name][1]}, name
        before = after


def test_the_compilers_own_folders_are_watched(site, machine):
    """The machine's /usr changes only in this test's own mounts."""
    own = site.run("gcc", "-print-file-name=crtend.o").stdout.strip()
    machine.put("/usr/local/include", {"a.h": "1"})
    machine.put("/usr/local/lib", {"liba.a": "1"})
    before = site_keys(site)
    for folder, files, group in (
        ("/usr/local/include", {"a.h": "2"}, "headers"),
        ("/usr/local/include", {"stdio.h": "#include_next <stdio.h>"}, "headers"),
        ("/usr/local/lib", {"liba.a": "2"}, "libraries"),
        (os.path.dirname(own), {"crtend.o": open(own, "rb").read() + b"\0"}, "libraries"),  # noqa: SIM115
    ):
        machine.put(folder, files)
        after = site_keys(site)
        assert {each for each in after if after[each] != before[each]} == {group}, files
        before = after


def test_the_parts_of_a_library_are_watched_wherever_they_lie(site, machine):
    def edit(path):
        with path.open("ab") as file:
            file.write(b"\0")

    deep = site.library("deep", "int deep(void) { return 0; }") / "lib/libdeep.so"
    middle = site.library("middle", "", {}) / "lib/libmiddle.so"
    top = site.install("top/lib", {".keep": ""})
    shared = ("gcc", "-shared", "-Wl,--no-as-needed", "-o")
    site.run(*shared, middle, deep, "-Wl,--disable-new-dtags,-rpath,$ORIGIN/../../deep/lib").succeeded()
    site.run(
        *shared, top / "libtop.so", f"-L{middle.parent}", "-lmiddle", f"-Wl,-rpath,{middle.parent}"
    ).succeeded()
    member = site.host / "deep/src/deep.o"
    site.run("ar", "rcsT", top / "libthin.a", member).succeeded()
    loaded = site.library("loaded", "") / "lib/libloaded.so"
    machine.put("/etc/ld.so.conf.d", {"site.conf": f"{loaded.parent} # ours\n"})
    site.env["LIBRARY_PATH"] = top
    before = site_keys(site)
    for path in (middle, deep, member, loaded):
        edit(path)
        after = site_keys(site)
        assert after["libraries"] != before["libraries"], path
        before = after


def test_a_conda_compilers_sysroot_is_watched(site):
    site.env |= conda_gcc().env
    site.generate().succeeded()
    watched = (site.toolchain / "current/watched").read_text()
    for name in ("stdio.h", "libc.so", "crt1.o"):
        roots = re.findall(r"^root .* (\S*/sysroot/\S*)$", watched, re.MULTILINE)
        assert any(os.path.exists(f"{root}/{name}") for root in roots), name


def test_a_virtual_environments_packages_are_watched(site):
    python = site.python("venv", {"package.py": "1"})
    site.env["PYTHON"] = python
    (packages,) = python.parents[1].glob("lib/*/site-packages")
    editable = site.install("editable", {"other.py": "1"})
    before = site_keys(site)
    for path, text in (
        (packages / "package.py", "2"),
        (packages / "editable.pth", str(editable)),
        (editable / "other.py", "2"),
    ):
        path.write_text(text)
        after = site_keys(site)
        assert {each for each in after if after[each] != before[each]} == {"python"}, path
        before = after


def refresh(site):
    """As before a build. Returns what was said, and the id of each component that Bazel is given."""
    said = site.crosstie("--bazel=/bin/true", "--bazel-version=7.7.1", "bazel", "build").succeeded().stderr
    return said, set((site.toolchain / "current/parts").read_text().split())


def test_what_makes_up_sys_path_is_watched_before_each_build(site):
    python = site.python("venv")
    (packages,) = python.parents[1].glob("lib/*/site-packages")
    (packages / "later.pth").write_text(f"# a comment\n{site.host}/later\n")
    archive = site.install("", {"modules.zip": "1"}) / "modules.zip"
    site.env |= {"PYTHON": python, "PYTHONPATH": archive / "inside"}
    settings = python.parents[1] / "pyvenv.cfg"
    refresh(site)
    for path, text, cause in (
        (site.host / "later/a.py", "1", "the build can now read .*/later/a.py"),
        (site.host / "later/a.py", "2", "later/a.py has changed"),
        (archive, "2", "modules.zip has changed"),
        (settings, settings.read_text().replace("packages = false", "packages = true"), "pyvenv.cfg"),
    ):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        assert re.search(cause, refresh(site)[0])


def test_what_steers_the_driver_is_watched_before_each_build(site):
    folder = site.install("tools", {"outer.cfg": "@inner.cfg", "inner.cfg": "-fcommon"})
    site.env |= {
        "CC": "gcc",
        "CFLAGS": f"-B{folder}",
        "CXX": f"{program('clang++')} --config {folder}/outer.cfg",
    }
    _, before = refresh(site)
    for name, text in (
        ("inner.cfg", "-fno-common"),
        ("include/a.h", ""),
        ("as", '#!/bin/sh\nexec /usr/bin/as "$@"'),
    ):
        site.install("tools", {name: text})
        said, after = refresh(site)
        assert any(each.startswith("cc-") for each in after - before), name
        assert name != "inner.cfg" or f"after a change to {folder}/inner.cfg" in said
        before = after


def test_the_first_library_of_a_prefix_changes_nothing(site):
    site.write({"crosstie.yaml": f"target: {{prefixes: {site.install('sw', {'README': ''})}}}"})
    _, before = refresh(site)
    site.library("first", "", {"first.h": ""}, prefix="sw")
    assert refresh(site)[1] == before


@on("7")
def test_bazel_itself_refuses_a_header_from_outside_the_watched_folders(ws):
    folder = ws.install("sw", {"include/a.h": '#include "../src/b.h"', "src/b.h": ""})
    ws.write({"BUILD": 'cc_library(name = "a", srcs = ["a.c"])', "a.c": "#include <a.h>"})
    ws.bazel("build", "//:a", env={"CPATH": folder / "include"}).failed("sw/src/b.h")


def test_a_terminal_shows_progress_while_a_large_site_is_read(site):
    folder = site.install("include", {"a.h": ""})
    for number in range(12):
        with (folder / f"sparse{number}.h").open("wb") as file:
            file.truncate(2**30)
    reader, terminal = pty.openpty()
    env = {**site.env, "CPATH": folder}
    command = [product(), "generate", "--bazel-version=7.7.1"]
    with subprocess.Popen(
        command, cwd=site.root, env=env, stdout=subprocess.DEVNULL, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = os.read(reader, 200)
        process.terminate()
    os.close(reader)
    assert re.match(rb"\rcrosstie: reading the site: \d+ files, \d+ MB", shown)


RANDOM_PROJECT = {
    **BARE_ACTION,
    "BUILD": """
        load(":bare_action.bzl", "bare_action")
        [cc_binary(name = name, srcs = [name + ".c"], linkopts = ["-l" + name]) for name in ["a", "b"]]
        [py_binary(name = "py_" + name, srcs = ["py_" + name + ".py"]) for name in ["a", "b"]]
        [bare_action(name = "by_" + name, tool = name) for name in ["a", "b", "py_a", "py_b"]]
    """,
    **{f"{n}.c": printing(f'"%d %d", VALUE, {n}()', f"#include <{n}.h>\nint {n}(void);") for n in "ab"},
    **{f"py_{n}.py": f"import {n}, sys; open(sys.argv[1], 'w').write(str({n}.VALUE))" for n in "ab"},
}


class RandomSite:
    """Two prefixes, of which the second is a symlink to one of two folders."""

    def __init__(self, ws, seed):
        self.ws, self.random = ws, random.Random(seed)
        self.contents = {}
        for name in "ab":
            for value in (1, 2, 3):
                source = f"int {name}(void) {{ return {value}; }}"
                for static, file in ((False, f"lib/lib{name}.so"), (True, f"lib/lib{name}.a")):
                    built = ws.library(name, source, prefix="built", static=static)
                    self.contents.setdefault(file, []).append((built / file).read_bytes())
                self.contents.setdefault(f"include/{name}.h", []).append(b"#define VALUE %d\n" % value)
                self.contents.setdefault(f"python/{name}.py", []).append(b"VALUE = %d\n" % value)
        for folder in ("first", "v1", "v2"):
            ws.install(folder, {f"{part}/.keep": "" for part in ("include", "lib", "python")})
        for folder in ("v1", "v2"):
            ws.install(folder, {file: self.random.choice(each) for file, each in self.contents.items()})
        (ws.host / "second").symlink_to("v1")
        self.env = {
            name: f"{ws.host}/first/{part}:{ws.host}/second/{part}"
            for name, part in (("CPATH", "include"), ("LIBRARY_PATH", "lib"), ("PYTHONPATH", "python"))
        }

    def change(self):
        file = self.random.choice(sorted(self.contents))
        path = self.ws.host / self.random.choice(("first", "second")) / file
        content = self.random.choice(self.contents[file])
        kind = self.random.choice(("write", "write", "replace", "remove", "link", "turn"))
        if kind == "turn":
            path = self.ws.host / "second"
            target = "v2" if os.readlink(path) == "v1" else "v1"
            path.unlink()
            path.symlink_to(target)
        elif kind != "write":
            path.unlink(missing_ok=True)
        if kind == "link":
            path.symlink_to(self.ws.host / self.random.choice(("v1", "v2")) / file)
        elif kind in ("write", "replace") and (path.exists() or not path.is_symlink()):
            path.write_bytes(content)
            os.utime(path, (1, 1))
        for cache in self.ws.host.glob("*/python/__pycache__"):
            shutil.rmtree(cache)
        return f"{kind} {path}"


@on("7")
def test_after_random_changes_an_incremental_build_equals_one_from_nothing(ws, private_ws):
    """CROSSTIE_ROUNDS sets how many there are. The reference has no cache, and does not watch the site."""

    def results(workspace, *flags):
        made = [f"by_{name}" for name in ("a", "b", "py_a", "py_b")]
        result = workspace.bazel("build", "-k", "--show_result=9", *flags, *made, env=software.env)
        built = re.findall(r"^  bazel-bin/(by_\w+\.txt)$", result.log, re.MULTILINE)
        assert result.ok == (len(built) == len(made)), result.log
        return {name: workspace.output(name).read_text() for name in built}

    software = RandomSite(ws, seed=12)
    reference = private_ws(ws.flavour)
    ws.write(RANDOM_PROJECT)
    reference.write({**RANDOM_PROJECT, "crosstie.yaml": "site: {watch: false}"})
    history, seen = [], []
    for _ in range(int(os.environ.get("CROSSTIE_ROUNDS", "4"))):
        history += [software.change() for _ in range(software.random.randint(1, 3))]
        if software.random.random() < 0.15:
            ws.server.remove_outputs()
            shutil.rmtree(ws.toolchain, ignore_errors=True)
        reference.server.remove_outputs()
        seen.append(results(reference))
        assert results(ws, f"--disk_cache={ws.host}/cache") == seen[-1], "\n".join(history)
    assert len({str(each) for each in seen}) > len(seen) // 4
