"""What settings do to real compilers and linkers. Which setting wins is in tests/golden/cases/settings.txt."""

import re

import pytest

from harness import on, program
from harness.tools import CHECKOUT
from sites import calls, logging_tool, printing

EMPTY = "int main(void) { return 0; }"


def link(site, *flags, source=EMPTY):
    site.write({"main.c": source})
    site.cc("main.c", *flags, "-o", "main").succeeded()
    return site.root / "main"


def test_prefixes_add_up_and_headers_and_libraries_come_from_the_same_one(site):
    names = ("option", "file", "flags", "variable")
    prefixes = {}
    for name in names:
        headers = {"v.h": f'#define HEADER "{name}"', f"{name}.h": ""}
        prefixes[name] = site.library(
            "v", f'const char *v(void) {{ return "{name}"; }}', headers, static=True, prefix=name
        )
    (prefixes["file"] / "lib").rename(prefixes["file"] / "lib64")
    settings = {
        "CPPFLAGS": f"-I{prefixes['flags']}/include",
        "LDFLAGS": f"-L {prefixes['flags']}/lib",
        "CPATH": f"{prefixes['variable']}/include",
        "LIBRARY_PATH": f"{prefixes['variable']}/lib",
    }
    for at, winner in enumerate(names):
        site.write({"crosstie.yaml": f"target: {{prefixes: [{prefixes['file'] if at < 2 else ''}]}}"})
        env = {name: value for name, value in settings.items() if at < 3 or "PATH" in name}
        site.generate(*(["--dep-prefix", "../host/option"] if at == 0 else []), env=env).succeeded()
        includes = "".join(f"#include <{name}.h>\n" for name in ("v", *names[at:]))
        source = printing('"%s %s", HEADER, v()', includes + "const char *v(void);")
        assert site.run(link(site, "-lv", source=source)).stdout == f"{winner} {winner}"


def test_the_sysroot_serves_compiles_and_links(site):
    root = site.install("root", {"usr/local/include/rooted.h": ""})
    for name in ("lib", "lib64", "usr/lib", "usr/include"):
        (root / name).symlink_to(f"/{name}")
    site.library("rooted", "", static=True, prefix="root/opt")
    site.write({"crosstie.yaml": "target: {sysroot: ../host/root}"})
    site.generate().succeeded()
    link(site, "-Wl,-L=/opt/lib", "-lrooted", source="#include <rooted.h>\n" + EMPTY)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("way", ["LD", "file", "-B"])
def test_the_sites_linker_runs_unless_the_call_names_another(site, compiler, way):
    linker = logging_tool(site, "linker/ld", "/usr/bin/ld")
    site.env["CC"] = str(program(compiler))
    site.env |= {"LD": {"LD": linker}, "file": {"LD": "ld.gold"}, "-B": {"LDFLAGS": f"-B{linker.parent}"}}[
        way
    ]
    site.write({"crosstie.yaml": f"target: {{tools: {{ld: {linker}}}}}" if way == "file" else ""})
    site.generate().succeeded()
    calls(linker)
    for flags, count in ((), 1), (("-B/usr/bin",), 1), (("-fuse-ld=gold",), 0):
        link(site, *flags)
        assert len(calls(linker)) == count


def test_ld_may_name_the_compiler_and_ar_may_be_gccs(site):
    """gcc-ar looks for ar on PATH, which here has a folder of its own."""
    (site.host / "binutils").mkdir()
    (site.host / "binutils/ar").symlink_to(program("size"))
    site.prepend_path(site.host / "binutils")
    site.generate(env={"LD": "g++", "AS": "gcc -c", "AR": "gcc-ar"}).succeeded()
    link(site)
    ar = (site.toolchain / "bin/cc").resolve().with_name("ar")
    assert site.run_bare(ar, "--version").log == site.run("gcc-ar", "--version").log


def test_a_compiler_written_in_python_gets_pythons_variables(site):
    text = "#!/usr/bin/env python3\nimport os, sys, site_rules\nos.execvp('gcc', ['gcc', *sys.argv[1:]])"
    folder = site.install("wrapper", {"wrapper": text, "lib/site_rules.py": ""})
    site.generate(env={"CC": folder / "wrapper", "PYTHONPATH": folder / "lib"}).succeeded()
    link(site)


def test_a_variable_that_only_links_need_is_named(site):
    site.env["LD"] = str(site.script("ld", ': "${SITE_SEAT:?}"\nexec /usr/bin/ld "$@"'))
    site.generate(env={"SITE_SEAT": "1"}).failed("cannot link", "where it has SITE_SEAT: ", status=1)


def test_a_script_gets_the_paths_and_flags_that_it_reads_and_stops_for_other_variables(site):
    body = 'exec gcc $SITE_FLAGS "-I${SITE_INCLUDE:?}" ${SITE_MODE:+-DMODE} "$@"'
    site.env["CC"] = str(site.script("site-cc", body))
    site.env |= {
        "SITE_FLAGS": "-DFLAG=1",
        "SITE_INCLUDE": site.install("include", {"site.h": "FLAG MODE"}),
        "SITE_UNUSED": site.host,
        "SITE_MODE": "fast",
    }
    site.generate().failed("it reads SITE_MODE, which actions lack", "--keep-env")
    site.generate(env={"SITE_MODE": ""}).succeeded()
    site.cc("-E", "-P", "-xc", "-", stdin="#include <site.h>").succeeded("^1 MODE$")
    assert (
        "SITE_UNUSED"
        not in (site.toolchain / "bin/cc").resolve().parents[1].joinpath("resolved.yaml").read_text()
    )
    assert "SITE_MODE" not in site.generate("--keep-env", "SITE_*").succeeded().stderr


@on("7")
def test_bazels_command_line_counts_as_the_environment(ws):
    ws.env |= {"CC": "false", "CFLAGS": "-DFLAGS=1"}
    compiler = ws.script("named-gcc", 'exec gcc -DCOMPILER=3 "$@"')
    source = printing('"%d %d", COMPILER, FLAGS')
    ws.write({"BUILD": 'cc_binary(name = "a", srcs = ["a.c"])', "a.c": source})
    flags = [
        f"--repo_env=CC={compiler}",
        "--action_env",
        "CFLAGS=-DFLAGS=4",
        "--action_env=PATH=/usr/bin:/bin",
    ]
    assert (
        ws.bazel("run", *flags, "//:a", "--", "/dev/stdout", "--repo_env=CC=false").succeeded().stdout
        == "3 4"
    )


def test_the_manual_spells_out_every_variable_that_is_a_setting():
    keys = (CHECKOUT / "toolchain/settings/keys.def").read_text()
    in_code = set(re.findall(r'variable = "(\w+)"', keys))
    tools = (CHECKOUT / "lib/model/toolchain.c").read_text()
    in_code |= set(re.findall(r'\{"[a-z-]+", "([A-Z_]+)"\}', tools))
    rows = re.findall(r"^\|.*", (CHECKOUT / "docs/configuration.md").read_text(), re.MULTILINE)
    assert set(re.findall(r"`([A-Z][A-Z0-9_]+)`", "\n".join(rows))) - {"NAME"} == in_code
