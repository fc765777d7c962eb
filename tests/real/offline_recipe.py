"""A project with each kind of download, packaged by the text of docs/packaging.md."""

import hashlib
import platform
import re
import tarfile
from pathlib import Path

import pytest

import bundles
from harness import CHECKOUT, command, files
from harness.tools import SYSTEM_PATH
from upstreams import archive, integrity

OUTPUT = r"pinned loose cloned modular long, zlib \d"
APP = {
    "BUILD": """
        genrule(
            name = "words",
            srcs = ["@%s//:word" % name for name in ("pinned", "loose", "cloned", "modular", "long")],
            outs = ["words.h"],
            cmd = "cat $(SRCS) | xargs | sed 's/.*/#define WORDS \\"&\\"/' >$@",
        )
        cc_binary(name = "app", srcs = ["app.c", "words.h"], deps = ["@net_zlib//:zlib"])
        """,
    "app.c": """
        #include <stdio.h>
        #include <zlib.h>
        #include "words.h"
        int main(void) { printf(WORDS ", zlib %s\\n", zlibVersion()); }
        """,
}


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def release(ws, upstreams):
    """Fills the workspace, and publishes it as app-1.0.tar.gz. Returns that file."""
    bundles.Project(upstreams).check_out(ws).write(APP)
    data = archive({"word": "long\n", "BUILD": bundles.EXPORTS}, "top")
    url, _ = upstreams.put("with a long hash/long.tar.gz", data)
    ws.append(
        "MODULE.bazel",
        f"""
        http_archive(name = "long", url = "{url.replace(" ", "%20")}", integrity = "{integrity(data, "sha512")}",
                     strip_prefix = "top")
        http_archive(name = "net_zlib", url = "{upstreams.url}/zlib-1.2.11.tar.gz")
        """,
    )
    # The packager's own Bazel needs the registry's URL too.
    ws.write({".bazelrc": f"import {ws.server.bazelrc}\n" + (ws.root / ".bazelrc").read_text()})
    path = upstreams.folder / "app-1.0.tar.gz"
    with tarfile.open(path, "w:gz") as tar:
        tar.add(ws.root, "app-1.0")
    return path


def examples(heading):
    """The fenced blocks of the section whose heading starts so."""
    section = (CHECKOUT / "docs/packaging.md").read_text().split(f"\n## {heading}")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


def follow(tool, ws, upstreams, folder):
    """Runs the manual's command, and moves what it writes to `folder`. Returns the tool's example, filled in."""
    project = release(ws, upstreams)
    fetch = examples("The bundle")[0].replace("FORMAT", tool.lower())
    folder.mkdir(exist_ok=True)
    ws.run("sh", "-ec", fetch + 'mv bundle.tar sources.txt "$0"', folder).succeeded()
    upstreams.agents.clear()
    return (
        re.sub(
            r" *# sources.txt goes here\n", lambda _: (folder / "sources.txt").read_text(), examples(tool)[0]
        )
        .replace("https://example.org", upstreams.url)
        .replace("SHA256_OF_THE_PROJECT", sha256(project))
        .replace("SHA256_OF_BUNDLE_TAR", sha256(folder / "bundle.tar"))
    )


def distribution(folder):
    """Runs `make dist`, and returns the folder of the packages that it writes."""
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout, so `make dist` cannot run")
    command.run("make", "dist", f"BUILD={folder}", env={"PATH": SYSTEM_PATH}, cwd=CHECKOUT).succeeded()
    return folder / "packaging"


def copy_zlib(prefix):
    """Installs the system's zlib under a prefix of its own."""
    library = Path(f"/usr/lib/{platform.machine()}-linux-gnu/libz.so")
    headers = {f"include/{name}": Path("/usr/include", name) for name in ("zlib.h", "zconf.h")}
    files.write(prefix, {**headers, "lib/libz.so.1": library.resolve()})
    (prefix / "lib/libz.so").symlink_to("libz.so.1")
    return prefix
