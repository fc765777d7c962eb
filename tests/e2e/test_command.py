"""The command line, the package that it writes, and the documents that describe them."""

import re
import signal

import pytest

from harness import CHECKOUT, on, product

COMMANDS = ("bazel", "generate", "check", "repos", "fetch", "compdb", "wrap", "explain", "diagnose")


def snapshot(package, read):
    of_this_user = (".inputs", ".login", ".settings")  # no action has them as inputs
    paths = [path for path in package.rglob("*") if path.is_file() and path.name not in of_this_user]
    return {path.relative_to(package): read(path) for path in paths}


def portable(package):
    """Only site.bzl may name the checkout, for $(CC). The generation's name and its record follow from that."""
    generation = (package / "current").readlink().name
    found = {}
    for path, content in snapshot(package, lambda path: path.read_bytes()).items():
        if path.name == "site.bzl":
            content = content.replace(f'tools_root = "{package}/"'.encode(), b'tools_root = ""')
        if path.name != generation:
            found[str(path).replace(generation, "gen")] = content.replace(generation.encode(), b"gen")
    return found


def test_the_same_inputs_give_the_same_bytes_and_rewrite_nothing(site):
    site.generate().succeeded(
        "generated for Bazel 7.7.1", "target +/usr/bin/gcc, /usr/bin/g\\+\\+", "python +/usr/bin/python3"
    )
    times = snapshot(site.toolchain, lambda path: path.stat().st_ctime_ns)
    site.generate().succeeded("is unchanged")
    assert snapshot(site.toolchain, lambda path: path.stat().st_ctime_ns) == times

    other = site.install("other checkout", {"WORKSPACE": "", "deep/BUILD": ""})
    site.generate(cwd=other / "deep", env={"HOME": "/another/user"}).succeeded()
    assert portable(site.toolchain) == portable(other / "crosstie_toolchain")

    site.generate(env={"CFLAGS": "-O1"}).succeeded("changed target.cc.flags")
    site.run("git", "init", "-q").succeeded()
    assert site.run("git", "status", "--porcelain").succeeded().stdout == "?? WORKSPACE\n"


def test_crosstie_ends_as_bazel_did(site):
    bazel = site.script("bazel", 'eval "$THEN"')
    command = ("--bazel", bazel, "--bazel-version=7.7.1", "bazel", "build")
    assert site.crosstie(*command, env={"THEN": "exit 37"}).returncode == 37
    assert site.crosstie(*command, env={"THEN": "kill $$"}).returncode == -signal.SIGTERM


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# padding\n" * 200_000, "at most 1 MiB"),
        ("a: " + "{a: " * 200_000, "nest too deep"),
        ("a: " + "[" * 900_000, "is a list or a mapping"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)),
            "aliases repeat too much",
        ),
        (
            "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {{b: *a{n}, c: *a{n}}}\n" for n in range(60)),
            "aliases repeat too much",
        ),
    ],
    ids=["size", "mappings", "lists", "aliased lists", "aliased mappings"],
)
def test_a_configuration_past_the_limits_is_refused_in_little_memory_and_time(site, text, message):
    site.write({"crosstie.yaml": text.encode()})
    site.run("prlimit", "--as=100000000", "--cpu=10", product(), "generate").failed(message, status=2)


@on("7")
def test_another_package_an_imported_rc_and_a_build_that_redoes_nothing(ws):
    ws.write(
        {
            ".bazelrc": "try-import %workspace%/tools/ours/bazelrc",
            "app/BUILD": 'cc_binary(name = "app", srcs = ["app.c"])',
            "app/app.c": "int main(void) { return SITE; }",
        }
    )
    ws.env["CFLAGS"] = "-DSITE=0"
    command = ("--out", "../tools/ours", "bazel", "build", "//...")
    ws.crosstie(*command, cwd="app").succeeded()
    again = ws.crosstie(*command, cwd="app").succeeded(r"\(0 packages loaded, 0 targets configured\)")
    assert not again.runners
    assert "crosstie:" not in again.log


def test_help_manual_and_completion_match_the_codes_tables(site):
    overview = site.crosstie("--help").succeeded().stdout
    options = set(re.findall(r"^  (--[a-z-]+) [A-Z]", overview, re.MULTILINE))
    assert tuple(re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)) == COMMANDS
    assert len(options) >= 9
    for command in COMMANDS:
        site.crosstie(command, "--help").succeeded(f"^usage: crosstie .* {command} ")
    version = site.crosstie("--version").succeeded(r"^crosstie \d+\.\d+\.\d+$").stdout.split()[1]
    packages = ("conda/recipe.yaml", "easyconfigs/*", "nix/package.nix", "spack/**/package.py")
    for path in ("MODULE.bazel", *(next(CHECKOUT.glob(f"packaging/{name}")) for name in packages)):
        assert re.search(f"version\\W+{version}", (CHECKOUT / path).read_text())

    page = product("share/man/man1/crosstie.1").read_text()
    assert {f"--{name}" for name in re.findall(r"^\.It Fl -(\S+) Ar", page, re.MULTILINE)} == options
    assert tuple(re.findall(r"^\.It Cm (\w+)", page, re.MULTILINE)) == COMMANDS
    reference = (CHECKOUT / "docs/configuration.md").read_text()
    assert set(re.findall(r"`(--[a-z-]+) [A-Z]", reference)) == options

    def completed(*words):
        script = 'source "$0"; COMP_WORDS=(crosstie "$@"); COMP_CWORD=$#; _crosstie; echo "${COMPREPLY[@]}"'
        completion = product("share/bash-completion/completions/crosstie")
        return site.run("bash", "-c", script, completion, *words).succeeded().stdout.split()

    assert tuple(completed("--python", "none", "")) == COMMANDS
    assert set(completed("generate", "--")) == options | {"--help", "--version"}

    table = (CHECKOUT / "toolchain/settings/keys.def").read_text()
    rows = re.findall(r'(\.per_role = true, )?\.name = "([a-z_.*]+)"', table)
    keys = {("target." if per_role else "") + name.removesuffix(".*") for per_role, name in rows}
    assert len(keys) > 20
    assert (
        set(
            re.findall(r"^\.It Ic (\S+)", product("share/man/man5/crosstie.yaml.5").read_text(), re.MULTILINE)
        )
        == keys
    )
    assert set(re.findall(r"^\| `([a-z]+\.[a-z_]+)`", reference, re.MULTILINE)) == keys
