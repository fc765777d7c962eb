import pytest

pytest_plugins = ["harness.fixtures"]


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    """The harness prints every command's output, which would bury the figures."""
    monkeypatch.setattr("harness.command.print", lambda *_: None, raising=False)
