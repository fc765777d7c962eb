"""A change to the site's files runs again what can read them, and nothing else."""

import os
import pty
import random
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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
    software.shared(1)
    ws.bazel(*command).succeeded(r"\(cached\) PASSED")
    software.shared(2)
    ws.bazel(*command).failed(r"//:test\s+FAILED")


@on("7")
def test_the_same_bytes_a_hidden_llvm_and_a_new_library_recompile_nothing(ws):
    software = Software(ws)
    build(ws)
    software.header(1)
    software.shared(1)
    software.put("include/llvm/Stray.h", "")
    ran, result = build(ws)
    assert ran == set() and "crosstie" not in result.log

    ws.library("extra", "int extra(void) { return 0; }", prefix="sw")
    ran, _ = build(ws)
    assert "CppLink" in ran and "CppCompile" not in ran


HAS_NEW = "#if __has_include(<new.h>)\n#define HAS_NEW 1\n#else\n#define HAS_NEW 0\n#endif\n"
INDIRECT_PROJECT = {
    "probing.c": printing('"%d", HAS_NEW + 1', HAS_NEW),
    "configured.c": printing('"%d", CONFIGURED'),
    "linking.c": printing('"%d", own()', "int own(void);"),
    "optional.py": "import importlib.util; print(2 if importlib.util.find_spec('new') else 1)",
    "BUILD": """
        cc_binary(name = "probing", srcs = ["probing.c"])
        cc_binary(name = "configured", srcs = ["configured.c"])
        cc_binary(name = "linking", srcs = ["linking.c"], linkopts = ["-LHOST/own/lib", "-lown"])
        py_binary(name = "optional", srcs = ["optional.py"])
        [
            genrule(name = "by_" + n, outs = [n + ".txt"], tools = [n], cmd = "$(location %s) >$@" % n)
            for n in ["probing", "configured", "linking", "optional"]
        ]
        genrule(name = "by_name", outs = ["name.txt"], cmd = "generate >$@")
        genrule(name = "by_python3", outs = ["python3.txt"], cmd = "python3 -Bc 'import old' >$@")
    """,
}


@on("7")
@pytest.mark.parametrize("how", ["stock", "crosstie", "crosstie with a disk cache"])
def test_what_a_build_reads_without_naming_it(ws, how):
    """One change at a time, since any change runs every genrule again."""
    settings = ws.install("", {"cc.cfg": "-DCONFIGURED=1"}) / "cc.cfg"
    ws.install("sw", {"include/old.h": ""})
    # The genrule's python3 is not the one that Python's rules get.
    python3 = ws.python("on-path", {"old.py": "print(1)"})
    (packages,) = python3.parents[1].glob("lib/*/site-packages")
    ws.prepend_path(ws.script("bin/generate", "echo 1").parent, python3.parent)
    ws.library("own", "int own(void) { return 1; }", static=True)
    ws.env["CC"] = ws.script("cc", f'exec gcc -isystem {ws.host}/sw/include $(cat {settings}) "$@"')
    ws.env |= {"CXX": "g++", "PYTHON": ws.python("for-rules")}
    (for_rules,) = (ws.host / "for-rules").glob("lib/*/site-packages")
    ws.write({name: text.replace("HOST", str(ws.host)) for name, text in INDIRECT_PROJECT.items()})
    changes = {
        "probing": lambda: ws.install("sw", {"include/new.h": ""}),
        "configured": lambda: settings.write_text("-DCONFIGURED=2"),
        "linking": lambda: ws.library("own", "int own(void) { return 2; }", static=True),
        "optional": lambda: [(folder / "new.py").touch() for folder in (packages, for_rules)],
        "name": lambda: ws.script("bin/generate", "echo 2"),
        "python3": lambda: (packages / "old.py").write_text("print(2)"),
    }

    def made(*names):
        flags = [f"--disk_cache={ws.host}/cache"] if "cache" in how else []
        (ws.stock if how == "stock" else ws.bazel)(
            "build", *flags, *(f"//:{n}.txt" for n in names)
        ).succeeded()
        return {ws.output(f"{name}.txt").read_text().strip() for name in names}

    # A cache differs only for the actions that have no file of the toolchain's.
    names = ("name", "python3") if "cache" in how else tuple(changes)
    assert made(*names) == {"1"}
    for name in names:
        changes[name]()
        assert how == "stock" or made(name) == {"2"}, name
    assert made(*names) == ({"1"} if how == "stock" else {"2"})


