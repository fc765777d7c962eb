"""Installed libraries in place of the modules that projects use most, and pkgconf as the reference for their flags."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from harness import conda_libraries, installed, on, program
from offline import declare, remove_rule_sets
from popular_libraries import NOT_IN_DEBIAN_12, POPULAR
from projects import BUILD_TIMEOUT
from upstreams import archive

RUNTIME = ("c", "m", "dl", "rt", "util", "resolv", "pthread", "atomic", "stdc++", "gcc", "gcc_s", "gomp")


@on("7-debian")
@pytest.mark.parametrize("distribution", ["debian", "conda"])
def test_each_popular_module_is_served_and_its_program_runs(flavour, private_ws, distribution):
    ws = remove_rule_sets(private_ws(flavour))
    ws.env |= conda_libraries() if distribution == "conda" else {}
    popular = {
        name: row for name, row in POPULAR.items() if distribution == "conda" or name not in NOT_IN_DEBIAN_12
    }
    build, modules = [], []
    for name, (version, use) in popular.items():
        pin = (
            version
            if version[0].isdigit()
            else ws.run(program("pkgconf"), "--modversion", version).succeeded().stdout.strip()
        )
        modules.append((name, name, pin))
        ws.write({f"{name}.{use.suffix}": use.source})
        build.append(f'cc_test(name = "{name}", srcs = ["{name}.{use.suffix}"], deps = {use.deps.split()})')
    declare(ws, modules=modules)
    # OpenSSL for BoringSSL takes consent, and so does a library that installs no version.
    named = "all, openssl" + (", asio" if distribution == "debian" else ", folly")
    ws.write({"BUILD": "\n".join(build), "crosstie.yaml": f"repositories: {{site: [{named}], absent: auto}}"})
    ws.write({".bazelrc": "build --cxxopt=-std=c++20 --spawn_strategy=local"})

    ws.stock("build", "--nobuild", "//...").failed("registr")
    ws.bazel("test", "-k", "--test_output=errors", "//...", timeout=BUILD_TIMEOUT).succeeded(
        f"{len(popular)} tests pass"
    )
    actions = json.loads(
        ws.bazel("aquery", "--output=jsonproto", 'mnemonic("Cpp(Compile|Archive)", deps(//...))')
        .succeeded()
        .stdout
    )
    assert len(actions["actions"]) == len(popular), "a served library needs no action"


def served_flags(repository):
    """What a generated repository gives a program that depends on its //:whole."""
    targets = {}

    class Macros:
        def __getattr__(self, _):
            return lambda name, **attributes: targets.setdefault(name, attributes)

    exec(
        (repository / "BUILD.bazel").read_text(),
        {"load": lambda *_, **__: 0, "package": lambda **_: 0, "crosstie": Macros(), "absent": Macros()},
    )
    flags, pending, seen = set(), ["//:whole"], set()
    while pending:
        name = pending.pop().removeprefix("//:")
        target = targets[name] if name not in seen else {}
        seen.add(name)
        if "why" in target:
            return None
        pending += [*target.get("deps", []), *(target[key] for key in ("actual", "target") if key in target)]
        flags |= {f"-I{(repository / folder).resolve()}" for folder in target.get("folders", [])}
        flags |= {flag for flag in target.get("linkopts", []) if not flag.startswith("-UCROSSTIE_")}
        for (macro,) in (shlex.split(text.replace("$$", "$")) for text in target.get("defines", [])):
            hidden = macro.removeprefix("CROSSTIE_FLAG_")
            flags |= {f"-D{macro}"} if hidden == macro else set(bytes.fromhex(hidden).decode().split("\n"))
    return flags


def pkgconfs_flags(site, linker_dirs, *arguments):
    """With each library as the file that the linker would take. None if the linker would fail."""
    asked = site.run(program("pkgconf"), "--cflags", "--libs", *arguments)
    words = shlex.split(re.sub(r"-isystem\s*", "-I", asked.stdout))
    dirs = [word[2:] for word in words if word.startswith("-L")] + linker_dirs
    flags = set()
    for word in words:
        if word.startswith("-l") and word[2:] not in RUNTIME:
            paths = [Path(folder, f"lib{word[2:]}{suffix}") for folder in dirs for suffix in (".so", ".a")]
            word = next((str(path) for path in paths if path.exists()), None)
        if word is None:
            return None
        flags |= set() if word.startswith("-L") else {word}
    return flags if asked.returncode == 0 else None


