"""What builds under stock Bazel, or in the shell, builds here too, and no less safely."""

import re

import pytest

from harness import conda_gcc, on, program


def toolchains(ws):
    tools = "@rules_cc//cc" if ws.major >= 9 else "@bazel_tools//tools/cpp"
    return f'toolchains = ["{tools}:current_cc_toolchain", "@bazel_tools//tools/cpp:cc_flags"]'


@on("4", "6", "7", "9")
def test_make_variables_serve_in_another_folder(ws):
    ws.write(
        {
            "BUILD": f"""
                genrule(
                    name = "by_hand",
                    srcs = ["a.c"],
                    outs = ["symbols"],
                    cmd = " && ".join([
                        "mkdir sub && cp $< sub && (cd sub && $(CC) $(CC_FLAGS) -c a.c",
                        "$(OBJCOPY) a.o b.o && $(LD) -r b.o -o c.o && $(STRIP) -g c.o && $(AR) rcs a.a c.o",
                        "$(NM) a.a) >$@",
                    ]),
                    {toolchains(ws)},
                )
                cc_library(name = "a", srcs = ["a.c"])
                cc_binary(name = "b", deps = [":a"])
            """,
            "a.c": "int main(void) { return 0; }",
        }
    )
    for bazel in ws.stock, ws.bazel:
        bazel("build", "//:by_hand", "//:b.stripped").succeeded()
        assert "T main" in ws.output("symbols").read_text()
        ws.run_bare(ws.output("b.stripped")).succeeded()
    # The checkout's path would keep two checkouts from sharing a cache.
    commands = ws.bazel("aquery", "//:a + //:b").succeeded().stdout
    assert "/bin/ar" in commands
    assert str(ws.root) not in commands


def stack_of(ws, name):
    headers = ws.run("readelf", "--wide", "--segments", ws.output(name)).succeeded().stdout
    return re.search(r"GNU_STACK.* (RW.) ", headers)[1].strip()


@on("7")
def test_the_stack_is_executable_only_if_an_object_asks(ws):
    program("ld.lld")  # with which stock links
    ws.write(
        {
            "BUILD": """
                genrule(name = "embed", srcs = ["main.c"], outs = ["data.o"], cmd = "ld -r -b binary $< -o $@")
                cc_library(name = "data", srcs = ["data.o"], alwayslink = True, linkstatic = True)
                cc_binary(name = "assembly", srcs = ["main.c", "plain.s", "preprocessed.S"])
                cc_binary(name = "object", srcs = ["main.c", "data.o"], linkopts = ["-Wl,--fatal-warnings"])
                cc_binary(name = "archive", srcs = ["main.c"], deps = [":data"])
                cc_binary(name = "nested", srcs = ["nested.c", "data.o"])
            """,
            "main.c": "int main(void) { return 0; }",
            "plain.s": ".text\n",
            "preprocessed.S": ".text\n",
            "nested.c": """
                int main(int count, char **arguments) {
                    int inner(void) { return count - 1; }
                    int (*volatile call)(void) = inner;
                    return call();
                }
            """,
        }
    )
    for bazel in ws.stock, ws.bazel:
        bazel("build", "//:all").succeeded()
        assert [stack_of(ws, name) for name in ("assembly", "object", "archive")] == ["RW"] * 3
    ws.run_bare(ws.output("nested")).succeeded()


@on("7")
def test_hardening_is_at_least_stocks_and_the_shells(ws):
    ws.env.update(
        CC=ws.script("bin/gcc", f'exec {program("gcc")} -fstack-protector-strong "$@"'),
        CXX=program("g++"),
        CFLAGS="-D_FORTIFY_SOURCE=2",
    )
    ws.write(
        {
            "BUILD": '[cc_library(name = n, srcs = ["a." + n]) for n in ["c", "cc"]]',
            "a.c": "#if !__SSP_STRONG__ || _FORTIFY_SOURCE != 2\n#error weaker than the shell\n#endif",
            "a.cc": "#if !(__SSP__ || __SSP_STRONG__) || !_FORTIFY_SOURCE\n#error weaker than stock\n#endif",
        }
    )
    ws.stock("build", "-c", "opt", "//:c").failed("weaker than the shell")
    ws.bazel("build", "-c", "opt", "//:all").succeeded()


