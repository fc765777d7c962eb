"""A Bazel that a program, a script or Bazelisk starts."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from harness import not_set_up, on, product
from sites import scripted_bazel

PROJECT = {
    "BUILD": """
        cc_binary(name = "needs_site", srcs = ["needs_site.c"])
        genrule(name = "path", outs = ["path.txt"], cmd = "echo $$RANDOM$$RANDOM >$@")
        genrule(name = "nests", srcs = ["nests.sh"], outs = ["run"], cmd = "cp $< $@", executable = True)
        """,
    "needs_site.c": "int main(void) { return SITE - 7; }",
    "nests.sh": """#!/bin/sh
        printf '<%s>' "$@" "$(cat)"
        cd "$BUILD_WORKSPACE_DIRECTORY" && bazel build //:needs_site //:path && exit 42
        """,
}
UNDECLARED = "SITE.? undeclared"


@on("5", "7", "9")
def test_a_program_under_bazel_run_keeps_the_toolchain(ws):
    ws.write(PROJECT)
    ws.env["CFLAGS"] = "-DSITE=7"
    if ws.major == 7:
        ws.stock("run", "//:nests").failed(UNDECLARED)
    ws.bazel("build", "//:path").succeeded()
    first = ws.output("path.txt").read_text()
    ran = ws.bazel("run", "//:nests", "--", "a b", "", "é'$x", stdin="typed")
    assert ran.failed("Build completed successfully", status=42).stdout == "<a b><><é'$x><typed>"
    assert not re.search("generated for|server needs to be killed|discarding analysis", ran.log)
    assert ws.output("path.txt").read_text() == first


INSTALLERS_SCRIPT = Path("/usr/src/bazel-bootstrap/scripts/packages/bazel.sh")


def installed_as_script(site, real):
    """Puts first on PATH the script that Bazel's own installer and Debian package make `bazel`."""
    if not INSTALLERS_SCRIPT.exists():
        not_set_up("Debian's bazel-bootstrap-source is not installed")
    folder = site.install("installer", {"bazel": INSTALLERS_SCRIPT.read_text()})
    (folder / "bazel-real").symlink_to(real)
    site.prepend_path(folder)
    return folder / "bazel"


@on("7")
def test_wrap_gives_plain_bazel_the_toolchain_in_any_environment(ws):
    ws.write({**PROJECT, "sub/BUILD": ""})
    installed_as_script(ws, ws.server.bin / "bazel")
    shell = {"CFLAGS": "-DSITE=7"}
    ws.stock("build", "//:needs_site", env=shell).failed(UNDECLARED)
    assert "does not seem" not in ws.crosstie("wrap", env=shell).succeeded("^Wrote tools/bazel").log
    # As an editor would: elsewhere, without the shell's variables.
    ws.stock("run", "//:nests", cwd="sub").failed("Build completed successfully", status=42)
    ws.bazel("build", "//:needs_site", env=shell).succeeded()


def recording_bazel(site, body='printf "<%s>" "$@"'):
    return scripted_bazel(site, "real/bazel", body)


def like_bazelisk(site, real):
    """Neither Debian nor conda-forge has Bazelisk. By its source, it delegates only once, and puts that folder first on PATH."""
    body = f"""next={real}
        [ "$BAZELISK_SKIP_WRAPPER" ] || [ ! -x tools/bazel ] || export BAZEL_REAL=$next next=$PWD/tools/bazel
        BAZELISK_SKIP_WRAPPER=true PATH=${{next%/*}}:$PATH exec "$next" "$@"
        """
    script = site.script("bazelisk/bazel", body)
    site.prepend_path(script.parent)
    return script


@pytest.mark.parametrize("launcher", [installed_as_script, like_bazelisk])
def test_crosstie_acts_once_whoever_comes_first(site, launcher):
    script = launcher(site, recording_bazel(site))
    site.crosstie("wrap").succeeded()
    for _ in "with the package", "in a fresh clone":
        for start in ("bazel",), (product(), "bazel"):
            assert (
                site.run(*start, "build").succeeded().stdout
                == "<--bazelrc=crosstie_toolchain/bazelrc><build>"
            )
        site.run("rm", "-r", site.toolchain).succeeded()
    without = site.run(script, "build", env={"PATH": "/usr/bin:/bin"})
    assert without.succeeded("crosstie is not on PATH").stdout == "<build>"


