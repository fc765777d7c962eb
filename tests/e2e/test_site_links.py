"""Nothing that a site adds to links changes what Bazel's own libraries mean, or displaces them."""

import pytest

from harness import on, program
from sites import dynamic

# What the Starlark puts first in every link.
BAZELS = ["-Wl,-no-as-needed", "-UCROSSTIE_SITE_FLAGS"]


def use_script(site, before="", after=""):
    site.env["CC"] = site.script("bin/gcc", f'exec /usr/bin/gcc {before} "$@" {after}')
    site.script("bin/g++", f'exec /usr/bin/g++ {before} "$@" {after}')


def give_as_needed(site, way):
    flag = "-Wl,--as-needed"
    if way == "LDFLAGS":
        site.env["LDFLAGS"] = f"-Wl,-O1,--as-needed {site.env['LDFLAGS']}"
    elif way == "CXXFLAGS":
        site.env["CXXFLAGS"] = "-Xlinker -as-needed"
    elif way == "CC":
        site.env["CC"] = f"gcc {flag}"
    elif way == "file":
        site.write({"crosstie.yaml": f"target: {{cxxflags: ['{flag}']}}"})
    elif way == "response":
        site.env["LDFLAGS"] = f"@{site.install('', {'flags': flag})}/flags {site.env['LDFLAGS']}"
    elif way == "linker-response":
        site.env["LDFLAGS"] = f"-Wl,@{site.install('', {'flags': '--as-needed'})}/flags {site.env['LDFLAGS']}"
    elif way == "specs":
        specs = site.install("", {"specs": "*link:\n+ --as-needed\n"}) / "specs"
        site.env["CC"] = f"gcc -specs={specs}"
    else:
        use_script(site, flag)


@pytest.mark.parametrize(
    "way", ["LDFLAGS", "CXXFLAGS", "CC", "file", "response", "linker-response", "specs", "script"]
)
def test_as_needed_acts_on_the_sites_libraries_and_not_on_bazels(site, way):
    unused, cases = site.library("unused", "int unused;"), site.library("cases", "int cases;")
    site.env["LDFLAGS"] = f"-L{unused}/lib -lunused"
    give_as_needed(site, way)
    site.generate().succeeded()
    site.write({"main.c": "int main(void) { return 0; }"})
    site.cc("-c", "main.c").succeeded()
    link = ["main.o", f"-L{cases}/lib", "-lcases", "-o", "app"]
    site.run("g++", "-Wl,--as-needed", *link).succeeded()
    assert "libcases.so" not in dynamic(site, "app", "NEEDED")
    site.cc(*BAZELS, *link).succeeded()
    assert {"libcases.so", "libunused.so"} & set(dynamic(site, "app", "NEEDED")) == {"libcases.so"}


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld"])
def test_a_scripts_switches_around_the_call_do_not_reach_bazels_libraries(site, linker):
    program(f"ld.{linker}")
    use_script(site, f"-fuse-ld={linker} -Wl,-Bstatic,--whole-archive", "-Wl,--no-whole-archive,-Bdynamic")
    site.env["LDFLAGS"] = f"-L{site.library('sites', 'int of_the_site;', static=True)}/lib -lsites"
    site.generate().succeeded()
    site.library("both", "int both;", static=True)
    both = site.library("both", "int both;")
    idle = site.library("idle", "int never_asked_for;", static=True) / "lib/libidle.a"
    site.write({"main.c": "int main(void) { return 0; }"})
    site.run("gcc", "-c", "main.c").succeeded()
    link = ["main.o", idle, f"-L{both}/lib", "-lboth", "-o", "app"]
    site.run(site.host / "bin/g++", *link).succeeded()
    site.run("nm", "app").succeeded("never_asked_for")
    assert "libboth.so" not in dynamic(site, "app", "NEEDED")
    site.cc(*BAZELS, *link).succeeded()
    assert "never_asked_for" not in site.run("nm", "app").succeeded("of_the_site").stdout
    assert "libboth.so" in dynamic(site, "app", "NEEDED")


@pytest.mark.parametrize("who", ["project", "LDFLAGS", "script"])
def test_a_static_link_stays_static(site, who):
    if who == "script":
        use_script(site, "-static")
    site.env["LDFLAGS"] = "-static" * (who == "LDFLAGS")
    site.generate().succeeded()
    site.write({"main.c": "int main(void) { return 0; }"})
    site.cc(*BAZELS, "main.c", "-lm", *["-static"] * (who == "project"), "-o", "app").succeeded()
    assert dynamic(site, "app", "NEEDED") == []


def link_against_own_library(site, *flags):
    site.write({"own/libwho.so": site.library("who", "int who(void) { return 0; }") / "lib/libwho.so"})
    site.write({"main.c": "int who(void); int main(void) { return who(); }"})
    return site.cc(*BAZELS, "main.c", "own/libwho.so", "-Wl,-rpath,$ORIGIN/own", *flags, "-o", "app")


