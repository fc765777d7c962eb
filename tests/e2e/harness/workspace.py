"""A site that has a Bazel."""

import os
import re
import textwrap
from pathlib import Path

import pytest

from harness.site import Site

_RULES = re.compile(r"^[ \[]*((cc|py)_(?:binary|import|library|shared_library|test))\(", re.MULTILINE)


def _with_loads(text):
    """Bazel 9 has no built-in C++ or Python rules; this lets one BUILD file serve every flavour."""
    text = textwrap.dedent(text)
    places = {"cc": "@rules_cc//cc", "py": "@rules_python//python"}
    rules = sorted(set(_RULES.findall(text)))
    loads = [
        f'load("{places[kind]}:{rule}.bzl", "{rule}")\n' for rule, kind in rules if f'"{rule}"' not in text
    ]
    return "".join(loads) + text


class Workspace(Site):
    def __init__(self, server, host):
        server.reset()
        super().__init__(server.workspace, host)
        self.server = server
        self.flavour = server.flavour
        self.major = server.major
        self.declarations = server.declarations
        self.has_python_rules = (
            self.major < 8 or not server.has_stand_ins or os.environ.get("CROSSTIE_RULE_SETS")
        )
        self.prepend_path(server.bin)
        self.checks_builds = bool(os.environ.get("CROSSTIE_CHECK_BUILDS"))

    def write(self, contents):
        contents = dict(contents)
        if self.declarations and "WORKSPACE" in contents:
            contents["WORKSPACE"] = self.declarations + textwrap.dedent(contents["WORKSPACE"])
        for name, content in contents.items():
            if Path(name).stem != "BUILD" or not isinstance(content, str):
                continue
            if not self.has_python_rules and any(kind == "py" for _, kind in _RULES.findall(content)):
                pytest.skip(
                    "Python on Bazel 8 needs the real rules_python, from CROSSTIE_RULE_SETS or CROSSTIE_MIRRORS"
                )
            if self.major >= 9:
                contents[name] = _with_loads(content)
        super().write(contents)

    def use_rule_sets(self, **others):
        """Gives a private server the real rule sets, which Bazel 7 otherwise has stand-ins for.

        others maps a name to another folder than that in CROSSTIE_RULE_SETS.
        """
        folder = os.environ.get("CROSSTIE_RULE_SETS")
        if not folder:
            pytest.skip("this needs the real rules_python, from CROSSTIE_RULE_SETS or CROSSTIE_MIRRORS")
        names = ["rules_python", "bazel_features", "bazel_skylib"]
        names += ["rules_cc", "platforms"] if self.server.bzlmod else []
        sets = {name: Path(folder, name).resolve() for name in names}
        if self.flavour == "7-bzlmod":
            sets["stardoc"] = self.install("stardoc", {"MODULE.bazel": 'module(name = "stardoc")'})
        flag = "--override_module" if self.server.bzlmod else "--override_repository"
        with self.server.bazelrc.open("a") as rc:
            rc.writelines(f"common {flag}={name}={path}\n" for name, path in {**sets, **others}.items())
        return self

    def lose_registry(self):
        """Until the next test or workspace, the registry of the real rule sets has no files."""
        if self.server.registry:
            self.server.registry.reachable = False

    def append(self, name, text):
        with (self.root / name).open("a") as file:
            file.write(textwrap.dedent(text) + "\n")

    def stock(self, *arguments, **options):
        return self.run("bazel", *arguments, **options)

    def bazel(self, *arguments, **options):
        result = self.crosstie("bazel", *arguments, **options)
        if result.ok and self.checks_builds and {"build", "test", "run"} & set(arguments):
            # Bazel would empty the log that the test is about to read.
            kept = [word for word in arguments if not str(word).startswith("--execution_log")]
            self.crosstie("check", *kept, **options).succeeded()
        return result

    def generate(self, *arguments, **options):
        return self.crosstie("generate", *arguments, **options)

    def output(self, name):
        """A file of the last build."""
        return self.root / "bazel-bin" / name
