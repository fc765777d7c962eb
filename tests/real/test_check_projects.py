"""A stub raises no false alarm on projects that build. test_abseil.py has a third."""

import pytest

from large_targets import PROJECTS, assert_no_alarm


@pytest.mark.parametrize("set_up", PROJECTS, ids=lambda set_up: set_up.__name__)
def test_check_raises_no_false_alarm(private_ws, set_up):
    ws = private_ws(PROJECTS[set_up])
    assert_no_alarm(ws, set_up(ws))