@pytest.mark.parametrize("who", ["script", "project"])
def test_a_runpath_that_a_flag_insists_on_does_not_let_the_sites_library_in(site, who):
    sites = site.library("who", "int who(void) { return 1; }", prefix="site") / "lib"
    flag = "-Wl,--enable-new-dtags"
    use_script(site, after=flag * (who == "script"))
    site.generate(env={"LIBRARY_PATH": sites}).succeeded()
    link_against_own_library(site, *[flag] * (who == "project")).succeeded()
    site.run("./app", env={"LD_LIBRARY_PATH": sites}).succeeded()
    site.run("gcc", "main.c", "own/libwho.so", "-Wl,-rpath,$ORIGIN/own", flag, "-o", "plain").succeeded()
    assert site.run("./plain", env={"LD_LIBRARY_PATH": sites}).returncode == 1


def test_a_runpath_stays_where_no_library_of_the_site_can_beat_it(site):
    site.generate().succeeded()
    link_against_own_library(site).succeeded()
    assert dynamic(site, "app", "RUNPATH") == ["$ORIGIN/own"]
    site.generate(env={"LIBRARY_PATH": site.library("other", "int other;") / "lib"}).succeeded()
    link_against_own_library(site, "-Wl,--enable-new-dtags").succeeded()
    assert dynamic(site, "app", "RUNPATH") == ["$ORIGIN/own"]


def test_a_scripts_rpath_that_displaces_the_projects_library_fails_the_link(site):
    sites = site.library("who", "int who(void) { return 1; }", prefix="site") / "lib"
    use_script(site, f"-Wl,-rpath,{sites}")
    site.generate().succeeded()
    link_against_own_library(site).failed(f"app would load {sites}/libwho.so, not this build's", status=1)
    assert not (site.root / "app").exists()
    site.install(sites, {"libwho.so": site.root / "own/libwho.so"})
    link_against_own_library(site).succeeded()


@on("5", "7")
def test_a_failing_test_fails_under_as_needed(ws):
    ws.write(
        {
            "BUILD": """
                cc_library(name = "main", srcs = ["main.cc"])
                cc_library(name = "cases", srcs = ["cases.cc"], deps = [":main"], alwayslink = True)
                cc_test(name = "test", deps = [":cases", ":main"])
            """,
            "main.cc": "int (*test)(); int main() { return test && test(); }",
            "cases.cc": "extern int (*test)(); static int fails() { return 1; } static bool known = test = fails;",
        }
    )
    ws.bazel("test", "//:test", env={"LDFLAGS": "-Wl,--as-needed"}).failed("//:test +FAILED", status=3)
    # Given the flag in the same place, stock Bazel runs no test at all.
    ws.stock("test", "//:test", env={"BAZEL_LINKOPTS": "-Wl,--as-needed"}).succeeded("PASSED")


@on("5", "7")
def test_each_kind_of_test_loads_the_projects_library_and_finds_the_sites_other_one(ws):
    ws.library("who", "int who(void) { return 1; }", prefix="site")
    sites = ws.library("zero", "int zero(void) { return 0; }", prefix="site") / "lib"
    ws.env["LDFLAGS"] = f"-L{sites} -Wl,--enable-new-dtags,-rpath-link,{sites}"
    ws.write(
        {
            "BUILD": """
                cc_binary(name = "libwho.so", srcs = ["who.c"], linkshared = True, linkopts = ["-Wl,-soname,libwho.so"])
                cc_binary(name = "libapp.so", srcs = ["app.c", ":libwho.so"], linkshared = True, linkopts = ["-lzero"])
                cc_binary(name = "app", srcs = ["app.c", ":libwho.so"], linkopts = ["-lzero"])
                cc_test(name = "cc", srcs = ["app.c", ":libwho.so"], linkopts = ["-lzero"])
                sh_test(name = "sh", srcs = ["sh.sh"], data = [":app"])
                py_test(name = "py", srcs = ["py.py"], data = [":libapp.so", ":libwho.so"])
            """,
            "who.c": "int who(void) { return 0; }",
            "app.c": "int who(void), zero(void); int main(void) { return who() + zero(); }",
            "sh.sh": "#!/bin/sh\nexec ./app",
            "py.py": "import ctypes\nassert ctypes.CDLL('./libapp.so').main() == 0",
        }
    )
    by_hand = [f"--linkopt=-L{sites}", f"--test_env=LD_LIBRARY_PATH={sites}"]
    ws.stock("test", *by_hand, "//:all").failed("3 fail locally", status=3)
    ws.bazel("test", "//:all").succeeded("3 tests pass")
