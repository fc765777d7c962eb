from spack.package import depends_on, license, version
from spack_repo.builtin.build_systems.makefile import MakefilePackage


class Crosstie(MakefilePackage):
    """Bazel builds with the compilers, libraries and Python of your shell."""

    # `make dist` writes a copy of this file that has a source archive and its hash.
    homepage = "@HOMEPAGE@"
    url = "@URL@"

    license("MIT")

    version("0.1.0", sha256="@SHA256@")

    depends_on("c", type="build")
    depends_on("jansson")
    depends_on("libyaml")
    depends_on("uuid")
    depends_on("xxhash")
    depends_on("zlib-api")

    @property
    def install_targets(self) -> "list[str]":
        return ["install", f"PREFIX={self.prefix}"]
