"""The manual: the guide's commands print what it shows, its messages exist, and its links work."""

import re
import shlex

from harness import CHECKOUT, on
from offline import remove_rule_sets

# A block of another kind is a file if its first line is a comment with only a name.
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pattern(line):
    """Versions, counts, identities and the machine's name differ, and an ellipsis stands for any text."""
    parts = re.split(r"(…|\b\d[\d.]*\b|x86_64\S*| +)", line.strip())
    wildcard = {"…": ".*", " ": " +"}
    return "".join(
        wildcard.get(part[0], r"\S+") if index % 2 else re.escape(part) for index, part in enumerate(parts)
    )


class Shell:
    """Keeps the folder and the variables from one command to the next."""

    def __init__(self, ws):
        self.ws, self.state = ws, ws.host / "state"
        self.state.write_text(f"cd {shlex.quote(str(CHECKOUT))}")

    def run(self, command, **options):
        save = f'{{ export -p; printf "cd %q" "$PWD"; }} >{self.state}'
        return self.ws.run(
            "bash", "-c", f". {self.state}\n{command}\nstatus=$?\n{save}\nexit $status", **options
        )


def follow(shell, text):
    """Writes the text's files and runs its commands, each of which must print what it shows. Returns their number."""
    wrong, count = [], 0
    for kind, block in BLOCK.findall(text):
        if name := re.match(r"# (\S+)\n", block):
            shell.run(f"cat >{name[1]}", stdin=block).succeeded()
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:] if kind == "console" else []:
            command, *lines = step.splitlines()
            result = shell.run(command)
            log = result.log.replace(shell.ws.env["HOME"], "~")
            missing = [line for line in lines if not re.search(pattern(line), log)]
            if missing or not (lines or result.ok):
                wrong.append(f"{result}\nlacks: {missing}")
            count += 1
    assert not wrong, "\n\n".join(wrong)
    return count


@on("8-registry")
def test_the_guides_commands_print_what_it_shows(private_ws, flavour):
    # Stock Bazel 8 would download an interpreter for this one.
    guide = re.sub(r"\$ bazel run //:motto\n.*\n", "", (CHECKOUT / "docs/guide.md").read_text())
    assert follow(Shell(private_ws(flavour)), guide) > 20


@on("7-bzlmod")
def test_so_do_those_that_need_no_registry(private_ws, flavour):
    shell = Shell(private_ws(flavour))
    assert follow(shell, (CHECKOUT / "docs/guide.md").read_text().split("While you have a network")[0]) > 15
    remove_rule_sets(shell.ws)
    assert follow(shell, (CHECKOUT / "docs/offline.md").read_text()) == 2


def test_the_manual_stays_short():
    pages = (CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("docs/man/*"))
    assert sum(len(page.read_text().split()) for page in pages) <= 15_000


def test_troubleshooting_quotes_messages_that_exist():
    files = [path for top in ("lib", "wrapper", "toolchain") for path in (CHECKOUT / top).rglob("*.[ch]")]
    source = re.sub(r'"\s+"', "", "".join(path.read_text() for path in files))
    ours = (CHECKOUT / "docs/troubleshooting.md").read_text().split("\n## From Bazel")[0]
    messages = re.findall(r"^\| `(.*?)` \|", ours, re.MULTILINE)
    assert len(messages) > 10
    assert [part for message in messages for part in message.split("…") if part.strip() not in source] == []


def prose(page):
    return re.sub(r"^```.*?^```|^    .*?$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manuals_links_lead_somewhere_and_reach_every_page():
    manual = set((CHECKOUT / "docs").glob("*.md"))
    broken, listed = [], set()
    for page in (*manual, *CHECKOUT.glob("*.md"), *CHECKOUT.glob("tests/*/README.md")):
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
            if page == CHECKOUT / "README.md":
                listed.add(target)
    assert broken == []
    assert manual - listed == set()
