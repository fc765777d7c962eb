"""Compilers, linkers, LTO, launchers and distributions' default flags, so that any two choices meet."""

import pytest

from harness import on
from matrix import Cell, assert_as_under_make, pairwise

CANNOT_LINK = [
    Cell("gcc", "lld", "lto", "direct", "debian"),
    Cell("conda_clang", "bfd", "lto", "direct", "conda"),
]


@on("7")
@pytest.mark.parametrize("cell", pairwise() + CANNOT_LINK, ids=str)
def test_a_project_behaves_as_under_make(ws, cell):
    assert_as_under_make(ws, cell)
