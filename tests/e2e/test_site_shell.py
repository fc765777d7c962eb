"""What builds in the shell builds under Bazel: archivers, linkers, odd calls, and the variables of programs."""

import pytest

from harness import on, program

CIRCLE = {
    "BUILD": """
        cc_library(name = "low", srcs = ["low.c", "back.c"])
        cc_library(name = "high", srcs = ["high.c", "up.c", "nothing.S"], deps = [":low"])
        cc_binary(name = "circle", srcs = ["circle.c"], deps = [":high"])
        cc_test(name = "test", srcs = ["test.c"], deps = [":high"])
    """,
    "low.c": "int low(void) { return 0; }",
    "back.c": "int up(void) __attribute__((weak)), high(void);\nint back(void) { return high(); }",
    "high.c": "int low(void);\nint high(void) { return (uint8_t)low(); }",
    "up.c": "int up(void) { return 0; }",
    "nothing.S": '.section .note.GNU-stack,"",%progbits\n',
    "circle.c": "int back(void);\nint main(void) { return back(); }",
    "test.c": "int high(void);\nint main(void) { return high(); }",
}


@on("7")
def test_gcc_ar_no_undefined_an_unusable_ld_and_archives_that_need_each_other(ws):
    ws.write(CIRCLE)
    ws.env |= {
        "AR": program("gcc-ar"),
        "LD": program("lld"),
        "LDFLAGS": "-Wl,-z,defs",
        "CFLAGS": "-include stdint.h",
    }
    ws.stock("build", "//:high").failed("uint8_t|gcc-ar failed")
    ws.bazel("test", "//:all").succeeded("LD=.*lld is passed over", "//:test +PASSED")
    ws.run_bare(ws.output("circle")).succeeded()


@on("7")
def test_a_static_site_links_its_tests_and_tools_statically(ws):
    ws.write({**CIRCLE, "high.c": "int high(void) { return 0; }"})
    ws.append(
        "BUILD",
        'genrule(name = "ran", outs = ["out"], tools = [":test"], testonly = True, cmd = "$(location :test) >$@")',
    )
    ws.env |= {"CFLAGS": "-fPIE", "LDFLAGS": "-static-pie", "LD_LIBRARY_PATH": ws.install("lib", {"any": ""})}
    ws.bazel("test", "//:test", "//:ran").succeeded()
    ws.run("readelf", "-d", ws.output("test")).succeeded(r"(?s)\A(?!.*NEEDED)")


@on("7", "9")
def test_genrules_get_the_shells_programs_and_paths_and_no_secret(ws):
    prefix = ws.library("foo", "int foo(void) { return 0; }")
    ws.install("foo", {"pc/foo.pc": "Name: foo\nDescription: foo\nVersion: 1\nLibs: -lfoo\n", "bin/any": ""})
    source = "int foo(void); int main(void) { return foo(); }"
    ws.run(
        "gcc", "-xc", "-", f"-L{prefix}/lib", "-lfoo", "-o", prefix / "bin/sitemake", stdin=source
    ).succeeded()
    ws.prepend_path(prefix / "bin")
    passed = {"CMAKE_PREFIX_PATH": prefix, "FFLAGS": "-DTEXT='a $b é'", "LANG": "C.UTF-8"}
    ws.env |= {**passed, "PKG_CONFIG_PATH": prefix / "pc", "LD_LIBRARY_PATH": prefix / "lib"}
    ws.env |= {"API_TOKEN": "hunter2", "SLURM_SUBMIT_DIR": ws.host, "OWN_PATH": prefix}
    steps = f"sitemake; pkg-config foo; {program('mpicc').name} --version; {program('ccache').name} gcc -c $< -o a.o"
    ws.write(
        {
            ".bazelrc": "build --incompatible_strict_action_env --action_env=OWN_PATH=own",
            "BUILD": f'genrule(name = "g", srcs = ["a.c"], outs = ["env"], cmd = "{steps}; env >$@")',
            "a.c": "int a;",
        }
    )
    ws.stock("build", "//:g").failed("sitemake: command not found")
    ws.bazel("build", "//:g").succeeded()
    seen = ws.output("env").read_text().splitlines()
    assert {f"{name}={value}" for name, value in passed.items()} | {"OWN_PATH=own"} <= set(seen)
    assert not [entry for entry in seen if "hunter2" in entry or "SLURM" in entry]

    another_login = {"HOME": ws.install("other", {"any": ""}), "SLURM_SUBMIT_DIR": "/", "LANG": "de_DE.UTF-8"}
    assert not ws.bazel("build", "//:g", env=another_login).succeeded().runners


