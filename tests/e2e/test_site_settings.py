"""Which settings are read, which wins, what the build's own tools inherit, and what is recorded."""

import re

import pytest

from harness import on, program
from harness.tools import CHECKOUT
from sites import calls, dynamic, logging_tool, printing, recorded

EMPTY = "int main(void) { return 0; }"


def macros(site, driver="cc", language="c"):
    """The macros whose names start with M_."""
    text = (
        site.run_bare(site.toolchain / "bin" / driver, "-E", "-dM", "-x", language, "/dev/null")
        .succeeded()
        .stdout
    )
    return dict(re.findall(r"^#define M_(\w+) (.*)$", text, re.MULTILINE))


def link(site, *flags, driver="cc", source=EMPTY):
    site.write({"main.c": source})
    site.run_bare(site.toolchain / "bin" / driver, "main.c", *flags, "-o", "main").succeeded()
    return site.root / "main"


def test_flags_in_the_file_replace_the_variables_one_by_one(site):
    site.env |= {"CPPFLAGS": "-DM_PP=env", "CFLAGS": "-DM_C=env -DM_ONLY=env", "CXXFLAGS": "-DM_CXX=env"}
    site.write({"crosstie.yaml": "target: {cflags: -DM_C=file}"})
    site.generate().succeeded()
    assert macros(site) == {"PP": "env", "C": "file"}
    assert macros(site, language="c++") == {"PP": "env", "CXX": "env"}
    site.write({"crosstie.yaml": "target: {cflags: []}"})
    site.generate().succeeded()
    assert macros(site) == {"PP": "env"}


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


def test_drop_leaves_out_flags_and_folders_of_the_environment_only(site):
    old = site.library("old", "", {"old.h": ""}, prefix="protobuf/3")
    site.env |= {
        "CC": "gcc -mcpu=power9",
        "CFLAGS": f"-mcpu=native -DM_KEPT -isystem {old}/include",
        "LDFLAGS": f"-L{old}/lib -Wl,-rpath -Wl,{old}/lib -Wl,-rpath,/kept -Xlinker -rpath={old}/lib",
        **dict.fromkeys(
            ["CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PYTHONPATH"], f"{old}/lib:{old}/include"
        ),
    }
    drop = f'["-mcpu=*", "-DM_FILE", "{site.host}/protobuf/*"]'
    site.write({"crosstie.yaml": f"target: {{drop: {drop}, cppflags: -DM_FILE}}"})
    site.generate().succeeded()
    assert macros(site) == {"KEPT": "1", "FILE": "1"}
    assert dynamic(site, link(site), "RPATH", "RUNPATH") == ["/kept"]
    for name in ("toolchain.yaml", "bazelrc"):
        assert str(old) not in (site.toolchain / name).read_text()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, {"CC": "1", "C": "target", "PP": "target"}),
        ({"CFLAGS_FOR_BUILD": "-DM_C=exec"}, {"CC": "1", "C": "exec", "PP": "target"}),
        ({"CC_FOR_BUILD": "gcc"}, {"C": "target", "PP": "target"}),
        (
            {"CC_FOR_BUILD": "clang --target={cpu}-other-linux-gnu", "CFLAGS_FOR_BUILD": "-DM_C=exec"},
            {"C": "exec"},
        ),
    ],
)
def test_exec_inherits_what_is_unset_only_for_the_same_triple(site, variables, expected):
    program("clang")
    cpu = site.run("uname", "-m").stdout.strip()
    site.env |= {"CC": "gcc -DM_CC", "CFLAGS": "-DM_C=target", "CPPFLAGS": "-DM_PP=target"}
    site.generate(env={name: value.format(cpu=cpu) for name, value in variables.items()}).succeeded()
    assert macros(site) == {"CC": "1", "C": "target", "PP": "target"}
    assert macros(site, "exec/cc") == expected
    assert ("CC" in macros(site, "exec/c++", "c++")) == ("CC" in expected)


def test_only_tools_get_an_rpath_unless_the_file_says_otherwise(site):
    prefix = site.library("z", "")
    site.env["LD_LIBRARY_PATH"] = f"{prefix}/lib:{site.install('cuda/stubs', {'libcuda.so': ''})}"
    for text, with_rpath in ("", "exec/cc"), ("target: {rpath: true}\nexec: {rpath: false}", "cc"):
        site.write({"crosstie.yaml": text})
        site.generate().succeeded()
        for driver in ("cc", "exec/cc"):
            found = dynamic(site, link(site, driver=driver), "RPATH", "RUNPATH")
            assert found == ([f"{prefix}/lib"] if driver == with_rpath else [])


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


@pytest.mark.parametrize(
    ("c", "cxx"),
    [
        ("gcc-13", "g++-13"),
        ("cc", "CC"),
        ("mpicc", "mpicxx"),
        ("mpiicx", "mpiicpx"),
        ("x-conda-cc", "x-conda-c++"),
    ],
)
def test_a_missing_driver_is_the_others_sibling(site, c, cxx):
    scripts = {
        "CC": site.script(f"gcc/bin/{c}", 'exec /usr/bin/gcc -DM_DRIVER=c "$@"'),
        "CXX": site.script(f"gcc/bin/{cxx}", 'exec /usr/bin/g++ -DM_DRIVER=cxx "$@"'),
    }
    for name, script in scripts.items():
        site.generate(env={name: f"nice -n 1 {script} -DM_FLAG -u size"}).succeeded()
        assert macros(site) == {"DRIVER": "c", "FLAG": "1"}
        assert macros(site, language="c++") == {"DRIVER": "cxx", "FLAG": "1"}