@on("7")
def test_an_edit_to_an_editable_install_runs_the_test_again(ws):
    """setuptools installs a project with this layout by an import hook."""
    project = {
        "pyproject.toml": '[project]\nname = "pkg"\nversion = "1"\n[tool.setuptools]\npackages = ["pkg"]',
        "pkg/__init__.py": "VERSION = 1",
    }
    checkout, python = ws.install("checkout", project), ws.python()
    offline = ("--no-index", "--no-build-isolation", "--no-deps", f"--prefix={python.parents[1]}")
    ws.run(sys.executable, "-m", "pip", "install", *offline, "--editable", checkout).succeeded()
    assert list(python.parents[1].glob("lib/*/site-packages/__editable__*finder.py"))
    ws.prepend_path(python.parent)
    ws.write({"BUILD": 'py_test(name = "t", srcs = ["t.py"])', "t.py": "import pkg; assert pkg.VERSION == 1"})
    for bazel in (ws.stock, ws.bazel):
        (checkout / "pkg/__init__.py").write_text("VERSION = 1")
        bazel("test", "//:t").succeeded()
        (checkout / "pkg/__init__.py").write_text("VERSION = 22")
        if bazel == ws.stock:
            bazel("test", "//:t").succeeded(r"\(cached\) PASSED")
    ws.bazel("test", "//:t").failed("checkout/pkg/__init__.py has changed", r"//:t\s+FAILED")


def test_an_import_hooks_modules_are_watched_however_it_knows_them(site):
    folder = site.install("sw", {"inline/a.py": "", "single.py": "", "built/src/b.py": "", "other/c.py": ""})
    hook = f"""
        import sys
        class Finder:
            def __init__(self):
                self.known = {{"single": "{folder}" + "/single"}}
            def find_spec(self, name, path=None, target=None):
                return print("{folder}/inline/a.py", "/", "/__init__.py", "/tmp") if name == "a" else None
        sys.meta_path.append(Finder())
    """
    origin = f'{{"url": "file://{folder}/built", "dir_info": {{"editable": true}}}}'
    packages = {"hook.py": hook, "hook.pth": "import hook", "b-1.dist-info/direct_url.json": origin}
    site.env["PYTHON"] = site.python("venv", packages)
    before = site_keys(site)["python"]
    for name in ("inline/a.py", "single.py", "built/src/b.py", "other/c.py"):
        (folder / name).write_text("EDITED = True")
        after = site_keys(site)["python"]
        assert (after != before) == (name != "other/c.py"), name
        before = after


def test_generate_finds_fetched_repositories_by_the_output_base_in_an_rc_file(site):
    libraries = site.install("named", {"libq.a": "1"})
    base = site.install("base", {"external/q/BUILD": f'cc_library(linkopts = ["-L{libraries}"])'})
    site.write({".bazelrc": f"startup --output_base={base}"})
    before = site_keys(site)
    site.install("named", {"libq.a": "2"})
    assert site_keys(site)["libraries"] != before["libraries"]


def test_an_archive_that_a_pc_file_names_by_its_path_is_watched(site):
    prefix = site.library("z", "", {"zlib.h": "", "zconf.h": ""}, static=True)
    described = (
        f"Name: z\nDescription: z\nVersion: 1\nCflags: -I{prefix}/include\nLibs: {prefix}/lib/libz.a\n"
    )
    site.env["PKG_CONFIG_PATH"] = site.install("z/lib/pkgconfig", {"zlib.pc": described})
    site.write({"WORKSPACE": "", "crosstie.yaml": "repositories: {site: [zlib]}"})
    before = site_keys(site)
    site.library("z", "int upgraded;", static=True)
    after = site_keys(site)
    assert {each for each in after if after[each] != before[each]} == {"libraries"}


@pytest.mark.parametrize("change", ["a new header", "the script's flags"])
def test_ccache_gives_nothing_stale(site, change):
    def built(*compiler):
        site.run(*compiler, "-O0", "-c", "a.c", "-o", "a.o").succeeded()
        site.run("gcc", "a.o").succeeded()
        return site.run_bare("./a.out").returncode

    folder = site.install("sw", {"include/old.h": "", "flags": "-fsigned-char"})
    script = site.script("gcc", f'[ "$1" = -E ] || set -- $(cat {folder}/flags) "$@"\nexec /usr/bin/gcc "$@"')
    site.env |= {"CC": f"{program('ccache')} {script}", "CXX": "g++", "CPATH": folder / "include"}
    site.env["CCACHE_DIR"] = site.host / "ccache"
    site.write({"a.c": HAS_NEW + "int main(void) { return HAS_NEW || (char)-1 > 0; }"})
    os.utime(site.root / "a.c", (1, 1))
    alone, ours = ("ccache", script), (site.toolchain / "bin/cc",)
    site.generate().succeeded()
    assert (built(*alone), built(*ours)) == (0, 0)
    site.install("sw", {"include/new.h": ""} if change == "a new header" else {"flags": "-funsigned-char"})
    site.generate().succeeded()
    assert (built(*alone), built(*ours)) == (0, 1)


