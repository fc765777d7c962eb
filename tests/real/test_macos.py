"""Mach-O, cross-linked with conda-forge's clang and ld64. Nothing here runs on a Mac."""

import importlib.util
import re
from pathlib import Path

from harness import CHECKOUT, installed, not_set_up, on
from jansson import cross_compiled_jansson

TRIPLE = "x86_64-apple-darwin13.4.0"

PROJECT = {
    "BUILD": """
        cc_library(name = "llvm", hdrs = ["vendor/llvm/Version.h"], includes = ["vendor"])
        cc_library(name = "archive", srcs = ["archive.cc"], deps = [":llvm"])
        cc_library(name = "always", srcs = ["always.c"], alwayslink = True)
        cc_binary(name = "libplugin.dylib", srcs = ["plugin.c"], linkshared = True)
        cc_binary(name = "libnamed.dylib", srcs = ["plugin.c"], linkshared = True,
                  linkopts = ["-Wl,-install_name,@rpath/libnamed.2.dylib"])
        cc_binary(
            name = "app",
            srcs = ["app.c", ":libplugin.dylib"],
            linkopts = ["-framework Site"],
            deps = [":always", ":archive"],
        )
    """,
    "vendor/llvm/Version.h": "#define VERSION 19",
    "archive.cc": """
        #include <neighbour.h>
        #include "llvm/Version.h"
        static_assert(VERSION == 19 && !HAS_INSTALLED, "the installed LLVM was used");
        extern "C" int archive() { return 1; }
    """,
    "always.c": '__attribute__((used)) const char always[] = "nobody refers to this";',
    "plugin.c": "int plugin(void) { return 2; }",
    "app.c": """
        #include <Site/Site.h>
        #include <stdio.h>
        int archive(void), plugin(void);
        int main(void) { return printf("%d", archive() + plugin() + site()); }
    """,
}


def stub(install_name, *symbols):
    return f"""
        --- !tapi-tbd
        tbd-version: 4
        targets: [x86_64-macos]
        install-name: {install_name}
        exports:
          - targets: [x86_64-macos]
            symbols: [{", ".join(symbols)}]
        ...
    """


def use_darwin(site):
    """Apple's SDK cannot be had, but Zig ships the headers and symbols of Darwin's C library."""
    zig = importlib.util.find_spec("ziglang") or not_set_up("ziglang is not installed")
    libc = Path(zig.origin).parent / "lib/libc"
    sdk = site.install(
        "MacOSX.sdk",
        {
            "usr/lib/libSystem.tbd": libc / "darwin/libSystem.tbd",
            "usr/lib/libc++.tbd": stub("/usr/lib/libc++.1.dylib", "__Znwm"),
            "SDKSettings.json": '{"CanonicalName": "macosx15.5", "Version": "15.5", '
            '"MaximumDeploymentTarget": "15.5.99"}',
        },
    )
    (sdk / "usr/include").symlink_to(libc / "include/any-macos-any")
    site.prepend_path(installed("macos/bin"))
    site.env.update(CC=f"{TRIPLE}-clang", SDKROOT=sdk, MACOSX_DEPLOYMENT_TARGET="11.3")


def load_commands(site, path):
    return site.run("llvm-otool", "-l", path).succeeded().stdout


@on("6", "7", "9")
def test_an_archive_a_dylib_and_an_executable(ws):
    use_darwin(ws)
    # Apple's driver adds -I/usr/local/include, where Homebrew links LLVM.
    homebrew = ws.install(
        "usr/local/include",
        {
            "llvm/Version.h": "#define VERSION 14",
            "llvm/Installed.h": "",
            "neighbour.h": "#if __has_include(<llvm/Installed.h>)\n#define HAS_INSTALLED 1\n#else\n"
            "#define HAS_INSTALLED 0\n#endif",
        },
    )
    for variable, name in (("CC", "clang"), ("CXX", "clang++")):
        ws.env[variable] = ws.script(f"shim/{name}", f'exec {TRIPLE}-{name} -I{homebrew} "$@"')
    frameworks = ws.install(
        "Frameworks",
        {
            "Site.framework/Headers/Site.h": "int site(void);",
            "Site.framework/Site.tbd": stub("/Library/Frameworks/Site.framework/Site", "_site"),
        },
    )
    ws.env.update(CPPFLAGS=f"-F{frameworks}", LDFLAGS=f"-F{frameworks}")
    ws.write(PROJECT)
    ws.run(ws.env["CXX"], "-isystem", "vendor", "-c", "archive.cc").failed("the installed LLVM was used")

    assert "warning:" not in ws.bazel("build", "//:all", "//:app.stripped").succeeded().log
    assert b"__.SYMDEF" in ws.output("libarchive.a").read_bytes()
    assert "T _archive" in ws.run("llvm-nm", ws.output("libarchive.a")).succeeded().stdout
    dylib, app = load_commands(ws, ws.output("libplugin.dylib")), load_commands(ws, ws.output("app"))
    assert re.search(r"LC_ID_DYLIB\n.*\n +name @rpath/libplugin.dylib ", dylib)
    assert "name @rpath/libnamed.2.dylib " in load_commands(ws, ws.output("libnamed.dylib"))
    for wanted in ("LC_MAIN", "name @rpath/libplugin.dylib", "Site.framework/Site", "minos 11.3"):
        assert wanted in app
    rpaths = re.findall(r"path @loader_path/(\S+)", app)
    assert any((ws.output(path) / "libplugin.dylib").exists() for path in rpaths)
    assert b"nobody refers to this" in ws.output("app").read_bytes()


