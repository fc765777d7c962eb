"""Real projects, unpatched, with what they would download replaced by local repositories."""

import shlex
from pathlib import Path

from harness import CHECKOUT, installed, not_set_up

BUILD_TIMEOUT = 2 * 3600
SKYLIB = Path("/usr/share/bazel/tools/skylib")


def _override(ws, repositories):
    """In the server's rc file, since the project's own files stay as they are."""
    with ws.server.bazelrc.open("a") as rc:
        for name, path in repositories.items():
            print("common", shlex.quote(f"--override_repository={name}={path}"), file=rc)


def _skylib(ws):
    if not SKYLIB.is_dir():
        not_set_up("Debian's bazel-skylib is not installed")
    ws.install("skylib", {".": SKYLIB})
    return ws.install("skylib", {".": CHECKOUT / "tests/standins/bazel_skylib"})


def _does_nothing(*macros):
    return "".join(f"def {macro}(**_attributes):\n    pass\n" for macro in macros)


def set_up_abseil(ws):
    ws.write({".": installed("sources/abseil")})
    builtin_platforms = Path(ws.stock("info", "install_base").succeeded().stdout.strip(), "platforms")
    _override(
        ws,
        {
            "bazel_skylib": _skylib(ws),
            "com_google_googletest": installed("sources/googletest"),
            "platforms": builtin_platforms,
        },
    )


def set_up_llvm(ws):
    """Moves ws.root to utils/bazel, which is LLVM's workspace."""
    source = installed("sources/llvm-toolchain-19")
    ws.write({"utils": source / "utils"})
    (ws.root / "WORKSPACE").unlink()
    unpacked = ("clang", "cmake", "libunwind", "lld", "llvm", "third-party")
    for name in unpacked:
        (ws.root / name).symlink_to(source / name)
    # The overlay wants each of its folders to exist, also in the projects that are not unpacked.
    overlay = source / "utils/bazel/llvm-project-overlay"
    for folder in (path.relative_to(overlay) for path in overlay.glob("*/**/")):
        if folder.parts[0] not in unpacked:
            (ws.root / folder).mkdir(parents=True, exist_ok=True)
    ws.root /= "utils/bazel"

    def repository(name, contents):
        return ws.install(name, {"WORKSPACE": "", **contents})

    def macros(name, package, *names):
        return repository(
            name, {f"{package}/BUILD": "", f"{package}/repositories.bzl": _does_nothing(*names)}
        )

    def empty_library(name):
        return repository(
            name, {"BUILD": f'cc_library(name = "{name}", visibility = ["//visibility:public"])'}
        )

    ws.install("python", {".": CHECKOUT / "tests/standins/rules_python"})
    _override(
        ws,
        {
            "bazel_skylib": _skylib(ws),
            "build_bazel_apple_support": macros("apple", "lib", "apple_support_dependencies"),
            "rules_foreign_cc": macros("foreign", "foreign_cc", "rules_foreign_cc_dependencies"),
            "rules_python": macros("python", "python", "py_repositories", "python_register_toolchains"),
            "llvm_zlib": empty_library("zlib"),
            "llvm_zstd": empty_library("zstd"),
        },
    )