@on("7")
@pytest.mark.parametrize("flag", ["-Wno-error", "-Wno-unused-variable"])
def test_a_warning_that_the_shell_turns_off_stays_off(ws, flag):
    ws.env.update(CC=program("clang"), CFLAGS=flag)
    ws.write(
        {
            "BUILD": 'cc_library(name = "a", srcs = ["a.c"], copts = ["-Wunused", "-Werror"])',
            "a.c": "void f(void) { int idle; }",
        }
    )
    ws.stock("build", "//:a").failed("error: unused variable")
    ws.bazel("build", "//:a").succeeded()


def test_condas_binutils_get_its_lto_plugin(site):
    conda = conda_gcc()
    ar, nm = (str(conda.cc).removesuffix("gcc") + name for name in ("ar", "nm"))
    site.env.update(conda.env, CC=conda.cc, CXX=conda.cxx, AR=ar, NM=nm)
    site.write(
        {"part.c": "int part(void) { return 0; }", "a.c": "int part(void); int main() { return part(); }"}
    )
    site.generate().succeeded()
    tools = next(site.toolchain.glob("cc-*/bin"))  # both roles have the same
    site.cc("-flto", "-c", "part.c").succeeded()
    site.run(ar, "rcs", "plain.a", "part.o").succeeded("plugin needed")
    site.run_bare(tools / "ar", "rcs", "part.a", "part.o").succeeded()
    site.cc("-flto", "a.c", "part.a").succeeded()
    site.run_bare(tools / "nm", "part.o").succeeded("T part")


@on("7")
def test_a_genrule_runs_a_program_of_pip_install_user(ws):
    packages = ws.run("python3", "-m", "site", "--user-site").stdout.strip()
    ws.install(packages, {"greeting.py": "TEXT = 'hello'"})
    ws.prepend_path(ws.script("bin/greet", "exec python3 -c 'import greeting; print(greeting.TEXT)'").parent)
    ws.write({"BUILD": 'genrule(name = "a", outs = ["text"], cmd = "greet >$@")'})
    ws.stock("build", "//:a").failed("No module named 'greeting'")
    ws.bazel("build", "//:a").succeeded()
    assert ws.output("text").read_text() == "hello\n"


@pytest.mark.parametrize(("own", "stack"), [("", "RW"), ("-Wa,--execstack", "RWE")])
def test_the_stack_in_a_link_whose_objects_are_set_aside(site, own, stack):
    site.write({"main.c": "int main(void) { return 0; }", "empty.s": "", "out/_objs/.keep": ""})
    site.generate().succeeded()
    site.run("gcc", "-c", "main.c", "-o", "out/_objs/main.o").succeeded()
    site.run("gcc", "-c", "empty.s", own or "-Wa,--noexecstack", "-o", "out/_objs/own.o").succeeded()
    site.run("gcc", "-c", "empty.s", "-Wa,--noexecstack", "-o", "out/_objs/filler.o").succeeded()
    site.run("gcc", "-c", "empty.s", "-o", "out/unsaid.o").succeeded()
    filler = [f"out/_objs/{'./' * 500}filler.o"] * 50
    objects = ["out/_objs/main.o", *filler, "out/unsaid.o", "out/_objs/own.o", *filler]
    site.write({"a.params": "\n".join(["-UCROSSTIE_SITE_FLAGS", "-o", "a", *objects, ""])})
    site.cc("@a.params").succeeded()
    site.run("readelf", "--wide", "--segments", "a").succeeded(f"GNU_STACK.* {stack} ")


@pytest.mark.parametrize("inputs", ["-L. -lnested", "-L. -l:libnested.a", "thin.a", "-flto lto.o"])
def test_the_stack_stays_executable_for_code_that_is_not_a_plain_object(site, inputs):
    nested = (
        "int main(int n, char **a) { int f(void) { return n - 1; } int (*volatile p)(void) = f; return p(); }"
    )
    site.write({"nested.c": nested, "empty.s": ""})
    site.generate().succeeded()
    build = "gcc -c nested.c empty.s && gcc -flto -c nested.c -o lto.o && ar rc libnested.a nested.o"
    site.run("sh", "-c", build + " && ar rcT thin.a nested.o").succeeded()
    site.cc("-UCROSSTIE_SITE_FLAGS", "-o", "a", "empty.o", *inputs.split()).succeeded()
    site.run("./a").succeeded()


def test_the_shells_wno_format_leaves_the_projects_format_errors_valid(site):
    site.env["CFLAGS"] = "-Wno-format"
    site.write({"a.c": "int a;"})
    site.generate().succeeded()
    site.cc("-UCROSSTIE_SITE_FLAGS", "-Wformat", "-Werror=format-security", "-c", "a.c").succeeded()