def test_link_flags_reach_only_links_and_follow_the_projects(site):
    compiler = logging_tool(site, "g++", "/usr/bin/g++")
    site.generate(
        env={"CXX": f"{compiler} -L/in-cxx", "LDFLAGS": "-L/site -Wl,-rpath,/site -lm -Wl,-O1"}
    ).succeeded()
    site.write({"a.cc": EMPTY, "a.params": "a.o\n-L/project\n-Wl,-O2\n"})
    calls(compiler)
    site.cxx("-c", "a.cc").succeeded()
    assert not re.search(r"-L|-Wl|-lm", calls(compiler)[0])
    site.cxx("@a.params").succeeded()
    # An rpath wrapper such as EasyBuild's does not look into response files.
    words = [word for word in calls(compiler)[0].split() if "rpath-link" not in word]
    assert words == [
        "-Wl,-O1",
        "a.o",
        "-L/project",
        "-Wl,-O2",
        "-L/in-cxx",
        "-L/site",
        "-Wl,-rpath,/site",
        "-lm",
    ]


def test_a_compiler_written_in_python_gets_pythons_variables(site):
    text = "#!/usr/bin/env python3\nimport os, sys, site_rules\nos.execvp('gcc', ['gcc', *sys.argv[1:]])"
    folder = site.install("wrapper", {"wrapper": text, "lib/site_rules.py": ""})
    site.generate(env={"CC": folder / "wrapper", "PYTHONPATH": folder / "lib"}).succeeded()
    link(site)


def test_our_own_programs_on_path_are_passed_over(site):
    site.generate().succeeded()
    before = (site.toolchain / "toolchain.yaml").read_text()
    site.prepend_path(site.toolchain / "bin")
    site.generate().succeeded("unchanged")
    site.generate(env={"CC": "cc", "CXX": "c++"}).succeeded("/usr/bin/cc, /usr/bin/c\\+\\+")
    assert str(site.toolchain) not in before + (site.toolchain / "toolchain.yaml").read_text()


def test_keep_adds_up_set_wins_and_nothing_else_is_recorded(site):
    site.env["CC"] = str(site.script("cc", f'env >{site.host}/seen\nexec gcc "$@"'))
    site.env |= {
        "A_1": "option",
        "B_1": "file",
        "B_2": "two\nlines",
        "TZ": "shell",
        "OTHER": "unrelated-value",
    }
    site.write({"crosstie.yaml": "env: {keep: [B_*, TZ], set: {TZ: UTC, CFLAGS: -DM_SET}}"})
    site.generate("--keep-env", "A_*").succeeded()
    assert macros(site) == {"SET": "1"}
    assert {"A_1=option", "B_1=file", "lines", "TZ=UTC"} <= set((site.host / "seen").read_text().splitlines())
    assert "unrelated-value" not in recorded(site)


def test_no_pattern_records_a_secret(site):
    names = ["SPACK_OIDC_TOKEN", "SPACK_api_key", "NIX_SECRET", "SCCACHE_REDIS_PASSWORD", "MY_AUTH"]
    site.env |= dict.fromkeys([*names, "SCCACHE_AZURE_CONNECTION_STRING"], "hunter2") | {
        "SPACK_MIRROR": "https://me:hunter2@mirror.invalid/",
        "MY_URL": "https://mirror.invalid/?token=hunter2",
        "CCACHE_REMOTE_STORAGE": "file:/nonexistent|bearer-token=hunter2",
        "MY_PLAIN": "https://mirror.invalid/plain",
        "MY_NAMED_KEY": "asked-for",
    }
    site.generate("--keep-env", "MY_*", "--keep-env", "MY_NAMED_KEY").succeeded()
    assert "hunter2" not in recorded(site)
    assert "mirror.invalid/plain" in recorded(site)
    assert "asked-for" in recorded(site)
    assert "asked-for" not in (site.toolchain / "bazelrc").read_text()


def test_a_variable_that_only_links_need_is_named(site):
    site.env["LD"] = str(site.script("ld", ': "${SITE_SEAT:?}"\nexec /usr/bin/ld "$@"'))
    site.generate(env={"SITE_SEAT": "1"}).failed("cannot link", "where it has SITE_SEAT: ", status=1)


def test_a_script_that_quietly_reads_other_variables_is_pointed_out(site):
    site.env["CC"] = str(site.script("site-cc", 'exec gcc $SITE_FLAGS ${SITE_INCLUDE:+-I$SITE_INCLUDE} "$@"'))
    site.env |= {"SITE_FLAGS": "-fwrapv", "SITE_UNUSED": "1", "SITE_INCLUDE": str(site.host)}
    site.generate().succeeded("it reads SITE_FLAGS and SITE_INCLUDE, which actions lack", "--keep-env")
    assert site.generate("--keep-env", "SITE_*").succeeded().stderr == ""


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


def test_the_manual_spells_out_every_variable():
    tables = ("toolchain/settings/keys.def", "toolchain/settings/variables.c")
    source = "".join((CHECKOUT / name).read_text() for name in tables)
    source = re.sub(r'/\*.*?\*/|#include.*?\n|option_value = ".*?"', "", source, flags=re.DOTALL)
    in_code = set(re.findall(r'"!?([A-Z_*][A-Z0-9_*\[\]]+)"', source))
    tools = (CHECKOUT / "lib/model/toolchain.c").read_text()
    in_code |= set(re.findall(r'\{"[a-z-]+", "([A-Z_]+)"\}', tools))
    section = (CHECKOUT / "docs/sites.md").read_text().split("\n## Variables")[1].split("\n## ")[0]
    rows = "\n".join(line for line in section.splitlines() if line.startswith("|"))
    assert set(re.findall(r"`([A-Z_*][A-Z0-9_*\[\]]+)`", rows)) == in_code
