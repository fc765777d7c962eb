"""Debian's sources of projects that use Bazel, unpatched, with no network."""

import pytest

from harness import installed, on
from offline import remove_rule_sets
from projects import BUILD_TIMEOUT, conda_libraries


def check_out(ws, name):
    for file in ("MODULE.bazel", "WORKSPACE"):
        (ws.root / file).unlink(missing_ok=True)
    ws.write({".": installed(f"sources/{name}-sid")})
    return ws


@on("8-registry")
@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("cctz", "//..."),
        ("highway", "//..."),
        ("catch2", "//:all"),  # its tests load a rule set that it does not depend on
        ("cli11", "//:cli11"),
        ("abseil", "//absl/strings/..."),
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
    ws = check_out(remove_rule_sets(private_ws(flavour)), "highway")
    
    ws.stock("build", "--nobuild", "//:base_test").failed("registr")
    ws.write({"crosstie.yaml": "repositories: {site: all, absent: auto}"})
    ws.env |= conda_libraries()  # Debian 12's googletest is older than the pin
    prefix = f"--dep-prefix={installed('debian-rule-sets/usr')}"  # where Debian would have /usr
    ws.crosstie(prefix, "bazel", "test", "//:base_test", timeout=BUILD_TIMEOUT).succeeded("base_test +PASSED")
