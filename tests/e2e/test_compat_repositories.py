"""The `repositories`, recipes and bundle of an earlier release work with this one. See tests/compat/README.md."""

import pytest

from harness import CHECKOUT, on

PROJECTS = sorted(CHECKOUT.glob("tests/compat/*/project.tar.gz"))


def lay_out(ws, rule_sets):
    """The site on which every release's project was recorded, and the project's crosstie.yaml with its paths."""
    header = "#define ANSWER_MAJOR 1\n#define ANSWER_MINOR 9\nint answer(void);\n"
    prefix = ws.library("answer", "int answer(void) { return 40; }", {"sub/answer.h": header}, static=True)
    ws.script("answer/bin/answer-tool", "echo tool")
    ws.install("answer/share/words", {"BUILD": 'exports_files(["word"])', "word": "folder"})
    ws.prepend_path(prefix / "bin")
    ws.env.update(CPATH=prefix / "include", LIBRARY_PATH=prefix / "lib")
    ws.install("tiny", {"word": "raw"})
    for name in rule_sets.debian.FOLDERS:
        (ws.host / name).symlink_to(rule_sets.debian.folder(name))
    ws.write({"crosstie.yaml": (ws.root / "crosstie.yaml.in").read_text().replace("/@HOST", str(ws.host))})


@on("7-debian")
@pytest.mark.parametrize("project", PROJECTS, ids=lambda path: path.parent.name)
def test_the_project_of_an_earlier_release_builds_with_no_network(ws, rule_sets, project):
    ws.run("tar", "-xf", project).succeeded()
    lay_out(ws, rule_sets)
    ws.lose_registry()
    ws.bazel("test", "//:words", "//:uses").succeeded("2 tests pass")
    linked = ws.run("ldd", ws.output("uses")).succeeded(r"libz\.so").stdout
    assert "libanswer" not in linked
    ws.bazel("build", "//:manual").failed("the build needs @rules_docs, which is absent")
