"""The toolchain, crosstie.yaml and header of an earlier release work with this one. See tests/compat/README.md."""

import platform
import re
import zlib

import pytest

from harness import CHECKOUT, command, product
from harness.tools import PREFIX, SYSTEM_PATH

COMPAT = CHECKOUT / "tests/compat"
RELEASES = sorted(path.parent for path in COMPAT.glob("*/crosstie.yaml"))

TOOLS = "ar as gcov ld libtool llvm-cov llvm-dwp llvm-profdata nm objcopy objdump strip"
PROGRAMS = [f"usr/bin/{name}" for name in ("gcc", "g++", "python3", "bazel", *TOOLS.split())]
PROGRAMS += ["llvm/bin/clang", "llvm/bin/clang++", "cuda/bin/nvcc", "rocm/bin/hipcc"]
FILES = """
    usr/include/python3.11/Python.h usr/lib/gcc/include/stddef.h usr/lib/gcc/libstdc++.so sysroot/usr/include/stdio.h
    llvm/lib/clang/14/include/stddef.h cuda/include/cuda.h cuda/nvvm/libdevice zlib/include/zlib.h zlib/lib/libz.so
    zlib/include/absl/a.h zlib/include/mlir/a.h tools/include/a.h tools/lib/liba.so dropped/a.h
"""

# A call of a wrapper, and what must arrive at the site's tool.
CALLS = {
    "cc -c a.c": [
        "/gcc -m64 ",
        "-DTARGET_PP -O1 '-DTEXT=a b' --sysroot=",
        "SITE_SEAT=3",
        "OPTION_A=1",
        "TZ=UTC",
    ],
    "cc -c a.cc": [r"/g\+\+ ", r"-std=c\+\+20", "-isystem STORE/"],
    "c++ a.o": ["-Wl,-z,now", "-lm", "-Wl,-rpath,/@HOST/zlib/lib"],
    "cc -x cuda -c a.cu": ["^/@HOST/cuda/bin/nvcc "],
    "cc -x rocm -c a.cc": ["^/@HOST/rocm/bin/hipcc "],
    "exec/cc -c a.c": ["^/@HOST/llvm/bin/clang ", "-DEXEC_PP -O0", "/@HOST/tools/include"],
    "exec/c++ a.o": [r"^/@HOST/llvm/bin/clang\+\+ ", " -s ", "-L/@HOST/tools/lib"],
    "strip a": ["^/@HOST/usr/bin/strip -x a$"],
    "python3 a.py": ["^/@HOST/usr/bin/python3 a.py$", "PYTHONPATH=.*/@HOST/packages"],
}

pytestmark = pytest.mark.skipif(
    platform.machine() != "x86_64", reason="the packages describe a site on x86_64"
)


@pytest.fixture(scope="module")
def standin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("standin")
    command.run("gcc", CHECKOUT / "tests/golden/standin.c", env={"PATH": SYSTEM_PATH}, cwd=folder).succeeded()
    return folder / "a.out"


def placeholders(site):
    program = (site.host / "usr/bin/gcc").read_bytes()
    stamp = f"{len(program)}-{zlib.crc32(program):08x}" if len(program) <= 65536 else str(len(program))
    return {
        "/@HOST": str(site.host),
        "/@WORKSPACE": str(site.root),
        "/@PRODUCT": str(PREFIX),
        "@STAMP": stamp,
    }


def filled(site, path):
    text = path.read_text()
    for placeholder, value in placeholders(site).items():
        text = text.replace(placeholder, value)
    return text


def lay_out(site, standin, release):
    """The site on which every release's package was recorded."""
    site.install("", dict.fromkeys(PROGRAMS, standin) | dict.fromkeys(FILES.split(), b"\x7fELF"))
    site.script("launch", 'exec "$@"')
    site.write(
        dict.fromkeys(["a.c", "a.cc", "a.cu"], "")
        | {"crosstie.yaml": filled(site, release / "crosstie.yaml")}
    )
    site.env |= {
        "PATH": site.host / "usr/bin",
        "TMPDIR": site.install("tmp", {".keep": ""}),
        "CPATH": site.host / "dropped",
        "PYTHONPATH": site.host / "packages",
        "SITE_SEAT": "3",
        "OPTION_A": "1",
    }


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def old(site, standin, release):
    """A site with the release's package, in which the programs are today's."""
    lay_out(site, standin, release)
    archive = filled(site, release / "package.txt")
    for name, kind, target, text in re.findall(
        r"^== (\S+) (\w+) ?(\S*)\n(.*?)\n(?=== |\Z)", archive, re.M | re.S
    ):
        path = site.toolchain / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "link":
            path.symlink_to(target)
        else:
            site.write({path: product(f"libexec/crosstie/{target}") if kind == "program" else text})
    return site


