"""Debian's sources of projects that use Bazel, unpatched, with no network."""

import pytest

from harness import conda_libraries, installed, on
from offline import remove_rule_sets
from projects import BUILD_TIMEOUT


def check_out(ws, name):
    for file in ("MODULE.bazel", "WORKSPACE"):
        (ws.root / file).unlink(missing_ok=True)
    ws.write({".": installed(f"sources/{name}")})
    return ws


@on("8-registry")
@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("cctz-sid", "//..."),
        ("highway-sid", "//..."),
        ("catch2-sid", "//:all"),  # its tests load a rule set that it does not depend on
        ("cli11-sid", "//:cli11"),
        ("abseil-sid", "//absl/strings/..."),
    ],
)
def test_a_fetch_with_no_settings_is_enough(flavour, private_ws, tmp_path, name, targets):
    first, second = check_out(private_ws(flavour), name), check_out(private_ws(flavour), name)
    first.crosstie("fetch", tmp_path / "bundle", targets, timeout=BUILD_TIMEOUT).succeeded("is enough")
    second.lose_registry()
    second.stock("build", "--nobuild", targets).failed("not found in registries")
    second.crosstie("--bundle", tmp_path / "bundle", "bazel", "build", "--nobuild", targets).succeeded(
        "Analyzed"
    )


@on("7-debian")
def test_highway_needs_no_registry_beside_debians_rule_sets(flavour, private_ws):
    ws = check_out(remove_rule_sets(private_ws(flavour)), "highway-sid")

    ws.stock("build", "--nobuild", "//:base_test").failed("registr")
    ws.write({"crosstie.yaml": "repositories: {site: all, absent: auto}"})
    ws.env |= conda_libraries()  # Debian 12's googletest is older than the pin
    prefix = f"--dep-prefix={installed('debian-rule-sets/usr')}"  # where Debian would have /usr
    ws.crosstie(prefix, "bazel", "test", "//:base_test", timeout=BUILD_TIMEOUT).succeeded("base_test +PASSED")


def with_only_site_all(ws, *arguments):
    ws.write({"crosstie.yaml": "repositories: {site: all}"})
    prefix = f"--dep-prefix={installed('debian-rule-sets/usr')}"
    return ws.crosstie(prefix, "bazel", *arguments, timeout=BUILD_TIMEOUT)


@on("7-debian-workspace")
def test_ceres_takes_eigen_gflags_and_glog_from_the_site(flavour, private_ws, rule_sets):
    ws = check_out(
        remove_rule_sets(private_ws(flavour)), "ceres-solver"
    )  # the BUILD file of 2.2 lists a missing source
    ws.stock("build", "--nobuild", "//:array_utils_test").failed("Error downloading")
    # In place of its download: Debian's has no version, so `all` leaves it.
    ws.write(
        {".bazelrc": f"common --override_repository=rules_python={rule_sets.debian.folder('rules_python')}"}
    )
    with_only_site_all(ws, "test", "--copt=-w", "--dynamic_mode=off", "//:array_utils_test").succeeded(
        "array_utils_test +PASSED"
    )
    ws.run("ldd", ws.output("array_utils_test")).succeeded(r"libglog\.so", r"libgflags\.so")


@on("7-debian")
def test_cli11_takes_catch2_from_the_site(flavour, private_ws, rule_sets):
    ws = check_out(remove_rule_sets(private_ws(flavour)), "cli11-sid")
    ws.env |= conda_libraries()
    ws.write(
        {".bazelrc": f"common --registry={rule_sets.registry('debian').url} --registry={listing_catch2(ws)}"}
    )
    with_only_site_all(ws, "test", "//tests:SimpleTest").succeeded("SimpleTest +PASSED")


def listing_catch2(ws):
    """A registry that has the module's entry, and no archive of it."""
    source = '{"url": "https://127.0.0.1:1/catch2.tar.gz", "integrity": "sha256-%s="}' % ("A" * 43)
    entry = {"3.5.4/MODULE.bazel": 'module(name = "catch2", version = "3.5.4")', "3.5.4/source.json": source}
    entry["metadata.json"] = '{"versions": ["3.5.4"]}'
    folder = ws.install("registry", {f"modules/catch2/{path}": text for path, text in entry.items()})
    return f"file://{folder}"
