"""Scripts, launchers, symlinks and odd flags where Bazel expects gcc, under real Bazel."""

import shlex
import tempfile
from pathlib import Path

import pytest

from harness import conda_clang, files, on, program
from sites import dynamic, printed, printing, recorded, write_program

# Like Spack's, Nix's and Cray's at once: one file under two names, steered by variables, that leaves PATH
# before it calls the next compiler, answers -v without its own flags, and runs a licensed helper.
DISPATCHER = """
: "${SPACK_CC:?is not set}" "${NIX_CFLAGS_COMPILE:?}" "${PE_ENV:?}" "${SITE_LICENSE_FILE:?}" "${MY_SITE_ARCH:?}"
licence-check || exit
case ${0##*/} in cc) real=$SPACK_CC ;; CC) real=$SPACK_CXX ;; *) exit 9 ;; esac
PATH=${PATH#"${0%/*}":}
for word; do [ "$word" = -v ] && exec "$real" "$@"; done
exec "$real" "$@" $NIX_CFLAGS_COMPILE "-DARCH=\\"$MY_SITE_ARCH\\""
"""


@on("7")
def test_a_wrapper_gets_its_variables_its_libraries_and_its_name(ws):
    licence = ws.library("licence", "int licensed(void) { return 1; }")
    check = ws.install("helpers", {"check.c": "int licensed(void); int main(void) { return !licensed(); }"})
    ws.run(
        "gcc", check / "check.c", f"-L{licence}/lib", "-llicence", "-o", check / "licence-check"
    ).succeeded()
    driver = ws.script("wrappers/driver", DISPATCHER)
    for name in ("cc", "CC"):
        driver.with_name(name).symlink_to("driver")
    ws.prepend_path(driver.parent, check)
    headers = ws.install("store/include", {"mpi.h": "#define RANKS 4"})
    ws.env |= {
        "CC": "cc",
        "SPACK_CC": "gcc",
        "SPACK_CXX": "g++",
        "SPACK_OIDC_TOKEN": "hunter2",
        "NIX_CFLAGS_COMPILE": f"-isystem {headers}",
        "PE_ENV": "GNU",
        "SITE_LICENSE_FILE": "27000@licences",
        "MY_SITE_ARCH": "zen4",
        "LD_LIBRARY_PATH": f"{licence}/lib",
    }
    ws.write({"crosstie.yaml": "env: {keep: MY_SITE_*}"})
    write_program(ws, printing('"%s %d", ARCH, RANKS', "#include <mpi.h>"))
    ws.stock("build", "//:app").failed("SPACK_CC: is not set")
    ws.bazel("build", "//:app", "//:made").succeeded()
    assert printed(ws) == ("zen4 4", "zen4 4")
    assert "SPACK_CC" in recorded(ws)
    assert "hunter2" not in recorded(ws)


@on("7")
def test_headers_that_a_wrapper_adds_under_a_symlinked_folder_are_declared(ws):
    """The wrapper speaks another language unless told not to, and adds nothing when it only preprocesses."""
    real = ws.install("disk 2/modülé", {"include/site.h": "#define SITE 7", "forced.h": "#define FORCED 8"})
    (ws.host / "sw").symlink_to(real)
    for name, compiler in ("mpicc", "gcc"), ("mpicxx", "g++"):
        ws.script(
            f"sw/bin/{name}",
            f"""
            case " $* " in *" -E "*) exec {compiler} "$@" ;; esac
            if [ "$LC_ALL" != C ]; then
                case " $* " in *" -v "* | *" -Wp,-v "*) echo "Ende der Suchliste." >&2; exit ;; esac
            fi
            exec {compiler} "-I{ws.host}/sw/include" -include "{ws.host}/sw/forced.h" "$@"
            """,
        )
    ws.env |= {"CC": str(ws.host / "sw/bin/mpicc"), "LANG": "de_DE.UTF-8"}
    write_program(ws, printing('"%d %d", SITE, FORCED', "#include <site.h>"))
    ws.stock("build", "//:app").failed("undeclared inclusion|absolute path inclusion")
    ws.bazel("build", "//:app", "//:made").succeeded()
    assert printed(ws) == ("7 8", "7 8")


