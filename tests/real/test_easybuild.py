"""The easyblocks, the hook and the easyconfig, under the real EasyBuild and Lmod."""

import re
import tarfile
from pathlib import Path

import pytest

import offline_recipe
from harness import BARE_ACTION, command, files, installed, not_set_up, product
from harness.server import Server
from harness.tools import SYSTEM_PATH
from upstreams import Upstreams

LMOD = Path("/usr/share/lmod/lmod/libexec")

SOURCES = {
    "inner": {
        "inner.h": "int inner(void);",
        "inner.c": "int inner(void) { return 40; }",
    },
    "outer": {
        "outer.h": "int outer(void);",
        "outer.c": "#include <inner.h>\nint outer(void) { return inner() + 2; }",
    },
    "project": {
        "WORKSPACE": "",
        **BARE_ACTION,
        "BUILD": """
            load(":bare_action.bzl", "bare_action")
            cc_binary(name = "answer", srcs = ["answer.cc"], linkopts = ["-louter"])
            bare_action(name = "ran", tool = ":answer")
            """,
        "answer.cc": """
            #include <fstream>
            #include <iostream>
            extern "C" {
            #include <outer.h>
            }
            int main(int argc, char **argv) {
                std::cout << GREETING << outer() << "\\n";
                return argc > 1 && !std::ofstream(argv[1]);
            }
            """,
        # As jax's does, this finds Bazel itself.
        "build.py": """
            import subprocess
            subprocess.run(["bazel", "--version"], check=True)
            subprocess.run(["bazel", "build", "//:ran", "//:answer"], check=True)
            """,
    },
}

LIBRARY = """
cmds_map = [('.*', '$CC -shared -fPIC %(name)s.c {libraries} -o lib%(name)s.so')]
files_to_copy = [(['lib%(name)s.so'], 'lib'), (['%(name)s.h'], 'include')]
sanity_check_paths = {{'files': ['lib/lib%(name)s.so'], 'dirs': []}}
"""

EASYCONFIGS = {
    "inner": LIBRARY.format(libraries=""),
    "outer": LIBRARY.format(libraries="-linner") + "dependencies = [('inner', '1')]",
    "project": """
dependencies = [('outer', '1')]
cmds_map = [('.*', '''export CXXFLAGS='-DGREETING=\\\\"is\\\\"' && python3 build.py''')]
files_to_copy = [(['bazel-bin/answer'], 'bin')]
sanity_check_paths = {'files': ['bin/answer'], 'dirs': []}
sanity_check_commands = ['answer | grep is42']
""",
}


class EasyBuild:
    def __init__(self, folder):
        if not LMOD.is_dir():
            not_set_up("Lmod is not installed")
        self.eb = installed("venv/bin/eb")
        self.folder = folder
        self.server = Server("7", folder / "bazel")
        self.env = {
            "PATH": f"{self.server.bin}:{SYSTEM_PATH}:{LMOD}",
            "HOME": folder,
            "EB_PYTHON": installed("venv/bin/python3"),
            "EASYBUILD_PREFIX": folder,
            "EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES": "1",
        }
        for name, sources in SOURCES.items():
            with tarfile.open(folder / f"{name}-1.tar", "w") as archive:
                archive.add(files.write(folder / "unpacked" / name, sources), f"{name}-1")
            head = f"""
                easyblock = 'CmdCp'
                name, version = '{name}', '1'
                homepage = description = 'none'
                toolchain = SYSTEM
                sources = ['{name}-1.tar']
                """
            (folder / f"{name}-1.eb").write_text(re.sub("(?m)^ +", "", head) + EASYCONFIGS[name])

    def __call__(self, *arguments):
        options = ["--rebuild", "--logtostdout", f"--robot-paths={self.folder}"]
        return command.run(self.eb, *options, *arguments, env=self.env, cwd=self.folder, timeout=900)

    def installed(self, name):
        return self.folder / "software" / name


def hooks():
    return f"--hooks={product('share/crosstie/easybuild_hooks.py')}"


@pytest.fixture(scope="module")
def eb(tmp_path_factory):
    eb = EasyBuild(tmp_path_factory.mktemp("easybuild"))
    eb(hooks(), "--disable-rpath", "inner-1.eb", "outer-1.eb").succeeded()
    yield eb
    eb.server.stop()


def test_the_project_fails_without_the_hook(eb):
    eb("--disable-rpath", "project-1.eb").failed("outer.h: No such file")


def test_the_hook_gives_bazel_the_modules(eb):
    eb(hooks(), "--disable-rpath", "project-1.eb").succeeded("crosstie: //crosstie_toolchain generated")
    answer = eb.installed("project/1/bin/answer")
    command.run(answer, env={}, cwd=eb.folder).failed("libouter.so: cannot open")


