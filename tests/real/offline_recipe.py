"""A project with each kind of download, packaged by the commands and the recipe of a guide."""

import hashlib
import re
import tarfile

import bundles
from harness import CHECKOUT, files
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


def follow(guide, ws, upstreams, folder):
    """Runs the guide's commands, which write in `folder`. Returns its recipe, with our project's sources."""
    section = (CHECKOUT / "docs" / guide).read_text().partition("## An offline")[2]
    commands, recipe = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    example = re.search(r"# From crosstie fetch:\n(.*?\n)\n", recipe, re.DOTALL)[1]
    name, url = re.search(r"sha256-\w+", example)[0], "https://example.org/lib-2.0.tar.gz"
    files.write(ws.host, {"manifest.yaml": f"format: 1\nfiles.{name}: {{xxh3: 0, urls: [{url}]}}"})
    assert (
        ws.crosstie("fetch", re.search(r"--print \w+", commands)[0].replace(" ", "="), ws.host).stdout
        == example
    )

    project = release(ws, upstreams)
    folder.mkdir(exist_ok=True)
    ws.run("sh", "-ec", commands, env={"RECIPE_DIR": folder, "EASYCONFIG_DIR": folder}).succeeded()
    upstreams.agents.clear()
    return (
        recipe.replace(example, (folder / "sources.txt").read_text())
        .replace("https://example.org", upstreams.url)
        .replace("SHA256_OF_THE_PROJECT", sha256(project))
        .replace("SHA256_OF_BUNDLE_TAR", sha256(folder / "bundle.tar"))
    )
