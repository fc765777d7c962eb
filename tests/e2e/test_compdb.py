"""compile_commands.json, as the real clangd and clang-tidy read it."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from harness import conda_clang, conda_gcc, on, product, program
from sites import wait_until

SOURCE = """
    #include <climits>
    #include <optional>
    #include <llvm/Version.h>
    #include <site.h>
    static_assert(LLVM == 19 && SITE == 7, "vendored headers first, and the site's flags");
    std::optional<long> limit = PATH_MAX;
    """
NOT_INSTALLED = "#if __has_include(<llvm/OnlyInstalled.h>)\n#error it is not hidden\n#endif"
VENDORED = {"third_party/llvm/Version.h": "#define LLVM 19"}


def with_installed_llvm(site):
    headers = {"llvm/Version.h": "#define LLVM 14", "llvm/OnlyInstalled.h": "", "site.h": ""}
    site.env |= {"CPATH": site.install("include", headers), "CXXFLAGS": "-DSITE=7"}


def entries(site):
    listed = json.loads((site.root / "compile_commands.json").read_bytes().decode())
    return {Path(entry["file"]).name: entry for entry in listed}


def clangd(site, source, **options):
    """In the user's shell, which has the installed LLVM on CPATH."""
    return site.run(program("clangd"), f"--check={source}", "--check-lines=1", **options)


@on("7", "9")
def test_clangd_sees_what_the_build_sees(ws):
    with_installed_llvm(ws)
    load = 'load("@rules_cc//cc:cc_library.bzl", "cc_library")\n' if ws.major >= 9 else ""
    other = {
        "WORKSPACE": "",
        "MODULE.bazel": 'module(name = "other")\nbazel_dep(name = "rules_cc", version = "0.2.14")',
        "BUILD": load + 'cc_library(name = "other", srcs = ["other.c"], hdrs = ["other.h"], includes = ["."],'
        ' visibility = ["//visibility:public"])',
        "other.c": "",
        "other.h": "",
    }
    other = ws.install("other", other)
    if ws.server.bzlmod:
        ws.append("MODULE.bazel", 'bazel_dep(name = "other")')
        ws.append("MODULE.bazel", f'local_path_override(module_name = "other", path = "{other}")')
    else:
        ws.append("WORKSPACE", f'local_repository(name = "other", path = "{other}")')
    ws.write(
        {
            **VENDORED,
            "BUILD": """
                genrule(name = "generate", outs = ["generated.h"], cmd = "touch $@")
                filegroup(name = "unrelated", srcs = ["BUILD"])
                cc_library(name = "llvm", hdrs = ["third_party/llvm/Version.h"], includes = ["third_party"])
                cc_library(name = "a", srcs = ["a.cc", "generated.h"], deps = [":llvm", "@other"],
                           copts = ["'-DODD=é\\t日'", "-std=c++17"])
                """,
            "a.cc": SOURCE + '#include "generated.h"\n#include <other.h>\n' + NOT_INSTALLED,
        }
    )
    made = ws.crosstie("compdb", "//:a")
    made.succeeded("2 sources", "1 generated file is not built yet", "/bin/generated.h, from @*//:generate$")
    assert entries(ws)["other.c"]["file"] == str(other / "other.c")
    assert "-DODD=é\t日" in entries(ws)["a.cc"]["arguments"]
    clangd(ws, "a.cc").failed("'generated.h' file not found")

    ws.bazel("build", "//:generate").succeeded()
    # This leaves no repository in the execution root, and a restart leaves nothing in /tmp.
    ws.bazel("build", "//:unrelated").succeeded()
    assert not list(ws.server.output_base.glob("execroot/*/external/other*"))
    assert '"/tmp/' not in (ws.root / "compile_commands.json").read_text()
    clangd(ws, "a.cc").succeeded("Loaded compilation database", " 0 errors")


@on("7")
def test_a_second_run_and_flags_that_bazel_keeps_in_a_file(ws):
    ws.write(
        {"BUILD": 'cc_library(name = "a", srcs = ["a.c"], features = ["compiler_param_file"])', "a.c": ""}
    )
    assert "not built" not in ws.crosstie("compdb", "--copt=-DMINE", "//:a").succeeded("^Wrote").log
    assert "-DMINE" in entries(ws)["a.c"]["arguments"]
    ws.crosstie("compdb", "--copt=-DMINE", "//:a").succeeded("^Kept")
    before = entries(ws)
    ws.crosstie("compdb", "//:missing").failed("no such target", "compile_commands.json is as it was")
    assert entries(ws) == before


def bazel_with_compiles(site, *calls, before=""):
    """A Bazel that answers at once with these compiles, for the tests that are about compilers."""

    def literal(word):
        return "".join(f"\\{byte:03o}" for byte in os.fsencode(word).decode("latin-1").encode())

    actions = (
        'actions {\n  mnemonic: "CppCompile"\n'
        + "".join(f'  arguments: "{literal(word)}"\n' for word in ("crosstie_toolchain/bin/cc", *call))
        + "}\n"
        for call in calls
    )
    answer = site.install("", {"answer": "".join(actions)}) / "answer"
    body = f"""case "$*" in
        --version) echo bazel 7.7.1 ;;
        *" info "*) echo {site.host}/base/execroot/main ;;
        *mnemonic*) cat {answer} ;;
        *) : ; {before}
        ;; esac"""
    site.prepend_path(site.script("bazel/bazel", body).parent)


CALL = ("-UCROSSTIE_SITE_FLAGS", "-isystem", "third_party", "-Werror", "-c", "a.cc", "-o", "a.o")


