"""The targets of an installed MLIR that are more than a library to link."""

load("//:crosstie_absent.bzl", "absent")
load("//:crosstie_rules.bzl", "rules")
load(":tblgen.bzl", "td_library")

def td_files(name):
    """Nothing says which .td files are whose, so each such target has them all."""
    td_library(name = name, srcs = native.glob(["include/**/*.td"], allow_empty = True), includes = ["include"])

def python_core(name):
    """What every extension with MLIR's Python bindings compiles, from the pinned source.

    Args:
      name: of the library.
    """
    folder = "lib/Bindings/Python/"
    sources = native.glob([folder + each for each in ["IR*.cpp", "Pass.cpp", "Rewrite.cpp"]], allow_empty = True)
    if sources:
        rules.cc_library(
            name = name,
            srcs = sources,
            copts = ["-fexceptions", "-frtti"],
            textual_hdrs = native.glob([folder + "*.h"]),
            deps = [":MLIRBindingsPythonHeaders"],
        )
    else:
        absent.missing(
            name = name,
            why = "MLIR's Python bindings are not in the site's llvm-project\n  they are built from LLVM's source\n" +
                  "  fetch a bundle, or name that source under repositories.sources",
        )
