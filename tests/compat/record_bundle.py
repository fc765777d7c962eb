"""Writes bundle-FORMAT.tar.gz: a project, and the bundle that today's code fetches for it. See README.md."""

import re
import tarfile

import bundles
from harness import CHECKOUT, on
from upstreams import Upstreams


def anonymous(member):
    return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)


@on("7-debian")
def test_record(ws, tmp_path):
    with Upstreams(tmp_path / "upstreams") as upstreams:
        project = bundles.Project(upstreams)
        project.check_out(ws)
        # A variable gives it the fingerprint of the whole project.
        call = f'git_repository(name = "computed", remote = "{project.remote}", commit = PIN)'
        ws.append("MODULE.bazel", f'PIN = "{project.commit}"\n{call}')
        ws.write(
            bundles.expect(pinned="pinned", loose="loose", cloned="cloned", modular="modular", computed="raw")
        )
        ws.crosstie("fetch", "bundle", "//:words").succeeded()
    version = re.match(r"format: \W?(\d+)", (ws.root / "bundle/manifest.yaml").read_text())[1]
    with tarfile.open(CHECKOUT / f"tests/compat/bundle-{version}.tar.gz", "x:gz") as tar:
        for path in sorted(set(ws.root.iterdir()) - {ws.toolchain}):
            tar.add(path, path.name, filter=anonymous)
