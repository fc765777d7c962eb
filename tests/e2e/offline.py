"""Bazel with none of the stand-ins: whatever it would download, crosstie has to serve."""

import pytest

from harness.server import Server
from harness.workspace import Workspace


def remove_stand_ins(ws):
    """Bazel 9's real rule sets stay, since nothing can stand in for them."""
    kept = ("startup ", "common --noenable_bzlmod")
    lines = ws.server.bazelrc.read_text().splitlines()
    real = [line for line in lines if line.startswith(kept) or (ws.major >= 9 and "/standins/" not in line and "_module" in line)]
    ws.server.bazelrc.write_text("\n".join(real) + "\n")
    return ws


@pytest.fixture(scope="module")
def bare_servers():
    servers = {}
    yield servers
    for server in servers.values():
        server.stop()


@pytest.fixture
def bare(flavour, bare_servers, tmp_path_factory, tmp_path):
    """Like ws, on a server that this file's tests share."""
    if flavour not in bare_servers:
        bare_servers[flavour] = Server(flavour, tmp_path_factory.mktemp("bazel-"))
    ws = remove_stand_ins(Workspace(bare_servers[flavour], tmp_path / "host"))
    if ws.server.bzlmod and ws.major < 9:
        ws.write({"MODULE.bazel": ""})
    return ws
