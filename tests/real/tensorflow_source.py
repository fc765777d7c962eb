"""TensorFlow 2.14.1, unpatched, on a site of conda-forge's and Debian's libraries."""

import os
import shutil

from harness import CHECKOUT, installed
from offline import remove_rule_sets

SOURCES = {"eigen": "eigen", "ml_dtypes": "ml_dtypes", "fft2d": "oourafft-sid", "ruy": "ruy-trixie"}
STATUS_TEST = "//tensorflow/tsl/platform:status_test"
EXAMPLE = CHECKOUT / "examples/tensorflow/crosstie.yaml"


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def set_up_tensorflow(ws):
    """Without crosstie.yaml. Returns the site's prefix."""
    source, prefix = installed("sources/tensorflow-sid"), installed("tensorflow-site")
    assert "_VERSION = '2.14.1'" in (source / "tensorflow/tools/pip_package/setup.py").read_text()
    remove_rule_sets(ws)
    (ws.root / "WORKSPACE").unlink()
    shutil.copytree(source, ws.root, symlinks=True, copy_function=_link_or_copy, dirs_exist_ok=True)
    (ws.root.parent / "sources").mkdir()
    for name, folder in SOURCES.items():
        (ws.root.parent / "sources" / name).symlink_to(installed(f"sources/{folder}"))
    ws.prepend_path(ws.server.bin, prefix / "bin")
    ws.env.update(CPATH=prefix / "include", LIBRARY_PATH=prefix / "lib")
    return prefix