def test_a_compiler_script_and_python_get_the_users_home(site):
    site.env["CC"] = site.script("site-cc", 'test -d "$HOME" && exec gcc "$@"')
    site.generate().succeeded()
    site.cc("-fsyntax-only", "-xc", "/dev/null").succeeded()
    python = site.toolchain / "bin/python3"
    site.run_bare(python, "-c", "import os; print(os.environ['HOME'])").succeeded(f"^{site.env['HOME']}$")


ODD_CALLS = {
    "gcc": [
        "$CC -x c -MMD -c - -o s.o <b.c",
        "$CC -x c -M - <b.c",
        "$CC -x c - b.c -o p <m.c && ./p",
        "$CC -c @at.c",
        "DEPENDENCIES_OUTPUT=dep.d $CC -c b.c && test -s dep.d && rm dep.d",
        "ln -sf real.d link.d && $CC -MD -MF link.d -c b.c && test -L link.d && test -s real.d && rm real.d",
    ],
    "clang": ["$CC -c -- b.c", "$CC -MMD -g -fdebug-compilation-dir . -c b.c"],
}


@pytest.mark.parametrize("name", ODD_CALLS)
def test_odd_calls_that_the_plain_compiler_accepts(site, name):
    site.write({"b.c": "int b;", "@at.c": "int at;", "m.c": "extern int b; int main(void) { return b; }"})
    site.generate(env={"CC": program(name)}).succeeded()
    for call in ODD_CALLS[name]:
        for compiler in (name, site.toolchain / "bin/cc"):
            site.run("sh", "-c", call, env={"CC": compiler}).succeeded()


def test_the_module_map_of_a_hidden_family_goes_with_it(site):
    module = 'module LLVM_ADT { umbrella "llvm/ADT" module * { export * } }'
    site.env["CPATH"] = site.install(
        "include", {"site.h": "", "llvm/ADT/a.h": "", "module.modulemap": module}
    )
    site.generate(env={"CC": program("clang")}).succeeded()
    site.write({"a.c": "#include <site.h>", "b.c": "#include <llvm/ADT/a.h>"})
    flags = ("-fmodules", "-fmodules-cache-path=modules", "-c")
    site.cc(*flags, "a.c").succeeded()
    site.cc(*flags, "b.c").failed("'llvm/ADT/a.h' file not found")


@on("7")
def test_a_wrapper_that_hardens_is_not_overruled(ws):
    for variable, name in (("CC", "gcc"), ("CXX", "g++")):
        ws.env[variable] = ws.script(f"hardened/{name}", f'exec /usr/bin/{name} "$@" -O2 -D_FORTIFY_SOURCE=2')
    ws.write({"BUILD": 'cc_library(name = "a", srcs = ["a.c"], copts = ["-Werror"])', "a.c": "int a;"})
    ws.stock("build", "-c", "opt", "//:a").failed("_FORTIFY_SOURCE.* redefined")
    ws.bazel("build", "-c", "opt", "//:a").succeeded()


@on("6", "7")
def test_genrules_get_the_users_bash_where_bazels_is_missing(private_ws, flavour):
    """tests/real/test_nix.py has a machine with no /bin/bash."""
    ws = private_ws(flavour)
    ws.env["BAZEL_SH"] = "/gone/bin/bash"
    ws.write({"BUILD": """genrule(name = "a", outs = ["out"], cmd = "echo $$BASH >$@")"""})
    ws.stock("build", "//:a").failed("/gone/bin/bash")
    ws.bazel("build", "//:a").succeeded()
    assert ws.output("out").read_text() == "/usr/bin/bash\n"
    ws.crosstie("check").succeeded("ok .*genrules: run a command with /usr/bin/bash")
    ws.write({".bazelrc": "build --shell_executable=/gone/bin/bash"})
    ws.crosstie("check").failed("FAIL +genrules", "--shell_executable in .bazelrc:1")
    ws.bazel("build", "//:a").failed("/gone/bin/bash")