@on("7")
@pytest.mark.parametrize("how", ["stock", "crosstie", "killed"])
def test_a_header_that_is_upgraded_during_a_build_and_rolled_back(ws, how):
    """The build makes the change itself, just before the compile."""
    header = ws.install("include", {"v.h": "#define V 1"}) / "v.h"
    ws.env |= {"CC": ws.script("cc", f'exec gcc -isystem {header.parent} "$@"'), "CXX": "g++"}
    rules = """
        cc_binary(name = "app", srcs = ["app.c", "gate.h"])
        genrule(name = "gate", srcs = ["during.sh"], outs = ["gate.h"], local = True, cmd = "sh $< >$@")
    """
    source = printing('"%d", V', "#include <v.h>")
    ws.write({"BUILD": rules, "app.c": source, "during.sh": f"echo '#define V 2' >{header}"})
    command = ("build", f"--disk_cache={ws.host}/cache", "//:app")
    bazel = ws.stock if how == "stock" else ws.bazel
    if how == "killed":
        killer = ws.script("killer", f'{ws.server.bin}/bazel "$@"\n[ "$1" = --version ] || kill -9 $PPID')
        assert ws.crosstie(f"--bazel={killer}", "bazel", *command).returncode == -9
    elif how == "stock":
        bazel(*command).succeeded()
    else:
        bazel(*command).failed(f"^crosstie: {header} changed during the build", status=1)
    assert ws.run(ws.output("app")).stdout == "2"

    # Another user's checkout, with only the disk cache in common.
    header.write_text("#define V 1")
    ws.write({"during.sh": ""})
    ws.server.remove_outputs()
    shutil.rmtree(ws.toolchain, ignore_errors=True)
    ws.env["XDG_STATE_HOME"] = ws.host / "other"
    bazel(*command).succeeded()
    assert ws.run(ws.output("app")).stdout == ("2" if how == "stock" else "1")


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