def test_a_sites_hooks_file_calls_ours_under_rpath(eb):
    site = offline_recipe.examples("EasyBuild")[1].replace("/opt/crosstie", str(product("bin").parent))
    files.write(eb.folder, {"site_hooks.py": site})
    built = eb("--hooks=site_hooks.py", "--rpath", "--strict-rpath-sanity-check", "project-1.eb")
    built.succeeded("Checking RPATH linkage", "strict RPATH sanity check is enabled")
    command.run(eb.installed("project/1/bin/answer"), env={}, cwd=eb.folder).succeeded("is42")


def easyblocks():
    return f"--include-easyblocks={product('share/crosstie/easyblocks')}/*.py"


def install_crosstie(eb):
    """With the system's compiler and libraries in place of the modules, which take hours to build."""
    (easyconfig,) = (offline_recipe.distribution(eb.folder / "dist") / "easyconfigs").glob("*.eb")
    text = easyconfig.read_text() + "toolchain = SYSTEM\nbuilddependencies = dependencies = []\n"
    files.write(eb.folder, {"crosstie.eb": text + "buildopts += ' CFLAGS=-O0'\n"})
    eb("--enforce-checksums", "--disable-rpath", "crosstie.eb").succeeded()


ZLIB = """
    easyblock = 'Tarball'
    name, version = 'zlib', '1.3.1'
    homepage = description = 'none'
    toolchain = SYSTEM
    sources = ['zlib.tar']
    sanity_check_paths = {'files': ['lib/libz.so'], 'dirs': []}
    """


def test_the_manuals_easyconfig_builds_offline_against_its_dependencies(private_ws, tmp_path):
    """With the system's compiler and Bazel in place of their modules."""
    eb, fetcher, builder = EasyBuild(tmp_path), private_ws("7-debian"), private_ws("7-debian")
    eb.env["PATH"] = f"{builder.server.bin}:{SYSTEM_PATH}:{LMOD}"
    install_crosstie(eb)
    with tarfile.open(tmp_path / "zlib.tar", "w") as archive:
        archive.add(offline_recipe.copy_zlib(tmp_path / "unpacked/zlib"), "zlib")
    files.write(tmp_path, {"zlib-1.3.1.eb": ZLIB})
    eb("--disable-rpath", "zlib-1.3.1.eb").succeeded()

    def app(more="", easyblock="BazelProject"):
        system = "toolchain = SYSTEM\nbuilddependencies = builddependencies[2:]\n"
        files.write(
            tmp_path, {"app/app-1.0.eb": easyconfig.replace("BazelProject", easyblock) + system + more}
        )
        return "app/app-1.0.eb"

    with Upstreams(tmp_path / "upstreams") as upstreams:
        easyconfig = offline_recipe.follow("EasyBuild", fetcher, upstreams, tmp_path / "app")
        eb(easyblocks(), "--fetch", app()).succeeded()
    builder.lose_registry()
    stock = "del targets\nbuild_cmd = 'bazel build //:app'\n"
    eb("--disable-rpath", app(stock, "MakeCp")).failed("Connection refused")
    eb(easyblocks(), "--disable-rpath", app("builddependencies = []\n")).failed("crosstie is not loaded")
    # The machine's own zlib is no dependency.
    eb(easyblocks(), "--disable-rpath", app("dependencies = []\n")).failed("net_zlib")

    eb(easyblocks(), "--rpath", app()).succeeded()
    program = eb.installed("app/1.0/bin/app")
    command.run(program, env={}, cwd=tmp_path).succeeded(offline_recipe.OUTPUT)
    command.run("/usr/bin/ldd", program, env={}, cwd=tmp_path).succeeded(f"{eb.installed('zlib')}.*libz")


def test_the_mixin_joins_easybuilds_own_easyblocks(eb):
    for name, own in (("CrosstieTensorFlow", "test_tag_filters_cpu"), ("CrosstieJaxlib", "use_mkl_dnn")):
        eb(easyblocks(), "--avail-easyconfig-params", f"--easyblock={name}").succeeded("crosstie_site", own)


def test_builds_without_bazel_and_bazels_own_keep_their_path(eb):
    plain = (eb.folder / "inner-1.eb").read_text().replace("'$CC", '\'command -v ba""zel >found; $CC')
    plain += "files_to_copy += ['found']\n"
    own = (
        plain.replace("'inner', '1'", "'Bazel', '1'").replace("%(name)s", "inner").replace('ba""zel', "bazel")
    )
    files.write(eb.folder / "others", {"inner-1.eb": plain, "Bazel-1.eb": own})
    sources = f"--sourcepath={eb.folder}"
    eb(hooks(), "--disable-rpath", sources, "others/inner-1.eb", "others/Bazel-1.eb").succeeded()
    for name in ("inner", "Bazel"):
        assert eb.installed(f"{name}/1/found").read_text() == f"{eb.server.bin}/bazel\n"