LIBRARY_IN_USE = printing(
    '"%s", std::string(LIBRARY).c_str()',
    '#include <string>\n#ifdef _LIBCPP_VERSION\n#define LIBRARY "libc++"\n#else\n#define LIBRARY "other"\n#endif',
)


@on("7")
def test_clang_under_a_symlinked_folder_with_its_own_library_and_sysroot(ws):
    prefix = conda_clang().cc.parents[1]
    (ws.host / "current").symlink_to(prefix)
    (ws.host / "sysroot").symlink_to(next(prefix.glob("*/sysroot")))
    flags = [f"--sysroot={ws.host}/sysroot", "-stdlib=libc++"]
    ws.env["CC"] = str(ws.host / "current/bin/clang")
    write_program(ws, LIBRARY_IN_USE)
    as_options = [f"--{kind}={flag}" for flag in flags for kind in ("cxxopt", "linkopt")]
    ws.stock("build", *as_options, "//:app").failed("undeclared inclusion|absolute path inclusion")
    ws.bazel("build", *as_options, "//:app").succeeded()
    assert "libc++.so.1" in dynamic(ws, ws.output("app"), "NEEDED")

    ws.env["CXXFLAGS"] = shlex.join(flags)
    ws.bazel("build", "//:app", "//:made").succeeded()
    assert printed(ws) == ("libc++", "libc++")


@on("7")
def test_each_tool_in_its_own_folder_beats_the_projects_tool_folder(ws):
    """Each tool leaves a mark, and the compiler finds cc1plus only through COMPILER_PATH."""
    ws.script("as/as", 'exec /usr/bin/as --defsym site_as=1 "$@"')
    ws.script("ld/ld", 'exec /usr/bin/ld --defsym site_ld=1 "$@"')
    ws.script("ar/ar", f'exec /usr/bin/ar "$@" {ws.host}/site_ar')
    (ws.host / "site_ar").write_text("mark")
    cc1plus = ws.run("g++", "-print-prog-name=cc1plus").stdout.strip()
    ws.env["COMPILER_PATH"] = str(ws.script("libexec/cc1plus", f'exec {cc1plus} -DSITE_CC1=1 "$@"').parent)
    ws.prepend_path(ws.host / "as", ws.host / "ld", ws.host / "ar")
    library = 'cc_library(name = "lib", srcs = ["main.cc"], linkstatic = True)'
    options = 'copts = ["-B/usr/bin"], linkopts = ["-B/usr/bin"]'
    write_program(ws, printing('"%d", SITE_CC1'), attributes=options, more=library)
    command = ("build", "--incompatible_strict_action_env", "//:app", "//:lib")
    ws.stock(*command).failed("SITE_CC1.* was not declared")
    ws.bazel(*command).succeeded()
    ws.run("nm", ws.output("app")).succeeded("site_as", "site_ld")
    ws.run("/usr/bin/ar", "t", ws.output("liblib.a")).succeeded("site_ar")


@pytest.fixture
def under_tmp():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


@on("6", "7")
def test_a_launcher_and_flags_around_a_symlinked_compiler_under_tmp(ws, under_tmp):
    (under_tmp / "gcc").symlink_to(program("gcc"))
    (under_tmp / "g++").symlink_to(program("g++"))
    files.write(under_tmp, {"include/site.h": "#define SITE 7"})
    ws.env["CC"] = f"env SITE=1 {under_tmp}/gcc -DIN_CC=3 -I {under_tmp}/include"
    options = 'copts = ["-no-canonical-prefixes"], linkopts = ["-no-canonical-prefixes"]'
    write_program(ws, printing('"%d %d", SITE, IN_CC', "#include <site.h>"), attributes=options)
    ws.stock("build", "//:app").failed("local_config_cc")
    ws.bazel("build", "//:app", "//:made").succeeded()
    assert printed(ws) == ("7 3", "7 3")


