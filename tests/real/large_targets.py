"""The largest sets of targets that analyse here, for `crosstie check`. Each function returns its arguments."""

from projects import set_up_llvm
from tensorflow_source import EXAMPLE, set_up_tensorflow

FRAMEWORK_NEEDS = "curl, gif, highwayhash, jpeg, jsoncpp, llvm-project, openssl, re2, snappy, zlib"


def llvm(ws):
    set_up_llvm(ws)
    # LLVM pins a version of Python that this machine may lack.
    return "--python=none", "check", "--@llvm-project//llvm:pfm=disable", "@llvm-project//llvm:all"


def tensorflow(ws):
    set_up_tensorflow(ws)
    ws.write({"crosstie.yaml": EXAMPLE.read_text().replace("site: [", f"site: [{FRAMEWORK_NEEDS},")})
    return "check", "//tensorflow:libtensorflow_framework.so"


PROJECTS = {llvm: "7", tensorflow: "6"}
"""With the Bazel that each needs."""


def assert_no_alarm(ws, arguments):
    result = ws.crosstie(*arguments, timeout=3600).succeeded(r"^ok +commands: \d+ passed on a stub")
    assert "says nothing" not in result.stdout
    return result
