"""gen-bazel-toolchain under conda's activated compilers. tests/real has the whole recipes."""

import re
import shlex

import pytest

import bundles
from harness import conda_clang, installed, on, product
from sites import dynamic, scripted_bazel

MAIN = {"main.cc": "#include <string>\nint main() { return std::string().size(); }"}
BAZEL_STARTER = """
    #include <unistd.h>
    const char *mark = "A-server.jar";
    int main(int argc, char **argv) { return execv(argv[0] = BAZEL, argv); }
    """


@pytest.fixture
def recipe(site):
    return as_recipe(site)


def as_recipe(site):
    """Returns what runs a script as a recipe's, after the compilers' own activation."""
    product("bin/gen-bazel-toolchain")
    site.env.update(
        CONDA_BUILD="1",
        CONDA_PREFIX=installed("gcc"),
        BUILD_PREFIX=installed("gcc"),
        PREFIX=site.install(f"host_env_{'placehold_' * 17}", {"lib/.keep": "", "include/.keep": ""}),
        SRC_DIR=site.root,
        target_platform="linux-64",
        build_platform="linux-64",
    )
    site.prepend_path(installed("gcc/bin"))
    activate = 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script" >/dev/null; done\n'
    return lambda script, **options: site.run("bash", "-c", activate + script, **options)


def rpaths(site, wrapper):
    site.write(MAIN)
    site.run_bare(site.root / "bazel_toolchain/bin" / wrapper, "main.cc", "-o", "main").succeeded()
    return dynamic(site, "main", "RPATH", "RUNPATH")


@on("6", "9")
def test_a_recipes_flags_work_on_other_bazels(ws):
    recipe = as_recipe(ws)
    ws.library("answer", "int answer(void) { return 0; }", prefix=ws.env["PREFIX"].name)
    ws.write(
        {
            "BUILD": """
                config_setting(name = "c", constraint_values = ["//bazel_toolchain:conda_target_platform"])
                cc_binary(name = "a", srcs = ["a.c"], linkopts = select({":c": ["-lanswer"]}))
                """,
            "a.c": "int answer(void);\nint main(void) { return answer(); }",
        }
    )
    recipe("""
        source gen-bazel-toolchain
        bazel build --crosstool_top=//bazel_toolchain:toolchain --cpu "$TARGET_CPU" \\
            --platforms=//bazel_toolchain:target_platform --host_platform=//bazel_toolchain:build_platform \\
            --extra_toolchains=//bazel_toolchain:{cc_cf_toolchain,cc_cf_host_toolchain} //...
        """).succeeded()
    ws.run_bare(ws.output("a")).succeeded()


def test_sourcing_changes_only_the_exports(recipe, site):
    site.prepend_path(site.script("real/bazel", "echo bazel 6.5.0").parent)
    ran = recipe("""
        set -euC -o pipefail
        state() { set +o; shopt; declare -F; trap; pwd; echo "$* $IFS $CXXFLAGS"; }
        set -- one two
        state "$@" >before
        source gen-bazel-toolchain
        source gen-bazel-toolchain
        state "$@" >after
        cmp before after
        env | grep -E '^(TARGET_|BUILD_CPU|BAZEL_|PATH=|crosstie)'
        type -p bazel cc
        """).succeeded(
        "for Bazel 6.5.0",
        "^TARGET_CPU=k8$",
        "^BUILD_CPU=k8$",
        "^TARGET_SYSTEM=x86_64-conda-linux-gnu$",
        r"^BAZEL_TOOLCHAIN_COMPILER_VERSION=14\.\d+\.\d+$",
        f"^{site.root}/bazel_toolchain/.*/bazel$",
        "^/usr/bin/cc$",
    )
    assert re.search("^PATH=.*", ran.stdout, re.MULTILINE)[0].count("bazel_toolchain") == 1


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("gen-bazel-toolchain; bazel build", id="run as by tensorflow"),
        pytest.param(
            'source gen-bazel-toolchain; "$BUILD_PREFIX/bin/bazel" build', id="by path as by tensorstore"
        ),
        pytest.param(
            "source gen-bazel-toolchain; source gen-bazel-toolchain\n"
            "sed -i /ACTION_NAMES.assemble/d bazel_toolchain/cc_toolchain{,_build}_config.bzl; bazel build",
            id="twice and edited as by ray and bazel",
        ),
    ],
)
def test_each_way_in_which_recipes_call_bazel_gets_the_toolchain(recipe, site, script):
    bazel = scripted_bazel(site, "build/bin/bazel", 'echo "real $*"')
    cached = site.host / "in-condas-cache"
    cached.hardlink_to(bazel)
    start = f"set -e; BUILD_PREFIX={bazel.parents[1]} PATH={bazel.parent}:$PATH\n"
    ran = recipe(start + script).succeeded("^real --bazelrc=bazel_toolchain/bazelrc build$")
    assert "a plain bazel" not in ran.log and "real" in cached.read_text()


