"""The five failures that crosstie exists for: how stock Bazel goes wrong, and the right result."""

import json

import pytest

import cases
from cases import (
    library_per_prefix,
    python_run,
    python_tool,
    replaced_crosstool,
    shadowed_header,
    site_python,
)
from harness import on

pytestmark = on("6", "7", "7-bzlmod", "8", "8-bzlmod", "9")


@pytest.fixture(autouse=True)
def check_agrees_with_each_build(ws):
    ws.checks_builds |= ws.flavour == "7"


@pytest.mark.parametrize("case", cases.FOUNDING, ids=cases.name)
def test_stock_fails_with_the_known_symptoms(case, ws, machine):
    cases.stock_failure(case, ws, machine)


def test_stock_silently_compiles_against_the_installed_header(ws, machine):
    shadowed_header.set_up(ws, machine)
    assert ws.stock("run", "//:old_api").succeeded().stdout == "14 neighbour\n"


def test_vendored_headers_win_and_the_folders_other_headers_are_found(ws, machine):
    shadowed_header.set_up(ws, machine)
    assert ws.bazel(*shadowed_header.COMMAND).succeeded().stdout == "19 neighbour\n"
    assert ws.bazel("run", "//:old_api").succeeded().stdout == "19 neighbour\n"


def test_stock_links_until_the_crosstool_is_replaced(ws, machine):
    replaced_crosstool.set_up(ws, machine)
    ws.stock("build", "//:generated", env=replaced_crosstool.stock_env(ws)).succeeded()
    assert ws.output("generated.txt").read_text() == "proto 3, site toolchain"


def test_our_toolchain_runs_although_a_config_names_another(ws, machine):
    replaced_crosstool.set_up(ws, machine)
    ws.bazel(*replaced_crosstool.COMMAND).succeeded()
    assert ws.output("generated.txt").read_text() == "proto 3, site toolchain"
    assert ws.run_bare(ws.output("app")).succeeded().stdout == "proto 3, site toolchain"


def test_a_tool_built_on_a_chain_of_prefixes_runs_in_a_bare_action(ws, machine):
    library_per_prefix.set_up(ws, machine)
    ws.bazel(*library_per_prefix.COMMAND).succeeded()
    assert ws.output("generated.txt").read_text() == "42"


def test_bazel_run_uses_the_configured_python(ws, machine):
    python_run.set_up(ws, machine)
    printed = json.loads(ws.bazel(*python_run.COMMAND).succeeded().stdout)
    assert printed == [site_python.prefix(ws), ["--output_path", "two words"], "jaxlib", 42]


def test_stock_silently_runs_tools_with_the_systems_python(ws, machine):
    python_tool.set_up(ws, machine)
    machine.restore()
    ws.stock(*python_tool.COMMAND).succeeded()
    for output in python_tool.OUTPUTS:
        assert ws.output(output).read_text() in ("/usr", "/usr/local")


@pytest.mark.parametrize("system_python", ["absent", "present"])
def test_rules_and_aspects_run_tools_with_the_configured_python(ws, machine, system_python):
    python_tool.set_up(ws, machine)
    if system_python == "present":
        machine.restore()
    ws.bazel(*python_tool.COMMAND).succeeded()
    for output in python_tool.OUTPUTS:
        assert ws.output(output).read_text() == site_python.prefix(ws)