def driver_that_adds_llvm(site):
    added = site.env.pop("CPATH")
    return {"CXX": site.script("bin/mpicxx", f'exec /usr/bin/g++ -I{added} "$@"')}


COMPILERS = {
    "gcc behind ccache": lambda site: {"CC": f"{program('ccache')} gcc"},
    "conda's gcc": lambda site: conda_gcc().env,
    "conda's clang": lambda site: conda_clang().env,
    "cross": lambda site: {"CC": program("aarch64-linux-gnu-gcc")},
    "a script": driver_that_adds_llvm,
}


@pytest.mark.parametrize("name", COMPILERS)
def test_the_compiler_and_clang_tidy_both_take_the_entry(site, name):
    with_installed_llvm(site)
    site.env |= COMPILERS[name](site)
    # Each compiler's own C++ library and machine, whichever the tool would have found.
    facts = "#include <version>\nstatic_assert(_GLIBCXX_RELEASE == RELEASE && MACHINE);"
    compiler = site.env.get("CXX", "aarch64-linux-gnu-g++" if name == "cross" else "g++")
    release = site.run(
        compiler, "-xc++", "-E", "-P", "-", stdin="#include <version>\n_GLIBCXX_RELEASE"
    ).stdout
    machine = "__aarch64__" if name == "cross" else "1"
    site.write({**VENDORED, "a.cc": SOURCE + facts})
    bazel_with_compiles(site, (f"-DRELEASE={release.split()[-1]}", f"-DMACHINE={machine}", *CALL))
    site.crosstie("--python=none", "compdb", "//:a").succeeded()
    tidy = (program("clang-tidy"), "--checks=-*,misc-unused-using-decls", "a.cc")
    site.run(*tidy).succeeded()
    site.write({"a.cc": "#include <llvm/OnlyInstalled.h>"})
    site.run(*tidy).failed("crosstie hides this installed header")
    site.write({"a.cc": "#include <llvm/Version.h>\n#include <site.h>\n#include <climits>"})
    arguments = entries(site)["a.cc"]["arguments"]
    assert "ccache" not in arguments[0]
    site.run_bare(*arguments, "-fsyntax-only", env={"PATH": site.env["PATH"]}).succeeded()


def test_each_source_has_its_own_folders(site):
    calls = [("-I" + folder, "-c", f"{name}.c", "-o", f"{name}.o") for name, folder in ("ax", "bx", "cy")]
    bazel_with_compiles(site, *calls)
    site.crosstie("--python=none", "compdb", "//:a").succeeded()
    folders = [
        [word for word in entry["arguments"] if word.startswith("-I")] for entry in entries(site).values()
    ]
    assert folders == [["-Ix"], ["-Ix"], ["-Iy"]]


def test_any_text_gives_valid_json_or_an_error(site):
    odd = '-DA="\\\n\x01\x7f\u2028\U0001f682'
    bazel_with_compiles(site, (odd, "-c", 'a "b".c', "-o", "a.o"))
    site.crosstie("--python=none", "compdb", "//:a").succeeded()
    before = entries(site)
    assert odd in before['a "b".c']["arguments"]
    (site.root / os.fsdecode(b"caf\xe9.c")).touch()
    bazel_with_compiles(site, ("-c", b"caf\xe9.c", "-o", "a.o"))
    site.crosstie("--python=none", "compdb", "//:a").failed(r"caf\\351\.c.*\n  it is not UTF-8", status=2)
    assert entries(site) == before


def test_an_interrupted_run_leaves_the_old_file_and_no_other(site):
    site.write({"compile_commands.json": "[]"})
    bazel_with_compiles(site, CALL, before=f"echo >{site.host}/drafted; exec sleep 300")
    os.mkfifo(site.host / "drafted")
    with subprocess.Popen(
        [product(), "--python=none", "compdb", "//:a"], cwd=site.root, env=site.env
    ) as process:
        (site.host / "drafted").read_text()
        # The draft is opened while Bazel answers.
        wait_until(lambda: list(site.toolchain.glob("*/compile_commands.json")))
        process.send_signal(signal.SIGTERM)
    assert process.returncode == -signal.SIGTERM
    assert (site.root / "compile_commands.json").read_text() == "[]\n"
    assert not [*site.toolchain.glob("*/compile_commands.json"), *site.host.glob("base/execroot/*")]


def test_a_database_that_another_tool_wrote_is_kept(site):
    bazel_with_compiles(site, CALL)
    site.write({"a.cc": "", "compile_commands.json": "CMake's"})
    site.crosstie("compdb", "//:a").succeeded(
        "compile_commands.json held something that crosstie did not write"
    )
    assert [path.read_text() for path in site.toolchain.glob("kept/*/*")] == ["CMake's\n"]
    assert (
        "did not write"
        not in site.crosstie("compdb", "//:a", env={"CXXFLAGS": "-DB"}).succeeded("^Wrote").log
    )


@pytest.mark.parametrize(
    ("name", "text"), [(".bazelrc", "build --copt=%s"), ("crosstie.yaml", "target: {cxxflags: -O2 '%s'}")]
)
def test_a_database_with_a_secret_is_its_owners_alone(site, name, text):
    bazel_with_compiles(site, ("-DAPI_TOKEN=open-sesame", *CALL))
    site.write({"a.cc": "", name: text % "-DAPI_TOKEN=open-sesame"})
    site.crosstie("compdb", "//:a").succeeded()
    assert (site.root / "compile_commands.json").stat().st_mode & 0o077 == 0