@on("7")
@pytest.mark.parametrize("way", ["posing", "launcher", "script"])
def test_ccache_gets_hits_in_the_sandbox(ws, way):
    ccache = program("ccache")
    if way == "posing":
        (ws.host / "ccache").mkdir()
        for name in ("gcc", "g++"):
            (ws.host / "ccache" / name).symlink_to(ccache)
        ws.prepend_path(ws.host / "ccache")
    elif way == "launcher":
        ws.write({"crosstie.yaml": "target: {launcher: ccache}"})
    else:
        ws.env["CXX"] = str(ws.script("cached-c++", 'exec ccache g++ "$@"'))
    write_program(ws, printing('"cached"'), attributes='copts = ["-g"]')
    if way == "posing":
        ws.stock("build", "//:app", env={"CC": ws.host / "ccache/gcc"}).failed("ccache: error")
    for hits in "01":
        ws.server.remove_outputs()
        ws.bazel("build", "//:app").succeeded("sandbox")
        ws.run(ccache, "--print-stats").succeeded(rf"^preprocessed_cache_hit\s{hits}$")


@on("7")
def test_each_language_has_its_own_driver_and_c_needs_no_cxx_library(ws):
    ws.env["CC"] = str(ws.script("for-c", 'exec gcc -DDRIVER=\\"c\\" "$@"'))
    ws.env["CXX"] = str(ws.script("for-cxx", 'exec g++ -DDRIVER=\\"c++\\" "$@"'))
    ws.write(
        {
            "BUILD": """
                cc_binary(name = "c", srcs = ["main.c"])
                cc_binary(name = "cxx", srcs = ["main.cc"])
                cc_binary(name = "static", srcs = ["main.cc"], linkopts = ["-static-libstdc++"])
            """,
            "main.c": printing("DRIVER", "int new, class;"),
            "main.cc": printing("DRIVER", "int *kept = new int;"),
        }
    )
    ws.stock("build", "//:all").succeeded()
    assert ws.run(ws.output("cxx")).stdout == "c"
    assert "libstdc++.so.6" in dynamic(ws, ws.output("static"), "NEEDED")
    ws.bazel("build", "//:all").succeeded()
    names = ("c", "cxx", "static")
    assert [ws.run(ws.output(name)).stdout for name in names] == ["c", "c++", "c++"]
    needs = ["libstdc++.so.6" in dynamic(ws, ws.output(name), "NEEDED") for name in names]
    assert needs == [False, True, False]


@on("7")
def test_flags_and_paths_arrive_byte_for_byte(ws):
    odd = "José's (new) libs, 50% #1 & $HOME=[x]"
    foo = ws.library(
        "foo", "int foo(void) { return 5; }", {"foo.h": "int foo(void);"}, static=True, prefix=odd
    )
    bar = ws.library(
        "bar", "int bar(void) { return 6; }", {"bar.h": "int bar(void);"}, prefix=odd.replace("é", "e")
    )
    ws.env |= {
        "CFLAGS": shlex.join(['-DTEXT="a b&c%{d}:e `f` $(g) \\\\ é"', f"-I{foo}/include"]),
        "LDFLAGS": shlex.join(["-Wl,-rpath,/a%7B:$ORIGIN/b", f"-L{foo}/lib", "-l:libfoo.a"]),
        "CPATH": f"{bar}/include",
        "LIBRARY_PATH": f"{bar}/lib",
        "LD_LIBRARY_PATH": f"{bar}/lib",
    }
    source = printing(
        '"%s %d", WORDS, foo() + bar()', "#include <foo.h>\n#include <bar.h>\n#define WORDS TEXT"
    )
    test = 'cc_test(name = "test", srcs = ["main.c"], linkopts = ["-lbar"])'
    write_program(ws, source, "main.c", 'linkopts = ["-lbar"]', test)
    ws.stock("build", "//:app", env={"BAZEL_CONLYOPTS": ws.env["CFLAGS"]}).failed("ERROR")
    ws.bazel("test", "//:all").succeeded("tests may not get LD_LIBRARY_PATH intact")
    assert printed(ws) == ("a b&c%{d}:e `f` $(g) \\ é 11",) * 2
    assert dynamic(ws, ws.output("app"), "RPATH", "RUNPATH") == ["/a%7B", "$ORIGIN/b"]