def test_wrap_says_when_this_bazel_would_ignore_it_and_spares_another(site):
    site.prepend_path(recording_bazel(site).parent)
    site.crosstie("wrap").succeeded("does not seem to run tools/bazel", "export PATH=.*/tools:")
    site.prepend_path(site.root / "tools")
    site.run("bazel", "build").succeeded("<--bazelrc=crosstie_toolchain/bazelrc><build>")
    site.write({"tools/bazel": "#!/bin/sh\n# theirs"})
    site.crosstie("wrap").failed("is the project's own", status=2)
    assert "theirs" in (site.root / "tools/bazel").read_text()


def test_run_ends_as_bazel_does_and_passes_a_signal_on(site):
    os.mkfifo(site.host / "started")
    body = f"trap 'kill $!; exit 8' TERM\nsleep 300 & echo >{site.host}/started; wait"
    site.prepend_path(recording_bazel(site, body).parent)
    env = {**site.env, "TMPDIR": site.install("tmp", {"a": ""})}
    with subprocess.Popen([product(), "bazel", "run", "//:a"], cwd=site.root, env=env) as process:
        (site.host / "started").read_text()
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 8
    assert not list(site.host.glob("tmp/crosstie-run-*"))
    recording_bazel(site)
    assert (
        site.crosstie("bazel", "run", "--script_path=mine", "//:a").succeeded().stdout.count("script_path")
        == 1
    )


def test_diagnose_finds_where_the_programs_output_starts(site):
    failure = "/out/bazel-out/bin/a: error while loading shared libraries: libsite.so: cannot open shared object file"
    script = site.script("script", f"echo '{failure}' >&2; exit 127")
    body = (
        f'echo "INFO: Build completed successfully, 1 total action" >&2; cp {script} "${{3#--script_path=}}"'
    )
    site.prepend_path(recording_bazel(site, body).parent)
    ran = site.crosstie("bazel", "run", "//:a").failed("^INFO: Running command line of //:a$", status=127)
    site.crosstie("diagnose", "-", stdin=ran.stderr).succeeded("libsite.so")


def test_wrap_keeps_an_edit_to_its_script(site):
    site.prepend_path(recording_bazel(site).parent)
    site.crosstie("wrap").succeeded()
    script = site.root / "tools/bazel"
    site.crosstie("--out", "other", "wrap").succeeded("^Wrote")
    edited = script.read_text().replace("generated=", ". ./modules.sh\ngenerated=")
    script.write_text(edited)
    site.crosstie("--out", "other", "wrap").succeeded("^Kept your edited tools/bazel")
    site.crosstie("wrap").failed("has been edited, and does not name //crosstie_toolchain", status=2)
    assert script.read_text() == edited


def test_wrap_writes_the_script_that_bazelisk_would_run(site):
    site.prepend_path(recording_bazel(site).parent)
    site.write({".bazeliskrc": "BAZELISK_WRAPPER_DIRECTORY = ./build/wrappers\r\n"})
    site.crosstie("wrap").succeeded("^Wrote build/wrappers/bazel")
    bare = {"PATH": "/usr/bin:/bin"}
    site.run(site.root / "build/wrappers/bazel", "build", env=bare).succeeded(
        "<--bazelrc=crosstie_toolchain/"
    )
    site.write({f"build/wrappers/bazel.linux-{os.uname().machine}": "#!/bin/sh"})
    site.crosstie("wrap").failed("bazel.linux-.* is the project's own", status=2)


def test_bazelisks_own_option_stays_first(site):
    site.prepend_path(recording_bazel(site).parent)
    ran = site.crosstie("bazel", "--strict", "--batch", "build").succeeded()
    assert ran.stdout == "<--strict><--bazelrc=crosstie_toolchain/bazelrc><--batch><build>"


def test_a_program_that_calls_bazelisk_by_its_path_has_the_toolchain(site):
    program = site.script("program", f"exec {site.host}/bazelisk/bazel build")
    body = f'case "$3" in --script_path=*) cp {program} "${{3#*=}}" ;; *) printf "<%s>" "$@" ;; esac'
    like_bazelisk(site, recording_bazel(site, body))
    site.crosstie("wrap").succeeded()
    assert (
        site.run("bazel", "run", "//:a").succeeded().stdout == "<--bazelrc=crosstie_toolchain/bazelrc><build>"
    )


def test_the_version_in_the_homes_bazeliskrc_is_noticed(site):
    home = Path(site.env["HOME"])
    bazel = site.script("bazelisk", '. "$HOME/.bazeliskrc"; echo "bazel $USE_BAZEL_VERSION"')
    site.write({"WORKSPACE": ""})
    for version in ("6.5.0", "7.7.1"):
        site.write({home / ".bazeliskrc": f"USE_BAZEL_VERSION={version}"})
        site.crosstie("--bazel", bazel, "bazel", "build").succeeded(f"generated for Bazel {version}")