@pytest.mark.parametrize("distribution", ["debian", "conda"])
def test_every_pc_file_means_what_it_does_to_pkgconf(site, distribution):
    prefix = installed("libraries") if distribution == "conda" else Path("/usr")
    pc_dirs = [
        *prefix.glob("lib/*-linux-gnu/pkgconfig"),
        prefix / "lib/pkgconfig",
        prefix / "share/pkgconfig",
    ]
    site.env |= {
        "PKG_CONFIG_LIBDIR": ":".join(map(str, pc_dirs)),
        "LIBRARY_PATH": f"{prefix}/lib",
        "CPATH": f"{prefix}/include",
    }
    names = sorted({path.stem for folder in pc_dirs for path in folder.glob("*.pc")})
    site.write(
        {
            "WORKSPACE": "".join(
                f'http_archive(name = "p{i}", url = "https://x.invalid/")\n' for i in range(len(names))
            )
        }
    )
    for i, name in enumerate(names):
        site.write(
            {
                f"recipes/p{i}.yaml": f"repositories: p{i}\ntargets: {{'//:h': headers, '//:whole': {{pkg-config: {name!r}}}}}"
            }
        )
    site.write(
        {
            "crosstie.yaml": f"repositories: {{recipes: [recipes], site: {[f'p{i}' for i in range(len(names))]}}}"
        }
    )
    site.generate().succeeded()

    searched = (
        site.run("gcc", "-print-search-dirs")
        .succeeded()
        .stdout.partition("libraries: =")[2]
        .strip()
        .split(":")
    )

    def comparable(flags):
        """The compiler searches the prefix's own include folder anyway, and passes over one that is missing or relative."""
        resolved = {
            re.sub(r"^(-I|)(/.*)", lambda match: match[1] + os.path.realpath(match[2]), flag)
            for flag in flags
        }
        own = {
            f"-I{os.path.realpath(folder)}"
            for folder in (prefix / "include", *prefix.glob("include/*-linux-gnu"))
        }
        return {
            flag
            for flag in resolved - own
            if not flag.startswith("-I") or os.path.isdir(os.path.join("/nowhere", flag[2:]))
        }

    differences, compared, linker_dirs = {}, 0, [f"{prefix}/lib", *searched]
    for i, name in enumerate(names):
        (repository,) = site.toolchain.glob(f".../p{i}-*")
        ours, theirs = served_flags(repository), pkgconfs_flags(site, linker_dirs, name)
        if theirs is None:
            continue
        compared += 1
        lacking = comparable(theirs) - comparable(ours or set())
        # A library outside the linker's folders also gets an rpath, and an archive its private libraries.
        extra = {
            flag
            for flag in comparable(ours or set()) - comparable(theirs)
            if not flag.startswith("-Wl,-rpath,")
        }
        if extra and any(flag.endswith(".a") for flag in theirs):
            extra -= comparable(pkgconfs_flags(site, linker_dirs, "--static", name) or set())
        differences |= {name: lacking | extra} if ours is None or lacking or extra else {}
    print(f"{compared} of {len(names)} files work with pkgconf")
    assert compared > len(names) / 2
    assert not differences, json.dumps(differences, default=sorted)


@on("6-debian-workspace", "7-debian-workspace")
def test_grpcs_own_rules_use_the_sites_plugin_and_libraries(flavour, private_ws, upstreams):
    ws = private_ws(flavour)
    rules = {f"bazel/{path.name}": path.read_text() for path in installed("sources/grpc/bazel").glob("*.bzl")}
    url, sha256 = upstreams.put("grpc.tar.gz", archive(rules | {"bazel/BUILD": ""}, "grpc-1.51.1"))
    real = f'http_archive(name = "com_github_grpc_grpc", url = "{url}", sha256 = "{sha256}", strip_prefix = "grpc-1.51.1")\n'
    declare(ws, modules=[("com_google_protobuf", "protobuf", "3.21.12")], archives=[real])
    ws.append(
        "WORKSPACE", 'bind(name = "protocol_compiler", actual = "@com_google_protobuf//:protoc")'
    )  # as grpc_deps does
    ws.write(
        {
            "ask.proto": 'syntax = "proto3"; message Ask {} service Teller { rpc Tell(Ask) returns (Ask); }',
            "a.cc": '#include <grpcpp/create_channel.h>\n#include "ask.grpc.pb.h"\n'
            'int main() { return !Teller::NewStub(grpc::CreateChannel("unix:none", grpc::InsecureChannelCredentials())); }',
            "BUILD": """
                load("@com_github_grpc_grpc//bazel:cc_grpc_library.bzl", "cc_grpc_library")
                proto_library(name = "ask", srcs = ["ask.proto"])
                cc_proto_library(name = "ask_cc", deps = [":ask"])
                cc_grpc_library(name = "ask_grpc", srcs = [":ask"], grpc_only = True, deps = [":ask_cc"])
                cc_test(name = "a", srcs = ["a.cc"], deps = [":ask_grpc", "@com_github_grpc_grpc//:grpc++"])
                """,
            "crosstie.yaml": "repositories: {site: all, absent: [rules_proto]}",
        }
    )
    ws.stock("build", "--nobuild", "//:a").failed("Error downloading|error loading package")
    ws.bazel("test", "//:a").succeeded("//:a +PASSED")
