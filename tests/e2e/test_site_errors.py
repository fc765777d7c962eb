"""A bad compiler, interpreter or flag gets one message, and the earlier toolchain stays usable.

The faults that are found without running the program are in tests/golden/cases/errors.txt.
"""

import pytest

from harness.site import Site

SCRIPTS = {
    "crashes": "#!/bin/sh\nkill -SEGV $$",
    "silent": "#!/bin/sh\n",
    "orphan": "#!/nonexistent/sh\n",
    "needy-cc": '#!/bin/sh\n: "${SITE_ROOT:?}" "${SITE_SEAT:?}"\nexec gcc "$@"',
    "needy-python": '#!/bin/sh\n: "${SITE_ROOT:?}"\nexec python3 "$@"',
}

# The variable, the exit status, and what the thing, the cause and the cure say.
CASES = [
    ("CC=HOST/crashes", 1, "crashes does not work", "signal|Segmentation", "in CC"),
    ("CC=HOST/orphan", 1, "orphan does not work", "No such file", "in CC"),
    ("CC=HOST/silent", 1, "silent is not a compiler", "does not answer", "in CC"),
    ("CC=HOST/needy-cc", 1, "needy-cc does not work", "SITE_ROOT", "SITE_ROOT and SITE_SEAT: .*--keep-env"),
    ("CC=env gcc-99", 1, "gcc-99", "No such file", "in CC"),
    ("CFLAGS=-fno-such-flag", 1, "C compiler", "-fno-such-flag", "CFLAGS"),
    ("CXXFLAGS=-std=c++99", 1, r"C\+\+ compiler", r"-std=c\+\+99", "CXXFLAGS"),
    ("LDFLAGS=-lmissing", 1, "cannot link", "-lmissing", "LDFLAGS"),
    ("AS=false", 1, "cannot compile", ".", "AS"),
    ("PYTHON=HOST/silent", 1, "silent does not work", "does not answer", "--python"),
    ("PYTHON=HOST/needy-python", 1, "needy-python", "SITE_ROOT", "has SITE_ROOT: .*--keep-env"),
    ("PYTHONHOME=/nonexistent", 1, "python3 does not work", "encodings", "PYTHONHOME"),
]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("workspace"), tmp_path_factory.mktemp("host"))
    site.write({"WORKSPACE": ""})
    site.install("", SCRIPTS)
    site.env |= {"SITE_ROOT": "/sw", "SITE_OTHER": "1", "SITE_SEAT": "3"}
    site.generate().succeeded()
    return site


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_one_message_and_the_earlier_toolchain_stays(generated, case):
    site, (setting, status, thing, cause, cure) = generated, case
    before = (site.toolchain / "toolchain.yaml").read_text()
    name, _, value = setting.replace("HOST", str(site.host)).partition("=")
    message = rf"\Acrosstie: .*(?:{thing}).*\n(  .*\n)*  .*(?:{cause}).*\n(  .*\n)*  .*(?:{cure}).*\n\Z"
    site.generate(env={name: value}).failed(message, status=status)
    assert (site.toolchain / "toolchain.yaml").read_text() == before
    site.cc("-fsyntax-only", "-xc", "/dev/null").succeeded()
    site.run_bare(site.toolchain / "bin/python3", "-c", "").succeeded()