def test_the_first_library_of_a_prefix_leaves_the_compilers_as_they_are(site):
    site.write({"crosstie.yaml": f"target: {{prefixes: {site.install('sw', {'README': ''})}}}"})
    _, before = refresh(site)
    site.library("first", "", prefix="sw")
    said, after = refresh(site)
    assert "compiles" not in said and [each[:4] for each in after - before] == ["key-"]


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
        genrule(name = "gate", srcs = ["during.sh"], outs = ["gate.h"], local = True, cmd = "sh $< >$@")
        cc_binary(name = "c", srcs = ["c.c", "gate.h"], linkopts = ["-la"])
        py_binary(name = "python", srcs = ["python.py"], data = ["gate.h"])
        [bare_action(name = "by_" + name, tool = name) for name in ["c", "python"]]
        genrule(name = "by_name", srcs = ["gate.h"], outs = ["by_name.txt"], cmd = "site-program >$@")
        cc_test(name = "shell", srcs = ["shell.c"])
    """,
    "c.c": printing(
        '"%d %d %d", A, a(), OPTIONAL',
        "#include <a.h>\nint a(void);\n#if __has_include(<optional.h>)\n#include <optional.h>\n"
        "#else\n#define OPTIONAL 0\n#endif",
    ),
    "python.py": """
        import a, sys
        try:
            from optional import VALUE
        except ImportError:
            VALUE = 0
        open(sys.argv[1], "w").write(f"{a.VALUE} {VALUE}")
    """,
    "shell.c": "int main(int count, char **words) { return *words[1] != '0' + SHELL; }",
    "during.sh": "",
}
SEARCH_PATHS = {"CPATH": "include", "LIBRARY_PATH": "lib", "PYTHONPATH": "python", "PATH": "bin"}


class RandomSite:
    """Two prefixes, of which the second is a symlink to one of two folders. Each file has three versions."""

    def __init__(self, ws, seed):
        self.ws, self.random = ws, random.Random(seed)
        self.contents = {}
        for value in (1, 2, 3):
            texts = {
                "include/a.h": b"#define A %d\n" % value,
                "include/optional.h": b"#define OPTIONAL %d\n" % value,
                "python/a.py": b"VALUE = %d\n" % value,
                "python/optional.py": b"VALUE = %d\n" % value,
                "bin/site-program": b"#!/bin/sh\nprintf %d\n" % value,
            }
            for static, file in ((False, "lib/liba.so"), (True, "lib/liba.a")):
                built = ws.library("a", f"int a(void) {{ return {value}; }}", prefix="built", static=static)
                texts[file] = (built / file).read_bytes()
            for file, text in texts.items():
                self.contents.setdefault(file, []).append(text)
        for folder in ("first", "v1", "v2"):
            ws.install(folder, {f"{part}/.keep": "" for part in SEARCH_PATHS.values()})
        for folder in ("v1", "v2"):
            for file in self.contents:
                if "optional" not in file:
                    self.put(ws.host / folder / file, file)
        (ws.host / "second").symlink_to("v1")
        for name, part in SEARCH_PATHS.items():
            rest = f":{ws.env[name]}" if name in ws.env else ""
            ws.env[name] = f"{ws.host}/first/{part}:{ws.host}/second/{part}{rest}"
        # Python itself trusts size and date.
        ws.env["PYTHONDONTWRITEBYTECODE"] = "1"

    def put(self, path, file):
        path.write_bytes(self.random.choice(self.contents[file]))
        path.chmod(0o755)
        os.utime(path, (1, 1))

    def change(self):
        file = self.random.choice(sorted(self.contents))
        kind = self.random.choice(("write", "write", "write", "replace", "remove", "remove", "link", "turn"))
        path = self.ws.host / ("first" if kind == "link" else self.random.choice(("first", "second"))) / file
        if kind == "turn":
            path = self.ws.host / "second"
            target = "v2" if os.readlink(path) == "v1" else "v1"
            path.unlink()
            path.symlink_to(target)
        elif kind != "write":
            path.unlink(missing_ok=True)
        if kind == "link":
            path.symlink_to(self.ws.host / self.random.choice(("v1", "v2")) / file)
        elif kind in ("write", "replace"):
            self.put(path, file)
        for cache in self.ws.host.glob("*/python/__pycache__"):
            shutil.rmtree(cache)
        return f"{kind} {path}"

    def found(self, *files):
        """The first of these files that a search finds, as its path and its name. None if there is none."""
        paths = ((self.ws.host / prefix / file, file) for prefix in ("first", "second") for file in files)
        return next((each for each in paths if each[0].exists()), None)

    def value(self, *files):
        found = self.found(*files)
        return self.contents[found[1]].index(found[0].read_bytes()) + 1 if found else 0

    def expected(self):
        """What a build from nothing would give. A target that lacks a file gives nothing."""
        needs = {
            "by_c": (
                [self.value("include/a.h"), self.value("lib/liba.so", "lib/liba.a")],
                "include/optional.h",
            ),
            "by_python": ([self.value("python/a.py")], "python/optional.py"),
            "by_name": ([self.value("bin/site-program")],),
        }
        return {
            f"{name}.txt": " ".join(map(str, [*needed, *map(self.value, optional)]))
            for name, (needed, *optional) in needs.items()
            if all(needed)
        }


@on("7")
def test_after_random_changes_a_build_gives_what_the_site_holds(ws):
    """CROSSTIE_ROUNDS sets how many rounds there are. The first few are one of each kind."""
    cache = f"--disk_cache={ws.host}/cache"

    def build():
        return ws.bazel("build", cache, "-k", "--show_result=9", "by_c", "by_python", "by_name")

    def change_during_a_build():
        """Each file that the build reads becomes another version, and afterwards what it was."""
        found = dict(filter(None, map(software.found, sorted(software.contents))))
        originals, script = {path: path.read_bytes() for path in found}, ""
        for number, (path, file) in enumerate(found.items()):
            other = ws.install("other", {str(number): software.random.choice(software.contents[file])})
            script += f"cat {other}/{number} >{path}\n"
        ws.write({"during.sh": script})
        assert not script or "changed during the build" in build().log
        ws.write({"during.sh": ""})
        for path, content in originals.items():
            path.write_bytes(content)

    def build_in_two_shells():
        def test(shell):
            ws.bazel(
                "test", cache, f"--test_arg={shell}", "shell", env={"CFLAGS": f"-DSHELL={shell}"}
            ).succeeded()

        with ThreadPoolExecutor() as pool:
            list(pool.map(test, (1, 2)))

    def start_a_new_checkout():
        ws.server.remove_outputs()
        shutil.rmtree(ws.toolchain, ignore_errors=True)

    software = RandomSite(ws, seed=12)
    ws.write(RANDOM_PROJECT)
    events = (None, change_during_a_build, build_in_two_shells, start_a_new_checkout)
    history, seen = [], []
    for number in range(int(os.environ.get("CROSSTIE_ROUNDS", "4"))):
        history += [software.change() for _ in range(software.random.randint(1, 3))]
        event = events[number] if number < len(events) else software.random.choices(events, (14, 3, 1, 2))[0]
        if event:
            history.append(event.__name__)
            event()
        result = build()
        built = re.findall(r"^  bazel-bin/(by_\w+\.txt)$", result.log, re.MULTILINE)
        seen.append({name: ws.output(name).read_text() for name in built})
        assert seen[-1] == software.expected(), "\n".join([*history, result.log])
        assert result.ok == (len(built) == 3), result.log
    assert len({str(each) for each in seen}) > len(seen) // 4
