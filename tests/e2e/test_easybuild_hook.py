"""The bazel that the EasyBuild hook provides. tests/real runs eb itself."""

import shutil

import pytest

from harness import installed, product
from sites import scripted_bazel

HOOKS = "share/crosstie/easybuild_hooks.py"

# Runs a command through EasyBuild's own runner, which calls the hook.
RUN = """
import sys
from easybuild.tools.options import set_up_configuration
from easybuild.tools.run import run_shell_cmd
set_up_configuration(["--hooks", sys.argv[1], "--allow-use-as-root-and-accept-consequences"], silent=True)
result = run_shell_cmd(sys.argv[2], fail_on_error=False)
print(result.output)
sys.exit(result.exit_code)
"""


@pytest.fixture
def easybuild(site):
    installed("venv/bin/eb")
    bazel = scripted_bazel(site, "Bazel/bin/bazel", 'echo "bazel $*"')
    site.prepend_path(bazel.parent)
    site.env.update(EBROOTBAZEL=bazel.parents[1], TMPDIR=site.install("tmp", {".keep": ""}))
    return lambda line, hooks=None: site.run(
        installed("venv/bin/python3"), "-c", RUN, hooks or product(HOOKS), line
    )


@pytest.mark.parametrize(
    ("before", "option"),
    [("export CPATH=$EBROOTKEPT/include &&", ""), ("", "--action_env=CPATH=$EBROOTKEPT/include")],
)
def test_an_easyblocks_filters_hold_for_the_flags_too(easybuild, site, before, option):
    kept, filtered = (
        site.install(name, {f"include/{name}.h": "", "easybuild/log": ""}) for name in ("a", "ab")
    )
    site.env.update(
        EBROOTKEPT=kept,
        EBROOTFILTERED=filtered,
        CPATH=f"{kept}/include:{filtered}/include",
        CPPFLAGS=f"-I{kept}/include -I{filtered}/include",
        CXXFLAGS="-DFOR_ALL -DFOR_SOME",
    )
    site.write(
        {
            ".bazelrc": "try-import %workspace%/.tf_\\\nconfigure.bazelrc",
            ".tf_configure.bazelrc": "build:opt --per_file_copt=-.*XNNPACK/.*@-DFOR_SOME",
            "a.cc": """
                #include <a.h>
                #if !defined FOR_ALL || defined FOR_SOME || __has_include(<ab.h>)
                #error unfiltered
                #endif
                """,
        }
    )
    easybuild(f"{before} bazel build {option}").succeeded("^bazel --bazelrc=")
    site.cxx("-fsyntax-only", "a.cc").succeeded()


def test_a_call_through_the_modules_root_is_ours_too(easybuild):
    easybuild("bazel --help && $EBROOTBAZEL/bin/bazel build").succeeded("^bazel help$", "^bazel --bazelrc=")


def test_a_failed_generation_fails_the_command(easybuild):
    assert "--bazelrc" not in easybuild("CC=no-such-cc bazel build").failed("no-such-cc").log


def test_a_copy_of_the_hooks_file_is_refused(easybuild, site):
    easybuild("bazel build", shutil.copy(product(HOOKS), site.host)).failed("bin/crosstie is missing")


def test_an_easybuild_without_the_hook_is_named(site):
    installed("venv/bin/eb")
    script = """
import runpy, sys
from easybuild.tools import hooks
hooks.KNOWN_HOOKS.remove("pre_run_shell_cmd_hook")
runpy.run_path(sys.argv[1])
"""
    site.run(installed("venv/bin/python3"), "-c", script, product(HOOKS)).failed(
        "has no pre_run_shell_cmd_hook"
    )
