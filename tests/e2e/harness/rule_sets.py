"""Where each flavour of Bazel gets real rule sets from."""

import functools
import os

from harness.modules import Debian, Mirrored
from harness.registry import Registry
from harness.tools import installed

# What CROSSTIE_RULE_SETS holds: the releases that Bazel 9.0 depends on.
_RULE_SETS = {
    "bazel_features": "1.30.0",
    "bazel_skylib": "1.8.2",
    "platforms": "1.0.0",
    "rules_cc": "0.2.14",
    "rules_python": "1.7.0",
}

# Bazel 8 would download these for every WORKSPACE. A row is repository: (module, version).
_WORKSPACE_OF_8 = {
    "bazel_features": ("bazel_features", "1.30.0"),
    "bazel_skylib": ("bazel_skylib", "1.7.1"),
    "com_google_protobuf": ("protobuf", "29.0"),
    "rules_cc": ("rules_cc", "0.1.1"),
    "rules_java": ("rules_java", "8.14.0"),
    "rules_license": ("rules_license", "1.0.0"),
    "rules_pkg": ("rules_pkg", "1.0.1"),
    "rules_python": ("rules_python", "0.40.0"),
    "rules_shell": ("rules_shell", "0.2.0"),
}

# One release of each other module whose files Bazel or a test loads.
_ALSO_LOADED = (
    ("abseil-cpp", "20250814.1"),
    ("apple_support", "1.24.2"),
    ("package_metadata", "0.0.3"),
    ("rules_proto", "7.0.2"),
    ("zlib", "1.3.1"),
)


def what_the_mirrors_lack():
    """Says what to provide for the flavours with the real registry, or returns None."""
    if problem := Mirrored.not_configured():
        return problem
    mirrored = Mirrored()
    releases = sorted({*_RULE_SETS.items(), *_WORKSPACE_OF_8.values(), *_ALSO_LOADED})
    lines = [mirrored.why_no_archive(*release) for release in releases if not mirrored.release(*release)]
    return "\n".join(lines) or None


class RuleSets:
    """A session's registries and unpacked modules, each made when a test first needs it."""

    def __init__(self, scratch):
        self._scratch = scratch
        self._registries = {}

    @functools.cached_property
    def debian(self):
        return Debian()

    @functools.cached_property
    def mirrored(self):
        return Mirrored()

    def registry(self, origin):
        """origin is `debian` or `registry`, as in the name of a flavour."""
        if origin not in self._registries:
            self._registries[origin] = Registry(self.debian if origin == "debian" else self.mirrored)
        return self._registries[origin]

    def declarations(self, origin, major):
        """The first lines of a WORKSPACE that takes its rule sets from folders, as a packager's would."""
        if origin == "registry":
            folders = {name: self._unpacked(*release) for name, release in _WORKSPACE_OF_8.items()}
        elif major == 6:
            # The rules_cc of Debian's unstable release needs Bazel 7.
            rules = installed("debian-12-rule-sets/usr/share/bazel/rules")
            folders = {"rules_cc": rules / "cc", "rules_java": rules / "java"}
        else:
            names = ["bazel_skylib", "rules_cc", "rules_java", "rules_license", "rules_proto", "rules_python"]
            folders = {name: self.debian.folder(name) for name in names}
        return "".join(
            f'local_repository(name = "{name}", path = "{path}")\n' for name, path in folders.items()
        )

    def of_bazel_9(self):
        """A folder like that of CROSSTIE_RULE_SETS, from the mirrors."""
        folder = self._scratch / "rule-sets"
        for name, version in _RULE_SETS.items():
            if not (folder / name).exists():
                self.mirrored.unpack(name, version, folder / name)
        return folder

    def derive_variable(self):
        """Sets CROSSTIE_RULE_SETS from the mirrors, if there are some and it is not set."""
        if os.environ.get("CROSSTIE_MIRRORS") and not os.environ.get("CROSSTIE_RULE_SETS"):
            os.environ["CROSSTIE_RULE_SETS"] = str(self.of_bazel_9())

    def stop(self):
        for registry in self._registries.values():
            registry.stop()

    def _unpacked(self, name, version):
        folder = self._scratch / f"{name}-{version}"
        return folder if folder.exists() else self.mirrored.unpack(name, version, folder)
