"""Generated toolchains that the header tests share, each with empty host folders for a test to fill."""

import pytest

from harness import conda_clang, conda_gcc, files, system_compilers
from harness.site import Site

COMPILERS = {
    "gcc": lambda: system_compilers("gcc"),
    "clang": lambda: system_compilers("clang"),
    "conda-gcc": conda_gcc,
    "conda-clang": conda_clang,
}
both = pytest.mark.parametrize("compiler", ["gcc", "clang"])
every = pytest.mark.parametrize("compiler", COMPILERS)

INSTALLED_LLVM = {"llvm/Version.h": "#define VERSION 14", "llvm/Old.h": "#define OLD 1"}
VENDORED_LLVM = {"vendor/llvm/Version.h": "#define VERSION 19"}


def use_driver(site, compiler, flags):
    """Names scripts that add flags, as a site's own wrappers do."""
    for variable, real in COMPILERS[compiler]().env.items():
        site.env[variable] = site.script(f"bin/site-{variable}", f'exec {real} {flags} "$@"')


def _plain(site, compiler):
    site.env.update(COMPILERS[compiler]().env)


def _environment(site, compiler):
    _plain(site, compiler)
    host = site.host
    (host / "symlink").symlink_to("folders/symlinked")
    site.env.update(
        CPATH=f"{host}/folders/cpath:{host}/symlink",
        C_INCLUDE_PATH=f"{host}/folders/c-path",
        CPLUS_INCLUDE_PATH=f"{host}/folders/cplus-path",
        CPPFLAGS=f"-I{host}/folders/cppflags",
        CXXFLAGS=f"-isystem {host}/folders/cxxflags",
    )
    site.write({"crosstie.yaml": f"target: {{prefixes: [{host}/folders/prefix]}}"})


def _driver(site, compiler):
    at = site.host / "folders"
    use_driver(site, compiler, f"-I{at}/driver-I -isystem {at}/driver-isystem -idirafter {at}/driver-after")


_KINDS = {"plain": _plain, "environment": _environment, "driver": _driver}
_FOLDERS = ["call", "cpath", "symlinked", "c-path", "cplus-path", "cppflags", "cxxflags"]
_FOLDERS += ["prefix/include", "prefix/lib", "driver-I", "driver-isystem", "driver-after"]


class SharedSite(Site):
    def folder(self, name, contents=None):
        return self.install(f"folders/{name}", contents or {})

    @property
    def tmp(self):
        return self.host / "tmp"

    def run_bare(self, *argv, env=None, **options):
        return super().run_bare(*argv, env={"TMPDIR": self.tmp, **(env or {})}, **options)

    def empty(self):
        for path in (*self.root.iterdir(), self.host / "folders", self.tmp):
            if path.name not in ("WORKSPACE", "crosstie.yaml", self.toolchain.name):
                files.remove(path)
        for name in _FOLDERS:
            (self.host / "folders" / name).mkdir(parents=True)
        self.tmp.mkdir()


_made = {}


@pytest.fixture
def shared(tmp_path_factory):
    """Gives the site of a compiler and a kind, generated once and emptied for each test."""

    def get(compiler, kind="plain"):
        if (compiler, kind) not in _made:
            top = tmp_path_factory.mktemp("headers-")
            site = SharedSite(top / "workspace", top / "host")
            site.write({"WORKSPACE": ""})
            site.empty()
            _KINDS[kind](site, compiler)
            site.generate().succeeded()
            _made[compiler, kind] = site
        _made[compiler, kind].empty()
        return _made[compiler, kind]

    return get


def rejected(result, header, folder, *patterns):
    __tracebackhide__ = True
    result.failed(
        "^  to use the installed .* on purpose, add .* to headers.allow in crosstie.yaml$", *patterns
    )
    assert f"crosstie: {header} came from {folder}, not from this build\n" in result.stderr, str(result)
