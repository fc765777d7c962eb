"""What the end-to-end tests are written with; ../README.md describes it."""

from harness.server import FLAVOURS, on
from harness.starlark import BARE_ACTION
from harness.tools import (
    CHECKOUT,
    conda_clang,
    conda_gcc,
    conda_libraries,
    installed,
    not_set_up,
    product,
    program,
    system_compilers,
)

__all__ = [
    "BARE_ACTION",
    "CHECKOUT",
    "FLAVOURS",
    "conda_clang",
    "conda_gcc",
    "conda_libraries",
    "installed",
    "not_set_up",
    "on",
    "product",
    "program",
    "system_compilers",
]
