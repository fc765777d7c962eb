"""Projects from Debian's sources, unpatched and offline, with only `site` and `absent`."""

import test_repositories
from harness import installed, on
from offline import archive, declare, remove_rule_sets
from projects import BUILD_TIMEOUT


def set_up(ws, source, environment):
    prefix = installed(environment)
    remove_rule_sets(ws)
    for marker in ("WORKSPACE", "MODULE.bazel"):
        (ws.root / marker).unlink(missing_ok=True)
    ws.write({".": source} if source else {})
    ws.prepend_path(ws.server.bin, prefix / "bin")
    ws.env.update(CPATH=prefix / "include", LIBRARY_PATH=prefix / "lib", LD_LIBRARY_PATH=prefix / "lib")
    return ws


@on("7-debian")
def test_re2_under_bzlmod(private_ws, flavour):
    ws = set_up(private_ws(flavour), installed("sources/re2-trixie"), "re2-site")
    ws.stock("test", "//:parse_test").failed("registr")
    ws.write({"crosstie.yaml": "repositories: {site: [abseil, googletest], absent: auto}"})
    # conda's Abseil and GoogleTest need C++17.
    ws.bazel("test", "--cxxopt=-std=c++17", "//:parse_test", timeout=BUILD_TIMEOUT).succeeded(
        "parse_test +PASSED"
    )


@on("6-debian-workspace")
def test_mozc_runs_the_sites_protoc(private_ws, flavour):
    ws = set_up(private_ws(flavour), installed("sources/mozc-trixie") / "src", "tensorflow-site")
    test = "//config:stats_config_util_test"
    ws.stock("test", test).failed("Error downloading")
    ws.write({"crosstie.yaml": "repositories: {site: [abseil, googletest, protobuf, skylib], absent: auto}"})
    ws.bazel("test", "--config=oss_linux", test, timeout=BUILD_TIMEOUT).succeeded(f"{test} +PASSED")
    assert "3021012" in ws.output("protocol/config.pb.h").read_text()


@on("6-debian-workspace")
def test_an_installed_mlir_generates_and_links(private_ws, flavour):
    ws = set_up(private_ws(flavour), None, "tensorflow-site")
    ws.write(
        {
            "WORKSPACE": "",
            "BUILD": """
                load("@llvm-project//mlir:tblgen.bzl", "gentbl_cc_library")
                gentbl_cc_library(
                    name = "dialect", tblgen = "@llvm-project//mlir:mlir-tblgen", td_file = "toy.td",
                    tbl_outs = [(["-gen-dialect-decls"], "toy.h.inc"), (["-gen-dialect-defs"], "toy.cc.inc")],
                    deps = ["@llvm-project//mlir:OpBaseTdFiles"])
                cc_test(name = "toy", srcs = ["toy.cc"], copts = ["-std=c++17"], deps = [":dialect", "@llvm-project//mlir:IR"])
                """,
            "toy.td": 'include "mlir/IR/OpBase.td"\ndef Toy : Dialect { let name = "toy"; }',
            "toy.cc": """
                #include "mlir/IR/Dialect.h"
                #include "toy.h.inc"
                #include "toy.cc.inc"
                void toy::Toy::initialize() {}
                int main() { return mlir::MLIRContext().getOrLoadDialect<toy::Toy>()->getNamespace() != "toy"; }
                """,
            "crosstie.yaml": "repositories: {site: llvm-project, absent: auto}",
        }
    )
    declare(ws, archives=[archive("llvm-project", "main")])
    ws.bazel("test", "//:toy").succeeded("toy +PASSED")


LLVM_USERS = {
    "tool": (
        "llvm:TableGen mlir:TableGen",
        """
        #include "llvm/TableGen/Record.h"
        #include "mlir/TableGen/Format.h"
        int main() { return llvm::RecordKeeper().getClass("A") || mlir::tblgen::tgfmt("$0", nullptr, 1).str() != "1"; }
        """,
    ),
    "api": (
        "mlir:CAPIArith",
        """
        #include "mlir-c/Dialect/Arith.h"
        #include "mlir-c/Dialect/Func.h"
        int main() { return !mlirGetDialectHandle__arith__().ptr || !mlirGetDialectHandle__func__().ptr; }
        """,
    ),
    "whole": (
        "mlir:CAPIMathObjects",
        '#include <dlfcn.h>\nint main() { return !dlsym(RTLD_DEFAULT, "mlirContextCreate"); }',
    ),
    "engine": (
        "mlir:ExecutionEngine mlir:QuantOps llvm:IPO",
        """
        #include "mlir/include/mlir/ExecutionEngine/ExecutionEngine.h"
        int main(int count, char **) { return count > 1 && mlir::ExecutionEngine::create(nullptr); }
        """,
    ),
}


@on("6-debian-workspace")
def test_each_label_of_an_installed_llvm_links_or_says_that_it_cannot(private_ws, flavour):
    ws = set_up(private_ws(flavour), None, "tensorflow-site")
    ws.env.update(CXXFLAGS="-std=c++17", LDFLAGS="-Wl,--as-needed -rdynamic")
    build = ['filegroup(name = "header", srcs = ["@llvm-project//mlir:include/mlir/IR/Dialect.h"])']
    for name, (labels, source) in LLVM_USERS.items():
        deps = [f"@llvm-project//{label}" for label in labels.split()]
        build.append(f'cc_test(name = "{name}", srcs = ["{name}.cc"], deps = {deps})')
        ws.write({f"{name}.cc": source})
    lacking = ["@llvm-project//mlir:TestDialect", "@llvm-project//mlir:MLIRBindingsPythonCore"]
    ws.write(
        {
            "WORKSPACE": "",
            "BUILD": "\n".join(build),
            "lacking/BUILD": f'cc_library(name = "lacking", deps = {lacking})',
            "crosstie.yaml": "repositories: {site: llvm-project, absent: auto}",
        }
    )
    declare(ws, archives=[archive("llvm-project", "main")])
    ws.bazel("test", "//:all", timeout=BUILD_TIMEOUT).succeeded("4 tests pass")
    ws.crosstie("check", "//lacking").failed("@llvm-project//mlir:TestDialect is not in the site's")
    ws.bazel("build", "-k", "//lacking").failed("libMLIRTestDialect", "Python bindings are not in the site's")


@on("7-debian-workspace")
def test_the_way_to_an_offline_build_under_workspace_on_7(bare):
    test_repositories.test_repos_leads_to_an_offline_build(bare)
