"""A project, the software installed around it, and the user's shell environment."""

import sys
from pathlib import Path

from harness import command, files
from harness.tools import PREFIX, SYSTEM_PATH, product

# Resolved before a test can remove the links that lead to it.
_PYTHON = Path(sys.executable).resolve()


class Site:
    def __init__(self, root, host):
        self.root = root
        self.host = host
        (host / "home").mkdir(parents=True)
        self.env = {"PATH": f"{PREFIX}/bin:{SYSTEM_PATH}", "HOME": str(host / "home")}
        # All tests share a stat cache, or each would read the machine's own headers and libraries again.
        shared, cache = PREFIX.parent / "cache", host / "home/.cache"
        shared.mkdir(exist_ok=True)
        cache.mkdir()
        (cache / "crosstie").symlink_to(shared)
        self.env["XDG_CACHE_HOME"] = str(cache)

    @property
    def toolchain(self):
        return self.root / "crosstie_toolchain"

    def write(self, contents):
        files.write(self.root, contents)

    def install(self, name, contents):
        """Writes files in a folder outside the workspace, and returns the folder."""
        return files.write(self.host / name, contents)

    def script(self, name, body):
        """Writes a shell script outside the workspace, and returns its path."""
        path = self.install("", {name: body}) / name
        path.write_text("#!/bin/sh\n" + path.read_text())
        path.chmod(0o755)
        return path

    def library(self, name, source, headers=None, *, needs=(), static=False, prefix=None):
        """Builds C source into a prefix of its own, with include/ and lib/, and returns the prefix.

        needs holds the prefixes of other libraries. They are linked without an rpath.
        """
        folder = self.install(prefix or name, {f"src/{name}.c": source})
        files.write(folder / "include", headers or {})
        (folder / "lib").mkdir(exist_ok=True)

        def build(*argv):
            command.run(*argv, env={"PATH": SYSTEM_PATH}, cwd=folder).succeeded()

        includes = [f"-I{each}/include" for each in (folder, *needs)]
        build("gcc", "-fPIC", *includes, "-c", f"src/{name}.c", "-o", f"src/{name}.o")
        if static:
            build("ar", "rcs", f"lib/lib{name}.a", f"src/{name}.o")
        else:
            needed = [path for each in needs for path in sorted(each.glob("lib/lib*"))]
            soname = f"lib{name}.so"
            build("gcc", "-shared", f"-Wl,-soname,{soname}", f"src/{name}.o", *needed, "-o", f"lib/{soname}")
        return folder

    def python(self, name="python", packages=None):
        """Makes a virtual environment holding {file name: text}, and returns its interpreter."""
        folder = self.host / name
        command.run(_PYTHON, "-m", "venv", "--without-pip", folder, env={}, cwd=self.host).succeeded()
        files.write(next(folder.glob("lib/python*/site-packages")), packages or {})
        return folder / "bin/python3"

    def prepend_path(self, *folders):
        self.env["PATH"] = ":".join([*map(str, folders), self.env["PATH"]])

    def run(self, *argv, env=None, cwd=".", **options):
        """Runs a command as the user would. env adds to self.env, and cwd is relative to the root."""
        return command.run(*argv, env={**self.env, **(env or {})}, cwd=self.root / cwd, **options)

    def run_bare(self, *argv, env=None, cwd=".", **options):
        """Runs a command as Bazel would: with no variables but those in env."""
        return command.run(*argv, env=env or {}, cwd=self.root / cwd, **options)

    def crosstie(self, *arguments, **options):
        return self.run(product(), *arguments, **options)

    def generate(self, *arguments, **options):
        """Generates with no Bazel at hand."""
        return self.crosstie("generate", "--bazel-version", "7.7.1", *arguments, **options)

    def cc(self, *arguments, **options):
        return self.run_bare(self.toolchain / "bin/cc", *arguments, **options)

    def cxx(self, *arguments, **options):
        return self.run_bare(self.toolchain / "bin/c++", *arguments, **options)
