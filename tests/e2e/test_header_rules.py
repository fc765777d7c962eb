"""Order, hiding and the audit, whatever else the call asks for."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import files, program
from header_sites import (
    COMPILERS,
    INSTALLED_LLVM,
    VENDORED_LLVM,
    both,
    every,
    rejected,
    use_driver,
)

OTHER = {"other.h": "static inline const char *other(void) { return __FILE__; }"}
USES_OTHER = """
    #include <other.h>
    #if __has_include(<llvm/Old.h>)
    #error "the installed LLVM shows"
    #endif
    const char *NAME(void) { return other(); }
"""


def polluted(site, name="call"):
    site.write({"a.c": USES_OTHER.replace("NAME", "a"), "b.c": USES_OTHER.replace("NAME", "b")})
    return site.folder(name, {**OTHER, **INSTALLED_LLVM})


def plan(site, *arguments):
    return site.crosstie("explain", "--", "cc", *arguments, env={"TMPDIR": site.tmp}).succeeded().stdout


@pytest.mark.parametrize("compiler", ["gcc", "clang", "conda-gcc"])
@pytest.mark.parametrize("kind", ["environment", "driver"])
def test_a_clean_machine_gets_no_view(shared, compiler, kind):
    site = shared(compiler, kind)
    site.write({"a.cc": "#include <cstdlib>"})
    site.cc("-c", "a.cc").succeeded()
    assert not list(site.tmp.iterdir())
    assert not re.search("-nostdinc|-wrapper|overlay|prefix-map", plan(site, "-c", "a.cc"))


@both
def test_a_builtin_folder_keeps_its_place(shared, compiler):
    site = shared(compiler)
    site.write({"a.cc": "#include <cstdlib>"})
    (site.root / "system").symlink_to("/usr/include")
    for flags, env in (
        (["-isystem", "system"], {}),
        (["-isystem", "/usr/include/"], {}),
        ([], {"CPLUS_INCLUDE_PATH": "/usr/include"}),
    ):
        site.run(site.env["CXX"], *flags, "-c", "a.cc", env=env).failed("stdlib.h")
        site.cc(*flags, "-c", "a.cc", env=env).succeeded()


@every
def test_the_drivers_folders_keep_their_order(shared, compiler):
    """As when mpicc adds -I around a compiler whose own -isystem has another mpi.h."""
    site = shared(compiler, "driver")
    site.folder("driver-I", {"mpi.h": ""})
    site.folder("driver-isystem", {"mpi.h": '#error "the other mpi.h"'})
    site.write({"a.c": "#include <mpi.h>", "vendor/own.h": ""})
    site.cc("-isystem", "vendor", "-c", "a.c").succeeded()


@every
def test_vendored_headers_that_get_ahead_of_the_driver_stay_quiet(shared, compiler):
    site = shared(compiler, "driver")
    site.folder("driver-isystem", {"noisy/a.h": '#error "the host\'s"'})
    site.write({"a.c": "#include <noisy/a.h>", "vendor/noisy/a.h": "int f(int unused) { return 0; }"})
    site.cc("-isystem", "vendor", "-Wall", "-Wextra", "-Werror", "-c", "a.c").succeeded()


@both
@pytest.mark.parametrize("kind", ["plain", "driver"])
@pytest.mark.parametrize("llvm", [{}, INSTALLED_LLVM], ids=["clean", "polluted"])
def test_800_long_include_folders(shared, compiler, kind, llvm):
    site = shared(compiler, kind)
    names = [f"{top}/{number:0100}" for number in range(800) for top in ("src", "bazel-out/bin")]
    site.write({f"{names[-1]}/last.h": "", "a.c": "#include <last.h>\n" + USES_OTHER})
    folder = site.folder("call" if kind == "plain" else "driver-I", {**OTHER, **llvm, "last.h": "#error"})
    flags = [f"-I{folder}", *(word for name in names for word in ("-isystem", name)), "-c", "a.c"]
    if compiler == "gcc":
        site.run(site.env["CC"], *flags).failed("Argument list too long")
    site.cc(*flags).succeeded()


def assert_same_object(site, folder, *flags):
    objects = []
    for llvm in ({}, INSTALLED_LLVM):
        files.write(folder, {**OTHER, **llvm})
        site.write({"a.c": USES_OTHER})
        site.cc(*flags, "-MD", "-MF", "a.d", "-c", "a.c").succeeded()
        objects.append(((site.root / "a.o").read_bytes(), set((site.root / "a.d").read_text().split())))
    assert objects[0] == objects[1]


@every
@pytest.mark.parametrize(
    "maps",
    [
        "-ffile-prefix-map={top}=/top",
        "-fdebug-prefix-map={folder}=/debug",
        "-fmacro-prefix-map={top}=/macro",
        "-ffile-prefix-map={folder}/oth=/long -ffile-prefix-map={top}=/short -ffile-prefix-map={top}=/again",
    ],
)
def test_the_calls_own_prefix_maps_hold(shared, compiler, maps):
    site = shared(compiler)
    folder = site.folder("call")
    assert_same_object(site, folder, f"-I{folder}", "-g", *maps.format(top=site.host, folder=folder).split())


@both
@pytest.mark.parametrize("route", ["flag", "odd flag"])
@pytest.mark.parametrize("spelling", ["x/", "x//", "./x/.", "../call/x", "x/sub/..", "a=b,c", "é #$'\"%:"])
def test_folders_as_people_name_them(shared, compiler, route, spelling):
    site = shared(compiler)
    folder = f"{site.folder('call', {'x/sub/empty.h': ''})}/{spelling}"
    flags = ["-I", folder] if route == "flag" else ["-iprefix", "/", "-iwithprefixbefore", folder[1:]]
    assert_same_object(site, folder, *flags, "-g")


@pytest.mark.parametrize(
    "flags", ["-g3", "-g -O2 -flto -frandom-seed=a", "-g -save-temps", "-g -pipe", "-g -ffreestanding"]
)
@pytest.mark.parametrize("name", ["driver-I", "call"])
def test_gccs_other_modes(shared, flags, name):
    site = shared("gcc", "driver")
    assert_same_object(site, site.folder(name), f"-I{site.folder(name)}", *flags.split())


def test_clangs_sanitizers_record_real_paths(shared):
    site = shared("clang")
    folder = site.folder("call", {"checked.h": "int twice(int a) { return a + a; }"})
    assert_same_object(site, folder, f"-I{folder}", "-include", "checked.h", "-fsanitize=address,undefined")


@both
@pytest.mark.parametrize("flags", ["-flto", "-save-temps"])
def test_one_call_that_assembles_compiles_and_links(shared, compiler, flags):
    site = shared(compiler, "driver")
    polluted(site, "driver-I")
    assembly = '#if __has_include(<llvm/Old.h>)\n#error\n#endif\n.section .note.GNU-stack,"",@progbits'
    site.write(
        {"main.c": "int main(void) { return 0; }", "c.S": assembly, "stray.S": "#include <llvm/Old.h>"}
    )
    site.cc(flags, "main.c", "a.c", "c.S", "-o", "program").succeeded()
    site.run_bare("./program").succeeded()
    rejected(site.cc(flags, "main.c", "stray.S", "-o", "program"), "llvm/Old.h", site.folder("driver-I"))
    assert not (site.root / "program").exists()


@both
def test_a_view_keeps_the_folders_neighbours(shared, compiler):
    site = shared(compiler)
    folder = polluted(site, "call/include")
    site.folder("call", {"include/up.h": '#include "../lib/x.h"', "lib/x.h": "#pragma once\nint x = 1;"})
    site.write({"a.c": f'#include <up.h>\n#include "{folder}/../lib/x.h"'})
    site.cc(f"-I{folder}", "-MD", "-c", "a.c").succeeded()
    assert f"{folder}/../lib/x.h" in (site.root / "a.d").read_text()


@both
@pytest.mark.parametrize(
    ("flags", "depfiles"),
    [
        ("-MD -MP -MF x.d -c a.c", "x.d"),
        ("-MD -c a.c -o out.o", "out.d"),
        ("-MD -c a.c b.c", "a.d b.d"),
        ("-Wp,-MD,x.d -c a.c", "x.d"),
        ("-M -MF x.d a.c", "x.d"),
        ("-M a.c -o x.d", "x.d"),
        ("-MD -MF x.d -c -xc - -o a.o", "x.d"),
        ("-MMD -MF x.d -c a.c", ""),
        ("-c a.c b.c", ""),
        ("-c -xc - -o a.o", ""),
    ],
)
def test_depfiles_have_real_paths_and_every_source_is_audited(shared, compiler, flags, depfiles):
    site = shared(compiler)
    folder = polluted(site)
    site.cc(f"-I{folder}", *flags.split(), stdin=USES_OTHER).succeeded()
    texts = {path.name: path.read_text() for path in site.root.glob("*.d")}
    assert set(texts) == set((depfiles or ("x.d" if "-MMD" in flags else "")).split())
    assert all(str(site.tmp) not in text for text in texts.values())
    assert all(f"{folder}/other.h" in texts[name] for name in depfiles.split())

    stray = f'#include "{folder}/llvm/Old.h"\n'
    site.write({"a.c": stray})
    rejected(site.cc(f"-I{folder}", *flags.split(), stdin=stray), "llvm/Old.h", folder)
    assert not list(site.root.glob("*.o"))


@both
def test_a_stray_is_named_when_it_breaks_the_compile(shared, compiler):
    site = shared(compiler)
    folder = polluted(site)
    site.write({"a.c": f'#include "{folder}/llvm/Old.h"\nint a = NEW;', "b.c": "#include <llvm/Nowhere.h>"})
    rejected(site.cc(f"-I{folder}", "-c", "a.c"), "llvm/Old.h", folder, "undeclared")
    assert "crosstie:" not in site.cc(f"-I{folder}", "-c", "b.c").failed("llvm/Nowhere.h").log


@both
def test_what_is_not_a_stray(shared, compiler):
    site = shared(compiler)
    folder = polluted(site)
    site.folder("call", {"tool/llvm/a.h": "", "llvm/include/inner.h": "", "llvm.h": "", "clang/14/b.h": ""})
    site.write({**VENDORED_LLVM, "vendor/sub/c.h": '#include "../llvm/Version.h"'})
    headers = ("tool/llvm/a.h", "inner.h", "llvm.h", "sub/c.h", "llvm/Version.h", "stddef.h")
    site.write({"a.c": "".join(f"#include <{name}>\n" for name in headers), "a.s": "", "a.i": ""})
    (folder / "checkout").symlink_to(site.root)
    for vendor in ("vendor", site.root / "vendor", folder / "checkout/vendor", "../workspace/vendor"):
        site.cc(f"-I{folder}", f"-I{folder}/llvm/include", f"-I{vendor}", "-c", "a.c").succeeded()
    site.cc(f"-I{folder}", "-c", "a.s", "a.i").succeeded()


def test_a_workspace_named_llvm_inside_a_host_folder(site):
    site.root = site.install("llvm", {"WORKSPACE": "", "sub/a.c": '#include "../a.h"', "a.h": ""})
    site.write({"b.c": f'#include "{site.root}/a.h"\n#include "../llvm/a.h"'})
    site.env["CPATH"] = site.host
    site.generate().succeeded()
    site.cc("-c", "sub/a.c", "b.c", env={"TMPDIR": site.host / "home"}).succeeded()


@both
def test_a_relative_sysroot_keeps_its_place(shared, compiler):
    site = shared(compiler, "driver")
    polluted(site, "driver-I")
    site.write({f"root/usr/include/{name}": "" for name in ("llvm/Old.h", "own.h")})
    site.write({"root/usr/include/zconf.h": "#error", "vendor/zconf.h": ""})
    site.write({"a.c": "#include <own.h>\n#include <zconf.h>\n" + USES_OTHER})
    site.cc("--sysroot=root", "-isystem", "vendor", "-c", "a.c").succeeded()


@both
@pytest.mark.parametrize("arrival", ["CPATH", "driver"])
def test_hide_and_allow(site, compiler, arrival):
    hidden = ["absl/a.h", "google/protobuf/a.h", "mlir/a.h", "mlir-c/a.h", "clang/AST/a.h"]
    shown = ["google/other/a.h", "google/a.h", "llvm/a.h", "llvm-c/a.h", "re2/a.h", "abslx/a.h"]
    folder = site.install("include", dict.fromkeys(hidden + shown, ""))
    use_driver(site, compiler, f"-I{folder}" if arrival == "driver" else "")
    site.env["CPATH"] = folder if arrival == "CPATH" else ""
    site.write({"crosstie.yaml": "headers: {hide: [google/protobuf/, re2], allow: llvm}"})
    site.generate("--hide", "absl", "--allow", "re2").succeeded()
    env = {"TMPDIR": site.host}

    site.write({"a.c": "".join(f"#if __has_include(<{name}>)\n#error {name}\n#endif\n" for name in hidden)})
    site.write({"b.c": "".join(f"#include <{name}>\n" for name in shown)})
    site.cc("-c", "a.c", "b.c", env=env).succeeded()
    for spelling in ("google/protobuf/a.h", f"{folder}/google/other/../protobuf/a.h"):
        site.write({"a.c": f"#include <{spelling}>"})
        rejected(site.cc("-c", "a.c", env=env), "google/protobuf/a.h", folder, "add google/protobuf to")


# Bad input


def test_response_files_that_cannot_be_used(shared):
    site = shared("gcc")
    site.write({"a.c": "", "self": "@other", "other": "@./self", "words": "a " * 600_000})
    site.write({f"deep{level}": f"@deep{level + 1}" for level in range(40)})
    site.write({f"wide{level}": f"@wide{level + 1} " * 2 * (level < 30) for level in range(31)})
    for name, message in (
        ("missing", "cannot read the response file missing\n  No such file"),
        (".", "cannot read the response file .\n  Is a directory"),
        ("self", "the response file ./self includes itself\n  by way of self, other"),
        ("deep0", "may nest 32 deep"),
        ("wide0", "4,000 files"),
        ("words", "500,000 arguments"),
        ("/dev/zero", "16 MiB"),
    ):
        capped = (program("prlimit"), f"--as={256 << 20}", "--cpu=5", site.toolchain / "bin/cc")
        site.run_bare(*capped, f"@{name}", "-c", "a.c").failed(message, status=1)


def test_a_compiler_that_has_gone(site):
    use_driver(site, "gcc", "")
    site.generate().succeeded()
    site.env["CC"].unlink()
    site.write({"a.c": ""})
    site.cc("-c", "a.c").failed("^crosstie: .*/site-CC", "crosstie generate", status=1)


def test_a_compile_that_cannot_be_audited_fails(site):
    real = COMPILERS["gcc"]().cc
    loses_depfiles = f'{real} "$@" >/dev/null; status=$?; rm -f a.d; exit $status'
    site.env["CC"] = site.script("gcc", f'case "$*" in *a.c*) {loses_depfiles};; esac; exec {real} "$@"')
    site.generate().succeeded()
    site.write({"a.c": "", "a.d": "a.o: from-an-earlier-run.h"})
    site.cc("-MD", "-MF", "a.d", "-c", "a.c").failed("cannot tell which headers a.c read")
    assert not (site.root / "a.o").exists()
    site.cc("-MMD", "-c", "-xc", "/dev/fd/0", "-o", "b.o", stdin="int b;").failed("can be read only once")
    assert not (site.root / "b.o").exists()


def test_a_source_on_standard_input_is_audited_whatever_its_depfile_lists(site):
    site.env["CPATH"] = site.install("include", {"llvm/Old.h": ""})
    site.generate().succeeded()
    call = ("-MMD", "-c", "-xc", "-", "-o", "b.o")
    site.cc(*call, stdin=f'#include "{site.env["CPATH"]}/llvm/Old.h"').failed("not from this build")
    assert not (site.root / "b.o").exists()
    site.cc(*call, stdin="int b;").succeeded()
    site.run("nm", "b.o").succeeded(" b$")


# The folder that holds the views


def store(site):
    return site.tmp / f"crosstie-{os.geteuid()}"


@pytest.mark.parametrize("squatter", ["symlink", "open folder", "another user's folder"])
def test_a_store_that_is_not_ours_alone_is_not_used(shared, squatter):
    site = shared("gcc")
    folder = polluted(site)
    theirs = site.tmp / "theirs" if squatter == "symlink" else store(site)
    theirs.mkdir(0o700)
    if squatter == "symlink":
        store(site).symlink_to(theirs)
    elif squatter == "open folder":
        theirs.chmod(0o777)
    else:
        try:
            os.chown(theirs, os.geteuid() + 1, -1)
        except OSError:
            pytest.skip("there is no second user here")
    site.cc(f"-I{folder}", "-c", "a.c").succeeded()
    assert not list(theirs.iterdir())
    assert set(site.tmp.iterdir()) == {theirs, store(site)}


@pytest.mark.parametrize(("compiler", "name"), [("gcc", "call"), ("clang", "driver-I")])
def test_16_calls_make_one_view_and_a_cleaner_does_no_harm(shared, compiler, name):
    site = shared(compiler, "driver")
    folder = polluted(site, name)
    site.folder(name, {f"{number}.h": "" for number in range(300)})

    def compile_one(number):
        site.cc(f"-I{folder}", "-c", "a.c", "-o", f"{number}.o").succeeded()

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(compile_one, range(16)))
    assert len(list(store(site).iterdir())) == 1
    assert store(site).stat().st_mode & 0o777 == 0o700
    (cleaned,) = (*store(site).rglob("other.h"), *store(site).rglob("overlay.yaml"))
    cleaned.unlink()
    compile_one(0)
    assert cleaned.exists()


def test_views_follow_their_folders_and_do_not_pile_up(shared):
    site = shared("gcc")
    folder = polluted(site)
    for name in ("new.h", "newer.h"):
        site.folder("call", {name: "", f"../{name}": ""})
        site.cc(f"-I{folder}", "-include", name, "-c", "a.c").succeeded()
        (folder / name).unlink()
        (folder.parent / name).unlink()
    (view,) = store(site).iterdir()
    assert not list(view.rglob("new.h"))

    days_ago = time.time() - 3 * 24 * 3600
    os.utime(view, (days_ago, days_ago))
    in_use = (program("flock"), "--shared", view, site.toolchain / "bin/cc")
    site.run_bare(*in_use, f"-I{polluted(site, 'cpath')}", "-c", "a.c").succeeded()
    assert view.exists()
    site.cc(f"-I{polluted(site, 'cppflags')}", "-c", "a.c").succeeded()
    assert not view.exists()
    assert (folder / "other.h").exists()