@on("7-debian-workspace")
@pytest.mark.slow
def test_a_bazel_among_the_sources_gets_the_toolchain_and_the_repositories(ws):
    """As in the recipes of protobuf and grpc_java_plugin. That of crosstie's other commands is the same."""
    recipe = as_recipe(ws)
    ws.env["PATH"] = ws.env["PATH"].replace(f"{ws.server.bin}:", "")
    # A program with the mark of Bazel's own, which starts the test's server.
    ws.write(
        {
            "start.c": BAZEL_STARTER,
            "lib/BUILD": 'filegroup(name = "all_files", visibility = ["//visibility:public"])',
            "lib/WORKSPACE": "",
        }
    )
    ws.run("gcc", f'-DBAZEL="{ws.server.bin}/bazel"', "start.c", "-o", "bazel-standalone").succeeded()
    (ws.root / "bazel-standalone").chmod(0o644)
    ws.append("WORKSPACE", bundles.LOADS + 'http_archive(name = "lib", url = "https://127.0.0.1:1/lib.zip")')
    ws.write({"crosstie.yaml": "repositories: {sources: {lib: lib}}", ".bazelignore": "lib", **MAIN})
    ws.write({"BUILD": 'cc_binary(name = "main", srcs = ["main.cc"], data = ["@lib//:all_files"])'})
    ws.run(ws.server.bin / "bazel", "build", "//:main").failed("Connection refused")
    ran = recipe("""
        set -e
        export PYTHON=$PREFIX/bin/python
        source gen-bazel-toolchain
        chmod +x bazel-standalone
        ./bazel-standalone build //:main
        crosstie check //:main
        """).succeeded("for Bazel 7.7", "passed, 0 failed")
    assert "a plain bazel" not in ran.log
    assert not ws.toolchain.exists() and not (ws.root / "bazel_toolchain/aside").exists()
    assert dynamic(ws, ws.output("main"), "RPATH", "RUNPATH") == [f"{ws.env['PREFIX']}/lib"]


def test_crosstie_finds_the_bazel_that_a_run_has_moved_aside(recipe, site):
    bazel = scripted_bazel(site, "build/bin/bazel", "")
    start = f"set -e; export BUILD_PREFIX={bazel.parents[1]} PATH={bazel.parent}:$PATH PYTHON=$PREFIX/bin/python\n"
    recipe(start + "gen-bazel-toolchain; crosstie generate").succeeded(
        "//crosstie_toolchain generated for Bazel"
    )


@pytest.mark.parametrize(("version", "has_cuda"), [("None", False), ("12.6", True)])
def test_only_a_recipe_for_cuda_takes_a_toolkit(recipe, site, version, has_cuda):
    toolkit = installed("cuda12")
    ran = recipe(f"PATH=$PATH:{toolkit}/bin cuda_compiler_version={version} gen-bazel-toolchain").succeeded()
    assert (f"{toolkit}/bin/nvcc" in (site.root / "bazel_toolchain/toolchain.yaml").read_text()) == has_cuda
    assert ("  cuda  " in ran.log) == has_cuda


def test_a_run_that_cannot_replace_bazel_says_so(recipe):
    recipe("gen-bazel-toolchain").succeeded("a plain bazel gets only the toolchains that its flags name")


@pytest.mark.parametrize(("package_for", "fallback"), [("3.9", "site"), ("3.11", "none")])
def test_a_wheel_for_another_version_is_on_purpose_if_the_package_is_for_it(
    recipe, site, package_for, fallback
):
    recipe(
        f"PYTHON={site.python()} PY_VER={package_for} TF_PYTHON_VERSION=3.9 gen-bazel-toolchain"
    ).succeeded()
    assert f'fallback = "{fallback}"' in (site.root / "bazel_toolchain/current/site.bzl").read_text()