def plain(site, text):
    """Without what differs between two runs, or between two packages of one site."""
    text = re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID", text)
    text = re.sub(
        rf"{re.escape(str(site.host))}/tmp/crosstie-(\d+/[0-9a-f]{{16}}|(call-|\d+/kept-)\w+)", "STORE", text
    )
    return text.replace(str(site.host), "/@HOST")


def arriving(site, call):
    tool, *arguments = call.split()
    wrapper = site.toolchain / "bin" / tool
    if not wrapper.exists():
        wrapper = (site.toolchain / "bin/cc").resolve().with_name(tool)
    result = site.run_bare(wrapper, *arguments, env={"STANDIN_SHOW": "1", "TMPDIR": site.env["TMPDIR"]})
    # A recorded package may have no .login, which gives scripts and Python their HOME.
    return re.sub(r" HOME=\S+", "", plain(site, result.succeeded().stdout))


def generation(site):
    return (site.toolchain / "current").readlink()


def test_the_old_package_and_a_new_one_from_the_old_settings_run_the_same_commands(old):
    before, commands = generation(old), {call: arriving(old, call) for call in CALLS}
    for call, patterns in CALLS.items():
        for pattern in patterns:
            assert re.search(pattern, commands[call], re.MULTILINE), call
    assert (
        not old.crosstie("--keep-env", "OPTION_*", "generate").succeeded("generated for Bazel 7.7.1").stderr
    )
    assert generation(old) != before
    assert (old.toolchain / "previous").readlink() == before
    assert {call: arriving(old, call) for call in CALLS} == commands
    assert "invocation_policy" not in (old.toolchain / "bazelrc").read_text()
    assert list(old.toolchain.glob("py-*/include/Python.h"))


def test_the_old_stamps_still_guard_the_compiler(old):
    old.script("launch", 'exec "$@" ')
    old.cc("-c", "a.c").failed("launch has changed")


def test_explain_reads_the_old_package_and_leaves_it(old):
    before = generation(old)
    explained = old.crosstie("explain", "--", "cc", "-c", "a.c")
    explained.succeeded("^# adds -O1 .*: from target.cflags in crosstie.yaml", "^# hides absl in")
    assert "mlir" not in explained.log
    assert generation(old) == before


@pytest.mark.parametrize("way", ["command", "old script"])
def test_bazel_starts_with_a_new_generation_and_the_old_one_stays(old, way):
    before = generation(old)
    parts = (old.toolchain / "current/parts").read_text().split()
    if way == "command":
        result = old.crosstie("--keep-env", "OPTION_*", "bazel", "build", "//:a")
    else:
        result = old.run_bare(old.toolchain / "bin/bazel", "build", "//:a")
    assert (
        result.succeeded().stdout
        == f"{old.host}/usr/bin/bazel --bazelrc=crosstie_toolchain/bazelrc build //:a\n"
    )
    assert generation(old) != before
    assert all((old.toolchain / name).is_dir() for name in (before, *parts))
    assert {"OPTION_A=1", "SITE_SEAT=3"} <= set(arriving(old, "cc -c a.c").split())


def test_a_program_compiled_against_the_old_header_reads_both_packages(old, release):
    libraries = re.findall(r" (-l\w+)", product("lib/pkgconfig/crosstie.pc").read_text())
    client = old.host / "client"
    build = (
        "gcc",
        "-Werror",
        f"-I{release}",
        COMPAT / "client.c",
        f"-L{PREFIX}/lib",
        *libraries,
        "-o",
        client,
    )
    old.run_bare(*build, env={"PATH": SYSTEM_PATH}).succeeded()

    def plan():
        result = old.run_bare(client, old.toolchain, "exec/c++", "a.o").succeeded()
        return plain(old, result.stdout).splitlines()

    arguments, environment, reasons = plan()
    assert arguments == arriving(old, "exec/c++ a.o").splitlines()[0]
    assert {"FROM_CALLER=1", "TZ=UTC"} <= set(environment.split())
    assert "exec.ldflags in crosstie.yaml" in reasons
    old.crosstie("--keep-env", "OPTION_*", "generate").succeeded()
    assert plan()[:2] == [arguments, environment]
    old.run_bare(client, old.toolchain, "gcc").failed("gcc is no tool of a toolchain", status=1)
