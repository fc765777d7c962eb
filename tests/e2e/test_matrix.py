"""Each linker, compiler and set of flags once. tests/real/test_whole_matrix.py has every pair of them."""

import pytest

from harness import on
from matrix import Cell, assert_as_under_make

CELLS = [
    Cell("conda_gcc", "bfd", "lto", "direct", "conda"),
    Cell("clang", "lld", "lto", "ccache", "fedora"),
    Cell("gcc", "mold", "plain", "direct", "debian"),
    Cell("mpicc", "gold", "plain", "direct", "easybuild"),
]


@on("7")
@pytest.mark.parametrize("cell", CELLS, ids=str)
def test_a_project_behaves_as_under_make(ws, cell):
    assert_as_under_make(ws, cell)