def test_only_tools_get_an_rpath_into_the_build_prefix(recipe, site):
    recipe("gen-bazel-toolchain").succeeded()
    assert rpaths(site, "c++") == [f"{site.env['PREFIX']}/lib"]
    assert f"{site.env['BUILD_PREFIX']}/lib" in rpaths(site, "exec/c++")


def test_the_rpath_in_clangs_configuration_is_left_out(recipe, site):
    clang = conda_clang()
    compilers = f"CC={clang.cc} CXX={clang.cxx} CC_FOR_BUILD={clang.cc} CXX_FOR_BUILD={clang.cxx}"
    flags = 'CFLAGS= CXXFLAGS= LDFLAGS="-Wl,-rpath,$PREFIX/lib"'
    recipe(f"{compilers} {flags} BUILD_PREFIX={clang.cc.parents[1]} gen-bazel-toolchain").succeeded()
    assert rpaths(site, "c++") == [f"{site.env['PREFIX']}/lib"]


def test_flags_reach_what_recipes_expect(recipe, site):
    (site.env["PREFIX"] / "include/host.h").write_text("HOST_HEADER\n")
    site.write({"a.cc": "#include <host.h>\nFROM_CFLAGS"})
    flags = shlex.quote("""-std=c99 -Werror '-DFROM_CFLAGS="a b&c:d"'""")
    recipe(f"CPPFLAGS= CXXFLAGS= CFLAGS={flags} gen-bazel-toolchain").succeeded()
    site.run_bare("bazel_toolchain/bin/c++", "-E", "a.cc").succeeded("^HOST_HEADER", '"a b&c:d"')


def test_python_gives_way_to_the_build_prefixs_and_then_to_none(recipe, site):
    foreign = site.install("foreign", {"python": b"\x7fELF"}) / "python"
    foreign.chmod(0o755)
    native = site.python("build")
    recipe(f"PYTHON={foreign} BUILD_PREFIX={native.parents[1]} gen-bazel-toolchain").succeeded(
        f"python +{native}"
    )
    recipe("PYTHON=$PREFIX/bin/python gen-bazel-toolchain").succeeded("python +none")


def test_repositories_reach_the_sourced_bazel_and_running_the_script_says_so(recipe, site):
    site.prepend_path(
        site.script("bin/bazel", 'echo bazel 7.7.1; cat "${1#--bazelrc=}" 2>/dev/null || :').parent
    )
    site.write({"crosstie.yaml": "repositories: {bundle: bundle}", "bundle/manifest.yaml": "format: 1"})
    ran = recipe("gen-bazel-toolchain").succeeded("a plain bazel .* will ignore the repositories")
    assert ran.log.count("a plain bazel") == 1
    sourced = recipe("source gen-bazel-toolchain; bazel build").succeeded("repository_disable_download")
    assert "will ignore" not in sourced.log


def test_the_folder_need_not_be_a_workspace_yet(recipe, site):
    (site.root / "WORKSPACE").unlink()
    recipe("unset CONDA_BUILD BUILD_PREFIX PREFIX {target,build}_platform; gen-bazel-toolchain").succeeded()
    assert [path.name for path in site.root.iterdir()] == ["bazel_toolchain"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("unset CC", "CC is not set"),
        ("unset CXX", "CXX is not set"),
        ("unset PREFIX CONDA_PREFIX", "PREFIX is not set"),
        ("unset target_platform", "target_platform is not set"),
        ("target_platform=linux-aarch64; unset CC_FOR_BUILD", "CC_FOR_BUILD is not set"),
        ("target_platform=win-64", "win-64 is not supported"),
        ("target_platform=linux-aarch64", "linux-aarch64, but the compiler is for x86_64"),
        ("CFLAGS=-fno-such-flag", "-fno-such-flag"),
        ("mkdir bazel_toolchain; touch bazel_toolchain/BUILD", "bazel_toolchain is not crosstie's"),
    ],
)
def test_bad_input_stops_even_a_script_without_errexit(recipe, change, message):
    assert recipe(f"{change}; source gen-bazel-toolchain; echo went on").failed(message).stdout == ""
