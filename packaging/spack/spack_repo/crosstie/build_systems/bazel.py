"""A base class for packages that Bazel builds."""

import tarfile
from pathlib import Path
from typing import Any

from spack.package import (
    BuilderWithDefaults,
    Executable,
    PackageBase,
    build_system,
    depends_on,
    install,
    mkdirp,
    register_builder,
    when,
    working_dir,
)


class BazelPackage(PackageBase):
    """Builds with Spack's compiler wrapper and the libraries of the link dependencies. With a bundle.tar beside
    package.py, and the resources that `crosstie fetch --print spack` lists, it needs no network."""

    build_system_class = "BazelPackage"
    default_buildsystem = "bazel"

    build_system("bazel")

    with when("build_system=bazel"):
        depends_on("bazel", type="build")
        depends_on("crosstie", type="build")


@register_builder("bazel")
class BazelBuilder(BuilderWithDefaults):
    phases = ("build", "install")
    package_attributes = ("build_targets", "build_flags", "install_files", "site_libraries")

    build_targets: "tuple[str, ...]" = ("//...",)
    build_flags: "tuple[str, ...]" = ("-c", "opt")
    #: Pairs of a file, such as bazel-bin/app, and its folder under the prefix
    install_files: "tuple[tuple[str, str], ...]" = ()
    #: Libraries for repositories.site, beyond the dependencies that fit
    site_libraries: "tuple[str, ...]" = ()

    def _bundle(self, pkg: Any) -> "list[str]":
        """Puts the bundle together, and returns the option that names it."""
        packed, bundle = Path(pkg.package_dir, "bundle.tar"), Path(pkg.stage.path, "bundle")
        if not packed.is_file():
            return []
        with tarfile.open(packed) as archive:
            archive.extractall(pkg.stage.path)
        mkdirp(str(bundle / "files"))
        for file in Path(pkg.stage.source_path).glob("bundle-files/*/*"):
            install(str(file), str(bundle / "files" / file.parent.name))
        return [f"--bundle={bundle}"]

    def build(self, pkg: Any, spec: Any, _prefix: Any) -> None:
        site = [*(each.prefix for each in spec.dependencies(deptype="link")), *self.site_libraries]
        options = [*(f"--site={each}" for each in site), *self._bundle(pkg)]
        startup = ["--batch", "--nohome_rc", f"--output_user_root={pkg.stage.path}/bazel-root"]
        flags = [f"--jobs={pkg.module.make_jobs}", *self.build_flags]
        crosstie = Executable(f"{spec['crosstie'].prefix}/bin/crosstie")
        with working_dir(pkg.stage.source_path):
            crosstie(*options, "bazel", *startup, "build", *flags, "--", *self.build_targets)

    def install(self, pkg: Any, _spec: Any, prefix: Any) -> None:
        for file, folder in self.install_files:
            mkdirp(f"{prefix}/{folder}")
            install(f"{pkg.stage.source_path}/{file}", f"{prefix}/{folder}")
