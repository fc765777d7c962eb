"""bin/bazel, for scripts that call Bazel themselves."""

from harness import on, program
from sites import scripted_bazel

WHICH = {
    "BUILD": 'cc_binary(name = "which", srcs = ["which.cc"])',
    "which.cc": """
        #include <cstdio>
        int main() {
        #ifdef __clang__
            std::printf("clang ");
        #endif
            std::printf("%d\\n", SITE);
        }
        """,
}


def recording_bazel(site, name="bazel"):
    """For what happens before Bazel starts. It prints its arguments and PATH."""
    site.prepend_path(scripted_bazel(site, f"real/{name}", 'printf "<%s>" "$@"; echo "$PATH"').parent)


@on("6", "7")
def test_a_script_that_lost_the_environment_gets_the_toolchain(ws):
    ws.write(WHICH)
    ws.generate(env={"CXXFLAGS": "-DSITE=7"}).succeeded()
    ws.write({"sub/configure": "#!/bin/sh\nbazel --version && bazel run //:which"})
    ws.run("./configure", cwd="sub").failed("'SITE' was not declared|.SITE. was not declared")
    ws.prepend_path(ws.toolchain / "bin")
    ws.run("./configure", cwd="sub").succeeded(rf"^bazel {ws.major}\.", "^7$")


@on("7")
def test_the_compiler_that_jax_configures_is_used(ws):
    ws.env.update(CC="gcc", CXX="g++", CXXFLAGS="-DSITE=7")
    ws.write(WHICH)
    ws.write(
        {
            ".bazelrc": "try-import %workspace%/.jax_configure.bazelrc",
            ".jax_configure.bazelrc": f'build --repo_env=CC="{program("clang")}"',
        }
    )
    ws.generate().succeeded()
    ws.run(ws.toolchain / "bin/bazel", "run", "//:which").succeeded("^clang 7$")
    ws.run(ws.toolchain / "bin/bazel", "run", "--repo_env=CC=gcc", "//:which").succeeded("^7$")


def test_version_passes_through_anywhere(site):
    recording_bazel(site)
    site.crosstie("generate").succeeded()
    site.prepend_path(site.toolchain / "bin")
    answer = site.run("bazel", "--version", cwd=site.host).succeeded()
    assert (answer.stdout, answer.stderr) == ("bazel 7.7.1\n", "")


def test_arguments_arrive_whole_after_our_rc(site):
    recording_bazel(site)
    site.crosstie("generate").succeeded()
    ran = site.run(site.toolchain / "bin/bazel", "--batch", "build", "--copt=a b", "", "*").succeeded()
    assert ran.stdout.startswith("<--bazelrc=crosstie_toolchain/bazelrc><--batch><build><--copt=a b><><*>")


def test_bazelisk_is_found_by_its_own_name(site):
    recording_bazel(site, "bazelisk")
    site.crosstie("generate").succeeded("for Bazel 7.7.1")
    site.prepend_path(site.toolchain / "bin")
    site.run("bazel", "build").succeeded("<build>")


def test_bazel_does_not_start_when_the_compiler_is_gone(site):
    recording_bazel(site)
    compiler = site.script("bin/gcc", 'exec /usr/bin/gcc "$@"')
    site.crosstie("generate", env={"CC": compiler}).succeeded()
    compiler.unlink()
    assert site.run(site.toolchain / "bin/bazel", "build").failed("as the C compiler").stdout == ""
