"""crosstie's package and the manual's derivation, in the sandbox of the real Nix. nixpkgs is a stand-in."""

import json
import re

import offline_recipe
from harness import CHECKOUT, command, files, installed, program
from harness.tools import SYSTEM_PATH
from upstreams import Upstreams

FAKE_HASH = "sha256-" + "A" * 43 + "="


class Nix:
    """The store is under `folder`. A sandbox has the machine's programs under /host, so no /bin/bash or /usr/bin/env."""

    def __init__(self, folder, *visible):
        self.folder = folder
        self.package = offline_recipe.distribution(folder / "dist") / "nix/package.nix"
        bazel = installed("bazel-7.7.1")
        # conda's Bazel finds its libraries only from where it was unpacked.
        install_base = next(bazel.glob("share/bazel/install/*/A-server.jar")).parent
        self.script = f"""#!/bin/sh
            export JAVA_HOME={bazel}/lib/jvm
            [ "$*" = --version ] || set -- --install_base={install_base} "$@"
            exec {bazel}/bin/bazel-real "$@"
            """
        self.paths = ["/host=/usr", "/bin/sh=/usr/bin/dash", "/usr/lib", "/usr/include", "/usr/share", "/lib"]
        self.paths += ["/lib64?", "/usr/lib64?", "/etc/ld.so.cache", bazel, *visible]

    def build(self, recipe):
        files.write(self.folder, {"app.nix": recipe})
        expression = f"""
            let pkgs = import {CHECKOUT}/tests/standins/nixpkgs {{ bazelScript = {json.dumps(self.script)}; }};
                crosstie = pkgs.callPackage {self.package} {{ }};
                app = import ./app.nix;
            in app (builtins.intersectAttrs (builtins.functionArgs app) (pkgs // {{ inherit crosstie; }}))
            """
        options = {
            "sandbox": "true",
            "sandbox-fallback": "false",
            "build-users-group": "",
            "substituters": "",
        }
        options["sandbox-paths"] = " ".join(map(str, self.paths))
        return command.run(
            *(program("nix-build"), "--store", self.folder / "root", "--no-out-link", "--expr", expression),
            *(word for option in options.items() for word in ("--option", *option)),
            env={"PATH": SYSTEM_PATH, "HOME": self.folder},
            cwd=self.folder,
            timeout=900,
        )

    def run_app(self, built):
        app = f"{self.folder}/root{built.succeeded().stdout.strip()}/bin/app"
        command.run(app, env={}, cwd=self.folder).succeeded(offline_recipe.OUTPUT)


def test_the_manuals_derivation_builds_from_either_kind_of_bundle(private_ws, tmp_path):
    ws = private_ws("7-debian")
    with Upstreams(tmp_path / "upstreams") as upstreams:
        nix = Nix(tmp_path / "nix", ws.server.bazelrc)
        recipe = offline_recipe.follow("Nix", ws, upstreams, nix.folder)
        refused = nix.build(recipe.replace("HASH_OF_THE_BUNDLE", FAKE_HASH)).failed("hash mismatch")
        # The second fetch has to give the same bytes.
        files.remove(nix.folder / "root")
        recipe = recipe.replace("HASH_OF_THE_BUNDLE", re.search(r"got: +(\S+)", refused.log)[1])
        nix.run_app(nix.build(recipe))

        (nix.folder / "sources.txt").rename(nix.folder / "bundle.nix")
        listed = re.sub(r"crosstie\.fetchBundle .*", "callPackage ./bundle.nix { };", recipe)
        nix.run_app(nix.build(listed.replace("{ stdenv,", "{ callPackage, stdenv,")))

    # With all else as it is, Bazel's own choice of a shell.
    stock = recipe.replace("bazel build", "bazel build --shell_executable=/bin/bash")
    nix.build(stock).failed("Executing genrule //:words failed", "/bin/bash")
