"""LLVM 19 builds from its own Bazel overlay as if LLVM 14 were not installed."""

import hashlib
from pathlib import Path

import pytest

from harness import not_set_up, program, system_compilers
from projects import BUILD_TIMEOUT, set_up_llvm

TBLGEN = "@llvm-project//llvm:llvm-min-tblgen"
OWN_OBJECTS = "--output_groups=compilation_outputs"
LLVM_14 = Path("/usr/lib/llvm-14/include")


@pytest.fixture
def llvm(private_ws):
    if not (LLVM_14 / "llvm").is_dir():
        not_set_up("Debian's llvm-14-dev is not installed")
    ws = private_ws("7")
    set_up_llvm(ws)
    return ws


def use(ws, compiler, driver_flags=""):
    """Names the compiler, and returns the --config that LLVM has for it.

    That config asks for the compiler by name, so a driver that adds flags has to stand first on PATH.
    """
    ws.env.update(system_compilers(compiler).env)
    if driver_flags:
        for variable, real in system_compilers(compiler).env.items():
            ws.env[variable] = ws.script(f"bin/{Path(real).name}", f'exec {real} {driver_flags} "$@"')
        ws.prepend_path(ws.host / "bin")
    return f"--config=generic_{compiler}"


def by_driver(ws, machine, compiler):
    use(ws, compiler, f"-I{LLVM_14}")


def by_cpath(ws, machine, compiler):
    ws.env["CPATH"] = LLVM_14


def inside_usr_include(ws, machine, compiler):
    machine.put("/usr/include", {family: LLVM_14 / family for family in ("llvm", "llvm-c")})


def test_stock_fails_when_the_driver_adds_llvm_14(llvm):
    config = use(llvm, "clang", f"-I{LLVM_14}")
    result = llvm.stock("build", config, OWN_OBJECTS, "--keep_going", TBLGEN, timeout=BUILD_TIMEOUT)
    result.failed("undeclared identifier 'TableGen'")


def test_tblgen_builds_and_runs_when_the_driver_adds_llvm_14(llvm):
    config = use(llvm, "clang", f"-I{LLVM_14}")
    llvm.bazel("build", config, TBLGEN, timeout=BUILD_TIMEOUT).succeeded()
    tblgen = llvm.output("external/llvm-project/llvm/llvm-min-tblgen")
    llvm.run_bare(tblgen, "--version").succeeded(r"LLVM version 19\.")
    source = llvm.install(
        "td", {"a.td": "class Twice<int n> { int value = !mul(n, 2); }\ndef A : Twice<21>;"}
    )
    llvm.run_bare(tblgen, source / "a.td").succeeded("^def A ", "int value = 42;")


def build_objects(ws, config):
    ws.server.remove_outputs()
    ws.bazel("build", config, OWN_OBJECTS, TBLGEN, timeout=BUILD_TIMEOUT).succeeded()
    objects = ws.output("external/llvm-project/llvm/_objs/llvm-min-tblgen").rglob("*.o")
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in objects}


def sees_llvm_14(ws):
    """Whether the compiler finds it when the user calls it from the shell."""
    source = "#include <llvm/Config/llvm-config.h>"
    macros = ws.run(ws.env["CXX"], "-xc++", "-E", "-dM", "-", stdin=source).stdout
    return "#define LLVM_VERSION_MAJOR 14" in macros


@pytest.fixture(scope="module")
def clean_objects():
    """By compiler: the clean machine's objects are built once."""
    return {}


@pytest.mark.parametrize("arrive", [by_driver, by_cpath, inside_usr_include])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_objects_are_the_clean_machines(llvm, machine, clean_objects, compiler, arrive):
    config = use(llvm, compiler)
    assert not sees_llvm_14(llvm)
    if compiler not in clean_objects:
        clean_objects[compiler] = build_objects(llvm, config)
    assert len(clean_objects[compiler]) == 9

    arrive(llvm, machine, compiler)
    assert sees_llvm_14(llvm)
    assert build_objects(llvm, config) == clean_objects[compiler]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_clangd_opens_the_vendored_headers(llvm, compiler):
    config = use(llvm, compiler)
    llvm.env["CPATH"] = LLVM_14
    target = "@llvm-project//llvm:Support"
    made = llvm.crosstie("--python=none", "compdb", config, target, timeout=BUILD_TIMEOUT)
    made.succeeded("^Wrote", "not built yet", "llvm/Config/abi-breaking.h, from")
    headers = "--output_groups=compilation_prerequisites_INTERNAL_"
    llvm.crosstie(
        "--python=none", "bazel", "build", config, headers, target, timeout=BUILD_TIMEOUT
    ).succeeded()
    source = (llvm.root / "../../llvm/lib/Support/SipHash.cpp").resolve()
    assert sees_llvm_14(llvm)
    clangd = (program("clangd"), f"--check={source}", "--check-lines=1")
    llvm.run(*clangd).failed("[1-9][0-9]* errors")
    llvm.run(*clangd, f"--compile-commands-dir={llvm.root}").succeeded(" 0 errors")
    tidy = (program("clang-tidy"), "--checks=-*,misc-unused-using-decls", "--extra-arg=-H", f"-p={llvm.root}")
    opened = llvm.run(*tidy, source).succeeded("external/llvm-project/llvm/include/llvm/ADT/ArrayRef.h")
    assert str(LLVM_14) not in opened.log
