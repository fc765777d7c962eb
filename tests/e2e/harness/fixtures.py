"""The pytest plugin: fixtures, and the order of tests."""

import pytest

from harness.machine import Machine, enter_private_mounts
from harness.rule_sets import RuleSets, what_the_mirrors_lack
from harness.server import FLAVOURS, Server
from harness.site import Site
from harness.workspace import Workspace

_PRIVATE_MOUNTS = pytest.StashKey[bool]()


def pytest_configure(config):
    # In each worker, and before it starts a server, which must share the worker's mounts.
    config.stash[_PRIVATE_MOUNTS] = enter_private_mounts()


def pytest_sessionstart(session):
    # Once, and not as the error of each test.
    if session.config.getoption("markexpr") == "registry" and (problem := what_the_mirrors_lack()):
        raise pytest.UsageError(problem)


def pytest_collection_modifyitems(items):
    def position(item):
        flavour = item.callspec.params.get("flavour") if hasattr(item, "callspec") else None
        return FLAVOURS.index(flavour) if flavour else len(FLAVOURS)

    items.sort(key=position)


@pytest.fixture(scope="session")
def rule_sets(tmp_path_factory):
    sets = RuleSets(tmp_path_factory.mktemp("modules-"))
    sets.derive_variable()
    yield sets
    sets.stop()


@pytest.fixture(scope="session")
def shared_servers():
    servers = {}
    yield servers
    for server in servers.values():
        server.stop()


@pytest.fixture
def ws(flavour, shared_servers, rule_sets, tmp_path_factory, tmp_path):
    """An empty workspace on the flavour's shared server."""
    if flavour not in shared_servers:
        shared_servers[flavour] = Server(flavour, tmp_path_factory.mktemp("bazel-"), rule_sets)
    return Workspace(shared_servers[flavour], tmp_path / "host")


@pytest.fixture
def private_ws(rule_sets, tmp_path_factory):
    """Makes workspaces of a given flavour, each at a new path and with a server that ends with the test."""
    servers = []

    def make(flavour):
        servers.append(Server(flavour, tmp_path_factory.mktemp("bazel-"), rule_sets))
        return Workspace(servers[-1], tmp_path_factory.mktemp("host-"))

    yield make
    for server in servers:
        server.stop()


@pytest.fixture
def site(tmp_path):
    """An empty workspace with no Bazel."""
    site = Site(tmp_path / "workspace", tmp_path / "host")
    site.write({"WORKSPACE": ""})
    return site


@pytest.fixture
def machine(pytestconfig, tmp_path_factory):
    """Changes system folders until the test ends."""
    if not pytestconfig.stash[_PRIVATE_MOUNTS]:
        pytest.skip("a private mount namespace cannot be had here")
    machine = Machine(tmp_path_factory.mktemp("layers-"))
    yield machine
    machine.restore()