@on("6", "7")
def test_what_projects_expect_of_bazels_own_toolchain(ws):
    use_darwin(ws)
    sdk = ws.env["SDKROOT"]
    ws.install(
        sdk.name,
        {
            "usr/lib/libobjc.tbd": stub("/usr/lib/libobjc.A.dylib", "_objc_msgSend"),
            "System/Library/Frameworks/Foundation.framework/Foundation.tbd": stub(
                "/Foundation", "_CFRelease"
            ),
        },
    )
    build = """
        cc_library(name = "parts", srcs = ["a b.c"])
        cc_binary(name = "app", srcs = ["app.c"], deps = [":parts"])
        cc_binary(name = "module.so", srcs = ["module.c"], linkshared = True)
    """
    ws.write(
        {
            "BUILD": build,
            "a b.c": "void CFRelease(void *);\nvoid part(void) { CFRelease(0); }",
            "app.c": "void part(void);\nint main(void) { part(); }",
            "module.c": "void from_python(void);\nvoid start(void) { from_python(); }",
        }
    )
    flags = ("--macos_minimum_os=12.1", *(["--cpu=darwin"] if ws.major < 7 else []))
    ws.bazel("build", "-s", *flags, "//:app").succeeded(r"/libtool @\S+params")
    assert "minos 12.1" in load_commands(ws, ws.output("app"))
    assert ws.bazel("build", *flags, "//:module.so").ok == (ws.major < 7)


@on("7", "9")
def test_objective_c(ws):
    """Archived by ar, since this libtool is GNU's script of that name."""
    use_darwin(ws)
    ws.env.update(CPPFLAGS="-DFROM_SITE", LIBTOOL=ws.script("libtool", "exit 1"))
    checks = """
        #include "header.h"
        #if !defined __OBJC__ || !defined FROM_SITE || !defined DEFINED || !defined COPT
        #error a flag was lost
        #endif
    """
    load = 'load("@rules_cc//cc:objc_library.bzl", "objc_library")\n' if ws.major >= 9 else ""
    ws.write(
        {
            "BUILD": load
            + 'objc_library(name = "objc", srcs = ["a.m", "b.mm"], non_arc_srcs = ["c.m"],\n'
            + '             hdrs = ["header.h"], defines = ["DEFINED"], copts = ["-DCOPT"])',
            "header.h": "#include <objc/NSObject.h>",
            "a.m": checks + '_Static_assert(__has_feature(objc_arc), "");\n@implementation A: NSObject\n@end',
            "b.mm": checks + "namespace n { int b; }",
            "c.m": checks + '_Static_assert(!__has_feature(objc_arc), "");',
        }
    )
    ws.bazel("build", "//:objc").succeeded()
    assert "_OBJC_CLASS_$_A" in ws.run("llvm-nm", ws.output("libobjc.a")).succeeded().stdout
    assert re.findall(r"minos (\S+)", load_commands(ws, ws.output("libobjc.a"))) == ["11.3"] * 3


def test_crosstie_itself_links_for_darwin(site):
    use_darwin(site)
    libraries = installed("macos-libraries")
    # xxHash is only a header, and the same for every machine.
    xxhash = site.install("xxhash", {"xxhash.h": Path("/usr/include/xxhash.h").read_bytes()})
    site.run("make", "-C", CHECKOUT, f"BUILD={site.root}").failed(
        "cannot include yaml.h", "brew install libyaml"
    )
    # As Homebrew's util-linux has it, with a function that Darwin's C library lacks.
    site.install("xxhash", {"uuid/uuid.h": Path("/usr/include/uuid/uuid.h").read_bytes()})
    jansson = cross_compiled_jansson(site, f"{TRIPLE}-clang", f"{TRIPLE}-ar")
    flags = (
        f"CPPFLAGS=-I{libraries}/include -I{xxhash} -I{jansson}/include",
        f"LDFLAGS=-L{libraries}/lib -L{jansson}/lib",
        "CFLAGS=-O0 -Werror",
    )
    site.run("make", "-C", CHECKOUT, f"BUILD={site.root}", f"AR={TRIPLE}-ar", *flags).succeeded()
    for name in ("bin/crosstie", "libexec/crosstie/cc_wrapper", "libexec/crosstie/python_shim"):
        assert "/usr/lib/libSystem.B.dylib" in load_commands(site, name)
